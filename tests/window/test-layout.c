/* Pages beside each other and in windows of their own, and the finding that stays in sight. */
#include "app/window/workspace/page-window.h"
#include "tests/support/cli.h"
#include "tests/window/harness.h"

static const char *page_in(SlWindow *window, SlSpot spot) {
  const SlPage *page = sl_layout_page(test_selection(window), spot);
  return page ? page->name : NULL;
}

static const char *picked_region(SlWindow *window) {
  SlSelection *selection = test_selection(window);
  return sl_trace_path_region(sl_selection_trace(selection), sl_selection_focus(selection).path)->name;
}

/* Rank 0 alone runs three regions, for 1, 3 and 2 s, and each keeps rank 1 waiting as long. */
static SlWindow *open_three_delays(void) {
  g_autofree char *path = test_write_scratch(
      "three.csv", "process,name,start (s),end (s)\n"
                   "0,pack,0,1\n0,MPI_Barrier,1,1.001\n0,solve,1.001,4.001\n0,MPI_Barrier,4.001,4.002\n"
                   "0,save,4.002,6.002\n0,MPI_Barrier,6.002,6.003\n"
                   "1,MPI_Barrier,0,1.001\n1,MPI_Barrier,1.001,4.002\n1,MPI_Barrier,4.002,6.003\n");
  return test_window_open(path);
}

static void assert_copied(const char *command) {
  test_press("ctrl+shift+c");
  g_autofree char *copied = test_clipboard_text(), *printed = test_cli_output("%s", command);
  g_assert_cmpstr(copied, ==, printed);
}

static void test_beside(void) {
  SlWindow *window = test_window_open("pipeline");
  test_click("Waits");
  test_click("Keep this page beside the others");
  assert_copied("waits pipeline --format csv");
  test_press("alt+2");
  assert_copied("profile pipeline --format csv");
  test_click("Late sender");
  g_assert_true(test_is_row_selected("MPI_Sendrecv_replace"));
  g_assert_cmpint(gtk_widget_get_width(GTK_WIDGET(window)), <=, 1280);
  test_assert_controls_are_named(GTK_WIDGET(sl_window_workspace(window)));

  /* The same page twice, with a view for each. */
  test_press("ctrl+Page_Up");
  test_choose("The views on this page", "Durations");
  GtkWidget *beside = test_find("page-beside");
  GtkWidget *handle = gtk_widget_get_first_child(gtk_widget_get_parent(beside));
  while (!g_str_equal(gtk_widget_get_css_name(handle), "separator"))
    handle = gtk_widget_get_next_sibling(handle);
  test_drag(handle, 0.5, 0.5, 20, 0.5);
  int width = gtk_widget_get_width(beside);
  g_assert_cmpint(width, <, 440);
  test_window_close(window);
  window = test_window_open("pipeline");
  g_assert_cmpint(ABS(gtk_widget_get_width(test_find("page-beside")) - width), <=, 10);
  test_find("profile");
  test_find("durations");

  int height = gtk_widget_get_height(test_find("page-beside"));
  test_press("alt+shift+Left alt+shift+Up");
  g_assert_cmpint(gtk_widget_get_width(test_find("page-beside")), >, width + 80);
  g_assert_cmpint(gtk_widget_get_height(test_find("page-beside")), >, height + 50);

  test_choose("The page beside", "Causes");
  test_press("alt+0 ctrl+b");
  g_assert_cmpstr(page_in(window, SL_SPOT_TABS), ==, "causes");
  g_assert_null(test_look_for("page-beside"));
}

static void test_apart(void) {
  SlWindow *window = test_window_open("pipeline");
  test_press("alt+3 ctrl+shift+n");
  GtkWindow *apart = test_find_type(SL_TYPE_PAGE_WINDOW);
  g_assert_cmpstr(gtk_window_get_title(apart), ==, "Waits – pipeline");
  test_assert_controls_are_named(GTK_WIDGET(apart));
  test_double_click("Late sender");
  g_assert_cmpstr(picked_region(window), ==, "MPI_Sendrecv_replace");
  sl_selection_set_threads(test_selection(window), (guint32[]){7}, 1);
  assert_copied("waits pipeline --processes 7 --format csv");
  gtk_window_set_default_size(apart, 700, 400);
  test_settle();

  test_window_close(window);
  g_assert_null(gtk_application_get_windows(GTK_APPLICATION(g_application_get_default())));
  window = test_window_open("pipeline");
  int width, height;
  gtk_window_get_default_size(test_find_type(SL_TYPE_PAGE_WINDOW), &width, &height);
  g_assert_cmpint(width, ==, 700);
  test_click("Put Back");
  g_assert_cmpstr(page_in(window, SL_SPOT_TABS), ==, "waits");
  test_click("Move this page to a window of its own");
  test_press("ctrl+w");
  g_assert_true(test_find_type(GTK_TYPE_WINDOW) == window);
  g_assert_nonnull(sl_window_document(window));
}

static void test_from_finding_to_finding(void) {
  SlWindow *window = open_three_delays();
  test_click("Show Me");
  test_find("1 of 3");
  test_find("solve, in all");
  test_press("F4");
  test_find("save, in all");
  g_assert_cmpstr(picked_region(window), ==, "save");
  test_click("Next finding");
  g_assert_cmpstr(picked_region(window), ==, "pack");
  test_press("Return shift+F4");
  test_find("3 of 3");
  test_assert_controls_are_named(GTK_WIDGET(window));

  /* With the Summary beside it, the evidence takes only the other half. */
  test_press("alt+1 ctrl+b");
  test_click("Show Me");
  test_find("solve, in all");
  g_assert_cmpstr(page_in(window, SL_SPOT_BESIDE), ==, "summary");
  g_assert_null(test_look_for("Found under other limits"));
  sl_selection_set_threads(test_selection(window), (guint32[]){1}, 1);
  test_find("Found under other limits");
  test_press("F5");
  g_assert_null(test_look_for("finding-bar"));
}

int main(int argc, char **argv) {
  test_window_init(&argc, &argv);
  test_window_add("/layout/beside", test_beside);
  test_window_add("/layout/apart", test_apart);
  test_window_add("/layout/from-finding-to-finding", test_from_finding_to_finding);
  return test_window_run();
}
