#include "tests/counters/suites.h"

#define METER(name, unit) "define_counter,,,," name ",,\"unit: '" unit "', mode: 'accumulated'\";"
#define ON(process, node) "define_process," #process ",,,Rank " #process ",,node: '" node "';"

/* Node a draws 100 W for 2 s and then 60 W, and both its ranks read that. Node b draws 30 W. Ranks 0 and 2
 * wait from 2 s to 4 s. */
static const char three_ranks[] = METER("package", "J") ON(0, "a") ON(1, "a")
    ON(2, "b") "call,0,0,2,solve; barrier,0,2,4,MPI_Barrier; call,1,0,4,solve; barrier,1,4,4,MPI_Barrier;"
               "call,2,0,2,solve; barrier,2,2,4,MPI_Barrier;"
               "@0 0 package=0; @0 2 package=200; @0 4 package=320; @1 0 package=5000; @1 4 package=5320;"
               "@2 0 package=0; @2 4 package=120";

static void test_a_meter_is_shared(void) {
  g_autoptr(SlTrace) trace = test_counted_trace(three_ranks, NULL);
  test_assert_view(trace, "energy --by node", "name,joules,waiting_joules,watts\na,320,60,80\nb,120,60,30\n");
  test_assert_view(trace, "energy", "name,joules,waiting_joules\nsolve,320,0\nMPI_Barrier,120,120\n");
  test_assert_view(trace, "energy --by process", "name,joules\nRank 0,160\nRank 1,160\nRank 2,120\n");
  test_assert_view(trace, "energy --by node --processes 1 --from 1s --to 3s", "name,joules\na,80\n");
  test_assert_view(trace, "energy --by meter", "node,joules,copies\na,320,2\nb,120,1\n");
  g_assert_false(test_has_note(trace, "energy", "disagree"));
  test_assert_view(trace, "counters --counter package", "locations,total\n3,\n");
  g_assert_true(test_has_note(trace, "profile --counters", "Several threads of a node read package"));
  test_assert_query(trace, "SELECT scope, sum(joules) AS j FROM energy GROUP BY 1",
                    "scope,j\nnode,440\nprocess,440\nregion,440\nrun,440\n");
  test_assert_view(trace, "whatif --scale solve=0.5", "joules\n440\n220\n220\n\n\n");
  g_assert_true(test_has_note(trace, "whatif --scale solve=0.5", "saves 220 J, assuming"));
}

static void test_what_is_not_measured_is_said(void) {
  g_autoptr(SlTrace) trace = test_counted_trace(
      METER("package", "J") ON(0, "a") ON(1, "a")
          ON(2, "b") "call,0,0,2,early; call,0,2,4,late; call,1,0,1,early;"
                     "call,2,0,4,late; @0 0 package=0; @0 2 package=200; @1 0 package=0; @1 1 package=10",
      NULL);
  test_assert_view(trace, "energy --by node", "name,joules,waiting_joules\na,200,\nb,,\n");
  test_assert_view(trace, "energy", "name,joules\nearly,200\n");
  static const char *const notes[] = {"1 of 2 nodes has no meter", "only 50.0 %", "disagree"};
  for (guint i = 0; i < G_N_ELEMENTS(notes); i++)
    g_assert_true(test_has_note(trace, "energy", notes[i]));
  g_autoptr(SlTrace) plain = test_counted_trace("call,0,0,1,solve", NULL);
  test_assert_refusal(plain, "energy", "no counter of energy");
}

