#include "analysis/matching/matching-private.h"

#include "core/i18n.h"

static const SlProblemKind clock_error = {
    "clock_error", N_("A receive or collective ends before what it needs has started, so the clocks of the "
                      "processes disagree. Waits may be misplaced until the clocks are repaired, on the "
                      "Waits page or with --repair-clocks.")};

gpointer sl_matching_allocate(SlMatching *matching, gsize count, gsize size) {
  gpointer memory = g_malloc_n(count + 1, size);
  g_ptr_array_add(matching->storage, memory);
  return memset(memory, 0xff, count * size);
}

static void free_matching(gpointer data) {
  SlMatching *matching = data;
  g_ptr_array_unref(matching->storage);
  sl_problems_free(matching->problems);
  g_free(matching->instances);
  g_free(matching->processes);
  g_free(matching);
}

static SlMatching *new_matching(const SlTrace *trace) {
  SlMatching *matching = g_new0(SlMatching, 1);
  matching->n_processes = trace->n_processes;
  matching->processes = g_new0(SlProcessMatches, trace->n_processes);
  matching->problems = sl_problems_new();
  matching->storage = g_ptr_array_new_with_free_func(g_free);
  for (guint32 i = 0; i < trace->n_processes; i++) {
    const SlRecords *records = sl_process_records(&trace->processes[i]);
    matching->processes[i] = (SlProcessMatches){
        .receive_of_send = sl_matching_allocate(matching, records->n_sends, sizeof(SlRecordRef)),
        .send_of_receive = sl_matching_allocate(matching, records->n_receives, sizeof(SlRecordRef)),
        .instance_of_collective = sl_matching_allocate(matching, records->n_collectives, sizeof(guint32)),
        .latest_arrivals = sl_matching_allocate(matching, records->n_sends, sizeof(SlTicks)),
    };
  }
  return matching;
}

static gpointer compute_matching(const SlTrace *trace, const char *variant, SlJob *job, GError **error) {
  SlMatching *matching = new_matching(trace);
  if (!sl_match_messages(trace, matching, job, error) || !sl_match_finalize(trace, matching, job, error) ||
      !sl_match_collectives(trace, matching, job, error)) {
    free_matching(matching);
    return NULL;
  }
  sl_problems_add(matching->problems, &clock_error, matching->n_clock_errors);
  return matching;
}

static const SlAnalysis analysis = {compute_matching, free_matching};

const SlMatching *sl_matching_get(const SlTrace *trace, SlJob *job, GError **error) {
  return sl_trace_analyse(trace, &analysis, NULL, job, error);
}

const SlMatching *sl_matching_peek(const SlTrace *trace) {
  return sl_trace_peek(trace, &analysis, NULL);
}

static gboolean fill_message(const SlTrace *trace, SlRecordRef send, SlRecordRef receive,
                             SlMessage *message) {
  if (send.process == SL_NONE || receive.process == SL_NONE)
    return FALSE;
  const SlProcess *sender = &trace->processes[send.process], *receiver = &trace->processes[receive.process];
  message->send = &sl_process_records(sender)->sends[send.index];
  message->receive = &sl_process_records(receiver)->receives[receive.index];
  message->sender = sl_call_thread(sender, message->send->call);
  message->receiver = sl_call_thread(receiver, message->receive->call);
  return TRUE;
}

gboolean sl_message_of_send(const SlTrace *trace, const SlMatching *matching, const SlProcess *process,
                            guint32 index, SlMessage *message) {
  return fill_message(trace, (SlRecordRef){process->index, index},
                      matching->processes[process->index].receive_of_send[index], message);
}

gboolean sl_message_of_receive(const SlTrace *trace, const SlMatching *matching, const SlProcess *process,
                               guint32 index, SlMessage *message) {
  return fill_message(trace, matching->processes[process->index].send_of_receive[index],
                      (SlRecordRef){process->index, index}, message);
}

SlSlice sl_matching_sends_in_flight(const SlMatching *matching, const SlThread *thread, SlRange range) {
  const SlTicks *arrivals = matching->processes[thread->process->index].latest_arrivals;
  SlSlice slice = sl_thread_sends(thread, (SlRange){G_MININT64, range.to});
  slice.first = SL_FIRST_WHERE(i, slice.first, slice.end, arrivals[i] >= range.from);
  return slice;
}
