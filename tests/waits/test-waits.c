#include "analysis/waits/waits.h"
#include "tests/support/cli.h"
#include "tests/support/tables.h"
#include "tests/support/waits.h"
#include "tests/waits/reference.h"
#include "tests/waits/scripts.h"

#define HEADER "pattern,process,thread,count,seconds\n"

/* clang-format off */
static const struct {
  const char *name, *script, *waits;
} cases[] = {
    {"late-sender", "thread 0.0;" SEND(5, "1", 6) "thread 1.0;" RECEIVE(1, "0", 7),
     "late_sender,1,0,1,4\n"},
    {"a-clock-error-cannot-inflate", "thread 0.0;" SEND(50, "1", 51) "thread 1.0;" RECEIVE(1, "0", 7),
     "late_sender,1,0,1,6\n"},
    {"a-test-does-not-wait", "thread 0.0;" SEND(5, "1", 6)
     "thread 1.0;" HOLDING(0, "MPI_Irecv", "post 1", 1) HOLDING(2, "MPI_Test", "receive 0 0 1", 7), ""},
    {"longest-counts-once", "thread 0.0;" SEND(5, "1", 6) SEND(8, "1", 9)
     "thread 1.0; 0 enter MPI_Startall; 0 post 1; 0 post 2; 1 leave;"
     "2 enter MPI_Waitall; 9 receive 0 0 1; 9 receive 0 0 2; 10 leave",
     "late_sender,1,0,1,6\n"},
    {"posting-order-pairs", "thread 0.0;" SEND(3, "1", 4) SEND(8, "1", 9)
     "thread 1.0; 0 enter MPI_Startall; 0 post 1; 0 post 2; 1 leave;"
     HOLDING(2, "MPI_Wait", "receive 0 0 2", 9) HOLDING(9, "MPI_Wait", "receive 0 0 1", 10),
     "late_sender,1,0,1,6\nwrong_order,1,0,1,6\n"},
    {"late-receiver", "thread 0.0;" SEND(1, "1", 6) "thread 1.0;" RECEIVE(4, "0", 7),
     "late_receiver,0,0,1,3\n"},
    {"a-buffered-send-does-not-wait", "thread 0.0;" SEND(1, "1", 2) "thread 1.0;" RECEIVE(4, "0", 7), ""},
    {"late-sender-rules-out-late-receiver",
     "thread 0.0;" HOLDING(0, "MPI_Irecv", "post 1", 1) HOLDING(1, "MPI_Isend", "send 1 0 2", 2)
     "2 enter MPI_Waitall; 9 receive 1 0 1; 9 sent 2; 9 leave;"
     "thread 1.0;" SEND(4, "0", 5) RECEIVE(8, "0", 9),
     "exchange_wait,0,0,1,4\nlate_sender,0,0,1,2\n"},
    {"a-cancelled-send-is-no-message",
     "thread 0.0;" HOLDING(0, "MPI_Isend", "send 1 0 1", 1) HOLDING(1, "MPI_Wait", "cancel 1", 2) SEND(5, "1", 6)
     "thread 1.0;" HOLDING(0, "MPI_Irecv", "post 1", 1) HOLDING(1, "MPI_Wait", "cancel 1", 2) RECEIVE(2, "0", 7),
     "late_sender,1,0,1,3\n"},
    {"a-persistent-request-is-used-again",
     "thread 0.0;" HOLDING(0, "MPI_Start", "send 1 0 1", 1) HOLDING(1, "MPI_Wait", "sent 1", 4)
     HOLDING(9, "MPI_Start", "send 1 0 1", 10) HOLDING(10, "MPI_Wait", "sent 1", 11)
     "thread 1.0;" HOLDING(3, "MPI_Start", "post 1", 4) HOLDING(4, "MPI_Wait", "receive 0 0 1", 5)
     HOLDING(5, "MPI_Start", "post 1", 6) HOLDING(6, "MPI_Wait", "receive 0 0 1", 11),
     "late_sender,1,0,1,3\nlate_receiver,0,0,1,2\n"},
    {"waitany-waits-for-what-it-completes", "thread 0.0;" SEND(9, "2", 10) "thread 1.0;" SEND(4, "2", 5)
     "thread 2.0; 0 enter MPI_Startall; 0 post 1; 0 post 2; 1 leave;"
     HOLDING(1, "MPI_Waitany", "receive 1 0 2", 5) HOLDING(5, "MPI_Waitsome", "receive 0 0 1", 10),
     "late_sender,2,0,1,4\nlate_sender,2,0,1,3\n"},
    {"a-test-of-a-send-does-not-wait",
     "thread 0.0;" HOLDING(0, "MPI_Isend", "send 1 0 1", 1) HOLDING(1, "MPI_Testall", "sent 1", 6)
     "thread 1.0;" RECEIVE(4, "0", 7), ""},
    {"the-sending-half-of-sendrecv", "thread 0.0; 1 enter MPI_Sendrecv; 1 send 1; 6 receive 1; 6 leave;"
     "thread 1.0;" SEND(0, "0", 1) RECEIVE(4, "0", 7), "exchange_wait,0,0,1,3\n"},
    {"another-thread-completes-the-request", "thread 0.0;" SEND(6, "1", 7)
     "thread 1.0;" HOLDING(2, "MPI_Wait", "receive 0 0 1", 7) "thread 1.1;" HOLDING(0, "MPI_Irecv", "post 1", 1),
     "late_sender,1,0,1,4\n"},
    {"a-circle-is-two-waits", CIRCLE_SCRIPT, "late_sender,0,0,1,2\nlate_sender,1,0,1,2\n"},
    {"nested-teams-have-their-own-barriers",
     "thread 0.0; 0 fork; 0 team 1;" TEAM_BARRIER(1, 10) "10 disband; 10 join;"
     "thread 0.1; 0 team 1; 2 fork; 2 team 2;" TEAM_BARRIER(3, 8) "8 disband; 8 join;" TEAM_BARRIER(9, 10) "10 disband;"
     "thread 0.2; 2 team 2;" TEAM_BARRIER(7, 8) "8 disband",
     "omp_barrier_wait,0,0,1,8\nomp_barrier_wait,0,1,1,4\nidle_thread,0,2,1,2\nidle_thread,0,2,1,2\n"},
    {"scan-needs-lower-ranks", "thread 0.0;" HOLDING(3, "MPI_Scan", "scan", 4)
     "thread 1.0;" HOLDING(1, "MPI_Scan", "scan", 9) "thread 2.0;" HOLDING(8, "MPI_Scan", "scan", 9),
     "early_scan,1,0,1,2\n"},
    {"nonblocking-collective",
     "thread 0.0;" HOLDING(0, "MPI_Ibarrier", "post 1", 1) HOLDING(3, "MPI_Wait", "barrier 0 1", 9)
     "thread 1.0;" HOLDING(7, "MPI_Ibarrier", "post 1", 8) HOLDING(8, "MPI_Wait", "barrier 0 1", 9),
     "nonblocking_collective,0,0,1,4\n"},
    {"messages-of-several-threads", "thread 0.0;" SEND(9, "1", 10) "thread 0.1;" SEND(4, "1", 5)
     "thread 1.0;" RECEIVE(7, "0", 11) "thread 1.1;" RECEIVE(1, "0", 6),
     "late_sender,1,1,1,3\nlate_sender,1,0,1,2\n"},
    {"team", TEAM_SCRIPT, "idle_thread,0,1,1,4\nomp_barrier_wait,0,0,1,3\nidle_thread,0,1,1,2\n"},
    {"tasks-in-a-barrier-are-work",
     "thread 0.0; 0 fork; 0 team 1; 1 enter !$omp barrier; 2 task 5;" CALL(2, "!$omp task @a.c:1", 6)
     "6 task 0; 10 leave; 10 disband; 10 join;"
     "thread 0.1; 0 team 1;" TEAM_BARRIER(9, 10) "10 disband",
     "omp_barrier_wait,0,0,1,4\n"},
    {"lock",
     "thread 0.0;" HOLDING(0, "omp_set_lock", "acquire 1 0", 1) HOLDING(5, "omp_unset_lock", "release 1 0", 6)
     "thread 0.1;" HOLDING(2, "omp_set_lock", "acquire 1 1", 7),
     "lock_contention,0,1,1,4\n"},
    {"gpu", GPU_SCRIPT, "device_sync,0,0,1,5\nidle_device,0,1,1,2\nidle_device,0,2,0,1\nidle_device,0,2,1,1\n"},
};
/* clang-format on */

