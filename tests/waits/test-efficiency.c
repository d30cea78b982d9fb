#include "analysis/efficiency/efficiency.h"
#include "tests/support/tables.h"
#include "tests/waits/scripts.h"

static SlEfficiency measure(const SlTrace *trace) {
  g_autoptr(SlFilter) filter = sl_filter_new(trace);
  SlEfficiency efficiency;
  g_assert_true(sl_efficiency_measure(trace, filter, &efficiency, 1, NULL, NULL, NULL));
  return efficiency;
}

/* One process computes for 4 and sends, the transfer takes 1, and the other computes for 2. */
static void test_worked_example_of_mpi(void) {
  g_autoptr(SlTrace) trace = test_open_trace("small/relay");
  test_assert_view(trace, "efficiency",
                   "metric,value\nparallel,0.428571\nload_balance,0.75\ncommunication,0."
                   "571429\nserialisation,0.666667\ntransfer,0.857143\n");
}

/* Of 10, the processes are outside MPI for 9 and 7, and their threads work for 8, 6 and 6, 4. */
static void test_worked_example_of_hybrid(void) {
  g_autoptr(SlTrace) trace = test_script_trace(
      "thread 0.0; 0 fork; 0 team 1;" CALL(0, "work", 8) TEAM_BARRIER(8, 9) "9 disband; 9 join;" HOLDING(
          9, "MPI_Barrier", "barrier", 10) "thread 0.1; 0 team 1;" CALL(0, "work", 6)
          TEAM_BARRIER(6, 9) "9 disband;"
                             "thread 1.0; 0 fork; 0 team 1;" CALL(0, "work", 6)
                                 TEAM_BARRIER(6, 7) "7 disband; 7 join;" HOLDING(
                                     7, "MPI_Barrier", "barrier", 10) "thread 1.1; 0 team 1;" CALL(0, "work",
                                                                                                   4)
                                     TEAM_BARRIER(4, 7) "7 disband;");
  SlEfficiency efficiency = measure(trace);
  g_assert_cmpfloat_with_epsilon(efficiency.factors[SL_FACTOR_PARALLEL], 0.6, 1e-12);
  g_assert_cmpfloat_with_epsilon(efficiency.factors[SL_FACTOR_MPI_PARALLEL], 0.8, 1e-12);
  g_assert_cmpfloat_with_epsilon(efficiency.factors[SL_FACTOR_MPI_TRANSFER], 0.9, 1e-12);
  g_assert_cmpfloat_with_epsilon(efficiency.factors[SL_FACTOR_OPENMP_PARALLEL], 0.75, 1e-12);
  g_assert_cmpfloat_with_epsilon(efficiency.factors[SL_FACTOR_OPENMP_LOAD_BALANCE], 0.84375, 1e-12);
}

/* The host works for 3 of 10, and the GPU for 6. */
static void test_a_gpu_counts_once(void) {
  g_autoptr(SlTrace) trace = test_script_trace(GPU_SCRIPT);
  SlEfficiency efficiency = measure(trace);
  g_assert_cmpfloat_with_epsilon(efficiency.factors[SL_FACTOR_PARALLEL], 0.45, 1e-12);
  g_assert_cmpfloat_with_epsilon(efficiency.factors[SL_FACTOR_LOAD_BALANCE], 0.75, 1e-12);
  g_assert_cmpfloat_with_epsilon(efficiency.factors[SL_FACTOR_GPU_PARALLEL], 0.6, 1e-12);
  g_assert_false(sl_factor_applies(&efficiency, SL_FACTOR_OPENMP_PARALLEL));
}

static void test_a_worker_between_teams_is_idle(void) {
  g_autoptr(SlTrace) trace = test_script_trace(
      "thread 0.0; 0 fork; 0 team 1;" CALL(0, "a", 1) "1 disband; 1 join; 9 fork; 9 team 1;" CALL(
          9, "a", 10) "10 disband; 10 join;"
                      "thread 0.1; 0 team 1;" CALL(0, "a", 1) "1 disband; 9 team 1;" CALL(9, "a",
                                                                                          10) "10 disband");
  g_assert_cmpfloat(measure(trace).useful, ==, 12);
}

static void test_a_worker_is_known_without_teams(void) {
  g_autoptr(SlTrace) trace = test_script_trace("thread 0.0;" CALL(0, "main", 10) "thread 0.1;" CALL(
      0, "!$omp parallel", 1) CALL(9, "!$omp parallel", 10));
  g_autoptr(SlTable) table = test_view_table(trace, "efficiency");
  g_assert_cmpfloat_with_epsilon(test_table_number(table, 0, "value"), 0.6, 1e-12);
}

