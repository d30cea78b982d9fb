#include "analysis/gpu/kernels.h"

#include "analysis/gpu/launches.h"
#include "core/error.h"
#include "core/i18n.h"
#include "core/order.h"

#include <math.h>

typedef struct {
  SlKernel kernel;
  guint32 depth;
  gboolean has_callees;
} OpenCall;

/* Tracers that do not say what a kernel is leave it a plain region, which is work unless it only groups. */
static void close_call(OpenCall *call, SlTicks time, GArray *kernels) {
  SlKernel *kernel = &call->kernel;
  kernel->range.to = time;
  if (!sl_activity_is_gpu_work(kernel->activity)) {
    if (call->has_callees || kernel->activity == SL_ACTIVITY_IDLE ||
        kernel->activity == SL_ACTIVITY_MEASUREMENT || kernel->activity == SL_ACTIVITY_GPU_API)
      return;
    kernel->activity = SL_ACTIVITY_GPU_KERNEL;
  }
  g_array_append_vals(kernels, kernel, 1);
}

static void add_lane(const SlTrace *trace, const SlThread *stream, const SlLane *lane, GArray *kernels) {
  g_autoptr(GArray) open = g_array_new(FALSE, FALSE, sizeof(OpenCall));
  for (guint64 i = 0; i < lane->n_changes; i++) {
    guint32 state = sl_lane_state(lane, i);
    const SlPath *recorded = &lane->local_paths[state >> 1];
    SlTicks time = sl_lane_time(lane, i);
    for (; open->len > 0 && g_array_index(open, OpenCall, open->len - 1).depth > recorded->depth; open->len--)
      close_call(&g_array_index(open, OpenCall, open->len - 1), time, kernels);
    if (!(state & 1))
      continue;
    if (open->len > 0)
      g_array_index(open, OpenCall, open->len - 1).has_callees = TRUE;
    OpenCall call = {{.range.from = time,
                      .stream = stream->index,
                      .path = sl_lane_path(lane, i),
                      .region = recorded->region,
                      .launch_path = SL_NONE,
                      .queue_depth = SL_NONE,
                      .activity = sl_definitions_region(trace->definitions, recorded->region)->activity},
                     recorded->depth};
    g_array_append_val(open, call);
  }
}

static int compare_starts(gconstpointer a, gconstpointer b, gpointer unused) {
  return SL_COMPARE(((const SlKernel *)a)->range.from, ((const SlKernel *)b)->range.from);
}

static void join_launches(const SlTrace *trace, const SlThread *stream, SlKernel *kernels, guint32 count) {
  for (guint32 at = 0; at < count; at++) {
    SlKernel *kernel = &kernels[at];
    const SlLaunch *launch = kernel->launch =
        sl_launch_of_work(stream->process, (SlCallKey){kernel->range.from, stream->number, kernel->region});
    if (!launch)
      continue;
    kernel->launch_path = sl_launch_call_place(trace, stream->process, launch).path;
    kernel->queue_depth = at - SL_FIRST_WHERE(i, 0, at, kernels[i].range.to > launch->call.from);
  }
}

static int compare_by_device(gconstpointer left, gconstpointer right, gpointer data) {
  const SlKernel *a = *(const SlKernel *const *)left, *b = *(const SlKernel *const *)right;
  const SlThread *threads = data;
  guint32 one = threads[a->stream].device, other = threads[b->stream].device;
  return one != other ? SL_COMPARE(one, other) : compare_starts(a, b, NULL);
}

static void add_gpus(const SlTrace *trace, const SlKernels *all, const SlProcess *process, GArray *gpus) {
  if (process->n_threads == 0)
    return;
  guint32 first = all->thread_starts[process->threads->index];
  guint32 count = all->thread_starts[process->threads->index + process->n_threads] - first;
  g_autofree const SlKernel **order = g_new(const SlKernel *, count);
  for (guint32 i = 0; i < count; i++)
    order[i] = &all->kernels[first + i];
  g_qsort_with_data(order, (int)count, sizeof(gpointer), compare_by_device, (gpointer)trace->threads);
  for (guint32 from = 0, to = 0; from < count; from = to) {
    SlGpu gpu = {process->index, trace->threads[order[from]->stream].device, SL_NO_SPAN};
    for (; to < count && trace->threads[order[to]->stream].device == gpu.device; to++)
      gpu.span = sl_span_union(gpu.span, order[to]->range);
    gpu.n_kernels = to - from;
    gpu.by_start = g_memdup2(order + from, gpu.n_kernels * sizeof(gpointer));
    g_array_append_val(gpus, gpu);
  }
}

