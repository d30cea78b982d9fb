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
                          .trace = trace,
                          .id = series->counter,
                          .first = values,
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

/* NaN unless a register of energy wrapped around. The readings on either side tell the usual power. */
static double across_fall(const SlCounterSteps *steps, const SlCounterValue *before,
                          const SlCounterValue *after) {
  enum { REACH = 16 };
  SlMeterKind kind = sl_trace_meter_kind(steps->trace, steps->id);
  if (kind.scale == 0)
    return NAN;
  const SlCounterValue *earlier = before - MIN(before - steps->first, REACH);
  const SlCounterValue *later = after + MIN(steps->end - after - 1, REACH);
  double growth = 0, ticks = 0;
  for (const SlCounterValue *at = earlier; at < later; at++)
    if (at[1].value >= at->value) {
      growth += at[1].value - at->value;
      ticks += (double)(at[1].time - at->time);
    }
  double usual = ticks > 0 ? growth / ticks * (double)(after->time - before->time) : 0;
  return sl_energy_across_wrap(kind, before->value, after->value, usual);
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
  if (steps->counter->mode == SL_COUNTER_ACCUMULATED && step->value < 0)
    step->value = across_fall(steps, before, after);
  if (isnan(step->value)) {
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
