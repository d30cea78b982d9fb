#include "analysis/profile/metrics.h"

#include "analysis/counters/steps.h"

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

gboolean sl_counter_can_be_charged(const SlTrace *trace, guint32 counter) {
  if (sl_trace_counter(trace, counter)->mode == SL_COUNTER_ABSOLUTE)
    return FALSE;
  for (guint32 process = 0; process < trace->n_processes; process++) {
    const SlRecords *records = sl_process_records(&trace->processes[process]);
    for (gsize i = 0; i < records->n_counter_series; i++)
      if (records->counter_series[i].counter == counter && records->counter_series[i].thread != SL_NONE)
        return TRUE;
  }
  return FALSE;
}

void sl_sum_into_parents(const SlPath *paths, guint32 n_paths, double *values) {
  for (guint32 path = n_paths - 1; path > SL_ROOT_PATH; path--)
    values[paths[path].parent] += values[path];
}
