/* Why a wait's partner came late: what it did, since their last meeting, that the waiting thread did not. */
#pragma once

#include "analysis/causes/meetings.h"

/* Work of the partner, or of a thread or stream that held it up. Without a path, the waiting within
 * `stretch`. */
typedef struct {
  guint32 path, thread;
  SlTicks ticks;
  SlRange stretch;
} SlExcess;

typedef struct {
  SlRange stretch;        /* On the partner. */
  SlTicks work;           /* The sum of its excesses. */
  SlTicks waiting;        /* How long the partner itself waited. */
  gboolean is_all_excess; /* All its work in the stretch, but for the excesses, which are then negative. */
} SlDelay;

/* For one thread at a time. It is quickest on waits that follow each other in the meetings' order. */
typedef struct SlDelayMeter SlDelayMeter;

/* With `may_abridge`, a delay of far more call paths than the waiting thread has run `is_all_excess`. */
SlDelayMeter *sl_delay_meter_new(const SlTrace *trace, const SlMeetings *meetings, gboolean may_abridge);
void sl_delay_meter_free(SlDelayMeter *meter);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SlDelayMeter, sl_delay_meter_free)

/* Appends an SlExcess to `excesses` for each call path in which the partner spent longer, and for its own
 * waiting. */
SlDelay sl_delay_measure(SlDelayMeter *meter, const SlWait *wait, GArray *excesses);
