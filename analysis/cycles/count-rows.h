/* What some counters gain in each region, burst cluster or iteration, over all threads. Where counter sets
 * are recorded in turn, the gaps of a counter are filled from its rate per cycle in like computation.
 * docs/cpi-stack.md gives the order. */
#pragma once

#include "analysis/cycles/pieces.h"
#include "analysis/formulas/formula.h"

typedef struct {
  guint32 number; /* As SlSplit numbers it. */
  SlPlace place;  /* Its longest piece. */
  double ticks;
  double cycles;    /* The same as `ticks` in a trace without them. */
  double estimated; /* The largest share of that for which one counter was filled in. */
  double *values;   /* For each counter. NaN where there is nothing to fill it from. */
} SlCountRow;

typedef struct {
  SlSplit split;
  GArray *counters; /* guint32 */
  GArray *rows;     /* SlCountRow, by number; only those with cycles. */
  double cycles;    /* Of all rows. */
} SlCountRows;

/* `formulas` (SlFormula, or NULL) tell which counters; all must be ones that grow. For workers. */
SlCountRows *sl_count_rows_new(const SlTrace *trace, const SlFilter *filter, const SlSplit *split,
                               const GPtrArray *formulas, SlJob *job, GError **error);
void sl_count_rows_free(SlCountRows *rows);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SlCountRows, sl_count_rows_free)

static inline const SlCountRow *sl_count_row(const SlCountRows *rows, guint index) {
  return &g_array_index(rows->rows, SlCountRow, index);
}

/* One of those formulas. NaN for NULL. */
double sl_count_row_evaluate(const SlCountRows *rows, guint index, const SlTrace *trace,
                             const SlFormula *formula);
