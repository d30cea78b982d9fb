/* Every wait of a trace, with the partner that ended it. */
#pragma once

#include "analysis/sync/graph.h"
#include "analysis/waits/locality.h"
#include "store/trace/place.h"

typedef struct {
  SlRange range;          /* Never empty. */
  guint32 thread, path;   /* Of the trace. Idleness lies at the root path. */
  guint32 partner_thread; /* Of the trace. The thread itself for an idle GPU whose host is not recorded. */
  guint32 edge;           /* On its thread's line of the graph. */
  guint8 pattern;         /* SlPattern */
  guint8 is_wrong_order;
  guint8 is_continuation; /* A further piece of a wait that tasks interrupt: it adds time, but no count. */
  guint8 is_inferred;
  guint8 is_spread; /* Over more call paths than its own, as between polls. */
} SlWait;

/* Those of one thread: disjoint, and in time order. */
typedef struct {
  const SlWait *waits;
  const SlTicks *time_before; /* For each wait and one more, the waiting before it, from some start. */
  guint32 count;
  guint64 first; /* Of all threads' waits, counted thread by thread. */
} SlThreadWaits;

typedef struct {
  guint64 n_waits;
  guint32 n_threads;
  SlThreadWaits *threads;     /* As the trace's. */
  const SlProblems *problems; /* The graph's. */
  SlResults *results;         /* Private. */
} SlWaits;

/* Waits of one thread that follow each other, from `first` up to, but without, `end`. */
typedef struct {
  const SlWait *first, *end;
} SlWaitRun;

static inline SlWaitRun sl_thread_waits(const SlWaits *waits, guint32 thread) {
  const SlThreadWaits *own = &waits->threads[thread];
  return (SlWaitRun){own->waits, own->waits + own->count};
}

/* Below `n_waits`, for tables that have an item for each wait. */
static inline guint64 sl_wait_number(const SlWaits *waits, const SlWait *wait) {
  const SlThreadWaits *own = &waits->threads[wait->thread];
  return own->first + (guint64)(wait - own->waits);
}

/* Computed once, or found in the trace's home, and lives as long as the trace. Fails as sl_graph_get() does.
 */
const SlWaits *sl_waits_get(const SlTrace *trace, SlJob *job, GError **error);
/* NULL until they have been computed. Never blocks. */
const SlWaits *sl_waits_peek(const SlTrace *trace);

/* The thread's waits that overlap `range`. Costs two binary searches. */
SlWaitRun sl_waits_overlapping(const SlWaits *waits, const SlThread *thread, SlRange range);
/* NULL if the thread is not waiting at `time`. */
const SlWait *sl_waits_at(const SlWaits *waits, const SlThread *thread, SlTicks time);
/* How much of `range` the thread spends waiting. Costs two binary searches, however many waits it holds. */
SlTicks sl_waits_time_within(const SlWaits *waits, const SlThread *thread, SlRange range);

/* Translated: what a trace that `lacks_processes` cannot tell. */
const char *sl_lacking_processes_note(void);

const SlEdge *sl_wait_edge(const SlTrace *trace, const SlWait *wait);
SlPlace sl_wait_place(const SlTrace *trace, const SlWait *wait);
/* The partner's call that ended the wait; without one, what the partner did meanwhile. */
SlPlace sl_wait_partner_place(const SlTrace *trace, const SlWait *wait);
SlLocality sl_wait_locality(const SlTrace *trace, const SlWait *wait);
