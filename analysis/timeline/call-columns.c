#include "analysis/timeline/call-columns.h"

#include "analysis/timeline/rare-calls.h"

enum { MOST_LEVELS = 32 };

/* Lets a call of no length take an empty column. */
static const double least_time = 1e-12;
/* Of the time of a path that does not yield, and of one that does. */
static const double weights[] = {1, 1e-20};

typedef struct {
  double time;
  guint64 turn; /* `time` is stale unless this is the sampler's. */
} Tally;

typedef struct {
  guint32 path, least_depth;
  double best, busy;
} Race;

/* What the innermost loop needs. It works on a copy, which the compiler can keep in registers. */
typedef struct {
  const SlContender *contenders;
  Tally *tallies;
  guint64 turn; /* Counts the columns of all runs, so that tallies need no clearing. */
  SlGrid grid;
  double scale;
  SlCallColumn *columns;
  guint column;
  double position; /* How far time has been handed out, in columns. */
  Race race;
} Cursor;

struct SlCallSampler {
  Cursor cursor;
  const SlLane *lane;
  const SlSummary *levels[MOST_LEVELS];
  guint64 counts[MOST_LEVELS];
  SlTicks longest_summary;
  guint grain;
  gboolean some_yield;
};

SlCallSampler *sl_call_sampler_new(const SlContender *contenders, guint32 n_paths, guint grain) {
  SlCallSampler *sampler = g_new0(SlCallSampler, 1);
  sampler->grain = grain;
  sampler->cursor = (Cursor){contenders, g_new0(Tally, n_paths)};
  for (guint32 path = 0; path < n_paths; path++)
    sampler->some_yield |= contenders[path].yields;
  return sampler;
}

void sl_call_sampler_free(SlCallSampler *sampler) {
  g_free(sampler->cursor.tallies);
  g_free(sampler);
}

static inline guint8 to_part(double columns) {
  return (guint8)(MIN(columns, 1) * SL_WHOLE_COLUMN + 0.5);
}

static inline void start_column(Cursor *self) {
  self->turn++;
  self->race = (Race){SL_ROOT_PATH, SL_NO_CHANGE};
}

G_ALWAYS_INLINE static inline void finish_column(Cursor *self) {
  self->columns[self->column++] = (SlCallColumn){self->race.path, (guint16)self->race.least_depth,
                                                 to_part(self->race.busy), to_part(self->race.best)};
  start_column(self);
}

G_ALWAYS_INLINE static inline void credit(Cursor *self, guint32 path, double time, double busy) {
  if (path == SL_ROOT_PATH)
    return;
  const SlContender *contender = &self->contenders[path];
  Tally *tally = &self->tallies[contender->team];
  /* Without branches: which way they would go is as good as random. */
  double total = (time + least_time) * weights[contender->yields] + tally->time * (tally->turn == self->turn);
  guint32 leads = -(guint32)(total > self->race.best);
  *tally = (Tally){total, self->turn};
  self->race.busy += busy;
  self->race.path = (path & leads) | (self->race.path & ~leads);
  self->race.best = MAX(total, self->race.best);
}

typedef struct {
  guint32 path;
  guint32 least_depth; /* At its start. */
  double share, busy;  /* The parts of its time that go to the path, and to any call. */
} Stretch;

/* Hands the time from the present position up to `until` to the columns. */
G_ALWAYS_INLINE static inline void hand_out(Cursor *self, Stretch stretch, SlTicks until) {
  double end = until < self->grid.range.to ? (double)(until - self->grid.range.from) * self->scale
                                           : self->grid.n_columns;
  if (self->column >= self->grid.n_columns)
    return;
  self->race.least_depth = MIN(self->race.least_depth, stretch.least_depth);
  if (end >= self->column + 1) {
    double rest = self->column + 1 - self->position;
    credit(self, stretch.path, rest * stretch.share, rest * stretch.busy);
    finish_column(self);
    SlCallColumn whole = {stretch.path, SL_NO_CHANGE, stretch.path ? SL_WHOLE_COLUMN : 0, SL_WHOLE_COLUMN};
    for (guint last = MIN((guint)end, self->grid.n_columns); self->column < last;)
      self->columns[self->column++] = whole;
    self->position = self->column;
    if (end <= self->position)
      return;
  }
  double time = end - self->position;
  credit(self, stretch.path, time * stretch.share, time * stretch.busy);
  self->position = end;
}

static void walk_block(SlCallSampler *self, guint64 block, SlTicks block_end) {
  const SlLane *lane = self->lane;
  SlChange changes[SL_BLOCK_SIZE];
  guint count = sl_lane_read(lane, block << SL_BLOCK_SHIFT, changes);
  SlTicks base = self->levels[0][block].start;
  Cursor cursor = self->cursor;
  for (guint i = 0; i < count; i++) {
    SlTicks until = i + 1 < count ? base + changes[i + 1].offset : block_end;
    gboolean starts_before = base + changes[i].offset < cursor.grid.range.from;
    if (starts_before && until <= cursor.grid.range.from)
      continue;
    guint32 state = lane->states[changes[i].state];
    guint32 depth = starts_before ? SL_NO_CHANGE : cursor.contenders[state >> 1].depth - (state & 1);
    hand_out(&cursor, (Stretch){state >> 1, depth, 1, 1}, until);
  }
  self->cursor = cursor;
}

static void descend(SlCallSampler *self, guint level, guint64 first, guint64 end) {
  const SlSummary *summaries = self->levels[level];
  SlRange range = self->cursor.grid.range;
  for (guint64 i = first; i < end && summaries[i].start < range.to; i++) {
    const SlSummary *summary = &summaries[i];
    SlTicks until = i + 1 < self->counts[level] ? summary[1].start : self->lane->end;
    if (until < range.from)
      continue;
    if (until - summary->start <= self->longest_summary && summary->start >= range.from &&
        until <= range.to) {
      double share = summary->share / (double)G_MAXUINT16;
      Stretch stretch = {sl_lane_translate(self->lane, summary->local_path), summary->least_depth, share,
                         summary->least_depth ? 1 : share};
      hand_out(&self->cursor, stretch, until);
    } else if (level == 0) {
      walk_block(self, i, until);
    } else {
      descend(self, level - 1, i << SL_LEVEL_SHIFT, MIN((i + 1) << SL_LEVEL_SHIFT, self->counts[level - 1]));
    }
  }
}

void sl_call_sampler_run(SlCallSampler *sampler, const SlLane *lane, SlGrid grid, SlCallColumn *columns) {
  Cursor *cursor = &sampler->cursor;
  sampler->lane = lane;
  cursor->grid = grid;
  cursor->scale = sl_grid_columns_per_tick(grid);
  sampler->longest_summary = sl_range_length(grid.range) / grid.n_columns * sampler->grain;
  cursor->columns = columns;
  cursor->column = 0;
  cursor->position = 0;
  start_column(cursor);
  guint n_levels = 0;
  while ((sampler->levels[n_levels] = sl_lane_level(lane, n_levels, &sampler->counts[n_levels])))
    n_levels++;
  const Stretch nothing = {SL_ROOT_PATH, SL_NO_CHANGE};
  if (n_levels) {
    hand_out(cursor, nothing, MAX(sl_lane_time(lane, 0), grid.range.from));
    descend(sampler, n_levels - 1, 0, 1);
  }
  hand_out(cursor, nothing, grid.range.to);
  if (sampler->some_yield)
    sl_lane_reveal_calls(lane, cursor->contenders, grid, columns);
}
