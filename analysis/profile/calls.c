#include "analysis/profile/calls.h"

#include "analysis/waits/waits.h"

SlCallWalk sl_call_walk(const SlTrace *trace, const SlLane *lane, SlRange window, guint32 region) {
  return (SlCallWalk){lane, trace->paths, region, sl_lane_seek(lane, window.from),
                      sl_lane_seek(lane, window.to)};
}

static gboolean is_wanted(const SlCallWalk *walk, guint32 path) {
  return walk->region == SL_NONE || walk->paths[path].region == walk->region;
}

static gboolean has_calls(const SlCallWalk *walk, SlTallies tallies) {
  const SlLane *lane = walk->lane;
  for (SlTally tally; sl_tallies_next(&tallies, &tally);)
    if (tally.visits > 0 && is_wanted(walk, sl_lane_translate(lane, tally.local_path)))
      return TRUE;
  return FALSE;
}

static SlRange extent_of(const SlCallWalk *walk, guint64 enter, const SlPath *path) {
  const SlLane *lane = walk->lane;
  /* Most calls call nothing, and end with the next change. */
  if (sl_lane_path(lane, enter + 1) == path->parent)
    return (SlRange){sl_lane_time(lane, enter), sl_lane_time(lane, enter + 1)};
  return sl_lane_call_extent(lane, walk->paths, enter, path->depth);
}

gboolean sl_call_walk_next(SlCallWalk *walk, SlLaneCall *call) {
  while (walk->next < walk->end) {
    if (walk->next % SL_PAGE_SIZE == 0) {
      SlChapter chapter = sl_lane_chapter(walk->lane, walk->next);
      if (!has_calls(walk, chapter.tallies)) {
        walk->next = chapter.end;
        continue;
      }
    }
    guint64 change = walk->next++;
    guint32 path = sl_lane_path(walk->lane, change);
    if (is_wanted(walk, path) && sl_lane_is_enter(walk->lane, change)) {
      *call = (SlLaneCall){extent_of(walk, change, &walk->paths[path]), path};
      return TRUE;
    }
  }
  return FALSE;
}

SlPlace sl_call_place(const SlTrace *trace, const SlProcess *process, guint32 call) {
  const SlCall *record = &sl_process_records(process)->calls[call];
  return sl_thread_place(trace, sl_call_thread(process, call)->index,
                         sl_process_path(process, record->local_path),
                         (SlRange){record->enter, record->leave});
}

/* Several calls may begin or end in one tick. Best is one that fits the range, then the last. */
static gboolean find_in_lane(const SlTrace *trace, const SlPlace *place, const SlLane *lane,
                             SlFoundCall *call) {
  guint64 first = sl_lane_seek(lane, place->range.from), end = sl_lane_seek(lane, place->range.from + 1);
  for (guint64 change = first - (first > 0); change < end; change++) {
    if (!sl_path_is_within(trace->paths, sl_lane_path(lane, change), place->path))
      continue;
    *call = (SlFoundCall){place->thread, place->path, lane, change};
    SlRange range = sl_found_call_place(trace, call, place->path).range;
    if (sl_range_equal(range, place->range))
      return TRUE;
  }
  return FALSE;
}

gboolean sl_find_call(const SlTrace *trace, const SlPlace *place, SlFoundCall *call) {
  *call = (SlFoundCall){0};
  if (place->thread == SL_NONE || place->path == SL_NONE || place->path == SL_ROOT_PATH)
    return FALSE;
  const SlThread *thread = &trace->threads[place->thread];
  for (guint lane = 0; lane < thread->n_lanes; lane++)
    if (find_in_lane(trace, place, &thread->lanes[lane], call))
      return TRUE;
  /* A call that only ends as the range begins is not the one. */
  return call->lane && (sl_range_length(place->range) == 0 ||
                        sl_found_call_place(trace, call, call->path).range.to > place->range.from);
}

SlPlace sl_found_call_place(const SlTrace *trace, const SlFoundCall *call, guint32 path) {
  return sl_thread_place(
      trace, call->thread, path,
      sl_lane_call_extent(call->lane, trace->paths, call->change, trace->paths[path].depth));
}
