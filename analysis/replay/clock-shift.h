/* Corrects clocks that differ by a constant. */
#pragma once

#include "store/trace/trace.h"

/* A trace in which each process is later by its entry of `shifts`, and which still begins when `trace` does.
 * Each shift is counted as a problem of that `kind`. The trace itself if all are 0. Fails only if the job is
 * cancelled. */
SlTrace *sl_shift_clocks(const SlTrace *trace, const SlTicks *shifts, const SlProblemKind *kind, SlJob *job,
                         GError **error);
