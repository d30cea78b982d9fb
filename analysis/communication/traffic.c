#include "analysis/communication/traffic.h"

#include "analysis/profile/calls.h"
#include "analysis/waits/waits.h"
#include "core/order.h"

enum { N_RECENT = 1024 };

typedef void (*SendCounter)(const SlProcess *process, const SlSend *send, gpointer data);

typedef struct {
  const SlTrace *trace;
  SlTrafficKey key;
  GHashTable *links; /* A set of SlLink. */
  const SlMatching *matching;
  /* By the peer's number. Programs talk to a few neighbours, so this spares nearly every look-up. */
  struct {
    guint32 from, to;
    SlLink *link;
  } recent[N_RECENT];
} Traffic;

static gboolean count_sends(const SlTrace *trace, const SlFilter *filter, SendCounter count, gpointer data,
                            SlJob *job, GError **error) {
  for (const SlThread *thread = trace->threads;
       thread < trace->threads + trace->n_threads && !sl_job_is_cancelled(job); thread++) {
    guint n_windows = 0;
    const SlRange *windows = sl_filter_windows(filter, thread, &n_windows);
    for (guint i = 0; i < n_windows; i++) {
      SlSlice sends = sl_thread_sends(thread, windows[i]);
      for (guint32 send = sends.first; send < sends.end; send++)
        count(thread->process, &sl_process_records(thread->process)->sends[send], data);
    }
  }
  return sl_job_continue(job, error);
}

static guint hash_link(gconstpointer data) {
  const SlLink *link = data;
  return link->sender * 2654435761U + link->receiver;
}

int sl_compare_links(gconstpointer a, gconstpointer b) {
  const SlLink *first = a, *second = b;
  if (first->sender != second->sender)
    return SL_COMPARE(first->sender, second->sender);
  return SL_COMPARE(first->receiver, second->receiver);
}

static gboolean links_are_equal(gconstpointer a, gconstpointer b) {
  return sl_compare_links(a, b) == 0;
}

static guint32 end_of_link(const Traffic *traffic, guint32 number) {
  if (traffic->key == SL_TRAFFIC_BY_PROCESS)
    return number;
  const SlProcess *process = sl_trace_find_process(traffic->trace, number);
  return process ? process->node : SL_NONE;
}

/* `from` and `to` are process numbers. */
static SlLink *link_between(Traffic *traffic, guint32 from, guint32 to) {
  guint slot = (from * 31 + to) % N_RECENT;
  if (traffic->recent[slot].link && traffic->recent[slot].from == from && traffic->recent[slot].to == to)
    return traffic->recent[slot].link;
  SlLink blank = {end_of_link(traffic, from), end_of_link(traffic, to)};
  SlLink *link = g_hash_table_lookup(traffic->links, &blank);
  if (!link)
    g_hash_table_add(traffic->links, link = g_memdup2(&blank, sizeof blank));
  traffic->recent[slot].from = from;
  traffic->recent[slot].to = to;
  return traffic->recent[slot].link = link;
}

static void count_on_link(const SlProcess *process, const SlSend *send, gpointer data) {
  Traffic *traffic = data;
  SlLink *link = link_between(traffic, process->number, send->peer);
  if (link->messages++ == 0)
    link->place = sl_call_place(traffic->trace, process, send->call);
  link->bytes += send->bytes;
  const SlRecordRef *receives = traffic->matching->processes[process->index].receive_of_send;
  link->has_match |= receives[send - sl_process_records(process)->sends].process != SL_NONE;
}

/* Only waiting for a recorded message has a link. */
static void count_wait(Traffic *traffic, const SlWait *wait, SlRange window) {
  SlEdgeRecord of = sl_wait_edge(traffic->trace, wait)->of;
  if (of != SL_OF_RECEIVE && of != SL_OF_SEND)
    return;
  guint32 waiter = traffic->trace->threads[wait->thread].process->number;
  guint32 partner = traffic->trace->threads[wait->partner_thread].process->number;
  SlLink *link =
      of == SL_OF_RECEIVE ? link_between(traffic, partner, waiter) : link_between(traffic, waiter, partner);
  SlTicks ticks = sl_range_length(sl_range_intersect(wait->range, window));
  link->waiting += ticks;
  link->has_match = TRUE;
  if (ticks > link->longest_wait) {
    link->longest_wait = ticks;
    link->place = sl_wait_place(traffic->trace, wait);
  }
}

static void count_waits(Traffic *traffic, const SlWaits *waits, const SlFilter *filter,
                        const SlThread *thread) {
  guint n_windows = 0;
  const SlRange *windows = sl_filter_windows(filter, thread, &n_windows);
  for (guint i = 0; i < n_windows; i++) {
    SlWaitRun run = sl_waits_overlapping(waits, thread, windows[i]);
    for (const SlWait *wait = run.first; wait != run.end; wait++)
      count_wait(traffic, wait, windows[i]);
  }
}

GArray *sl_traffic_links(const SlTrace *trace, const SlFilter *filter, SlTrafficKey key, SlJob *job,
                         GError **error) {
  g_autoptr(GHashTable) links = g_hash_table_new_full(hash_link, links_are_equal, g_free, NULL);
  const SlWaits *waits = sl_waits_get(trace, job, error);
  Traffic traffic = {trace, key, links, sl_matching_peek(trace)};
  if (!waits || !count_sends(trace, filter, count_on_link, &traffic, job, error))
    return NULL;
  for (guint32 thread = 0; thread < trace->n_threads; thread++)
    count_waits(&traffic, waits, filter, &trace->threads[thread]);

  GArray *sorted = g_array_sized_new(FALSE, FALSE, sizeof(SlLink), g_hash_table_size(links));
  GHashTableIter iterator;
  g_hash_table_iter_init(&iterator, links);
  for (gpointer link = NULL; g_hash_table_iter_next(&iterator, &link, NULL);)
    g_array_append_vals(sorted, link, 1);
  g_array_sort(sorted, sl_compare_links);
  return sorted;
}

typedef struct {
  const SlTrace *trace;
  SlSizeClass *classes;
} Sizes;

static void count_in_class(const SlProcess *process, const SlSend *send, gpointer data) {
  const Sizes *sizes = data;
  SlSizeClass *size_class =
      &sizes->classes[send->bytes ? MIN(g_bit_storage(send->bytes), SL_N_SIZE_CLASSES - 1) : 0];
  if (size_class->messages++ == 0)
    size_class->place = sl_call_place(sizes->trace, process, send->call);
  size_class->bytes += send->bytes;
}

gboolean sl_traffic_sizes(const SlTrace *trace, const SlFilter *filter,
                          SlSizeClass classes[SL_N_SIZE_CLASSES], SlJob *job, GError **error) {
  return count_sends(trace, filter, count_in_class, &(Sizes){trace, classes}, job, error);
}
