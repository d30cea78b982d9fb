#include "core/source-file.h"

#include <glib/gstdio.h>

enum { LARGEST_SOURCE = 8 << 20 };

/* A trace may name anything, such as a pipe that would never end. */
static char *read_text(const char *path) {
  GStatBuf status;
  g_autofree char *bytes = NULL;
  gsize length = 0;
  if (g_stat(path, &status) != 0 || !S_ISREG(status.st_mode) || status.st_size == 0 ||
      status.st_size > LARGEST_SOURCE || !g_file_get_contents(path, &bytes, &length, NULL))
    return NULL;
  return g_utf8_make_valid(bytes, (gssize)length);
}

char *sl_read_source(const char *recorded, const char *folder, char **found) {
  g_autoptr(GPtrArray) candidates = g_ptr_array_new_with_free_func(g_free);
  for (const char *end = recorded; folder && end; end = strchr(end + 1, '/')) {
    g_ptr_array_add(candidates, g_build_filename(folder, end, NULL));
    if (!*end)
      break;
  }
  g_ptr_array_add(candidates, g_strdup(recorded));
  for (guint i = 0; i < candidates->len; i++) {
    char *text = read_text(candidates->pdata[i]);
    if (text) {
      *found = g_canonicalize_filename(candidates->pdata[i], NULL);
      return text;
    }
  }
  return NULL;
}

char *sl_read_source_beside(const char *recorded, const char *trace_path, char **found) {
  g_autofree char *folder =
      g_file_test(trace_path, G_FILE_TEST_IS_DIR) ? g_strdup(trace_path) : g_path_get_dirname(trace_path);
  g_autofree char *above = g_build_filename(folder, "..", NULL);
  char *text = sl_read_source(recorded, folder, found);
  return text ? text : sl_read_source(recorded, above, found);
}

struct SlSources {
  const char *folder;
  GHashTable *files; /* From a recorded name to its lines: none where it was not found. */
};

SlSources *sl_sources_new(const char *folder) {
  SlSources *sources = g_new(SlSources, 1);
  *sources = (SlSources){
      folder, g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)g_ptr_array_unref)};
  return sources;
}

void sl_sources_free(SlSources *sources) {
  g_hash_table_unref(sources->files);
  g_free(sources);
}

static GPtrArray *read_lines(const char *recorded, const char *folder) {
  g_autofree char *found = NULL;
  g_autofree char *text = sl_read_source(recorded, folder, &found);
  GPtrArray *lines = g_ptr_array_new_with_free_func(g_free);
  g_autofree char **pieces = g_strsplit(text ? text : "", "\n", -1);
  for (char **piece = pieces; *piece; piece++)
    g_ptr_array_add(lines, g_strchomp(g_strdelimit(*piece, "\t", ' ')));
  return lines;
}

const char *sl_sources_line(SlSources *sources, const char *recorded, guint32 line) {
  GPtrArray *lines = g_hash_table_lookup(sources->files, recorded);
  if (!lines)
    g_hash_table_insert(sources->files, (gpointer)recorded, lines = read_lines(recorded, sources->folder));
  return line - 1 < lines->len ? lines->pdata[line - 1] : NULL;
}
