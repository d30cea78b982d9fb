/* A thread's state is the recorded time at which its shift will have faded to nothing. */
#include "analysis/replay/clock-repair.h"

#include "analysis/replay/schedule.h"
#include "core/i18n.h"
#include "store/trace/retime.h"

/* A shift loses one tick in this many. */
enum { FADING = 1000 };

static const SlProblemKind repaired_clock = {
    "repaired_clock",
    N_("A receive or collective ended before what it needs had started. As asked, it and the "
       "events after it were shifted forward.")};

static SlTicks begin_thread(gconstpointer data, guint32 thread, SlTicks time) {
  return time;
}

/* Rounds up, and retiming rounds down, so a source never ends up later than was reckoned here. */
static SlTicks find_new_time(gconstpointer data, guint32 thread, SlTicks state, SlTicks time) {
  return state > time ? time + (state - time + FADING - 1) / FADING : time;
}

static SlTicks pass_gate(gconstpointer data, guint32 thread, SlTicks state, const SlGate *gate) {
  SlTicks end = gate->range.to;
  if (gate->new_ready <= find_new_time(data, thread, state, end))
    return state;
  return end + MIN(gate->new_ready - end, (G_MAXINT64 - ABS(end)) / FADING - 1) * FADING;
}

static GArray *make_knots(const SlThread *thread, gpointer schedule) {
  guint32 count = 0;
  const SlTicks *states = sl_schedule_states(schedule, thread->index, &count);
  g_autoptr(GArray) bends = g_array_append_vals(g_array_new(FALSE, FALSE, sizeof(SlTicks)), states, count);
  return sl_schedule_knots(schedule, thread, bends);
}

static void tie_to_receive(const SlTrace *trace, const SlProcess *process, SlEdge *edge) {
  SlMessage message;
  sl_message_of_receive(trace, sl_matching_peek(trace), process, edge->record, &message);
  edge->end = sl_moment_passing(process, message.receive->call, message.receive->time);
  /* Some tracers write a send's record late, so it may follow the receive's without any error. */
  edge->source.time = sl_message_has_clock_error(&message) ? message.send->time
                                                           : MIN(message.send->time, message.receive->time);
}

/* It is the records that must come in order. What was inferred from wrong clocks is no ground to go by. */
static void tie_to_records(const SlProcess *process, GArray *edges, gconstpointer data) {
  const SlTrace *trace = data;
  guint n_kept = 0;
  for (guint i = 0; i < edges->len; i++) {
    SlEdge edge = g_array_index(edges, SlEdge, i);
    gboolean is_guess =
        edge.flags & SL_EDGE_INFERRED && (!sl_edge_has_record(&edge) || !(edge.flags & SL_EDGE_SPREAD));
    if (is_guess || edge.flags & (SL_EDGE_OF_PROTOCOL | SL_EDGE_ONLY_SEEN))
      continue;
    const SlCollective *collective =
        edge.of == SL_OF_COLLECTIVE ? &sl_process_records(process)->collectives[edge.record] : NULL;
    if (collective)
      edge.end = sl_moment_passing(process, collective->call, collective->end);
    else if (edge.of == SL_OF_RECEIVE)
      tie_to_receive(trace, process, &edge);
    if (edge.end.line < trace->n_threads)
      edge.ready = edge.end.time - 1;
    g_array_index(edges, SlEdge, n_kept++) = edge;
  }
  g_array_set_size(edges, n_kept);
}

SlTrace *sl_repair_clocks(const SlTrace *trace, SlJob *job, GError **error) {
  static const SlMotion motion = {begin_thread, find_new_time, pass_gate};
  const SlMatching *matching = sl_matching_get(trace, job, error);
  if (!matching || matching->n_clock_errors == 0)
    return matching ? sl_trace_ref(trace) : NULL;
  const SlGraph *graph = sl_graph_get(trace, job, error);
  g_autoptr(SlGraph) between_records =
      graph ? sl_graph_derive(trace, graph, tie_to_records, trace, job, error) : NULL;
  if (!between_records)
    return NULL;
  g_autoptr(SlSchedule) schedule = sl_schedule_new(between_records, 0, &motion, NULL);
  if (!sl_schedule_run(schedule, trace->span, job, error))
    return NULL;
  g_autoptr(SlProblems) problems = sl_problems_new();
  sl_problems_merge(problems, trace->problems);
  sl_problems_add(problems, &repaired_clock, matching->n_clock_errors);
  return sl_trace_retime(trace, &(SlRetiming){.knots = make_knots, .data = schedule, .problems = problems},
                         job, error);
}
