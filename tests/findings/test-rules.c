/* Each built-in rule has a trace in which it fires, and a like one in which it is measured and does not. */
#include "analysis/findings/ranking.h"
#include "analysis/formulas/deriving.h"
#include "table/text.h"
#include "tests/support/cli.h"
#include "tests/support/scratch.h"
#include "tests/waits/scripts.h"
#include "views/catalog.h"
#include "views/findings/findings.h"

#include <math.h>

/* clang-format off */
#define BARRIER(from, to) HOLDING(from, "MPI_Barrier", "barrier", to)
#define STEP(rank, name, busy, end) "thread " #rank ".0;" CALL(0, name, busy) BARRIER(busy, end)
#define BALANCED STEP(0, "solve", 99, 100) STEP(1, "solve", 99, 100)
#define LATE_SEND "thread 0.0;" CALL(0, "solve", 50) SEND(50, "1", 51) "thread 1.0;" RECEIVE(0, "0", 51)
#define EXCHANGE(first, second, busy)                                   \
  "thread 0.0 " first ";" CALL(0, "solve", busy) SEND(busy, "1", 100)   \
  "thread 1.0 " second ";" CALL(0, "solve", busy) RECEIVE(busy, "0", 100)
#define PROMPT_SEND EXCHANGE("a", "b", 99)
#define TEAM(serial, first, second)                                                                   \
  "thread 0.0;" CALL(0, "setup", serial) #serial " fork;" #serial " team 1;"                          \
  CALL(serial, "solve", first) TEAM_BARRIER(first, 100) "100 disband; 100 join;"                      \
  "thread 0.1;" #serial " team 1;" CALL(serial, "solve", second) TEAM_BARRIER(second, 100) "100 disband;"
#define LOCKS(asks)                                                                                   \
  "thread 0.0;" HOLDING(0, "omp_set_lock", "acquire 1 0", 0) CALL(0, "update", 50) HOLDING(50, "omp_unset_lock", "release 1 0", 50) \
  "thread 0.1;" HOLDING(asks, "omp_set_lock", "acquire 1 1", 50) HOLDING(100, "omp_unset_lock", "release 1 1", 100)
#define POSIX_BARRIER(busy)                                                                           \
  "thread 0.0;" CALL(0, "solve", busy) CALL(busy, "pthread_barrier_wait", 100)                        \
  "thread 0.1;" CALL(0, "solve", 100) CALL(100, "pthread_barrier_wait", 100)
#define WRITING(busy, bytes) "thread 0.0;" CALL(0, "solve", busy) #busy " enter write;" #busy " write; 100 written " #bytes "; 100 leave;"
#define KERNEL(start) "thread 0.0;" CALL(0, "prepare", start) CALL(start, "cudaDeviceSynchronize", 100) "stream 0.1;" CALL(start, "kernel", 100)
#define TRAINING(name, first, second)                                                                 \
  "thread 0.0;" CALL(0, name, first) CALL(first, "gloo:all_reduce", 100)                              \
  "thread 1.0;" CALL(0, name, second) CALL(second, "gloo:all_reduce", 100)
#define COUNTED(cycles, misses)                                                                       \
  "thread 0.0; 0 counter PAPI_TOT_INS 0; 0 counter PAPI_TOT_CYC 0; 0 counter PAPI_L3_TCM 0; 0 enter solve;" \
  "100 counter PAPI_TOT_INS 1000; 100 counter PAPI_TOT_CYC " #cycles "; 100 counter PAPI_L3_TCM " #misses "; 100 leave"
#define STALLED(cycles)                                                                               \
  "thread 0.0; 0 counter cycles 0; 0 counter PAPI_MEM_SCY 0; 0 enter solve;"                          \
  "100 counter cycles 100; 100 counter PAPI_MEM_SCY " #cycles "; 100 leave"
#define ALLOCATION "thread 0.0; 0 enter grow; 0 enter malloc; 0 allocate 64 2097152; 1 leave; 1 leave;"
#define STARTING(busy) "thread 0.0;" CALL(0, "MPI_Init", busy) CALL(busy, "solve", 20) BARRIER(20, 20) \
                       "thread 1.0;" CALL(0, "MPI_Init", busy) CALL(busy, "solve", 20) BARRIER(20, 20)
#define SAMPLES(latency, level) "variable,time (s),latency,level\ngrid,0," #latency "," level "\n"

