#include "analysis/sync/emitter.h"

void sl_emit(const SlEmitter *emitter, SlEdge edge, SlMoment source, SlEdgeFlags flags) {
  edge.source = source;
  edge.flags |= flags;
  g_array_append_val(emitter->graph->parts[emitter->trace->threads[edge.end.line].process->index].edges,
                     edge);
}

void sl_emit_local(const SlEmitter *emitter, SlEdge edge, SlMoment source, SlEdgeFlags flags) {
  source.time = MIN(source.time, edge.end.time);
  sl_emit(emitter, edge, source, flags);
}

SlMoment sl_new_meeting(const SlEmitter *emitter) {
  return (SlMoment){SL_NO_TIME, emitter->graph->n_lines++};
}

void sl_emit_arrival(const SlEmitter *emitter, const SlProcess *owner, SlMoment *meeting, SlMoment arrival) {
  *meeting = (SlMoment){MAX(meeting->time, arrival.time), meeting->line, meeting->order + 1};
  SlEdge edge = {*meeting, arrival, meeting->time, .pattern = SL_NO_PATTERN};
  g_array_append_val(emitter->graph->parts[owner->index].edges, edge);
}

static int compare_lines(gconstpointer a, gconstpointer b) {
  return SL_COMPARE(((const SlMoment *)a)->line, ((const SlMoment *)b)->line);
}

void sl_emit_arrivals(const SlEmitter *emitter, SlMoment *meeting, GArray *arrivals) {
  g_array_sort(arrivals, compare_lines);
  const SlMoment *all = (const SlMoment *)arrivals->data;
  for (guint i = 0; i < arrivals->len; i++)
    sl_emit_arrival(emitter, emitter->trace->threads[all[0].line].process, meeting, all[i]);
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
