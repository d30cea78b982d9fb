#include "analysis/sync/emitter.h"

#include "analysis/sync/inference/clues.h"

SlEmitter sl_emitter_begin(const SlTrace *trace, const SlMatching *matching) {
  /* Each recorded collective has two lines set aside, and two channels for clues. */
  guint64 n_lines = trace->n_threads + 2 * (guint64)matching->n_instances;
  SlEmitter emitter = {trace,
                       matching,
                       sl_own_processes(trace),
                       g_new(guint8, trace->definitions->regions->len + 1),
                       g_new0(SlSyncCalls, trace->n_threads + 1),
                       g_array_new(FALSE, FALSE, sizeof(SlUnrecordedVisit)),
                       .clues = sl_clues_new(trace, 2 * matching->n_instances),
                       .largest_buffered = -1,
                       .n_lines = g_memdup2(&n_lines, sizeof n_lines),
                       .edges = g_new(GArray *, trace->n_processes + 1),
                       .next_meetings = g_new(guint32, trace->n_processes + 1),
                       .facts = g_new0(SlGraphFacts, trace->n_processes + 1)};
  for (guint i = 0; i < trace->definitions->regions->len; i++)
    emitter.kinds[i] = sl_call_kind_of(sl_definitions_region(trace->definitions, i));
  for (guint32 i = 0; i < trace->n_processes; i++)
    emitter.edges[i] = g_array_new(FALSE, FALSE, sizeof(SlEdge));
  return emitter;
}

void sl_emitter_end(SlEmitter *emitter) {
  for (guint32 i = 0; i < emitter->trace->n_processes; i++)
    g_array_unref(emitter->edges[i]);
  g_clear_pointer(&emitter->operations, sl_results_free);
  sl_clues_free(emitter->clues);
  g_array_unref(emitter->visits);
  g_free(emitter->kinds);
  g_free(emitter->calls);
  g_free(emitter->n_lines);
  g_free(emitter->edges);
  g_free(emitter->next_meetings);
  g_free(emitter->facts);
}

GArray *sl_edges_of(const SlEmitter *emitter, const SlProcess *process) {
  return sl_owns(emitter->own, process) ? emitter->edges[process->index] : NULL;
}

void sl_emit(const SlEmitter *emitter, SlEdge edge, SlMoment source, SlEdgeFlags flags) {
  GArray *edges = sl_edges_of(emitter, emitter->trace->threads[edge.end.line].process);
  edge.source = source;
  edge.flags |= flags;
  if (edges)
    g_array_append_val(edges, edge);
}

void sl_emit_local(const SlEmitter *emitter, SlEdge edge, SlMoment source, SlEdgeFlags flags) {
  source.time = MIN(source.time, edge.end.time);
  sl_emit(emitter, edge, source, flags);
}

SlMoment sl_new_meeting(const SlEmitter *emitter) {
  return (SlMoment){SL_NO_TIME, (guint32)(*emitter->n_lines)++};
}

void sl_add_arrival(GArray *edges, SlMoment *meeting, SlMoment arrival) {
  *meeting = (SlMoment){MAX(meeting->time, arrival.time), meeting->line, meeting->order + 1};
  SlEdge edge = {*meeting, arrival, meeting->time, .pattern = SL_NO_PATTERN};
  if (edges)
    g_array_append_val(edges, edge);
}

static int compare_lines(gconstpointer a, gconstpointer b) {
  return SL_COMPARE(((const SlMoment *)a)->line, ((const SlMoment *)b)->line);
}

void sl_add_arrivals(GArray *edges, SlMoment *meeting, GArray *arrivals) {
  const SlMoment *all = (const SlMoment *)arrivals->data;
  for (guint i = 1; i < arrivals->len; i++)
    if (all[i - 1].line > all[i].line) {
      g_array_sort(arrivals, compare_lines);
      break;
    }
  for (guint i = 0; i < arrivals->len; i++)
    sl_add_arrival(edges, meeting, all[i]);
}

void sl_emit_arrivals(const SlEmitter *emitter, SlMoment *meeting, GArray *arrivals) {
  if (arrivals->len > 0)
    sl_add_arrivals(
        sl_edges_of(emitter, emitter->trace->threads[g_array_index(arrivals, SlMoment, 0).line].process),
        meeting, arrivals);
}

SlEdge sl_edge_of_completion(const SlEmitter *emitter, const SlProcess *process, guint32 call,
                             SlPattern pattern) {
  const SlSyncCall *poll = sl_call_role(emitter->trace, process, call) == SL_ROLE_MPI_TEST
                               ? sl_emitter_find_call(emitter, process, call)
                               : NULL;
  return poll ? sl_edge_of_sync_call(sl_call_thread(process, call), poll, pattern)
              : sl_edge_of_call(process, call, pattern);
}

/* The order of a lock's holders is chance. A replay that keeps it can be wrong by any amount, and one that
 * does not by the time of holding at most. So it is kept only where that time counts beside the work before.
 */
void sl_emit_handover(const SlEmitter *emitter, const SlSyncCall *call, SlEdge edge, SlMoment release,
                      SlTicks held) {
  enum { WORK_PER_HOLD = 20 };
  const SlSyncCall *first = emitter->calls[edge.end.line].calls;
  SlTicks work = call && call > first ? call->ready - call[-1].leave : 0,
          waited = MAX(release.time - edge.ready, 0);
  if (held + waited >= work / WORK_PER_HOLD)
    sl_emit_local(emitter, edge, release, 0);
  else if (waited > 0)
    sl_emit_local(emitter, edge, release, SL_EDGE_ONLY_SEEN);
}
