#include "analysis/timeline/rare-calls.h"

enum { MOST_COMPARED = 4096 };

/* A `team` of SL_NONE stands for all that do not yield. */
static gboolean is_wanted(const SlContender *contenders, guint32 path, guint32 team) {
  return team == SL_NONE ? path != SL_ROOT_PATH && !contenders[path].yields : contenders[path].team == team;
}

/* The first such path of the tallies, by its id; the root if they have none. */
static guint32 first_wanted(const SlLane *lane, const SlContender *contenders, SlTallies tallies,
                            guint32 team) {
  guint32 first = SL_NONE;
  for (SlTally tally; sl_tallies_next(&tallies, &tally);) {
    guint32 path = sl_lane_translate(lane, tally.local_path);
    if (path < first && is_wanted(contenders, path, team))
      first = path;
  }
  return first == SL_NONE ? SL_ROOT_PATH : first;
}

typedef struct {
  const SlLane *lane;
  const SlContender *contenders;
  SlGrid grid;
  SlCallColumn *columns;
} Sweep;

static SlCallColumn *column_of(const Sweep *sweep, guint64 change) {
  SlTicks time = sl_lane_time(sweep->lane, change);
  return &sweep->columns[MIN((guint)sl_grid_position(sweep->grid, time), sweep->grid.n_columns - 1)];
}

static gboolean is_taken(const Sweep *sweep, const SlCallColumn *column) {
  return is_wanted(sweep->contenders, column->path, SL_NONE);
}

static void give_column(const Sweep *sweep, guint64 change, guint32 path) {
  SlCallColumn *column = column_of(sweep, change);
  if (!is_taken(sweep, column))
    *column = (SlCallColumn){path, column->least_depth, column->busy};
}

static void sweep_changes(const Sweep *sweep, guint64 first, guint64 end) {
  while (first < end) {
    guint64 block_end = MIN((first | (SL_BLOCK_SIZE - 1)) + 1, end);
    const SlCallColumn *column = column_of(sweep, first);
    if (is_taken(sweep, column) && column == column_of(sweep, block_end - 1))
      first = block_end;
    for (; first < block_end; first++)
      if (is_wanted(sweep->contenders, sl_lane_path(sweep->lane, first), SL_NONE))
        give_column(sweep, first, sl_lane_path(sweep->lane, first));
  }
}

void sl_lane_reveal_calls(const SlLane *lane, const SlContender *contenders, SlGrid grid,
                          SlCallColumn *columns) {
  const Sweep sweep = {lane, contenders, grid, columns};
  guint64 last = sl_lane_seek(lane, grid.range.to);
  for (guint64 first = sl_lane_seek(lane, grid.range.from), end = 0; first < last; first = end) {
    SlChapter chapter = sl_lane_chapter(lane, first);
    end = MIN(chapter.end, last);
    guint32 path = first_wanted(lane, contenders, chapter.tallies, SL_NONE);
    if (path == SL_ROOT_PATH)
      continue;
    if (first == chapter.first && end == chapter.end &&
        column_of(&sweep, first) == column_of(&sweep, end - 1))
      give_column(&sweep, first, path);
    else
      sweep_changes(&sweep, first, end);
  }
}

guint64 sl_lane_find_team(const SlLane *lane, const SlContender *contenders, SlRange range, guint32 path) {
  guint32 team = contenders[path].team;
  guint64 first = sl_lane_seek(lane, range.from);
  guint64 end = lane->n_changes;
  guint64 found = G_MAXUINT64;
  SlTicks longest = -1;
  for (guint64 i = first ? first - 1 : 0; i + 1 < end && sl_lane_time(lane, i) < range.to; i++) {
    if (i % SL_PAGE_SIZE == 0) {
      SlChapter chapter = sl_lane_chapter(lane, i);
      if (!first_wanted(lane, contenders, chapter.tallies, team)) {
        i = chapter.end - 1;
        continue;
      }
    }
    SlRange stretch = {sl_lane_time(lane, i), sl_lane_time(lane, i + 1)};
    SlTicks time = sl_range_length(sl_range_intersect(stretch, range));
    if (is_wanted(contenders, sl_lane_path(lane, i), team) && time > longest) {
      end = MIN(end, i + MOST_COMPARED);
      longest = time;
      found = i;
    }
  }
  return found;
}
