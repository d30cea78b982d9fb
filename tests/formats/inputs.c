#include "tests/formats/inputs.h"

#include "importers/open.h"
#include "store/trace/arguments.h"
#include "tests/support/archives.h"

#include <sqlite3.h>

char *test_save(const char *name, const char *text) {
  test_write_file(test_scratch(), name, text, strlen(text));
  return g_build_filename(test_scratch(), name, NULL);
}

char *test_save_gzip(const char *name, const char *text, gsize length) {
  g_autoptr(GOutputStream) packed = g_memory_output_stream_new_resizable();
  g_autoptr(GZlibCompressor) gzip = g_zlib_compressor_new(G_ZLIB_COMPRESSOR_FORMAT_GZIP, -1);
  g_autoptr(GOutputStream) stream = g_converter_output_stream_new(packed, G_CONVERTER(gzip));
  g_assert_true(g_output_stream_write_all(stream, text, length, NULL, NULL, NULL));
  g_assert_true(g_output_stream_close(stream, NULL, NULL));
  GMemoryOutputStream *memory = G_MEMORY_OUTPUT_STREAM(packed);
  test_write_file(test_scratch(), name, g_memory_output_stream_get_data(memory),
                  g_memory_output_stream_get_data_size(memory));
  return g_build_filename(test_scratch(), name, NULL);
}

char *test_save_database(const char *name, const char *sample, const char *more) {
  g_autofree char *samples = test_trace_path("formats");
  g_autoptr(GBytes) first = sample ? test_read_file(samples, sample) : NULL;
  g_autofree char *script = g_strconcat("PRAGMA synchronous = OFF; PRAGMA journal_mode = OFF;",
                                        first ? g_bytes_get_data(first, NULL) : "", more, NULL);
  char *path = g_build_filename(test_scratch(), name, NULL), *error = NULL;
  sqlite3 *database;
  g_assert_cmpint(sqlite3_open(path, &database), ==, SQLITE_OK);
  sqlite3_exec(database, script, NULL, NULL, &error);
  g_assert_cmpstr(error, ==, NULL);
  sqlite3_close(database);
  return path;
}

static void add_option(SlOptions *options, const char *word) {
  g_auto(GStrv) sides = g_strsplit(word + strlen("--"), "=", 2);
  const char *earlier = sl_options_get(options, sides[0]);
  g_autofree char *value = earlier ? g_strjoin("\n", earlier, sides[1], NULL) : g_strdup(sides[1]);
  sl_options_set(options, sides[0], value);
}

SlTrace *test_try_open(const char *words, GError **error) {
  g_auto(GStrv) parts = NULL;
  g_assert_true(g_shell_parse_argv(words, NULL, &parts, NULL));
  g_autoptr(SlOptions) options = sl_options_new();
  g_autoptr(GPtrArray) paths = g_ptr_array_new_null_terminated(1, g_free, TRUE);
  for (char **part = parts; *part; part++) {
    if (g_str_has_prefix(*part, "--"))
      add_option(options, *part);
    else
      g_ptr_array_add(paths, g_path_is_absolute(*part) ? g_strdup(*part) : test_trace_path(*part));
  }
  return sl_open_trace((const char *const *)paths->pdata, &(SlOpenSettings){options, .skips_cache = TRUE},
                       NULL, error);
}

SlTrace *test_open(const char *words) {
  g_autoptr(GError) error = NULL;
  SlTrace *trace = test_try_open(words, &error);
  g_assert_no_error(error);
  return trace;
}

SlTrace *test_open_text(const char *name, const char *text, const char *options) {
  g_autofree char *path = test_save(name, text), *words = g_strjoin(" ", path, options, NULL);
  return test_open(words);
}

void test_assert_refused(const char *words, SlError code, const char *part) {
  g_autoptr(GError) error = NULL;
  g_autoptr(SlTrace) trace = test_try_open(words, &error);
  g_assert_error(error, SL_ERROR, (int)code);
  test_assert_contains(error->message, part);
}

void test_assert_text_refused(const char *text, SlError code, const char *part) {
  g_autofree char *path = test_save("refused.csv", text);
  test_assert_refused(path, code, part);
}

const char *test_problem_detail(const SlTrace *trace, guint index) {
  const GPtrArray *details = sl_problems_at(trace->problems, 0)->details;
  g_assert_cmpuint(index, <, details->len);
  return details->pdata[index];
}

void test_assert_arguments(const SlTrace *trace, const char *region, const char *expected) {
  const SlRecords *records = sl_process_records(&trace->processes[0]);
  g_autoptr(GString) found = g_string_new(NULL);
  for (gsize i = 0; i < records->n_argument_lists; i++) {
    const SlArgumentList *list = &records->argument_lists[i];
    if (strcmp(sl_definitions_region(trace->definitions, list->region)->name, region) != 0)
      continue;
    for (guint32 at = list->first; at < list->first + list->count; at++) {
      g_autofree char *text = sl_argument_text(trace, &records->arguments[at]);
      g_string_append_printf(found, "%s%s=%s", found->len ? " " : "",
                             sl_definitions_string(trace->definitions, records->arguments[at].name), text);
    }
  }
  g_assert_cmpstr(found->str, ==, expected);
}
