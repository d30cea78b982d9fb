/* Finds waits by time, and leads from a wait to its place. */
#include "analysis/waits/waits.h"

#include "analysis/sync/gates.h"

SlWaitRun sl_waits_overlapping(const SlWaits *waits, const SlThread *thread, SlRange range) {
  enum { NEAR = 4 };
  const SlWait *all = waits->threads[thread->index].waits;
  guint32 count = waits->threads[thread->index].count;
  guint32 first = SL_FIRST_WHERE(i, 0, count, all[i].range.to > range.from);
  if (count - first > NEAR && all[first + NEAR].range.from >= range.to)
    count = first + NEAR;
  return (SlWaitRun){all + first, all + SL_FIRST_WHERE(i, first, count, all[i].range.from >= range.to)};
}

const SlWait *sl_waits_at(const SlWaits *waits, const SlThread *thread, SlTicks time) {
  SlWaitRun run = sl_waits_overlapping(waits, thread, (SlRange){time, time + 1});
  return run.first < run.end ? run.first : NULL;
}

SlTicks sl_waits_time_within(const SlWaits *waits, const SlThread *thread, SlRange range) {
  SlWaitRun run = sl_waits_overlapping(waits, thread, range);
  if (run.first == run.end || range.to <= range.from)
    return 0;
  const SlThreadWaits *own = &waits->threads[thread->index];
  return own->time_before[run.end - own->waits] - own->time_before[run.first - own->waits] -
         sl_range_length((SlRange){run.first->range.from, range.from}) -
         sl_range_length((SlRange){range.to, run.end[-1].range.to});
}

const SlEdge *sl_wait_edge(const SlTrace *trace, const SlWait *wait) {
  return &sl_graph_peek(trace)->lines[wait->thread].edges[wait->edge];
}

SlPlace sl_wait_place(const SlTrace *trace, const SlWait *wait) {
  return sl_thread_place(trace, wait->thread, wait->path, wait->range);
}

SlPlace sl_wait_partner_place(const SlTrace *trace, const SlWait *wait) {
  const SlThread *partner = &trace->threads[wait->partner_thread];
  SlMoment origin = sl_edge_origin(sl_graph_peek(trace), sl_wait_edge(trace, wait));
  const SlLane *lane = &partner->lanes[0];
  if (sl_moment_call(origin) != SL_NONE) {
    const SlCall *call = sl_process_call(partner->process, sl_moment_call(origin));
    return sl_thread_place(trace, partner->index, sl_process_path(partner->process, call->local_path),
                           (SlRange){call->enter, call->leave});
  }
  guint64 after = sl_lane_seek(lane, origin.time + 1);
  guint32 path = after > 0 ? sl_lane_path(lane, after - 1) : SL_ROOT_PATH;
  if (origin.order == SL_ORDER_ENTERING && path != SL_ROOT_PATH)
    return sl_thread_place(trace, partner->index, path,
                           sl_lane_call_extent(lane, trace->paths, after - 1, trace->paths[path].depth));
  /* As idleness ends, the partner is already past what it was waited for. */
  SlTicks time =
      wait->range.to - 1 - (sl_pattern_is_idleness(wait->pattern) ? sl_range_length(wait->range) / 2 : 0);
  return sl_thread_place(trace, partner->index, sl_lane_path_at(lane, time), wait->range);
}

SlLocality sl_wait_locality(const SlTrace *trace, const SlWait *wait) {
  return sl_locality_between(trace, trace->threads[wait->thread].process,
                             trace->threads[wait->partner_thread].process);
}
