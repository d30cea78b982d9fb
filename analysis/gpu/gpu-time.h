/* Where the time of each GPU goes. docs/gpu.md defines the parts. */
#pragma once

#include "analysis/gpu/kernels.h"
#include "analysis/loops/loop.h"

/* Each time is a union over the GPU's streams. Computation, the two exposed parts and idling make the span.
 */
typedef struct {
  const SlGpu *gpu;
  guint32 stream; /* The first that passes the filter, among the trace's threads. */
  guint32 step;   /* SL_NONE for the whole. */
  SlRange range;
  SlTicks span; /* What the filter leaves of `range`. */
  SlTicks compute, communication, memory;
  SlTicks exposed_communication; /* While nothing computes. */
  SlTicks exposed_memory;        /* While no kernel of either kind runs. */
  SlTicks idle;
} SlGpuTime;

/* These tile the span. */
typedef enum {
  SL_GPU_COMPUTING,
  SL_GPU_OVERLAPPING,
  SL_GPU_COMMUNICATING,
  SL_GPU_COPYING,
  SL_GPU_IDLING,
  SL_N_GPU_PARTS
} SlGpuPart;

SlTicks sl_gpu_part(const SlGpuTime *time, SlGpuPart part);
/* Translated. */
const char *sl_gpu_part_title(SlGpuPart part);

/* An SlGpuTime for each GPU of the filter, from its first work to its last. */
GArray *sl_gpu_times(const SlTrace *trace, const SlKernels *kernels, const SlFilter *filter);
/* The same for each iteration that starts within the filter, GPU by GPU. A GPU runs behind its host, so its
 * step ends when the work is done that the host had launched by the end of the iteration. */
GArray *sl_gpu_step_times(const SlTrace *trace, const SlKernels *kernels, const SlFilter *filter,
                          const SlLoop *loop);
/* The same for each of `n_parts` equal parts of `range`, GPU by GPU; `step` counts the parts. The filter only
 * chooses the streams. */
GArray *sl_gpu_course(const SlTrace *trace, const SlKernels *kernels, const SlFilter *filter, SlRange range,
                      guint n_parts);

SlPlace sl_gpu_time_place(const SlTrace *trace, const SlGpuTime *time);
