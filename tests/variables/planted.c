#include "tests/variables/planted.h"

#include "importers/memory/attach.h"
#include "importers/open.h"

#include <glib/gstdio.h>

GStrv test_plant_files(const char *const *texts) {
  GStrv paths = g_new0(char *, g_strv_length((GStrv)texts) + 1);
  for (guint i = 0; texts[i]; i++) {
    paths[i] = g_strdup_printf("%s/%u.csv", test_scratch(), i);
    g_remove(paths[i]); /* GLib would not shorten it. */
    g_assert_true(g_file_set_contents_full(paths[i], texts[i], -1, G_FILE_SET_CONTENTS_NONE, 0600, NULL));
  }
  return paths;
}

static SlOptions *parse_options(const char *text) {
  SlOptions *options = sl_options_new();
  g_auto(GStrv) words = g_strsplit_set(text ? text : "", " =", -1);
  for (char **word = words; *word; word += 2)
    sl_options_set(options, word[0], word[1]);
  return options;
}

SlTrace *test_try_planted(const char *const *texts, const char *options, GError **error) {
  g_auto(GStrv) paths = test_plant_files(texts);
  g_autoptr(SlOptions) parsed = parse_options(options);
  return sl_open_trace((const char *const *)paths, &(SlOpenSettings){.options = parsed, .skips_cache = TRUE},
                       NULL, error);
}

SlTrace *test_try_attached(const SlTrace *trace, const char *const *texts, const char *options,
                           GError **error) {
  g_auto(GStrv) paths = test_plant_files(texts);
  g_autoptr(SlOptions) parsed = parse_options(options);
  return sl_memory_attach(trace, (const char *const *)paths, parsed, NULL, error);
}

SlTrace *test_planted(const char *const *texts) {
  g_autoptr(GError) error = NULL;
  SlTrace *trace = test_try_planted(texts, NULL, &error);
  g_assert_no_error(error);
  return trace;
}

SlTrace *test_attached(const SlTrace *trace, const char *const *texts, const char *options) {
  g_autoptr(GError) error = NULL;
  SlTrace *joined = test_try_attached(trace, texts, options, &error);
  g_assert_no_error(error);
  return joined;
}

SlTrace *test_open_cloud(void) {
  return test_open_trace(g_test_get_filename(G_TEST_DIST, "data", "examples", "cloud", NULL));
}
