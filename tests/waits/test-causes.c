#include "analysis/causes/costs.h"
#include "analysis/causes/critical-path.h"
#include "core/error.h"
#include "tests/support/cli.h"
#include "tests/support/tables.h"
#include "tests/support/waits.h"
#include "tests/waits/reference.h"
#include "tests/waits/scripts.h"
#include "views/scene/shapes.h"

#define COSTS "callpath,process,thread,short_term_s,long_term_s\n"
#define SEGMENTS "process,thread,start_s,seconds\n"

/* Process 2 waits 11, while 1 waits 10 and spends 1 on receiving. */
static void test_costs_pass_along_a_chain(void) {
  g_autoptr(SlTrace) trace = test_script_trace(CHAIN_SCRIPT);
  test_assert_view(trace, "causes --by location", COSTS "slow,0,0,10,10\nMPI_Recv,1,0,1,0\n");
  test_assert_view(trace, "causes --by location --processes 0", COSTS "slow,0,0,10,10\n");
  test_assert_view(trace, "causes --by location --from 11s", COSTS);
  /* Only the last second of the wait of process 2 is left. */
  test_assert_view(trace, "causes --by location --from 10s",
                   "callpath,total_s\nslow,0.909091\nMPI_Recv,0.0909091\n");
}

static void test_only_excess_work_is_blamed(void) {
  g_autoptr(SlTrace) trace =
      test_script_trace("thread 0.0;" CALL(0, "a", 9) CALL(9, "b", 12) CALL(12, "c", 13)
                            HOLDING(13, "MPI_Barrier", "barrier", 14) "thread 1.0;" CALL(0, "a", 3)
                                CALL(3, "b", 4) CALL(4, "c", 9) HOLDING(9, "MPI_Barrier", "barrier", 14));
  test_assert_view(trace, "causes --by location", COSTS "a,0,0,3,0\nb,0,0,1,0\n");
}

static void test_the_search_stops_at_the_last_meeting(void) {
  g_autoptr(SlTrace) trace =
      test_script_trace("thread 0.0;" CALL(0, "early", 5) HOLDING(5, "MPI_Barrier", "barrier", 6)
                            CALL(6, "late", 8) SEND(8, "1", 9) "thread 1.0;" CALL(0, "other", 5)
                                HOLDING(5, "MPI_Barrier", "barrier", 6) RECEIVE(6, "0", 9));
  test_assert_view(trace, "causes --by location", COSTS "late,0,0,2,0\n");
}

static void test_waits_that_end_at_one_tick(void) {
  g_autoptr(SlTrace) trace = test_script_trace("thread 0.0;" RECEIVE(0, "1", 6) "thread 1.0;" RECEIVE(
      0, "2", 5) SEND(5, "0", 6) "thread 2.0;" CALL(0, "slow", 5) SEND(5, "1", 6));
  test_assert_view(trace, "causes --by location", COSTS "slow,2,0,5,5\n");
}

/* Thread 2 comes late and gets the lock before thread 1. */
static void test_work_outside_a_lock_is_not_blamed(void) {
  /* clang-format off */
  g_autoptr(SlTrace) trace = test_script_trace(
      "thread 0.0;" HOLDING(0, "omp_set_lock", "acquire 1 0", 0) CALL(0, "inside", 8) HOLDING(8, "omp_unset_lock", "release 1 0", 8)
      "thread 0.1;" HOLDING(0, "omp_set_lock", "acquire 1 2", 16)
      "thread 0.2;" CALL(0, "outside", 6) HOLDING(6, "omp_set_lock", "acquire 1 1", 8) CALL(8, "inside", 16)
      HOLDING(16, "omp_unset_lock", "release 1 1", 16));
  /* clang-format on */
  test_assert_view(trace, "causes --by location", "callpath,thread,total_s\ninside,2,12.8\ninside,0,5.2\n");
}

static void test_serial_code_causes_idle_threads(void) {
  g_autoptr(SlTrace) trace = test_script_trace(TEAM_SCRIPT);
  test_assert_view(trace, "causes --by location",
                   COSTS "main;serial,0,0,4,0\nmain;work,0,1,3,0\nmain,0,0,2,0\n");
}

