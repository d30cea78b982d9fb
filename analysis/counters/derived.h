/* Reads a derived counter. It exists on each location that has all the counters of its formula, and during
 * the time in which all of them are measured. The series of the first of them stands for it there. */
#pragma once

#include "analysis/counters/steps.h"
#include "analysis/formulas/parser.h"

/* The counters in their true modes, and the formulas of the derived ones. Both live as long as the trace, and
 * take a lock. For workers, or after a worker has asked. The second is NULL for a recorded counter. */
const SlVocabulary *sl_trace_vocabulary(const SlTrace *trace);
const SlFormula *sl_counter_formula(const SlTrace *trace, guint32 counter);
/* The one counter that grows and that `name`, such as "cycles", stands for. SL_NONE if there is none. */
guint32 sl_counter_meant_by(const SlTrace *trace, const char *name);

/* The process's series of `counter`, or of its namesake, on the location of `beside`. NULL if it has none. */
const SlCounterSeries *sl_series_beside(const SlTrace *trace, const SlProcess *process,
                                        const SlCounterSeries *beside, guint32 counter);
/* TRUE if `series` is one of `counter`, or stands for it. */
gboolean sl_series_carries(const SlTrace *trace, const SlProcess *process, const SlCounterSeries *series,
                           guint32 counter);

typedef struct {
  SlRange range; /* As that of an SlCounterStep. */
  SlFormulaSums sums;
} SlDerivedStep;

typedef struct {
  /*< private >*/
  const SlFormula *formula;
  gboolean is_over;
  SlCounterSteps steps[SL_FORMULA_MOST_COUNTERS];
  SlCounterStep current[SL_FORMULA_MOST_COUNTERS];
} SlDerivedSteps;

/* `series` must carry the formula's counter. */
void sl_derived_steps_begin(SlDerivedSteps *steps, const SlTrace *trace, const SlProcess *process,
                            const SlCounterSeries *series, const SlFormula *formula, SlRange window);
/* FALSE after the last. */
gboolean sl_derived_steps_next(SlDerivedSteps *steps, SlDerivedStep *step);

/* The ratio, or the count. NaN where nothing was measured, or after a division by zero. */
double sl_derived_value(const SlTrace *trace, const SlFormula *formula, const SlFormulaSums *sums);
