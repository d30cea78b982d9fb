/* The chain of activity, without waiting, that decides how long the run takes. */
#pragma once

#include "analysis/waits/waits.h"
#include "store/trace/filter.h"

typedef struct {
  SlRange range; /* Never empty. */
  guint32 thread;
} SlPathSegment;

typedef struct {
  GArray *segments; /* SlPathSegment, disjoint and in time order. */
} SlCriticalPath;

/* Computed once, and lives as long as the trace. For workers only; fails if the job is cancelled, and with
 * SL_ERROR_NOT_MEASURABLE where processes are left out. */
const SlCriticalPath *sl_critical_path_get(const SlTrace *trace, SlJob *job, GError **error);
/* The segments that overlap `range`. */
SlSlice sl_critical_path_within(const SlCriticalPath *path, SlRange range);

typedef struct {
  guint32 path, thread;
  SlTicks ticks;
  SlRange heaviest; /* The segment that adds most to it. */
} SlCriticalTime;

/* The time on the path that passes the filter, as SlCriticalTime by call path and thread. */
GArray *sl_critical_path_profile(const SlTrace *trace, const SlCriticalPath *path, const SlFilter *filter);
/* For each call path, the mean exclusive time of the threads that pass the filter, or for a kernel of their
 * GPUs. Helpers add to their main thread. Time on the critical path beyond that is imbalance. */
double *sl_mean_path_times(const SlTrace *trace, const SlFilter *filter);
