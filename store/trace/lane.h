/* A lane is a sequence of state changes: from this time on, this call path is on top of the stack.
 *
 * Times never decrease, and the last change is to the root path. Each change goes straight up or straight
 * down the tree: a jump to another branch passes through the common ancestor, for no time.
 * A change need not change the path: blocks
 * are padded with such changes before a long gap, and hiding regions makes more. Paths that the functions
 * here take and return are the trace's, not the process's. */
#pragma once

#include "store/trace/call-tree.h"

enum {
  SL_BLOCK_SHIFT = 5, /* A block of changes shares a base time and a summary. */
  SL_PAGE_SHIFT = 13, /* A page of changes is stored in one piece and has its own profile. */
  SL_LEVEL_SHIFT = 2, /* A summary covers four of the level below. */
  SL_BLOCK_SIZE = 1 << SL_BLOCK_SHIFT,
  SL_PAGE_SIZE = 1 << SL_PAGE_SHIFT,
};

typedef struct {
  guint32 offset; /* Ticks since the start of the block. */
  guint32 state;  /* The local path, shifted left by one; the low bit marks an enter. */
} SlChange;

/* Covers the time from its first change to the first change of the next summary of its level. */
typedef struct {
  SlTicks start;
  guint32 local_path;  /* The path with the most time. The root only if there is no other. */
  guint16 share;       /* That path's part of the time, in 65535ths. */
  guint16 least_depth; /* The least local depth of its changes' paths; saturates. */
} SlSummary;

/* What one page adds to the profile of one path. */
typedef struct {
  SlTicks ticks;
  guint32 local_path, visits;
} SlTally;

typedef struct {
  guint64 n_changes;
  SlTicks end; /* The time of the last change. */
  const SlChange *const *pages;
  const SlSummary *summaries; /* Level 0, one for each block, then each coarser level. */
  const SlTally *tallies;
  const guint64 *tally_ends; /* For each page, where its tallies end. */
  const SlPath *local_paths;
  const guint32 *states; /* From a change's state to the same with the trace's path. */
} SlLane;

static inline const SlChange *sl_lane_change(const SlLane *lane, guint64 index) {
  return &lane->pages[index >> SL_PAGE_SHIFT][index & (SL_PAGE_SIZE - 1)];
}

/* As in SlChange: with the process's path. */
static inline guint32 sl_lane_state(const SlLane *lane, guint64 index) {
  return sl_lane_change(lane, index)->state;
}

/* For long walks: gives the changes from `index` to the end of its block, and returns how many they are. */
static inline guint sl_lane_read(const SlLane *lane, guint64 index, SlChange changes[SL_BLOCK_SIZE]) {
  guint count = (guint)(MIN((index | (SL_BLOCK_SIZE - 1)) + 1, lane->n_changes) - index);
  memcpy(changes, sl_lane_change(lane, index), count * sizeof *changes);
  return count;
}

/* What the offsets in the block of this change count from. */
static inline SlTicks sl_lane_block_start(const SlLane *lane, guint64 index) {
  return lane->summaries[index >> SL_BLOCK_SHIFT].start;
}

typedef struct {
  const SlTally *next, *end;
} SlTallies;

static inline SlTallies sl_page_tallies(const SlLane *lane, guint64 page) {
  return (SlTallies){lane->tallies + (page ? lane->tally_ends[page - 1] : 0),
                     lane->tallies + lane->tally_ends[page]};
}

/* Those of all its pages, so a path may come many times. */
static inline SlTallies sl_lane_tallies(const SlLane *lane) {
  return (SlTallies){lane->tallies,
                     lane->tallies +
                         (lane->n_changes ? lane->tally_ends[(lane->n_changes - 1) >> SL_PAGE_SHIFT] : 0)};
}

static inline gboolean sl_tallies_next(SlTallies *tallies, SlTally *tally) {
  if (tallies->next == tallies->end)
    return FALSE;
  *tally = *tallies->next++;
  return TRUE;
}

static inline SlTicks sl_lane_time(const SlLane *lane, guint64 index) {
  return lane->summaries[index >> SL_BLOCK_SHIFT].start + sl_lane_change(lane, index)->offset;
}

static inline guint32 sl_lane_path(const SlLane *lane, guint64 index) {
  return lane->states[sl_lane_change(lane, index)->state] >> 1;
}

/* TRUE if the change is a visit of its path. */
static inline gboolean sl_lane_is_enter(const SlLane *lane, guint64 index) {
  return (gboolean)(lane->states[sl_lane_change(lane, index)->state] & 1);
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
 * where it is entered. Reads at most two pages of changes, however long the range. */
void sl_lane_add_profile(const SlLane *lane, SlRange range, SlPathTotal *totals);
