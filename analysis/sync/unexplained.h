/* Time in calls that may wait, for which the graph has no edge: waiting cannot be told from transfer there.
 */
#pragma once

#include "analysis/sync/graph.h"
#include "store/trace/filter.h"

typedef struct {
  guint32 thread, path;
  guint64 count;
  SlTicks ticks;
  SlRange longest;
} SlUnexplainedSum;

/* SlUnexplainedSum of what passes the filter, by thread. */
GArray *sl_unexplained_sums(const SlTrace *trace, const SlGraph *graph, const SlFilter *filter);
/* A share below which results stand as they are. */
#define SL_LITTLE_UNEXPLAINED 0.02

/* All of it, as a part of the time of the threads that have any. `filter` may be NULL. */
double sl_unexplained_share(const SlTrace *trace, const SlGraph *graph, const SlFilter *filter);
