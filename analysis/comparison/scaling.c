#include "analysis/comparison/scaling.h"

#include "analysis/efficiency/useful-time.h"
#include "analysis/iterations/counter-curve.h"
#include "core/order.h"
#include "core/parallel.h"
#include "core/statistics.h"

#include <math.h>

typedef struct {
  const SlRun *run;
  const SlUsefulTime *useful;
  guint32 counter;
  double *of_thread;
} Counting;

static gboolean counts(const SlRun *run, const SlThread *thread) {
  return thread->kind == SL_THREAD_CPU && sl_filter_has_thread(run->filter, thread);
}

static void count_thread(guint index, guint worker, gpointer data) {
  const Counting *counting = data;
  const SlThread *thread = &counting->run->trace->threads[index];
  if (!counts(counting->run, thread))
    return;
  g_auto(SlCounterCurve) curve = sl_counter_curve_of_thread(counting->run->trace, thread, counting->counter);
  g_autoptr(GArray) stretches = sl_useful_time_stretches(counting->useful, thread);
  /* A thread that works uncounted makes the run's total unknown. */
  double total = curve.count == 0 && stretches->len > 0 ? NAN : 0;
  for (guint i = 0; curve.count > 0 && i < stretches->len; i++) {
    SlRange range =
        sl_range_intersect(g_array_index(stretches, SlRange, i), sl_filter_range(counting->run->filter));
    if (sl_range_length(range) > 0)
      total += sl_counter_curve_at(&curve, range.to) - sl_counter_curve_at(&curve, range.from);
  }
  counting->of_thread[index] = total;
}

static gboolean count_useful(const SlRun *run, guint32 counter, double *total, SlJob *job, GError **error) {
  *total = counter == SL_NONE ? NAN : 0;
  if (counter == SL_NONE)
    return TRUE;
  g_autofree double *of_thread = g_new0(double, run->trace->n_threads);
  Counting counting = {run, sl_useful_time_get(run->trace, job, error), counter, of_thread};
  if (!counting.useful || !sl_parallel_for(run->trace->n_threads, count_thread, &counting, job, error))
    return FALSE;
  for (guint32 i = 0; i < run->trace->n_threads; i++)
    *total += of_thread[i];
  return TRUE;
}

static gboolean measure_run(const SlRun *run, SlScalingPoint *point, SlJob *job, GError **error) {
  const SlTrace *trace = run->trace;
  if (!sl_efficiency_measure(trace, run->filter, &point->efficiency, 1, NULL, job, error))
    return FALSE;
  for (guint32 i = 0; i < trace->n_processes; i++)
    point->n_processes += (guint32)sl_filter_has_process(run->filter, &trace->processes[i]);
  for (guint32 i = 0; i < trace->n_threads; i++)
    point->n_threads += (guint32)counts(run, &trace->threads[i]);
  point->n_threads = MAX(1, point->n_threads);
  point->seconds = sl_trace_seconds(trace, sl_range_length(point->efficiency.range));
  point->useful_seconds = point->efficiency.useful * sl_trace_seconds(trace, 1);
  return count_useful(run, sl_instruction_counter(trace), &point->instructions, job, error) &&
         count_useful(run, sl_cycle_counter(trace), &point->cycles, job, error);
}

static void relate(SlScalingPoint *point, const SlScalingPoint *reference, gboolean is_weak) {
  point->ideal_speedup = (double)point->n_threads / reference->n_threads;
  double work = is_weak ? point->ideal_speedup : 1;
  point->speedup = work * sl_ratio(reference->seconds, point->seconds);
  point->computation = work * sl_ratio(reference->useful_seconds, point->useful_seconds);
  point->global = point->efficiency.factors[SL_FACTOR_PARALLEL] * point->computation;
  point->instruction_scaling = work * sl_ratio(reference->instructions, point->instructions);
  point->ipc_scaling = sl_ratio(sl_ratio(point->instructions, point->cycles),
                                sl_ratio(reference->instructions, reference->cycles));
  point->frequency_scaling = sl_ratio(sl_ratio(point->cycles, point->useful_seconds),
                                      sl_ratio(reference->cycles, reference->useful_seconds));
}

static int compare_by_size(gconstpointer a, gconstpointer b) {
  return SL_COMPARE(((const SlScalingPoint *)a)->n_threads, ((const SlScalingPoint *)b)->n_threads);
}

GArray *sl_scaling_measure(const SlRun *runs, guint n_runs, gboolean is_weak, SlJob *job, GError **error) {
  g_autoptr(GArray) points = g_array_new(FALSE, FALSE, sizeof(SlScalingPoint));
  for (guint i = 0; i < n_runs; i++) {
    SlScalingPoint point = {i};
    if (!measure_run(&runs[i], &point, job, error))
      return NULL;
    g_array_append_val(points, point);
  }
  g_array_sort(points, compare_by_size);
  for (guint i = 0; i < n_runs; i++)
    relate(&g_array_index(points, SlScalingPoint, i), &g_array_index(points, SlScalingPoint, 0), is_weak);
  return g_steal_pointer(&points);
}