typedef struct {
  const char *rule;
  /* A script, a table of memory samples, or the name of a recorded trace. */
  const char *firing, *quiet;
  const char *explanation; /* A part of it. */
  guint repeats;           /* Of the script's 100 seconds, or of the table's row. */
  double slowing;          /* Of the firing script: how much longer each round takes than the one before. */
} Case;

static const Case cases[] = {
    {"extra_work", STEP(0, "refine", 50, 51) "thread 1.0;" BARRIER(0, 51), BALANCED,
     "refine on Rank 0 keeps the other ranks waiting for 50.0 s, 49.0 % of all time."},
    {"load_imbalance", STEP(0, "solve", 60, 100) STEP(1, "solve", 100, 100), BALANCED,
     "for 40.0 s, 20.0 % of all time. Rank 1 causes 100.0 % of that: it spends 100 s there, and the average rank 80.0 s."},
    {"serialisation",
     "thread 0.0;" CALL(0, "solve", 50) SEND(50, "1", 50) BARRIER(50, 100)
     "thread 1.0;" RECEIVE(0, "0", 50) CALL(50, "solve", 100) BARRIER(100, 100), BALANCED,
     "solve keeps ranks waiting for 100 s, 50.0 % of all time"},
    {"late_sender", LATE_SEND, PROMPT_SEND, "MPI_Recv waits 50.0 s for messages that have not been sent yet"},
    {"wrong_order",
     "thread 0.0;" SEND(0, "1 1", 1) CALL(1, "solve", 50) SEND(50, "1 2", 51)
     "thread 1.0;" RECEIVE(2, "0 2", 51) RECEIVE(51, "0 1", 52), LATE_SEND, "MPI_Recv waits 48.0 s for a late message"},
    {"late_receiver", "thread 0.0;" SEND(0, "1", 51) "thread 1.0;" CALL(0, "solve", 50) RECEIVE(50, "0", 51), LATE_SEND,
     "MPI_Send waits 50.0 s for receives"},
    {"collective_wait", STEP(0, "solve", 60, 100) STEP(1, "solve", 100, 100), BALANCED, "MPI_Barrier waits 40.0 s"},
    {"rma_wait", "onesided",
     "thread 0.0;" CALL(0, "MPI_Win_fence", 1) BARRIER(1, 2) "thread 1.0;" CALL(0, "MPI_Win_fence", 1) BARRIER(1, 2),
     "MPI_Win_fence"},
    {"mpi_cost", STEP(0, "solve", 60, 100) STEP(1, "solve", 60, 100), BALANCED,
     "MPI_Barrier takes 80.0 s beyond waiting for other ranks, 40.0 % of all time."},
    {"slow_startup", STARTING(10), STARTING(4), "MPI_Init takes 10.0 s on the average rank"},
    {"small_messages", EXCHANGE("a", "a", 80), PROMPT_SEND, "200 messages, 100.0 % of all, are smaller than 1 KiB", 200},
    {"between_nodes", EXCHANGE("a", "b", 80), EXCHANGE("a", "a", 80) "thread 2.0 b;" CALL(0, "solve", 100),
     "8 B of messages, 100.0 % of all bytes, go from one node to another"},
    {"openmp_imbalance", TEAM(0, 70, 100), TEAM(0, 100, 100), "30.0 s, 15.0 % of all time. Rank 0, thread #1"},
    {"openmp_serial", TEAM(40, 100, 100), TEAM(0, 100, 100), "setup runs on one thread and leaves the others idle for 40.0 s"},
    {"lock_contention", LOCKS(10), LOCKS(50), "omp_set_lock waits 40.0 s for a lock"},
    {"lock_holder", LOCKS(10), LOCKS(50), "update runs while a lock or an ordered section is held, and keeps other threads waiting for 40.0 s"},
    {"thread_imbalance", POSIX_BARRIER(70), POSIX_BARRIER(100), "solve keeps other threads waiting for 30.0 s"},
    {"thread_wait", POSIX_BARRIER(70), POSIX_BARRIER(100), "pthread_barrier_wait waits 30.0 s, 15.0 % of all time. A POSIX barrier"},
    {"message_wait",
     "thread 0.0;" CALL(0, "solve", 50) SEND(50, "1", 51) "thread 1.0;" CALL(0, "MPI_Probe", 51) RECEIVE(51, "0", 51), LATE_SEND,
     "is on Rank 1. This waiting is not recorded, but inferred"},
    {"mpi_overhead", "thread 0.0;" CALL(0, "MPI_Type_commit", 50) BARRIER(50, 51) STEP(1, "solve", 50, 51), BALANCED,
     "MPI_Type_commit takes 50.0 s"},
    {"unexplained_time", "thread 0.0;" CALL(0, "MPI_Recv", 100) "thread 1.0;" CALL(0, "solve", 100), BALANCED,
     "MPI_Recv takes 100 s that is not explained"},
    {"uneven_ranks", "thread 0.0;" CALL(0, "solve", 60) "thread 1.0;" CALL(0, "solve", 100), BALANCED,
     "Rank 1 works 20.0 s longer than the average rank"},
    {"small_io", WRITING(95, 512), WRITING(95, 1048576), "100 file writes move only 512 B each and take 500 s", 100},
    {"io_time", WRITING(50, 1048576), WRITING(95, 1048576), "files takes 50.0 s, 50.0 % of all time"},
    {"idle_gpu", KERNEL(60), KERNEL(5), "for 60.0 s, 60.0 % of the time. The host spends 60.0 s of that in prepare."},
    {"host_sync", KERNEL(60), KERNEL(1), "cudaDeviceSynchronize stops the host 4 times until the GPU has caught up. The GPU then idles for 120 s", 4},
    {"launch_bound", "training/small-kernels.json", KERNEL(60), "20 of them take 10.0 µs on average, and the short gaps between them add up to 800 µs"},
    {"pageable_copies", "training/small-kernels.json", "formats/two-steps.json", "not pinned take 1.00 ms"},
    {"slow_data_loader", TRAINING("load_batch", 60, 99), TRAINING("solve", 60, 99), "Loading batches takes 99.0 s"},
    {"straggler", TRAINING("solve", 60, 99), TRAINING("solve", 99, 99), "Ranks wait 39.0 s for one that is late because of solve"},
    {"exposed_communication", TRAINING("solve", 60, 70), TRAINING("solve", 60, 99), "holds the run up for 30.0 s"},
    {"pipeline_bubble", "training/pipeline_stage", TRAINING("solve", 60, 99), "The stages wait"},
    {"low_ipc", COUNTED(4000, 1), COUNTED(500, 1), "solve completes only 0.250 instructions per cycle"},
    {"cache_misses", COUNTED(500, 50), COUNTED(500, 1), "solve has 50 cache misses (LLC MPKI)"},
    {"memory_bound", STALLED(60), STALLED(20), "solve is bound by memory. Waiting for memory takes 60.0 % of its cycles: 60.0 s"},
    {"hot_line", "heat", "formats/perf/stacks.txt", "Line 24 of ./heat.c takes"},
    {"heavy_variable", SAMPLES(200, "local RAM"), SAMPLES(4, "L1"), "grid accounts for 100.0 % of all sampled memory latency, at 200 cycles", 100},
    {"remote_variable", SAMPLES(300, "remote RAM"), SAMPLES(200, "local RAM"), "100.0 % of the traffic to grid", 100},
    {"memory_leak", ALLOCATION, ALLOCATION "2 free 64", "2.00 MiB of the 2.00 MiB that grow allocates"},
    {"slow_stretch", "hybrid", "pipeline", "In iterations 62 to 77, MPI Rank 1 computes"},
    {"drift", BALANCED, BALANCED, "grow steadily slower", 100, 0.005},
};
/* clang-format on */

