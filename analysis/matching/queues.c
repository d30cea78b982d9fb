#include "analysis/matching/queues.h"

#include "core/parallel.h"

typedef struct {
  SlQueueKey key;
  guint32 order;
  SlTicks time;
} Entry;

typedef struct {
  const SlRecords *records;
  SlQueuesKind kind;
} Table;

typedef struct {
  const SlTrace *trace;
  SlQueuesKind kind;
  SlQueues *queues;
} Sorting;

static guint32 table_length(const Table *table) {
  if (table->kind == SL_QUEUES_OF_SENDS)
    return table->records->n_sends;
  return table->kind == SL_QUEUES_OF_RECEIVES ? table->records->n_receives : table->records->n_collectives;
}

static Entry table_entry(const Table *table, guint32 index) {
  if (table->kind == SL_QUEUES_OF_SENDS) {
    const SlSend *send = &table->records->sends[index];
    return (Entry){{send->peer, send->communicator, send->tag}, index, send->time};
  }
  if (table->kind == SL_QUEUES_OF_RECEIVES) {
    const SlReceive *receive = &table->records->receives[index];
    return (Entry){
        {receive->peer, receive->communicator, receive->tag}, receive->posting_order, receive->posted};
  }
  const SlCollective *collective = &table->records->collectives[index];
  gboolean manages = collective->kind == SL_COLLECTIVE_CREATE || collective->kind == SL_COLLECTIVE_DESTROY;
  return (Entry){
      {manages, collective->communicator, collective->window}, collective->starting_order, collective->begin};
}

static int compare_keys(const void *left, const void *right) {
  const SlQueueKey *a = left, *b = right;
  if (a->peer != b->peer)
    return SL_COMPARE(a->peer, b->peer);
  return a->communicator != b->communicator ? SL_COMPARE(a->communicator, b->communicator)
                                            : SL_COMPARE(a->tag, b->tag);
}

static guint hash_key(gconstpointer data) {
  const SlQueueKey *key = data;
  return (key->peer * 2654435761U) ^ (key->communicator * 2246822519U) ^ (key->tag * 3266489917U);
}

static gboolean keys_are_equal(gconstpointer a, gconstpointer b) {
  return compare_keys(a, b) == 0;
}

static int compare_records(gconstpointer left, gconstpointer right, gpointer table) {
  Entry a = table_entry(table, *(const guint32 *)left), b = table_entry(table, *(const guint32 *)right);
  return a.time != b.time ? SL_COMPARE(a.time, b.time) : SL_COMPARE(a.order, b.order);
}

static void order_queue(SlQueue *queue, Table *table) {
  for (guint32 i = 1; i < queue->length; i++)
    if (compare_records(&queue->records[i - 1], &queue->records[i], table) > 0) {
      g_qsort_with_data(queue->records, (int)queue->length, sizeof(guint32), compare_records, table);
      return;
    }
}

/* Makes the queues with their keys and lengths, and notes the queue of each record. */
static void count_queues(const Table *table, guint32 length, SlQueues *result, guint32 *queue_of_record) {
  g_autoptr(GHashTable) known = g_hash_table_new(hash_key, keys_are_equal);
  result->queues = g_new(SlQueue, length);
  for (guint32 i = 0; i < length; i++) {
    SlQueueKey key = table_entry(table, i).key;
    SlQueue *queue = g_hash_table_lookup(known, &key);
    if (!queue) {
      queue = &result->queues[result->n_queues++];
      *queue = (SlQueue){key};
      g_hash_table_add(known, queue);
    }
    queue->length++;
    queue_of_record[i] = queue - result->queues;
  }
  result->queues = g_renew(SlQueue, result->queues, result->n_queues);
}

static void sort_process(guint index, guint worker, gpointer data) {
  const Sorting *sorting = data;
  Table table = {sl_process_records(&sorting->trace->processes[index]), sorting->kind};
  SlQueues *result = &sorting->queues[index];
  guint32 length = table_length(&table);
  if (length == 0)
    return;
  g_autofree guint32 *queue_of_record = g_new(guint32, length);
  count_queues(&table, length, result, queue_of_record);

  guint32 *next = result->records = g_new(guint32, length);
  for (guint32 i = 0; i < result->n_queues; i++) {
    result->queues[i].records = next;
    next += result->queues[i].length;
    result->queues[i].length = 0;
  }
  for (guint32 i = 0; i < length; i++) {
    SlQueue *queue = &result->queues[queue_of_record[i]];
    queue->records[queue->length++] = i;
  }
  for (guint32 i = 0; i < result->n_queues; i++)
    order_queue(&result->queues[i], &table);
  qsort(result->queues, result->n_queues, sizeof(SlQueue), compare_keys);
}

SlQueues *sl_queues_new(const SlTrace *trace, SlQueuesKind kind, SlJob *job, GError **error) {
  Sorting sorting = {trace, kind, g_new0(SlQueues, trace->n_processes + 1)};
  if (sl_parallel_for(trace->n_processes, sort_process, &sorting, job, error))
    return sorting.queues;
  sl_queues_free(trace, sorting.queues);
  return NULL;
}

void sl_queues_free(const SlTrace *trace, SlQueues *queues) {
  for (guint32 i = 0; queues && i < trace->n_processes; i++) {
    g_free(queues[i].queues);
    g_free(queues[i].records);
  }
  g_free(queues);
}

const SlQueue *sl_queues_find(const SlQueues *queues, SlQueueKey key) {
  return queues->n_queues ? bsearch(&key, queues->queues, queues->n_queues, sizeof(SlQueue), compare_keys)
                          : NULL;
}