static void test_case(gconstpointer data) {
  guint index = GPOINTER_TO_UINT(data);
  g_autoptr(SlTrace) trace = test_script_trace(cases[index].script);
  g_autofree char *expected = g_strconcat(HEADER, cases[index].waits, NULL);
  test_assert_view(trace, "waits --by location", expected);
}

static void test_agrees_with_scalasca(void) {
  for (const char *const *name = test_recorded_traces; *name; name++) {
    g_autoptr(SlTrace) trace = test_open_trace(*name);
    g_autoptr(SlTable) table = test_view_table(trace, "waits --by location");
    for (SlPattern pattern = 0; pattern <= SL_PATTERN_LOCK_CONTENTION; pattern++) {
      g_autoptr(TestCells) actual = test_cells_new(), expected = test_cells_new();
      test_cells_add_table(actual, trace, table, "seconds", sl_pattern_name(pattern));
      test_cells_add_expected(expected, *name, sl_pattern_name(pattern));
      test_assert_cells_agree(actual, expected);
    }
  }
}

static void assert_waits_are_sound(const SlTrace *trace) {
  const SlWaits *waits = sl_waits_get(trace, NULL, NULL);
  g_assert_cmpuint(waits->n_waits, >, 0);
  for (const SlWait *wait = NULL; (wait = test_next_wait(waits, wait));) {
    const SlThread *thread = &trace->threads[wait->thread];
    g_assert_cmpint(wait->range.from, <, wait->range.to);
    g_assert_true(sl_waits_at(waits, thread, wait->range.from) == wait);
    g_assert_true(sl_waits_at(waits, thread, wait->range.to - 1) == wait);
    g_assert_cmpint(sl_waits_time_within(waits, thread, (SlRange){wait->range.from + 1, wait->range.to}), ==,
                    sl_range_length(wait->range) - 1);
    if (sl_pattern_is_idleness(wait->pattern))
      continue;
    g_assert_cmpuint(sl_lane_path_at(thread->lanes, wait->range.from), ==, wait->path);
    if (!wait->is_spread)
      g_assert_cmpuint(sl_lane_path_at(thread->lanes, wait->range.to - 1), ==, wait->path);
  }
}

