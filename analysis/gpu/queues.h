/* How far the host runs ahead of each stream. Work counts if its launch begins within the filter. */
#pragma once

#include "analysis/gpu/kernels.h"

/* Times are in seconds, and NaN where no launch tells. */
typedef struct {
  guint32 stream; /* Among the trace's threads. */
  guint64 n_launches;
  guint64 n_unqueued; /* Launched when the stream had nothing to do. */
  guint64 n_short;    /* Done in less time than its launch took. */
  double median_call, median_latency, median_unqueued_latency;
  double mean_depth;
  guint32 most_depth;
  const SlKernel *latest; /* The one with the most latency. */
} SlStreamQueue;

/* SlStreamQueue for each stream with such launches, the one with the most first. */
GArray *sl_stream_queues(const SlTrace *trace, const SlKernels *kernels, const SlFilter *filter);
gboolean sl_launch_passes(const SlTrace *trace, const SlKernel *kernel, const SlFilter *filter);
/* SlCounterValue: from each time on, how much of the stream's work is launched and not done. */
GArray *sl_queue_depths(const SlKernels *kernels, guint32 stream);
