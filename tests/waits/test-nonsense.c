/* Records that follow no program: unmatched messages, circles, MPI from every thread, teams that nest at
 * random. Each analysis must end, and keep its sums. */
#include "analysis/causes/chain.h"
#include "analysis/causes/costs.h"
#include "analysis/causes/critical-path.h"
#include "analysis/efficiency/efficiency.h"
#include "analysis/replay/clock-repair.h"
#include "analysis/replay/replay.h"
#include "tests/support/traces.h"
#include "tests/support/waits.h"

enum { N_SEEDS = 150, N_PROCESSES = 3, N_THREADS = 3, N_CALLS = 25 };

static void add_call(GString *script, GRand *random, int from, int to) {
  static const char *const calls[][2] = {
      {"work"},
      {"work"},
      {"MPI_Send", "send N"},
      {"MPI_Recv", "receive N"},
      {"MPI_Isend", "send N 0 N"},
      {"MPI_Irecv", "post N"},
      {"MPI_Wait", "receive N 0 N"},
      {"MPI_Wait", "sent N"},
      {"MPI_Barrier", "barrier"},
      {"!$omp barrier"},
      {"omp_set_lock", "acquire 1 N"},
      {"omp_unset_lock", "release 1 N"},
      {"cudaDeviceSynchronize"},
      {"MPI_Finalize"},
  };
  const char *const *call = calls[g_rand_int_range(random, 0, G_N_ELEMENTS(calls))];
  g_string_append_printf(script, "%d enter %s;", from, call[0]);
  if (call[1]) {
    g_string_append_printf(script, "%d ", g_rand_int_range(random, from, to + 1));
    for (const char *letter = call[1]; *letter; letter++)
      g_string_append_c(script, *letter == 'N' ? '0' + g_rand_int_range(random, 0, N_PROCESSES) : *letter);
    g_string_append_c(script, ';');
  }
  g_string_append_printf(script, "%d leave;", to);
}

static SlTrace *nonsense_trace(guint32 seed) {
  static const char *const team_records[] = {"fork", "team 1", "team 2", "disband", "join"};
  g_autoptr(GRand) random = g_rand_new_with_seed(seed);
  g_autoptr(GString) script = g_string_new(NULL);
  for (int process = 0; process < N_PROCESSES; process++) {
    for (int thread = 0; thread < N_THREADS; thread++) {
      g_string_append_printf(script, "thread %d.%d;", process, thread);
      for (int i = 0, time = 0; i < N_CALLS; i++) {
        int from = time + g_rand_int_range(random, 0, 2);
        while (g_rand_int_range(random, 0, 3) == 0)
          g_string_append_printf(script, "%d %s;", from, team_records[g_rand_int_range(random, 0, 5)]);
        add_call(script, random, from, time = from + g_rand_int_range(random, 0, 6));
      }
    }
    g_string_append_printf(script, "stream %d.%d; 9 enter kernel; %d leave;", process, N_THREADS,
                           g_rand_int_range(random, 9, 60));
  }
  return test_script_trace(script->str);
}

static void assert_causes_are_whole(const SlTrace *trace, const SlFilter *filter) {
  g_autoptr(SlCosts) costs = sl_costs_find(trace, filter, NULL, NULL);
  double sum = costs->unexplained;
  for (guint i = 0; i < costs->causes->len; i++)
    sum += g_array_index(costs->causes, SlCause, i).short_term +
           g_array_index(costs->causes, SlCause, i).long_term;
  g_assert_cmpint(costs->waiting, >, 0);
  g_assert_cmpfloat_with_epsilon(sum, (double)costs->waiting, 1e-6);

  const SlMeetings *meetings = sl_meetings_get(trace, NULL, NULL);
  for (const SlWait *wait = NULL; (wait = test_next_wait(meetings->waits, wait));) {
    g_autoptr(GArray) chain = sl_chain_follow(trace, meetings, wait);
    g_assert_cmpuint(chain->len, <=, meetings->waits->n_waits);
  }
  const GArray *segments = sl_critical_path_get(trace, NULL, NULL)->segments;
  for (guint i = 1; i < segments->len; i++)
    g_assert_cmpint(g_array_index(segments, SlPathSegment, i - 1).range.to, <=,
                    g_array_index(segments, SlPathSegment, i).range.from);
}

static SlTicks replay(const SlTrace *trace, const SlScenarioText *changes) {
  g_autoptr(SlScenario) scenario = sl_scenario_new(trace, changes, NULL);
  g_autoptr(SlReplayModel) model = sl_replay_model_new(trace, scenario, NULL, NULL);
  g_autoptr(SlReplay) run = sl_replay_new(model);
  g_assert_true(sl_replay_run(run, trace->span, NULL, NULL));
  g_autoptr(SlTrace) predicted = sl_replay_trace(run, NULL, NULL);
  g_assert_nonnull(sl_waits_get(predicted, NULL, NULL));
  return sl_replay_duration(run, NULL);
}

static void test_every_analysis_ends(void) {
  for (guint32 seed = 1; seed <= N_SEEDS; seed++) {
    g_autoptr(SlTrace) trace = nonsense_trace(seed);
    g_autoptr(SlFilter) filter = sl_filter_new(trace);
    assert_causes_are_whole(trace, filter);
    g_assert_cmpuint(sl_problems_length(sl_waits_peek(trace)->problems), >, 0);

    g_assert_cmpint(replay(trace, &(SlScenarioText){0}), ==, sl_range_length(trace->span));
    g_assert_cmpint(replay(trace, &(SlScenarioText){"work=0.3", "work", "from=1", TRUE}), >=, 0);
    SlEfficiency steps[3];
    g_assert_true(sl_efficiency_measure(trace, filter, steps, G_N_ELEMENTS(steps), NULL, NULL, NULL));
    g_assert_cmpfloat(steps[0].factors[SL_FACTOR_PARALLEL], <=, 1);
    g_autoptr(SlTrace) repaired = sl_repair_clocks(trace, NULL, NULL);
    g_assert_cmpuint(repaired->n_events, ==, trace->n_events);
  }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/nonsense/every-analysis-ends", test_every_analysis_ends);
  return g_test_run();
}