static void test_no_wait_outlasts_its_call(void) {
  for (guint32 seed = 1; seed <= 30; seed++) {
    g_autoptr(SlTrace) causal = test_random_trace(seed, 2 + seed % 6, 20),
                       skewed = test_skewed_trace(seed, 2 + seed % 6, 20);
    assert_waits_are_sound(causal);
    assert_waits_are_sound(skewed);
    g_assert_cmpuint(sl_problems_length(sl_waits_peek(causal)->problems), ==, 0);
  }
  for (const char *const *name = test_recorded_traces; *name; name++) {
    g_autoptr(SlTrace) trace = test_open_trace(*name);
    assert_waits_are_sound(trace);
  }
}

static void test_a_range_holds_its_part(void) {
  g_autoptr(SlTrace) trace = test_script_trace(CHAIN_SCRIPT);
  test_assert_view(trace, "waits --by location --to 1s", "process,count,seconds\n1,1,1\n2,1,1\n");
  test_assert_view(trace, "waits --by location --from 1s", "process,seconds\n2,10\n1,9\n");
  test_assert_view(trace, "waits --by instance --from 10s", "process,start_s,seconds\n2,10,1\n");
  test_assert_view(trace, "waits --by location --processes 1", "process,seconds\n1,10\n");
}

static void test_idleness_goes_to_the_serial_code(void) {
  g_autoptr(SlTrace) trace = test_script_trace(TEAM_SCRIPT);
  test_assert_view(trace, "waits --by location --pattern idle_thread",
                   "callpath,thread,seconds\nmain;serial,1,4\nmain,1,2\n");
  /* The second gap spans two call paths of the host, and is still one wait. */
  g_autoptr(SlTrace) gpu = test_script_trace(GPU_SCRIPT);
  test_assert_view(gpu, "waits --by location --pattern idle_device",
                   "callpath,seconds\nmain;prepare,2\nmain,1\nmain;cudaDeviceSynchronize,1\n");
  test_assert_view(gpu, "waits --by pattern --pattern idle_device", "count,seconds\n2,4\n");
}

static void test_barriers_without_teams_are_inferred(void) {
  g_autoptr(SlTrace) trace =
      test_script_trace("thread 0.0;" TEAM_BARRIER(1, 5) "thread 0.1;" TEAM_BARRIER(4, 5));
  test_assert_view(trace, "waits --by location",
                   "pattern,thread,seconds,inferred_s\nomp_barrier_wait,0,3,3\n");
}