static void assert_costs_sum_to_waiting(const SlTrace *trace, SlRange range) {
  g_autoptr(SlFilter) filter = sl_filter_new(trace);
  sl_filter_limit_range(filter, range);
  g_autoptr(SlCosts) costs = sl_costs_find(trace, filter, NULL, NULL);
  const SlWaits *waits = sl_waits_peek(trace);
  double waiting = 0, charged = costs->unexplained;
  for (const SlWait *wait = NULL; (wait = test_next_wait(waits, wait));)
    waiting += (double)sl_range_length(sl_range_intersect(wait->range, range));
  for (guint i = 0; i < costs->causes->len; i++) {
    const SlCause *cause = &g_array_index(costs->causes, SlCause, i);
    g_assert_cmpfloat(MIN(cause->short_term, cause->long_term), >=, 0);
    charged += cause->short_term + cause->long_term;
  }
  g_assert_cmpfloat((double)costs->waiting, ==, waiting);
  g_assert_cmpfloat_with_epsilon(charged, waiting, 1e-9 * (waiting + 1));
}

static void assert_causes_are_sound(const SlTrace *trace) {
  SlTicks third = sl_range_length(trace->span) / 3;
  assert_costs_sum_to_waiting(trace, trace->span);
  assert_costs_sum_to_waiting(trace, (SlRange){trace->span.from + third, trace->span.to - third});
  const GArray *segments = sl_critical_path_get(trace, NULL, NULL)->segments;
  for (guint i = 1; i < segments->len; i++)
    g_assert_cmpint(g_array_index(segments, SlPathSegment, i - 1).range.to, ==,
                    g_array_index(segments, SlPathSegment, i).range.from);
}

static void test_costs_sum_to_the_waiting(void) {
  for (guint32 seed = 1; seed <= 30; seed++) {
    g_autoptr(SlTrace) causal = test_random_trace(seed, 2 + seed % 6, 30),
                       skewed = test_skewed_trace(seed, 2 + seed % 6, 30);
    assert_causes_are_sound(causal);
    assert_causes_are_sound(skewed);
  }
  for (const char *const *name = test_recorded_traces; *name; name++) {
    g_autoptr(SlTrace) trace = test_open_trace(*name);
    assert_causes_are_sound(trace);
  }
  g_autoptr(SlTrace) circle = test_script_trace(CIRCLE_SCRIPT), damaged = test_open_trace("small/cut-short");
  assert_causes_are_sound(circle);
  assert_causes_are_sound(damaged);
}

static void test_the_critical_path_holds_no_wait(void) {
  for (guint32 seed = 1; seed <= 30; seed++) {
    g_autoptr(SlTrace) trace = test_random_trace(seed, 2 + seed % 6, 30);
    const GArray *segments = sl_critical_path_get(trace, NULL, NULL)->segments;
    g_assert_cmpint(g_array_index(segments, SlPathSegment, 0).range.from, ==, 0);
    for (guint i = 0; i < segments->len; i++) {
      const SlPathSegment *segment = &g_array_index(segments, SlPathSegment, i);
      const SlWaits *waits = sl_waits_get(trace, NULL, NULL);
      SlWaitRun within = sl_waits_overlapping(waits, &trace->threads[segment->thread], segment->range);
      /* But for small sends that were under way by chance as their receive was posted. */
      for (const SlWait *wait = within.first; wait < within.end; wait++)
        g_assert_true(sl_wait_edge(trace, wait)->flags & SL_EDGE_ONLY_SEEN);
    }
  }
}

static void test_critical_path_of_scripts(void) {
  g_autoptr(SlTrace) chain = test_script_trace(CHAIN_SCRIPT), team = test_script_trace(TEAM_SCRIPT),
                     gpu = test_script_trace(GPU_SCRIPT);
  test_assert_view(chain, "critical-path --by segment", SEGMENTS "0,0,0,10\n1,0,10,1\n2,0,11,4\n");
  test_assert_view(chain, "critical-path --from 1s --to 10s",
                   "callpath,seconds,mean_s,imbalance_s\nslow,9,3,6\n");
  test_assert_view(team, "critical-path --by segment", SEGMENTS "0,0,0,4\n0,1,4,5\n0,0,9,3\n");
  test_assert_view(gpu, "critical-path --by segment", SEGMENTS "0,0,0,3\n0,2,3,5\n0,0,8,2\n");
}

