/* The Summary and Query pages, the rule editor and the report. */
#include "analysis/findings/rule-set.h"
#include "app/window/workspace/page-book.h"
#include "tests/support/cli.h"
#include "tests/window/harness.h"

#include <gtksourceview/gtksource.h>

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
  test_find("23.2 % of the run passes before MPI_Init ends*");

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

/* Rank 0 alone runs three regions, for 1, 3 and 2 s, and each keeps rank 1 waiting as long. */
static void test_from_a_card_to_its_numbers(void) {
  g_autofree char *path = test_write_scratch(
      "three.csv", "process,name,start (s),end (s)\n"
                   "0,pack,0,1\n0,MPI_Barrier,1,1.001\n0,solve,1.001,4.001\n0,MPI_Barrier,4.001,4.002\n0,"
                   "save,4.002,6.002\n0,MPI_Barrier,6.002,6.003\n"
                   "1,MPI_Barrier,0,1.001\n1,MPI_Barrier,1.001,4.002\n1,MPI_Barrier,4.002,6.003\n");
  SlWindow *window = test_window_open(path);
  test_find("1 thing holds this run back");
  test_find("3.00 s");
  g_assert_null(test_look_for("save on*"));
  test_click("2 more like it: save, pack");
  test_find("save on*");
  test_press("Tab Return");
  test_wait_until(test_look_for("save, in all") && test_is_row_selected("save, in all"));
  test_find("Others wait");
  test_find("16.7 %");
  test_click("Go On to Causes");
  test_find("Causes waiting of");
  g_assert_cmpstr(focused_region(test_selection(window)), ==, "save");
}

/* Two kernels of 1 ms, with 8 ms between them. */
static void test_evidence_without_a_host(void) {
  g_autofree char *path = test_write_scratch(
      "kernels.json",
      "[{\"ph\":\"X\",\"cat\":\"kernel\",\"name\":\"gemm\",\"pid\":0,\"tid\":7,\"ts\":0,\"dur\":1000},"
      "{\"ph\":\"X\",\"cat\":\"kernel\",\"name\":\"gemm\",\"pid\":0,\"tid\":7,\"ts\":9000,\"dur\":1000}]");
  test_window_open(path);
  test_find("gain, estimated");
  test_click("Show Me");
  test_find("Nothing recorded");
  test_find("8.00 ms");
  test_find("80.0 %");
  test_click("Go On to*");
  g_assert_null(test_look_for("Nothing to Show"));
}

static void test_source_marks_the_call(void) {
  test_window_open("hybrid");
  test_click("Profile");
  test_find("Process mean");
  test_press("slash");
  test_type("MPI_Waitall");
  test_click("MPI_Waitall");
  test_click("Longest call");
  test_find("Called by exchange in hybrid.c:*");
  gtk_widget_grab_focus(test_find("Choose the Source Folder"));
  test_press("shift+Tab Return");
  test_wait_until(gtk_widget_get_width(test_find_type(GTK_SOURCE_TYPE_VIEW)) > 800);
  GtkTextBuffer *source = gtk_text_view_get_buffer(test_find_type(GTK_SOURCE_TYPE_VIEW));
  GtkTextIter start, end;
  gtk_text_buffer_get_selection_bounds(source, &start, &end);
  gtk_text_iter_forward_line(&end);
  g_autofree char *line = gtk_text_iter_get_text(&start, &end);
  test_assert_contains(line, "MPI_Waitall(");
  test_press("Escape");
  test_find("Process mean");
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
  test_window_add("/findings/card-to-numbers", test_from_a_card_to_its_numbers);
  test_window_add("/findings/evidence-without-a-host", test_evidence_without_a_host);
  test_window_add("/findings/source-marks-the-call", test_source_marks_the_call);
  test_window_add("/findings/query", test_query);
  test_window_add("/findings/rule-editor", test_rule_editor);
  test_window_add("/findings/unsaved-rule", test_unsaved_rule_is_not_dropped);
  return test_window_run();
}
