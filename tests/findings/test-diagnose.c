/* `diagnose`, rule files, the guided search, and what the summary says of a trace. */
#include "analysis/findings/overview.h"
#include "core/error.h"
#include "tests/support/cli.h"
#include "tests/support/scratch.h"
#include "tests/support/tables.h"
#include "tests/waits/scripts.h"
#include "views/findings/findings.h"

#define HEADER(name) "[Rule]\nVersion=1\nName=" name "\nTitle=T\nNeeds=run\nAdvice=A\n"
#define RULE(name, words, sql) HEADER(name) "Explanation=" words "\n[Query]\n" sql "\n"

static SlTable *findings_of(const char *name, const char *rule_paths) {
  g_autoptr(SlTrace) trace = test_open_trace(name);
  g_autoptr(SlFilter) filter = sl_filter_new(trace);
  g_autoptr(SlDiagnosis) diagnosis =
      sl_diagnose_request(&(SlRequest){trace, filter}, sl_rule_set_new(NULL, rule_paths, NULL), NULL);
  return sl_findings_table(diagnosis);
}

/* Run again without refine_mesh, the program took 0.3945 s less. */
static void test_pipeline_has_one_finding(void) {
  g_autoptr(SlTable) table = findings_of("pipeline", NULL);
  test_assert_table(table, "rule,process,symptoms\nextra_work,2,late_sender;collective_wait\n");
  g_assert_cmpfloat_with_epsilon(test_table_number(table, 0, "gain_s"), 0.3945, 0.02);
  g_assert_cmpfloat_with_epsilon(test_table_number(table, 0, "severity_s"), 2.8, 0.05);
}

/* In each of 100 steps, two ranks run kernels that no other step or rank has, for 10 s. Then `refine` takes 1
 * s on one and 7 s on the other. Evened out, it saves 3 s a step, and nobody waits. */
static void test_waits_that_balancing_removes_are_symptoms(void) {
  g_autoptr(GString) script = g_string_new(NULL);
  for (guint rank = 0; rank < 2; rank++) {
    g_string_append_printf(script, "thread %u.0;", rank);
    for (guint start = 0; start < 100 * 18; start += 18) {
      guint refined = start + (rank ? 17 : 11);
      g_string_append_printf(script, "%u enter kernel_%u_%u; %u leave; %u enter refine; %u leave;", start,
                             rank, start, start + 10, start + 10, refined);
      g_string_append_printf(script, "%u enter MPI_Allreduce; %u nxn; %u leave;", refined, start + 18,
                             start + 18);
    }
  }
  g_autoptr(SlTrace) trace = test_script_trace(script->str);
  g_autoptr(SlFilter) filter = sl_filter_new(trace);
  g_autoptr(SlDiagnosis) diagnosis = sl_diagnose_request(&(SlRequest){trace, filter}, NULL, NULL);
  g_autoptr(SlTable) table = sl_findings_table(diagnosis);
  g_autofree char *text = test_table_text(table, "rule,gain_s,symptoms\n");
  test_assert_contains(text, "\nload_imbalance,300,collective_wait\n");
  g_assert_null(strstr(text, "\ncollective_wait"));
}

static void test_recorded_runs(void) {
  g_autoptr(SlTable) hybrid = findings_of("hybrid", NULL), lammps = findings_of("lammps", NULL);
  test_assert_table(hybrid, "rule,symptoms\nopenmp_imbalance,thread_wait\nopenmp_serial,\nload_imbalance,"
                            "late_sender;slow_stretch\nlock_holder,\n");
  test_assert_table(lammps, "rule\nmpi_cost\nlate_receiver\n");
}

/* In each step refine_mesh takes 10 ms on rank 2, during which the seven others come to wait. */
static void test_shares_of_a_part(void) {
  g_autofree char *waits = test_cli_output("waits pipeline --from 305ms --to 306ms");
  test_assert_contains(waits, "7.00 ms, which is 87.5 %");
  g_autofree char *moment = test_cli_output("diagnose pipeline --from 305ms --to 306ms");
  test_assert_contains(moment, "This is about a part of the run: 0.30500 s to 0.30600 s");
  test_assert_contains(moment, "the run would be 1.00 ms shorter");
  g_autofree char *two = test_cli_output("diagnose pipeline --processes 2-3");
  test_assert_contains(two, "2.80 s, 42.9 %");
  test_assert_contains(two, "a part of the run: processes 2-3.");
  g_autofree char *loop = test_cli_output("diagnose hybrid --phase loop");
  test_assert_contains(loop, "a part of the run: Loop");
  g_autofree char *one = test_cli_output("diagnose pipeline --processes 2");
  g_assert_null(strstr(one, "healthy"));
}

/* For this millisecond, one of the eight ranks is in refine_mesh. */
static void test_evidence_follows_the_selection(void) {
  g_autofree char *moment =
      test_cli_output("evidence pipeline --rule extra_work --about refine_mesh --from 305ms --to 306ms");
  test_assert_contains(moment, " 125 µs\n");
  test_assert_contains(moment, " 1.00 ms\n");
  test_assert_contains(moment, "This is about a part of the run");
}