/* Scalasca's path does not follow the sending half of MPI_Sendrecv, nor the inner members of a reduction. */
static void test_agrees_with_scalasca(void) {
  const struct {
    const char *name;
    double tolerance;
  } paths[] = {{"pipeline", 0.005}, {"lammps", 0.005}, {"hybrid", 0.1}};
  for (gsize i = 0; i < G_N_ELEMENTS(paths); i++) {
    g_autoptr(SlTrace) trace = test_open_trace(paths[i].name);
    g_autoptr(SlTable) table = test_view_table(trace, "critical-path --by location");
    g_autoptr(TestCells) actual = test_cells_new(), expected = test_cells_new();
    test_cells_add_table(actual, trace, table, "seconds", NULL);
    test_cells_add_expected(expected, paths[i].name, "critical_path");
    g_assert_cmpfloat(test_cells_error(actual, expected), <, paths[i].tolerance);
  }
  g_autoptr(SlTrace) trace = test_open_trace("pipeline");
  g_autoptr(SlTable) table = test_view_table(trace, "causes --by location");
  const char *const costs[][2] = {{"short_term_s", "delay_short_term"}, {"long_term_s", "delay_long_term"}};
  for (gsize i = 0; i < G_N_ELEMENTS(costs); i++) {
    g_autoptr(TestCells) actual = test_cells_new(), expected = test_cells_new();
    test_cells_add_table(actual, trace, table, costs[i][0], NULL);
    test_cells_add_expected(expected, "pipeline", costs[i][1]);
    g_assert_cmpfloat(test_cells_error(actual, expected), <, 0.005);
  }
}

static void test_an_early_start_is_not_blamed(void) {
  g_autoptr(SlTrace) trace = test_script_trace("thread 0.0;" CALL(0, "MPI_Init", 9) CALL(9, "slow", 12) SEND(
      12, "1", 13) "thread 1.0;" CALL(6, "MPI_Init", 8) RECEIVE(8, "0", 13));
  test_assert_view(trace, "causes --by location", "callpath,process,total_s\nslow,0,3\nMPI_Init,0,1\n");
}

static void test_the_tracer_is_not_on_the_path(void) {
  g_autoptr(SlTrace) trace =
      test_script_trace("thread 0.0;" CALL(0, "work", 4) "thread 0.1;" CALL(0, "TRACE BUFFER FLUSH", 5));
  test_assert_view(trace, "critical-path --by location", "callpath,seconds\nwork,4\n");
}

static void test_a_cause_leads_to_its_call(void) {
  g_autoptr(SlTrace) trace = test_script_trace("thread 0.0;" CALL(0, "slow", 2) CALL(2, "other", 3) CALL(
      3, "slow", 8) SEND(8, "1", 9) "thread 1.0;" RECEIVE(0, "0", 9));
  g_autoptr(SlTable) table = test_view_table(trace, "causes");
  g_assert_cmpint(sl_table_place(table, 0)->range.from, ==, 3);
  g_assert_cmpint(sl_table_place(table, 0)->range.to, ==, 8);
}

static void test_labels_tell_paths_apart(void) {
  /* clang-format off */
  g_autoptr(SlTrace) trace = test_script_trace(
      "thread 0.0; 0 enter first; 0 enter solve;" CALL(0, "dot", 8) "8 leave; 8 leave;"
      "8 enter second; 8 enter solve;" CALL(8, "dot", 12) "12 enter !$omp for;" CALL(12, "dot", 14)
      "14 leave;" CALL(14, "norm", 15) "15 leave; 15 leave;" SEND(15, "1", 16)
      "thread 1.0;" RECEIVE(0, "0", 16));
  /* clang-format on */
  test_assert_view(trace, "causes",
                   "name\nfirst › solve › dot\nRank 0\nsecond › solve › dot\nRank 0\n"
                   "solve › !$omp for › dot\nRank 0\nsolve › norm\nRank 0\n");
}

