#include "analysis/matching/matching-private.h"

#include "analysis/matching/series.h"

enum { SHARED_CALLS, SHARED_QUEUES };

static const SlResultKind shared_results = {
    "queues", {sizeof(SlMpiCalls), sizeof(guint32)}, .is_passing = TRUE};

typedef struct {
  const SlTrace *trace;
  SlQueues *sends, *receives, *collectives;
  SlResults *shared, *results;
  SlAllSeries *series;
} Making;

static void sort_process(const SlProcess *process, gpointer data) {
  const Making *making = data;
  sl_queues_sort(making->sends, process);
  sl_queues_sort(making->receives, process);
  sl_queues_sort(making->collectives, process);
  SlMpiCalls calls = sl_find_mpi_calls(making->trace, process);
  sl_results_put(
      making->shared, process->index,
      (GArray *[]){sl_table_of_one(&calls, sizeof calls),
                   sl_trace_crew(making->trace) ? sl_queues_pack(making->collectives, process) : NULL});
}

static const SlMpiCalls *calls_of(const Making *making, guint32 process) {
  return sl_results_get(making->shared, process, SHARED_CALLS, NULL);
}

/* A rank gets the queues of messages that lead to its processes, and those of all collectives. */
static gboolean share_queues(Making *making, GError **error) {
  if (!sl_results_finish(making->shared, error))
    return FALSE;
  sl_queues_exchange(making->sends);
  sl_queues_exchange(making->receives);
  gboolean all_init = TRUE;
  for (guint32 i = 0; i < making->trace->n_processes; i++) {
    gsize count;
    const guint32 *words = sl_results_get(making->shared, i, SHARED_QUEUES, &count);
    if (!sl_owns(sl_own_processes(making->trace), &making->trace->processes[i]))
      sl_queues_adopt(making->collectives, words, count);
    all_init &= calls_of(making, i)->init_call != SL_NONE;
  }
  making->series = sl_all_series_new(making->trace, making->collectives, all_init, error);
  return making->series != NULL;
}

static void match_process(const SlProcess *process, gpointer data) {
  const Making *making = data;
  GArray *tables[SL_N_MATCHED_TABLES];
  SlMatchingFacts facts = {*calls_of(making, process->index)};
  sl_match_messages(making->trace, making->sends, making->receives, process, tables, &facts);
  sl_match_collectives(making->trace, making->series, process, tables, &facts);
  tables[SL_MATCHED_FACTS] = sl_table_of_one(&facts, sizeof facts);
  sl_results_put(making->results, process->index, tables);
}

static SlResults *make_results(const SlTrace *trace, SlJob *job, GError **error) {
  g_autoptr(SlQueues) sends = sl_queues_new(trace, SL_QUEUES_OF_SENDS),
                      receives = sl_queues_new(trace, SL_QUEUES_OF_RECEIVES),
                      collectives = sl_queues_new(trace, SL_QUEUES_OF_COLLECTIVES);
  g_autoptr(SlResults) shared = sl_results_begin(trace, &shared_results, NULL),
                       results = sl_results_begin(trace, &sl_matching_results, NULL);
  Making making = {trace, sends, receives, collectives, shared, results};
  gboolean is_done =
      sl_for_own_processes(trace, sort_process, &making, job, error) && share_queues(&making, error) &&
      sl_for_own_processes(trace, match_process, &making, job, error) && sl_results_finish(results, error);
  g_clear_pointer(&making.series, sl_all_series_free);
  return is_done ? g_steal_pointer(&results) : NULL;
}

static gpointer compute_matching(const SlTrace *trace, const char *variant, SlJob *job, GError **error) {
  SlResults *results = sl_results_find(trace, &sl_matching_results, NULL, job);
  SlMatching *matching = results ? sl_matching_load(trace, results) : NULL;
  if (!matching && (results = make_results(trace, job, error)))
    matching = sl_matching_load(trace, results);
  return matching;
}

static const SlAnalysis analysis = {compute_matching, (GDestroyNotify)sl_matching_free};

const SlMatching *sl_matching_get(const SlTrace *trace, SlJob *job, GError **error) {
  return sl_trace_analyse(trace, &analysis, NULL, job, error);
}

const SlMatching *sl_matching_peek(const SlTrace *trace) {
  return sl_trace_peek(trace, &analysis, NULL);
}

SlInstance sl_matching_instance(const SlMatching *matching, guint32 id) {
  guint32 holder = id / matching->instances_per_process;
  const SlStoredInstance *all = sl_results_get(matching->results, holder, SL_MATCHED_INSTANCES, NULL),
                         *stored = &all[id % matching->instances_per_process];
  const SlRecordRef *members = sl_results_get(matching->results, holder, SL_MATCHED_MEMBERS, NULL);
  return (SlInstance){members + stored->first_member, stored->n_members, stored->kind, stored->all_overlap};
}

SlSlice sl_matching_instances_of(const SlMatching *matching, const SlProcess *process) {
  return sl_run_of_instances(matching->n_instances, matching->n_processes, process->index);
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
