/* Finds perf's files, and reads each in its own way. */
#include "importers/perf/recording.h"

#include "importers/text/folder.h"

enum { HEAD_SIZE = 64 << 10 };

static gboolean is_data(const char *head) {
  return g_str_has_prefix(head, "PERFILE2") || g_str_has_prefix(head, "2ELIFREP");
}

gboolean sl_perf_is_file(const char *head) {
  return is_data(head) || sl_perf_is_script(head);
}

/* Empty where it cannot be read. */
static char *read_head(const char *path) {
  char *head = g_malloc0(HEAD_SIZE + 1);
  g_autoptr(SlInput) input = sl_input_open(path, NULL, NULL);
  if (input)
    sl_input_read(input, head, HEAD_SIZE, NULL);
  return head;
}

/* With --threads or --kcore, perf.data is a folder. */
static gboolean holds_data(const char *path) {
  g_autofree char *inside = g_build_filename(path, "data", NULL);
  g_autofree char *head = read_head(g_file_test(path, G_FILE_TEST_IS_DIR) ? inside : path);
  return is_data(head);
}

void sl_perf_list_files(const char *path, GPtrArray *files) {
  if (!g_file_test(path, G_FILE_TEST_IS_DIR) || holds_data(path)) {
    g_ptr_array_add(files, g_strdup(path));
    return;
  }
  g_auto(GStrv) all = sl_list_files((const char *[]){path, NULL}, "");
  g_autoptr(GPtrArray) scripts = g_ptr_array_new(), data = g_ptr_array_new();
  for (char **file = all; *file; file++) {
    g_autofree char *head = read_head(*file);
    if (!g_str_has_suffix(*file, ".old") && sl_perf_is_file(head))
      g_ptr_array_add(is_data(head) ? data : scripts, *file);
  }
  /* Texts beside the recordings were printed from them. */
  g_ptr_array_extend(files, scripts->len >= data->len ? scripts : data, (GCopyFunc)(void (*)(void))g_strdup,
                     NULL);
}

static gboolean read_file(SlPerfRecording *recording, const char *path, const SlOptions *options,
                          GError **error) {
  if (holds_data(path)) {
    sl_job_begin_stage(sl_import_job(recording->import), 0);
    return sl_perf_read_data(recording, path, !sl_options_get(options, "no-source-lines"), error);
  }
  g_autoptr(SlLines) lines = sl_lines_open(path, recording->import, error);
  return lines && sl_perf_read_script(recording, lines, error);
}

gboolean sl_perf_read(SlPerfRecording *recording, const char *const *paths, const SlOptions *options,
                      GError **error) {
  recording->keeps_launchers = sl_options_get(options, "keep-launchers") != NULL;
  g_autoptr(GPtrArray) files = g_ptr_array_new_null_terminated(1, g_free, TRUE);
  for (; *paths; paths++)
    sl_perf_list_files(*paths, files);
  sl_input_begin_stage((const char *const *)files->pdata, recording->import);
  g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  for (guint i = 0; i < files->len; i++)
    if (g_hash_table_add(seen, g_canonicalize_filename(files->pdata[i], NULL)) &&
        !read_file(recording, files->pdata[i], options, error))
      return FALSE;
  sl_perf_settle(recording);
  return TRUE;
}