static SlTrace *repeat_script(const char *script, guint count, double slowing) {
  g_autoptr(GString) text = g_string_new(NULL);
  g_auto(GStrv) threads = g_regex_split_simple(";(?=thread |stream )", script, 0, 0);
  for (char **thread = threads; *thread; thread++) {
    g_auto(GStrv) statements = g_strsplit(*thread, ";", -1);
    g_string_append_printf(text, "%s;", statements[0]);
    for (guint round = 0; round < count; round++)
      for (char **statement = statements + 1; *statement; statement++) {
        char *rest = NULL;
        double rounds = round + g_ascii_strtod(*statement, &rest) / 100;
        if (rest != *statement)
          g_string_append_printf(text, "%.0f%s;", 100 * rounds * (1 + slowing * rounds / 2), rest);
      }
  }
  return test_script_trace(text->str);
}

static SlTrace *repeat_sample(const char *table, guint count) {
  g_autoptr(GString) text = g_string_new(table);
  for (guint i = 1; i < count; i++)
    g_string_append(text, strchr(table, '\n') + 1);
  g_autofree char *path = g_build_filename(test_scratch(), "samples.csv", NULL);
  g_assert_true(g_file_set_contents(path, text->str, -1, NULL));
  return test_open_trace(path);
}

static SlDiagnosis *diagnose(const char *source, guint repeats, double slowing) {
  g_autoptr(SlTrace) recorded = strchr(source, ';')   ? repeat_script(source, MAX(repeats, 1), slowing)
                                : strchr(source, ',') ? repeat_sample(source, repeats)
                                                      : test_open_trace(source);
  g_autoptr(SlTrace) trace = sl_trace_derive_counters(recorded, NULL, NULL);
  g_autoptr(SlFilter) filter = sl_filter_new(trace);
  SlDiagnosis *diagnosis = sl_diagnose_request(&(SlRequest){trace, filter}, NULL, NULL);
  g_auto(GStrv) faults = sl_diagnosis_faults(diagnosis);
  g_assert_cmpstr(faults[0], ==, NULL);
  return diagnosis;
}

