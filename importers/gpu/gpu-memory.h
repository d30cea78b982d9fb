/* Makes the counter "GPU memory" of allocations and releases. */
#pragma once

#include "store/unordered/unordered.h"

typedef struct {
  SlTicks time;
  SlDraft *process;
  guint64 address;
  SlLocation *source; /* From sl_gpu_memory_source(); NULL for a release. */
  guint64 bytes;
} SlGpuAllocation;

SlLocation *sl_gpu_memory_source(SlDraft *process, const char *device);
/* `allocations` holds SlGpuAllocation in any order. What was allocated before the recording does not count.
 */
void sl_add_gpu_memory(SlUnordered *run, GArray *allocations);
