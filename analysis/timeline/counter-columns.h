/* A counter in each column of a grid: its level if it is absolute, otherwise its rate per second (per tick
 * where the clock has no unit). The extremes are kept however far one zooms out. */
#pragma once

#include "analysis/counters/derived.h"
#include "analysis/timeline/grid.h"

/* Summaries of all the series of one counter. */
typedef struct SlCounterIndex SlCounterIndex;

typedef struct {
  double minimum, maximum;
  double integral, weight; /* Over the ticks for which there is a value. */
  /* A derived counter has these in place of the integral. */
  const SlCounterIndex *derived;
  SlFormulaSums sums;
} SlCounterColumn;

#define SL_EMPTY_COUNTER_COLUMN ((SlCounterColumn){INFINITY, -INFINITY, 0, 0})

/* NaN for an empty column. */
double sl_counter_column_mean(SlCounterColumn column);

/* Computed once, and lives as long as the trace. For workers only; fails only if the job is cancelled. */
const SlCounterIndex *sl_counter_index_get(const SlTrace *trace, guint32 counter, SlJob *job, GError **error);

/* Adds the process's `series`-th series, which must carry the index's counter, to `columns`. */
void sl_counter_columns_add(const SlCounterIndex *index, const SlTrace *trace, const SlProcess *process,
                            guint32 series, SlGrid grid, SlCounterColumn *columns);

/* SL_NONE if the trace has no counter of that name. */
guint32 sl_trace_find_counter(const SlTrace *trace, const char *name);
/* "PAPI_FP_OPS (1/s)", "Resident memory (bytes)". */
char *sl_counter_title(const SlTrace *trace, guint32 counter);
