/* Pairs the k-th send of each channel with its k-th receive. */
#include "analysis/matching/matching-private.h"
#include "analysis/matching/queues.h"
#include "core/i18n.h"
#include "core/parallel.h"

static const SlProblemKind unmatched_send = {
    "unmatched_send", N_("A send has no recorded receive. It is left out of the waits and the arrows.")};
static const SlProblemKind unmatched_receive = {
    "unmatched_receive", N_("A receive has no recorded send. It is left out of the waits and the arrows.")};
static const SlProblemKind doubtful_message = {
    "doubtful_message", N_("Records are missing from a channel, and the sends and receives after the gap do "
                           "not fit each other. They are left unmatched.")};

typedef struct {
  guint32 received, sent; /* Those that are matched. */
  guint32 doubtful, clock_errors;
  SlTicks skew;
} Counts;

typedef struct {
  const SlTrace *trace;
  SlMatching *matching;
  SlQueues *sends, *receives;
  Counts *counts;
} Pairing;

typedef struct {
  const SlProcess *sender, *receiver;
  const SlQueue *sends, *receives;
} Channel;

/* A trace that is cut short lacks the last records of a channel, and those before still pair up. Records
 * missing elsewhere shift all later pairs, which shows in sizes that differ or in receives that come first.
 */
static guint32 count_credible_pairs(const Channel *channel) {
  guint32 count = MIN(channel->sends->length, channel->receives->length);
  if (channel->sends->length == channel->receives->length)
    return count;
  for (guint32 i = 0; i < count; i++) {
    const SlSend *send = &sl_process_records(channel->sender)->sends[channel->sends->records[i]];
    const SlReceive *receive =
        &sl_process_records(channel->receiver)->receives[channel->receives->records[i]];
    if (send->bytes != receive->bytes || receive->time < sl_process_call(channel->sender, send->call)->enter)
      return i;
  }
  return count;
}

static void pair_channel(const Pairing *pairing, const Channel *channel) {
  guint32 sender = channel->sender->index, receiver = channel->receiver->index;
  SlProcessMatches *matches = pairing->matching->processes;
  guint32 count = count_credible_pairs(channel);
  for (guint32 i = 0; i < count; i++) {
    guint32 send = channel->sends->records[i], receive = channel->receives->records[i];
    matches[sender].receive_of_send[send] = (SlRecordRef){receiver, receive};
    matches[receiver].send_of_receive[receive] = (SlRecordRef){sender, send};
  }
  pairing->counts[receiver].received += count;
  pairing->counts[receiver].doubtful += MIN(channel->sends->length, channel->receives->length) - count;
}

static void pair_receiver(guint index, guint worker, gpointer data) {
  const Pairing *pairing = data;
  for (guint32 i = 0; i < pairing->receives[index].n_queues; i++) {
    Channel channel = {.receiver = &pairing->trace->processes[index],
                       .receives = &pairing->receives[index].queues[i]};
    SlQueueKey key = channel.receives->key;
    channel.sender = sl_trace_find_process(pairing->trace, key.peer);
    if (!channel.sender)
      continue;
    key.peer = channel.receiver->number;
    channel.sends = sl_queues_find(&pairing->sends[channel.sender->index], key);
    if (channel.sends)
      pair_channel(pairing, &channel);
  }
}

static void review_sender(guint index, guint worker, gpointer data) {
  const Pairing *pairing = data;
  const SlProcess *process = &pairing->trace->processes[index];
  Counts counts = pairing->counts[index];
  for (guint32 number = 0; number < process->n_threads; number++) {
    SlSlice sends = sl_thread_sends(sl_process_thread(process, number), SL_ALL_TIME);
    SlTicks latest = SL_NO_TIME;
    for (guint32 i = sends.first; i < sends.end; i++) {
      SlMessage message;
      latest = MAX(latest, sl_process_records(process)->sends[i].time);
      if (sl_message_of_send(pairing->trace, pairing->matching, process, i, &message)) {
        latest = MAX(latest, message.receive->time);
        counts.sent++;
        counts.clock_errors += sl_message_has_clock_error(&message);
        counts.skew =
            MAX(counts.skew, sl_process_call(process, message.send->call)->enter - message.receive->time);
      }
      pairing->matching->processes[index].latest_arrivals[i] = latest;
    }
  }
  pairing->counts[index] = counts;
}

static void report(const Pairing *pairing) {
  SlMatching *matching = pairing->matching;
  for (guint32 i = 0; i < pairing->trace->n_processes; i++) {
    const SlProcess *process = &pairing->trace->processes[i];
    const Counts *counts = &pairing->counts[i];
    matching->n_messages += counts->sent;
    matching->n_clock_errors += counts->clock_errors;
    matching->skew = MAX(matching->skew, counts->skew);
    sl_problems_add_detailed(matching->problems, &unmatched_send, process->counts.sends - counts->sent,
                             _("process %u"), process->number);
    sl_problems_add_detailed(matching->problems, &unmatched_receive,
                             process->counts.receives - counts->received, _("process %u"), process->number);
    sl_problems_add_detailed(matching->problems, &doubtful_message, counts->doubtful, _("process %u"),
                             process->number);
  }
}

gboolean sl_match_messages(const SlTrace *trace, SlMatching *matching, SlJob *job, GError **error) {
  g_autofree Counts *counts = g_new0(Counts, trace->n_processes);
  Pairing pairing = {trace, matching, .counts = counts};
  pairing.sends = sl_queues_new(trace, SL_QUEUES_OF_SENDS, job, error);
  pairing.receives = pairing.sends ? sl_queues_new(trace, SL_QUEUES_OF_RECEIVES, job, error) : NULL;
  gboolean is_done = pairing.receives &&
                     sl_parallel_for(trace->n_processes, pair_receiver, &pairing, job, error) &&
                     sl_parallel_for(trace->n_processes, review_sender, &pairing, job, error);
  if (is_done)
    report(&pairing);
  sl_queues_free(trace, pairing.sends);
  sl_queues_free(trace, pairing.receives);
  return is_done;
}
