/* A reading says what share of its instance's total was reached at what share of its time. A line through all
 * of these, straight within each step, is the mean course of the counter; its slope is the rate. */
#include "analysis/folding/folds.h"
#include "analysis/iterations/counter-curve.h"

#include <math.h>

/* As a share of the instance: how far from its edges the readings that give its total may lie. */
static const double edge_tolerance = 0.02;
/* In readings: how strongly the line is drawn straight. It decides only in steps without any. */
static const double stiffness = 0.02;

/* The least-squares equations for the line's height above the diagonal at each step's edge. */
typedef struct {
  guint n_steps;
  double *diagonal, *beside, *right;
  double total, ticks;
} Fit;

static void add_point(Fit *fit, double position, double share) {
  guint step = sl_step_at(position, fit->n_steps);
  double after = position * fit->n_steps - step, before = 1 - after;
  fit->diagonal[step] += before * before;
  fit->diagonal[step + 1] += after * after;
  fit->beside[step] += before * after;
  fit->right[step] += before * (share - position);
  fit->right[step + 1] += after * (share - position);
}

static gboolean has_reading_near(const SlCounterCurve *curve, SlTicks time, double tolerance) {
  guint32 next = sl_counter_curve_after(curve, time);
  return (next > 0 && (double)(time - curve->values[next - 1].time) <= tolerance) ||
         (next < curve->count && (double)(curve->values[next].time - time) <= tolerance);
}

static void add_totals(Fit *fit, const SlCounterCurve *curve, const SlFoldedInstance *instance,
                       SlFoldedCounter *folded) {
  SlRange range = instance->range;
  double tolerance = edge_tolerance * (double)sl_range_length(range);
  if (!has_reading_near(curve, range.from, tolerance) || !has_reading_near(curve, range.to, tolerance))
    return;
  folded->n_skipped--;
  double start = sl_counter_curve_at(curve, range.from), total = sl_counter_curve_at(curve, range.to) - start;
  fit->total += total;
  fit->ticks += (double)sl_range_length(range);
  for (guint32 i = sl_counter_curve_after(curve, range.from);
       total > 0 && i < curve->count && curve->values[i].time < range.to; i++) {
    add_point(fit, sl_instance_position(instance, curve->values[i].time),
              (curve->values[i].value - start) / total);
    folded->n_readings++;
  }
}

/* Thomas's algorithm. The heights at both ends are 0; the others replace `right`. */
static void solve(Fit *fit) {
  guint n = fit->n_steps;
  for (guint i = 0; i < n; i++) {
    fit->diagonal[i] += 2 * stiffness;
    fit->beside[i] -= stiffness;
  }
  for (guint i = 2; i < n; i++) {
    double factor = fit->beside[i - 1] / fit->diagonal[i - 1];
    fit->diagonal[i] -= factor * fit->beside[i - 1];
    fit->right[i] -= factor * fit->right[i - 1];
  }
  fit->right[0] = fit->right[n] = 0;
  for (guint i = n - 1; i > 0; i--)
    fit->right[i] = (fit->right[i] - fit->beside[i] * fit->right[i + 1]) / fit->diagonal[i];
}

static void take_slopes(Fit *fit, double seconds_per_tick, double *rates) {
  solve(fit);
  double reached = 0, mean_rate = fit->ticks > 0 ? fit->total / (fit->ticks * seconds_per_tick) : NAN;
  for (guint step = 0; step < fit->n_steps; step++) {
    /* A total never falls. */
    double next = CLAMP((step + 1.0) / fit->n_steps + fit->right[step + 1], reached, 1);
    rates[step] = (next - reached) * fit->n_steps * mean_rate;
    reached = next;
  }
}

/* For a level, `right` holds the sum of each step's readings and `diagonal` their number. */
static void add_levels(Fit *fit, const SlCounterValue *values, guint32 count,
                       const SlFoldedInstance *instance, SlFoldedCounter *folded) {
  for (guint32 i = SL_FIRST_WHERE(at, 0, count, values[at].time >= instance->range.from);
       i < count && values[i].time < instance->range.to; i++) {
    guint step = sl_step_at(sl_instance_position(instance, values[i].time), fit->n_steps);
    if (isfinite(values[i].value)) {
      fit->right[step] += values[i].value;
      fit->diagonal[step]++;
      folded->n_readings++;
    }
  }
}

/* The first of `own` that the readings can say anything about. That is one which holds a reading, or fills
 * the gap between two and so holds its middle. Rare counters would otherwise each cost a pass over all
 * instances. */
static guint32 skip_unread(const SlInstances *instances, SlSlice own, const SlCounterValue *values,
                           guint32 count) {
  if (own.first == own.end)
    return own.end;
  SlTicks from = sl_instance_at(instances, own.first)->range.from;
  guint32 next = SL_FIRST_WHERE(i, 0, count, values[i].time >= from);
  if (next == count)
    return own.end;
  SlTicks target = values[next].time;
  SlTicks middle = next > 0 ? target - (target - values[next - 1].time) / 2 : target;
  if (middle >= from)
    target = middle;
  return SL_FIRST_WHERE(i, own.first, own.end, sl_instance_at(instances, i)->range.to >= target);
}

/* `own` are the instances of one thread. FALSE if it lacks the counter. */
static gboolean add_thread(Fit *fit, const SlTrace *trace, const SlInstances *instances, SlSlice own,
                           SlFoldedCounter *folded) {
  const SlThread *thread = &trace->threads[sl_instance_at(instances, own.first)->thread];
  const SlCounterSeries *series = sl_thread_counter_series(thread, folded->counter);
  if (!series)
    return FALSE;
  g_auto(SlCounterCurve) curve = sl_counter_curve_of_series(trace, thread->process, series);
  const SlCounterValue *values =
      folded->is_level ? sl_process_records(thread->process)->counter_values + series->first : curve.values;
  guint32 count = folded->is_level ? (guint32)series->count : curve.count;
  folded->n_skipped += folded->is_level ? 0 : own.end - own.first;
  for (; (own.first = skip_unread(instances, own, values, count)) < own.end; own.first++)
    if (folded->is_level)
      add_levels(fit, values, count, sl_instance_at(instances, own.first), folded);
    else
      add_totals(fit, &curve, sl_instance_at(instances, own.first), folded);
  return TRUE;
}

gboolean sl_fold_counter(const SlTrace *trace, const SlInstances *instances, guint n_steps,
                         SlFoldedCounter *folded) {
  gsize edges = n_steps + 1;
  g_autofree double *sums = g_new0(double, 3 * edges);
  Fit fit = {n_steps, sums, sums + edges, sums + 2 * edges};
  folded->is_level = sl_trace_counter(trace, folded->counter)->mode == SL_COUNTER_ABSOLUTE;
  gboolean is_recorded = FALSE;
  for (SlSlice own = {0, 0}; own.end < instances->instances->len; own.first = own.end) {
    guint32 thread = sl_instance_at(instances, own.first)->thread;
    own.end = SL_FIRST_WHERE(i, own.first, instances->instances->len,
                             sl_instance_at(instances, i)->thread > thread);
    is_recorded |= add_thread(&fit, trace, instances, own, folded);
  }
  if (!is_recorded)
    return FALSE;
  folded->values = g_new(double, n_steps);
  for (guint step = 0; folded->is_level && step < n_steps; step++)
    folded->values[step] = fit.diagonal[step] > 0 ? fit.right[step] / fit.diagonal[step] : NAN;
  if (!folded->is_level)
    take_slopes(&fit, sl_trace_seconds(trace, 1), folded->values);
  return TRUE;
}
