#include "store/trace/lane.h"
#include "core/order.h"

static guint64 units_covering(guint64 count, guint shift) {
  return (count + (G_GUINT64_CONSTANT(1) << shift) - 1) >> shift;
}

const SlSummary *sl_lane_level(const SlLane *lane, guint level, guint64 *count) {
  const SlSummary *summaries = lane->summaries;
  *count = units_covering(lane->n_changes, SL_BLOCK_SHIFT);
  for (guint below = 0; below < level; below++) {
    if (*count <= 1)
      return NULL;
    summaries += *count;
    *count = units_covering(*count, SL_LEVEL_SHIFT);
  }
  return *count ? summaries : NULL;
}

guint64 sl_lane_seek(const SlLane *lane, SlTicks time) {
  if (lane->n_changes == 0 || time > lane->end)
    return lane->n_changes;
  guint64 low =
      SL_FIRST_WHERE(i, 0, units_covering(lane->n_changes, SL_BLOCK_SHIFT), lane->summaries[i].start >= time);
  if (low == 0)
    return 0;
  guint64 index = (low - 1) << SL_BLOCK_SHIFT, end = MIN(low << SL_BLOCK_SHIFT, lane->n_changes);
  while (index < end && sl_lane_time(lane, index) < time)
    index++;
  return index;
}

guint32 sl_lane_path_at(const SlLane *lane, SlTicks time) {
  guint64 after = time < lane->end ? sl_lane_seek(lane, time + 1) : 0;
  return after ? sl_lane_path(lane, after - 1) : SL_ROOT_PATH;
}

enum { MOST_LEVELS = 32 };
#define NOT_FOUND G_MAXUINT64

/* Looks for the change nearest to `from`, in one direction, whose local depth is below `depth`. */
typedef struct {
  const SlLane *lane;
  const SlSummary *levels[MOST_LEVELS];
  guint32 depth;
  guint64 from;
  gboolean is_forward;
} DipSearch;

static guint64 find_dip(const DipSearch *search, guint level, guint64 node) {
  const SlLane *lane = search->lane;
  guint shift = SL_BLOCK_SHIFT + level * SL_LEVEL_SHIFT;
  guint64 first = node << shift, end = MIN((node + 1) << shift, lane->n_changes);
  if (search->is_forward)
    first = MAX(first, search->from + 1);
  else
    end = MIN(end, search->from);
  if (first >= end || search->levels[level][node].least_depth >= search->depth)
    return NOT_FOUND;
  guint64 n_parts = level ? 1U << SL_LEVEL_SHIFT : end - first;
  for (guint64 step = 0; step < n_parts; step++) {
    guint64 part = search->is_forward ? step : n_parts - 1 - step, found = first + part;
    if (level)
      found = find_dip(search, level - 1, (node << SL_LEVEL_SHIFT) + part);
    else if (lane->local_paths[sl_lane_change(lane, found)->state >> 1].depth >= search->depth)
      found = NOT_FOUND;
    if (found != NOT_FOUND)
      return found;
  }
  return NOT_FOUND;
}

SlRange sl_lane_call_extent(const SlLane *lane, const SlPath *paths, guint64 index, guint32 depth) {
  /* Local depths are greater than the trace's where regions are hidden. */
  guint32 call = sl_lane_change(lane, index)->state >> 1;
  while (call != SL_ROOT_PATH &&
         paths[sl_lane_translate(lane, lane->local_paths[call].parent)].depth >= depth)
    call = lane->local_paths[call].parent;

  DipSearch search = {.lane = lane, .depth = lane->local_paths[call].depth, .from = index};
  guint top = 0;
  guint64 count;
  for (search.levels[0] = sl_lane_level(lane, 0, &count); count > 1; top++)
    search.levels[top + 1] = sl_lane_level(lane, top + 1, &count);
  guint64 before = find_dip(&search, top, 0);
  search.is_forward = TRUE;
  guint64 after = find_dip(&search, top, 0);
  return (SlRange){sl_lane_time(lane, before == NOT_FOUND ? 0 : before + 1),
                   after == NOT_FOUND ? lane->end : sl_lane_time(lane, after)};
}

static void add_page(const SlLane *lane, guint64 page, SlPathTotal *totals) {
  for (guint64 i = page ? lane->tally_ends[page - 1] : 0; i < lane->tally_ends[page]; i++) {
    const SlTally *tally = &lane->tallies[i];
    guint32 entered = lane->states[(gsize)tally->local_path << 1 | 1];
    totals[entered >> 1].ticks += tally->ticks;
    totals[entered >> 1].visits += entered & 1 ? tally->visits : 0;
  }
}

static void add_changes(const SlLane *lane, guint64 first, guint64 end, SlTicks limit, SlPathTotal *totals) {
  SlTicks time = sl_lane_time(lane, first);
  for (guint64 i = first; i < end; i++) {
    SlTicks next = i + 1 < lane->n_changes ? sl_lane_time(lane, i + 1) : time;
    guint32 state = lane->states[sl_lane_change(lane, i)->state];
    totals[state >> 1].ticks += MIN(next, limit) - time;
    totals[state >> 1].visits += state & 1;
    time = next;
  }
}

void sl_lane_add_profile(const SlLane *lane, SlRange range, SlPathTotal *totals) {
  if (range.to <= range.from)
    return;
  guint64 index = sl_lane_seek(lane, range.from), end = sl_lane_seek(lane, range.to);
  if (index > 0 && index < lane->n_changes)
    totals[sl_lane_path(lane, index - 1)].ticks += MIN(sl_lane_time(lane, index), range.to) - range.from;
  while (index < end) {
    guint64 page = index >> SL_PAGE_SHIFT, page_end = (page + 1) << SL_PAGE_SHIFT;
    if (index == page << SL_PAGE_SHIFT && (page_end < end || end == lane->n_changes))
      add_page(lane, page, totals);
    else
      add_changes(lane, index, MIN(page_end, end), range.to, totals);
    index = page_end;
  }
}
