#include "analysis/profile/metrics.h"

static void charge_spread(const SlThread *thread, SlRange range, double *by_path) {
  const SlLane *lane = &thread->lanes[0];
  for (guint64 i = MAX(sl_lane_seek(lane, range.from), 1);
       i < lane->n_changes && sl_lane_time(lane, i - 1) < range.to; i++)
    by_path[sl_lane_path(lane, i - 1)] += (double)sl_range_length(
        sl_range_intersect(range, (SlRange){sl_lane_time(lane, i - 1), sl_lane_time(lane, i)}));
}

void sl_charge_waiting(const SlWaits *waits, const SlFilter *filter, const SlThread *thread,
                       double *by_path) {
  guint n_windows = 0;
  const SlRange *windows = sl_filter_windows(filter, thread, &n_windows);
  for (guint i = 0; i < n_windows; i++) {
    SlWaitRun run = sl_waits_overlapping(waits, thread, windows[i]);
    for (const SlWait *wait = run.first; wait != run.end; wait++)
      if (wait->is_spread)
        charge_spread(thread, sl_range_intersect(wait->range, windows[i]), by_path);
      else if (!sl_pattern_is_idleness(wait->pattern))
        by_path[wait->path] += (double)sl_range_length(sl_range_intersect(wait->range, windows[i]));
  }
}

/* `next` is the first change after the start of the step before. */
static void charge_step(const SlLane *lane, guint64 *next, const SlCounterStep *step, double *by_path) {
  while (*next < lane->n_changes && sl_lane_time(lane, *next) <= step->range.from)
    ++*next;
  guint32 path = *next > 0 ? sl_lane_path(lane, *next - 1) : SL_ROOT_PATH;
  SlTicks since = step->range.from;
  double left = step->value;
  for (; *next < lane->n_changes && sl_lane_time(lane, *next) < step->range.to; ++*next) {
    double part =
        step->value * (double)(sl_lane_time(lane, *next) - since) / (double)sl_range_length(step->range);
    by_path[path] += part;
    left -= part;
    since = sl_lane_time(lane, *next);
    path = sl_lane_path(lane, *next);
  }
  by_path[path] += left;
}

static void charge_series(const SlTrace *trace, const SlFilter *filter, const SlThread *thread,
                          const SlCounterSeries *series, double *by_path) {
  guint n_windows = 0;
  const SlRange *windows = sl_filter_windows(filter, thread, &n_windows);
  for (guint i = 0; i < n_windows; i++) {
    guint64 next = sl_lane_seek(thread->lanes, windows[i].from);
    SlCounterSteps steps = sl_counter_steps(trace, thread->process, series, windows[i]);
    for (SlCounterStep step; sl_counter_steps_next(&steps, &step);)
      charge_step(thread->lanes, &next, &step, by_path);
  }
}

gboolean sl_charge_counter(const SlTrace *trace, const SlFilter *filter, const SlThread *thread,
                           guint32 counter, double *by_path) {
  const SlRecords *records = sl_process_records(thread->process);
  gboolean has_counter = FALSE;
  for (gsize i = 0; i < records->n_counter_series; i++)
    if (records->counter_series[i].counter == counter &&
        records->counter_series[i].thread == thread->number) {
      charge_series(trace, filter, thread, &records->counter_series[i], by_path);
      has_counter = TRUE;
    }
  return has_counter;
}

static void charge_derived_window(SlDerivedSteps *steps, const SlFormula *formula, const SlLane *lane,
                                  SlRange window, double *const *by_path) {
  guint64 next = sl_lane_seek(lane, window.from);
  for (SlDerivedStep step; sl_derived_steps_next(steps, &step);) {
    guint64 first = next;
    for (guint i = 0; i <= formula->n_terms; i++) {
      next = first;
      charge_step(lane, &next, &(SlCounterStep){step.range, i ? step.sums.terms[i - 1] : step.sums.ticks},
                  by_path[i]);
    }
  }
}

static gboolean holds_for_threads(const SlFormula *formula, const SlCounterSeries *series) {
  return series->thread == SL_NONE && formula && formula->degree == 0;
}

gboolean sl_charge_derived(const SlTrace *trace, const SlFilter *filter, const SlThread *thread,
                           guint32 counter, double *const *by_path) {
  const SlFormula *formula = sl_counter_formula(trace, counter);
  gboolean has_counter = FALSE;
  guint n_windows = 0;
  const SlRange *windows = sl_filter_windows(filter, thread, &n_windows);
  for (gsize i = 0; i < thread->process->counts.counter_series; i++) {
    const SlCounterSeries *series = &sl_process_records(thread->process)->counter_series[i];
    if ((series->thread != thread->number && !holds_for_threads(formula, series)) ||
        !sl_series_carries(trace, thread->process, series, counter))
      continue;
    for (const SlRange *window = windows; window != windows + n_windows; window++) {
      SlDerivedSteps steps;
      sl_derived_steps_begin(&steps, trace, thread->process, series, formula, *window);
      charge_derived_window(&steps, formula, thread->lanes, *window, by_path);
    }
    has_counter = TRUE;
  }
  return has_counter;
}

double sl_charged_value(const SlTrace *trace, const SlFormula *formula, double *const *sums, guint32 key) {
  SlFormulaSums gathered = {sums[0][key]};
  for (guint i = 0; i < formula->n_terms; i++)
    gathered.terms[i] = sums[i + 1][key];
  return sl_derived_value(trace, formula, &gathered);
}

gboolean sl_counter_can_be_charged(const SlTrace *trace, guint32 counter) {
  const SlFormula *formula = sl_counter_formula(trace, counter);
  if (!formula && sl_trace_counter(trace, counter)->mode == SL_COUNTER_ABSOLUTE)
    return FALSE;
  for (const SlProcess *process = trace->processes; process < trace->processes + trace->n_processes;
       process++)
    for (gsize i = 0; i < process->counts.counter_series; i++) {
      const SlCounterSeries *series = &sl_process_records(process)->counter_series[i];
      if ((series->thread != SL_NONE || (process->n_threads > 0 && holds_for_threads(formula, series))) &&
          sl_series_carries(trace, process, series, counter))
        return TRUE;
    }
  return FALSE;
}

void sl_sum_into_parents(const SlPath *paths, guint32 n_paths, double *values) {
  for (guint32 path = n_paths - 1; path > SL_ROOT_PATH; path--)
    values[paths[path].parent] += values[path];
}