static void test_why(void) {
  g_autoptr(SlTrace) trace = test_script_trace(CHAIN_SCRIPT);
  test_assert_view(trace, "causes --by chain",
                   "kind,callpath,process,seconds\nlate_sender,MPI_Recv,2,11\nlate_sender,MPI_Recv,1,"
                   "10\ndelay,slow,0,10\n");
  test_assert_view(trace, "causes --by chain --why 1@3s", "kind,process\nlate_sender,1\ndelay,0\n");
  test_assert_view(trace, "causes --by chain --why 1.0@3000ms", "kind,process\nlate_sender,1\ndelay,0\n");
  const char *const wrong[] = {"0@3s", "9@3s", "1.4@3s", "1@3", "first", "1@1e300s"};
  for (gsize i = 0; i < G_N_ELEMENTS(wrong); i++) {
    g_autoptr(GError) error = NULL;
    g_autofree char *command = g_strconcat("causes --by chain --why ", wrong[i], NULL);
    g_assert_null(test_try_view_table(trace, command, &error));
    g_assert_error(error, SL_ERROR, SL_ERROR_USAGE);
  }
}

static void test_figures_name_what_they_show(void) {
  const char *const figures[][2] = {
      {"waits", "pass_down › MPI_Sendrecv_replace"},
      {"waits --by locality", "Between nodes"},
      {"waits --by instance", "converged › MPI_Allreduce · MPI Rank 0"},
      {"waits --to 1ms", "No waits"},
      {"causes", "pass_down › refine_mesh"},
      {"causes --by chain", "The cause: MPI Rank 2 spends 10.1 ms more in pass_down › refine_mesh"},
      {"critical-path", "Imbalance"},
      {"timeline --critical-path", "Critical path"},
      {"timeline --why longest", "From cause to wait"},
      {"efficiency", "than the busiest, MPI Rank 2."},
      {"efficiency --by time", "Efficiency (%)"},
      {"whatif --scale refine_mesh=0", "416 ms in place of 817 ms"},
      {"whatif", "Nothing is changed yet."},
  };
  g_autoptr(SlTrace) trace = test_open_trace("pipeline");
  for (gsize i = 0; i < G_N_ELEMENTS(figures); i++) {
    g_autoptr(SlScene) scene = test_view_scene(trace, figures[i][0]);
    g_autofree char *text = sl_scene_text(scene);
    test_assert_contains(text, figures[i][1]);
  }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/causes/costs-pass-along-a-chain", test_costs_pass_along_a_chain);
  g_test_add_func("/causes/only-excess-work-is-blamed", test_only_excess_work_is_blamed);
  g_test_add_func("/causes/the-search-stops-at-the-last-meeting", test_the_search_stops_at_the_last_meeting);
  g_test_add_func("/causes/waits-that-end-at-one-tick", test_waits_that_end_at_one_tick);
  g_test_add_func("/causes/work-outside-a-lock-is-not-blamed", test_work_outside_a_lock_is_not_blamed);
  g_test_add_func("/causes/serial-code-causes-idle-threads", test_serial_code_causes_idle_threads);
  g_test_add_func("/causes/costs-sum-to-the-waiting", test_costs_sum_to_the_waiting);
  g_test_add_func("/causes/the-critical-path-holds-no-wait", test_the_critical_path_holds_no_wait);
  g_test_add_func("/causes/critical-path-of-scripts", test_critical_path_of_scripts);
  g_test_add_func("/causes/agrees-with-scalasca", test_agrees_with_scalasca);
  g_test_add_func("/causes/an-early-start-is-not-blamed", test_an_early_start_is_not_blamed);
  g_test_add_func("/causes/the-tracer-is-not-on-the-path", test_the_tracer_is_not_on_the_path);
  g_test_add_func("/causes/a-cause-leads-to-its-call", test_a_cause_leads_to_its_call);
  g_test_add_func("/causes/labels-tell-paths-apart", test_labels_tell_paths_apart);
  g_test_add_func("/causes/why", test_why);
  g_test_add_func("/causes/figures-name-what-they-show", test_figures_name_what_they_show);
  return g_test_run();
}