static void test_start_up_is_pointed_out(void) {
  g_autoptr(SlTrace) trace = test_open_trace("pipeline");
  g_autoptr(SlTable) whole = test_view_table(trace, "efficiency"),
                     later = test_view_table(trace, "efficiency --from 0.2s");
  g_assert_nonnull(strstr(sl_table_notes(whole)[0], "MPI_Init ends, at 190 ms"));
  g_assert_null(sl_table_notes(later)[0]);
  g_autoptr(SlTable) early = test_view_table(trace, "efficiency --to 0.1s");
  g_assert_nonnull(strstr(sl_table_notes(early)[0], "All of this range passes before MPI_Init ends"));
}

static void test_ranges_and_steps(void) {
  g_autoptr(SlTrace) trace = test_script_trace(CHAIN_SCRIPT);
  test_assert_view(trace, "efficiency --by time --steps 3",
                   "start_s,end_s,parallel,serialisation,transfer\n0,5,0.333333,1,1\n5,10,0.333333,1,1\n10,"
                   "15,0.2,1,0.6\n");
  test_assert_view(trace, "efficiency --by time --steps 1 --from 5s --processes 0,2",
                   "parallel,load_balance,transfer\n0.4,0.8,0.8\n");
}

static void test_without_messages_there_is_no_replay(void) {
  g_autoptr(SlTrace) trace = test_script_trace("thread 0.0;" CALL(0, "a", 8) CALL(
      8, "MPI_Send", 10) "thread 1.0;" CALL(0, "a", 4) CALL(4, "MPI_Recv", 10));
  test_assert_view(
      trace, "efficiency",
      "metric,value\nparallel,0.6\nload_balance,0.75\ncommunication,0.8\nserialisation,\ntransfer,\n");
}

static void assert_step_multiplies(const SlEfficiency *step) {
  const double *factors = step->factors;
  for (SlFactor parent = 0; parent < SL_N_FACTORS; parent++) {
    double product = 1;
    guint n_children = 0;
    for (SlFactor child = 0; child < SL_N_FACTORS; child++)
      if (sl_factor_info(child)->parent == parent) {
        product *= factors[child];
        n_children++;
      }
    if (n_children > 0 && sl_factor_applies(step, parent))
      g_assert_cmpfloat_with_epsilon(product, factors[parent], 1e-12);
  }
  for (SlFactor factor = SL_FACTOR_PARALLEL; factor <= SL_FACTOR_TRANSFER; factor++)
    g_assert_cmpfloat(factors[factor], <=, 1);
  for (guint i = 0; step->has_threads && step->has_mpi && i < 3; i++)
    g_assert_cmpfloat_with_epsilon(
        factors[SL_FACTOR_MPI_PARALLEL + i] * factors[SL_FACTOR_OPENMP_PARALLEL + i], factors[i], 1e-12);
}

static void assert_factors_multiply(const SlTrace *trace, guint n_steps) {
  g_autoptr(SlFilter) filter = sl_filter_new(trace);
  g_autofree SlEfficiency *steps = g_new(SlEfficiency, n_steps);
  SlEfficiency whole = measure(trace);
  assert_step_multiplies(&whole);
  g_assert_true(sl_efficiency_measure(trace, filter, steps, n_steps, NULL, NULL, NULL));
  for (guint i = 0; i < n_steps; i++) {
    assert_step_multiplies(&steps[i]);
    whole.useful -= steps[i].useful;
  }
  g_assert_cmpfloat(whole.useful, ==, 0);
}

static void test_factors_multiply_to_their_parent(void) {
  for (guint32 seed = 1; seed <= 30; seed++) {
    g_autoptr(SlTrace) causal = test_random_trace(seed, 2 + seed % 6, 30),
                       skewed = test_skewed_trace(seed, 2 + seed % 6, 30);
    assert_factors_multiply(causal, 1 + seed);
    assert_factors_multiply(skewed, 3);
  }
  for (const char *const *name = test_recorded_traces; *name; name++) {
    g_autoptr(SlTrace) trace = test_open_trace(*name);
    assert_factors_multiply(trace, 3);
  }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/efficiency/worked-example-of-mpi", test_worked_example_of_mpi);
  g_test_add_func("/efficiency/worked-example-of-hybrid", test_worked_example_of_hybrid);
  g_test_add_func("/efficiency/a-gpu-counts-once", test_a_gpu_counts_once);
  g_test_add_func("/efficiency/a-worker-between-teams-is-idle", test_a_worker_between_teams_is_idle);
  g_test_add_func("/efficiency/a-worker-is-known-without-teams", test_a_worker_is_known_without_teams);
  g_test_add_func("/efficiency/start-up-is-pointed-out", test_start_up_is_pointed_out);
  g_test_add_func("/efficiency/ranges-and-steps", test_ranges_and_steps);
  g_test_add_func("/efficiency/without-messages-there-is-no-replay",
                  test_without_messages_there_is_no_replay);
  g_test_add_func("/efficiency/factors-multiply-to-their-parent", test_factors_multiply_to_their_parent);
  return g_test_run();
}
