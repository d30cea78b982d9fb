/* What led up to a moment within one process: its own critical path, over host threads, streams and gloo's
 * threads. A stream does nothing but run what others give it, so its lateness has its cause there. */
#pragma once

#include "analysis/causes/critical-path.h"

/* Appends SlPathSegment, backwards from `moment` to `since`, and returns where they begin. Waits for other
 * ranks stay within the segments. With a `partner`, it stops where it comes through an operation with that
 * process. */
SlTicks sl_lead_up(const SlTrace *trace, SlMoment moment, SlTicks since, const SlProcess *partner,
                   GArray *segments);

/* For a wait for another rank: the moment from which its own rank could have taken part, had its stream been
 * free. */
SlMoment sl_wait_readiness(const SlTrace *trace, const SlWait *wait);
/* How far back the search for such a wait's cause may go. */
SlTicks sl_wait_horizon(const SlTrace *trace, const SlWait *wait, SlTicks readiness);

static inline gboolean sl_pattern_is_between_ranks(SlPattern pattern) {
  return pattern == SL_PATTERN_LATE_RANK || pattern == SL_PATTERN_LATE_PEER;
}