static char *explain_with(const char *keys) {
  g_autofree char *text =
      g_strconcat(HEADER("own") "Explanation={size_phrase}\n", keys,
                  "[Query]\nSELECT 9 AS severity_s, 'large' AS size_phrase, '{severity_s}' AS name\n", NULL);
  g_autoptr(SlTrace) trace = test_script_trace("thread 0.0;" CALL(0, "solve", 10));
  g_autoptr(SlFilter) filter = sl_filter_new(trace);
  g_autoptr(SlDiagnosis) diagnosis =
      sl_diagnose_request(&(SlRequest){trace, filter}, sl_rule_set_new(text, NULL, NULL), NULL);
  g_auto(GStrv) faults = sl_diagnosis_faults(diagnosis);
  return g_strdup(*faults ? *faults : ((const SlFinding *)diagnosis->findings->pdata[0])->explanation);
}

static void test_phrases(void) {
  static const char *const cases[][2] = {
      {"Phrase.large={name} takes {severity_s}.\n", "{severity_s} takes 9.00 s."},
      {"Phrase.large=It is {size_phrase}.\n", "It is large."},
      {"Phrase.small=Little.\n", "no line “Phrase.large=”"},
      {"", "large"},
      {"Evidence=none\n", "There is no evidence “none”."},
  };
  for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autofree char *text = explain_with(cases[i][0]);
    test_assert_contains(text, cases[i][1]);
  }
}

static void test_version_1(void) {
  g_autofree char *path = g_test_build_filename(G_TEST_DIST, "tests", "findings", "version-1.rule", NULL);
  g_autoptr(SlTable) table = findings_of("pipeline", path);
  test_assert_table(
      table, "rule,process,symptoms\nextra_work,2,late_sender;collective_wait\nlong_region,2,many_calls\n");
  g_assert_cmpstr(sl_table_cell(table, 1, sl_table_find_column(table, "explanation")).text, ==,
                  "refine_mesh in pass_down takes 404 ms in 40 calls, 6.2 % of all time. At half its time, "
                  "the run would be 202 ms shorter.");
}

static void test_wrong_rule_files(void) {
  static const char *const cases[][2] = {
      {"", "A rule is a line"},
      {"[Rule]\nVersion=2\n[Query]\n", "newer version"},
      {HEADER("a") "[Query]\nSELECT 1", "no line “Explanation=”"},
      {RULE("../a", "E", ""), "name of a rule"},
      {RULE("a", "E\nTreshold=1%", ""), "no key “Treshold”"},
      {RULE("a", "E\nThreshold=0.1", ""), "percentage"},
      {RULE("a", "E\nNeeds=nothing", ""), "no table “nothing”"},
      {RULE("a", "E\nCondition=SELECT 1", ""), "go together"},
      {RULE("a", "E", "") RULE("a", "E", ""), "Two rules"},
  };
  for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(GError) error = NULL;
    g_assert_null(sl_rules_parse(cases[i][0], SL_RULE_OF_FILE, &error));
    test_assert_contains(error->message, cases[i][1]);
  }
}

static void test_a_failing_rule_spoils_no_other(void) {
  static const char *const cases[][2] = {
      {RULE("a", "E", "ATTACH ':memory:' AS other"), "can only read"},
      {RULE("a", "E", "SELECT 1"), "severity_s"},
      {RULE("a", "{nothing}", "SELECT 1 AS severity_s"), "{nothing}"},
      {RULE("a", "E",
            "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT max(i) AS severity_s "
            "FROM n"),
       "time limit"},
  };
  g_autoptr(SlTrace) trace = test_script_trace(CHAIN_SCRIPT);
  g_autoptr(SlFilter) filter = sl_filter_new(trace);
  for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autofree char *text = g_strconcat(cases[i][0], RULE("b", "E", "SELECT 1 AS severity_s"), NULL);
    SlRuleSet set = {sl_rules_parse(text, SL_RULE_OF_PROJECT, NULL), g_ptr_array_new()};
    g_autoptr(SlDiagnosis) diagnosis = sl_diagnose(&(SlSqlSource){trace, filter}, g_memdup2(&set, sizeof set),
                                                   &(SlDiagnosisOptions){0.01}, NULL);
    g_auto(GStrv) faults = sl_diagnosis_faults(diagnosis);
    test_assert_contains(faults[0], cases[i][1]);
    g_assert_cmpuint(diagnosis->findings->len, ==, 1);
  }
}

static void save_own_rule(const char *name, const char *text) {
  g_autofree char *path = sl_user_rule_path(name), *folder = g_path_get_dirname(path);
  g_assert_true(g_str_has_prefix(path, test_scratch()));
  g_mkdir_with_parents(folder, 0700);
  g_assert_true(g_file_set_contents(path, text, -1, NULL));
}

