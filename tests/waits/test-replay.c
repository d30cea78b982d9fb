#include "analysis/replay/clock-repair.h"
#include "analysis/replay/replay.h"
#include "core/error.h"
#include "tests/support/cli.h"
#include "tests/support/tables.h"
#include "tests/waits/scripts.h"

static double predict(const SlTrace *trace, const char *changes) {
  g_autofree char *command = g_strconcat("whatif ", changes, NULL);
  g_autoptr(SlTable) table = test_view_table(trace, command);
  g_assert_cmpstr(sl_table_cell(table, 1, sl_table_find_column(table, "metric")).text, ==, "predicted_s");
  return test_table_number(table, 1, "value");
}

#define BARRIER(from, to) HOLDING(from, "MPI_Barrier", "barrier", to)

/* clang-format off */
/* In each of two steps, another process is the slow one. */
#define MOVING_LOAD                                                                            \
  "thread 0.0;" CALL(0, "work", 6) BARRIER(6, 7) CALL(7, "work", 9) BARRIER(9, 14)             \
  "thread 1.0;" CALL(0, "work", 2) BARRIER(2, 7) CALL(7, "work", 13) BARRIER(13, 14)

/* Only process 0 has extra work, and only in the first of two steps. */
#define LONE_LOAD                                                                              \
  "thread 0.0; 0 enter step;" CALL(0, "extra", 6) CALL(6, "work", 8) BARRIER(8, 9) "9 leave;"  \
  "9 enter step;" CALL(9, "work", 13) BARRIER(13, 14) "14 leave;"                              \
  "thread 1.0; 0 enter step;" CALL(0, "work", 2) BARRIER(2, 9) "9 leave;"                      \
  "9 enter step;" CALL(9, "work", 13) BARRIER(13, 14) "14 leave;"

static const struct {
  const char *name, *script, *changes;
  double predicted;
} cases[] = {
    {"scale", CHAIN_SCRIPT, "--scale slow=0.5", 10},
    {"scale-up", CHAIN_SCRIPT, "--scale slow=2", 25},
    {"scale-several", CHAIN_SCRIPT, "--scale 'slow=0\nfin*=0'", 2},
    {"scale-the-cost-of-a-call", MOVING_LOAD, "--scale MPI_Barrier=0", 12},
    {"scale-leaves-mpi-alone", "thread 0.0; 0 enter a;" CALL(4, "MPI_Wtime", 6) "10 leave", "--scale a=0.5", 6},
    {"recursion-scales-once", "thread 0.0; 0 enter a;" CALL(2, "a", 6) "8 leave", "--scale a=0.5", 4},
    {"ideal-network", CHAIN_SCRIPT, "--ideal-network", 13},
    {"drop", CHAIN_SCRIPT, "--drop-messages from=0", 10},
    {"drop-needs-every-condition", CHAIN_SCRIPT, "--drop-messages 'from=0\nmin-bytes=9'", 15},
    {"drop-by-region", CHAIN_SCRIPT, "--drop-messages 'region=MPI_Send\ncommunicator=world\nto=2'", 11},
    {"balance-each-visit", MOVING_LOAD, "--balance work", 10},
    {"balance-totals",
     "thread 0.0;" CALL(0, "work", 4) CALL(4, "work", 8) BARRIER(8, 9) "thread 1.0;" CALL(0, "work", 4) BARRIER(4, 9),
     "--balance work", 7},
    {"balance-what-one-process-does-alone", LONE_LOAD, "--balance extra", 11},
    {"balance-without-a-caller",
     "thread 0.0;" CALL(0, "extra", 6) CALL(6, "work", 8) BARRIER(8, 9) "thread 1.0;" CALL(0, "work", 2) BARRIER(2, 9),
     "--balance extra", 6},
    {"a-synchronous-send-follows-its-receive",
     "thread 0.0;" CALL(0, "early", 6) "6 enter MPI_Ssend; 6 send 1; 7 leave;" CALL(7, "late", 12)
     "thread 1.0;" CALL(0, "other", 4) RECEIVE(4, "0", 7), "--scale early=0", 10},
    {"a-small-send-does-not",
     "thread 0.0;" CALL(0, "early", 6) SEND(6, "1", 7) CALL(7, "late", 12)
     "thread 1.0;" CALL(0, "other", 4) RECEIVE(4, "0", 7), "--scale early=0", 6},
    {"workers-follow-the-fork", TEAM_SCRIPT, "--scale serial=0", 8},
    {"the-master-follows-the-barrier", TEAM_SCRIPT, "--scale work=2", 17},
    {"the-host-follows-the-gpu", GPU_SCRIPT, "--scale second=2", 14},
    {"the-gpu-follows-the-host", GPU_SCRIPT, "--scale prepare=0", 8},
    {"a-circle-is-broken", CIRCLE_SCRIPT, "--scale MPI_Send=1", 4},
};
/* clang-format on */

