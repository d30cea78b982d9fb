/* A lane is a sequence of state changes: from this time on, this call path is on top of the stack.
 *
 * Times never decrease, and the last change is to the root path. Each change goes straight up or straight
 * down the tree: a jump to another branch passes through the common ancestor, for no time.
 * A change need not change the path: blocks
 * are padded with such changes before a long gap, and hiding regions makes more. Paths that the functions
 * here take and return are the trace's, not the process's. */
#pragma once

#include "store/trace/call-tree.h"
#include "store/trace/packing/dense-block.h"
#include "store/trace/packing/tallies.h"

enum { SL_LEVEL_SHIFT = 2 }; /* A summary covers four of the level below. */

/* Covers the time from its first change to the first change of the next summary of its level. */
typedef struct {
  SlTicks start;
  guint32 local_path;  /* The path with the most time. The root only if there is no other. */
  guint16 share;       /* That path's part of the time, in 65535ths. */
  guint16 least_depth; /* The least local depth of its changes' paths; saturates. */
} SlSummary;

typedef struct {
  guint64 n_changes;
  SlTicks end; /* The time of the last change. */
  const SlBlockShape *const *pages;
  const guint32 *renamings;   /* From a state in its pages to the process's; NULL where they are the same. */
  const SlSummary *summaries; /* Level 0, one for each block, then each coarser level. */
  const guint8 *tally_bytes;
  const guint64 *page_tally_ends; /* In those bytes. Only the last page of a chapter has any. */
  const SlPath *local_paths;
  const guint32 *states; /* From a change's state to the same with the trace's path. */
} SlLane;

static inline SlPackedBlock sl_lane_block(const SlLane *lane, guint64 index) {
  return sl_page_block(lane->pages[index >> SL_PAGE_SHIFT], index);
}

/* As in SlChange: with the process's path. */
static inline guint32 sl_lane_state(const SlLane *lane, guint64 index) {
  SlPackedBlock block = sl_lane_block(lane, index);
  if (sl_is_dense(block.shape))
    return sl_dense_state(block, index % SL_BLOCK_SIZE, lane->renamings, lane->local_paths);
  guint32 state = sl_plain_change(block, index % SL_BLOCK_SIZE).state;
  return lane->renamings ? lane->renamings[state] : state;
}

/* Several times faster for long walks: gives the changes from `index` to the end of its block, and returns
 * how many they are. */
guint sl_lane_read(const SlLane *lane, guint64 index, SlChange changes[SL_BLOCK_SIZE]);

/* What the offsets in the block of this change count from. */
static inline SlTicks sl_lane_block_start(const SlLane *lane, guint64 index) {
  return lane->summaries[index >> SL_BLOCK_SHIFT].start;
}

static inline SlTicks sl_lane_time(const SlLane *lane, guint64 index) {
  SlPackedBlock block = sl_lane_block(lane, index);
  return sl_lane_block_start(lane, index) + (sl_is_dense(block.shape)
                                                 ? sl_dense_offset(block, index % SL_BLOCK_SIZE)
                                                 : sl_plain_change(block, index % SL_BLOCK_SIZE).offset);
}

static inline guint32 sl_lane_path(const SlLane *lane, guint64 index) {
  return lane->states[sl_lane_state(lane, index)] >> 1;
}

/* TRUE if the change is a visit of its path. */
static inline gboolean sl_lane_is_enter(const SlLane *lane, guint64 index) {
  return (gboolean)(lane->states[sl_lane_state(lane, index)] & 1);
}

/* Changes that have their exact profile stored: as few whole pages as hold SL_CHANGES_PER_TALLY changes for
 * each of their paths, or the rest of the lane. Most often that is one page. */
typedef struct {
  guint64 first, end;
  SlTallies tallies; /* In no particular order. */
} SlChapter;

enum { SL_CHANGES_PER_TALLY = 32 };

/* The one that holds this change. */
SlChapter sl_lane_chapter(const SlLane *lane, guint64 index);

/* Those of all its chapters, so a path may come many times. */
static inline SlTallies sl_lane_tallies(const SlLane *lane) {
  guint64 size = lane->n_changes ? lane->page_tally_ends[(lane->n_changes - 1) >> SL_PAGE_SHIFT] : 0;
  return (SlTallies){lane->tally_bytes, lane->tally_bytes + size};
}

static inline guint32 sl_lane_translate(const SlLane *lane, guint32 local_path) {
  return lane->states[(gsize)local_path << 1] >> 1;
}

/* The first change at `time` or later; n_changes if there is none. */
guint64 sl_lane_seek(const SlLane *lane, SlTicks time);
/* The path on top at `time`, after all the changes of that tick. */
guint32 sl_lane_path_at(const SlLane *lane, SlTicks time);
/* Enter and leave time of the call that is open at `depth` (1 is the outermost) after change `index`, which
 * must be at least that deep. `paths` are the trace's. Costs the logarithm of the changes within the call. */
SlRange sl_lane_call_extent(const SlLane *lane, const SlPath *paths, guint64 index, guint32 depth);

/* The summaries of `level`, each covering SL_BLOCK_SIZE << (level * SL_LEVEL_SHIFT) changes. Levels go up
 * to the first that has a single summary; beyond it, this returns NULL. */
const SlSummary *sl_lane_level(const SlLane *lane, guint level, guint64 *count);

/* Exclusive time and visits, indexed by path. */
typedef struct {
  SlTicks ticks;
  guint64 visits;
} SlPathTotal;

/* Adds the lane's exact profile within `range` to `totals`. Calls are clipped at the edges; a visit counts
 * where it is entered. Reads at most two chapters of changes, however long the range. */
void sl_lane_add_profile(const SlLane *lane, SlRange range, SlPathTotal *totals);