static const SlOutcome *outcome_of(const SlDiagnosis *diagnosis, const char *rule) {
  guint index = 0;
  g_assert_true(
      g_ptr_array_find(diagnosis->rules->rules, sl_rules_find(diagnosis->rules->rules, rule), &index));
  return &g_array_index(diagnosis->outcomes, SlOutcome, index);
}

static gboolean shows_number(const SlTable *table, const char *number) {
  g_autofree char *escaped = g_regex_escape_string(number, -1),
                  *pattern = g_strdup_printf("(?<![0-9.,])%s(?![0-9]|[.,][0-9])", escaped);
  g_autoptr(GRegex) within = g_regex_new(pattern, 0, 0, NULL);
  for (guint column = 0; column < sl_table_n_columns(table); column++) {
    if (g_regex_match(within, sl_table_column(table, column)->title, 0, NULL))
      return TRUE;
    for (guint row = 0; row < sl_table_n_rows(table); row++) {
      g_autofree char *cell = sl_table_format_cell(table, row, column);
      if (column == 0 ? g_regex_match(within, cell, 0, NULL) : g_str_equal(cell, number))
        return TRUE;
    }
  }
  return FALSE;
}

/* The totals of the evidence are sums of its own rows, so they agree with the finding only if both are right.
 */
static void assert_numbers_are_found_again(const SlDiagnosis *diagnosis, const GPtrArray *findings) {
  g_autoptr(GRegex) numbers =
      g_regex_new("(?<=^| )[0-9]([0-9,.]*[0-9])?( (%|[mµn]?s\\b|([KMG]i)?B\\b))?", 0, 0, NULL);
  g_autoptr(SlFilter) filter = sl_filter_new(diagnosis->trace);
  for (guint i = 0; i < findings->len; i++) {
    const SlFinding *finding = findings->pdata[i];
    g_assert_cmpfloat(isnan(finding->gain) ? 0 : finding->gain, >=, 0);
    g_autoptr(SlOptions) options = sl_evidence_options(diagnosis->trace, finding);
    g_autoptr(GError) error = NULL;
    g_autoptr(SlTable) further =
        sl_view_find(finding->rule->view)
            ->tabulate(&(SlRequest){diagnosis->trace, filter, NULL, finding->place}, &error);
    if (!further)
      g_test_fail_printf("%s leads on to %s: %s", finding->rule->name, finding->rule->view, error->message);
    g_clear_error(&error);
    g_autoptr(SlTable) table =
        finding->rule->evidence
            ? sl_evidence_view.tabulate(&(SlRequest){diagnosis->trace, filter, options}, &error)
            : sl_table_ref(further);
    g_assert_no_error(error);
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(numbers, finding->explanation, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
      g_autofree char *number = g_match_info_fetch(match, 0);
      if (!shows_number(table, number))
        g_test_fail_printf("The evidence of %s lacks %s: %s", finding->rule->name, number,
                           finding->explanation);
    }
    assert_numbers_are_found_again(diagnosis, finding->symptoms);
  }
}

