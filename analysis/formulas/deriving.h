/* Gives a trace its derived counters. They are definitions only: analysis/counters/derived.h reads them. */
#pragma once

#include "store/trace/trace.h"

/* Adds the built-in ones whose counters the trace has, and the user's `formulas`, one a line, which may be
 * NULL. One of those that the trace cannot fill is counted as a problem. A new reference to `trace` itself
 * where there is nothing to add. Fails with SL_ERROR_USAGE where a formula cannot be read. */
SlTrace *sl_trace_derive_counters(const SlTrace *trace, const char *formulas, GError **error);

/* With `line` at the end, and without an earlier formula of its name. Empty if `line` is. */
char *sl_formulas_with(const char *formulas, const char *line);
/* Whether the last of `formulas` would give `trace`, which may have derived counters, a counter. Blocks. */
gboolean sl_check_last_formula(const SlTrace *trace, const char *formulas, GError **error);
