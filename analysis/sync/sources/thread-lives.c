/* POSIX threads: each begins after its creation, and is joined after its end. */
#include "analysis/matching/threads.h"
#include "analysis/sync/sources/sources.h"

static void emit_recorded(const SlEmitter *emitter, const SlProcess *process, SlThreadEventKind kind) {
  g_autoptr(GArray) handovers = sl_match_thread_events(process, kind);
  for (guint i = 0; i < handovers->len; i++) {
    const SlHandover *handover = &g_array_index(handovers, SlHandover, i);
    SlEdge edge = sl_edge_of_call(process, handover->call, SL_PATTERN_THREAD_JOIN);
    if (kind == SL_THREAD_BEGIN)
      edge = (SlEdge){sl_moment_before(sl_call_thread(process, handover->call), handover->passed),
                      .ready = SL_NO_TIME, .pattern = SL_NO_PATTERN};
    sl_emit_local(emitter, edge, sl_moment_in_call(process, handover->giving_call, handover->given), 0);
  }
}

static int compare_ends(gconstpointer a, gconstpointer b) {
  return SL_COMPARE((*(const SlThread *const *)a)->span.to, (*(const SlThread *const *)b)->span.to);
}

/* Without a record, a join is taken to need the threads that have ended since the join before it. */
static void infer_joins(const SlEmitter *emitter, const SlThread *joiner, const GPtrArray *by_end) {
  const SlSyncCalls *calls = &emitter->calls[joiner->index];
  const SlThread *const *threads = (const SlThread *const *)by_end->pdata;
  for (guint32 i = 0, next = 0; i < calls->count; i++) {
    SlSyncCall *call = &calls->calls[i];
    if (!(sl_sync_call_kind(call)->needs & SL_GIVES_THREAD_END) || call->holdings)
      continue;
    for (; next < by_end->len && threads[next]->span.to <= call->leave; next++) {
      if (threads[next] == joiner)
        continue;
      sl_emit(emitter, sl_edge_of_sync_call(joiner, call, SL_PATTERN_THREAD_JOIN),
              sl_moment_after(threads[next], threads[next]->span.to), SL_EDGE_INFERRED);
      call->is_known = TRUE;
    }
  }
}

void sl_emit_thread_lives(const SlEmitter *emitter, const SlProcess *process) {
  if (process->n_threads < 2)
    return;
  emit_recorded(emitter, process, SL_THREAD_BEGIN);
  emit_recorded(emitter, process, SL_THREAD_JOIN);
  g_autoptr(GPtrArray) by_end = g_ptr_array_new();
  for (guint32 number = 0; number < process->n_threads; number++)
    if (process->threads[number].kind == SL_THREAD_CPU && process->threads[number].lanes[0].n_changes > 0)
      g_ptr_array_add(by_end, (gpointer)&process->threads[number]);
  g_ptr_array_sort(by_end, compare_ends);
  for (guint i = 0; i < by_end->len; i++)
    infer_joins(emitter, by_end->pdata[i], by_end);
}
