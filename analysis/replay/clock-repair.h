/* The controlled logical clock: shifts events forward until every message and collective is causal, and lets
 * each shift fade, so that later durations shrink by a thousandth at most. */
#pragma once

#include "store/trace/trace.h"

/* A derived trace, or another reference to `trace` where it has no clock error. For workers only; fails only
 * if the job is cancelled. */
SlTrace *sl_repair_clocks(const SlTrace *trace, SlJob *job, GError **error);
