/* The timeline and the inspector, by mouse and keyboard. */
#include "tests/support/cli.h"
#include "tests/support/traces.h"
#include "tests/window/timeline-rows.h"
#include "views/timeline/parts.h"
#include "views/widgets/figure/figure-view.h"
#include "views/widgets/inspector/source-lines.h"

#include <gtksourceview/gtksource.h>

static void test_wheel_keys_and_history(void) {
  SlRange whole = open_trace("pipeline")->span;
  double length = (double)sl_range_length(whole);
  point_and(in_row(1, 0.25), "click 4");
  SlRange near = visible();
  g_assert_cmpfloat((double)sl_range_length(near), <, 0.8 * length);
  SlTicks pivot = near.from + sl_range_length(near) / 4;
  g_assert_cmpfloat_with_epsilon((double)(pivot - whole.from) / length, 0.25, 0.002);

  test_press("ctrl+t d Right a");
  g_assert_cmpint(visible().from, >, near.from);
  g_assert_cmpint(sl_range_length(visible()), ==, sl_range_length(near));
  test_press("w w s");
  SlRange nearer = visible();
  g_assert_cmpint(sl_range_length(nearer), <, sl_range_length(near));
  test_press("Home");
  g_assert_cmpint(sl_range_length(visible()), ==, sl_range_length(whole));
  test_press("alt+Left");
  g_assert_cmpint(visible().from, ==, nearer.from);
  test_press("alt+Right");
  g_assert_cmpint(visible().to, ==, whole.to);
}

static void test_drags(void) {
  SlRange whole = open_trace("pipeline")->span;
  double length = (double)sl_range_length(whole);
  point_and(in_row(1, 0.5), "mousedown 1");
  point_and(in_row(1, 0.75), "mouseup 1");
  SlRange range;
  g_assert_true(sl_selection_range(selection, &range));
  g_assert_cmpfloat_with_epsilon((double)sl_range_length(range) / length, 0.25, 0.003);
  g_autofree char *text = sl_format_duration(sl_selection_trace(selection), sl_range_length(range));
  on_text(text);

  test_press("z Escape");
  g_assert_cmpint(visible().from, ==, range.from);
  g_assert_false(sl_selection_range(selection, &range));
  point_and(in_row(1, 0.1), "mousedown 2");
  point_and(in_row(1, 0.9), "mouseup 2");
  g_assert_cmpfloat_with_epsilon((double)(visible().from - whole.from) / length, 0.3, 0.005);
  test_drag(test_find("overview"), 0.8, 0.5, 0.9, 0.5);
  g_assert_cmpfloat_with_epsilon((double)(visible().from - whole.from) / length, 0.8, 0.01);
  g_assert_cmpfloat_with_epsilon((double)(visible().to - whole.from) / length, 0.9, 0.01);
}

static void test_a_call_of_one_tick(void) {
  const SlTrace *trace = open_trace("small/one-tick.csv");
  point_and(in_row(0, 0.525), "click --repeat 14 --delay 1 4");
  g_assert_cmpint(sl_range_length(visible()), ==, 1);
  point_and(in_row(0, 0.5), "click 1");
  g_assert_cmpuint(sl_selection_focus(selection).path, ==, test_find_path(trace, "blip"));
  test_find("1.00 ns");
  test_press("period");
  g_assert_cmpuint(sl_selection_focus(selection).path, ==, test_find_path(trace, "after"));
}

static void test_arranging_rows(void) {
  open_trace("hybrid");
  point_and(on_text("MPI Rank 0"), "click 1");
  g_assert_cmpint(row(0)->kind, ==, SL_ROW_PROCESS);
  point_and(in_row(1, 0.02), "click 3");
  test_click("Unfold into a Flame Chart");
  g_assert_cmpuint(row(1)->flame_depth, >, 4);
  test_press("u Down p");
  g_assert_true(row(0)->is_pinned);
  g_assert_cmpuint(row(0)->process->number, ==, 1);
  test_press("h");
  test_assert_contains(picture()->notes->str, "1 thread is hidden.");
  test_choose("timeline-row-menu", "Expand All");
  test_choose("timeline-sort", "Computation");
  g_assert_cmpuint(row(0)->process->number, ==, 1);
  g_assert_cmpuint(picture()->model->rows->n_rows, ==, 11);
}

static void test_colours_and_legend(void) {
  open_trace("hybrid");
  point_and(on_text("relax_rows"), "click 1");
  g_assert_true(sl_timeline_model_is_muted(picture()->model, "relax_rows"));
  test_press("l space Escape");
  g_assert_false(sl_timeline_model_is_muted(picture()->model, "relax_rows"));
  test_choose("timeline-colour", "Wait pattern");
  point_and(on_text("Late sender"), "click 1");
  g_assert_true(sl_timeline_model_is_muted(picture()->model, "late_sender"));
  test_choose("timeline-colour", "Iteration cluster");
  g_assert_nonnull(picture()->model->colouring_layer);
}

