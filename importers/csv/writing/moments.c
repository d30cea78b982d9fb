#include "importers/csv/writing/moment-kinds.h"

#include "core/i18n.h"
#include "core/order.h"

static const SlProblemKind no_peer = {"message_without_peer",
                                      N_("A message has no known partner, and was not written.")};

typedef struct {
  const SlProcess *process;
  const SlRecords *records;
  GPtrArray *threads;
} Gathering;

static void add(const Gathering *gathering, Kind kind, gsize record, guint32 call, SlTicks time,
                guint64 order) {
  const SlCall *holder = &gathering->records->calls[call];
  SlCsvMoment moment = {time,
                        holder->enter,
                        order,
                        (guint32)record,
                        sl_process_path(gathering->process, holder->local_path),
                        (guint8)kind};
  g_array_append_val(gathering->threads->pdata[holder->thread], moment);
}

static void add_messages(const Gathering *gathering, SlProblems *left_out) {
  const SlRecords *records = gathering->records;
  for (gsize i = 0; i < records->n_sends; i++) {
    const SlSend *send = &records->sends[i];
    sl_problems_add(left_out, &no_peer, send->peer == SL_NONE);
    if (send->peer == SL_NONE)
      continue;
    add(gathering, SEND, i, send->call, send->time, i);
    guint32 completing = send->completing_call;
    if (!send->is_blocking && completing != SL_NONE)
      add(gathering, SEND_COMPLETED, i, completing, MAX(records->calls[completing].leave, send->time), i);
  }
  for (gsize i = 0; i < records->n_receives; i++) {
    const SlReceive *receive = &records->receives[i];
    sl_problems_add(left_out, &no_peer, receive->peer == SL_NONE);
    if (receive->peer == SL_NONE)
      continue;
    if (is_posted_apart(records, receive))
      add(gathering, RECEIVE_POSTED, i, receive->posting_call, receive->posted, receive->posting_order);
    add(gathering, RECEIVE, i, receive->call, receive->time, i);
  }
}

static void add_synchronisation(const Gathering *gathering) {
  const SlRecords *records = gathering->records;
  for (gsize i = 0; i < records->n_collectives; i++) {
    const SlCollective *collective = &records->collectives[i];
    if (!collective->is_blocking || collective->begin != records->calls[collective->call].enter)
      add(gathering, COLLECTIVE_STARTED, i, collective->starting_call, collective->begin,
          collective->starting_order);
    add(gathering, COLLECTIVE, i, collective->call, collective->end, i);
  }
  for (gsize i = 0; i < records->n_lock_holds; i++) {
    const SlLockHold *hold = &records->lock_holds[i];
    add(gathering, ACQUIRE, i, hold->call, hold->acquired, i);
    if (hold->releasing_call != SL_NONE)
      add(gathering, RELEASE, i, hold->releasing_call, hold->released, i);
  }
  for (gsize i = 0; i < records->n_thread_events; i++)
    add(gathering, THREAD_EVENT, i, records->thread_events[i].call, records->thread_events[i].time, i);
}

/* For what belongs to no call. It follows all else of its tick. */
static void add_loose(const Gathering *gathering, Kind kind, gsize record, guint32 thread, SlTicks time) {
  SlCsvMoment moment = {time, G_MAXINT64, record, (guint32)record, SL_NONE, (guint8)kind};
  g_array_append_val(gathering->threads->pdata[thread], moment);
}

static void add_windows_and_tasks(const Gathering *gathering) {
  const SlRecords *records = gathering->records;
  for (gsize i = 0; i < records->n_transfers; i++) {
    const SlTransfer *transfer = &records->transfers[i];
    add(gathering, TRANSFER, i, transfer->call, transfer->time, i);
    if (transfer->completed != SL_NO_TIME)
      add_loose(gathering, TRANSFER_COMPLETED, i, records->calls[transfer->call].thread, transfer->completed);
  }
  for (gsize i = 0; i < records->n_window_syncs; i++) {
    guint32 call = records->window_syncs[i].call;
    add(gathering, WINDOW_SYNC, i, call, records->calls[call].leave, i);
  }
  for (gsize i = 0; i < records->n_task_events; i++)
    add_loose(gathering, TASK_EVENT, i, records->task_events[i].thread, records->task_events[i].time);
}

static void add_counters(const Gathering *gathering) {
  const SlRecords *records = gathering->records;
  for (gsize i = 0; i < records->n_counter_series; i++) {
    const SlCounterSeries *series = &records->counter_series[i];
    for (guint64 value = series->first; series->thread != SL_NONE && value < series->first + series->count;
         value++) {
      SlCsvMoment moment = {records->counter_values[value].time, 0, value, (guint32)i, SL_NONE, COUNTER};
      g_array_append_val(gathering->threads->pdata[series->thread], moment);
    }
  }
}

int sl_moment_compare_places(const SlCsvMoment *one, const SlCsvMoment *other) {
  if (one->time != other->time)
    return SL_COMPARE(one->time, other->time);
  if (one->enter != other->enter)
    return SL_COMPARE(one->enter, other->enter);
  return SL_COMPARE(one->path, other->path);
}

static int compare_moments(gconstpointer a, gconstpointer b) {
  const SlCsvMoment *one = a, *other = b;
  int order = sl_moment_compare_places(one, other);
  if (order != 0)
    return order;
  if (one->kind != other->kind)
    return one->kind - other->kind;
  return SL_COMPARE(one->order, other->order);
}

GPtrArray *sl_moments_of(const SlProcess *process, SlProblems *left_out) {
  Gathering gathering = {process, sl_process_records(process),
                         g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref)};
  for (guint32 i = 0; i < process->n_threads; i++)
    g_ptr_array_add(gathering.threads, g_array_new(FALSE, FALSE, sizeof(SlCsvMoment)));
  add_messages(&gathering, left_out);
  add_synchronisation(&gathering);
  add_windows_and_tasks(&gathering);
  add_counters(&gathering);
  for (guint32 i = 0; i < process->n_threads; i++)
    g_array_sort(gathering.threads->pdata[i], compare_moments);
  return gathering.threads;
}
