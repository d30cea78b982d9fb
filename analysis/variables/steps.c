#include "analysis/variables/steps.h"

#include "analysis/loops/loop.h"
#include "analysis/variables/breakdown.h"
#include "core/error.h"
#include "core/i18n.h"

struct SlSteps {
  const SlLoop *loop;
  SlBreakdown *numbered; /* By process and iteration, over all samples of the trace. */
};

static gboolean numbered_key(const SlUse *use, gconstpointer unused, SlKey *key) {
  *key = (SlKey){use->thread->process->index, use->access ? (guint32)use->access->iteration : SL_NONE};
  return key->second != SL_NONE;
}

static SlBreakdown *number_steps(const SlScope *scope, GError **error) {
  g_autoptr(SlFilter) everything = sl_filter_new(scope->trace);
  SlScope whole = {scope->trace, scope->inventory, everything, SL_NONE, scope->job};
  SlBreakdown *numbered =
      sl_break_down(&whole, SL_MEASURE_BIT(SL_MEASURE_SAMPLES), numbered_key, NULL, FALSE, error);
  for (guint i = 1; numbered && i < numbered->groups->len; i++) {
    SlGroup *step = numbered->groups->pdata[i - 1];
    const SlGroup *next = numbered->groups->pdata[i];
    if (next->key.first == step->key.first && next->key.second == step->key.second + 1)
      step->span.to = MAX(step->span.to, next->span.from);
  }
  return numbered;
}

SlSteps *sl_steps_new(const SlScope *scope, const SlOptions *options, GError **error) {
  g_autoptr(SlSteps) steps = g_new0(SlSteps, 1);
  g_autoptr(GError) no_loop = NULL;
  if (scope->trace->n_paths > 1 && (steps->loop = sl_loop_get(scope->trace, options, scope->job, &no_loop)))
    return g_steal_pointer(&steps);
  if (no_loop && !g_error_matches(no_loop, SL_ERROR, SL_ERROR_NOT_MEASURABLE)) {
    g_propagate_error(error, g_steal_pointer(&no_loop));
    return NULL;
  }
  if (!(steps->numbered = number_steps(scope, error)))
    return NULL;
  if (steps->numbered->groups->len > 0)
    return g_steal_pointer(&steps);
  sl_fail(error, SL_ERROR_NOT_MEASURABLE,
          _("There are no iterations. Attach the samples to a trace with a loop, or give them an “iteration” "
            "column."));
  return NULL;
}

void sl_steps_free(SlSteps *steps) {
  g_clear_pointer(&steps->numbered, sl_breakdown_free);
  g_free(steps);
}

gboolean sl_steps_find(const SlSteps *steps, const SlUse *use, guint32 *iteration, SlRange *extent) {
  if (steps->loop) {
    const SlLoopRow *row = &steps->loop->rows[use->thread->process->index];
    if (use->time == SL_NO_TIME || (*iteration = sl_loop_row_at(row, use->time)) == SL_NONE)
      return FALSE;
    *extent = row->ranges[*iteration];
    return TRUE;
  }
  SlKey key;
  const SlGroup *step = numbered_key(use, NULL, &key) ? sl_breakdown_find(steps->numbered, key) : NULL;
  if (!step)
    return FALSE;
  *iteration = (guint32)key.second;
  *extent = step->span;
  return TRUE;
}
