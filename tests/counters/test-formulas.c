#include "analysis/findings/stored.h"
#include "analysis/formulas/deriving.h"
#include "analysis/timeline/counter-columns.h"
#include "core/error.h"
#include "tests/counters/suites.h"
#include "views/scene/shapes.h"

#include <math.h>

/* `solve` has an IPC of 3 in 100 cycles and of 1 in 900, on two processes: 1.2, where the mean is 2. */
static const char two_ranks[] =
    "call,0,0,3,main; call,0,0,1,solve; call,0,1,2,sleep; call,1,0,1,main; call,1,0,1,solve;"
    "@0 0 PAPI_TOT_INS=0 PAPI_TOT_CYC=0; @0 1 PAPI_TOT_INS=300 PAPI_TOT_CYC=100;"
    "@0 2 PAPI_TOT_INS=300 PAPI_TOT_CYC=100; @0 3 PAPI_TOT_INS=2300 PAPI_TOT_CYC=1100;"
    "@1 0 PAPI_TOT_INS=0 PAPI_TOT_CYC=0; @1 1 PAPI_TOT_INS=900 PAPI_TOT_CYC=900";

static void test_a_ratio_is_that_of_its_sums(void) {
  g_autoptr(SlTrace) trace = test_counted_trace(two_ranks, NULL);
  test_assert_view(trace, "counters --counter IPC",
                   "total,min,mean,max,formula\n,1,1.6,3,PAPI_TOT_INS / PAPI_TOT_CYC\n");
  test_assert_view(trace, "counters --counter IPC --by location --to 2s", "process,mean\n0,3\n1,1\n");
  test_assert_view(trace, "profile --by region --counters",
                   "region,exclusive_IPC\nsolve,1.2\nmain,2\nsleep,\n");
  test_assert_view(trace, "profile --counters", "inclusive_IPC\n1.6\n1.2\n\n");
  test_assert_query(
      trace, "SELECT scope, process, value FROM derived_counters WHERE region = 'solve' OR scope = 'run'",
      "scope,process,value\nrun,,1.6\nlocation,0,3\nlocation,1,1\ncallpath,,1.2\nregion,,1.2\n");
}

static double column_mean(const SlTrace *trace, const char *name, SlRange range) {
  guint32 counter = sl_trace_find_counter(trace, name);
  const SlCounterIndex *index = sl_counter_index_get(trace, counter, NULL, NULL);
  SlCounterColumn column = SL_EMPTY_COUNTER_COLUMN;
  for (const SlProcess *process = trace->processes; process < trace->processes + trace->n_processes;
       process++)
    for (guint32 i = 0; i < process->counts.counter_series; i++)
      if (sl_series_carries(trace, process, &sl_process_records(process)->counter_series[i], counter))
        sl_counter_columns_add(index, trace, process, i, (SlGrid){range, 1}, &column);
  return sl_counter_column_mean(column);
}

static void test_the_timeline_shows_sums_too(void) {
  g_autoptr(SlTrace) trace = test_counted_trace(two_ranks, NULL);
  SlRange first = {sl_trace_time_at(trace, 0), sl_trace_time_at(trace, 1)};
  g_assert_cmpfloat_with_epsilon(column_mean(trace, "IPC", first), 1.2, 1e-9);
  g_assert_true(isnan(column_mean(trace, "IPC", (SlRange){first.to, sl_trace_time_at(trace, 2)})));
  static const char *const commands[] = {"timeline --counter IPC", "timeline --colour counter --counter IPC"};
  for (guint i = 0; i < G_N_ELEMENTS(commands); i++) {
    g_autoptr(SlScene) scene = test_view_scene(trace, commands[i]);
    g_autofree char *text = sl_scene_text(scene);
    g_assert_nonnull(strstr(text, "IPC"));
  }
}

/* Enough readings for summaries. Steps of 3 instructions in 1 cycle and of 1 in 9 take turns. */
static void test_summaries_keep_the_sums(void) {
  g_autoptr(GString) script = g_string_new("thread 0.0\n");
  for (guint i = 0; i <= 10000; i++)
    g_string_append_printf(script, "%u counter instructions %u; %u counter cycles %u\n", i,
                           i / 2 * 4 + i % 2 * 3, i, i / 2 * 10 + i % 2);
  g_autoptr(SlTrace) recorded = test_script_trace(script->str);
  g_autoptr(SlTrace) trace = sl_trace_derive_counters(recorded, NULL, NULL);
  g_assert_cmpfloat_with_epsilon(column_mean(trace, "IPC", trace->span), 0.4, 1e-9);
}

static void test_each_tools_names_are_known(void) {
  static const char *const pairs[][2] = {
      {"instructions:u", "cycles:u"},
      {"cpu_core/instructions/", "cpu_core/cpu-cycles/u"},
      {"perf::INSTRUCTIONS", "perf::CYCLES:u=1:k=0"},
      {"INST_RETIRED:ANY_P", "skx::CPU_CLK_UNHALTED:THREAD_P"},
      {"armv8_pmuv3_0/inst_retired/", "armv8_pmuv3_0/cpu_cycles/"},
      {"ex_ret_instr", "ls_not_halted_cyc:ppp"},
  };
  for (guint i = 0; i < G_N_ELEMENTS(pairs); i++) {
    g_autofree char *rows =
        g_strdup_printf("@0 0 %s=0 %s=0; @0 1 %s=6 %s=4", pairs[i][0], pairs[i][1], pairs[i][0], pairs[i][1]);
    g_autoptr(SlTrace) trace = test_counted_trace(rows, NULL);
    test_assert_view(trace, "counters --counter IPC", "mean\n1.5\n");
  }
  g_autoptr(SlTrace) trace = test_counted_trace(
      "@0 0 fp_arith_inst_retired.scalar_double=0 fp_arith_inst_retired.128b_packed_double=0 "
      "fp_arith_inst_retired.256b_packed_double=0 L1-dcache-loads=0 L1-dcache-load-misses=0;"
      "@0 2 fp_arith_inst_retired.scalar_double=2 fp_arith_inst_retired.128b_packed_double=10 "
      "fp_arith_inst_retired.256b_packed_double=100 L1-dcache-loads=50 L1-dcache-load-misses=5",
      NULL);
  test_assert_view(trace, "counters --counter FLOP/s", "mean\n211\n");
  test_assert_view(trace, "counters --counter '*ratio'", "counter,mean\nL1 miss ratio,0.1\n");
}

