/* The memory in use on GPUs, from the counters that importers make of allocations. */
#pragma once

#include "store/trace/filter.h"

typedef struct {
  guint32 process;      /* Its index. */
  const char *gpu;      /* Its name; NULL where the trace gives none. */
  gboolean is_reserved; /* What an allocator holds, in use or not. */
  GArray *levels;       /* SlCounterValue: bytes from each time on, within the filter's range. Never empty. */
  double peak;
  SlRange peak_range; /* The first time that it lasts. */
} SlGpuMemory;

/* SlGpuMemory. Fails with SL_ERROR_NOT_MEASURABLE where the trace has no such counter. */
GArray *sl_gpu_memory(const SlTrace *trace, const SlFilter *filter, GError **error);
