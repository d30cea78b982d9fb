/* How all threads divide their time among the activities as the run goes on. Exact. */
#pragma once

#include "analysis/timeline/grid.h"
#include "store/trace/trace.h"

enum { SL_SHARE_BINS = 480 };

typedef struct {
  SlGrid grid; /* The trace's span, in at most SL_SHARE_BINS. */
  /* The part of all threads' time in a bin, from 0 to 1. A GPU counts once. Time outside calls is left at 0.
   */
  double shares[SL_N_ACTIVITIES][SL_SHARE_BINS];
} SlActivityShares;

/* Computed once, and lives as long as the trace. For workers only; fails only if the job is cancelled. */
const SlActivityShares *sl_activity_shares_get(const SlTrace *trace, SlJob *job, GError **error);
/* NULL until they have been computed. Never blocks. */
const SlActivityShares *sl_activity_shares_peek(const SlTrace *trace);
