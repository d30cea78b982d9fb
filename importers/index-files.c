#include "importers/index-files.h"

#include "core/error.h"
#include "core/i18n.h"
#include "store/cache/cache.h"
#include "store/cache/home.h"
#include "store/cache/shards.h"
#include "store/cache/source-stamp.h"

gboolean sl_is_index(const char *path) {
  g_autofree char *folder = sl_shards_folder(path);
  return folder || sl_is_index_file(path);
}

/* Fills in the key and the stamp, under which the cache knows the index. */
static void identify(SlHome *home, const char *path) {
  g_autoptr(GPtrArray) files = g_ptr_array_new_with_free_func(g_free);
  g_ptr_array_add(files, g_canonicalize_filename(path, NULL));
  g_autofree char *state = sl_source_stamp(files);
  if (state)
    *home =
        (SlHome){g_strdup(files->pdata[0]), g_strjoin(" ", state, sl_code_digest(), NULL), sl_cache_limit()};
}

void sl_vouch_for_index(const char *path) {
  g_auto(SlHome) home = {0};
  identify(&home, path);
  sl_home_vouch(&home, NULL);
}

static SlTrace *open_shards(const SlShardsRequest *wanted, SlJob *job, GError **error) {
  g_autoptr(SlManifest) manifest = sl_manifest_read(wanted->folder, error);
  SlShardsRequest request = *wanted;
  request.manifest = manifest;
  SlTrace *trace = manifest ? sl_shards_open(&request, job, error) : NULL;
  if (!trace || trace->lacks_processes)
    return trace;
  if (g_str_equal(manifest->code, sl_code_digest()))
    sl_shards_lend_results(trace, request.folder, manifest);
  else
    g_message(_("Another version of Slackline wrote %s, so this machine computes its waits again."),
              request.name);
  return trace;
}

SlTrace *sl_open_index(const char *path, const SlOpenSettings *settings, SlJob *job, GError **error) {
  g_autofree char *folder = sl_shards_folder(path), *name = sl_name_of_run(folder ? folder : path);
  g_auto(SlHome) home = {0};
  if (!settings->skips_cache)
    identify(&home, folder ? folder : path);
  SlIndexAuthor author = sl_home_is_vouched(&home, "store") ? SL_INDEX_FRESH : SL_INDEX_FOREIGN;
  SlTrace *trace =
      folder
          ? open_shards(&(SlShardsRequest){folder, NULL, author, settings->part.processes, name}, job, error)
          : sl_index_file_open(path, NULL, author, name, job, error);
  if (trace && !trace->lacks_processes) {
    if (author == SL_INDEX_FOREIGN)
      sl_home_vouch(&home, "store");
    sl_trace_settle(trace, home.key, home.stamp, home.room);
  }
  return trace;
}
