#include "analysis/matching/queues.h"

#include "store/cache/home.h"

typedef struct {
  SlQueueKey key;
  guint32 order;
  SlTicks time;
} Entry;

typedef struct {
  const SlRecords *records;
  SlQueuesKind kind;
} Table;

struct SlQueues {
  const SlTrace *trace;
  SlQueuesKind kind;
  GArray **of_process; /* SlQueue */
  SlScratch *scratch;
  GPtrArray *parcels;
};

/* What comes before a queue's records as it travels. */
typedef struct {
  guint32 process;
  SlQueueKey key;
  guint32 length, digest;
} Label;

enum { LABEL_WORDS = sizeof(Label) / sizeof(guint32) };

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

static void order_records(guint32 *records, guint32 length, Table *table) {
  for (guint32 i = 1; i < length; i++)
    if (compare_records(&records[i - 1], &records[i], table) > 0) {
      g_qsort_with_data(records, (int)length, sizeof(guint32), compare_records, table);
      return;
    }
}

/* Makes the queues with their keys and lengths, and notes the queue of each record. */
static void count_queues(const Table *table, guint32 length, GArray *queues, guint32 *queue_of_record) {
  g_autoptr(GHashTable) known = g_hash_table_new_full(hash_key, keys_are_equal, g_free, NULL);
  for (guint32 i = 0; i < length; i++) {
    SlQueueKey key = table_entry(table, i).key;
    guint position = GPOINTER_TO_UINT(g_hash_table_lookup(known, &key));
    if (position == 0) {
      position = g_array_append_vals(queues, &(SlQueue){key}, 1)->len;
      g_hash_table_insert(known, g_memdup2(&key, sizeof key), GUINT_TO_POINTER(position));
    }
    g_array_index(queues, SlQueue, position - 1).length++;
    queue_of_record[i] = position - 1;
  }
}

static guint32 digest_kinds(const Table *table, const SlQueue *queue) {
  guint64 digest = 0;
  for (guint32 i = 0; table->kind == SL_QUEUES_OF_COLLECTIVES && i < queue->length; i++) {
    digest = (digest + table->records->collectives[queue->records[i]].kind + 1) *
             G_GUINT64_CONSTANT(0x9e3779b97f4a7c15);
    digest ^= digest >> 29;
  }
  return (guint32)digest;
}

void sl_queues_sort(SlQueues *queues, const SlProcess *process) {
  Table table = {sl_process_records(process), queues->kind};
  GArray *own = queues->of_process[process->index];
  guint32 length = table_length(&table);
  if (length == 0)
    return;
  g_autofree guint32 *queue_of_record = g_new(guint32, length);
  count_queues(&table, length, own, queue_of_record);
  SlQueue *all = (SlQueue *)own->data;
  guint32 *records = sl_scratch_zeros(queues->scratch, guint32, length);
  g_autofree guint32 *ends = g_new0(guint32, own->len);
  for (guint i = 1; i < own->len; i++)
    ends[i] = ends[i - 1] + all[i - 1].length;
  for (guint32 i = 0; i < length; i++)
    records[ends[queue_of_record[i]]++] = i;
  for (guint i = 0; i < own->len; i++) {
    guint32 *first = &records[ends[i] - all[i].length];
    order_records(first, all[i].length, &table);
    all[i].records = first;
    all[i].digest = digest_kinds(&table, &all[i]);
  }
  g_array_sort(own, compare_keys);
}

SlQueues *sl_queues_new(const SlTrace *trace, SlQueuesKind kind) {
  SlQueues queues = {trace, kind, g_new(GArray *, trace->n_processes + 1), sl_trace_new_scratch(trace),
                     g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref)};
  for (guint32 i = 0; i < trace->n_processes; i++)
    queues.of_process[i] = g_array_sized_new(FALSE, FALSE, sizeof(SlQueue), 1);
  return g_memdup2(&queues, sizeof queues);
}

void sl_queues_free(SlQueues *queues) {
  for (guint32 i = 0; i < queues->trace->n_processes; i++)
    g_array_unref(queues->of_process[i]);
  g_free(queues->of_process);
  sl_scratch_free(queues->scratch);
  g_ptr_array_unref(queues->parcels);
  g_free(queues);
}

const SlQueue *sl_queues_of(const SlQueues *queues, const SlProcess *process, const SlQueue **end) {
  const GArray *own = queues->of_process[process->index];
  *end = (const SlQueue *)own->data + own->len;
  return (const SlQueue *)own->data;
}

const SlQueue *sl_queues_find(const SlQueues *queues, const SlProcess *process, SlQueueKey key) {
  const GArray *own = queues->of_process[process->index];
  return bsearch(&key, own->data, own->len, sizeof(SlQueue), compare_keys);
}

static void append_queue(GArray *words, const SlProcess *process, const SlQueue *queue) {
  g_array_append_vals(words, &(Label){process->index, queue->key, queue->length, queue->digest}, LABEL_WORDS);
  g_array_append_vals(words, queue->records, queue->length);
}

GArray *sl_queues_pack(const SlQueues *queues, const SlProcess *process) {
  GArray *words = g_array_new(FALSE, FALSE, sizeof(guint32));
  for (const SlQueue *end, *queue = sl_queues_of(queues, process, &end); queue != end; queue++)
    append_queue(words, process, queue);
  return words;
}

void sl_queues_adopt(SlQueues *queues, const guint32 *words, gsize count) {
  for (gsize next = 0; next < count;) {
    const Label *label = (const Label *)&words[next];
    g_array_append_vals(queues->of_process[label->process],
                        &(SlQueue){label->key, label->length, label->digest, &words[next + LABEL_WORDS]}, 1);
    next += LABEL_WORDS + label->length;
  }
}

void sl_queues_exchange(SlQueues *queues) {
  const SlTrace *trace = queues->trace;
  const SlCrew *crew = sl_trace_crew(trace);
  if (!crew)
    return;
  const SlHome *home = sl_trace_home(trace);
  SlOwnProcesses own = sl_own_processes(trace);
  for (guint rank = 0; rank < home->n_shards; rank++)
    g_ptr_array_add(queues->parcels, g_array_new(FALSE, FALSE, sizeof(guint32)));
  GArray **parcels = (GArray **)queues->parcels->pdata;
  for (const SlProcess *process = &trace->processes[own.first]; process != &trace->processes[own.end];
       process++)
    for (const SlQueue *end, *queue = sl_queues_of(queues, process, &end); queue != end; queue++) {
      const SlProcess *peer = sl_trace_find_process(trace, queue->key.peer);
      if (peer && !sl_owns(own, peer))
        append_queue(parcels[sl_home_shard_of(home, peer->index)], process, queue);
    }
  crew->exchange(parcels);
  for (guint rank = 0; rank < home->n_shards; rank++)
    sl_queues_adopt(queues, (const guint32 *)parcels[rank]->data, parcels[rank]->len);
}
