#include "store/trace/lane.h"
#include "core/order.h"

static guint64 units_covering(guint64 count, guint shift) {
  return (count + (G_GUINT64_CONSTANT(1) << shift) - 1) >> shift;
}

guint sl_lane_read(const SlLane *lane, guint64 index, SlChange changes[SL_BLOCK_SIZE]) {
  guint count = (guint)(MIN((index | (SL_BLOCK_SIZE - 1)) + 1, lane->n_changes) - index);
  guint first = index % SL_BLOCK_SIZE;
  SlPackedBlock block = sl_lane_block(lane, index);
  if (sl_is_dense(block.shape)) {
    sl_dense_unpack(block, lane->renamings, lane->local_paths, changes);
    memmove(changes, changes + first, count * sizeof *changes);
    return count;
  }
  for (guint i = 0; i < count; i++)
    changes[i] = sl_plain_change(block, first + i);
  for (guint i = 0; lane->renamings && i < count; i++)
    changes[i].state = lane->renamings[changes[i].state];
  return count;
}

SlChapter sl_lane_chapter(const SlLane *lane, guint64 index) {
  const guint64 *ends = lane->page_tally_ends;
  guint64 first = index >> SL_PAGE_SHIFT, last = first, start = first ? ends[first - 1] : 0;
  while (first > 0 && start == (first > 1 ? ends[first - 2] : 0))
    first--;
  while (ends[last] == start)
    last++;
  return (SlChapter){first << SL_PAGE_SHIFT,
                     MIN((last + 1) << SL_PAGE_SHIFT, lane->n_changes),
                     {lane->tally_bytes + start, lane->tally_bytes + ends[last]}};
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
  return SL_FIRST_WHERE(i, (low - 1) << SL_BLOCK_SHIFT, MIN(low << SL_BLOCK_SHIFT, lane->n_changes),
                        sl_lane_time(lane, i) >= time);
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
    else if (lane->local_paths[sl_lane_state(lane, found) >> 1].depth >= search->depth)
      found = NOT_FOUND;
    if (found != NOT_FOUND)
      return found;
  }
  return NOT_FOUND;
}

SlRange sl_lane_call_extent(const SlLane *lane, const SlPath *paths, guint64 index, guint32 depth) {
  /* Local depths are greater than the trace's where regions are hidden. */
  guint32 call = sl_lane_state(lane, index) >> 1;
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

static void add_tallies(const SlLane *lane, SlTallies tallies, SlPathTotal *totals) {
  for (SlTally tally; sl_tallies_next(&tallies, &tally);) {
    guint32 entered = lane->states[(gsize)tally.local_path << 1 | 1];
    totals[entered >> 1].ticks += tally.ticks;
    totals[entered >> 1].visits += entered & 1 ? tally.visits : 0;
  }
}

static void add_changes(const SlLane *lane, guint64 first, guint64 end, SlTicks limit, SlPathTotal *totals) {
  SlTicks since = sl_lane_time(lane, first);
  guint32 path = SL_ROOT_PATH;
  for (guint64 index = first; index < end;) {
    SlChange changes[SL_BLOCK_SIZE];
    SlTicks start = sl_lane_block_start(lane, index);
    guint count = sl_lane_read(lane, index, changes);
    for (guint i = 0; i < count && index < end; i++, index++) {
      guint32 state = lane->states[changes[i].state];
      totals[path].ticks += start + changes[i].offset - since;
      since = start + changes[i].offset;
      path = state >> 1;
      totals[path].visits += state & 1;
    }
  }
  if (end < lane->n_changes)
    totals[path].ticks += MIN(sl_lane_time(lane, end), limit) - since;
}

void sl_lane_add_profile(const SlLane *lane, SlRange range, SlPathTotal *totals) {
  if (range.to <= range.from)
    return;
  guint64 index = sl_lane_seek(lane, range.from), end = sl_lane_seek(lane, range.to);
  if (index > 0 && index < lane->n_changes)
    totals[sl_lane_path(lane, index - 1)].ticks += MIN(sl_lane_time(lane, index), range.to) - range.from;
  while (index < end) {
    SlChapter chapter = sl_lane_chapter(lane, index);
    if (index == chapter.first && (chapter.end < end || end == lane->n_changes))
      add_tallies(lane, chapter.tallies, totals);
    else
      add_changes(lane, index, MIN(chapter.end, end), range.to, totals);
    index = chapter.end;
  }
}
