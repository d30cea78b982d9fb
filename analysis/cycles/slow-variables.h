/* The variable that each region waits for, where memory samples tell it. */
#pragma once

#include "store/trace/filter.h"

typedef struct {
  const char *name; /* NULL where no variable has enough samples. Lives as long as the trace. */
  double share;     /* Of the latency that is sampled while the region is on top. */
} SlSlowVariable;

/* A new array, with one for each region and a last for the time outside any call. For workers. */
SlSlowVariable *sl_slow_variables(const SlTrace *trace, const SlFilter *filter, SlJob *job);
