/* Sums the profile of some threads. It costs the paths of their process, not those of the whole trace, so one
 * profiler serves many threads in turn. For one worker at a time. */
#pragma once

#include "store/trace/filter.h"

typedef struct {
  guint32 path;
  guint64 visits;
  SlTicks exclusive, inclusive;
} SlProfileEntry;

typedef struct SlProfiler SlProfiler;

/* Borrows both. */
SlProfiler *sl_profiler_new(const SlTrace *trace, const SlFilter *filter);
void sl_profiler_free(SlProfiler *profiler);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SlProfiler, sl_profiler_free)

/* Over all runs so far: the time between the threads' first and last records that is in no call. */
SlTicks sl_profiler_outside(const SlProfiler *profiler);

/* SlProfileEntry by rising path, summed over `count` neighbouring threads of one process: each path that has
 * time or visits, and its callers. Valid until the next call. */
const GArray *sl_profiler_run(SlProfiler *profiler, const SlThread *threads, guint count);
