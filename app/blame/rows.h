/* What one function adds to the blame table. */
#pragma once

#include "app/blame/flow.h"

/* A line that feeds a place, or a call that writes to it under another name. */
typedef struct {
  SlCodeLine line;
  SlDataPlace *through;
} SlSlicedLine;

typedef struct {
  SlDataPlace *place;
  GArray *lines; /* SlSlicedLine, sorted. */
  GArray *reads; /* SlRead */
} SlSlicedPlace;

/* SlSlicedPlace for each place that the function writes and that is worth a name. */
GPtrArray *sl_rows_of(SlFlow *flow);

/* Sorts SlRead or SlSlicedLine, and leaves each once. */
void sl_reads_tidy(GArray *reads);
void sl_row_lines_tidy(GArray *lines);
