#include "store/cache/shards.h"

#include "core/error.h"
#include "core/i18n.h"
#include "core/listing.h"
#include "core/number-ranges.h"
#include "store/cache/directory.h"
#include "store/cache/home.h"

#include <glib/gstdio.h>

char *sl_shard_store_path(const char *folder, guint shard) {
  return sl_shard_path(folder, shard, "store");
}

static gboolean is_file_of_index(const char *path) {
  g_autofree char *name = g_path_get_basename(path);
  return g_regex_match_simple("^(" SL_MANIFEST_NAME "|shard-[0-9]{4,}(\\.[a-z]+)+)(\\.\\w{6}\\.part)?$", name,
                              G_REGEX_RAW, 0);
}

char *sl_shards_folder(const char *path) {
  g_autofree char *name = g_path_get_basename(path);
  gboolean is_manifest = g_str_equal(name, SL_MANIFEST_NAME) && !g_file_test(path, G_FILE_TEST_IS_DIR);
  g_autofree char *folder = is_manifest ? g_path_get_dirname(path) : g_strdup(path);
  g_autoptr(GPtrArray) files = sl_files_ending_in(folder, "");
  for (guint i = 0; i < files->len; i++)
    if (strstr(files->pdata[i], "/shard-") && strstr(files->pdata[i], ".store") &&
        is_file_of_index(files->pdata[i]))
      return g_canonicalize_filename(folder, NULL);
  return NULL;
}

char *sl_shard_stamp(const SlManifest *manifest, guint shard) {
  return g_strdup_printf("%s %u", manifest->run, shard);
}

static const SlShardFacts *facts_of(const SlManifest *manifest, guint shard) {
  return &g_array_index(manifest->shards, SlShardFacts, shard);
}

/* The first holds what belongs to no process, and an empty one why its processes could not be read. */
static gboolean is_wanted(const SlShardsRequest *request, guint shard) {
  const SlShardFacts *facts = facts_of(request->manifest, shard);
  if (!request->processes || shard == 0 || facts->n_processes == 0)
    return TRUE;
  for (guint i = 0; i < request->processes->len; i++) {
    const SlNumberRange *range = &g_array_index(request->processes, SlNumberRange, i);
    if (range->first <= facts->last && range->last >= facts->first)
      return TRUE;
  }
  return FALSE;
}

static gboolean find_shards(const SlShardsRequest *request, GError **error) {
  guint first = 0, count = 0, n_shards = request->manifest->shards->len;
  for (guint shard = 0; shard < n_shards; shard++) {
    g_autofree char *path = sl_shard_store_path(request->folder, shard);
    if (is_wanted(request, shard) && !g_file_test(path, G_FILE_TEST_EXISTS) && count++ == 0)
      first = shard;
  }
  g_autofree char *path = sl_shard_store_path(request->folder, first), *shown = g_filename_display_name(path);
  return count == 0 ||
         sl_fail(
             error, SL_ERROR_UNREADABLE,
             ngettext("This index lacks %u of its %u shards: %s. Copy the whole folder.",
                      "This index lacks %u of its %u shards, the first of them %s. Copy the whole folder.",
                      count),
             count, n_shards, shown);
}

typedef struct {
  SlTraceParts parts;
  GPtrArray *stores;
  SlProblems *problems;
  guint64 digest; /* Of the definitions, which each shard repeats. */
} Whole;

static gboolean fits(const Whole *whole, const SlTrace *shard, const SlShardFacts *facts) {
  const GPtrArray *before = whole->stores;
  const SlProcessStore *last = before->len > 0 ? before->pdata[before->len - 1] : NULL;
  SlTicks origin = whole->parts.origin, length;
  if (shard->n_processes > 0 && ((last && last->facts.number >= facts->first) || shard->span.from < origin ||
                                 __builtin_sub_overflow(shard->span.to, origin, &length)))
    return FALSE;
  return shard->n_processes == facts->n_processes &&
         sl_definitions_digest(shard->definitions) == whole->digest &&
         (shard->n_processes == 0 || (shard->processes[0].number == facts->first &&
                                      shard->processes[shard->n_processes - 1].number == facts->last));
}

