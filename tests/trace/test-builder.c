/* The builder's rules and repairs, each on the smallest trace that shows it. */
#include "tests/support/traces.h"

/* "path:exclusive/visits" for each path of one thread, in the order the trace met them. */
static char *describe_thread(const SlTrace *trace, guint32 index) {
  g_autofree SlPathTotal *totals = g_new0(SlPathTotal, trace->n_paths);
  sl_lane_add_profile(trace->threads[index].lanes, (SlRange){G_MININT64, G_MAXINT64}, totals);
  GString *text = g_string_new(NULL);
  for (guint32 path = 1; path < trace->n_paths; path++) {
    g_autofree char *name = sl_trace_path_name(trace, path);
    if (totals[path].ticks || totals[path].visits)
      g_string_append_printf(text, "%s%s:%d/%d", text->len ? " " : "", name, (int)totals[path].ticks,
                             (int)totals[path].visits);
  }
  return g_string_free(text, FALSE);
}

typedef struct {
  const char *name, *script;
  const char *last_thread, *problems;
} Case;

static const Case cases[] = {
    {"nesting", "thread 0.0; 0 enter a; 1 enter b; 3 leave b; 3 enter b; 3 leave b; 7 leave a",
     "a:5/1 a;b:2/2", ""},
    {"orphan-leave", "thread 0.0; 0 leave x; 1 enter a; 3 leave a", "a:2/1", "unmatched_leave:1"},
    {"leave-under-another-name", "thread 0.0; 0 enter a; 1 enter b; 3 leave x; 4 leave a", "a:2/1 a;b:2/1",
     "unmatched_leave:1"},
    {"leave-of-deeper-call", "thread 0.0; 0 enter a; 1 enter b; 2 enter c; 4 leave b; 8 leave c; 9 leave a",
     "a:2/1 a;b:1/1 a;b;c:2/1 a;c:4/0", "misordered_leave:1"},
    {"open-at-end", "thread 0.0; 0 enter a; 1 enter b; 5 counter n 1", "a:1/1 a;b:4/1", "unfinished_call:2"},
    {"time-backwards", "thread 0.0; 0 enter a; 5 enter b; 3 leave b; 6 leave a", "a:6/1 a;b:0/1",
     "time_backwards:1"},
    {"worker-hangs-below-fork",
     "thread 0.0; 0 enter a; 1 fork; 2 team 7; 8 disband; 9 join; 10 leave a;"
     "thread 0.1; 2 team 7; 3 enter w; 5 leave w; 8 disband; 11 enter own; 12 leave own",
     "a;w:2/1 own:1/1", ""},
    {"each-team-has-its-own-fork",
     "thread 0.0; 0 enter a; 0 fork; 0 team 7; 2 disband; 2 leave; 3 enter b; 3 fork; 3 team 7; 6 disband; 6 "
     "leave;"
     "thread 0.1; 0 team 7; 0 enter w; 1 leave; 2 disband; 3 team 7; 3 enter w; 5 leave; 6 disband",
     "a;w:1/1 b;w:2/1", ""},
    {"nested-team",
     "thread 0.0; 0 enter a; 0 fork; 0 team 1; 9 disband; 9 leave;"
     "thread 0.1; 0 team 1; 1 enter w; 1 fork; 1 team 2; 5 disband; 5 join; 6 leave; 9 disband;"
     "thread 0.2; 1 team 2; 2 enter v; 4 leave; 5 disband",
     "a;w;v:2/1", ""},
    {"team-without-fork", "thread 0.0; 0 team 1; 1 enter w; 2 leave", "w:1/1",
     "unknown_fork:1 unbalanced_team:1"},
    {"suspended-task",
     "thread 0.0; 0 enter bar; 1 task 5; 1 enter t; 3 task 6; 3 enter u; 4 leave u; 4 task 5; 8 leave t; 8 "
     "task 0;"
     "10 leave bar",
     "bar:3/1 bar;t:6/1 bar;u:1/1", ""},
    {"task-cannot-leave-its-barrier", "thread 0.0; 0 enter bar; 1 task 5; 2 leave t; 3 task 0; 4 leave bar",
     "bar:4/1", "unmatched_leave:1"},
    {"sample-holds-one-period",
     "thread 0.0; 0 sample a,b 3; 2 sample a,c 3; 10 sample a 3; 11 counter n 1; 20 counter n 2",
     "a:1/0 a;b:2/0 a;c:3/0", ""},
    {"sample-returns-to-open-call", "thread 0.0; 0 enter a; 1 sample a,b 2; 6 leave a", "a:4/1 a;b:2/0", ""},
    {"request-never-completed", "thread 0.0; 0 enter a; 0 post 1; 0 post 2; 1 cancel 2; 1 sent 9; 1 leave",
     "a:1/1", "unfinished_request:1 unknown_request:1"},
    {"unbalanced-memory", "thread 0.0; 0 enter a; 0 free 8; 0 allocate 16 4; 1 allocate 16 4; 1 leave",
     "a:1/1", "unknown_deallocation:1 missing_deallocation:1"},
};

