#include "analysis/communication/timing.h"

#include "analysis/sync/emitter.h"

enum {
  /* Another message of the same call has arrived if it had so many times its link's best time, or so many
   * times the transfer as a head start. */
  TIMES_ITS_BEST = 2,
  TIMES_AHEAD = 4,
  TIMES_THE_SKEW = 2,
  FEW_CALLS = 64,
};

/* The sends that one call completes. */
typedef struct {
  SlTicks begun;   /* When the last that needs its receive could begin. */
  SlTicks arrived; /* When the last of the large ones did. */
  guint64 bytes;   /* Of the large ones. */
  guint32 peer;    /* Of the large ones; SL_NONE if they have several. */
} Sends;

typedef struct {
  const SlTrace *trace;
  const SlMatching *matching;
  const SlThread *thread;
  GHashTable *best;  /* From a sender and a size bin to the least time until such a message was received. */
  GHashTable *sends; /* From a call that is still to come to its Sends. */
  SlSlice unread_sends;
  guint most_calls; /* Beyond this, `sends` is rid of the calls that have passed. */
} Receiver;

static const SlCall *call_of(const SlThread *thread, guint32 call) {
  return sl_process_call(thread->process, call);
}

static gboolean is_of_mpi(const SlTrace *trace, const SlThread *thread, guint32 call) {
  const SlRegion *region =
      sl_process_recorded_region(trace, thread->process, call_of(thread, call)->local_path);
  return region && region->activity == SL_ACTIVITY_MPI;
}

static SlTicks posting_of(const SlMessage *message) {
  return call_of(message->receiver, message->receive->posting_call)->enter;
}

/* TRUE if the data stayed with the sender until the receive was posted. */
static gboolean awaits_posting(const SlTrace *trace, const SlMessage *message) {
  guint32 call = message->send->completing_call;
  if (call == SL_NONE || call_of(message->sender, call)->leave <= posting_of(message))
    return FALSE;
  return message->send->bytes >= SL_RENDEZVOUS_BYTES ||
         sl_call_role(trace, message->sender->process, call) == SL_ROLE_MPI_BLOCKING_SEND;
}

/* From when it could start until it was received, which may be long after it arrived. */
static SlRange way_of(const SlTrace *trace, const SlMessage *message) {
  SlTicks sent = is_of_mpi(trace, message->sender, message->send->call)
                     ? call_of(message->sender, message->send->call)->enter
                     : message->send->time;
  return (SlRange){posting_of(message) > sent && awaits_posting(trace, message) ? posting_of(message) : sent,
                   message->receive->time};
}

static gpointer key_of(const SlMessage *message) {
  return GSIZE_TO_POINTER((gsize)message->sender->process->index * SL_N_SIZE_BINS +
                          sl_size_bin(message->send->bytes));
}

static SlTicks best_of(const Receiver *receiver, const SlMessage *message) {
  return (SlTicks)GPOINTER_TO_SIZE(g_hash_table_lookup(receiver->best, key_of(message)));
}

static gboolean read_receive(const Receiver *receiver, guint32 index, SlMessage *message) {
  return sl_message_of_receive(receiver->trace, receiver->matching, receiver->thread->process, index,
                               message);
}

static void find_best_times(const Receiver *receiver, SlSlice receives) {
  SlMessage message;
  for (guint32 i = receives.first; i < receives.end; i++) {
    if (!read_receive(receiver, i, &message))
      continue;
    SlTicks ticks = MAX(sl_range_length(way_of(receiver->trace, &message)), 1);
    SlTicks best = best_of(receiver, &message);
    if (best == 0 || ticks < best)
      g_hash_table_insert(receiver->best, key_of(&message), GSIZE_TO_POINTER(ticks));
  }
}

static void add_send(Receiver *receiver, guint32 index, const SlSend *send) {
  SlMessage message;
  gboolean is_large = send->bytes >= SL_RENDEZVOUS_BYTES;
  gboolean is_matched =
      sl_message_of_send(receiver->trace, receiver->matching, receiver->thread->process, index, &message);
  SlTicks posted = is_matched ? posting_of(&message) : G_MAXINT64;
  if (!is_large &&
      (posted <= send->time || posted >= call_of(receiver->thread, send->completing_call)->leave))
    return;
  Sends *sends = g_hash_table_lookup(receiver->sends, GUINT_TO_POINTER(send->completing_call));
  if (!sends)
    g_hash_table_insert(receiver->sends, GUINT_TO_POINTER(send->completing_call),
                        sends = g_memdup2(&(Sends){G_MININT64, G_MININT64}, sizeof(Sends)));
  sends->begun = MAX(sends->begun, MAX(posted, call_of(receiver->thread, send->call)->enter));
  if (!is_large)
    return;
  sends->peer = sends->bytes == 0 || sends->peer == send->peer ? send->peer : SL_NONE;
  sends->bytes += send->bytes;
  sends->arrived = MAX(sends->arrived, is_matched ? message.receive->time : G_MAXINT64);
}

static gboolean has_passed(gpointer call, gpointer sends, gpointer present) {
  return GPOINTER_TO_UINT(call) < GPOINTER_TO_UINT(present);
}

