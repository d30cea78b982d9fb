/* Pairs the k-th send of each channel with its k-th receive. Both ends do so by themselves. */
#include "analysis/matching/matching-private.h"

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

/* The queue at the other end of one of the process's own, and who has it. NULL if there is none. */
static const SlQueue *find_other_end(const SlTrace *trace, const SlQueues *others, const SlProcess *process,
                                     SlQueueKey key, const SlProcess **peer) {
  *peer = sl_trace_find_process(trace, key.peer);
  key.peer = process->number;
  return *peer ? sl_queues_find(others, *peer, key) : NULL;
}

static void pair(GArray *table, const SlQueue *own, const SlProcess *peer, const SlQueue *other,
                 guint32 count) {
  for (guint32 i = 0; i < count; i++)
    g_array_index(table, SlRecordRef, own->records[i]) = (SlRecordRef){peer->index, other->records[i]};
}

static GArray *review_sends(const SlTrace *trace, const SlProcess *process, const SlRecordRef *receives,
                            SlMatchingFacts *facts) {
  GArray *arrivals = sl_table_of_none(process->counts.sends, sizeof(SlTicks));
  for (guint32 number = 0; number < process->n_threads; number++) {
    SlSlice own = sl_thread_sends(sl_process_thread(process, number), SL_ALL_TIME);
    SlTicks latest = SL_NO_TIME;
    for (guint32 i = own.first; i < own.end; i++) {
      const SlSend *send = &sl_process_records(process)->sends[i];
      latest = MAX(latest, send->time);
      if (receives[i].process != SL_NONE) {
        SlTicks received = sl_process_records(&trace->processes[receives[i].process])
                               ->receives[receives[i].index]
                               .time,
                lead = sl_process_call(process, send->call)->enter - received;
        latest = MAX(latest, received);
        facts->n_sent++;
        facts->n_clock_errors += lead > 0;
        facts->skew = MAX(facts->skew, lead);
      }
      g_array_index(arrivals, SlTicks, i) = latest;
    }
  }
  return arrivals;
}

void sl_match_messages(const SlTrace *trace, const SlQueues *sends, const SlQueues *receives,
                       const SlProcess *process, GArray **tables, SlMatchingFacts *facts) {
  tables[SL_MATCHED_RECEIVES] = sl_table_of_none(process->counts.sends, sizeof(SlRecordRef));
  tables[SL_MATCHED_SENDS] = sl_table_of_none(process->counts.receives, sizeof(SlRecordRef));
  const SlQueue *end;
  for (Channel in = {.receiver = process, .receives = sl_queues_of(receives, process, &end)};
       in.receives != end; in.receives++) {
    if (!(in.sends = find_other_end(trace, sends, process, in.receives->key, &in.sender)))
      continue;
    guint32 count = count_credible_pairs(&in);
    pair(tables[SL_MATCHED_SENDS], in.receives, in.sender, in.sends, count);
    facts->n_received += count;
    facts->n_doubtful += MIN(in.sends->length, in.receives->length) - count;
  }
  for (Channel out = {.sender = process, .sends = sl_queues_of(sends, process, &end)}; out.sends != end;
       out.sends++)
    if ((out.receives = find_other_end(trace, receives, process, out.sends->key, &out.receiver)))
      pair(tables[SL_MATCHED_RECEIVES], out.sends, out.receiver, out.receives, count_credible_pairs(&out));
  tables[SL_MATCHED_ARRIVALS] =
      review_sends(trace, process, (const SlRecordRef *)tables[SL_MATCHED_RECEIVES]->data, facts);
}
