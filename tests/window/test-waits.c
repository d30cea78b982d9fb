/* From a wait to its cause, and on to what fixing it would gain. */
#include "tests/support/cli.h"
#include "tests/window/harness.h"
#include "views/scene/shapes.h"
#include "views/widgets/figure/figure-view.h"

static void assert_figure_says(const char *words) {
  test_settle();
  g_autofree char *text = sl_scene_text(sl_figure_view_scene(test_find_type(SL_TYPE_FIGURE_VIEW)));
  test_assert_contains(text, words);
}

static void test_from_a_wait_to_its_cause(void) {
  SlWindow *window = test_window_open("pipeline");
  SlSelection *selection = test_selection(window);
  const SlTrace *trace = sl_selection_trace(selection);
  test_click("Waits");
  test_double_click("MPI Rank 7");
  SlPlace wait = sl_selection_focus(selection);
  SlRange visible = sl_selection_visible(selection);
  g_assert_cmpuint(wait.thread, ==, 7);
  g_assert_true(visible.from <= wait.range.from && wait.range.to <= visible.to);
  g_assert_cmpint(sl_range_length(visible), <, 4 * sl_range_length(wait.range));

  test_click("Follow this wait back*");
  test_find("The cause: MPI Rank 2 spends 10.1 ms more in pass_down › refine_mesh.");
  g_assert_true(g_str_has_prefix(test_option(window, "timeline", "why"), "7.0@"));
  test_click("Go to the cause");
  SlPlace cause = sl_selection_focus(selection);
  g_assert_cmpuint(cause.thread, ==, 2);
  g_assert_cmpstr(sl_trace_path_region(trace, cause.path)->name, ==, "refine_mesh");
  test_click("Hide the chain");
  g_assert_null(test_option(window, "timeline", "why"));
}

static void test_a_table_that_comes_later_marks_what_is_picked(void) {
  test_window_open("pipeline");
  test_click("Show Me");
  test_click("Go On to Causes");
  test_wait_until(test_is_row_selected("pass_down › refine_mesh"));
  g_assert_false(test_is_row_selected("pass_down › sweep"));
}

static void test_idle_threads_start_folded(void) {
  test_window_open("hybrid");
  test_click("Waits");
  test_find("Wait at OpenMP barrier");
  g_assert_null(test_look_for("timestep › boundary"));
  test_click("Idle thread");
  test_press("Right Down Left");
  test_find("timestep › boundary");
}

static void test_from_a_cause_to_a_prediction(void) {
  SlWindow *window = test_window_open("pipeline");
  test_click("Causes");
  test_click("pass_down › refine_mesh");
  test_click("Critical path");
  test_click("Show on the timeline");
  g_assert_nonnull(test_option(window, "timeline", "critical-path"));

  test_click("Efficiency");
  assert_figure_says("less useful work than the busiest, MPI Rank 2.");
  test_click("What if");
  test_click("Change refine_mesh");
  test_find("The run would take 616 ms in place of 817 ms*");
  /* With room for its title, the figure says so itself. */
  test_click("Give the pages the whole window");
  assert_figure_says("The run would take 616 ms in place of 817 ms");
  g_assert_null(test_look_for("The run would take*"));
  assert_figure_says("Predicted");
  test_click("Balanced");
  g_assert_cmpstr(test_option(window, "whatif", "scale"), ==, "refine_mesh=0.5");
  g_assert_cmpstr(test_option(window, "whatif", "balance"), ==, "refine_mesh");
  test_click("Undo this change");
  assert_figure_says("Nothing is changed yet");

  test_click("Drop messages");
  g_assert_cmpstr(test_option(window, "whatif", "drop-messages"), ==, "all");
  test_click("tag=");
  test_type("99");
  test_press("Return");
  assert_figure_says("The run would still take 817 ms");
}

static void test_the_panel_shows_kept_changes(void) {
  SlWindow *window = test_window_open("pipeline");
  sl_selection_set_option(test_selection(window), "whatif", "scale", "sweep=2");
  test_click("Efficiency");
  test_click("What if");
  g_assert_cmpfloat(gtk_spin_button_get_value(GTK_SPIN_BUTTON(test_find("Its time, in per cent*"))), ==, 200);
  test_click("Ideal network");
  g_assert_nonnull(test_option(window, "whatif", "ideal-network"));
  g_assert_cmpstr(test_option(window, "whatif", "scale"), ==, "sweep=2");
}

static void test_clocks_are_repaired_on_request(void) {
  SlWindow *window = test_window_open("lammps");
  test_click("Waits");
  test_click("Repair 5 clock errors");
  test_wait_until(sl_problems_count(sl_selection_trace(test_selection(window))->problems, "repaired_clock") ==
                  5);
  test_click("Repair 5 clock errors");
  test_wait_until(sl_problems_length(sl_selection_trace(test_selection(window))->problems) == 0);
}

int main(int argc, char **argv) {
  test_window_init(&argc, &argv);
  test_window_add("/window/waits/from-a-wait-to-its-cause", test_from_a_wait_to_its_cause);
  test_window_add("/window/waits/idle-threads-start-folded", test_idle_threads_start_folded);
  test_window_add("/window/waits/from-a-cause-to-a-prediction", test_from_a_cause_to_a_prediction);
  test_window_add("/window/waits/the-panel-shows-kept-changes", test_the_panel_shows_kept_changes);
  test_window_add("/window/waits/clocks-are-repaired-on-request", test_clocks_are_repaired_on_request);
  test_window_add("/window/waits/a-table-that-comes-later-marks-what-is-picked",
                  test_a_table_that_comes_later_marks_what_is_picked);
  return test_window_run();
}
