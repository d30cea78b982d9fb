/* The pages: tables, their menu, and how they lead to the timeline. */
#include "app/window/workspace/pages.h"
#include "tests/support/cli.h"
#include "tests/window/harness.h"
#include "views/catalog.h"
#include "views/widgets/figure/figure-view.h"
#include "views/widgets/table/table-view.h"

static SlTableRows *shown_rows(void) {
  return sl_table_view_rows(test_find_type(SL_TYPE_TABLE_VIEW));
}

/* The region of each row, in the order shown. */
static void assert_rows(SlWindow *window, const char *expected) {
  const SlTrace *trace = sl_selection_trace(test_selection(window));
  SlTableRows *rows = shown_rows();
  g_autoptr(GString) names = g_string_new(NULL);
  for (guint i = 0; sl_table_rows_at(rows, i); i++) {
    const SlPlace *place = sl_table_place(sl_table_rows_order(rows)->table, sl_table_rows_at(rows, i)->row);
    g_string_append_printf(names, "%s%s", i ? " " : "", sl_trace_path_region(trace, place->path)->name);
  }
  g_assert_cmpstr(names->str, ==, expected);
}

static SlWindow *open_profile(void) {
  g_autofree char *path = test_write_scratch("calls.csv", "process,name,start (s),end (s)\n"
                                                          "0,main,0,20\n"
                                                          "0,solve,1,13\n0,sweep,2,10\n0,halo,10,12\n"
                                                          "0,output,13,18\n0,flush,14,15\n");
  SlWindow *window = test_window_open(path);
  test_click("Profile");
  return window;
}

static void test_open_zoom_pick_export(void) {
  SlSelection *selection = test_selection(test_window_open("pipeline"));
  const SlTrace *trace = sl_selection_trace(selection);
  test_point_and(test_find("timeline-rows"), 0.6, 0.5, "key w");
  g_assert_cmpint(sl_range_length(sl_selection_visible(selection)), <, sl_range_length(trace->span));

  test_click("Waits");
  test_double_click("Late sender");
  SlPlace wait = sl_selection_focus(selection);
  SlRange visible = sl_selection_visible(selection);
  g_assert_cmpstr(sl_trace_path_region(trace, wait.path)->name, ==, "MPI_Sendrecv_replace");
  g_assert_true(visible.from <= wait.range.from && wait.range.to <= visible.to);
  g_assert_cmpint(sl_range_length(visible), <, 10 * sl_range_length(wait.range));
  test_find("Why?");

  test_click("Export");
  test_click("Save…");
  g_autofree char *path = test_scratch_path("waits.svg");
  test_choose_file(path);
  test_find("Saved “waits.svg”.");
  g_autofree char *figure = test_read_text(path);
  test_assert_contains(figure, ">Late sender</text>");
}

static void test_sort_filter_and_fold(void) {
  SlWindow *window = open_profile();
  assert_rows(window, "main solve sweep halo output flush");
  test_click("Exclusive");
  assert_rows(window, "main output flush solve sweep halo");
  test_click("Table menu");
  test_click("Sort By");
  test_click("Exclusive");
  test_window_close(window);
  window = open_profile();
  assert_rows(window, "main solve halo sweep output flush");

  test_click("solve");
  test_press("Left");
  assert_rows(window, "main solve output flush");
  test_press("asterisk");
  assert_rows(window, "main solve halo sweep output");
  test_press("slash F L U");
  test_wait_until(sl_table_rows_order(shown_rows())->is_filtered);
  assert_rows(window, "main output flush");
}

static void test_table_follows_timeline(void) {
  SlWindow *window = open_profile();
  test_click("main");
  test_press("Left");
  assert_rows(window, "main");
  test_press("ctrl+t Down");
  assert_rows(window, "main solve sweep halo output flush");
  GtkSelectionModel *selected = gtk_column_view_get_model(test_find_type(GTK_TYPE_COLUMN_VIEW));
  g_assert_true(gtk_selection_model_is_selected(selected, 3));
}

