/* The real window at work, on an X server of its own. Prints seconds or KiB, in the order named here.
 *
 *   window open TRACE     first rows, whole trace; longest stall while reading, and on all pages afterwards
 *   window runs TRACE     longest stall in the figures of communication, and in comparing it with itself
 *   window layout TRACE   longest stall with two pages and the findings, with a second window, and in Help
 *   window cancel TRACE   from Cancel in mid-load to the window's answer
 *   window tree DEPTH     call paths; longest stall in unfolding, sorting and filtering their tree
 *   window rows TRACE     longest stall in choosing rows and messages
 *   window reopen TRACE   resident memory after 5 and after 50 windows
 *
 * A stall is the processor time that the main thread takes between two looks at its input. */
#include "app/window/workspace/pages.h"
#include "tests/window/harness.h"
#include "views/widgets/table/table-view.h"
#include "views/widgets/timeline/timeline.h"

#include <stdio.h>

enum { FAN_OUT = 10, FEW_WINDOWS = 5, MANY_WINDOWS = 50 };

static double longest_stall;

static double seconds_on(clockid_t clock) {
  struct timespec now;
  clock_gettime(clock, &now);
  return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

static int poll_and_time(GPollFD *descriptors, guint count, int timeout) {
  static double woken;
  longest_stall = MAX(longest_stall, seconds_on(CLOCK_THREAD_CPUTIME_ID) - woken);
  int n_ready = g_poll(descriptors, count, timeout);
  woken = seconds_on(CLOCK_THREAD_CPUTIME_ID);
  return n_ready;
}

static void print_stall(void) {
  printf("%.6f ", longest_stall);
  longest_stall = 0;
}

static void print_time_since(double start) {
  printf("%.6f ", seconds_on(CLOCK_MONOTONIC) - start);
}

static SlWindow *start_reading(const char *path) {
  SlWindow *window = test_window_new();
  longest_stall = 0;
  sl_open_in_window(window, (const char *const[]){path, NULL}, NULL);
  test_tolerate_jobs(TRUE);
  return window;
}

static void measure_opening(const char *path) {
  SlWindow *window = start_reading(path);
  double start = seconds_on(CLOCK_MONOTONIC);
  test_find("timeline-rows");
  print_time_since(start);
  test_press("w w a s s");
  test_wait_until(sl_document_recorded(sl_window_document(window)));
  print_time_since(start);
  test_tolerate_jobs(FALSE);
  test_settle();
  print_stall();
  for (const SlPage *page = sl_pages + 1; page->name; page++)
    test_press("ctrl+Page_Down");
  print_stall();
}

static void measure_runs(const char *path) {
  SlWindow *window = start_reading(path);
  test_click("Communication");
  test_wait_until(sl_document_recorded(sl_window_document(window)));
  test_tolerate_jobs(FALSE);
  test_settle();
  longest_stall = 0;
  test_choose("metric", "Slowdown");
  test_choose("by", "Transfer time by size");
  print_stall();
  test_click("Compare");
  test_click("Add Runs");
  test_click("Add Files…");
  test_choose_file(path);
  test_find("2 Runs");
  longest_stall = 0;
  test_choose("by", "Flame graph");
  test_choose("view-switcher", "Timelines");
  test_click("pair-rows");
  test_press("w w a period f s Home");
  print_stall();
}

static void measure_layout(const char *path) {
  test_window_open(path);
  longest_stall = 0;
  test_press("alt+1 ctrl+b");
  test_click("Show Me");
  test_press("F4 alt+2 Down Down Return");
  print_stall();
  test_press("ctrl+shift+n Down ctrl+shift+n");
  print_stall();
  test_press("F1");
  test_click("Findings");
  test_press("Page_Down Page_Down Page_Down Page_Down End Escape");
  print_stall();
}

static void measure_cancel(const char *path) {
  SlWindow *window = start_reading(path);
  test_find("timeline-rows");
  double start = seconds_on(CLOCK_MONOTONIC);
  gtk_widget_activate_action(GTK_WIDGET(window), "win.cancel", NULL);
  test_find("Cancelled");
  print_time_since(start);
}

static guint write_calls(GString *csv, guint depth, guint start) {
  for (guint i = 0; depth && i < FAN_OUT; i++) {
    guint end = write_calls(csv, depth - 1, start + 1) + 1 + start % 7;
    g_string_append_printf(csv, "0,step%u_%u,%u,%u\n", depth, i, start, end);
    start = end;
  }
  return start;
}

static void measure_tree(const char *depth) {
  g_autoptr(GString) csv = g_string_new("process,name,start (us),end (us)\n");
  write_calls(csv, (guint)g_ascii_strtoull(depth, NULL, 10), 0);
  g_autofree char *path = test_write_scratch("tree.csv", csv->str);
  test_window_open(path);
  test_click("Profile");
  SlTableRows *rows = sl_table_view_rows(test_find_type(SL_TYPE_TABLE_VIEW));
  test_click("Table menu");
  longest_stall = 0;
  test_click("Expand All");
  printf("%u ", g_list_model_get_n_items(G_LIST_MODEL(rows)));
  test_click("Exclusive");
  test_click("Call path");
  test_click("Filter*");
  test_type("1_7");
  test_wait_until(sl_table_rows_order(rows)->is_filtered);
  test_press("Escape");
  test_wait_until(!sl_table_rows_order(rows)->is_filtered);
  test_settle();
  print_stall();
}

static void measure_choosing(const char *path) {
  SlWindow *window = start_reading(path);
  test_wait_until(sl_document_recorded(sl_window_document(window)));
  GtkWidget *timeline = test_find_type(SL_TYPE_TIMELINE);
  test_wait_until(sl_timeline_is_settled(timeline));
  longest_stall = 0;
  const char *const steps[] = {"ctrl+t r a n k space 1 Return",
                               "shift+r",
                               "Down space shift+Down p",
                               "o i",
                               "shift+r",
                               "n e b",
                               "shift+m",
                               "1 minus Return Escape"};
  for (guint i = 0; i < G_N_ELEMENTS(steps); i++) {
    test_press(steps[i]);
    test_wait_until(sl_timeline_is_settled(timeline));
  }
  test_point_and(test_find("timeline-rows"), 0.5, 0.8, "keydown shift click 1 keyup shift");
  test_press("k");
  test_wait_until(sl_timeline_is_settled(timeline));
  print_stall();
}

static void measure_reopening(const char *path) {
  for (guint i = 1; i <= MANY_WINDOWS; i++) {
    test_window_close(test_window_open(path));
    g_autofree char *status = test_read_text("/proc/self/status");
    if (i == FEW_WINDOWS || i == MANY_WINDOWS)
      printf("%ld ", strtol(strstr(status, "VmRSS:") + strlen("VmRSS:"), NULL, 10));
  }
}

int main(int argc, char **argv) {
  static const struct {
    const char *name;
    void (*measure)(const char *operand);
  } works[] = {{"open", measure_opening},    {"runs", measure_runs}, {"layout", measure_layout},
               {"cancel", measure_cancel},   {"tree", measure_tree}, {"rows", measure_choosing},
               {"reopen", measure_reopening}};
  for (guint i = 0; argc == 3 && i < G_N_ELEMENTS(works); i++)
    if (g_str_equal(argv[1], works[i].name)) {
      test_window_init(&argc, &argv);
      g_main_context_set_poll_func(NULL, poll_and_time);
      printf("\nmeasured: ");
      works[i].measure(argv[2]);
      printf("\n");
      test_window_finish();
      return EXIT_SUCCESS;
    }
  g_printerr("Usage: window open|runs|layout|cancel|rows|reopen TRACE, or window tree DEPTH\n");
  return EXIT_FAILURE;
}
