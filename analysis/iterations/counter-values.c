#include "analysis/iterations/counter-values.h"

#include "analysis/counters/derived.h"
#include "analysis/iterations/counter-curve.h"
#include "core/order.h"

#include <math.h>

static void add_curve(const SlCounterCurve *curve, const SlLoopRow *row, double *values) {
  if (curve->count == 0)
    return;
  for (guint32 i = SL_FIRST_WHERE(at, 0, row->count, row->ranges[at].to >= curve->values[0].time);
       i < row->count && row->ranges[i].from <= curve->values[curve->count - 1].time; i++) {
    double value = sl_counter_curve_over(curve, row->ranges[i]);
    values[i] =
        isnan(values[i]) || isnan(value) || curve->is_level ? fmax(values[i], value) : values[i] + value;
  }
}

static double *derived_values(const SlTrace *trace, const SlProcess *process, const SlLoopRow *row,
                              guint32 counter, const SlFormula *formula) {
  g_autofree SlFormulaSums *sums = g_new0(SlFormulaSums, row->count);
  for (gsize i = 0; i < process->counts.counter_series; i++) {
    const SlCounterSeries *series = &sl_process_records(process)->counter_series[i];
    guint32 count = sl_series_carries(trace, process, series, counter) ? row->count : 0;
    for (guint32 iteration = 0; iteration < count; iteration++) {
      SlDerivedSteps steps;
      sl_derived_steps_begin(&steps, trace, process, series, formula, row->ranges[iteration]);
      for (SlDerivedStep step; sl_derived_steps_next(&steps, &step);)
        sl_formula_sums_add(&sums[iteration], &step.sums, 1);
    }
  }
  double *values = g_new(double, row->count);
  for (guint32 i = 0; i < row->count; i++)
    values[i] = sl_derived_value(trace, formula, &sums[i]);
  return values;
}

double *sl_iteration_counter_values(const SlTrace *trace, const SlProcess *process, const SlLoopRow *row,
                                    guint32 counter) {
  const SlFormula *formula = sl_counter_formula(trace, counter);
  if (formula)
    return derived_values(trace, process, row, counter, formula);
  double *values = g_new(double, row->count);
  for (guint32 i = 0; i < row->count; i++)
    values[i] = NAN;
  for (gsize i = 0; i < process->counts.counter_series; i++) {
    const SlCounterSeries *series = &sl_process_records(process)->counter_series[i];
    if (series->counter != counter)
      continue;
    g_auto(SlCounterCurve) curve = sl_counter_curve_of_series(trace, process, series);
    add_curve(&curve, row, values);
  }
  return values;
}

enum { COVERS_FIRST = 1, COVERS_LAST = 2, CHANGES = 4, IS_TELLING = COVERS_FIRST | COVERS_LAST | CHANGES };

static guint traits_of(const SlCounterCurve *curve, const SlLoopRow *row) {
  guint traits = (isnan(sl_counter_curve_over(curve, row->ranges[0])) ? 0 : COVERS_FIRST) |
                 (isnan(sl_counter_curve_over(curve, row->ranges[row->count - 1])) ? 0 : COVERS_LAST);
  for (guint32 i = 1; i < curve->count && !(traits & CHANGES); i++)
    traits |= curve->values[i].value != curve->values[0].value ? CHANGES : 0;
  return traits;
}

static int compare_counters(gconstpointer a, gconstpointer b) {
  return SL_COMPARE(*(const guint32 *)a, *(const guint32 *)b);
}

GArray *sl_iteration_telling_counters(const SlTrace *trace, const SlProcess *process, const SlLoopRow *row) {
  GArray *counters = g_array_new(FALSE, FALSE, sizeof(guint32));
  g_autoptr(GHashTable) traits = g_hash_table_new(NULL, NULL);
  for (gsize i = 0; i < process->counts.counter_series; i++) {
    const SlCounterSeries *series = &sl_process_records(process)->counter_series[i];
    guint known = GPOINTER_TO_UINT(g_hash_table_lookup(traits, GUINT_TO_POINTER(series->counter)));
    if (known == IS_TELLING || sl_trace_counter(trace, series->counter)->mode == SL_COUNTER_ABSOLUTE)
      continue;
    g_auto(SlCounterCurve) curve = sl_counter_curve_of_series(trace, process, series);
    known |= traits_of(&curve, row);
    g_hash_table_insert(traits, GUINT_TO_POINTER(series->counter), GUINT_TO_POINTER(known));
    if (known == IS_TELLING)
      g_array_append_val(counters, series->counter);
  }
  g_array_sort(counters, compare_counters);
  return counters;
}
