#include "analysis/counters/steps.h"
#include "core/order.h"

#include <math.h>

/* A change that is no number stands for its interval all the same, and the next change counts from there. */
static gboolean is_passed_over(const SlCounterSteps *steps, const SlCounterValue *reading) {
  return !isfinite(reading->value) && steps->counter->mode != SL_COUNTER_RELATIVE;
}

SlCounterSteps sl_counter_steps(const SlTrace *trace, const SlProcess *process, const SlCounterSeries *series,
                                SlRange window) {
  const SlCounterValue *values = sl_process_records(process)->counter_values + series->first;
  guint64 low = SL_FIRST_WHERE(i, 0, series->count, values[i].time >= window.from);
  SlCounterSteps steps = {.counter = sl_trace_counter(trace, series->counter),
                          .next = values + low,
                          .end = values + series->count,
                          .window = window};
  while (low > 0 && !steps.before)
    if (!is_passed_over(&steps, &values[--low]))
      steps.before = &values[low];
  return steps;
}

/* NaN where the readings say nothing. One of them is NULL at either end of the series. */
static double value_between(const SlCounter *counter, const SlCounterValue *before,
                            const SlCounterValue *after) {
  if (counter->mode == SL_COUNTER_ACCUMULATED)
    return before && after ? after->value - before->value : NAN;
  gboolean looks_back = counter->timing == SL_COUNTER_SINCE_LAST ||
                        (counter->timing == SL_COUNTER_AT_POINT && counter->mode == SL_COUNTER_RELATIVE);
  const SlCounterValue *reading = looks_back ? after : before;
  return reading ? reading->value : NAN;
}

static gboolean make_step(SlCounterSteps *steps, const SlCounterValue *before, const SlCounterValue *after,
                          SlCounterStep *step) {
  SlRange whole = {(before ? before : after)->time, (after ? after : before)->time};
  *step = (SlCounterStep){sl_range_intersect(whole, steps->window),
                          value_between(steps->counter, before, after), !before || !after};
  gboolean is_within = whole.from < whole.to
                           ? step->range.from < step->range.to
                           : whole.from >= steps->window.from && whole.from < steps->window.to;
  if (!is_within || !isfinite(step->value))
    return FALSE;
  if (steps->counter->mode == SL_COUNTER_ACCUMULATED && step->value < 0) {
    steps->n_resets++;
    return FALSE;
  }
  if (steps->counter->mode != SL_COUNTER_ABSOLUTE && sl_range_length(step->range) < sl_range_length(whole))
    step->value *= (double)sl_range_length(step->range) / (double)sl_range_length(whole);
  return TRUE;
}

gboolean sl_counter_steps_next(SlCounterSteps *steps, SlCounterStep *step) {
  for (;;) {
    while (steps->next < steps->end && is_passed_over(steps, steps->next))
      steps->next++;
    const SlCounterValue *before = steps->before, *after = steps->next < steps->end ? steps->next++ : NULL;
    if (before ? before->time >= steps->window.to : !after)
      return FALSE;
    steps->before = after;
    if (make_step(steps, before, after, step))
      return TRUE;
  }
}
