#include "analysis/causes/chain.h"

#include "analysis/profile/calls.h"

static const SlWait *longest_wait(const SlWaits *waits, const SlThread *thread, SlRange stretch) {
  SlWaitRun run = sl_waits_overlapping(waits, thread, stretch);
  const SlWait *longest = run.first;
  for (const SlWait *wait = run.first; wait != run.end; wait++)
    if (sl_range_length(sl_range_intersect(wait->range, stretch)) >
        sl_range_length(sl_range_intersect(longest->range, stretch)))
      longest = wait;
  return longest;
}

static SlRange find_extent(const SlLane *lane, guint32 path, SlRange stretch) {
  guint64 first = sl_lane_seek(lane, stretch.from), end = sl_lane_seek(lane, stretch.to);
  if (sl_lane_path_at(lane, stretch.from) != path) {
    while (first < end && sl_lane_path(lane, first) != path)
      first++;
    stretch.from = first < end ? sl_lane_time(lane, first) : stretch.from;
  }
  for (; end > first && sl_lane_path(lane, end - 1) != path; end--)
    if (sl_lane_time(lane, end - 1) > stretch.from)
      stretch.to = sl_lane_time(lane, end - 1);
  return stretch;
}

GArray *sl_chain_follow(const SlTrace *trace, const SlMeetings *meetings, const SlWait *wait) {
  GArray *chain = g_array_new(FALSE, FALSE, sizeof(SlChainLink));
  g_autoptr(SlDelayMeter) meter = sl_delay_meter_new(trace, meetings, FALSE);
  g_autoptr(GArray) excesses = g_array_new(FALSE, FALSE, sizeof(SlExcess));
  g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL); /* Bad clocks can close a circle. */
  while (g_hash_table_add(seen, (gpointer)wait)) {
    SlChainLink link = {
        wait, sl_delay_measure(meter, wait, g_array_set_size(excesses, 0)), {SL_NONE, wait->partner_thread}};
    SlExcess waiting = link.largest;
    for (guint i = 0; i < excesses->len; i++) {
      const SlExcess *excess = &g_array_index(excesses, SlExcess, i);
      SlExcess *largest = excess->path == SL_NONE ? &waiting : &link.largest;
      if (excess->ticks > largest->ticks)
        *largest = *excess;
    }
    link.extent = link.delay.stretch;
    if (link.largest.path != SL_NONE)
      link.extent =
          find_extent(&trace->threads[link.largest.thread].lanes[0], link.largest.path, link.extent);
    g_array_append_val(chain, link);
    if (link.delay.waiting <= link.delay.work)
      break;
    wait = longest_wait(meetings->waits, &trace->threads[waiting.thread], waiting.stretch);
  }
  return chain;
}

SlPlace sl_call_place_within(const SlTrace *trace, guint32 thread, guint32 path, SlRange stretch) {
  enum { MOST_CHANGES = 2048 };
  SlCallWalk walk = sl_call_walk(trace, &trace->threads[thread].lanes[0], stretch, trace->paths[path].region);
  walk.end = MIN(walk.end, walk.next + MOST_CHANGES);
  SlRange longest = {0, 0};
  for (SlLaneCall call; path != SL_ROOT_PATH && sl_call_walk_next(&walk, &call);)
    if (call.path == path && sl_range_length(call.range) > sl_range_length(longest))
      longest = call.range;
  return sl_thread_place(trace, thread, path, sl_range_length(longest) > 0 ? longest : stretch);
}
