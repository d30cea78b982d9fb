/* Matched messages: receives and probes need their send, and some sends their receive. */
#include "analysis/sync/sources/sources.h"

/* Goes backwards, so as to know the earliest send among the messages that later calls complete. The
 * edges are then turned round. */
static void emit_receives(const SlEmitter *emitter, const SlThread *thread) {
  const SlProcess *process = thread->process;
  SlSlice receives = sl_thread_receives(thread, SL_ALL_TIME);
  SlTicks earliest = G_MAXINT64, earliest_of_later_calls = G_MAXINT64;
  guint32 call = SL_NONE;
  GArray *edges = emitter->edges[process->index];
  guint first = edges->len;
  for (guint32 i = receives.end; i-- > receives.first;) {
    SlMessage message;
    if (!sl_message_of_receive(emitter->trace, emitter->matching, process, i, &message))
      continue;
    if (message.receive->call != call)
      earliest_of_later_calls = earliest;
    call = message.receive->call;
    earliest = MIN(earliest, message.send->time);
    SlEdge edge = sl_edge_of_completion(emitter, process, call, SL_PATTERN_LATE_SENDER);
    edge.of = SL_OF_RECEIVE;
    edge.record = i;
    gboolean is_wrong_order =
        edge.pattern == SL_PATTERN_LATE_SENDER && earliest_of_later_calls < message.send->time;
    sl_emit(emitter, edge, sl_moment_entering(message.sender->process, message.send->call),
            is_wrong_order ? SL_EDGE_WRONG_ORDER : 0);
  }
  for (guint end = edges->len; first + 1 < end; first++, end--) {
    SlEdge latest = g_array_index(edges, SlEdge, first);
    g_array_index(edges, SlEdge, first) = g_array_index(edges, SlEdge, end - 1);
    g_array_index(edges, SlEdge, end - 1) = latest;
  }
}

/* A probe leaves no record. What it found is what the thread receives next. */
static SlSyncCall *find_probe(const SlEmitter *emitter, const SlProcess *process, guint32 posting_call) {
  enum { MOST_CALLS_BETWEEN = 4 };
  const SlSyncCall *first = emitter->calls[sl_call_thread(process, posting_call)->index].calls;
  SlSyncCall *posting = sl_emitter_find_call(emitter, process, posting_call);
  for (guint back = 0; posting && back <= MIN(MOST_CALLS_BETWEEN + 1, posting - first); back++) {
    SlSyncCall *call = posting - back;
    if (sl_sync_call_is(call, SL_CALL_PROBES))
      return call;
    if (back > 0 && call->holdings)
      break;
  }
  return NULL;
}

static gboolean has_probes(const SlEmitter *emitter, const SlProcess *process) {
  for (guint32 path = SL_ROOT_PATH + 1; path < process->n_local_paths; path++)
    if (sl_call_kinds[emitter->kinds[process->threads[0].lanes[0].local_paths[path].region]].flags &
        SL_CALL_PROBES)
      return TRUE;
  return FALSE;
}

static void emit_probes(const SlEmitter *emitter, const SlProcess *process) {
  for (guint32 i = 0; i < process->counts.receives; i++) {
    SlMessage message;
    if (!sl_message_of_receive(emitter->trace, emitter->matching, process, i, &message))
      continue;
    SlSyncCall *probe = find_probe(emitter, process, message.receive->posting_call);
    SlMoment start = sl_moment_entering(message.sender->process, message.send->call);
    if (!probe || start.time > probe->leave + sl_clock_doubt(emitter))
      continue;
    SlEdge edge = sl_edge_of_sync_call(sl_call_thread(process, message.receive->posting_call), probe,
                                       sl_sync_call_kind(probe)->pattern);
    edge.of = SL_OF_RECEIVE;
    edge.record = i;
    sl_emit(emitter, edge, start, SL_EDGE_INFERRED);
    probe->is_known = TRUE;
  }
}

static SlMoment posting_of(const SlMessage *message) {
  return sl_moment_entering(message->receiver->process, message->receive->posting_call);
}

gint64 sl_largest_buffered_message(const SlTrace *trace, const SlMatching *matching,
                                   const SlProcess *process) {
  gint64 largest = -1;
  for (guint32 i = 0; i < process->counts.sends; i++) {
    const SlSend *send = &sl_process_records(process)->sends[i];
    SlMessage message;
    if ((gint64)send->bytes > largest && send->bytes < SL_RENDEZVOUS_BYTES &&
        send->completing_call != SL_NONE && sl_message_of_send(trace, matching, process, i, &message) &&
        sl_process_call(process, send->completing_call)->leave < posting_of(&message).time)
      largest = (gint64)send->bytes;
  }
  return largest;
}

static gboolean is_synchronous(const SlEmitter *emitter, const SlMessage *message) {
  const SlCall *call = sl_process_call(message->sender->process, message->send->call);
  guint32 region = message->sender->lanes[0].local_paths[call->local_path].region;
  return region != SL_NONE && sl_call_kinds[emitter->kinds[region]].flags & SL_CALL_SYNCHRONOUS;
}

