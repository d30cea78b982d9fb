#include "analysis/cycles/roofline.h"

#include "analysis/counters/derived.h"
#include "core/error.h"
#include "core/i18n.h"
#include "core/statistics.h"

#include <math.h>

static SlFormula *count_named(const SlTrace *trace, const char *name) {
  g_autoptr(SlFormula) formula =
      sl_formula_parse(name, &(SlFormulaSetting){sl_trace_vocabulary(trace)}, NULL);
  return formula && formula->degree == 1 ? g_steal_pointer(&formula) : NULL;
}

gboolean sl_roofline_is_measurable(const SlTrace *trace, GError **error) {
  g_autoptr(SlFormula) flops = count_named(trace, "flops"), bytes = count_named(trace, "memory_bytes");
  return (flops && bytes) ||
         sl_fail(error, SL_ERROR_NOT_MEASURABLE,
                 _("A roofline needs counts of floating-point operations and of memory traffic. Record with "
                   "SCOREP_METRIC_PAPI=PAPI_DP_OPS,PAPI_L3_TCM, or write formulas named flops and "
                   "memory_bytes."));
}

static gboolean read_peak(const SlOptions *options, const char *name, double *peak, GError **error) {
  const char *text = sl_options_get(options, name);
  char *end = NULL;
  *peak = text ? 1e9 * g_ascii_strtod(text, &end) : NAN;
  return !text || (!*end && *peak >= 1 && *peak <= 1e21) ||
         sl_fail(error, SL_ERROR_USAGE, _("--%s takes a positive number without a unit, not “%s”."), name,
                 text);
}

static SlRooflinePoint point_of(const SlRoofline *roofline, double flops, double bytes, double seconds) {
  SlRooflinePoint point = {
      flops, bytes, sl_ratio(flops, bytes), sl_ratio(flops, seconds), sl_ratio(bytes, seconds), NAN};
  double of_flops = point.flop_rate / roofline->peak_flop_rate,
         of_bytes = point.byte_rate / roofline->peak_byte_rate;
  if (!isunordered(of_flops, of_bytes) && of_flops > 0) {
    point.of_roof = MAX(of_flops, of_bytes);
    point.roof = of_bytes > of_flops ? "memory" : "compute";
  }
  return point;
}

SlRoofline *sl_roofline_new(const SlTrace *trace, const SlFilter *filter, SlSplitKind kind,
                            const SlOptions *options, SlJob *job, GError **error) {
  double peak_flop_rate, peak_byte_rate;
  if (!read_peak(options, "peak-gflops", &peak_flop_rate, error) ||
      !read_peak(options, "peak-bandwidth", &peak_byte_rate, error))
    return NULL;
  if (!sl_roofline_is_measurable(trace, error))
    return NULL;
  g_autoptr(SlFormula) flops = count_named(trace, "flops"), bytes = count_named(trace, "memory_bytes");
  g_autoptr(GPtrArray) formulas = g_ptr_array_new();
  g_ptr_array_add(formulas, flops);
  g_ptr_array_add(formulas, bytes);
  SlSplit split;
  SlCountRows *rows = sl_split_init(&split, kind, trace, options, job, error)
                          ? sl_count_rows_new(trace, filter, &split, formulas, job, error)
                          : NULL;
  if (!rows)
    return NULL;
  SlRoofline *roofline = g_new(SlRoofline, 1);
  *roofline = (SlRoofline){rows,
                           g_new(SlRooflinePoint, rows->rows->len),
                           sl_formula_write(flops, sl_trace_counters(trace)),
                           sl_formula_write(bytes, sl_trace_counters(trace)),
                           peak_flop_rate,
                           peak_byte_rate};
  for (guint i = 0; i < rows->rows->len; i++) {
    double n_flops = sl_count_row_evaluate(rows, i, trace, flops);
    double n_bytes = sl_count_row_evaluate(rows, i, trace, bytes);
    double seconds = sl_count_row(rows, i)->ticks * sl_trace_seconds(trace, 1);
    roofline->points[i] = point_of(roofline, n_flops, n_bytes, seconds);
  }
  return roofline;
}

void sl_roofline_free(SlRoofline *roofline) {
  sl_count_rows_free(roofline->rows);
  g_free(roofline->points);
  g_free(roofline->flop_formula);
  g_free(roofline->byte_formula);
  g_free(roofline);
}
