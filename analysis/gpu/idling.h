/* The time in which GPUs idle, by what the host runs meanwhile. A regrouping of the idle_device waits. */
#pragma once

#include "analysis/waits/summary.h"

typedef struct {
  SlWaitSum own;       /* While it is the host's innermost call. */
  SlWaitSum inclusive; /* With its callees; for call paths only. */
} SlIdling;

/* One for each call path, or each region and then one for the time outside any call. The root path's
 * inclusive time is that of all. Free it with g_free(). */
SlIdling *sl_idling_by_path(const SlTrace *trace, const SlWaits *waits, const SlFilter *filter);
SlIdling *sl_idling_by_region(const SlTrace *trace, const SlIdling *by_path);