static void test_evidence_of_trace(gconstpointer name) {
  g_autoptr(SlDiagnosis) diagnosis = diagnose(name, 1, 0);
  assert_numbers_are_found_again(diagnosis, diagnosis->findings);
}

/* With -m thorough, the further arguments name more traces. */
static void add_evidence_tests(char **more) {
  static char *const recorded[] = {"threads", "heap", "sampled", NULL};
  for (char *const *name = g_test_thorough() ? more : recorded; *name; name++) {
    g_autofree char *path = g_strconcat("/rules/evidence/", *name + (**name == '/'), NULL);
    g_test_add_data_func(path, *name, test_evidence_of_trace);
  }
}

static void test_rule(gconstpointer data) {
  const Case *tried = data;
  g_autoptr(SlDiagnosis) firing = diagnose(tried->firing, tried->repeats, tried->slowing),
                         quiet = diagnose(tried->quiet, tried->repeats, 0);
  g_assert_cmpstr(sl_outcome_name(outcome_of(firing, tried->rule)->kind), ==, "found");
  test_assert_contains(outcome_of(firing, tried->rule)->worst->explanation, tried->explanation);
  g_assert_cmpstr(sl_outcome_name(outcome_of(quiet, tried->rule)->kind), ==, "not_found");
  assert_numbers_are_found_again(firing, firing->findings);
}

static void test_every_rule_is_covered(void) {
  g_autoptr(SlRuleSet) set = sl_rule_set_new(NULL, NULL, NULL);
  g_autofree char *path = g_test_build_filename(G_TEST_DIST, "docs", "findings.md", NULL), *manual = NULL;
  g_assert_true(g_file_get_contents(path, &manual, NULL, NULL));
  g_assert_cmpuint(set->rules->len, ==, G_N_ELEMENTS(cases));
  for (guint i = 0; i < set->rules->len; i++) {
    const SlRule *rule = set->rules->pdata[i];
    g_autofree char *row = g_strdup_printf("| `%s` |", rule->name);
    test_assert_contains(manual, row);
    g_assert_nonnull(sl_view_find(rule->view));
    for (char **cause = rule->explained_by; *cause; cause++)
      g_assert_nonnull(sl_rules_find(set->rules, *cause));
  }
}

static void test_a_balanced_run_is_healthy(void) {
  g_autoptr(SlDiagnosis) diagnosis = diagnose(BALANCED, 50, 0);
  g_auto(SlVerdict) verdict = sl_diagnosis_verdict(diagnosis);
  g_assert_cmpuint(diagnosis->findings->len, ==, 0);
  g_assert_cmpstr(verdict.headline, ==, "This run is healthy");
  g_assert_cmpint(outcome_of(diagnosis, "idle_gpu")->kind, ==, SL_OUTCOME_NOT_MEASURABLE);
}

/* No thread waits, and no rank is longer than another. */
static void test_an_inefficient_run_is_not_healthy(void) {
  g_autoptr(SlDiagnosis) diagnosis =
      diagnose(STEP(0, "solve", 100, 100) "thread 0.1;" CALL(0, "solve", 1)
                   STEP(1, "solve", 100, 100) "thread 1.1;" CALL(0, "solve", 1),
               1, 0);
  g_auto(SlVerdict) verdict = sl_diagnosis_verdict(diagnosis);
  test_assert_contains(verdict.headline, "the parallel efficiency is only 50.5 %");
}

static void test_calls_alone_do_not_prove_health(void) {
  g_autoptr(SlDiagnosis) diagnosis =
      diagnose("thread 0.0;" CALL(0, "solve", 100) "thread 1.0;" CALL(0, "solve", 100), 1, 0);
  g_auto(SlVerdict) verdict = sl_diagnosis_verdict(diagnosis);
  g_assert_cmpint(verdict.kind, ==, SL_VERDICT_UNCLEAR);
}

/* The 4 s of waiting are 1 % of all time, and 10 % of that after MPI_Init. */
static void test_startup_is_left_out(void) {
  g_autoptr(SlDiagnosis) diagnosis = diagnose("thread 0.0;" CALL(0, "MPI_Init", 180) CALL(180, "solve", 200)
                                                  BARRIER(200, 200) "thread 1.0;" CALL(0, "MPI_Init", 180)
                                                      CALL(180, "solve", 196) BARRIER(196, 200),
                                              1, 0);
  test_assert_contains(diagnosis->scope.sentence, "Starting and ending MPI take 90.0 % of the run");
  const SlFinding *imbalance = outcome_of(diagnosis, "load_imbalance")->worst;
  g_assert_cmpfloat(imbalance->share, ==, 0.1);
  g_assert_cmpfloat(imbalance->gain, ==, 2);
  g_assert_cmpint(outcome_of(diagnosis, "slow_startup")->kind, ==, SL_OUTCOME_FOUND);
  assert_numbers_are_found_again(diagnosis, diagnosis->findings);
}