/* NULL if it completes none that may have held it up. Calls must be asked for in their order. */
static const Sends *sends_of(Receiver *receiver, guint32 call) {
  const SlSend *all = sl_process_records(receiver->thread->process)->sends;
  SlSlice *unread = &receiver->unread_sends;
  for (; unread->first < unread->end && all[unread->first].time <= call_of(receiver->thread, call)->leave;
       unread->first++)
    if (all[unread->first].completing_call != SL_NONE && all[unread->first].completing_call >= call)
      add_send(receiver, unread->first, &all[unread->first]);
  if (g_hash_table_size(receiver->sends) > receiver->most_calls) {
    g_hash_table_foreach_remove(receiver->sends, has_passed, GUINT_TO_POINTER(call));
    receiver->most_calls = 2 * g_hash_table_size(receiver->sends) + FEW_CALLS;
  }
  return g_hash_table_lookup(receiver->sends, GUINT_TO_POINTER(call));
}

/* A send back to the same partner, and no larger, takes the same link for no longer. */
static gboolean sends_are_harmless(const Sends *sends, const SlMessage *message, SlRange way) {
  return !sends || (sends->begun <= way.from &&
                    (sends->arrived <= way.from + sl_range_length(way) / 2 ||
                     (sends->peer == message->receive->peer && sends->bytes <= message->send->bytes)));
}

static gboolean others_have_arrived(const Receiver *receiver, SlSlice receives, guint32 own, SlRange way) {
  SlMessage other;
  for (guint32 i = receives.first; i < receives.end; i++) {
    if (i == own)
      continue;
    if (!read_receive(receiver, i, &other))
      return FALSE;
    SlTicks start = way_of(receiver->trace, &other).from;
    if ((way.to - start) / TIMES_ITS_BEST < best_of(receiver, &other) &&
        (way.from - start) / TIMES_AHEAD < sl_range_length(way))
      return FALSE;
  }
  return TRUE;
}

static gboolean clocks_resolve(const Receiver *receiver, const SlMessage *message, SlRange way) {
  guint32 node = message->sender->process->node;
  gboolean has_one_clock = node != SL_NONE && node == message->receiver->process->node;
  return way.to > way.from &&
         (has_one_clock || sl_range_length(way) / TIMES_THE_SKEW >= receiver->matching->skew);
}

static gboolean time_message(Receiver *receiver, SlSlice receives, guint32 own, SlMessage *message,
                             SlRange *way) {
  if (own == SL_NONE || !read_receive(receiver, own, message))
    return FALSE;
  guint32 call = message->receive->call;
  const SlCall *waiting = call_of(receiver->thread, call);
  *way = way_of(receiver->trace, message);
  if (waiting->enter > way->from || !is_of_mpi(receiver->trace, receiver->thread, call) ||
      !clocks_resolve(receiver, message, *way) || !others_have_arrived(receiver, receives, own, *way))
    return FALSE;
  if (sl_call_role(receiver->trace, receiver->thread->process, call) == SL_ROLE_MPI_WAIT) {
    SlSlice collectives =
        sl_thread_collectives(receiver->thread, (SlRange){waiting->enter + 1, waiting->leave + 1});
    if (collectives.first < collectives.end)
      return FALSE;
  }
  return sends_are_harmless(sends_of(receiver, call), message, *way);
}

/* The call ends with one message: the one that is due last by its link's best time, or that starts last. */
static gboolean time_call(Receiver *receiver, SlSlice receives, SlMessage *message, SlRange *way) {
  if (receives.end - receives.first == 1)
    return time_message(receiver, receives, receives.first, message, way);
  guint32 last[] = {SL_NONE, SL_NONE};
  SlTicks latest[] = {G_MININT64, G_MININT64};
  for (guint32 i = receives.first; i < receives.end && read_receive(receiver, i, message); i++) {
    SlTicks start = way_of(receiver->trace, message).from,
            times[] = {start + best_of(receiver, message), start};
    for (guint kind = 0; kind < G_N_ELEMENTS(last); kind++)
      if (times[kind] >= latest[kind]) {
        latest[kind] = times[kind];
        last[kind] = i;
      }
  }
  return time_message(receiver, receives, last[0], message, way) ||
         (last[1] != last[0] && time_message(receiver, receives, last[1], message, way));
}

void sl_visit_transfers(const SlTrace *trace, const SlMatching *matching, const SlThread *thread,
                        SlTransferVisitor visit, gpointer data) {
  SlSlice all = sl_thread_receives(thread, SL_ALL_TIME);
  if (all.first == all.end)
    return;
  g_autoptr(GHashTable) best = g_hash_table_new(NULL, NULL);
  g_autoptr(GHashTable) sends = g_hash_table_new_full(NULL, NULL, NULL, g_free);
  Receiver receiver = {trace, matching, thread, best, sends, sl_thread_sends(thread, SL_ALL_TIME), FEW_CALLS};
  const SlReceive *receives = sl_process_records(thread->process)->receives;
  gboolean has_best_times = FALSE;
  for (SlSlice of_call = {all.first, all.first}; of_call.first < all.end; of_call.first = of_call.end) {
    while (of_call.end < all.end && receives[of_call.end].call == receives[of_call.first].call)
      of_call.end++;
    if (of_call.end - of_call.first > 1 && !has_best_times) {
      find_best_times(&receiver, all);
      has_best_times = TRUE;
    }
    SlMessage message;
    SlRange way;
    if (time_call(&receiver, of_call, &message, &way))
      visit(&message, way, data);
  }
}
