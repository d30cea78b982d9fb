/* Where the keyboard is after a menu or a dialog, where Tab takes it, and what Enter does on a row. */
#include "tests/window/harness.h"
#include "views/catalog.h"

static SlWindow *open_calls(void) {
  g_autofree char *path =
      test_write_scratch("calls.csv", "process,name,start (s),end (s)\n"
                                      "0,main,0,100\n0,solve,1,50\n0,halo,2,3\n0,halo,10,12\n"
                                      "0,output,60,90\n0,halo,61,81\n"
                                      "1,main,0,100\n1,solve,1,49\n1,halo,20,25\n");
  return test_window_open(path);
}

static void assert_key_zooms(SlWindow *window) {
  SlTicks before = sl_range_length(sl_selection_visible(test_selection(window)));
  test_press("w");
  g_assert_cmpint(sl_range_length(sl_selection_visible(test_selection(window))), <, before);
}

static void test_after_menus_and_dialogs(void) {
  SlWindow *window = open_calls();
  test_click("Main menu");
  test_click("Style");
  test_click("Dark");
  assert_key_zooms(window);
  test_press("F10 Escape");
  assert_key_zooms(window);
  test_press("ctrl+d Escape");
  assert_key_zooms(window);

  test_press("alt+2 shift+F10");
  test_click("Sort By");
  test_click("Exclusive");
  test_press("Down");
  g_assert_cmpuint(sl_selection_focus(test_selection(window)).path, !=, SL_NONE);
}

static void assert_tab_goes_round(GtkWindow *window, const char *view, GtkDirectionType direction) {
  enum { MOST_STOPS = 80 };
  GtkWidget *timeline = test_find("timeline-rows");
  gtk_widget_grab_focus(timeline);
  guint n_stops = 0;
  do
    g_signal_emit_by_name(window, "move-focus", direction);
  while (gtk_window_get_focus(window) != timeline && ++n_stops < MOST_STOPS);
  if (n_stops == MOST_STOPS)
    g_error("In %s, Tab stays at a %s", view, G_OBJECT_TYPE_NAME(gtk_window_get_focus(window)));
}

static void test_tab_goes_round(void) {
  SlWindow *window = test_window_open("threads");
  assert_tab_goes_round(GTK_WINDOW(window), "the Summary", GTK_DIR_TAB_FORWARD);
  for (const SlView *const *view = sl_views(); *view; view++) {
    if (!sl_pages_find((*view)->name, NULL))
      continue;
    sl_show_view(test_selection(window), (*view)->name);
    test_settle();
    assert_tab_goes_round(GTK_WINDOW(window), (*view)->name, GTK_DIR_TAB_FORWARD);
    assert_tab_goes_round(GTK_WINDOW(window), (*view)->name, GTK_DIR_TAB_BACKWARD);
  }
  sl_show_view(test_selection(window), "profile");
  test_press("alt+2 Tab");
  g_assert_false(gtk_widget_is_ancestor(gtk_window_get_focus(GTK_WINDOW(window)), test_find("profile")));
}

static void assert_at_call(SlWindow *window, guint32 process, double from, double to) {
  SlSelection *selection = test_selection(window);
  const SlTrace *trace = sl_selection_trace(selection);
  SlPlace call = sl_selection_focus(selection);
  g_assert_cmpuint(call.process, ==, process);
  g_assert_cmpfloat(sl_trace_moment(trace, call.range.from), ==, from);
  g_assert_cmpfloat(sl_trace_moment(trace, call.range.to), ==, to);
  g_assert_cmpint(sl_range_length(sl_selection_visible(selection)), <=, 2 * sl_range_length(call.range));
  g_assert_nonnull(test_look_for("timeline-rows"));
}

static void test_enter_goes_to_the_longest_call(void) {
  SlWindow *window = open_calls();
  test_press("F7 alt+2 Home Down Down Return");
  assert_at_call(window, 1, 20, 25);
  test_double_click("output");
  assert_at_call(window, 0, 60, 90);
  sl_selection_set_threads(test_selection(window), (guint32[]){0}, 1);
  test_settle();
  test_double_click("halo");
  assert_at_call(window, 0, 10, 12);
}

int main(int argc, char **argv) {
  test_window_init(&argc, &argv);
  test_window_add("/keyboard/after-menus-and-dialogs", test_after_menus_and_dialogs);
  test_window_add("/keyboard/enter-goes-to-the-longest-call", test_enter_goes_to_the_longest_call);
  test_window_add("/keyboard/tab-goes-round", test_tab_goes_round);
  return test_window_run();
}