static void test_counters(void) {
  open_trace("threads");
  test_choose("timeline-counters", "ru_utime");
  test_press("Escape");
  g_assert_cmpuint(row(0)->n_series, ==, 1);
  test_choose("timeline-colour", "Counter");
  g_assert_cmpint(picture()->model->colouring, ==, SL_COLOUR_BY_COUNTER);
  g_assert_cmpuint(row(0)->n_series, ==, 0);
}

static void test_search_leads_to_the_source(void) {
  const SlTrace *trace = open_trace("hybrid");
  test_press("ctrl+f");
  test_type("checkpoint");
  test_find("12 calls");
  test_press("Return Return ctrl+shift+g");
  test_find("1 of 12");
  SlPlace focus = sl_selection_focus(selection);
  g_assert_cmpstr(sl_trace_path_region(trace, focus.path)->name, ==, "checkpoint");
  g_assert_cmpint(visible().from, <=, focus.range.from);
  g_assert_cmpint(sl_range_length(visible()), <, 10 * sl_range_length(focus.range));

  GtkTextView *view = test_find_type(GTK_SOURCE_TYPE_VIEW);
  GtkTextBuffer *source = gtk_text_view_get_buffer(view);
  test_wait_until(gtk_adjustment_get_value(gtk_scrollable_get_vadjustment(GTK_SCROLLABLE(view))) > 100);
  GtkTextIter start, end;
  gtk_text_buffer_get_selection_bounds(source, &start, &end);
  gtk_text_iter_forward_line(&end);
  g_autofree char *line = gtk_text_iter_get_text(&start, &end);
  test_assert_contains(line, "checkpoint(");
}

static void test_the_histogram_leads_to_the_outlier(void) {
  const SlTrace *trace = open_trace("hybrid");
  point_and(in_row(0, -0.02), "keydown ctrl click --repeat 4 --delay 1 4 keyup ctrl");
  g_assert_cmpuint(picture()->layout.n_lines, <=, 4);
  g_assert_null(sl_timeline_line_of_row(&picture()->layout, 5));
  test_click("Profile");
  test_click("Durations");
  GtkWidget *figure = test_find_type(SL_TYPE_FIGURE_VIEW);
  test_click_at(figure, 0.975, 0.5);
  SlPlace focus = sl_selection_focus(selection);
  g_assert_cmpuint(focus.thread, ==, 5);
  g_assert_cmpfloat(sl_trace_seconds(trace, sl_range_length(focus.range)), >, 0.018);
  g_assert_cmpint(sl_range_length(visible()), <, 10 * sl_range_length(focus.range));
  g_assert_nonnull(sl_timeline_line_of_row(&picture()->layout, 5));
}

static void test_choosing_a_source_folder(void) {
  open_trace("pipeline");
  g_autofree char *folder = test_scratch_path("src");
  g_autofree char *file = g_build_filename(folder, "pipeline.c", NULL);
  g_assert_cmpint(g_mkdir_with_parents(folder, 0700), ==, 0);
  g_assert_true(g_file_set_contents(file, "/* Moved. */", -1, NULL));
  point_and(in_row(2, 0.02), "click 1");
  /* In place of GTK's folder chooser, which leaks. */
  g_signal_emit_by_name(test_find_type(SL_TYPE_SOURCE_LINES), "folder-chosen", folder);
  test_settle();
  g_autofree char *text = NULL;
  g_object_get(gtk_text_view_get_buffer(test_find_type(GTK_SOURCE_TYPE_VIEW)), "text", &text, NULL);
  g_assert_cmpstr(text, ==, "/* Moved. */");
}

int main(int argc, char **argv) {
  test_window_init(&argc, &argv);
  test_window_add("/timeline/wheel-keys-and-history", test_wheel_keys_and_history);
  test_window_add("/timeline/drags", test_drags);
  test_window_add("/timeline/a-call-of-one-tick", test_a_call_of_one_tick);
  test_window_add("/timeline/arranging-rows", test_arranging_rows);
  test_window_add("/timeline/colours-and-legend", test_colours_and_legend);
  test_window_add("/timeline/counters", test_counters);
  test_window_add("/timeline/search-leads-to-the-source", test_search_leads_to_the_source);
  test_window_add("/timeline/the-histogram-leads-to-the-outlier", test_the_histogram_leads_to_the_outlier);
  test_window_add("/timeline/choosing-a-source-folder", test_choosing_a_source_folder);
  return test_window_run();
}
