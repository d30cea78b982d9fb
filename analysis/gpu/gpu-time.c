#include "analysis/gpu/gpu-time.h"

#include "core/i18n.h"
#include "core/order.h"
#include "store/trace/stretches.h"

typedef enum { COMPUTING, COMMUNICATING, COPYING, IN_KERNELS, BUSY, N_STATES } State;

/* When one GPU is in each state, over the streams that pass a filter. */
typedef struct {
  const SlGpu *gpu;
  const SlThread *stream;
  GArray *stretches[N_STATES];
} States;

static void states_free(States *states) {
  for (State state = 0; state < N_STATES; state++)
    g_array_unref(states->stretches[state]);
  g_free(states);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(States, states_free)

/* NULL where no stream passes. */
static States *states_new(const SlTrace *trace, const SlGpu *gpu, const SlFilter *filter) {
  const SlThread *stream = sl_gpu_stream(trace, gpu, filter);
  if (!stream)
    return NULL;
  States *states = g_new(States, 1);
  *states = (States){gpu, stream};
  for (State state = 0; state < N_STATES; state++)
    states->stretches[state] = sl_stretches_new();
  for (guint32 i = 0; i < gpu->n_kernels; i++) {
    const SlKernel *kernel = gpu->by_start[i];
    if (!sl_filter_has_thread(filter, &trace->threads[kernel->stream]))
      continue;
    State state = kernel->activity == SL_ACTIVITY_GPU_COPY ? COPYING
                  : kernel->activity == SL_ACTIVITY_CCL    ? COMMUNICATING
                                                           : COMPUTING;
    sl_stretches_add(states->stretches[state], kernel->range);
    if (state != COPYING)
      sl_stretches_add(states->stretches[IN_KERNELS], kernel->range);
    sl_stretches_add(states->stretches[BUSY], kernel->range);
  }
  return states;
}

/* Adds the time of `range` that lies in `windows`. */
static void add_time(GArray *times, const States *states, guint32 step, SlRange range, const SlRange *windows,
                     guint n_windows) {
  SlTicks in[N_STATES] = {0}, span = 0;
  for (guint at = SL_FIRST_WHERE(i, 0, n_windows, windows[i].to > range.from);
       at < n_windows && windows[at].from < range.to; at++) {
    SlRange part = sl_range_intersect(windows[at], range);
    span += sl_range_length(part);
    for (State state = 0; state < N_STATES; state++)
      in[state] += sl_stretches_within(states->stretches[state], part);
  }
  SlGpuTime time = {states->gpu,
                    states->stream->index,
                    step,
                    range,
                    span,
                    .compute = in[COMPUTING],
                    .communication = in[COMMUNICATING],
                    .memory = in[COPYING],
                    .exposed_communication = in[IN_KERNELS] - in[COMPUTING],
                    .exposed_memory = in[BUSY] - in[IN_KERNELS],
                    .idle = span - in[BUSY]};
  g_array_append_val(times, time);
}

GArray *sl_gpu_times(const SlTrace *trace, const SlKernels *kernels, const SlFilter *filter) {
  GArray *times = g_array_new(FALSE, FALSE, sizeof(SlGpuTime));
  for (const SlGpu *gpu = kernels->gpus; gpu != kernels->gpus + kernels->n_gpus; gpu++) {
    g_autoptr(States) states = states_new(trace, gpu, filter);
    SlRange range = sl_range_intersect(gpu->span, sl_filter_range(filter));
    if (!states || range.from > range.to)
      continue;
    guint n_windows = 0;
    const SlRange *windows = sl_filter_windows(filter, states->stream, &n_windows);
    add_time(times, states, SL_NONE, range, windows, n_windows);
  }
  return times;
}

static SlTicks host_edge(const SlLoopRow *row, gsize edge) {
  return edge % 2 ? row->ranges[edge / 2].to : row->ranges[edge / 2].from;
}

/* For the start and the end of each iteration, when the GPU has caught up with it. */
static SlTicks *find_step_edges(const SlGpu *gpu, const SlLoopRow *row) {
  gsize count = 2 * (gsize)row->count;
  SlTicks *edges = g_new(SlTicks, count);
  for (gsize i = 0; i < count; i++)
    edges[i] = host_edge(row, i);
  for (guint32 at = 0; at < gpu->n_kernels; at++) {
    const SlKernel *kernel = gpu->by_start[at];
    gsize next =
        kernel->launch ? SL_FIRST_WHERE(i, 0, count, host_edge(row, i) > kernel->launch->call.from) : count;
    if (next < count)
      edges[next] = MAX(edges[next], kernel->range.to);
  }
  for (gsize i = 1; i < count; i++)
    edges[i] = MAX(edges[i], edges[i - 1]);
  return edges;
}

GArray *sl_gpu_step_times(const SlTrace *trace, const SlKernels *kernels, const SlFilter *filter,
                          const SlLoop *loop) {
  GArray *times = g_array_new(FALSE, FALSE, sizeof(SlGpuTime));
  for (const SlGpu *gpu = kernels->gpus; gpu != kernels->gpus + kernels->n_gpus; gpu++) {
    g_autoptr(States) states = states_new(trace, gpu, filter);
    const SlLoopRow *row = &loop->rows[gpu->process];
    g_autofree SlTicks *edges = find_step_edges(gpu, row);
    for (gsize step = 0; states && step < row->count; step++)
      if (sl_loop_passes(loop, filter, &trace->processes[gpu->process], (guint32)step))
        add_time(times, states, (guint32)step, (SlRange){edges[2 * step], edges[2 * step + 1]}, &SL_ALL_TIME,
                 1);
  }
  return times;
}

GArray *sl_gpu_course(const SlTrace *trace, const SlKernels *kernels, const SlFilter *filter, SlRange range,
                      guint n_parts) {
  GArray *times = g_array_new(FALSE, FALSE, sizeof(SlGpuTime));
  for (const SlGpu *gpu = kernels->gpus; gpu != kernels->gpus + kernels->n_gpus; gpu++) {
    g_autoptr(States) states = states_new(trace, gpu, filter);
    for (guint part = 0; states && part < n_parts; part++)
      add_time(times, states, part, sl_range_part(range, part, n_parts), &SL_ALL_TIME, 1);
  }
  return times;
}

SlPlace sl_gpu_time_place(const SlTrace *trace, const SlGpuTime *time) {
  SlPlace place = sl_place_of_range(time->range);
  place.process = time->gpu->process;
  place.thread = time->stream;
  return place;
}

SlTicks sl_gpu_part(const SlGpuTime *time, SlGpuPart part) {
  SlTicks overlapped = time->communication - time->exposed_communication;
  const SlTicks ticks[SL_N_GPU_PARTS] = {time->compute - overlapped, overlapped, time->exposed_communication,
                                         time->exposed_memory, time->idle};
  return ticks[part];
}

const char *sl_gpu_part_title(SlGpuPart part) {
  static const char *const titles[SL_N_GPU_PARTS] = {N_("Computation"), N_("Overlapped communication"),
                                                     N_("Exposed communication"), N_("Exposed copies"),
                                                     N_("Idle")};
  return _(titles[part]);
}
