#include "analysis/gpu/launches.h"

#include "core/order.h"

guint32 sl_call_key_path(const SlProcess *process, SlCallKey call) {
  const SlThread *thread = sl_process_thread(process, call.thread);
  for (const SlLane *lane = thread->lanes; lane != thread->lanes + thread->n_lanes; lane++)
    for (guint64 i = sl_lane_seek(lane, call.enter);
         i < lane->n_changes && sl_lane_time(lane, i) == call.enter; i++) {
      guint32 state = sl_lane_state(lane, i);
      if (state & 1 && lane->local_paths[state >> 1].region == call.region)
        return sl_lane_path(lane, i);
    }
  return SL_ROOT_PATH;
}

const SlLaunch *sl_launch_of_work(const SlProcess *process, SlCallKey work) {
  const SlLaunch *launches = sl_process_records(process)->launches;
  gsize count = process->counts.launches;
  for (gsize at = SL_FIRST_WHERE(i, 0, count, launches[i].work.from >= work.enter);
       at < count && launches[at].work.from == work.enter; at++)
    if (launches[at].stream == work.thread && launches[at].work_region == work.region)
      return &launches[at];
  return NULL;
}

GPtrArray *sl_launches_at(const SlTrace *trace, const SlPlace *place) {
  GPtrArray *found = g_ptr_array_new();
  if (place->thread == SL_NONE || place->path >= trace->n_paths || place->path == SL_ROOT_PATH ||
      place->range.from == SL_NO_TIME)
    return found;
  const SlThread *thread = &trace->threads[place->thread];
  const SlRecords *records = sl_process_records(thread->process);
  if (thread->kind == SL_THREAD_GPU_STREAM) {
    const SlLaunch *launch = sl_launch_of_work(
        thread->process, (SlCallKey){place->range.from, thread->number, trace->paths[place->path].region});
    if (launch)
      g_ptr_array_add(found, (gpointer)launch);
    return found;
  }
  for (gsize i = 0; i < records->n_launches; i++) {
    const SlLaunch *launch = &records->launches[i];
    if (launch->thread == thread->number && launch->call.from >= place->range.from &&
        launch->call.to <= place->range.to &&
        sl_path_is_within(trace->paths, sl_launch_call_place(trace, thread->process, launch).path,
                          place->path))
      g_ptr_array_add(found, (gpointer)launch);
  }
  return found;
}

guint32 sl_launch_operator(const SlTrace *trace, guint32 path) {
  while (sl_trace_path_activity(trace, path) == SL_ACTIVITY_GPU_API)
    path = trace->paths[path].parent;
  return path;
}

static SlPlace place_of(const SlTrace *trace, const SlProcess *process, SlRange range, guint32 thread,
                        guint32 region) {
  return sl_thread_place(trace, sl_process_thread(process, thread)->index,
                         sl_call_key_path(process, (SlCallKey){range.from, thread, region}), range);
}

SlPlace sl_launch_call_place(const SlTrace *trace, const SlProcess *process, const SlLaunch *launch) {
  return place_of(trace, process, launch->call, launch->thread, launch->call_region);
}

SlPlace sl_launch_work_place(const SlTrace *trace, const SlProcess *process, const SlLaunch *launch) {
  return place_of(trace, process, launch->work, launch->stream, launch->work_region);
}
