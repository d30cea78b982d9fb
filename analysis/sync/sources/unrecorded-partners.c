/* Calls whose partner no record names. Their kind tells what they need, and what they may give to others. */
#include "analysis/sync/inference/clues.h"
#include "analysis/sync/sources/sources.h"

static SlPattern pattern_of(const SlCallKind *kind, SlGift gift) {
  if (gift != SL_GIVES_ROOM)
    return kind->pattern;
  return kind->gives & kind->needs & SL_GIVES_MESSAGE ? SL_PATTERN_EXCHANGE_WAIT : SL_PATTERN_LATE_RECEIVER;
}

/* A recorded send has its destination, whether or not that has recorded the receive. */
static void note_unmatched_sends(const SlEmitter *emitter, const SlProcess *process) {
  for (guint32 i = 0; i < process->counts.sends; i++) {
    const SlSend *send = &sl_process_records(process)->sends[i];
    if (emitter->matching->processes[process->index].receive_of_send[i].process != SL_NONE)
      continue;
    const SlSyncCall *start = sl_emitter_find_call(emitter, process, send->call),
                     *end = send->completing_call == SL_NONE
                                ? NULL
                                : sl_emitter_find_call(emitter, process, send->completing_call);
    if (start)
      sl_clues_offer(emitter, sl_channel(SL_GIVES_MESSAGE, send->peer), sl_call_thread(process, send->call),
                     start);
    if (end && sl_sync_call_kind(end)->needs & SL_GIVES_ROOM)
      sl_clues_hope(emitter, sl_channel(SL_GIVES_ROOM, send->peer),
                    sl_call_thread(process, send->completing_call), end,
                    pattern_of(sl_sync_call_kind(end), SL_GIVES_ROOM));
  }
}

/* What the call's records already account for, at either end. */
static guint recorded_gifts(const SlSyncCall *call, gboolean as_given) {
  guint holdings = call->holdings, both = SL_GIVES_MESSAGE | SL_GIVES_ROOM;
  if (holdings & SL_HOLDS_OTHER)
    return ~(guint)SL_GIVES_SIGNAL;
  if (holdings & SL_HOLDS_COLLECTIVE || (holdings && !(holdings & SL_HOLDS_UNMATCHED)))
    return both;
  guint by_receiving =
      holdings & (SL_HOLDS_RECEIVE | SL_HOLDS_POSTING) ? (as_given ? SL_GIVES_ROOM : both) : 0;
  if (as_given)
    return by_receiving | (holdings & SL_HOLDS_SEND ? SL_GIVES_MESSAGE : 0);
  return by_receiving | (holdings & SL_HOLDS_SEND_END ? SL_GIVES_ROOM : 0);
}

/* Where all messages are matched, a request without a record is null, cancelled, or none of a message. */
static gboolean are_requests_recorded(const SlEmitter *emitter) {
  return emitter->matching->n_messages > 0 &&
         sl_problems_count(emitter->matching->problems, "unmatched_send") == 0 &&
         sl_problems_count(emitter->matching->problems, "unmatched_receive") == 0;
}

/* The requests that a thread has started, and for all that shows not yet completed. */
typedef struct {
  guint count;
  guint gifts;           /* What they gave as they started. */
  gboolean is_uncounted; /* MPI_Startall starts any number. */
} Pending;

/* What the call may need, for all that is pending. A send needs room, and a receive a message. */
static guint follow_requests(Pending *pending, const SlSyncCall *call) {
  const SlCallKind *kind = sl_sync_call_kind(call);
  if (kind->flags & SL_CALL_STARTS)
    *pending = (Pending){pending->count + 1, pending->gifts | kind->gives,
                         pending->is_uncounted || kind->gives == (SL_GIVES_MESSAGE | SL_GIVES_ROOM)};
  if (!(kind->flags & (SL_CALL_COMPLETES_ONE | SL_CALL_COMPLETES_ALL)))
    return kind->needs;
  guint needs = (pending->gifts & SL_GIVES_MESSAGE ? SL_GIVES_ROOM : 0) |
                (pending->gifts & SL_GIVES_ROOM ? SL_GIVES_MESSAGE : 0);
  if (kind->flags & SL_CALL_COMPLETES_ONE && pending->count > 0 && --pending->count == 0 &&
      !pending->is_uncounted)
    pending->gifts = 0;
  return needs;
}

static void note_call(const SlEmitter *emitter, const SlThread *thread, const SlSyncCall *call, guint needs,
                      gboolean has_addresses) {
  const SlCallKind *kind = sl_sync_call_kind(call);
  guint gives = kind->gives & ~recorded_gifts(call, TRUE);
  /* Completing a receive makes room only where the thread has been away from MPI since it posted that. */
  if (kind->flags & (SL_CALL_COMPLETES_ONE | SL_CALL_COMPLETES_ALL) &&
      (!(needs & SL_GIVES_MESSAGE) || !sl_is_absence(emitter, call->ready - call[-1].leave)))
    gives = 0;
  needs &= ~recorded_gifts(call, FALSE);
  if (!call->is_last || (kind->flags & SL_CALL_PROBES && call->is_known))
    needs = 0;
  guint32 own = thread->process->number;
  for (guint gift = 1; gift <= (gives | needs) && gift < SL_GIVES_THREAD_END; gift <<= 1) {
    guint64 channel = sl_channel(gift, gift & SL_GIFTS_WITHIN_PROCESS ? own : SL_NONE);
    if (gives & gift)
      sl_clues_offer(emitter, channel, thread, call);
    if (gives & gift & SL_GIVES_ROOM && has_addresses)
      sl_clues_offer(emitter, sl_channel(gift, own), thread, call);
    if (needs & gift & SL_GIVES_MESSAGE && has_addresses)
      sl_clues_hope(emitter, sl_channel(gift, own), thread, call, kind->pattern);
    if (needs & gift)
      sl_clues_hope(emitter, channel, thread, call, pattern_of(kind, gift));
  }
}

void sl_leave_clues(const SlEmitter *emitter, const SlProcess *process) {
  gboolean has_addresses = sl_problems_count(emitter->matching->problems, "unmatched_send") > 0;
  SlCallFlags settled =
      are_requests_recorded(emitter) ? SL_CALL_STARTS | SL_CALL_COMPLETES_ONE | SL_CALL_COMPLETES_ALL : 0;
  for (const SlThread *thread = process->threads; thread != process->threads + process->n_threads; thread++) {
    Pending pending = {0};
    for (guint32 i = 0; i < emitter->calls[thread->index].count; i++) {
      const SlSyncCall *call = &emitter->calls[thread->index].calls[i];
      if (!sl_sync_call_is(call, settled))
        note_call(emitter, thread, call, follow_requests(&pending, call), has_addresses);
    }
  }
  if (has_addresses)
    note_unmatched_sends(emitter, process);
}