static void test_a_counter_is_chosen_from_a_list(void) {
  SlWindow *window = test_window_open("threads");
  test_press("alt+9 ctrl+Page_Down");
  test_find("ru_maxrss");
  test_click("Only the counters that match*");
  test_type("utime");
  test_press("Return");
  g_assert_cmpstr(sl_options_get(sl_selection_options(test_selection(window), "counters"), "counter"), ==,
                  "ru_utime");
  test_wait_until(!test_look_for("ru_maxrss"));
}

static void test_hide_regions(void) {
  SlWindow *window = open_profile();
  test_click("Hide regions*");
  test_press("s asterisk Return");
  test_press("Escape");
  assert_rows(window, "main output flush halo");
  test_click("output");
  test_press("ctrl+h");
  assert_rows(window, "main halo flush");
  test_click("Show the trace as it was recorded");
  assert_rows(window, "main solve sweep halo output flush");
}

static void test_csv_is_the_command_lines(void) {
  SlWindow *window = test_window_open("pipeline");
  test_click("Waits");
  test_press("ctrl+shift+c");
  g_autofree char *copied = test_clipboard_text(), *waits = test_cli_output("waits pipeline --format csv");
  g_assert_cmpstr(copied, ==, waits);

  test_click("Profile");
  const SlTrace *trace = sl_selection_trace(test_selection(window));
  sl_selection_set_threads(test_selection(window), &trace->threads[2].index, 1);
  test_press("ctrl+shift+s");
  g_autofree char *path = test_scratch_path("profile.csv");
  test_choose_file(path);
  g_autofree char *saved = test_read_text(path);
  g_autofree char *profile = test_cli_output("profile pipeline --processes 2 --format csv");
  g_assert_cmpstr(saved, ==, profile);
}

static void test_keyboard_alone(void) {
  SlSelection *selection = test_selection(test_window_open("pipeline"));
  test_press("alt+3");
  test_press("Down Return");
  SlPlace wait = sl_selection_focus(selection);
  g_assert_cmpuint(wait.path, !=, SL_NONE);
  g_assert_cmpint(sl_range_length(sl_selection_visible(selection)), <, 10 * sl_range_length(wait.range));
}

static void test_table_beside_figure(void) {
  open_profile();
  test_click("Table and figure");
  g_assert_cmpfloat_with_epsilon(gtk_widget_get_width(test_find_type(SL_TYPE_FIGURE_VIEW)),
                                 gtk_widget_get_width(test_find_type(SL_TYPE_TABLE_VIEW)), 10);
}

static void test_every_view_fits(void) {
  SlWindow *window = test_window_open("threads");
  for (const SlView *const *view = sl_views(); *view; view++) {
    if (!sl_pages_find((*view)->name, NULL))
      continue;
    sl_show_view(test_selection(window), (*view)->name);
    test_settle();
    g_assert_nonnull(test_look_for((*view)->name));
    g_assert_true(!test_look_for("Cannot Show This") || (*view)->compares_runs);
    g_assert_cmpint(gtk_widget_get_width(GTK_WIDGET(window)), <=, 1280);
    g_assert_cmpint(gtk_widget_get_height(GTK_WIDGET(window)), <=, 720);
    test_assert_controls_are_named(GTK_WIDGET(window));
  }
}

int main(int argc, char **argv) {
  test_window_init(&argc, &argv);
  test_window_add("/pages/open-zoom-pick-export", test_open_zoom_pick_export);
  test_window_add("/pages/sort-filter-and-fold", test_sort_filter_and_fold);
  test_window_add("/pages/table-follows-timeline", test_table_follows_timeline);
  test_window_add("/pages/hide-regions", test_hide_regions);
  test_window_add("/pages/csv-is-the-command-lines", test_csv_is_the_command_lines);
  test_window_add("/pages/keyboard-alone", test_keyboard_alone);
  test_window_add("/pages/table-beside-figure", test_table_beside_figure);
  test_window_add("/pages/every-view-fits", test_every_view_fits);
  test_window_add("/pages/a-counter-is-chosen-from-a-list", test_a_counter_is_chosen_from_a_list);
  return test_window_run();
}
