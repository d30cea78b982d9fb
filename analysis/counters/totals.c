#include "analysis/counters/totals.h"
#include "core/statistics.h"

/* `whole` is room for the one window of a series that belongs to no thread. */
static const SlRange *windows_of(const SlTrace *trace, const SlFilter *filter, const SlProcess *process,
                                 const SlCounterSeries *series, SlRange *whole, guint *count) {
  if (series->thread != SL_NONE)
    return sl_filter_windows(filter, sl_process_thread(process, series->thread), count);
  *whole = sl_filter_range(filter);
  whole->to += whole->to == trace->span.to;
  *count = sl_filter_has_process(filter, process) ? 1 : 0;
  return whole;
}

static double intensity_of(const SlTrace *trace, gboolean is_level, const SlCounterStep *step) {
  if (is_level)
    return step->value;
  SlTicks length = sl_range_length(step->range);
  return length > 0 ? step->value / sl_trace_seconds(trace, length) : NAN;
}

static void add_step(SlCounterTotal *total, const SlTrace *trace, const SlProcess *process,
                     const SlCounterSeries *series, const SlCounterStep *step) {
  double intensity = intensity_of(trace, total->is_level, step);
  total->time += sl_range_length(step->range);
  total->sum += step->value * (total->is_level ? (double)sl_range_length(step->range) : 1);
  total->open_sum += step->is_open && !total->is_level ? step->value : 0;
  total->least = fmin(total->least, intensity);
  if (isnan(intensity) || intensity <= total->most)
    return;
  total->most = intensity;
  total->peak.range = step->range;
  total->peak.process = process->index;
  total->peak.thread =
      series->thread == SL_NONE ? SL_NONE : sl_process_thread(process, series->thread)->index;
}

static gboolean add_derived_steps(SlCounterTotal *total, const SlTrace *trace, const SlProcess *process,
                                  const SlCounterSeries *series, SlRange window) {
  SlDerivedSteps steps;
  gboolean has_steps = FALSE;
  sl_derived_steps_begin(&steps, trace, process, series, total->formula, window);
  total->is_level = total->formula->degree == 0;
  for (SlDerivedStep step; sl_derived_steps_next(&steps, &step); has_steps = TRUE) {
    sl_formula_sums_add(&total->sums, &step.sums, 1);
    if (sl_range_length(step.range) > 0)
      add_step(total, trace, process, series,
               &(SlCounterStep){step.range, sl_derived_value(trace, total->formula, &step.sums)});
  }
  return has_steps;
}

/* FALSE if the series has no step there. */
static gboolean add_steps(SlCounterTotal *total, const SlTrace *trace, const SlProcess *process,
                          const SlCounterSeries *series, SlRange window) {
  if (total->formula)
    return add_derived_steps(total, trace, process, series, window);
  SlCounterSteps steps = sl_counter_steps(trace, process, series, window);
  gboolean has_steps = FALSE;
  total->is_level = steps.counter->mode == SL_COUNTER_ABSOLUTE;
  for (SlCounterStep step; sl_counter_steps_next(&steps, &step); has_steps = TRUE)
    add_step(total, trace, process, series, &step);
  total->n_resets += steps.n_resets;
  return has_steps;
}

void sl_counter_total_add(SlCounterTotal *total, const SlTrace *trace, const SlFilter *filter,
                          const SlProcess *process, const SlCounterSeries *series, guint32 counter) {
  SlRange whole;
  guint n_windows = 0;
  gboolean has_steps = FALSE;
  const SlRange *windows = windows_of(trace, filter, process, series, &whole, &n_windows);
  total->formula = sl_counter_formula(trace, counter);
  for (guint i = 0; i < n_windows; i++)
    has_steps |= add_steps(total, trace, process, series, windows[i]);
  total->n_series += has_steps;
}

double sl_counter_total_growth(const SlCounterTotal *total, const SlTrace *trace) {
  if (total->is_level || total->n_series == 0)
    return NAN;
  return total->formula ? sl_derived_value(trace, total->formula, &total->sums) : total->sum;
}

