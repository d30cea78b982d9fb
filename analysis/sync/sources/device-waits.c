/* The host waits for a GPU: in a synchronisation, in a blocking copy, and in a launch that finds no room. */
#include "analysis/sync/sources/streams.h"
#include "core/statistics.h"

/* The clocks of host and GPU differ a little, so work may seem to outlast the call that waited for it. */
static SlTicks latest_end(const SlCall *call) {
  return call->leave + (call->leave - call->enter) / 50;
}

static const SlDeviceWait *find_record(const SlProcess *process, const SlCall *call) {
  const SlDeviceWait *waits = sl_process_records(process)->device_waits;
  gsize count = process->counts.device_waits;
  for (gsize at = SL_FIRST_WHERE(i, 0, count, waits[i].call.from >= call->enter);
       at < count && waits[at].call.from == call->enter; at++)
    if (waits[at].thread == call->thread && waits[at].waiting_stream == SL_NONE)
      return &waits[at];
  return NULL;
}

static gboolean awaits_all_streams(const SlRegion *region) {
  return !strstr(region->name, "Stream") && !strstr(region->name, "Event") &&
         !g_str_has_prefix(region->name, "cl");
}

/* Without a record, the call is taken to mean the stream, or the GPU, that was the last to finish. */
static void emit_sync(const SlStreams *streams, guint32 index, const SlDeviceWork **awaited) {
  const SlProcess *process = streams->process;
  const SlCall *call = sl_process_call(process, index);
  const SlDeviceWait *record = find_record(process, call);
  const SlDeviceWork *last = NULL;
  for (guint32 stream = 0; stream < process->n_threads; stream++) {
    gboolean is_meant = !record || record->awaited_stream == SL_NONE || record->awaited_stream == stream;
    awaited[stream] =
        is_meant ? sl_last_work(streams, stream, record ? record->launched_by : call->enter, latest_end(call))
                 : NULL;
    if (awaited[stream] && (!last || awaited[stream]->range.to > last->range.to))
      last = awaited[stream];
  }
  gboolean takes_all = record || awaits_all_streams(sl_process_recorded_region(streams->emitter->trace,
                                                                               process, call->local_path));
  for (guint32 stream = 0; last && stream < process->n_threads; stream++)
    if (awaited[stream] == last || (takes_all && awaited[stream] && awaited[stream]->device == last->device))
      sl_emit_local(streams->emitter, sl_edge_of_call(process, index, SL_PATTERN_DEVICE_SYNC),
                    sl_work_end(streams, awaited[stream]), 0);
}

static SlEdge edge_over(const SlThread *thread, SlRange call, SlPattern pattern) {
  SlStillness start = sl_stillness_at(thread, call.from);
  return (SlEdge){sl_moment_before(thread, call.to), .ready = call.from, .local_path = start.local_path,
                  .pattern = pattern, .flags = start.range.to < call.to ? SL_EDGE_SPREAD : 0};
}

static SlEdge edge_of_launch(const SlStreams *streams, const SlDeviceWork *work, SlPattern pattern) {
  return edge_over(sl_process_thread(streams->process, work->launcher), work->call, pattern);
}

static SlPattern implicit_pattern(const SlRegion *region) {
  if (region->role == SL_ROLE_BLOCKING_COPY)
    return SL_PATTERN_BLOCKING_COPY;
  return region->activity == SL_ACTIVITY_GPU_API && strstr(region->name, "Free") &&
                 !strstr(region->name, "Async")
             ? SL_PATTERN_DEVICE_SYNC
             : SL_NO_PATTERN;
}

/* Freeing memory waits for the work launched before. So does a blocking copy, even if its own is not
 * recorded. */
static void infer_implicit_syncs(const SlStreams *streams, const SlThread *thread, const guint8 *patterns) {
  const SlLane *lane = &thread->lanes[0];
  const GPtrArray *by_end = streams->by_end;
  for (guint64 i = 0; i < lane->n_changes; i++) {
    guint32 state = sl_lane_state(lane, i);
    if (!(state & 1) || patterns[state >> 1] == SL_NO_PATTERN)
      continue;
    SlRange call = sl_take_call(lane, &i);
    guint after = SL_FIRST_WHERE(at, 0, by_end->len, sl_work_at(by_end, at)->range.to > call.to);
    while (after > 0 && sl_work_at(by_end, after - 1)->range.to > call.from &&
           sl_work_at(by_end, after - 1)->call.from >= call.from)
      after--;
    if (after > 0 && sl_work_at(by_end, after - 1)->range.to > call.from)
      sl_emit(streams->emitter, edge_over(thread, call, patterns[state >> 1]),
              sl_work_end(streams, sl_work_at(by_end, after - 1)), SL_EDGE_INFERRED);
  }
}

