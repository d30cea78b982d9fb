#include "analysis/replay/prediction.h"

#include "analysis/replay/replay.h"
#include "analysis/samples/samples.h"
#include "analysis/waits/waits.h"
#include "core/error.h"
#include "core/i18n.h"

/* Only one is kept, since each is as large as the trace. */
typedef struct {
  GMutex lock;
  char *changes;
  SlPrediction *prediction;
} Latest;

static gboolean replay(SlPrediction *prediction, const SlTrace *trace, const SlScenario *scenario,
                       gboolean needs_trace, SlJob *job, GError **error) {
  g_autoptr(SlReplayModel) model = sl_replay_model_new(trace, scenario, job, error);
  if (!model)
    return FALSE;
  g_autoptr(SlReplay) run = sl_replay_new(model);
  if (!sl_replay_run(run, trace->span, job, error))
    return FALSE;
  sl_replay_add_problems(run, prediction->problems);
  prediction->predicted = sl_replay_duration(run, NULL);
  prediction->trace = needs_trace ? sl_replay_trace(run, job, error) : NULL;
  return prediction->trace || !needs_trace;
}

static SlPrediction *compute(const SlTrace *trace, const SlScenarioText *changes, SlJob *job,
                             GError **error) {
  g_autoptr(SlScenario) scenario = sl_scenario_new(trace, changes, error);
  const SlWaits *waits = scenario ? sl_waits_get(trace, job, error) : NULL;
  if (!waits || !sl_require_dependencies(trace, error))
    return NULL;
  if (!sl_replay_is_credible(trace, changes->has_ideal_network)) {
    sl_fail(error, SL_ERROR_NOT_MEASURABLE,
            _("Too much of this trace is spent in calls whose partners it does not show, so it cannot be "
              "replayed. Load all processes, and record messages with a tracer such as Score-P."));
    return NULL;
  }
  g_autoptr(SlPrediction) prediction = g_atomic_rc_box_new0(SlPrediction);
  prediction->original = sl_range_length(trace->span);
  prediction->problems = sl_problems_new();
  sl_problems_merge(prediction->problems, waits->problems);
  gboolean has_changes =
      changes->scale || changes->balance || changes->drop_messages || changes->has_ideal_network;
  return replay(prediction, trace, scenario, has_changes, job, error) ? g_steal_pointer(&prediction) : NULL;
}

static gpointer new_latest(const SlTrace *trace, const char *variant, SlJob *job, GError **error) {
  Latest *latest = g_new0(Latest, 1);
  g_mutex_init(&latest->lock);
  return latest;
}

static void free_latest(gpointer data) {
  Latest *latest = data;
  g_mutex_clear(&latest->lock);
  g_free(latest->changes);
  g_clear_pointer(&latest->prediction, sl_prediction_unref);
  g_free(latest);
}

static char *make_key(const SlScenarioText *changes) {
  g_autoptr(GVariant) all = g_variant_ref_sink(g_variant_new(
      "(^ay^ay^aybb)", changes->scale ? changes->scale : "", changes->balance ? changes->balance : "",
      changes->drop_messages ? changes->drop_messages : "", changes->has_ideal_network,
      changes->balances_threads));
  return g_variant_print(all, FALSE);
}

SlPrediction *sl_predict(const SlTrace *trace, const SlScenarioText *changes, SlJob *job, GError **error) {
  static const SlAnalysis analysis = {new_latest, free_latest};
  Latest *latest = (Latest *)sl_trace_analyse(trace, &analysis, NULL, job, error);
  if (!latest)
    return NULL;
  g_autofree char *key = make_key(changes);
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&latest->lock);
  if (!latest->prediction || !g_str_equal(key, latest->changes)) {
    g_clear_pointer(&latest->prediction, sl_prediction_unref);
    g_free(latest->changes);
    latest->changes = g_steal_pointer(&key);
    latest->prediction = compute(trace, changes, job, error);
  }
  return latest->prediction ? g_atomic_rc_box_acquire(latest->prediction) : NULL;
}

static void clear_prediction(gpointer data) {
  SlPrediction *prediction = data;
  g_clear_pointer(&prediction->trace, sl_trace_unref);
  sl_problems_free(prediction->problems);
}

void sl_prediction_unref(SlPrediction *prediction) {
  g_atomic_rc_box_release_full(prediction, clear_prediction);
}

SlTicks sl_prediction_shift(const SlPrediction *prediction, const SlTrace *recorded, SlTicks time) {
  const SlRecords *before = sl_process_records(&recorded->processes[0]);
  guint32 after =
      SL_FIRST_WHERE(i, 0, before->n_calls,
                     before->calls[i].thread != before->calls[0].thread || before->calls[i].leave > time);
  return prediction->trace && after > 0
             ? sl_process_records(&prediction->trace->processes[0])->calls[after - 1].leave -
                   before->calls[after - 1].leave
             : 0;
}
