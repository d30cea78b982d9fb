/* From the map of iterations to one of them, to a cluster's profile, and to other runs. */
#include "analysis/loops/loop.h"
#include "tests/support/cli.h"
#include "tests/support/tables.h"
#include "tests/support/traces.h"
#include "tests/window/harness.h"
#include "views/comparison/pair.h"
#include "views/scene/shapes.h"
#include "views/widgets/figure/figure-view.h"
#include "views/widgets/table/table-view.h"
#include "views/widgets/timeline/scene-area.h"

static const SlScene *figure(void) {
  test_settle();
  return sl_figure_view_scene(test_find_type(SL_TYPE_FIGURE_VIEW));
}

static void assert_figure_says(const char *words) {
  g_autofree char *text = sl_scene_text(figure());
  test_assert_contains(text, words);
}

/* Clicks what has a tooltip that begins with `words`. */
static void click_in_figure(const char *words) {
  const SlScene *scene = figure();
  SlRect bounds = sl_scene_bounds(scene);
  for (guint y = 0; y < bounds.height; y += 8)
    for (guint x = 0; x < bounds.width; x++) {
      g_auto(SlHit) hit = {0};
      if (sl_scene_hit(scene, (SlPoint){x, y}, &hit) && hit.tooltip && g_str_has_prefix(hit.tooltip, words)) {
        test_click_at(test_find_type(SL_TYPE_FIGURE_VIEW), (hit.area.x + hit.area.width / 2) / bounds.width,
                      (hit.area.y + hit.area.height / 2) / bounds.height);
        return;
      }
    }
  g_error("The figure has no “%s”.", words);
}

static double shown_total(const char *column) {
  test_settle();
  const SlTable *table = sl_table_view_table(test_find_type(SL_TYPE_TABLE_VIEW));
  double total = 0;
  for (guint row = 0; row < sl_table_n_rows(table); row++)
    total += test_table_number(table, row, column);
  return total;
}

static void test_an_iteration_zooms_the_timeline(void) {
  SlWindow *window = test_window_open("heap");
  SlSelection *selection = test_selection(window);
  test_click("Iterations");
  click_in_figure("Iteration 9 on MPI Rank 2");
  SlRange step = sl_loop_get(sl_selection_trace(selection), NULL, NULL, NULL)->rows[2].ranges[9];
  SlRange visible = sl_selection_visible(selection);
  g_assert_true(visible.from <= step.from && step.to <= visible.to);
  g_assert_cmpint(sl_range_length(visible), <, 4 * sl_range_length(step));
}

/* Six steps of each of the four ranks compute the residual, and three of them write a checkpoint too. */
static void test_a_cluster_limits_the_analyses(void) {
  SlWindow *window = test_window_open("heap");
  const SlTrace *trace = sl_selection_trace(test_selection(window));
  test_click("Iterations");
  click_in_figure("Cluster 1: + residual");
  test_find("Cluster 1: + residual");
  test_choose("by", "Difference of two clusters");
  g_assert_cmpstr(test_option(window, "iterations", "of"), ==, "1");
  assert_figure_says("Longer in 1: + residual");

  test_click("Profile");
  g_autoptr(SlTable) profile = test_view_table(trace, "profile --cluster 1");
  g_assert_cmpfloat(
      test_table_number(sl_table_view_table(test_find_type(SL_TYPE_TABLE_VIEW)), 0, "inclusive_s"), ==,
      test_table_number(profile, 0, "inclusive_s"));
  test_click("Waits");
  double in_cluster = shown_total("seconds");
  test_click("Variables");
  g_autofree char *variables = sl_scene_text(figure());
  g_assert_null(strstr(variables, "checkpoint"));
  test_click("Analyse all phases and iterations");
  assert_figure_says("checkpoint");
  test_click("Waits");
  g_assert_cmpfloat(shown_total("seconds"), >, 2 * in_cluster);
}

static void test_the_curve_sets_the_count(void) {
  SlWindow *window = test_window_open("heap");
  test_click("Iterations");
  click_in_figure("Cluster 1: + residual");
  g_autofree char *unasked = sl_scene_text(figure());
  g_assert_null(strstr(unasked, "True error"));
  test_click("Error curve");
  assert_figure_says("True error");
  click_in_figure("Clusters a process: 6\n");
  g_assert_cmpstr(test_option(window, "iterations", "clusters"), ==, "6");
  assert_figure_says("6, chosen");
  g_assert_null(sl_selection_windows_title(test_selection(window)));
}

static void test_another_loop_and_the_loop_alone(void) {
  SlWindow *window = test_window_open("pipeline");
  SlSelection *selection = test_selection(window);
  test_click("Iterations");
  assert_figure_says("usual");
  test_choose("loop", "40 × pass_down");
  test_find("40 iterations of pass_down*");
  test_click("Loop Only");
  g_autoptr(SlFilter) filter = sl_selection_make_filter(selection, SL_ASPECT_FILTER);
  const SlTrace *trace = sl_selection_trace(selection);
  SlRange loop = sl_loop_of_region(trace, "pass_down", NULL, NULL)->span;
  g_assert_false(sl_filter_has_moment(filter, trace->threads, loop.from - 1));
  g_assert_true(sl_filter_has_moment(filter, trace->threads, loop.from));
  sl_selection_set_option(selection, "iterations", "region", "sweep");
  test_find("40 iterations of sweep*");
  test_choose("loop", "40 × the loop in main");
  g_assert_null(test_option(window, "iterations", "region"));
}