/* A copy of pageable memory blocks even where its call is named asynchronous. */
static gboolean emit_blocking_copy(const SlStreams *streams, const SlDeviceWork *work) {
  const SlTrace *trace = streams->emitter->trace;
  if (!work->is_copy || work->range.from >= work->call.to || work->range.from < work->call.from)
    return FALSE;
  SlEdge edge = edge_of_launch(streams, work, SL_PATTERN_BLOCKING_COPY);
  const SlRegion *region = sl_process_recorded_region(trace, streams->process, edge.local_path);
  if (!(region && region->role == SL_ROLE_BLOCKING_COPY) &&
      !sl_device_work_is_pageable(trace, streams->process, work))
    return FALSE;
  edge.ready = work->launched;
  sl_emit_local(streams->emitter, edge, sl_work_end(streams, work), work->is_recorded ? 0 : SL_EDGE_INFERRED);
  return TRUE;
}

static SlTicks quick_launch(const GArray *work) {
  g_autofree double *lengths = g_new(double, work->len);
  for (guint i = 0; i < work->len; i++)
    lengths[i] = (double)sl_range_length(g_array_index(work, SlDeviceWork, i).call);
  return (SlTicks)sl_quantile(lengths, work->len, 0.1);
}

/* Drivers queue about a thousand commands, of which a trace shows only some. A slow launch behind a long
 * queue has waited for the work that ended last. */
static void infer_full_queue(const SlStreams *streams, guint place, SlTicks quick) {
  enum { LEAST_QUEUE = 128, TIMES_SLOWER = 4 };
  const SlDeviceWork *work = sl_work_at(streams->by_launch, place);
  if (!work->is_recorded || sl_range_length(work->call) <= TIMES_SLOWER * quick ||
      (place > 0 && sl_work_at(streams->by_launch, place - 1)->call.from == work->call.from))
    return;
  const GPtrArray *by_end = streams->by_end;
  guint n_ended = SL_FIRST_WHERE(i, 0, by_end->len, sl_work_at(by_end, i)->range.to > work->call.to);
  const SlDeviceWork *last = n_ended > 0 ? sl_work_at(by_end, n_ended - 1) : NULL;
  if (last && place >= n_ended + LEAST_QUEUE && last->range.to > work->call.from &&
      last->call.from < work->call.from)
    sl_emit(streams->emitter, edge_of_launch(streams, work, SL_PATTERN_FULL_QUEUE),
            sl_work_end(streams, last), SL_EDGE_INFERRED);
}

void sl_emit_device_waits(const SlStreams *streams) {
  const SlProcess *process = streams->process;
  g_autofree const SlDeviceWork **awaited = g_new(const SlDeviceWork *, process->n_threads);
  for (guint32 call = 0; call < process->counts.calls; call++)
    if (sl_call_role(streams->emitter->trace, process, call) == SL_ROLE_DEVICE_SYNC &&
        sl_call_thread(process, call)->kind == SL_THREAD_CPU)
      emit_sync(streams, call, awaited);
  g_autofree guint8 *patterns = g_new(guint8, process->n_local_paths);
  for (guint32 path = SL_ROOT_PATH; path < process->n_local_paths; path++)
    patterns[path] =
        path == SL_ROOT_PATH
            ? SL_NO_PATTERN
            : implicit_pattern(sl_process_recorded_region(streams->emitter->trace, process, path));
  for (guint32 number = 0; number < process->n_threads; number++)
    if (process->threads[number].kind == SL_THREAD_CPU)
      infer_implicit_syncs(streams, &process->threads[number], patterns);
  SlTicks quick = quick_launch(streams->work);
  for (guint i = 0; i < streams->by_launch->len; i++) {
    const SlDeviceWork *work = sl_work_at(streams->by_launch, i);
    if (work->launcher != SL_NONE && !emit_blocking_copy(streams, work))
      infer_full_queue(streams, i, quick);
  }
}
