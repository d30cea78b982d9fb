/* The iteration of a use: from the trace's loop, or where it has none from the samples' own numbers. */
#pragma once

#include "analysis/variables/uses.h"
#include "core/options.h"

typedef struct SlSteps SlSteps;

/* `options` choose the loop, as for sl_loop_get(). Fails with SL_ERROR_NOT_MEASURABLE where there are no
 * iterations of either kind. For workers. */
SlSteps *sl_steps_new(const SlScope *scope, const SlOptions *options, GError **error);
void sl_steps_free(SlSteps *steps);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SlSteps, sl_steps_free)

/* FALSE outside the iterations. A numbered iteration lasts from its first sample to that of the next. */
gboolean sl_steps_find(const SlSteps *steps, const SlUse *use, guint32 *iteration, SlRange *extent);
