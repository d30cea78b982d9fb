/* Puts perf's samples on the clock of a trace. Most tracers count from a zero that they do not record, but a
 * sample's stack tells which call the thread must be in, and few shifts make that true of nearly all. */
#pragma once

#include "importers/perf/claims.h"
#include "importers/text/numbers.h"

typedef enum {
  SL_CLOCK_UNKNOWN,
  SL_CLOCK_SHARED,      /* The two count alike, and the stacks bear that out. */
  SL_CLOCK_UNCONFIRMED, /* They seem to count alike, and the stacks cannot tell. */
  SL_CLOCK_FITTED,      /* One shift, and no other, makes the stacks agree with the calls. */
} SlClockEvidence;

typedef struct {
  SlClockEvidence evidence;
  SlTicks start;    /* When the first sample of the thread's file was taken, on the trace's clock. */
  SlTicks doubt;    /* Of a fit: how far either way it could move. */
  double agreement; /* Of a fit: the share of the samples that agree. */
} SlClockMatch;

/* Far enough from the limits for sums of a few. Nanoseconds since 1970 fit. */
#define SL_FARTHEST_ATTACHED (G_MAXINT64 / 3)

static inline SlTicks sl_perf_ticks(const SlTrace *trace, __int128 nanoseconds) {
  __int128 ticks = nanoseconds / SL_SECOND * trace->definitions->ticks_per_second +
                   nanoseconds % SL_SECOND * trace->definitions->ticks_per_second / SL_SECOND;
  return (SlTicks)CLAMP(ticks, -SL_FARTHEST_ATTACHED, SL_FARTHEST_ATTACHED);
}

/* `sampled` and `traced` are one thread. */
SlClockMatch sl_clock_match(const SlClaims *claims, const SlTrace *trace, const SlPerfThread *sampled,
                            const SlThread *traced);
