/* A time range cut into equal columns, most often the pixels of a timeline. */
#pragma once

#include "store/trace/ticks.h"

#include <math.h>

typedef struct {
  SlRange range; /* Never empty. */
  guint n_columns;
} SlGrid;

static inline double sl_grid_columns_per_tick(SlGrid grid) {
  return grid.n_columns / (double)sl_range_length(grid.range);
}

/* In columns from the start, and within the grid. */
static inline double sl_grid_position(SlGrid grid, SlTicks time) {
  return (double)(CLAMP(time, grid.range.from, grid.range.to) - grid.range.from) *
         sl_grid_columns_per_tick(grid);
}

/* The tick in which a position lies. */
static inline SlTicks sl_grid_time(SlGrid grid, double position) {
  return grid.range.from + (SlTicks)floor(position * (double)sl_range_length(grid.range) / grid.n_columns);
}

/* At least one tick long, also where a tick is wider than a column. */
static inline SlRange sl_grid_column(SlGrid grid, guint column) {
  SlTicks from = sl_grid_time(grid, column);
  return (SlRange){from, MAX(sl_grid_time(grid, column + 1), from + 1)};
}
