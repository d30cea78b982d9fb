/* The Summary and Query pages, the rule editor and the report. */
#include "analysis/findings/rule-set.h"
#include "app/window/workspace/page-book.h"
#include "tests/support/cli.h"
#include "tests/window/harness.h"

static const char *focused_region(SlSelection *selection) {
  return sl_trace_path_region(sl_selection_trace(selection), sl_selection_focus(selection).path)->name;
}

static void test_summary(void) {
  SlWindow *window = test_window_open("pipeline");
  SlSelection *selection = test_selection(window);
  test_find("1 thing holds this run back");
  test_find(
      "refine_mesh on MPI Rank 2 keeps the other ranks waiting for 2.80 s, 42.9 % of all time. Without it*");
  test_find("Load balance");
  test_find("Starting MPI takes*");

  sl_selection_add_mark(selection, &(SlMark){sl_selection_trace(selection)->span, "All", "Our own note"});
  g_autofree char *path = test_scratch_path("report.html"), *html = NULL;
  test_click("Save Report…");
  test_choose_file(path);
  test_find("Saved “report.html”.");
  g_assert_true(g_file_get_contents(path, &html, NULL, NULL));
  test_assert_contains(html, "Our own note");

  test_click("Show Me");
  g_assert_cmpstr(focused_region(selection), ==, "refine_mesh");
  g_assert_cmpuint(sl_selection_focus(selection).process, ==, 2);
  g_assert_cmpfloat(
      sl_trace_seconds(sl_selection_trace(selection), sl_range_length(sl_selection_visible(selection))), <,
      0.03);
  g_assert_cmpstr(sl_options_get(sl_selection_options(selection, SL_SCOPE_WINDOW), "page"), ==, "causes");
}

static void run_query(const char *sql) {
  test_click("SQL query");
  test_press("ctrl+a");
  test_type(sql);
  test_press("ctrl+Return");
}

static void test_query(void) {
  SlSelection *selection = test_selection(test_window_open("pipeline"));
  test_click("Query");
  run_query("attach 'x' as x");
  test_find("A query can only read the trace*");
  run_query("select region,start_s,path from calls where depth=3 and process=2");
  test_double_click("refine_mesh");
  g_assert_cmpstr(focused_region(selection), ==, "refine_mesh");
  g_assert_cmpint(sl_range_length(sl_selection_visible(selection)), <,
                  sl_range_length(sl_selection_trace(selection)->span));
  test_click("History");
  test_click("attach 'x' as x");
  test_find("A query can only read the trace*");
}

static void test_rule_editor(void) {
  SlSelection *selection = test_selection(test_window_open("pipeline"));
  sl_show_view(selection, "rules");
  test_click("Edit Rules…");
  test_click("New");
  test_click("Try on This Trace");
  test_find("Found (2): update takes*");
  test_click("Save in Project");
  test_assert_contains(sl_options_get(sl_selection_options(selection, "rules"), "rule-text"), "Name=my_rule");
  test_click("Save for All Traces");
  g_autofree char *path = sl_user_rule_path("my_rule");
  g_assert_true(g_file_test(path, G_FILE_TEST_EXISTS));
  g_assert_null(sl_options_get(sl_selection_options(selection, "rules"), "rule-text"));
  test_click("Remove");
  g_assert_false(g_file_test(path, G_FILE_TEST_EXISTS));
  test_click("New");
  test_press("Escape");
  test_click("Edit Rules…");
  test_find("You left this text unsaved.");
  test_click("Save in Project");
  test_press("Escape");
  test_click("Summary");
  test_find("3 things hold this run back");
}

static void test_unsaved_rule_is_not_dropped(void) {
  SlWindow *window = test_window_open("pipeline");
  SlSelection *selection = test_selection(window);
  sl_show_view(selection, "rules");
  test_click("Edit Rules…");
  test_click("Text of the rule");
  test_type("mine");
  static const char *const controls[] = {"Built in", "New", "Import…"};
  for (guint i = 0; i < G_N_ELEMENTS(controls); i++) {
    test_click(controls[i]);
    test_click("Keep Editing");
    test_assert_contains(test_option(window, "rule-draft", "text"), "mine");
  }
  test_click("Built in");
  test_click("Discard");
  g_assert_null(test_option(window, "rule-draft", "text"));
  test_click("New");
  g_assert_null(test_look_for("Discard"));
}

int main(int argc, char **argv) {
  test_window_init(&argc, &argv);
  test_window_add("/findings/summary", test_summary);
  test_window_add("/findings/query", test_query);
  test_window_add("/findings/rule-editor", test_rule_editor);
  test_window_add("/findings/unsaved-rule", test_unsaved_rule_is_not_dropped);
  return test_window_run();
}
