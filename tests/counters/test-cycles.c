/* Expected shares are worked out by hand from the published formulas, or are those that the example planted.
 */
#include "tests/counters/suites.h"
#include "tests/support/scratch.h"
#include "views/catalog.h"
#include "views/scene/shapes.h"

static void assert_shares(const char *readings, const char *options, const char *expected) {
  g_autoptr(SlTrace) trace = test_one_call(readings);
  g_autofree char *command = g_strconcat("cpi", options, NULL),
                  *lines = g_strdelimit(g_strdup(expected), " ", '\n'),
                  *table = g_strconcat("part,share\nall,1\n", lines, "\n", NULL);
  test_assert_view(trace, command, table);
}

static void test_intel(void) {
  /* 400 slots. Of the back end's 0.4, memory has (30 + 10) / (60 + 8 + 0.25 × 8 + 10). */
  static const char skylake[] =
      "cycles=100 uops_retired.retire_slots=100 uops_issued.any=140 int_misc.recovery_cycles=5 "
      "idq_uops_not_delivered.core=80 idq_uops_not_delivered.cycles_0_uops_deliv.core=15 "
      "cycle_activity.stalls_mem_any=30 exe_activity.bound_on_stores=10 cycle_activity.stalls_total=60 "
      "exe_activity.1_ports_util=8 exe_activity.2_ports_util=8 cycle_activity.stalls_l3_miss=20";
  assert_shares(
      skylake, "",
      "retiring,0.25 frontend,0.2 fetch_latency,0.15 fetch_bandwidth,0.05 speculation,0.15 mispredicts, "
      "restarts, backend,0.4 memory,0.2 l1, l2, l3, dram,0.1 stores,0.05 memory_unexplained,0.05 core,0.2 "
      "unexplained,0");
  assert_shares(
      "cycles=100 topdown-retiring=180 topdown-bad-spec=60 topdown-fe-bound=120 topdown-be-bound=240 "
      "topdown-mem-bound=150 topdown-fetch-lat=90 topdown-br-mispredict=60 int_misc.uop_dropping=30",
      "",
      "retiring,0.3 frontend,0.15 fetch_latency,0.1 fetch_bandwidth,0.05 speculation,0.15 mispredicts,0.1 "
      "restarts,0.05 backend,0.4 memory,0.25 core,0.15 unexplained,0");
}

static void test_amd(void) {
  assert_shares("ls_not_halted_cyc=100 ex_ret_ops=120 de_src_op_disp.all=180 "
                "de_no_dispatch_per_slot.backend_stalls=240 "
                "de_no_dispatch_per_slot.no_ops_from_frontend=90 ex_no_retire.load_not_complete=30 "
                "ex_no_retire.not_complete=40 ex_ret_brn_misp=4 resyncs_or_nc_redirects=1",
                "",
                "retiring,0.2 frontend,0.15 fetch_latency, fetch_bandwidth, speculation,0.1 mispredicts,0.08 "
                "restarts,0.02 backend,0.4 memory,0.3 core,0.1 smt, unexplained,0.15");
}

static void test_arm(void) {
  static const char readings[] = "cpu_cycles=100 op_retired=300 op_spec=400 stall_slot_frontend=80 "
                                 "stall_slot_backend=320 br_mis_pred=1 stall_backend_mem=10";
  assert_shares(
      readings, " --model arm-neoverse-v2",
      "retiring,0.375 frontend,0.09 speculation,0.165 backend,0.37 memory,0.1 backend_unexplained,0.27 "
      "unexplained,0");
  assert_shares(
      readings, " --model arm-neoverse-v1",
      "retiring,0.375 frontend,0.06 speculation,0.165 backend,0.4 memory,0.1 backend_unexplained,0.3 "
      "unexplained,0");
  assert_shares(
      readings, " --model arm-neoverse-n2",
      "retiring,0.15 frontend,0.15 speculation,0.09 backend,0.61 memory,0.1 backend_unexplained,0.51 "
      "unexplained,0");
  g_autoptr(SlTrace) trace = test_one_call(readings);
  test_assert_refusal(trace, "cpi", "fit several processors");
}

static void test_what_is_lacking_is_named(void) {
  assert_shares("PAPI_TOT_CYC=100 PAPI_MEM_WCY=10", "",
                "running, stalled,0.1 memory,0.1 loads, stores,0.1 floating_point, unexplained,0.9");
  g_autoptr(SlTrace) trace = test_one_call("PAPI_TOT_CYC=100 PAPI_RES_STL=40 PAPI_MEM_SCY=80");
  g_assert_true(test_has_note(trace, "cpi", "PAPI_FP_STAL. Name those"));
  g_assert_true(test_has_note(trace, "cpi", "claim more than their whole"));
  test_assert_refusal(trace, "cpi --model amd-zen4", "needs the counters ex_ret_ops");
  test_assert_refusal(trace, "roofline", "PAPI_DP_OPS");
  /* Ice Lake has this event too, but five slots. */
  g_autoptr(SlTrace) unknown = test_one_call("cycles=100 idq_uops_not_delivered.core=80");
  test_assert_refusal(unknown, "cpi", "No model");

  g_autoptr(SlTable) models = test_view_table(trace, "cpi --by model");
  guint n_choices = 0;
  for (const SlChoice *choice = sl_view_find("cpi")->options[2].choices + 1; choice->value; choice++)
    n_choices++;
  g_assert_cmpuint(sl_table_n_rows(models), ==, n_choices);
}