static void free_kernels(gpointer data) {
  SlKernels *all = data;
  for (guint32 i = 0; i < all->n_gpus; i++)
    g_free(all->gpus[i].by_start);
  g_free(all->gpus);
  g_free(all->kernels);
  g_free(all->thread_starts);
  g_free(all);
}

static gpointer compute(const SlTrace *trace, const char *variant, SlJob *job, GError **error) {
  g_autoptr(GArray) kernels = g_array_new(FALSE, FALSE, sizeof(SlKernel));
  g_autofree guint32 *starts = g_new0(guint32, trace->n_threads + 1);
  for (const SlThread *thread = trace->threads; thread != trace->threads + trace->n_threads; thread++) {
    for (guint32 lane = 0; thread->kind == SL_THREAD_GPU_STREAM && lane < thread->n_lanes; lane++)
      add_lane(trace, thread, &thread->lanes[lane], kernels);
    starts[thread->index + 1] = kernels->len;
    guint32 count = kernels->len - starts[thread->index];
    if (count == 0)
      continue;
    SlKernel *own = &g_array_index(kernels, SlKernel, starts[thread->index]);
    g_qsort_with_data(own, (int)count, sizeof *own, compare_starts, NULL);
    join_launches(trace, thread, own, count);
    if (!sl_job_continue(job, error))
      return NULL;
  }
  SlKernels *all = g_new0(SlKernels, 1);
  all->n_kernels = kernels->len;
  all->kernels = g_array_steal(kernels, NULL);
  all->thread_starts = g_steal_pointer(&starts);
  g_autoptr(GArray) gpus = g_array_new(FALSE, FALSE, sizeof(SlGpu));
  for (const SlProcess *process = trace->processes; process != trace->processes + trace->n_processes;
       process++) {
    add_gpus(trace, all, process, gpus);
    all->has_launches |= process->counts.launches > 0;
  }
  all->n_gpus = gpus->len;
  all->gpus = g_array_steal(gpus, NULL);
  return all;
}

const SlKernels *sl_kernels_get(const SlTrace *trace, SlJob *job, GError **error) {
  static const SlAnalysis analysis = {compute, free_kernels};
  const SlKernels *all = sl_trace_analyse(trace, &analysis, NULL, job, error);
  if (!all || all->n_gpus > 0)
    return all;
  sl_fail(error, SL_ERROR_NOT_MEASURABLE,
          _("This trace holds no work on a GPU. Record it with ProfilerActivity.CUDA in PyTorch's profiler, "
            "with nsys profile --trace=cuda, or with rocprofv3 --kernel-trace."));
  return NULL;
}

const SlThread *sl_gpu_stream(const SlTrace *trace, const SlGpu *gpu, const SlFilter *filter) {
  const SlProcess *process = &trace->processes[gpu->process];
  for (const SlThread *thread = process->threads; thread != process->threads + process->n_threads; thread++)
    if (thread->kind == SL_THREAD_GPU_STREAM && thread->device == gpu->device &&
        sl_filter_has_thread(filter, thread))
      return thread;
  return NULL;
}

SlPlace sl_kernel_place(const SlTrace *trace, const SlKernel *kernel) {
  return sl_thread_place(trace, kernel->stream, kernel->path, kernel->range);
}

double sl_kernel_latency(const SlTrace *trace, const SlKernel *kernel) {
  return kernel->launch && kernel->range.from >= kernel->launch->call.from
             ? sl_trace_seconds(trace, kernel->range.from - kernel->launch->call.from)
             : NAN;
}

guint32 sl_kernel_operator(const SlTrace *trace, const SlKernel *kernel) {
  return kernel->launch ? sl_launch_operator(trace, kernel->launch_path) : SL_NONE;
}