static void test_case(gconstpointer data) {
  guint index = GPOINTER_TO_UINT(data);
  g_autoptr(SlTrace) trace = test_script_trace(cases[index].script);
  g_assert_cmpfloat(predict(trace, cases[index].changes), ==, cases[index].predicted);
}

static void test_a_remedy_for_one_caller(void) {
  g_autoptr(SlTrace) trace = test_script_trace(
      "thread 0.0; 0 enter a;" CALL(0, "f", 3) "3 leave; 3 enter b;" CALL(3, "f", 10) "10 leave");
  SlRemedy remedy = {trace->paths[test_find_path(trace, "a;f")].region,
                     .caller = sl_trace_path_region(trace, test_find_path(trace, "a"))};
  g_autoptr(SlScenario) scenario = sl_scenario_of_remedy(trace, &remedy);
  g_autoptr(SlReplayModel) model = sl_replay_model_new(trace, scenario, NULL, NULL);
  g_autoptr(SlReplay) replay = sl_replay_new(model);
  g_assert_true(sl_replay_run(replay, trace->span, NULL, NULL));
  g_assert_cmpint(sl_replay_duration(replay, NULL), ==, 7);
}

static void test_the_waits_that_remain(void) {
  g_autoptr(SlTrace) trace = test_script_trace(CHAIN_SCRIPT);
  test_assert_view(trace, "whatif --by pattern --scale slow=0.5",
                   "pattern,original_s,predicted_s\nlate_sender,21,11\n");
  test_assert_view(trace, "whatif --by pattern --drop-messages all",
                   "pattern,original_s,predicted_s\nlate_sender,21,0\n");
}

/* Run again without refine_mesh, the program took 0.3945 s less. */
static void test_agrees_with_a_second_run(void) {
  g_autoptr(SlTrace) trace = test_open_trace("pipeline"), hidden = test_open_trace("small/hidden-work");
  g_assert_cmpfloat_with_epsilon(predict(trace, "") - predict(trace, "--scale refine_mesh=0"), 0.3945, 0.015);
  g_assert_cmpfloat_with_epsilon(predict(hidden, "") - predict(hidden, "--scale produce=0.25"), 1, 1e-9);
}

static void assert_replay_changes_nothing(const SlTrace *trace) {
  g_autoptr(SlScenario) scenario = sl_scenario_new(trace, &(SlScenarioText){0}, NULL);
  g_autoptr(SlReplayModel) model = sl_replay_model_new(trace, scenario, NULL, NULL);
  g_autoptr(SlReplay) replay = sl_replay_new(model);
  SlRange middle = {trace->span.from + sl_range_length(trace->span) / 3,
                    trace->span.to - sl_range_length(trace->span) / 3};
  g_assert_true(sl_replay_run(replay, middle, NULL, NULL));
  g_assert_cmpint(sl_replay_duration(replay, NULL), ==, sl_range_length(middle));
  g_assert_true(sl_replay_run(replay, trace->span, NULL, NULL));
  g_assert_cmpint(sl_replay_duration(replay, NULL), ==, sl_range_length(trace->span));
  g_autoptr(SlTrace) again = sl_replay_trace(replay, NULL, NULL);
  for (guint32 i = 0; i < trace->n_processes; i++) {
    const SlRecords *before = sl_process_records(&trace->processes[i]),
                    *after = sl_process_records(&again->processes[i]);
    g_assert_cmpmem(after->calls, after->n_calls * sizeof(SlCall), before->calls,
                    before->n_calls * sizeof(SlCall));
  }
}

