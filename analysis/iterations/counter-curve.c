#include "analysis/iterations/counter-curve.h"
#include "analysis/counters/derived.h"
#include "core/order.h"

#include <math.h>

guint32 sl_instruction_counter(const SlTrace *trace) {
  return sl_counter_meant_by(trace, "instructions");
}

guint32 sl_cycle_counter(const SlTrace *trace) {
  return sl_counter_meant_by(trace, "cycles");
}

SlCounterCurve sl_counter_curve_of_series(const SlTrace *trace, const SlProcess *process,
                                          const SlCounterSeries *series) {
  gboolean is_level = sl_trace_counter(trace, series->counter)->mode == SL_COUNTER_ABSOLUTE;
  GArray *values = g_array_new(FALSE, FALSE, sizeof(SlCounterValue));
  SlCounterSteps steps =
      sl_counter_steps(trace, process, series, (SlRange){trace->span.from, trace->span.to + 1});
  SlCounterValue last = {SL_NO_TIME, 0};
  for (SlCounterStep step; sl_counter_steps_next(&steps, &step);) {
    SlCounterValue start = {step.range.from, is_level ? step.value : last.value};
    if (is_level || start.time != last.time)
      g_array_append_val(values, start);
    last = (SlCounterValue){MAX(step.range.from, step.range.to),
                            is_level ? step.value : last.value + step.value};
    g_array_append_val(values, last);
  }
  guint32 count = values->len;
  return (SlCounterCurve){(SlCounterValue *)g_array_free(values, FALSE), count, is_level};
}

const SlCounterSeries *sl_thread_counter_series(const SlThread *thread, guint32 counter) {
  const SlRecords *records = sl_process_records(thread->process);
  for (gsize i = 0; i < records->n_counter_series; i++)
    if (records->counter_series[i].counter == counter && records->counter_series[i].thread == thread->number)
      return &records->counter_series[i];
  return NULL;
}

SlCounterCurve sl_counter_curve_of_thread(const SlTrace *trace, const SlThread *thread, guint32 counter) {
  const SlCounterSeries *series = sl_thread_counter_series(thread, counter);
  return series ? sl_counter_curve_of_series(trace, thread->process, series) : (SlCounterCurve){0};
}

void sl_counter_curve_clear(SlCounterCurve *curve) {
  g_clear_pointer(&curve->values, g_free);
}

guint32 sl_counter_curve_after(const SlCounterCurve *curve, SlTicks time) {
  return SL_FIRST_WHERE(i, 0, curve->count, curve->values[i].time > time);
}

static double value_before(const SlCounterCurve *curve, guint32 next, SlTicks time) {
  if (next == 0 || next == curve->count)
    return curve->values[next == 0 ? 0 : next - 1].value;
  const SlCounterValue *before = &curve->values[next - 1], *after = &curve->values[next];
  return before->value + (after->value - before->value) * (double)(time - before->time) /
                             (double)(after->time - before->time);
}

double sl_counter_curve_at(const SlCounterCurve *curve, SlTicks time) {
  return value_before(curve, sl_counter_curve_after(curve, time), time);
}

double sl_counter_curve_walk(const SlCounterCurve *curve, guint32 *next, SlTicks time) {
  while (*next < curve->count && curve->values[*next].time <= time)
    ++*next;
  return value_before(curve, *next, time);
}

double sl_counter_curve_over(const SlCounterCurve *curve, SlRange range) {
  if (curve->count == 0 || range.to < curve->values[0].time ||
      range.from > curve->values[curve->count - 1].time)
    return NAN;
  if (curve->is_level)
    return sl_counter_curve_at(curve, range.from + sl_range_length(range) / 2);
  return sl_counter_curve_at(curve, range.to) - sl_counter_curve_at(curve, range.from);
}
