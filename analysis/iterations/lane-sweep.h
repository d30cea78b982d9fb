/* Profiles the iterations of one process in rising order. Beside the loop's own lane there may be thousands,
 * so one is read only for the iterations in which it changes. */
#pragma once

#include "analysis/clustering/sparse-profiles.h"
#include "analysis/loops/loop.h"

typedef struct SlLaneSweep SlLaneSweep;

SlLaneSweep *sl_lane_sweep_new(const SlProcess *process, const SlLoopRow *row);
void sl_lane_sweep_free(SlLaneSweep *sweep);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SlLaneSweep, sl_lane_sweep_free)

/* Adds the profile of the loop's lane to `sum`. The root path gets its time outside calls. */
void sl_lane_sweep_add_own(const SlLaneSweep *sweep, guint32 iteration, SlPathSum *sum);
/* Adds the calls of all other lanes. `iteration` must rise from call to call. */
void sl_lane_sweep_add_others(SlLaneSweep *sweep, guint32 iteration, SlPathSum *sum);
