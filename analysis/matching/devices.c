#include "analysis/matching/devices.h"

#include "analysis/gpu/launches.h"
#include "analysis/matching/roles.h"
#include "store/trace/arguments.h"

static void add_lane_work(const SlTrace *trace, const SlThread *stream, const SlLane *lane, GArray *work) {
  for (guint64 i = 0, first = work->len; i + 1 < lane->n_changes; i++) {
    guint32 state = sl_lane_state(lane, i);
    const SlRegion *region = sl_process_recorded_region(trace, stream->process, state >> 1);
    SlRange range = {sl_lane_time(lane, i), sl_lane_time(lane, i + 1)};
    if (!region || region->activity == SL_ACTIVITY_IDLE || region->activity == SL_ACTIVITY_MEASUREMENT ||
        range.from == range.to)
      continue;
    SlDeviceWork *last = work->len > first ? &g_array_index(work, SlDeviceWork, work->len - 1) : NULL;
    if (!(state & 1) && last && last->local_path == state >> 1 && last->range.to == range.from) {
      last->range.to = range.to;
      continue;
    }
    const SlLaunch *launch = sl_launch_of_work(
        stream->process, (SlCallKey){range.from, stream->number, lane->local_paths[state >> 1].region});
    SlDeviceWork item = {range,
                         launch ? launch->call : (SlRange){range.from, range.from},
                         0,
                         launch ? launch->thread : SL_NONE,
                         stream->number,
                         stream->device,
                         state >> 1,
                         .is_copy = region->activity == SL_ACTIVITY_GPU_COPY,
                         .is_communication = region->activity == SL_ACTIVITY_CCL,
                         .is_recorded = launch != NULL};
    g_array_append_val(work, item);
  }
}

static int compare_starts(gconstpointer left, gconstpointer right) {
  const SlDeviceWork *a = left, *b = right;
  return a->device != b->device ? SL_COMPARE(a->device, b->device) : SL_COMPARE(a->range.from, b->range.from);
}

typedef struct {
  SlRange range;
  guint32 thread;
  gboolean copies;
  guint32 n_before_kernel; /* The calls up to the last, this one included, that can launch a kernel. */
} HostCall;

/* The calls that do one of `wanted`, but do not wait for the GPU, by their start. */
static GArray *find_calls(const SlTrace *trace, const SlProcess *process, SlDeeds wanted) {
  GArray *calls = g_array_new(FALSE, FALSE, sizeof(HostCall));
  g_autofree guint8 *deeds = sl_path_deeds(trace, process);
  for (const SlThread *thread = process->threads; thread != process->threads + process->n_threads; thread++) {
    const SlLane *lane = &thread->lanes[0];
    for (guint64 i = 0; thread->kind == SL_THREAD_CPU && i + 1 < lane->n_changes; i++) {
      guint32 state = sl_lane_state(lane, i);
      if (state & 1 && deeds[state >> 1] & wanted && !(deeds[state >> 1] & SL_DOES_AWAIT_GPU))
        g_array_append_vals(calls,
                            &(HostCall){{sl_lane_time(lane, i), sl_lane_time(lane, i + 1)},
                                        thread->number,
                                        strstr(sl_process_recorded_region(trace, process, state >> 1)->name,
                                               "Memcpy") != NULL},
                            1);
    }
  }
  g_array_sort(calls, sl_compare_int64);
  for (guint32 i = 0, count = 0; i < calls->len; i++)
    g_array_index(calls, HostCall, i).n_before_kernel = count =
        g_array_index(calls, HostCall, i).copies ? count : i + 1;
  return calls;
}

