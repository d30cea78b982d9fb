/* The views, with each kind of row, write the same where the decimal mark is a comma. */
#include "table/csv.h"
#include "table/json.h"
#include "tests/support/scratch.h"
#include "tests/support/traces.h"
#include "views/catalog.h"
#include "views/filter-options.h"
#include "views/paint/paint.h"

#include <locale.h>

static const char german[] = "de_DE.UTF-8";

static void compile_german_locale(void) {
  g_autofree char *target = g_build_filename(test_scratch(), german, NULL);
  g_autoptr(GSubprocess) compiler = g_subprocess_new(G_SUBPROCESS_FLAGS_NONE, NULL, "localedef", "-i",
                                                     "de_DE", "-f", "UTF-8", target, NULL);
  g_assert_true(g_subprocess_wait_check(compiler, NULL, NULL));
  g_setenv("LOCPATH", test_scratch(), TRUE);
  g_assert_nonnull(setlocale(LC_NUMERIC, german));
  g_assert_cmpstr(localeconv()->decimal_point, ==, ",");
}

/* Empty if the trace cannot fill the view. */
static char *write_view(const SlView *view, SlTrace *trace, const SlOptions *options) {
  g_autoptr(GPtrArray) others = g_ptr_array_new();
  g_ptr_array_add(others, trace);
  g_autoptr(SlFilter) filter = sl_filter_for_view(view, trace, options, NULL, NULL);
  SlRequest request = {trace, filter, options, SL_NOWHERE, view->compares_runs ? others : NULL};
  GString *written = g_string_new(NULL);
  g_autoptr(SlTable) table = view->tabulate ? view->tabulate(&request, NULL) : NULL;
  if (table) {
    g_autofree char *csv = sl_table_to_csv(table), *json = sl_table_to_json(table);
    g_string_append_printf(written, "%s%s", csv, json);
  }
  g_autoptr(SlScene) scene = sl_scene_new(NULL);
  if (view->draw && view->draw(&request, scene, NULL)) {
    g_autoptr(GBytes) svg = sl_figure_encode(scene, SL_FIGURE_SVG, NULL);
    g_string_append_len(written, g_bytes_get_data(svg, NULL), (gssize)g_bytes_get_size(svg));
  }
  return g_string_free(written, FALSE);
}

/* Each locale has a trace of its own, since a trace keeps its results. */
static gboolean compare(const SlView *view, SlTrace *plain, SlTrace *localised, const SlOptions *options) {
  setlocale(LC_NUMERIC, "C");
  g_autofree char *expected = write_view(view, plain, options);
  setlocale(LC_NUMERIC, german);
  g_autofree char *actual = write_view(view, localised, options);
  g_assert_cmpstr(actual, ==, expected);
  return *expected != '\0';
}

static gboolean compare_choices(const SlView *view, SlTrace *plain, SlTrace *localised) {
  if (!compare(view, plain, localised, NULL))
    return FALSE;
  for (const SlOptionSpec *spec = view->options; spec && spec->name; spec++)
    for (guint i = 1; g_str_equal(spec->name, "by") && spec->choices[i].value; i++) {
      g_autoptr(SlOptions) options = sl_options_new();
      sl_options_set(options, spec->name, spec->choices[i].value);
      compare(view, plain, localised, options);
    }
  return TRUE;
}

static void test_decimal_commas(void) {
  compile_german_locale();
  g_autoptr(GHashTable) compared = g_hash_table_new(NULL, NULL);
  for (const char *const *name = (const char *const[]){"pipeline", "heap", "threads", "sampled", NULL}; *name;
       name++) {
    setlocale(LC_NUMERIC, "C");
    g_autoptr(SlTrace) plain = test_open_trace(*name);
    setlocale(LC_NUMERIC, german);
    g_autoptr(SlTrace) localised = test_open_trace(*name);
    for (const SlView *const *view = sl_views(); *view; view++)
      if (!g_hash_table_contains(compared, *view) && compare_choices(*view, plain, localised))
        g_hash_table_add(compared, (gpointer)*view);
  }
  g_assert_cmpuint(g_hash_table_size(compared), >=, 21);
}

int main(int argc, char **argv) {
  test_init_with_scratch(&argc, &argv);
  g_test_add_func("/locale/decimal-commas", test_decimal_commas);
  return g_test_run();
}