#define OWN_MODEL(share)                                                                          \
  "\xEF\xBB\xBF[Model]\r\nVersion=1\r\nName=mine\r\nTitle=Mine\r\n[Formulas]\r\npenalty = 20\r\n" \
  "[Part misses]\r\nTitle=Misses\r\nShare=" share "\r\n"

static void test_own_models(void) {
  static const char readings[] = "cycles=100 misses=2";
  g_autofree char *path = g_build_filename(test_scratch(), "mine.model", NULL),
                  *option = g_strconcat(" --model-file ", path, NULL),
                  *command = g_strconcat("cpi", option, NULL);
  g_assert_true(g_file_set_contents(path, OWN_MODEL("penalty * misses / cycles"), -1, NULL));
  assert_shares(readings, option, "misses,0.4 unexplained,0.6");
  g_autoptr(SlTrace) trace = test_one_call(readings);
  static const char *const wrong[][2] = {
      {OWN_MODEL("misses"), "must be a ratio"},
      {OWN_MODEL("misses /"), "at the end"},
      {OWN_MODEL("1\r\nParent=none"), "a part above"},
      {"[Model]\nVersion=2", "Version=1"},
      {"", "empty"},
  };
  for (guint i = 0; i < G_N_ELEMENTS(wrong); i++) {
    g_assert_true(g_file_set_contents(path, wrong[i][0], -1, NULL));
    test_assert_refusal(trace, command, wrong[i][1]);
  }
}

/* Its three sets take turns, step by step. simulate.py has the planted shares. */
static void test_sets_in_turn_are_combined(void) {
  g_autoptr(SlTrace) trace = test_made_up_example();
  test_assert_query(trace,
                    "SELECT subject, round(cycle_share, 4) AS m, variable FROM cpi_stack "
                    "WHERE part = 'memory' AND subject GLOB '[ac-g]*' ORDER BY 1",
                    "subject,m,variable\napply_limiter,0.06,\ncompute_fluxes,0.08,fluxes\n"
                    "gather_neighbours,0.7,cells.state\n");
  /* Neither of these steps records the slots. A plain step has 132 ms of gather_neighbours, 80 of
   * compute_fluxes, 36 of apply_limiter and 36.4 of MPI, which lose 0.02, 0.01, 0.32 and 0.02. A slow one has
   * twice the limiter. */
  g_autoptr(SlTable) steps = test_view_table(trace, "query --sql \"SELECT cycle_share FROM cpi_iterations "
                                                    "WHERE part = 'speculation' AND number IN (4, 16)\"");
  g_assert_cmpfloat_with_epsilon(test_table_number(steps, 0, "cycle_share"), 15.688 / 284.4, 0.001);
  g_assert_cmpfloat_with_epsilon(test_table_number(steps, 1, "cycle_share"), 27.208 / 320.4, 0.001);
  test_assert_query(
      trace,
      "SELECT DISTINCT round(sum(cycle_share), 9) AS whole FROM cpi_clusters WHERE parent IS NULL "
      "GROUP BY subject",
      "whole\n1\n");
  /* The first step shares its burst with read_mesh, yet 0.49 of gather_neighbours is main memory there too.
   */
  test_assert_query(
      trace, "SELECT round(cycle_share, 2) AS m FROM cpi_iterations WHERE part = 'dram' AND number = 0",
      "m\n0.23\n");
  g_autoptr(SlScene) scene = test_view_scene(trace, "cpi --by iteration --levels 2");
  g_autofree char *text = sl_scene_text(scene);
  g_assert_true(strstr(text, "\nMemory\n") && !strstr(text, "L1 cache") && strstr(text, "made-up"));
}

static void test_roofline(void) {
  g_autoptr(SlTrace) trace = test_one_call("PAPI_DP_OPS=3200000000 PAPI_L3_TCM=100000000");
  test_assert_view(trace, "roofline", "name,intensity,gflops,bandwidth,of_roof\nsolve,0.5,3.2,6.4,\n");
  test_assert_view(trace, "roofline --peak-gflops 32 --peak-bandwidth 8", "roof,of_roof\nmemory,0.8\n");
  test_assert_view(trace, "roofline --peak-gflops 4 --peak-bandwidth 64", "roof,of_roof\ncompute,0.8\n");
  test_assert_refusal(trace, "roofline --peak-gflops fast", "positive number");
  test_assert_query(trace, "SELECT region, intensity FROM roofline", "region,intensity\nsolve,0.5\n");
}

void test_add_cycles(void) {
  g_test_add_func("/cycles/intel", test_intel);
  g_test_add_func("/cycles/amd", test_amd);
  g_test_add_func("/cycles/arm", test_arm);
  g_test_add_func("/cycles/what-is-lacking-is-named", test_what_is_lacking_is_named);
  g_test_add_func("/cycles/own-models", test_own_models);
  g_test_add_func("/cycles/sets-in-turn-are-combined", test_sets_in_turn_are_combined);
  g_test_add_func("/cycles/roofline", test_roofline);
}