static void test_inside_an_iteration(void) {
  SlWindow *window = test_window_open("heap");
  test_click("Iterations");
  click_in_figure("Cluster 1: + residual");
  test_choose("view-switcher", "Folding");
  test_find("Folded: iteration cluster 1*");
  assert_figure_says("accumulate");
  test_choose("view-switcher", "Bursts");
  assert_figure_says("SPMD");
  test_click("Colour the timeline");
  g_assert_cmpstr(test_option(window, "timeline", "colour"), ==, "burst");
}

/* Rank 0 of the pipeline sends to rank 1 alone. */
static void test_speeds_of_links(void) {
  SlWindow *window = test_window_open("pipeline");
  SlSelection *selection = test_selection(window);
  test_click("Communication");
  test_choose("metric", "Latency");
  assert_figure_says("10 µs\nLatency");
  click_in_figure("From MPI Rank 0 to MPI Rank 1\n");
  g_assert_cmpuint(sl_selection_focus(selection).process, ==, 1);
  test_click("by");
  test_press("End Return");
  assert_figure_says("Message size");
}

static char *pair_text(GtkWidget *rows) {
  test_settle();
  test_wait_until(sl_scene_area_is_settled(SL_SCENE_AREA(rows)));
  return sl_scene_text(sl_scene_area_scene(SL_SCENE_AREA(rows)));
}

/* Waits until the range that is kept for exports is another than `old`. */
static SlPairRange next_range(SlWindow *window, SlPairRange old) {
  SlPairRange range = old;
  test_wait_until(
      sl_pair_range_from_options(&range, sl_selection_options(test_selection(window), "timelines"), NULL) &&
      (range.from != old.from || range.to != old.to));
  return range;
}

/* Every tenth step of B, the hybrid run, computes a residual. */
static void work_two_timelines(SlWindow *window) {
  test_choose("view-switcher", "Timelines");
  GtkWidget *rows = test_find("pair-rows");
  g_free(pair_text(rows));
  test_point_and(rows, 0.5, 0.3, "click 1 click 4");
  SlPairRange zoomed = next_range(window, (SlPairRange){-INFINITY, INFINITY});
  g_assert_cmpfloat_with_epsilon(zoomed.to - zoomed.from, 1.58 / 1.35, 0.02);
  test_drag(rows, 0.6, 0.3, 0.55, 0.3);
  SlPairRange panned = next_range(window, zoomed);
  g_assert_cmpfloat(panned.from, >, zoomed.from);
  g_assert_cmpfloat_with_epsilon(panned.to - panned.from, zoomed.to - zoomed.from, 1e-9);

  test_press("period period");
  g_autofree char *text = pair_text(rows);
  test_assert_contains(text, "Time from iteration 2");
  test_press("f");
  SlPairRange one_step = next_range(window, panned);
  g_assert_true(one_step.from < 0 && one_step.to > 0.005 && one_step.to < 0.02);
  g_free(pair_text(rows));
  SlRect second = sl_scene_area_picture(SL_SCENE_AREA(rows))->canvas.area;
  double x = second.x + second.width * (0.002 - one_step.from) / (one_step.to - one_step.from);
  test_double_click_at(rows, x / gtk_widget_get_width(rows),
                       (second.y + second.height / 2 + 2) / gtk_widget_get_height(rows));
  test_wait_until(g_strcmp0(test_option(window, "timelines", "region"), "relax_rows") == 0);
  g_assert_cmpstr(test_option(window, "timelines", "number"), ==, "2");
  test_press("Home");
  g_assert_true(isinf(next_range(window, one_step).to));
}

static void test_other_runs(void) {
  SlWindow *window = test_window_open("heap");
  test_click("Compare");
  test_find("This needs the traces of two runs*");
  test_click("Add Runs");
  test_click("Add Files…");
  g_autofree char *other = test_trace_path("hybrid/traces.otf2");
  test_choose_file(other);
  test_find("2 Runs");
  assert_figure_says("relax_rows");
  test_choose("by", "Timelines and phases");
  assert_figure_says("B: hybrid (4 processes, 12 threads, 1.57 s) · 150 iterations");
  test_choose("by", "Flame graph");
  assert_figure_says("exchange");
  click_in_figure("relax\n");
  g_autofree char *zoomed = sl_scene_text(figure());
  g_assert_null(strstr(zoomed, "exchange"));
  work_two_timelines(window);
  test_choose("view-switcher", "Scaling");
  test_find("Strong scaling, against heap.");
}

int main(int argc, char **argv) {
  test_window_init(&argc, &argv);
  test_window_add("/iterations/an-iteration-zooms-the-timeline", test_an_iteration_zooms_the_timeline);
  test_window_add("/iterations/a-cluster-limits-the-analyses", test_a_cluster_limits_the_analyses);
  test_window_add("/iterations/the-curve-sets-the-count", test_the_curve_sets_the_count);
  test_window_add("/iterations/another-loop-and-the-loop-alone", test_another_loop_and_the_loop_alone);
  test_window_add("/iterations/inside-an-iteration", test_inside_an_iteration);
  test_window_add("/iterations/speeds-of-links", test_speeds_of_links);
  test_window_add("/iterations/other-runs", test_other_runs);
  return test_window_run();
}