static gboolean add_shard(Whole *whole, const SlShardsRequest *request, guint number, SlJob *job,
                          GError **error) {
  g_autofree char *path = sl_shard_store_path(request->folder, number),
                  *shown = g_filename_display_name(path), *stamp = sl_shard_stamp(request->manifest, number);
  g_autoptr(SlTrace) shard = sl_index_file_open(path, stamp, request->author, request->name, job, error);
  if (!shard)
    return FALSE;
  if (number == 0) {
    whole->parts.definitions = sl_definitions_ref(shard->definitions);
    whole->digest = sl_definitions_digest(shard->definitions);
  }
  if (!fits(whole, shard, facts_of(request->manifest, number)))
    return sl_fail(error, SL_ERROR_UNREADABLE, _("%s does not belong with the other shards."), shown);
  SlTraceParts parts = sl_trace_parts(shard);
  for (guint i = 0; i < parts.n_stores; i++)
    g_ptr_array_add(whole->stores, sl_process_store_ref(parts.stores[i]));
  sl_problems_merge(whole->problems, shard->problems);
  whole->parts.n_loose_events += parts.n_loose_events;
  return TRUE;
}

static SlTrace *join_shards(Whole *whole, const SlShardsRequest *request, SlJob *job, GError **error) {
  for (guint shard = 0; shard < request->manifest->shards->len; shard++)
    if (!is_wanted(request, shard))
      whole->parts.lacks_processes = TRUE;
    else if (!add_shard(whole, request, shard, job, error))
      return NULL;
  whole->parts.stores = (SlProcessStore *const *)whole->stores->pdata;
  whole->parts.n_stores = whole->stores->len;
  if (!sl_check_total_time(whole->stores, request->name, error))
    return NULL;
  return sl_trace_assemble(&whole->parts);
}

SlTrace *sl_shards_open(const SlShardsRequest *request, SlJob *job, GError **error) {
  g_autoptr(GPtrArray) stores = g_ptr_array_new_with_free_func((GDestroyNotify)sl_process_store_unref);
  g_autoptr(SlProblems) problems = sl_problems_new();
  Whole whole = {
      {.name = request->name, .problems = problems, .origin = request->manifest->origin}, stores, problems};
  SlTrace *trace = find_shards(request, error) ? join_shards(&whole, request, job, error) : NULL;
  g_clear_pointer(&whole.parts.definitions, sl_definitions_unref);
  return trace;
}

void sl_shards_lend_results(const SlTrace *trace, const char *folder, const SlManifest *manifest) {
  SlHome *home = sl_trace_make_home(trace);
  home->folder = g_strdup(folder);
  home->shard_stamp = g_strjoin(" ", manifest->run, manifest->code, NULL);
  home->n_shards = manifest->shards->len;
  home->shard_starts = g_new0(guint32, home->n_shards + 1);
  for (guint shard = 0; shard < home->n_shards; shard++)
    home->shard_starts[shard + 1] = home->shard_starts[shard] + facts_of(manifest, shard)->n_processes;
}

gboolean sl_holds_only_shards(const char *folder) {
  g_autoptr(GPtrArray) files = sl_files_ending_in(folder, "");
  for (guint i = 0; i < files->len; i++)
    if (!is_file_of_index(files->pdata[i]))
      return FALSE;
  return TRUE;
}

static void remove_files(const char *folder, const char *suffix) {
  g_autoptr(GPtrArray) files = sl_files_ending_in(folder, suffix);
  for (guint i = 0; i < files->len; i++)
    if (is_file_of_index(files->pdata[i]))
      g_unlink(files->pdata[i]);
}

void sl_shards_remove_passing(const char *folder) {
  remove_files(folder, SL_PASSING_SUFFIX);
}

void sl_shards_remove(const char *folder) {
  remove_files(folder, "");
  g_rmdir(folder);
}
