/* A thread's state is what must be added to its work clock to give the new time. */
#include "analysis/replay/replay.h"

#include "analysis/matching/roles.h"
#include "analysis/replay/confinement.h"
#include "analysis/replay/dropping.h"
#include "analysis/replay/schedule.h"
#include "analysis/samples/samples.h"
#include "analysis/sync/unexplained.h"
#include "core/i18n.h"
#include "store/trace/retime.h"

static const SlProblemKind circular_dependency = {
    "circular_dependency",
    N_("Calls appear to wait for each other in a circle, as bad clocks or lost records can make them. "
       "The replay ignores one dependency of each circle.")};

struct SlReplay {
  const SlReplayModel *model;
  SlSchedule *schedule;
  SlConfinement *confinement; /* May be NULL. */
  SlRange range;
};

gboolean sl_replay_is_credible(const SlTrace *trace, gboolean has_ideal_network) {
  static const double most = 0.25;
  return !trace->lacks_processes &&
         !(has_ideal_network ? sl_trace_is_sampled(trace) : sl_samples_hide_waits(trace)) &&
         sl_unexplained_share(trace, sl_graph_peek(trace), NULL) <=
             (has_ideal_network ? SL_LITTLE_UNEXPLAINED : most);
}

SlReplayModel *sl_replay_model_new(const SlTrace *trace, const SlScenario *scenario, SlJob *job,
                                   GError **error) {
  g_autoptr(SlReplayModel) model = g_new0(SlReplayModel, 1);
  SlPaceRule pace = sl_scenario_pace_rule(scenario);
  model->trace = trace;
  model->is_bystander = sl_find_bystanders(trace);
  model->ignored = sl_scenario_has_ideal_network(scenario) ? SL_EDGE_OF_PROTOCOL : 0;
  if (sl_scenario_drops_any(scenario)) {
    model->dropping = scenario;
    model->graph = model->own_graph = sl_graph_drop_messages(trace, scenario, job, error);
  } else if (sl_scenario_dropped_sync(scenario) != SL_NONE) {
    model->graph = model->own_graph =
        sl_graph_drop_syncs(trace, sl_scenario_dropped_sync(scenario), job, error);
  } else {
    model->graph = sl_graph_get(trace, job, error);
  }
  model->clock = model->graph ? sl_work_clock_new(trace, &pace, job, error) : NULL;
  return model->clock ? g_steal_pointer(&model) : NULL;
}

void sl_replay_model_free(SlReplayModel *model) {
  g_clear_pointer(&model->own_graph, sl_graph_free);
  g_clear_pointer(&model->clock, sl_work_clock_free);
  g_free(model->is_bystander);
  g_free(model);
}

static SlTicks read_clock(const SlReplay *replay, guint32 thread, SlTicks time) {
  return replay->confinement ? sl_confinement_read(replay->confinement, thread, time)
                             : sl_work_clock_read(replay->model->clock, thread, time);
}

static SlTicks begin_thread(gconstpointer replay, guint32 thread, SlTicks time) {
  return time - read_clock(replay, thread, time);
}

static SlTicks find_new_time(gconstpointer replay, guint32 thread, SlTicks state, SlTicks time) {
  return state + read_clock(replay, thread, time);
}

/* What the clock counts from the recorded end of waiting on is the operation's own cost, and stays. */
static SlTicks pass_gate(gconstpointer replay, guint32 thread, SlTicks state, const SlGate *gate) {
  SlTicks at_start = read_clock(replay, thread, gate->range.from);
  SlTicks cost_from = gate->is_free ? gate->range.to : gate->ready;
  SlTicks at_cost = cost_from == gate->range.from ? at_start : read_clock(replay, thread, cost_from);
  return MAX(state + at_start, gate->new_ready) - at_cost;
}

SlReplay *sl_replay_new(const SlReplayModel *model) {
  static const SlMotion motion = {begin_thread, find_new_time, pass_gate, .tolerates_clock_errors = TRUE};
  SlReplay *replay = g_new0(SlReplay, 1);
  replay->model = model;
  replay->schedule = sl_schedule_new(model->graph, model->ignored, &motion, replay);
  return replay;
}

void sl_replay_free(SlReplay *replay) {
  g_clear_pointer(&replay->confinement, sl_confinement_free);
  sl_schedule_free(replay->schedule);
  g_free(replay);
}

void sl_replay_confine(SlReplay *replay, const SlFilter *filter) {
  g_clear_pointer(&replay->confinement, sl_confinement_free);
  replay->confinement = sl_confinement_new(replay->model->trace, replay->model->clock, filter);
}

gboolean sl_replay_run(SlReplay *replay, SlRange range, SlJob *job, GError **error) {
  replay->range = range;
  return sl_schedule_run(replay->schedule, range, job, error);
}

SlTicks sl_replay_duration(const SlReplay *replay, const SlFilter *filter) {
  const SlTrace *trace = replay->model->trace;
  SlTicks end = replay->range.from, new_end = end;
  for (const SlThread *thread = trace->threads; thread != trace->threads + trace->n_threads; thread++) {
    SlRange part = sl_range_intersect(thread->span, replay->range);
    if (sl_range_length(part) == 0 || replay->model->is_bystander[thread->index] ||
        (filter && !sl_filter_has_thread(filter, thread)))
      continue;
    end = MAX(end, part.to);
    new_end = MAX(new_end, sl_schedule_new_time(replay->schedule, thread->index, part.to));
  }
  /* Time after the last thread has ended is not the replay's to change. */
  return new_end - replay->range.from + replay->range.to - end;
}

void sl_replay_add_problems(const SlReplay *replay, SlProblems *problems) {
  sl_problems_add(problems, &circular_dependency, sl_schedule_n_circles(replay->schedule));
}

static GArray *make_knots(const SlThread *thread, gpointer data) {
  const SlReplay *replay = data;
  g_autoptr(GArray) bends = sl_work_clock_bends(replay->model->clock, thread->index);
  return sl_schedule_knots(replay->schedule, thread, bends);
}

static gboolean keeps_send(const SlProcess *process, guint32 index, gpointer data) {
  const SlReplayModel *model = ((const SlReplay *)data)->model;
  SlMessage message;
  return !sl_message_of_send(model->trace, sl_matching_peek(model->trace), process, index, &message) ||
         !sl_scenario_drops(model->dropping, &message);
}

static gboolean keeps_receive(const SlProcess *process, guint32 index, gpointer data) {
  const SlTrace *trace = ((const SlReplay *)data)->model->trace;
  SlRecordRef send = sl_matching_peek(trace)->processes[process->index].send_of_receive[index];
  return send.process == SL_NONE || keeps_send(&trace->processes[send.process], send.index, data);
}

SlTrace *sl_replay_trace(const SlReplay *replay, SlJob *job, GError **error) {
  SlRetiming retiming = {.knots = make_knots, .data = (gpointer)replay};
  if (replay->model->dropping) {
    retiming.keeps_send = keeps_send;
    retiming.keeps_receive = keeps_receive;
  }
  return sl_trace_retime(replay->model->trace, &retiming, job, error);
}