/* A small send may be under way by chance as its receive is posted. It did not wait for that if one as large
 * has been seen to end before its own, unless buffers were full: it then ends just after the posting. */
static gboolean needs_receive(const SlEmitter *emitter, const SlMessage *message, const SlEdge *edge) {
  const SlProcess *process = message->sender->process;
  const SlSend *send = message->send;
  SlTicks posted = posting_of(message).time;
  if (send->bytes >= SL_RENDEZVOUS_BYTES || is_synchronous(emitter, message))
    return TRUE;
  if (posted <= edge->ready)
    return FALSE;
  return (gint64)send->bytes > emitter->largest_buffered ||
         (sl_call_role(emitter->trace, process, send->call) == SL_ROLE_MPI_BLOCKING_SEND &&
          posted - edge->ready > edge->end.time - posted);
}

static void emit_send(const SlEmitter *emitter, const SlMessage *message, guint32 index) {
  const SlProcess *process = message->sender->process;
  guint32 call = message->send->completing_call;
  SlMoment posting = posting_of(message);
  /* A synchronous send cannot end before its receive is posted, whatever the clocks say. */
  if (call == SL_NONE ||
      (posting.time >= sl_process_call(process, call)->leave +
                           (is_synchronous(emitter, message) ? sl_clock_doubt(emitter) : 0)))
    return;
  SlRole role = sl_call_role(emitter->trace, process, call);
  gboolean is_late_receiver = role == SL_ROLE_MPI_BLOCKING_SEND || role == SL_ROLE_MPI_WAIT;
  SlEdge edge = sl_edge_of_completion(emitter, process, call,
                                      is_late_receiver ? SL_PATTERN_LATE_RECEIVER : SL_PATTERN_EXCHANGE_WAIT);
  edge.of = SL_OF_SEND;
  edge.record = index;
  if (!is_late_receiver && role != SL_ROLE_MPI_SENDRECV && role != SL_ROLE_MPI_TEST)
    edge.pattern = SL_NO_PATTERN;
  if (needs_receive(emitter, message, &edge))
    sl_emit(emitter, edge, posting, SL_EDGE_OF_PROTOCOL);
  else if (is_late_receiver && posting.time > edge.ready)
    sl_emit(emitter, edge, posting, SL_EDGE_OF_PROTOCOL | SL_EDGE_ONLY_SEEN);
}

/* Extrae and EZTrace record no end of a non-blocking send. One that needs its receive cannot have completed
 * before that was posted, so it is taken to hold up the first completing call that lasts until then. */
static void infer_send_end(const SlEmitter *emitter, const SlMessage *message, guint32 index) {
  enum { MOST_CALLS_BETWEEN = 64 };
  const SlSyncCalls *calls = &emitter->calls[message->sender->index];
  const SlSyncCall *start = sl_emitter_find_call(emitter, message->sender->process, message->send->call);
  SlMoment posting = posting_of(message);
  if (!start || (message->send->bytes < SL_RENDEZVOUS_BYTES && !is_synchronous(emitter, message)))
    return;
  guint32 first =
      MAX(start - calls->calls + 1, sl_sync_calls_seek(calls, posting.time - sl_clock_doubt(emitter)));
  for (guint32 i = first; i < MIN(calls->count, first + MOST_CALLS_BETWEEN); i++) {
    SlSyncCall *call = &calls->calls[i];
    if (!sl_sync_call_is(call, SL_CALL_COMPLETES_ONE | SL_CALL_COMPLETES_ALL) ||
        (sl_sync_call_is(call, SL_CALL_COMPLETES_ONE) && call->holdings))
      continue;
    SlEdge edge = sl_edge_of_sync_call(message->sender, call, SL_PATTERN_LATE_RECEIVER);
    edge.of = SL_OF_SEND;
    edge.record = index;
    sl_emit(emitter, edge, posting, SL_EDGE_OF_PROTOCOL | SL_EDGE_INFERRED);
    call->is_known = TRUE;
    return;
  }
}

static gboolean records_send_ends(const SlRecords *records) {
  for (gsize i = 0; i < records->n_sends; i++)
    if (!records->sends[i].is_blocking && records->sends[i].completing_call != SL_NONE)
      return TRUE;
  return FALSE;
}

void sl_emit_messages(const SlEmitter *emitter, const SlProcess *process) {
  for (guint32 number = 0; number < process->n_threads; number++)
    emit_receives(emitter, sl_process_thread(process, number));
  if (process->counts.receives > 0 && has_probes(emitter, process))
    emit_probes(emitter, process);
  gboolean has_ends = records_send_ends(sl_process_records(process));
  SlMessage message;
  for (guint32 i = 0; i < process->counts.sends; i++)
    if (sl_message_of_send(emitter->trace, emitter->matching, process, i, &message))
      (has_ends || message.send->is_blocking ? emit_send : infer_send_end)(emitter, &message, i);
}
