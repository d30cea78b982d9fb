/* The GPUs of a trace, and each piece of their work with the call that launched it. */
#pragma once

#include "store/trace/filter.h"
#include "store/trace/place.h"

/* A kernel, a copy or a fill. */
typedef struct {
  SlRange range;
  const SlLaunch *launch; /* NULL where the trace does not tell. */
  guint32 stream;         /* Among the trace's threads. */
  guint32 path, region;   /* The region as recorded, also where it is hidden. */
  guint32 launch_path;    /* SL_NONE without a launch. */
  guint32 queue_depth;    /* The unfinished work ahead of it on its stream as it is launched, or SL_NONE. */
  SlActivity activity;    /* GPU_KERNEL, CCL or GPU_COPY. */
} SlKernel;

typedef struct {
  guint32 process; /* Its index. */
  guint32 device;
  SlRange span; /* From its first work to its last. */
  guint32 n_kernels;
  const SlKernel **by_start;
} SlGpu;

typedef struct {
  guint32 n_gpus, n_kernels;
  SlGpu *gpus;            /* Those that do any work, by process and device. */
  SlKernel *kernels;      /* Stream by stream, each one's by start. */
  guint32 *thread_starts; /* For each thread and one more, where its kernels begin. */
  gboolean has_launches;
} SlKernels;

/* Computed once, and lives as long as the trace. For workers only. Fails with SL_ERROR_NOT_MEASURABLE where
 * there is no work on a GPU. */
const SlKernels *sl_kernels_get(const SlTrace *trace, SlJob *job, GError **error);

/* The first of its streams that passes the filter, or NULL. */
const SlThread *sl_gpu_stream(const SlTrace *trace, const SlGpu *gpu, const SlFilter *filter);

SlPlace sl_kernel_place(const SlTrace *trace, const SlKernel *kernel);
/* From the start of the launching call to the start of the work, in seconds. NaN without a launch, and where
 * the clocks of host and GPU put the work first. */
double sl_kernel_latency(const SlTrace *trace, const SlKernel *kernel);
/* See sl_launch_operator(). SL_NONE without a launch. */
guint32 sl_kernel_operator(const SlTrace *trace, const SlKernel *kernel);