static void test_no_change_gives_the_recorded_run(void) {
  for (guint32 seed = 1; seed <= 25; seed++) {
    g_autoptr(SlTrace) causal = test_random_trace(seed, 2 + seed % 6, 30),
                       skewed = test_skewed_trace(seed, 2 + seed % 6, 30);
    assert_replay_changes_nothing(causal);
    assert_replay_changes_nothing(skewed);
  }
  for (const char *const *name = test_recorded_traces; *name; name++) {
    g_autoptr(SlTrace) trace = test_open_trace(*name);
    assert_replay_changes_nothing(trace);
  }
}

static void test_a_prediction_is_causal(void) {
  for (guint32 seed = 1; seed <= 25; seed++) {
    g_autoptr(SlTrace) trace = test_random_trace(seed, 2 + seed % 6, 30);
    g_autoptr(SlScenario) scenario =
        sl_scenario_new(trace, &(SlScenarioText){.scale = "solve=0.25\npack=3", .balance = "relax"}, NULL);
    g_autoptr(SlReplayModel) model = sl_replay_model_new(trace, scenario, NULL, NULL);
    g_autoptr(SlReplay) replay = sl_replay_new(model);
    g_assert_true(sl_replay_run(replay, trace->span, NULL, NULL));
    g_autoptr(SlTrace) predicted = sl_replay_trace(replay, NULL, NULL);
    g_assert_cmpint(sl_range_length(predicted->span), ==, sl_replay_duration(replay, NULL));
    g_assert_cmpuint(sl_matching_get(predicted, NULL, NULL)->n_clock_errors, ==, 0);
  }
}

static void test_wrong_scenarios_are_refused(void) {
  const char *const wrong[] = {"--scale slow",
                               "--scale slow=",
                               "--scale slow=-1",
                               "--scale slow=nan",
                               "--scale slow=1x",
                               "--scale absent=1",
                               "--balance absent",
                               "--drop-messages some",
                               "--drop-messages tag=x",
                               "--drop-messages max-bytes=-1",
                               "--drop-messages communicator=absent"};
  g_autoptr(SlTrace) trace = test_script_trace(CHAIN_SCRIPT);
  for (gsize i = 0; i < G_N_ELEMENTS(wrong); i++) {
    g_autoptr(GError) error = NULL;
    g_autofree char *command = g_strconcat("whatif ", wrong[i], NULL);
    g_assert_null(test_try_view_table(trace, command, &error));
    g_assert_error(error, SL_ERROR, SL_ERROR_USAGE);
  }
}

static void test_it_says_what_it_cannot_replay(void) {
  g_autoptr(SlTrace) circle = test_script_trace(CIRCLE_SCRIPT), unmatched = test_open_trace("lammps-eztrace");
  g_autoptr(SlTable) table = test_view_table(circle, "whatif");
  test_assert_contains(sl_table_notes(table)[1], "1 × circular_dependency");
  g_autoptr(GError) error = NULL;
  g_assert_null(test_try_view_table(unmatched, "whatif --ideal-network", &error));
  g_assert_error(error, SL_ERROR, SL_ERROR_NOT_MEASURABLE);
}

