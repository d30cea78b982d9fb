#include "analysis/timeline/involved.h"

#include "analysis/causes/chain.h"

typedef enum { UNKNOWN, VISITING, LEADS_THERE, LEADS_ELSEWHERE } Lead;

/* A thread's longest wait within the place's range. */
typedef struct {
  const SlWait *wait;
  SlTicks ticks;
  Lead lead;
  guint32 distance; /* In waits, from the place's own threads. */
} Waiter;

static Waiter find_longest(const SlWaits *waits, const SlThread *thread, SlRange range) {
  Waiter waiter = {0};
  SlWaitRun run = sl_waits_overlapping(waits, thread, range);
  for (const SlWait *wait = run.first; wait < run.end; wait++) {
    SlTicks ticks = sl_range_length(sl_range_intersect(wait->range, range));
    if (ticks > waiter.ticks && !sl_pattern_is_idleness(wait->pattern))
      waiter = (Waiter){wait, ticks};
  }
  return waiter;
}

/* Follows the partners from `thread` to one whose lead is known, and hands that lead to all on the way. */
static void settle_lead(Waiter *waiters, guint32 thread) {
  Waiter *at = &waiters[thread];
  guint32 steps = 0;
  for (; at->lead == UNKNOWN && at->wait; at = &waiters[at->wait->partner_thread], steps++)
    at->lead = VISITING;
  Lead lead = at->lead == LEADS_THERE ? LEADS_THERE : LEADS_ELSEWHERE;
  guint32 distance = at->distance + steps;
  for (at = &waiters[thread]; at->lead == VISITING; at = &waiters[at->wait->partner_thread]) {
    at->lead = lead;
    at->distance = distance--;
  }
}

static int compare_waiters(gconstpointer left, gconstpointer right, gpointer waiters) {
  const Waiter *a = (const Waiter *)waiters + *(const guint32 *)left;
  const Waiter *b = (const Waiter *)waiters + *(const guint32 *)right;
  return a->distance != b->distance
             ? SL_COMPARE(a->distance, b->distance)
             : SL_COMPARE(sl_range_length(b->wait->range), sl_range_length(a->wait->range));
}

static void add_waiters(const SlTrace *trace, Waiter *waiters, SlSlice own, GArray *threads) {
  g_autoptr(GArray) found = g_array_new(FALSE, FALSE, sizeof(guint32));
  for (guint32 i = own.first; i < own.end; i++)
    waiters[i].lead = LEADS_THERE;
  for (guint32 i = 0; i < trace->n_threads; i++) {
    settle_lead(waiters, i);
    if (waiters[i].lead == LEADS_THERE && (i < own.first || i >= own.end))
      g_array_append_val(found, i);
  }
  g_array_sort_with_data(found, compare_waiters, waiters);
  g_array_append_vals(threads, found->data, MIN(found->len, SL_MOST_WAITERS));
}

static SlSlice own_threads(const SlTrace *trace, const SlPlace *place) {
  if (place->thread < trace->n_threads)
    return (SlSlice){place->thread, place->thread + 1};
  const SlProcess *process = place->process < trace->n_processes ? &trace->processes[place->process] : NULL;
  return process && process->n_threads
             ? (SlSlice){process->threads->index, process->threads->index + process->n_threads}
             : (SlSlice){0};
}

GArray *sl_involved_threads(const SlTrace *trace, const SlPlace *place, SlJob *job, GError **error) {
  const SlMeetings *meetings = sl_meetings_get(trace, job, error);
  if (!meetings)
    return NULL;
  SlRange range =
      place->range.from == SL_NO_TIME || place->range.to == SL_NO_TIME ? trace->span : place->range;
  g_autofree Waiter *waiters = g_new0(Waiter, trace->n_threads);
  for (guint32 i = 0; i < trace->n_threads && !sl_job_is_cancelled(job); i++)
    waiters[i] = find_longest(meetings->waits, &trace->threads[i], range);

  g_autoptr(GArray) threads = g_array_new(FALSE, FALSE, sizeof(guint32));
  SlSlice own = own_threads(trace, place);
  for (guint32 i = own.first; i < own.end; i++) {
    g_array_append_val(threads, i);
    g_autoptr(GArray) chain = waiters[i].wait ? sl_chain_follow(trace, meetings, waiters[i].wait) : NULL;
    if (chain)
      sl_chain_list_threads(chain, threads);
  }
  add_waiters(trace, waiters, own, threads);
  return sl_job_continue(job, error) ? g_steal_pointer(&threads) : NULL;
}

void sl_chain_list_threads(const GArray *chain, GArray *threads) {
  for (guint i = 0; i < chain->len; i++) {
    const SlChainLink *link = &g_array_index(chain, SlChainLink, i);
    g_array_append_val(threads, link->wait->thread);
    g_array_append_val(threads, link->wait->partner_thread);
    if (link->largest.path != SL_NONE)
      g_array_append_val(threads, link->largest.thread);
  }
}