static void test_summary_and_instances(void) {
  g_autoptr(SlTrace) trace = test_script_trace(CHAIN_SCRIPT);
  test_assert_view(trace, "waits",
                   "name,count,seconds,longest_s\nLate sender,2,21,11\nMPI_Recv,2,21,11\nRank "
                   "2,1,11,11\nRank 1,1,10,10\n");
  test_assert_view(trace, "waits --pattern late_receiver", "name\n");
  g_autoptr(SlTable) longest = test_view_table(trace, "waits --by instance --limit 1");
  test_assert_table(longest, "process,start_s,seconds,partner_callpath,partner_process\n2,0,11,MPI_Send,1\n");
  g_assert_cmpuint(sl_table_place(longest, 0)->thread, ==, 2);
  g_assert_cmpint(sl_table_place(longest, 0)->range.to, ==, 11);
}

/* Ranks 0 to 3 of the pipeline ran on one node, and 4 to 7 on another. */
static void test_locality(void) {
  g_autoptr(SlTrace) trace = test_open_trace("pipeline");
  test_assert_view(trace, "waits --by locality --pattern late_sender --processes 3",
                   "locality\nwithin_node\n");
  test_assert_view(trace, "waits --by locality --pattern late_sender --processes 4",
                   "locality\nbetween_nodes\n");

  g_autoptr(SlDefinitions) definitions = sl_definitions_new();
  const SlSystemNode nodes[] = {{"a", "machine", SL_NONE}, {"b", "machine", SL_NONE}, {"a1", "node", 0},
                                {"b1", "node", 1},         {"s0", "socket", 2},       {"s1", "socket", 2}};
  for (gsize i = 0; i < G_N_ELEMENTS(nodes); i++)
    sl_definitions_add_node(definitions, &nodes[i]);
  SlTrace system = {.definitions = definitions};
  g_assert_cmpint(sl_locality_between(&system, &(SlProcess){.node = 4}, &(SlProcess){.node = 5}), ==,
                  SL_LOCALITY_WITHIN_NODE);
  g_assert_cmpint(sl_locality_between(&system, &(SlProcess){.node = 4}, &(SlProcess){.node = 3}), ==,
                  SL_LOCALITY_BETWEEN_MACHINES);
  g_assert_cmpint(sl_locality_between(&system, &(SlProcess){.node = 4}, &(SlProcess){.node = SL_NONE}), ==,
                  SL_LOCALITY_UNKNOWN);
}

static void test_further_patterns_of_recorded_traces(void) {
  g_autoptr(SlTrace) onesided = test_open_trace("onesided"), threads = test_open_trace("threads");
  /* All but the last of four ranks wait, at 20 fences and at each end of two windows. */
  test_assert_view(onesided, "waits --by pattern --pattern wait_at_fence", "count\n60\n");
  test_assert_view(onesided, "waits --by pattern --pattern wait_at_window_create", "count\n6\n");
  test_assert_view(onesided, "waits --by pattern --pattern wait_at_window_free", "count\n6\n");
  test_assert_view(threads, "waits --by location --pattern thread_join",
                   "callpath,thread\nmain;pthread_join,0\n");
}

static void test_a_partial_load_keeps_values(void) {
  g_autofree char *filtered =
      test_cli_output("waits pipeline --by location --format csv --from 0.4s --to 0.6s");
  g_autofree char *loaded =
      test_cli_output("waits pipeline --by location --format csv --load-from 0.4s --load-to 0.6s");
  g_assert_cmpstr(loaded, ==, filtered);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autofree char *path = g_strconcat("/waits/rule/", cases[i].name, NULL);
    g_test_add_data_func(path, GUINT_TO_POINTER(i), test_case);
  }
  g_test_add_func("/waits/agrees-with-scalasca", test_agrees_with_scalasca);
  g_test_add_func("/waits/no-wait-outlasts-its-call", test_no_wait_outlasts_its_call);
  g_test_add_func("/waits/a-range-holds-its-part", test_a_range_holds_its_part);
  g_test_add_func("/waits/idleness-goes-to-the-serial-code", test_idleness_goes_to_the_serial_code);
  g_test_add_func("/waits/barriers-without-teams-are-inferred", test_barriers_without_teams_are_inferred);
  g_test_add_func("/waits/summary-and-instances", test_summary_and_instances);
  g_test_add_func("/waits/locality", test_locality);
  g_test_add_func("/waits/further-patterns-of-recorded-traces", test_further_patterns_of_recorded_traces);
  g_test_add_func("/waits/a-partial-load-keeps-values", test_a_partial_load_keeps_values);
  return g_test_run();
}