/* A stream runs its work in the order of the launches, so none is later than that of the work behind it. */
static void guess_launches(const SlTrace *trace, const SlProcess *process, GArray *work) {
  g_autoptr(GArray) found = find_calls(trace, process, SL_DOES_LAUNCH);
  if (found->len == 0) {
    g_array_unref(found);
    found = find_calls(trace, process, SL_DOES_CALL_GPU);
  }
  const HostCall *calls = (const HostCall *)found->data;
  const SlThread *host = sl_process_main_thread(trace, process);
  g_autofree const SlDeviceWork **behind = g_new0(const SlDeviceWork *, process->n_threads);
  for (guint index = work->len; index-- > 0;) {
    SlDeviceWork *item = &g_array_index(work, SlDeviceWork, index);
    if (item->is_recorded) {
      behind[item->thread] = item;
      continue;
    }
    SlTicks latest =
        MIN(item->range.from, behind[item->thread] ? behind[item->thread]->call.from - 1 : G_MAXINT64);
    guint32 after = SL_FIRST_WHERE(i, 0, found->len, calls[i].range.from > latest);
    if (after > 0 && !item->is_copy && calls[after - 1].n_before_kernel > 0)
      after = calls[after - 1].n_before_kernel;
    item->call = after > 0 ? calls[after - 1].range : (SlRange){latest, latest};
    if (after > 0)
      item->launcher = calls[after - 1].thread;
    else if (host && host->span.from <= latest && !behind[item->thread])
      item->launcher = host->number;
  }
}

/* A call that blocks on a busy GPU has handed its work over at once. On a free one, it has been preparing it.
 */
static void date_launches(GArray *work) {
  SlTicks busy_until = SL_NO_TIME;
  for (guint i = 0; i < work->len; i++) {
    SlDeviceWork *item = &g_array_index(work, SlDeviceWork, i);
    busy_until = i > 0 && item[-1].device == item->device ? MAX(busy_until, item[-1].range.to) : SL_NO_TIME;
    gboolean blocks = item->is_copy && item->call.to > item->range.from;
    item->launched =
        MIN(blocks && busy_until > item->call.from ? item->call.from : item->call.to, item->range.from);
  }
}

GArray *sl_device_work(const SlTrace *trace, const SlProcess *process) {
  GArray *work = g_array_new(FALSE, FALSE, sizeof(SlDeviceWork));
  for (const SlThread *thread = process->threads; thread != process->threads + process->n_threads; thread++)
    for (guint32 lane = 0; thread->kind == SL_THREAD_GPU_STREAM && lane < thread->n_lanes; lane++)
      add_lane_work(trace, thread, &thread->lanes[lane], work);
  g_array_sort(work, compare_starts);
  for (guint i = 0; i < work->len; i++)
    if (!g_array_index(work, SlDeviceWork, i).is_recorded) {
      guess_launches(trace, process, work);
      break;
    }
  date_launches(work);
  return work;
}

gboolean sl_device_work_is_pageable(const SlTrace *trace, const SlProcess *process,
                                    const SlDeviceWork *work) {
  static const char *const ends[] = {"source memory", "destination memory"};
  if (!work->is_copy)
    return FALSE;
  SlCallKey key = {work->range.from, work->thread,
                   sl_process_thread(process, work->thread)->lanes[0].local_paths[work->local_path].region};
  for (gsize i = 0; i < G_N_ELEMENTS(ends); i++) {
    const SlArgument *memory = sl_call_argument(trace, process, key, ends[i]);
    if (memory && memory->type == SL_ARGUMENT_TEXT &&
        g_str_equal(sl_definitions_string(trace->definitions, memory->value.text), "Pageable"))
      return TRUE;
  }
  return strstr(sl_definitions_region(trace->definitions, key.region)->name, "Pageable") != NULL;
}

const SlThread *sl_process_host(const SlProcess *process) {
  for (guint32 number = 0; number < process->n_threads; number++)
    if (process->threads[number].kind == SL_THREAD_CPU)
      return &process->threads[number];
  return NULL;
}

SlRange sl_take_call(const SlLane *lane, guint64 *change) {
  guint64 first = *change, end = MIN(first + 1, lane->n_changes - 1);
  guint32 depth = lane->local_paths[sl_lane_state(lane, first) >> 1].depth;
  while (end + 1 < lane->n_changes && lane->local_paths[sl_lane_state(lane, end) >> 1].depth >= depth)
    end++;
  *change = MAX(end - 1, first);
  return (SlRange){sl_lane_time(lane, first), sl_lane_time(lane, end)};
}
