/* Reads a counter's values as steps in time, whatever its mode. Readings that are not numbers spoil
 * nothing else: among changes they leave a gap, and otherwise they are passed over. Energy
 * is followed across the wrap-around of its register. */
#pragma once

#include "analysis/counters/modes.h"

typedef struct {
  SlRange range;    /* Clipped to the window. May have no length, for readings within one tick. */
  double value;     /* The level of an absolute counter. Of any other, its growth, pro rata where clipped. */
  gboolean is_open; /* At an end of the series, where the length of its interval is unknown. */
} SlCounterStep;

typedef struct {
  const SlCounter *counter;
  guint64 n_resets; /* Steps left out so far because a running total fell. */

  /*< private >*/
  const SlTrace *trace;
  guint32 id;
  const SlCounterValue *first, *before, *next, *end;
  SlRange window;
} SlCounterSteps;

SlCounterSteps sl_counter_steps(const SlTrace *trace, const SlProcess *process, const SlCounterSeries *series,
                                SlRange window);
/* FALSE after the last. */
gboolean sl_counter_steps_next(SlCounterSteps *steps, SlCounterStep *step);
