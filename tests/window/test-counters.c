/* Derived counters, the CPI stack and energy, worked as a user would. */
#include "tests/support/cli.h"
#include "tests/window/harness.h"

/* `solve` completes 300 instructions in 100 cycles, and `output` 900 in 900. */
static char *write_counted_run(void) {
  return test_write_scratch("counted.csv", "event_type,process,start (s),end (s),name,value,attributes,peer\n"
                                           "define_counter,,,,instructions,,mode: 'accumulated'\n"
                                           "define_counter,,,,cycles,,mode: 'accumulated'\n"
                                           "call,0,0,1,solve\ncall,0,1,2,output\n"
                                           "counter,0,0,,instructions,0\ncounter,0,0,,cycles,0\n"
                                           "counter,0,1,,instructions,300\ncounter,0,1,,cycles,100\n"
                                           "counter,0,2,,instructions,1200\ncounter,0,2,,cycles,1000\n");
}

static void assert_table_holds(const char *text) {
  test_press("ctrl+shift+c");
  g_autofree char *copied = test_clipboard_text();
  test_assert_contains(copied, text);
}

static void test_a_formula_is_used_and_kept(void) {
  g_autofree char *path = write_counted_run();
  SlWindow *window = test_window_open(path);
  sl_show_view(test_selection(window), "counters");
  test_find("IPC");
  test_click("Formulas");
  test_type("Work = instructions / cyclse");
  test_press("Return");
  test_find("The trace has no counter named cyclse.");
  test_press("BackSpace BackSpace e s asterisk 7 Return");
  test_find("Work = instructions / cycles*7");
  test_press("Escape");
  test_find("Work");

  test_click("timeline-counters");
  test_click("Work");
  g_assert_cmpstr(test_option(window, "timeline", "counter"), ==, "Work");
  test_choose("timeline-colour", "Counter");
  g_assert_cmpstr(test_option(window, "timeline", "colour"), ==, "counter");
  test_click("Profile");
  test_click("All options");
  test_click("Add a column for each counter*");
  test_press("Escape");
  test_click("solve");
  assert_table_holds(",3,21,");

  test_window_close(window);
  window = test_window_open(path);
  sl_show_view(test_selection(window), "counters");
  test_find("Work");
  test_click("Formulas");
  test_click("Remove this formula");
  test_press("Escape");
  test_wait_until(!test_look_for("Work"));
  test_find("IPC");
}

static void test_a_formula_by_keyboard_alone(void) {
  enum { MOST_STOPS = 10 };
  g_autofree char *path = write_counted_run();
  SlWindow *window = test_window_open(path);
  test_press("alt+9 ctrl+Page_Down");
  test_find("IPC");
  test_press("slash");
  GtkWidget *button = test_find("Derive counters of your own");
  for (guint i = 0;
       i < MOST_STOPS && !gtk_widget_is_ancestor(gtk_window_get_focus(GTK_WINDOW(window)), button); i++) {
    test_press("shift+Tab");
    test_settle();
  }
  test_press("space");
  test_type("CPI = cycles / instructions");
  test_press("Return");
  test_find("Remove this formula");
  test_press("Escape");
  test_find("CPI");
}

static void test_cycles_and_energy_lead_to_the_timeline(void) {
  g_autofree char *path = g_test_build_filename(G_TEST_DIST, "data", "examples", "made-up-counters", NULL);
  SlWindow *window = test_window_open(path);
  test_find("Bound by memory");
  sl_show_view(test_selection(window), "counters");
  test_choose("view-switcher", "CPI Stack");
  test_click("Table");
  test_double_click("gather_neighbours");
  const SlTrace *trace = sl_selection_trace(test_selection(window));
  SlPlace focus = sl_selection_focus(test_selection(window));
  g_assert_cmpstr(sl_trace_path_region(trace, focus.path)->name, ==, "gather_neighbours");
  g_assert_cmpuint(focus.process, ==, 3);

  test_choose("view-switcher", "Energy");
  test_click("Table");
  test_choose("by", "By node");
  test_click("node1");
  g_autofree char *printed = test_cli_output("energy %s --by node --format csv", path);
  assert_table_holds(printed);
}

int main(int argc, char **argv) {
  test_window_init(&argc, &argv);
  test_window_add("/counters/a-formula-is-used-and-kept", test_a_formula_is_used_and_kept);
  test_window_add("/counters/a-formula-by-keyboard-alone", test_a_formula_by_keyboard_alone);
  test_window_add("/counters/cycles-and-energy-lead-to-the-timeline",
                  test_cycles_and_energy_lead_to_the_timeline);
  return test_window_run();
}
