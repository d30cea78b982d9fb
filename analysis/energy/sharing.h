/* At each moment, the power of a node's meters is shared equally among those who use it. */
#pragma once

#include "analysis/energy/meters.h"
#include "analysis/iterations/counter-curve.h"

/* Running totals over time. All are empty where no meter is counted. */
typedef struct {
  SlCounterCurve share;    /* The joules of one user. */
  SlCounterCurve unused;   /* The joules while there is none. */
  SlCounterCurve measured; /* The ticks in which any of the meters is read. */
} SlSharing;

/* `meters` are SlMeter, and `uses` an SlRange for each stretch of each user. */
SlSharing sl_share_meters(const GPtrArray *meters, const GArray *uses);
void sl_sharing_clear(SlSharing *sharing);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SlSharing, sl_sharing_clear)
