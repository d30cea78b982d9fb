#include "analysis/comparison/alignment.h"

#include "core/error.h"
#include "core/statistics.h"

gboolean sl_find_both_loops(const SlRun runs[2], const SlOptions *options, const SlLoop *loops[2], SlJob *job,
                            GError **error) {
  for (guint i = 0; i < 2; i++) {
    g_autoptr(GError) cause = NULL;
    if ((loops[i] = sl_loop_get(runs[i].trace, options, job, &cause)))
      continue;
    loops[0] = loops[1] = NULL;
    if (g_error_matches(cause, SL_ERROR, SL_ERROR_NOT_MEASURABLE))
      return TRUE;
    g_propagate_prefixed_error(error, g_steal_pointer(&cause), "%s: ", runs[i].trace->name);
    return FALSE;
  }
  return TRUE;
}

SlRunIteration sl_run_iteration(const SlRun *run, const SlLoop *loop, guint32 number) {
  SlRange span = SL_NO_SPAN;
  SlTicks sum = 0;
  guint32 count = 0;
  for (guint32 i = 0; i < loop->n_rows; i++) {
    if (number >= loop->rows[i].count || !sl_filter_has_process(run->filter, &run->trace->processes[i]))
      continue;
    span = sl_span_union(span, loop->rows[i].ranges[number]);
    sum += sl_range_length(loop->rows[i].ranges[number]);
    count++;
  }
  return (SlRunIteration){span, sl_ratio(sl_trace_seconds(run->trace, sum), count)};
}