static void assert_repair_is_whole(const SlTrace *trace) {
  g_autoptr(SlTrace) repaired = sl_repair_clocks(trace, NULL, NULL);
  g_assert_cmpuint(sl_matching_get(repaired, NULL, NULL)->n_clock_errors, ==, 0);
  g_assert_cmpuint(sl_matching_peek(repaired)->n_messages, ==, sl_matching_peek(trace)->n_messages);
  for (guint32 process = 0; process < trace->n_processes; process++)
    for (gsize i = 0; i < trace->processes[process].counts.calls; i++) {
      const SlCall *before = sl_process_call(&trace->processes[process], i),
                   *after = sl_process_call(&repaired->processes[process], i);
      g_assert_cmpint(after->enter, >=, before->enter);
      g_assert_cmpfloat((double)(after->leave - after->enter), >=,
                        0.999 * (double)(before->leave - before->enter) - 2);
    }
}

static void test_repair_leaves_no_clock_error(void) {
  guint64 n_errors = 0;
  for (guint32 seed = 1; seed <= 40; seed++) {
    g_autoptr(SlTrace) trace = test_skewed_trace(seed, 2 + seed % 6, 30);
    assert_repair_is_whole(trace);
    n_errors += sl_matching_peek(trace)->n_clock_errors;
  }
  g_assert_cmpuint(n_errors, >, 1000);
  g_autoptr(SlTrace) recorded = test_open_trace("lammps-eztrace");
  assert_repair_is_whole(recorded);
  g_assert_cmpuint(sl_matching_peek(recorded)->n_clock_errors, >, 0);
}

static void test_a_shift_fades(void) {
  g_autoptr(SlTrace) trace = test_script_trace("thread 0.0;" SEND(14, "1", 15) "thread 1.0;" RECEIVE(
      0, "0", 4) CALL(4, "a", 5004) CALL(5004, "b", 20000));
  g_autoptr(SlTrace) repaired = sl_repair_clocks(trace, NULL, NULL);
  test_assert_view(repaired, "profile --by region --processes 1",
                   "region,exclusive_s\nb,14991\na,4995\nMPI_Recv,14\n");
}

static void test_repair_is_on_request(void) {
  g_autofree char *recorded = test_cli_output("info lammps"),
                  *repaired = test_cli_output("info lammps --repair-clocks");
  test_assert_contains(recorded, "clock_error");
  g_assert_null(strstr(repaired, "clock_error"));
  test_assert_contains(repaired, "repaired_clock");
  g_autoptr(SlTrace) circle = test_script_trace(CIRCLE_SCRIPT),
                     attempt = sl_repair_clocks(circle, NULL, NULL);
  g_assert_cmpuint(sl_matching_get(attempt, NULL, NULL)->n_clock_errors, ==, 1);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autofree char *path = g_strconcat("/replay/rule/", cases[i].name, NULL);
    g_test_add_data_func(path, GUINT_TO_POINTER(i), test_case);
  }
  g_test_add_func("/replay/a-remedy-for-one-caller", test_a_remedy_for_one_caller);
  g_test_add_func("/replay/the-waits-that-remain", test_the_waits_that_remain);
  g_test_add_func("/replay/agrees-with-a-second-run", test_agrees_with_a_second_run);
  g_test_add_func("/replay/no-change-gives-the-recorded-run", test_no_change_gives_the_recorded_run);
  g_test_add_func("/replay/a-prediction-is-causal", test_a_prediction_is_causal);
  g_test_add_func("/replay/wrong-scenarios-are-refused", test_wrong_scenarios_are_refused);
  g_test_add_func("/replay/it-says-what-it-cannot-replay", test_it_says_what_it_cannot_replay);
  g_test_add_func("/replay/repair-leaves-no-clock-error", test_repair_leaves_no_clock_error);
  g_test_add_func("/replay/a-shift-fades", test_a_shift_fades);
  g_test_add_func("/replay/repair-is-on-request", test_repair_is_on_request);
  return g_test_run();
}
