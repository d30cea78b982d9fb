/* Derived counters, worked as a user would. */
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
  test_click("Profile");
  test_click("Add a column for each counter*");
  test_find("Work");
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

int main(int argc, char **argv) {
  test_window_init(&argc, &argv);
  test_window_add("/counters/a-formula-is-used-and-kept", test_a_formula_is_used_and_kept);
  return test_window_run();
}