double sl_counter_total_mean(const SlCounterTotal *total, const SlTrace *trace) {
  if (total->formula)
    return sl_ratio(sl_derived_value(trace, total->formula, &total->sums),
                    total->is_level ? 1 : sl_trace_seconds(trace, total->time));
  if (total->time == 0)
    return total->least == total->most ? total->most : NAN;
  return (total->sum - total->open_sum) /
         (total->is_level ? (double)total->time : sl_trace_seconds(trace, total->time));
}

typedef struct {
  const SlTrace *trace;
  const SlFilter *filter;
  guint n_parts;
  SlCounterSpread *spreads; /* Each mean is a sum until the end. */
  guint *n_series;
  SlCounterTotal *parts; /* Of the series at hand. */
  const SlFormula *formula;
  SlCounterTotal *wholes; /* Of all series of a derived counter. */
} Course;

static SlTicks start_of_part(const Course *course, guint part) {
  SlRange range = sl_filter_range(course->filter);
  return range.from + (SlTicks)((double)sl_range_length(range) * part / course->n_parts);
}

static void add_window(const Course *course, const SlProcess *process, const SlCounterSeries *series,
                       SlRange window, guint *part) {
  for (; *part < course->n_parts; ++*part) {
    SlRange stretch = {start_of_part(course, *part), start_of_part(course, *part + 1)};
    SlRange shared = sl_range_intersect(stretch, window);
    if (sl_range_length(shared) > 0)
      add_steps(&course->parts[*part], course->trace, process, series, shared);
    if (stretch.to > window.to)
      return;
  }
}

static void add_series(const Course *course, const SlProcess *process, const SlCounterSeries *series) {
  SlRange whole;
  guint n_windows = 0;
  const SlRange *windows = windows_of(course->trace, course->filter, process, series, &whole, &n_windows);
  for (guint part = 0; part < course->n_parts; part++) {
    course->parts[part] = SL_NO_COUNTER_TOTAL;
    course->parts[part].formula = course->formula;
  }
  for (guint i = 0, part = 0; i < n_windows; i++)
    add_window(course, process, series, windows[i], &part);
  for (guint part = 0; part < course->n_parts; part++) {
    double mean = sl_counter_total_mean(&course->parts[part], course->trace);
    SlCounterSpread *spread = &course->spreads[part];
    sl_formula_sums_add(&course->wholes[part].sums, &course->parts[part].sums, 1);
    course->wholes[part].time += course->parts[part].time;
    if (isnan(mean))
      continue;
    *spread = course->n_series[part]++ == 0
                  ? (SlCounterSpread){mean, mean, mean}
                  : (SlCounterSpread){MIN(spread->least, mean), spread->mean + mean, MAX(spread->most, mean)};
  }
}

SlCounterSpread *sl_counter_course(const SlTrace *trace, const SlFilter *filter, guint32 counter,
                                   guint n_parts, SlJob *job) {
  g_autofree guint *n_series = g_new0(guint, n_parts);
  g_autofree SlCounterTotal *parts = g_new(SlCounterTotal, n_parts);
  g_autofree SlCounterTotal *wholes = g_new(SlCounterTotal, n_parts);
  const SlFormula *formula = sl_counter_formula(trace, counter);
  Course course = {trace, filter, n_parts, g_new(SlCounterSpread, n_parts), n_series, parts, formula, wholes};
  for (guint part = 0; part < n_parts; part++) {
    course.spreads[part] = (SlCounterSpread){NAN, NAN, NAN};
    wholes[part] = (SlCounterTotal){.is_level = formula && formula->degree == 0, .formula = formula};
  }
  for (const SlProcess *process = trace->processes;
       process < trace->processes + trace->n_processes && !sl_job_is_cancelled(job); process++)
    for (gsize i = 0; i < process->counts.counter_series; i++)
      if (sl_series_carries(trace, process, &sl_process_records(process)->counter_series[i], counter))
        add_series(&course, process, &sl_process_records(process)->counter_series[i]);
  for (guint part = 0; part < n_parts; part++)
    course.spreads[part].mean =
        formula ? sl_counter_total_mean(&wholes[part], trace) : course.spreads[part].mean / n_series[part];
  return course.spreads;
}