/* Rank 1 waits for 40 s, but half of that is work that it would have to take over. */
static void test_gain_is_not_summed_waiting(void) {
  g_autoptr(SlDiagnosis) diagnosis = diagnose(STEP(0, "solve", 100, 100) STEP(1, "solve", 60, 100), 1, 0);
  g_assert_cmpuint(diagnosis->findings->len, ==, 1);
  const SlFinding *finding = diagnosis->findings->pdata[0];
  g_assert_cmpfloat(finding->severity, ==, 40);
  g_assert_cmpfloat(finding->gain, ==, 20);
  g_assert_true(finding->symptoms->pdata[0] == outcome_of(diagnosis, "collective_wait")->worst);
}

/* Rank 0 alone runs three regions, for 10, 30 and 20 s, and each keeps rank 1 waiting as long. */
static void test_like_findings_share_a_card(void) {
  g_autoptr(SlDiagnosis) diagnosis = diagnose(
      "thread 0.0;" CALL(0, "a", 10) BARRIER(10, 10) CALL(10, "b", 40) BARRIER(40, 40) CALL(40, "c", 60)
          BARRIER(60, 60) "thread 1.0;" BARRIER(0, 10) BARRIER(10, 40) BARRIER(40, 60),
      1, 0);
  g_autoptr(GPtrArray) groups = sl_findings_group(diagnosis->findings);
  g_assert_cmpuint(groups->len, ==, 1);
  const GPtrArray *group = groups->pdata[0];
  static const char *const badges[] = {"30.0 s to gain", "20.0 s to gain", "10.0 s to gain"};
  g_assert_cmpuint(group->len, ==, G_N_ELEMENTS(badges));
  for (guint i = 0; i < group->len; i++) {
    g_autofree char *badge = sl_finding_worth_text(group->pdata[i]);
    g_assert_cmpstr(badge, ==, badges[i]);
  }
  g_auto(SlVerdict) verdict = sl_diagnosis_verdict(diagnosis);
  g_assert_cmpstr(verdict.headline, ==, "1 thing holds this run back");
  assert_numbers_are_found_again(diagnosis, diagnosis->findings);
}

/* Words within a query would reach no translator. */
static void test_queries_hold_no_words(void) {
  g_autoptr(SlRuleSet) set = sl_rule_set_new(NULL, NULL, NULL);
  g_autoptr(GRegex) comments_and_texts = g_regex_new("--.*|'([^']*)'", 0, 0, NULL);
  for (guint i = 0; i < set->rules->len; i++) {
    const SlRule *rule = set->rules->pdata[i];
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(comments_and_texts, rule->query, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
      g_autofree char *text = g_match_info_fetch(match, 1);
      if (text && strchr(text, ' ') && !strpbrk(text, "%*"))
        g_test_fail_printf("The query of %s has the words “%s”.", rule->name, text);
    }
  }
}

int main(int argc, char **argv) {
  test_init_with_scratch(&argc, &argv);
  for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autofree char *name = g_strconcat("/rules/", cases[i].rule, NULL);
    g_test_add_data_func(name, &cases[i], test_rule);
  }
  add_evidence_tests(argv + 1);
  g_test_add_func("/rules/every-rule-is-covered", test_every_rule_is_covered);
  g_test_add_func("/rules/like-findings", test_like_findings_share_a_card);
  g_test_add_func("/rules/no-words-in-queries", test_queries_hold_no_words);
  g_test_add_func("/rules/balanced", test_a_balanced_run_is_healthy);
  g_test_add_func("/rules/calls-alone", test_calls_alone_do_not_prove_health);
  g_test_add_func("/rules/startup", test_startup_is_left_out);
  g_test_add_func("/rules/gain", test_gain_is_not_summed_waiting);
  g_test_add_func("/rules/inefficient", test_an_inefficient_run_is_not_healthy);
  return g_test_run();
}
