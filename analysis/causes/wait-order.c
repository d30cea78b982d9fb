/* Merges the threads' waits through a heap, and sorts only those that end at one tick. */
#include "analysis/causes/wait-order.h"

/* The wait that comes next on a thread. */
typedef struct {
  SlTicks end;
  const SlWait *wait;
} Head;

/* The waits that end at one tick, of which a thread has one at most. */
typedef struct {
  const SlWait **of_thread;
  guint32 *depths; /* By thread: counts from 1 along a chain of partners. */
  guint32 *chain;
} Tie;

static void sift_down(Head *heap, gsize count, gsize at) {
  Head moved = heap[at];
  for (gsize child; (child = 2 * at + 1) < count; at = child) {
    child += child + 1 < count && heap[child + 1].end < heap[child].end;
    if (heap[child].end >= moved.end)
      break;
    heap[at] = heap[child];
  }
  heap[at] = moved;
}

static int compare_threads(const void *a, const void *b) {
  return SL_COMPARE((*(const SlWait *const *)a)->thread, (*(const SlWait *const *)b)->thread);
}

static int compare_depths(gconstpointer a, gconstpointer b, gpointer data) {
  const guint32 *depths = data;
  return SL_COMPARE(depths[(*(const SlWait *const *)a)->thread], depths[(*(const SlWait *const *)b)->thread]);
}

static void untie(const Tie *tie, const SlWait **tied, guint32 count) {
  qsort(tied, count, sizeof(const SlWait *), compare_threads);
  for (guint32 i = 0; i < count; i++)
    tie->of_thread[tied[i]->thread] = tied[i];
  guint32 deepest = 0;
  for (guint32 i = 0; i < count; i++) {
    guint32 length = 0;
    const SlWait *next = tied[i];
    for (; next && tie->depths[next->thread] == 0;
         next = next->partner_thread == next->thread ? NULL : tie->of_thread[next->partner_thread]) {
      tie->depths[next->thread] = 1;
      tie->chain[length++] = next->thread;
    }
    for (guint32 depth = next ? tie->depths[next->thread] : 0; length > 0; deepest = MAX(deepest, depth))
      tie->depths[tie->chain[--length]] = ++depth;
  }
  if (deepest > 1)
    g_qsort_with_data(tied, (int)count, sizeof(const SlWait *), compare_depths, tie->depths);
  for (guint32 i = 0; i < count; i++) {
    tie->of_thread[tied[i]->thread] = NULL;
    tie->depths[tied[i]->thread] = 0;
  }
}

void sl_order_waits(const SlTrace *trace, const SlWaits *waits, const SlWait **order) {
  g_autofree Head *heap = g_new(Head, trace->n_threads + 1);
  g_autofree const SlWait **of_thread = g_new0(const SlWait *, trace->n_threads + 1);
  g_autofree guint32 *depths = g_new0(guint32, trace->n_threads + 1),
                     *chain = g_new(guint32, trace->n_threads + 1);
  gsize count = 0;
  for (const SlThreadWaits *own = waits->threads; own != waits->threads + waits->n_threads; own++)
    if (own->count > 0)
      heap[count++] = (Head){own->waits->range.to, own->waits};
  for (gsize i = count / 2; i-- > 0;)
    sift_down(heap, count, i);
  while (count > 0) {
    const SlWait **tied = order;
    for (SlTicks end = heap->end; count > 0 && heap->end == end; sift_down(heap, count, 0)) {
      const SlWait *wait = *order++ = heap->wait;
      *heap = wait + 1 < sl_thread_waits(waits, wait->thread).end ? (Head){wait[1].range.to, wait + 1}
                                                                  : heap[--count];
    }
    if (order - tied > 1)
      untie(&(Tie){of_thread, depths, chain}, tied, order - tied);
  }
}
