/* `report`, as HTML and as PDF. */
#include "app/project/project-file.h"
#include "tests/support/cli.h"
#include "tests/support/scratch.h"
#include "tests/support/traces.h"

typedef struct {
  GHashTable *ids;
  guint n_figures;
} Page;

static void check_element(GMarkupParseContext *context, const char *name, const char **attributes,
                          const char **values, gpointer data, GError **error) {
  Page *page = data;
  page->n_figures += g_str_equal(name, "figure");
  g_assert_false(g_strv_contains((const char *const[]){"script", "link", "img", NULL}, name));
  for (; *attributes; attributes++, values++) {
    if (g_str_equal(*attributes, "id"))
      g_assert_true(g_hash_table_add(page->ids, g_strdup_printf("url(#%s)", *values)));
    if (g_str_has_prefix(*values, "url("))
      g_assert_true(g_hash_table_contains(page->ids, *values));
    if (g_str_has_suffix(*attributes, "href"))
      g_assert_true(g_str_has_prefix(*values, "data:"));
  }
}

static char *write_report(const char *operand, const char *name) {
  g_autofree char *path = g_build_filename(test_scratch(), name, NULL);
  g_free(test_cli_output("report %s -o %s", operand, path));
  char *text = NULL;
  g_assert_true(g_file_get_contents(path, &text, NULL, NULL));
  return text;
}

/* Fails unless the page is well-formed and needs no other file. */
static guint count_figures(const char *html) {
  g_autoptr(GHashTable) ids = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  Page page = {ids};
  static const GMarkupParser parser = {check_element};
  g_autoptr(GMarkupParseContext) context = g_markup_parse_context_new(&parser, 0, &page, NULL);
  g_autoptr(GError) error = NULL;
  g_markup_parse_context_parse(context, html, -1, &error);
  g_assert_no_error(error);
  return page.n_figures;
}

static void test_html(void) {
  g_autofree char *html = write_report("pipeline", "report.html");
  g_assert_cmpuint(count_figures(html), ==, 4);
  test_assert_contains(html, "refine_mesh on MPI Rank 2 keeps the other ranks waiting for 2.80\u00a0s");
  test_assert_contains(html, "Without it the run would be");
  test_assert_contains(html, "Load balance");
  test_assert_contains(html, "<td class=\"name\">refine_mesh</td>");
  test_assert_contains(html, "<b>Source:</b> refine_mesh begins at ");
  test_assert_contains(html, "pipeline.c:5. Call path: main › ");
  g_autofree char *marked = write_report("small/markup-in-names.csv", "markup.html"),
                  *heap = write_report("dhat/dhat.out.json", "heap.html");
  g_assert_cmpuint(count_figures(marked), >, 0);
  test_assert_contains(heap, "make_history allocates is never freed");
  test_assert_contains(heap, " is arrays.c:6.");
}

static void test_project(void) {
  g_autoptr(SlProject) project = sl_project_new();
  g_autofree char *trace = test_trace_path("pipeline"),
                  *path = g_build_filename(test_scratch(), "run" SL_PROJECT_SUFFIX, NULL);
  g_autoptr(SlOptions) options = sl_options_new();
  sl_options_set(options, "title", "Our own title");
  sl_options_set(sl_project_settings(project, SL_SCOPE_FIGURE), "font", "Serif");
  sl_project_add_run(project, (const char *const[]){trace, NULL});
  sl_project_add_mark(project, (SlRange){0, 1000000}, "Start", "Is <b>this</b> slow?");
  sl_project_keep_recipe(project, "For the paper", "waits", options);
  sl_project_keep_recipe(project, "From the future", "hologram", options);
  sl_options_set(sl_project_settings(project, "rules"), "rule-text",
                 "[Rule]\nVersion=1\nName=ours\nTitle=Ours\nNeeds=run\nExplanation=It has {processes} "
                 "ranks.\nAdvice=None.\n"
                 "[Query]\nSELECT processes, NULL AS severity_s FROM run");
  g_assert_true(sl_project_save(project, NULL, path, NULL));
  g_autofree char *html = write_report(path, "report.html");
  g_assert_cmpuint(count_figures(html), ==, 6);
  test_assert_contains(html, "Is &lt;b&gt;this&lt;/b&gt; slow?");
  test_assert_contains(html, "Our own title");
  g_assert_null(strstr(html, "Cantarell"));
  test_assert_contains(html, "There is no figure “hologram”.");
  test_assert_contains(html, "It has 8 ranks.");
}

static void test_pdf(void) {
  g_autofree char *pdf = write_report("pipeline", "report.PDF");
  g_assert_true(g_str_has_prefix(pdf, "%PDF-"));
  g_autoptr(TestRun) wrong = test_run_cli("report pipeline -o %s/report.doc", test_scratch());
  g_assert_cmpint(wrong->status, ==, 2);
}

int main(int argc, char **argv) {
  test_init_with_scratch(&argc, &argv);
  g_test_add_func("/report/html", test_html);
  g_test_add_func("/report/project", test_project);
  g_test_add_func("/report/pdf", test_pdf);
  return g_test_run();
}
