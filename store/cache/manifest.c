#include "store/cache/manifest.h"

#include "core/error.h"
#include "core/i18n.h"
#include "core/output-file.h"

/* Raise it when a key or the name of a file changes. The shards have a version of their own. */
enum { FORMAT_VERSION = 1 };

static const char main_group[] = "Slackline sharded index";

SlManifest *sl_manifest_new(const char *run, const char *code) {
  SlManifest manifest = {g_strdup(run), g_strdup(code), SL_NO_TIME,
                         g_array_new(FALSE, FALSE, sizeof(SlShardFacts))};
  return g_memdup2(&manifest, sizeof manifest);
}

void sl_manifest_free(SlManifest *manifest) {
  g_free(manifest->run);
  g_free(manifest->code);
  g_array_unref(manifest->shards);
  g_free(manifest);
}

static char *name_group(guint shard) {
  return g_strdup_printf("Shard %u", shard);
}

gboolean sl_manifest_write(const SlManifest *manifest, const char *folder, GError **error) {
  g_autoptr(GKeyFile) keys = g_key_file_new();
  g_key_file_set_integer(keys, main_group, "version", FORMAT_VERSION);
  g_key_file_set_string(keys, main_group, "run", manifest->run);
  g_key_file_set_string(keys, main_group, "code", manifest->code);
  g_key_file_set_int64(keys, main_group, "origin", manifest->origin);
  g_key_file_set_uint64(keys, main_group, "shards", manifest->shards->len);
  for (guint i = 0; i < manifest->shards->len; i++) {
    const SlShardFacts *shard = &g_array_index(manifest->shards, SlShardFacts, i);
    g_autofree char *group = name_group(i);
    g_key_file_set_uint64(keys, group, "processes", shard->n_processes);
    g_key_file_set_uint64(keys, group, "first", shard->first);
    g_key_file_set_uint64(keys, group, "last", shard->last);
  }
  gsize size;
  g_autofree char *text = g_key_file_to_data(keys, &size, NULL),
                  *path = g_build_filename(folder, SL_MANIFEST_NAME, NULL);
  return sl_save_file(path, text, size, error);
}

static gboolean read_number(GKeyFile *keys, const char *group, const char *key, guint32 *number) {
  g_autofree char *text = g_key_file_get_value(keys, group, key, NULL);
  guint64 wide;
  if (!text || !g_ascii_string_to_unsigned(text, 10, 0, G_MAXUINT32, &wide, NULL))
    return FALSE;
  *number = (guint32)wide;
  return TRUE;
}

static SlManifest *read_keys(GKeyFile *keys) {
  g_autofree char *run = g_key_file_get_string(keys, main_group, "run", NULL),
                  *code = g_key_file_get_string(keys, main_group, "code", NULL),
                  *origin = g_key_file_get_value(keys, main_group, "origin", NULL);
  g_autoptr(SlManifest) manifest = sl_manifest_new(run, code);
  guint32 count;
  if (!run || !code || !origin || !read_number(keys, main_group, "shards", &count) || count == 0 ||
      !g_ascii_string_to_signed(origin, 10, SL_NO_TIME + 1, G_MAXINT64, &manifest->origin, NULL))
    return NULL;
  for (guint i = 0; i < count; i++) {
    g_autofree char *group = name_group(i);
    SlShardFacts shard;
    if (!read_number(keys, group, "processes", &shard.n_processes) ||
        !read_number(keys, group, "first", &shard.first) || !read_number(keys, group, "last", &shard.last))
      return NULL;
    g_array_append_val(manifest->shards, shard);
  }
  return g_steal_pointer(&manifest);
}

SlManifest *sl_manifest_read(const char *folder, GError **error) {
  g_autofree char *path = g_build_filename(folder, SL_MANIFEST_NAME, NULL),
                  *shown = g_filename_display_name(path);
  g_autoptr(GKeyFile) keys = g_key_file_new();
  g_autoptr(GError) cause = NULL;
  guint32 version = 0;
  if (g_key_file_load_from_file(keys, path, G_KEY_FILE_NONE, &cause))
    read_number(keys, main_group, "version", &version);
  SlManifest *manifest = version == FORMAT_VERSION ? read_keys(keys) : NULL;
  if (g_error_matches(cause, G_FILE_ERROR, G_FILE_ERROR_NOENT))
    sl_fail(error, SL_ERROR_UNREADABLE,
            _("%s is missing, so this index is unfinished. Copy the whole folder, or index the trace again."),
            shown);
  else if (cause && cause->domain == G_FILE_ERROR)
    sl_fail(error, SL_ERROR_UNREADABLE, "%s: %s", shown, cause->message);
  else if (version > FORMAT_VERSION)
    sl_fail(error, SL_ERROR_UNREADABLE, _("%s was written by a later version of Slackline."), shown);
  else if (!manifest)
    sl_fail(error, SL_ERROR_UNREADABLE,
            _("The index file %s is cut short or damaged. Copy or write it again."), shown);
  return manifest;
}
