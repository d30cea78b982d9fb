/* Where the search for each wait's cause begins: at the end of the last meeting of its two threads. */
#pragma once

#include "analysis/waits/waits.h"
#include "store/trace/scratch.h"

typedef struct {
  SlTicks own, partner;
} SlMeeting;

typedef struct {
  const SlWaits *waits;
  SlMeeting *before; /* By sl_wait_number(). */
  const SlWait *
      *order;     /* The waits by their end. One that ends at the same tick as its partner's comes later. */
  guint32 *twins; /* For each path, the first that is the same work. NULL where each is its own. */
  SlScratch *scratch;
} SlMeetings;

/* Computed once, and lives as long as the trace. For workers only; fails only if the job is cancelled. */
const SlMeetings *sl_meetings_get(const SlTrace *trace, SlJob *job, GError **error);
