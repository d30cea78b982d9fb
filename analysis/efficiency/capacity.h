/* How much time a run had to spend: what the share of a finding is taken of. */
#pragma once

#include "store/trace/filter.h"

typedef struct {
  guint32 n_processes, n_threads, n_gpus; /* A GPU counts once, however many streams it has. */
  double ticks;                           /* The filter's time, summed over those threads and GPUs. */
} SlCapacity;

SlCapacity sl_capacity(const SlTrace *trace, const SlFilter *filter);