static void test_later_rules_win(void) {
  save_own_rule("drift", RULE("drift", "E", ""));
  save_own_rule("mine", RULE("mine", "E", ""));
  save_own_rule("broken", "nonsense");
  g_autoptr(SlRuleSet) set = sl_rule_set_new(RULE("mine", "E", ""), NULL, NULL);
  g_assert_cmpint(sl_rules_find(set->rules, "drift")->origin, ==, SL_RULE_OF_USER);
  g_assert_cmpint(sl_rules_find(set->rules, "mine")->origin, ==, SL_RULE_OF_PROJECT);
  test_assert_contains((char *)set->notes->pdata[0], "broken.rule");
  g_autoptr(TestRun) run = test_run_cli("diagnose pipeline --fail-above 99%%");
  g_assert_cmpint(run->status, ==, 2);
}

static void test_thresholds(void) {
  static const struct {
    const char *threshold;
    int status;
  } cases[] = {{"40%", 3},       {"45%", 0},         {"2s", 3}, {"3s", 0}, {"late_sender=any", 3},
               {"drift=any", 0}, {"nothing=any", 2}, {"10", 2}, {"''", 2}};
  for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(TestRun) run = test_run_cli("diagnose pipeline --fail-above %s", cases[i].threshold);
    g_assert_cmpint(run->status, ==, cases[i].status);
    g_assert_cmpint(strstr(run->out, "refine_mesh on MPI Rank 2") != NULL, ==, cases[i].status != 2);
  }
  g_autoptr(TestRun) run = test_run_cli("diagnose pipeline --fail-above 40%% --format markdown");
  g_assert_cmpint(run->status, ==, 3);
  test_assert_contains(run->out, "\n\n**Failed:** A finding of `extra_work`");
  test_assert_contains(run->out, "\n\n`refine_mesh` on MPI Rank 2");
}

static void test_guided_search(void) {
  g_autoptr(SlTrace) trace =
      test_script_trace("thread 0.0; 0 enter main;" CALL(0, "solve", 9)
                            CALL(9, "write", 10) "10 leave;"
                                                 "thread 1.0; 0 enter main;" CALL(0, "solve", 2)
                                                     CALL(2, "mesh", 3) CALL(3, "MPI_Wait", 10) "10 leave");
  test_assert_view(trace, "search --waiting 40",
                   "focus,holds,share,depth\nMuch computing?,yes,0.6,0\nmain,yes,0.6,1\nsolve,yes,0.55,2\non "
                   "Rank 0,yes,0.9,3\n"
                   "on Rank 1,no,0.2,3\nmesh,no,0.05,2\nMuch waiting or communicating?,no,0.35,0\nMuch "
                   "I/O?,no,0.05,0\n");
  g_autofree char *tree = test_cli_output("search hybrid --top 0");
  test_assert_contains(tree, "in iterations “");
}

static char *doubts_of(SlTrace *taken) {
  g_autoptr(SlTrace) trace = taken;
  g_auto(GStrv) doubts = sl_find_doubts(trace, NULL, NULL);
  return g_strjoinv("\n", doubts);
}

static void test_doubts(void) {
  g_autoptr(GString) calls = g_string_new("thread 0.0;");
  for (guint i = 0; i < 10000; i++)
    g_string_append(calls, CALL(0, "get", 0));
  g_autofree char *none = doubts_of(test_open_trace("hybrid")),
                  *clocks = doubts_of(test_open_trace("lammps")),
                  *tiny = doubts_of(test_script_trace(calls->str));
  g_assert_cmpstr(none, ==, "");
  test_assert_contains(clocks, "clocks of the processes disagree");
  test_assert_contains(clocks, "% of the run passes before MPI_Init ends");
  test_assert_contains(tiny,
                       "10,000 calls go to functions that take under a microsecond, most of them to get.");
}

int main(int argc, char **argv) {
  test_init_with_scratch(&argc, &argv);
  g_test_add_func("/diagnose/symptoms-by-gain", test_waits_that_balancing_removes_are_symptoms);
  g_test_add_func("/diagnose/pipeline", test_pipeline_has_one_finding);
  g_test_add_func("/diagnose/recorded-runs", test_recorded_runs);
  g_test_add_func("/diagnose/shares-of-a-part", test_shares_of_a_part);
  g_test_add_func("/diagnose/version-1", test_version_1);
  g_test_add_func("/diagnose/wrong-rule-files", test_wrong_rule_files);
  g_test_add_func("/diagnose/failing-rule", test_a_failing_rule_spoils_no_other);
  g_test_add_func("/diagnose/later-rules-win", test_later_rules_win);
  g_test_add_func("/diagnose/thresholds", test_thresholds);
  g_test_add_func("/diagnose/guided-search", test_guided_search);
  g_test_add_func("/diagnose/doubts", test_doubts);
  g_test_add_func("/diagnose/evidence-follows-the-selection", test_evidence_follows_the_selection);
  g_test_add_func("/diagnose/phrases", test_phrases);
  return g_test_run();
}
