#include "analysis/waits/path-times.h"

SlPathTimes *sl_path_times_new(const SlTrace *trace) {
  SlPathTimes *times = g_new0(SlPathTimes, 1);
  times->capacity = trace->n_paths;
  times->ticks = g_new0(SlTicks, trace->n_paths);
  times->paths = g_new(guint32, trace->n_paths);
  times->is_listed = g_new0(guint8, trace->n_paths);
  return times;
}

void sl_path_times_free(SlPathTimes *times) {
  g_free(times->ticks);
  g_free(times->paths);
  g_free(times->is_listed);
  g_free(times);
}

void sl_path_times_clear(SlPathTimes *times) {
  for (guint32 i = 0; i < times->n_paths; i++) {
    times->ticks[times->paths[i]] = 0;
    times->is_listed[times->paths[i]] = FALSE;
  }
  times->n_paths = 0;
}

static inline void add(SlPathTimes *times, guint32 path, SlTicks ticks) {
  if (G_UNLIKELY(times->ticks[path] == 0) && !times->is_listed[path]) {
    times->is_listed[path] = TRUE;
    times->paths[times->n_paths++] = path;
  }
  times->ticks[path] += ticks;
}

void sl_path_times_add(SlPathTimes *times, guint32 path, SlTicks ticks) {
  add(times, path, ticks);
}

/* Goes block by block: this loop is most of what finding causes costs. */
static void add_by_changes(SlPathTimes *times, const SlLane *lane, guint64 next, SlRange range, int sign) {
  const guint32 *states = lane->states;
  guint32 path = next > 0 ? sl_lane_path(lane, next - 1) : SL_ROOT_PATH;
  SlTicks since = range.from;
  for (gboolean is_within = TRUE; is_within && next < lane->n_changes;) {
    SlChange block[SL_BLOCK_SIZE];
    SlTicks start = sl_lane_block_start(lane, next);
    guint count = sl_lane_read(lane, next, block);
    const SlChange *change = block, *end = change + count;
    for (; change != end && start + change->offset < range.to; change++) {
      SlTicks time = start + change->offset;
      add(times, path, sign * (time - since));
      path = states[change->state] >> 1;
      since = time;
    }
    is_within = change == end;
    next += count;
  }
  add(times, path, sign * (range.to - since));
}

static void add_by_pages(SlPathTimes *times, const SlLane *lane, SlRange range, int sign) {
  g_autofree SlPathTotal *totals = g_new0(SlPathTotal, times->capacity);
  sl_lane_add_profile(lane, range, totals);
  SlTicks outside = sl_range_length(range);
  for (guint32 path = SL_ROOT_PATH + 1; path < times->capacity; path++)
    if (totals[path].ticks > 0) {
      sl_path_times_add(times, path, sign * totals[path].ticks);
      outside -= totals[path].ticks;
    }
  sl_path_times_add(times, SL_ROOT_PATH, sign * outside);
}

void sl_path_times_add_thread(SlPathTimes *times, const SlThread *thread, SlRange range, int sign) {
  const SlLane *lane = &thread->lanes[0];
  range = sl_range_intersect(range, thread->span);
  if (sl_range_length(range) == 0)
    return;
  guint64 next = sl_lane_seek(lane, range.from), far = next + MAX(2 * SL_PAGE_SIZE, times->capacity);
  if (far < lane->n_changes && lane->summaries[far >> SL_BLOCK_SHIFT].start < range.to)
    add_by_pages(times, lane, range, sign);
  else
    add_by_changes(times, lane, next, range, sign);
}

void sl_path_times_add_helper(SlPathTimes *times, const SlThread *thread, const SlThread *principal,
                              SlRange range) {
  const SlLane *lane = &thread->lanes[0];
  for (guint64 next = sl_lane_seek(lane, range.from); range.from < range.to; next++) {
    SlRange part = {range.from, next < lane->n_changes ? MIN(sl_lane_time(lane, next), range.to) : range.to};
    guint32 path = next > 0 ? sl_lane_path(lane, next - 1) : SL_ROOT_PATH;
    SlRange lent = path == SL_ROOT_PATH ? sl_range_intersect(part, principal->span) : (SlRange){0, 0};
    sl_path_times_add_thread(times, principal, lent, 1);
    add(times, path, sl_range_length(part) - sl_range_length(lent));
    range.from = part.to;
  }
}

void sl_path_times_add_waiting(SlPathTimes *times, const SlWaits *waits, const SlThread *thread,
                               SlRange range, int sign) {
  SlWaitRun run = sl_waits_overlapping(waits, thread, range);
  for (const SlWait *wait = run.first; wait != run.end; wait++)
    if (wait->is_spread)
      sl_path_times_add_thread(times, thread, sl_range_intersect(wait->range, range), sign);
    else
      add(times, wait->path, sign * sl_range_length(sl_range_intersect(wait->range, range)));
}
