/* Most MPI libraries move data only while they are called. A call can therefore wait for a partner that has
 * long started the operation, but has been computing since. */
#include "analysis/sync/sources/sources.h"

/* The partner is outside MPI for most of what is left to explain, and the call ends soon after its return. */
static gboolean emit_if_absent(const SlEmitter *emitter, const SlThread *thread, const SlSyncCall *call,
                               const SlThread *partner) {
  const SlSyncCalls *calls = &emitter->calls[partner->index];
  SlTicks rest = call->leave - call->since;
  guint32 next = sl_sync_calls_seek(calls, call->since + rest / 2);
  if (partner->process == thread->process || next == 0 || next == calls->count)
    return FALSE;
  const SlSyncCall *back = &calls->calls[next];
  if (back->ready > call->leave || back->ready - MAX(back[-1].leave, call->since) < rest - rest / 3)
    return FALSE;
  sl_emit(emitter, sl_edge_of_sync_call(thread, call, SL_PATTERN_LATE_PROGRESS),
          sl_sync_call_start(partner, back), SL_EDGE_INFERRED | SL_EDGE_OF_PROTOCOL);
  return TRUE;
}

static gboolean is_left_pending(const SlEmitter *emitter, SlMoment start) {
  const SlThread *thread = &emitter->trace->threads[start.line];
  const SlSyncCall *call = sl_moment_call(start) == SL_NONE
                               ? NULL
                               : sl_emitter_find_call(emitter, thread->process, sl_moment_call(start));
  return call && sl_sync_call_is(call, SL_CALL_STARTS);
}

static void follow_messages(const SlEmitter *emitter, const SlThread *thread, const SlSyncCall *call,
                            guint n_sorted) {
  const GArray *edges = emitter->edges[thread->process->index];
  guint first = SL_FIRST_WHERE(i, 0, n_sorted,
                               g_array_index(edges, SlEdge, i).end.line > thread->index ||
                                   (g_array_index(edges, SlEdge, i).end.line == thread->index &&
                                    g_array_index(edges, SlEdge, i).end.time >= call->leave));
  for (guint i = first; i < n_sorted; i++) {
    SlEdge edge = g_array_index(edges, SlEdge, i);
    if (edge.end.line != thread->index || edge.end.time != call->leave)
      return;
    if ((edge.of == SL_OF_SEND || edge.of == SL_OF_RECEIVE) && is_left_pending(emitter, edge.source) &&
        emit_if_absent(emitter, thread, call, &emitter->trace->threads[edge.source.line]))
      return;
  }
}

/* The process that the call accesses or locks; `before` if it has no such record. */
static guint32 find_target(const SlRecords *records, guint32 call, guint32 before) {
  gsize transfer = SL_FIRST_WHERE(i, 0, records->n_transfers, records->transfers[i].call >= call);
  if (transfer < records->n_transfers && records->transfers[transfer].call == call)
    return records->transfers[transfer].target;
  gsize sync = SL_FIRST_WHERE(i, 0, records->n_window_syncs, records->window_syncs[i].call >= call);
  const SlWindowSync *lock = sync < records->n_window_syncs ? &records->window_syncs[sync] : NULL;
  return lock && lock->call == call && lock->kind != SL_WINDOW_GROUP && lock->peer != SL_NONE ? lock->peer
                                                                                              : before;
}

void sl_emit_progress(const SlEmitter *emitter, const SlProcess *process) {
  guint n_sorted = emitter->edges[process->index]->len;
  for (const SlThread *thread = process->threads; thread != process->threads + process->n_threads; thread++) {
    const SlSyncCalls *calls = &emitter->calls[thread->index];
    guint32 target = SL_NONE;
    for (guint32 i = 0; i < calls->count; i++) {
      const SlSyncCall *call = &calls->calls[i];
      gboolean is_on_window = sl_sync_call_is(call, SL_CALL_ON_WINDOW);
      if (is_on_window && call->call != SL_NONE)
        target = find_target(sl_process_records(process), call->call, target);
      if (!sl_is_absence(emitter, call->leave - call->since))
        continue;
      const SlProcess *partner = is_on_window ? sl_trace_find_process(emitter->trace, target) : NULL;
      if (partner && partner->n_threads > 0)
        emit_if_absent(emitter, thread, call, partner->threads);
      else if (call->holdings & (SL_HOLDS_SEND_END | SL_HOLDS_RECEIVE))
        follow_messages(emitter, thread, call, n_sorted);
    }
  }
}
