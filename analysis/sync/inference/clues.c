#include "analysis/sync/inference/clues.h"

int sl_offer_compare(gconstpointer left, gconstpointer right) {
  const SlOffer *a = left, *b = right;
  return a->channel != b->channel ? SL_COMPARE(a->channel, b->channel) : SL_COMPARE(a->time, b->time);
}

SlClues *sl_clues_new(const SlTrace *trace, guint32 n_operations) {
  SlClues *clues = g_new(SlClues, 1);
  *clues = (SlClues){trace->n_processes, g_new(GArray *, trace->n_processes),
                     g_new(GArray *, trace->n_processes), n_operations};
  for (guint32 i = 0; i < trace->n_processes; i++) {
    clues->hopes[i] = g_array_new(FALSE, FALSE, sizeof(SlHope));
    clues->offers[i] = g_array_new(FALSE, FALSE, sizeof(SlOffer));
  }
  return clues;
}

void sl_clues_free(SlClues *clues) {
  for (guint32 i = 0; i < clues->n_processes; i++) {
    g_array_unref(clues->hopes[i]);
    g_array_unref(clues->offers[i]);
  }
  g_free(clues->hopes);
  g_free(clues->offers);
  g_free(clues);
}

void sl_clues_hope(const SlEmitter *emitter, guint64 channel, const SlThread *thread, const SlSyncCall *call,
                   SlPattern pattern) {
  SlHope hope = {channel, thread->index, call - emitter->calls[thread->index].calls, pattern};
  if (sl_owns(emitter->own, thread->process) && call->leave > call->ready &&
      (call->n_polls > 0 || !sl_sync_call_is(call, SL_CALL_POLLS)))
    g_array_append_val(emitter->clues->hopes[thread->process->index], hope);
}

void sl_clues_offer(const SlEmitter *emitter, guint64 channel, const SlThread *thread,
                    const SlSyncCall *call) {
  SlOffer offer = sl_offer_of(emitter, channel, thread, call);
  if (sl_owns(emitter->own, thread->process))
    g_array_append_val(emitter->clues->offers[thread->process->index], offer);
}

void sl_clues_add_operation(const SlEmitter *emitter, const GArray *members, SlPattern pattern) {
  guint64 channel = sl_channel(0, emitter->clues->n_operations++);
  for (guint i = 0; i < members->len; i++) {
    const SlMember *member = &g_array_index(members, SlMember, i);
    sl_clues_offer(emitter, channel, member->thread,
                   pattern == SL_PATTERN_LATE_PROGRESS ? member->end : member->start);
    sl_clues_hope(emitter, channel, member->thread, member->end, pattern);
  }
}
