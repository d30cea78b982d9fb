/* Traces made from traces, and filters. */
#include "core/error.h"
#include "store/trace/retime.h"
#include "tests/support/tables.h"
#include "tests/support/traces.h"

static const char two_ranks[] =
    "thread 0.0; 0 enter a; 2 enter helper; 3 enter b; 6 send 1; 7 leave; 8 leave; 10 leave;"
    "thread 1.0; 1 enter a; 9 receive 0; 10 enter last; 10 leave; 10 leave";

static void test_hidden_region_keeps_call_extents(void) {
  g_autoptr(SlTrace) whole = test_script_trace(two_ranks);
  g_autoptr(SlTrace) trace = sl_trace_hide_regions(whole, (gboolean[]){FALSE, TRUE, FALSE, FALSE});
  const SlLane *lane = trace->threads[0].lanes;
  g_assert_cmpuint(sl_lane_path_at(lane, 2), ==, test_find_path(trace, "a"));
  g_assert_cmpuint(sl_lane_path_at(lane, 3), ==, test_find_path(trace, "a;b"));
  g_assert_cmpint(sl_lane_call_extent(lane, trace->paths, sl_lane_seek(lane, 3), 2).to, ==, 7);
  g_assert_cmpint(sl_lane_call_extent(lane, trace->paths, sl_lane_seek(lane, 3), 1).to, ==, 10);
}

static GArray *double_from_two_to_six(const SlThread *thread, gpointer data) {
  return g_array_append_vals(g_array_new(FALSE, FALSE, sizeof(SlKnot)), (SlKnot[]){{2, 2}, {6, 10}}, 2);
}

static void test_retime_moves_calls_and_records(void) {
  g_autoptr(SlTrace) recorded = test_script_trace(two_ranks);
  g_autoptr(SlTrace) trace = sl_trace_retime(recorded, &(SlRetiming){double_from_two_to_six}, NULL, NULL);
  const SlRecords *records = sl_process_records(&trace->processes[0]);
  g_assert_cmpint(records->sends[0].time, ==, 10);
  g_assert_cmpint(records->calls[records->sends[0].call].enter, ==, 4);
  g_assert_cmpint(trace->span.to, ==, 14);
  test_assert_view(trace, "profile --by region --processes 0", "region,exclusive_s\nb,7\na,4\nhelper,3\n");
}

static void test_part_keeps_the_origin(void) {
  g_autoptr(SlTrace) whole = test_script_trace(two_ranks);
  g_autoptr(GArray) second =
      g_array_append_vals(g_array_new(FALSE, FALSE, 2 * sizeof(guint32)), (guint32[]){1, 1}, 1);
  g_autoptr(SlTrace) trace =
      sl_trace_select_part(whole, &(SlPart){.has_to = TRUE, .to = 5, .processes = second}, NULL);
  g_assert_true(trace->lacks_processes);
  g_assert_null(sl_trace_find_process(trace, 0));
  g_assert_cmpint(trace->origin, ==, 0);
  test_assert_view(trace, "profile --by region", "region,exclusive_s\na,4\n");

  g_autoptr(GError) error = NULL;
  g_assert_null(sl_trace_select_part(whole, &(SlPart){.has_from = TRUE, .from = 1e300}, &error));
  g_assert_error(error, SL_ERROR, SL_ERROR_USAGE);
}

static void test_filter_includes_only_the_last_tick_of_the_run(void) {
  g_autoptr(SlTrace) trace = test_script_trace(two_ranks);
  g_autoptr(SlFilter) filter = sl_filter_new(trace);
  sl_filter_limit_range(filter, trace->span);
  g_assert_true(sl_filter_is_whole(filter));
  g_assert_true(sl_filter_has_moment(filter, trace->threads, 10));
  sl_filter_limit_range(filter, (SlRange){0, 9});
  g_assert_false(sl_filter_is_whole(filter));
  g_assert_false(sl_filter_has_moment(filter, trace->threads, 9));
}

static void test_filter_windows_narrow_a_copy_alone(void) {
  g_autoptr(SlTrace) trace = test_script_trace(two_ranks);
  g_autoptr(SlFilter) wide = sl_filter_new(trace);
  sl_filter_limit_windows(wide, trace->processes, (SlRange[]){{0, 2}, {4, 6}, {8, 10}}, 3);
  g_autoptr(SlFilter) narrow = sl_filter_copy(wide);
  sl_filter_limit_range(narrow, (SlRange){5, 9});
  guint count;
  const SlRange *windows = sl_filter_windows(narrow, trace->threads, &count), expected[] = {{5, 6}, {8, 9}};
  g_assert_cmpmem(windows, count * sizeof *windows, expected, sizeof expected);
  g_assert_true(sl_filter_has_moment(narrow, &trace->threads[1], 7));
  g_assert_true(sl_filter_has_moment(wide, trace->threads, 1));
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/derived/hidden-extents", test_hidden_region_keeps_call_extents);
  g_test_add_func("/derived/retime", test_retime_moves_calls_and_records);
  g_test_add_func("/derived/part", test_part_keeps_the_origin);
  g_test_add_func("/filter/last-tick", test_filter_includes_only_the_last_tick_of_the_run);
  g_test_add_func("/filter/windows", test_filter_windows_narrow_a_copy_alone);
  return g_test_run();
}
