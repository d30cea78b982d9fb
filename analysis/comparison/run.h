/* One of several runs that are compared, and the part of it that counts. */
#pragma once

#include "store/trace/filter.h"

typedef struct {
  const SlTrace *trace;
  const SlFilter *filter;
} SlRun;

static inline double sl_run_seconds(const SlRun *run) {
  return sl_trace_seconds(run->trace, sl_range_length(sl_filter_range(run->filter)));
}
