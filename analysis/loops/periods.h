/* The periods in one thread's calls, and the iterations that each of them gives. */
#pragma once

#include "analysis/loops/markers.h"

typedef struct {
  const SlThread *thread;
  GArray *sequence;
  guint64 *symbols;
  GArray *markers; /* SlMarker, the main one first. Empty if the calls have no period. */
} SlPeriods;

SlPeriods *sl_periods_find(const SlThread *thread, const guint8 *parts);
/* The same in a trace of samples alone, below the path `holder`. */
SlPeriods *sl_periods_find_in_samples(const SlTrace *trace, const SlThread *thread, guint32 holder);
void sl_periods_free(SlPeriods *periods);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SlPeriods, sl_periods_free)

/* The iterations of one of the periods. */
SlLoopRow sl_periods_cut(const SlPeriods *periods, guint index);
/* The period with about `count` steps, or the main one if none comes near. There must be one. */
guint sl_periods_nearest(const SlPeriods *periods, guint32 count);

void sl_loop_row_clear(SlLoopRow *row);
/* The thread of a process that a candidate is looked for on. NULL if it has none. */
const SlThread *sl_loop_thread(const SlTrace *trace, const SlProcess *process, gboolean busiest);
