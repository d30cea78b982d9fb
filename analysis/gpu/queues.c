#include "analysis/gpu/queues.h"

#include "core/order.h"
#include "core/statistics.h"

gboolean sl_launch_passes(const SlTrace *trace, const SlKernel *kernel, const SlFilter *filter) {
  return kernel->launch &&
         sl_filter_has_moment(filter, &trace->threads[kernel->stream], kernel->launch->call.from);
}

static void add_value(GArray *values, double value) {
  if (!isnan(value))
    g_array_append_val(values, value);
}

static double median_of(GArray *values) {
  return sl_median((double *)values->data, values->len);
}

static SlStreamQueue measure_stream(const SlTrace *trace, const SlKernels *kernels, const SlFilter *filter,
                                    guint32 stream) {
  SlStreamQueue queue = {stream};
  g_autoptr(GArray) calls = g_array_new(FALSE, FALSE, sizeof(double));
  g_autoptr(GArray) latencies = g_array_new(FALSE, FALSE, sizeof(double));
  g_autoptr(GArray) unqueued = g_array_new(FALSE, FALSE, sizeof(double));
  double depths = 0, most_latency = -1;
  for (guint32 i = kernels->thread_starts[stream]; i < kernels->thread_starts[stream + 1]; i++) {
    const SlKernel *kernel = &kernels->kernels[i];
    if (!sl_launch_passes(trace, kernel, filter))
      continue;
    double latency = sl_kernel_latency(trace, kernel);
    queue.n_launches++;
    queue.n_unqueued += kernel->queue_depth == 0;
    queue.n_short += sl_range_length(kernel->range) < sl_range_length(kernel->launch->call);
    queue.most_depth = MAX(queue.most_depth, kernel->queue_depth);
    depths += kernel->queue_depth;
    add_value(calls, sl_trace_seconds(trace, sl_range_length(kernel->launch->call)));
    add_value(latencies, latency);
    add_value(unqueued, kernel->queue_depth == 0 ? latency : NAN);
    if (!queue.latest || latency > most_latency)
      queue.latest = kernel;
    most_latency = fmax(most_latency, latency);
  }
  queue.median_call = median_of(calls);
  queue.median_latency = median_of(latencies);
  queue.median_unqueued_latency = median_of(unqueued);
  queue.mean_depth = sl_ratio(depths, (double)queue.n_launches);
  return queue;
}

static int compare_most_launches_first(gconstpointer a, gconstpointer b) {
  return SL_COMPARE(((const SlStreamQueue *)b)->n_launches, ((const SlStreamQueue *)a)->n_launches);
}

GArray *sl_stream_queues(const SlTrace *trace, const SlKernels *kernels, const SlFilter *filter) {
  GArray *queues = g_array_new(FALSE, FALSE, sizeof(SlStreamQueue));
  for (guint32 stream = 0; stream < trace->n_threads; stream++) {
    SlStreamQueue queue = measure_stream(trace, kernels, filter, stream);
    if (queue.n_launches > 0)
      g_array_append_val(queues, queue);
  }
  g_array_sort(queues, compare_most_launches_first);
  return queues;
}

GArray *sl_queue_depths(const SlKernels *kernels, guint32 stream) {
  GArray *depths = g_array_new(FALSE, FALSE, sizeof(SlCounterValue));
  for (guint32 i = kernels->thread_starts[stream]; i < kernels->thread_starts[stream + 1]; i++) {
    const SlKernel *kernel = &kernels->kernels[i];
    if (kernel->launch)
      g_array_append_vals(
          depths,
          (SlCounterValue[]){{MIN(kernel->launch->call.from, kernel->range.from), 1}, {kernel->range.to, -1}},
          2);
  }
  g_array_sort(depths, sl_compare_int64);
  for (guint i = 1; i < depths->len; i++)
    g_array_index(depths, SlCounterValue, i).value += g_array_index(depths, SlCounterValue, i - 1).value;
  return depths;
}
