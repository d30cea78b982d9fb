#include "analysis/timeline/wait-columns.h"

enum { MOST_WAITS_PER_COLUMN = 4, POOLED_COLUMNS = 4, SAMPLED_WAITS = 6 };

static guint8 to_share(double fraction) {
  return (guint8)CLAMP(fraction * G_MAXUINT8 + 0.5, 1, G_MAXUINT8);
}

static void fill_exactly(const SlThreadWaits *waits, SlSlice slice, SlGrid grid, SlWaitColumn *columns) {
  guint open_column = G_MAXUINT;
  double sum = 0;
  double longest = 0;
  for (const SlWait *wait = waits->waits + slice.first; wait < waits->waits + slice.end; wait++) {
    double from = sl_grid_position(grid, wait->range.from);
    double to = sl_grid_position(grid, wait->range.to);
    for (guint column = (guint)from; column < to && column < grid.n_columns; column++) {
      double time = MIN(to, column + 1) - MAX(from, column);
      if (column != open_column)
        sum = longest = 0;
      open_column = column;
      columns[column].share = to_share(sum += time);
      if (time > longest) {
        longest = time;
        columns[column].pattern = wait->pattern;
      }
    }
  }
}

/* The first wait from `low` on that ends after `time`, or one within `slack` of it. Every probe is likely to
 * miss the processor's cache, so the search starts at a guess and interpolates. */
static guint32 find_near(const SlWait *waits, guint32 low, guint32 high, guint32 guess, SlTicks time,
                         SlTicks slack, double waits_per_tick) {
  for (guint round = 0; low < high; round++) {
    guint32 probe = round < 4 ? CLAMP(guess, low, high - 1) : low + (high - low) / 2;
    SlTicks ahead = time - waits[probe].range.from;
    if (ABS(ahead) <= slack)
      return probe;
    if (waits[probe].range.to > time)
      high = probe;
    else
      low = probe + 1;
    guess = (guint32)CLAMP(probe + (double)ahead * waits_per_tick, low, high);
  }
  return low;
}

typedef struct {
  guint32 index;
  SlTicks time, waited; /* The thread has waited that long by that time. */
} Mark;

static Mark mark_at(const SlThreadWaits *waits, guint32 index, guint32 end, SlTicks time, SlTicks slack) {
  Mark mark = {index, time, waits->time_before[index]};
  if (index < end && ABS(time - waits->waits[index].range.from) <= slack)
    mark.time = waits->waits[index].range.from;
  else if (index < end)
    mark.waited += MAX(time - waits->waits[index].range.from, 0);
  return mark;
}

static guint8 longest_pattern(const SlThreadWaits *waits, guint32 first, guint32 end, SlRange range) {
  guint8 pattern = 0;
  SlTicks longest = -1;
  for (guint32 i = first; i < MIN(end, first + SAMPLED_WAITS); i++) {
    SlTicks time = sl_range_length(sl_range_intersect(waits->waits[i].range, range));
    if (time > longest) {
      longest = time;
      pattern = waits->waits[i].pattern;
    }
  }
  return pattern;
}

static void fill_pooled(const SlThreadWaits *waits, SlSlice slice, SlGrid grid, SlWaitColumn *columns) {
  SlTicks slack = sl_range_length(grid.range) / grid.n_columns / 2;
  double waits_per_tick = (slice.end - slice.first) / (double)sl_range_length(grid.range);
  Mark start = mark_at(waits, slice.first, slice.end, grid.range.from, 0);
  for (guint first = 0; first < grid.n_columns; first += POOLED_COLUMNS) {
    guint end = MIN(first + POOLED_COLUMNS, grid.n_columns);
    SlTicks time = sl_grid_time(grid, end);
    guint32 guess = (guint32)MIN(start.index + (double)(time - start.time) * waits_per_tick, slice.end);
    guint32 index = find_near(waits->waits, start.index, slice.end, guess, time, slack, waits_per_tick);
    Mark stop = mark_at(waits, index, slice.end, time, slack);
    if (stop.waited > start.waited && stop.time > start.time) {
      SlWaitColumn pooled = {
          to_share((double)(stop.waited - start.waited) / (double)(stop.time - start.time)),
          longest_pattern(waits, start.index, MIN(index + 1, slice.end), (SlRange){start.time, stop.time})};
      for (guint column = first; column < end; column++)
        columns[column] = pooled;
    }
    start = stop;
  }
}

void sl_wait_columns(const SlWaits *waits, const SlThread *thread, SlGrid grid, SlWaitColumn *columns) {
  const SlThreadWaits *own = &waits->threads[thread->index];
  SlWaitRun run = sl_waits_overlapping(waits, thread, grid.range);
  SlSlice slice = {run.first - own->waits, run.end - own->waits};
  memset(columns, 0, grid.n_columns * sizeof *columns);
  if (slice.end - slice.first > MOST_WAITS_PER_COLUMN * grid.n_columns)
    fill_pooled(own, slice, grid, columns);
  else
    fill_exactly(own, slice, grid, columns);
}
