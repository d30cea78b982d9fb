/* A grid of coloured cells between two axes: a matrix, or processes over time. Cells that share a pixel are
 * merged, so the figure is bounded by its size. */
#pragma once

#include "views/charts/plot.h"

#include <math.h>

typedef enum { SL_MERGE_MAXIMUM, SL_MERGE_MEAN, SL_MERGE_MINIMUM } SlMerge;

/* The value of a cell that is not empty, but cannot be measured. It is drawn in the neutral grey. */
#define SL_HEAT_UNKNOWN INFINITY

typedef struct {
  guint columns, rows;
  /* They span the grid's outer edges; where minimum and maximum are both 0, cells are numbered from 0. The
   * first row is at the top. */
  SlAxis x, y;
  const char *const *row_labels;    /* In place of the y axis's numbers. May be NULL. */
  const char *const *column_labels; /* The same for the x axis. */
  gboolean has_square_cells;

  /* Either values, row by row, with NaN for an empty cell... */
  const double *values;
  SlAxis scale; /* Of the colour bar. Where minimum and maximum are both 0, they are taken from the values. */
  gboolean is_diverging;
  SlMerge merge;
  /* ...or opaque colours, with SL_TRANSPARENT for an empty cell. A pixel shows its most frequent colour. */
  const SlColour *colours;

  /* Fills in the place and tooltip of a cell, under the rules of SlHitProbe. Without it, the tooltip is the
   * value. The scene takes `data`. */
  void (*describe)(gconstpointer data, guint column, guint row, SlHit *hit);
  gpointer data;
  GDestroyNotify free_data;
} SlHeatMap;

/* Returns the plot, to draw over. Its y axis runs downwards. */
SlPlot sl_heat_map_draw(const SlHeatMap *map, SlScene *scene, SlRect area);