static void test_case(gconstpointer data) {
  const Case *expected = data;
  g_autoptr(SlTrace) trace = test_script_trace(expected->script);
  g_autofree char *thread = describe_thread(trace, trace->n_threads - 1);
  g_assert_cmpstr(thread, ==, expected->last_thread);
  test_assert_problems(trace, expected->problems);
}

static void test_request_completes_on_thread_read_earlier(void) {
  g_autoptr(SlTrace) trace = test_script_trace("thread 0.0; 5 enter MPI_Wait; 6 receive 0 3 42; 7 leave;"
                                               "thread 0.1; 1 enter MPI_Irecv; 2 post 42; 3 leave");
  const SlRecords *records = sl_process_records(&trace->processes[0]);
  g_assert_cmpuint(sl_problems_length(trace->problems), ==, 0);
  g_assert_cmpint(records->receives[0].posted, ==, 2);
  g_assert_cmpuint(records->calls[records->receives[0].posting_call].thread, ==, 1);
  g_assert_cmpint(records->calls[records->receives[0].call].leave, ==, 7);
}

static void test_cancelled_send_is_no_message(void) {
  g_autoptr(SlTrace) trace =
      test_script_trace("thread 0.0; 0 send 0 1 7; 1 cancel 7; 2 send 0 2 7; 3 sent 7");
  const SlRecords *records = sl_process_records(&trace->processes[0]);
  g_assert_cmpuint(records->n_sends, ==, 1);
  g_assert_cmpuint(records->sends[0].tag, ==, 2);
  g_assert_cmpint(records->calls[records->sends[0].completing_call].enter, ==, 3);
}

static void test_block_freed_by_thread_read_earlier(void) {
  g_autoptr(SlTrace) trace = test_script_trace("thread 0.0; 0 enter f; 5 free 64; 6 allocate 64 2; 7 leave;"
                                               "thread 0.1; 0 enter g; 1 allocate 64 100; 2 leave");
  const SlAllocation *blocks = sl_process_records(&trace->processes[0])->allocations;
  g_assert_cmpuint(blocks[0].bytes, ==, 100);
  g_assert_cmpint(blocks[0].freed, ==, 5);
  g_assert_cmpint(blocks[1].freed, ==, SL_NO_TIME);
}

static void test_recursive_lock_is_one_hold(void) {
  g_autoptr(SlTrace) trace =
      test_script_trace("thread 0.0; 0 acquire 1 1; 1 acquire 1 1; 2 release 1 1; 3 release 1 1");
  g_assert_cmpuint(trace->processes[0].counts.lock_holds, ==, 1);
  g_assert_cmpint(sl_process_records(&trace->processes[0])->lock_holds[0].released, ==, 3);
}

static void test_regions_are_known_by_name(void) {
  static const SlRegion expected[] = {
      {"MPI_SSEND", .activity = SL_ACTIVITY_MPI, .role = SL_ROLE_MPI_BLOCKING_SEND},
      {"MPI_Send_init", .activity = SL_ACTIVITY_MPI},
      {"MPI_Initialized", .activity = SL_ACTIVITY_MPI},
      {"MPI_Recv()", .activity = SL_ACTIVITY_MPI},
      {"mpi_helper", .activity = SL_ACTIVITY_USER},
      {"cuLaunchKernel", .activity = SL_ACTIVITY_GPU_API},
      {"cut_mesh", .activity = SL_ACTIVITY_USER},
      {"free_grid", .activity = SL_ACTIVITY_USER},
      {"!$omp critical sblock @a.c:1", .activity = SL_ACTIVITY_USER},
  };
  for (gsize i = 0; i < G_N_ELEMENTS(expected); i++) {
    SlRegion region = {expected[i].name};
    sl_region_classify(&region);
    g_assert_cmpint(region.activity, ==, expected[i].activity);
    g_assert_cmpint(region.role, ==, expected[i].role);
  }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autofree char *path = g_strconcat("/builder/", cases[i].name, NULL);
    g_test_add_data_func(path, &cases[i], test_case);
  }
  g_test_add_func("/builder/request-across-threads", test_request_completes_on_thread_read_earlier);
  g_test_add_func("/builder/cancelled-send", test_cancelled_send_is_no_message);
  g_test_add_func("/builder/free-across-threads", test_block_freed_by_thread_read_earlier);
  g_test_add_func("/builder/recursive-lock", test_recursive_lock_is_one_hold);
  g_test_add_func("/builder/region-names", test_regions_are_known_by_name);
  return g_test_run();
}