static void test_nested_meters_count_once(void) {
  static const char *const cases[][2] = {
      {"rapl:::PACKAGE_ENERGY:PACKAGE0=100e9 rapl:::PACKAGE_ENERGY:PACKAGE1=50e9 "
       "rapl:::PP0_ENERGY:PACKAGE0=70e9 "
       "rapl:::DRAM_ENERGY:PACKAGE0=7e9",
       "157"},
      {"power/energy-pkg/=8589934592 power/energy-cores/=4294967296 power/energy-psys/=0", "2"},
      {"cray_pm:::PM_ENERGY:NODE=500 cray_pm:::PM_ENERGY:CPU=200 cray_pm:::PM_ENERGY:ACCEL0=100", "500"},
      {"rocm_smi:::energy_count:device=0=9e6 rocm_smi:::current_socket_power:device=0=8e6 "
       "rapl:::PACKAGE_ENERGY:PACKAGE0=1e9",
       "10"},
  };
  for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autofree char *expected = g_strdup_printf("joules\n%s\n", cases[i][1]);
    g_autoptr(SlTrace) trace = test_one_call(cases[i][0]);
    test_assert_view(trace, "energy", expected);
    if (i == 0)
      test_assert_view(trace, "energy --meter '*DRAM*'", "joules\n7\n");
    test_assert_refusal(trace, "energy --meter none", "No meter");
  }
}

/* 100 W for 4 s. */
static void test_wrapping(void) {
  static const char *const cases[][3] = {
      {"uJ", "261993328850 262093328850 50000000 150000000 250000000", "400"},
      {"J", "65386 65486 50 150 250", "400"},
      {"J", "40000 40100 50 150 250", "300"}, /* A reset, not a wrap. */
  };
  for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(GString) rows = g_string_new(NULL);
    g_string_printf(rows, METER("package", "%s") "call,0,0,4,solve", cases[i][0]);
    g_auto(GStrv) readings = g_strsplit(cases[i][1], " ", -1);
    for (guint time = 0; readings[time]; time++)
      g_string_append_printf(rows, ";@0 %u package=%s", time, readings[time]);
    g_autoptr(SlTrace) trace = test_counted_trace(rows->str, NULL);
    g_autofree char *expected = g_strdup_printf("joules,watts\n%s,100\n", cases[i][2]);
    test_assert_view(trace, "energy", expected);
    test_assert_view(trace, "counters --counter Power*", "mean\n100\n");
    g_assert_cmpint(test_has_note(trace, "energy", "no wrap-around"), ==, i == 2);
  }
}

static void test_gpu_power_goes_to_kernels(void) {
  g_autoptr(SlTrace) trace = test_script_trace(
      "thread 0.0; 0 enter main; 0 counter nvml:::A100:device_0:power 50000;"
      "1 counter nvml:::A100:device_0:power 300000; 3 counter nvml:::A100:device_0:power 50000;"
      "4 counter nvml:::A100:device_0:power 50000; 4 leave; stream 0.1; 1 enter kernel; 3 leave");
  test_assert_view(trace, "energy", "name,joules,waiting_joules\nkernel,600,\n(GPUs without work),100,\n");
}

/* Two nodes, each at 40 W and 20 W for each of its ranks, while they read and write. The meters wrap. */
static void test_phases_of_the_example(void) {
  g_autoptr(SlTrace) trace = test_made_up_example();
  test_assert_query(
      trace, "SELECT name, round(watts / 10) * 10 AS w FROM energy WHERE scope = 'phase' AND name <> 'Loop'",
      "name,w\nStart-up,160\nShutdown,160\n");
  test_assert_query(
      trace,
      "SELECT count(DISTINCT j) AS n, count(*) AS scopes FROM (SELECT round(sum(joules), 6) AS j FROM energy "
      "GROUP BY scope UNION ALL SELECT round(sum(joules), 6) FROM meters)",
      "n,scopes\n1,6\n");
}

void test_add_energy(void) {
  g_test_add_func("/energy/a-meter-is-shared", test_a_meter_is_shared);
  g_test_add_func("/energy/what-is-not-measured-is-said", test_what_is_not_measured_is_said);
  g_test_add_func("/energy/nested-meters-count-once", test_nested_meters_count_once);
  g_test_add_func("/energy/wrapping", test_wrapping);
  g_test_add_func("/energy/gpu-power-goes-to-kernels", test_gpu_power_goes_to_kernels);
  g_test_add_func("/energy/phases-of-the-example", test_phases_of_the_example);
}