/* Over 4 s: a gains 8, a-b 2, b 4, and the level stands at 10 for 1 s and at 30 for 3. */
static const char mixed[] = "define_counter,,,,level,,\"mode: 'absolute', timing: 'until_next'\";"
                            "@0 0 a=0 b=0 a-b=0 level=10; @0 1 a=5 level=30; @0 4 a=8 b=4 a-b=2 level=0";

static void test_own_formulas(void) {
  static const char *const cases[][2] = {
      {"x = a / b * 3", ",6"},
      {"x = a / (b * 4) - -1", ",1.5"},
      {"x = a - b", "4,1"},
      {"x = a-b", "2,0.5"},
      {"x = \"a-b\" + b-a", "-2,-0.5"},
      {"x [J] = level * seconds", "100,25"},
      {"x = a / seconds + level", ",27"},
      {"x = max(b - a, 0) / a + min(1, 2, 3)", ",1"},
      {"x = absent / a | b / a", ",0.5"},
      {"y = 2 * b\nx = a / Y", ",1"},
      {"x = a / b\nx = b / a", ",0.5"},
      {"x = a / (b - b)", ","},
  };
  for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(SlTrace) trace = test_counted_trace(mixed, cases[i][0]);
    g_autofree char *expected = g_strdup_printf("total,mean\n%s\n", cases[i][1]);
    test_assert_view(trace, "counters --counter x", expected);
  }
}

static void test_wrong_formulas_are_named(void) {
  g_autoptr(SlTrace) trace = test_counted_trace(mixed, NULL);
  g_autofree char *brackets = g_strnfill(100000, '('), *deep = g_strconcat("x = ", brackets, NULL);
  const char *const cases[][2] = {
      {"a / b", "NAME = FORMULA"}, {"x = a /", "at the end"},        {"x = (a", "“)”"},
      {"x = a b", "An operator"},  {"x = log(a)", "min and max"},    {"x = \"a", "is expected"},
      {"x = c / a", "named c."},   {"x = a + 1", "grows with time"}, {"x = a * b", "zoom"},
      {"x = 3", "no counter"},     {"a = b", "already named a"},     {"y = x\nx = y", "named"},
      {deep, "too deeply"},
  };
  for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(GError) error = NULL;
    g_assert_false(sl_check_last_formula(trace, cases[i][0], &error));
    if (!strstr(error->message, cases[i][1]))
      g_error("“%s” does not say “%s”.", error->message, cases[i][1]);
  }
  /* A project's formula must not keep a run without its counters shut. */
  g_autoptr(SlTrace) lacking = test_counted_trace(mixed, "x = c / a");
  g_assert_cmpuint(sl_problems_count(lacking->problems, "formula_left_out"), ==, 1);
}

/* The misses are counted only in the first second, when 100 of the 1,000 instructions run. */
static void test_only_shared_time_counts(void) {
  g_autoptr(SlTrace) trace =
      test_counted_trace("@0 0 PAPI_TOT_INS=0 PAPI_L1_DCM=0; @0 1 PAPI_TOT_INS=100 PAPI_L1_DCM=5;"
                         "@0 2 PAPI_TOT_INS=1000; @1 0 PAPI_TOT_INS=0; @1 2 PAPI_TOT_INS=7",
                         NULL);
  test_assert_view(trace, "counters --counter 'L1 MPKI'", "locations,mean\n1,50\n");
}

static void test_a_kept_diagnosis_goes_by_the_formulas(void) {
  g_autoptr(SlRuleSet) rules = sl_rule_set_new(NULL, NULL, NULL);
  g_autoptr(SlTrace) plain = test_counted_trace(two_ranks, NULL),
                     changed = test_counted_trace(two_ranks, "IPC = 9 * instructions / cycles");
  g_autofree char *one = sl_diagnosis_key(plain, rules, &(SlDiagnosisOptions){0}),
                  *other = sl_diagnosis_key(changed, rules, &(SlDiagnosisOptions){0});
  g_assert_false(g_str_equal(one, other));
}

void test_add_formulas(void) {
  g_test_add_func("/formulas/a-kept-diagnosis-goes-by-the-formulas",
                  test_a_kept_diagnosis_goes_by_the_formulas);
  g_test_add_func("/formulas/a-ratio-is-that-of-its-sums", test_a_ratio_is_that_of_its_sums);
  g_test_add_func("/formulas/the-timeline-shows-sums-too", test_the_timeline_shows_sums_too);
  g_test_add_func("/formulas/summaries-keep-the-sums", test_summaries_keep_the_sums);
  g_test_add_func("/formulas/each-tools-names-are-known", test_each_tools_names_are_known);
  g_test_add_func("/formulas/own-formulas", test_own_formulas);
  g_test_add_func("/formulas/wrong-formulas-are-named", test_wrong_formulas_are_named);
  g_test_add_func("/formulas/only-shared-time-counts", test_only_shared_time_counts);
}
