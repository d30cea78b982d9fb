/* The call that stands for a total, such as a row of the profile. */
#pragma once

#include "store/trace/filter.h"
#include "store/trace/place.h"

/* TRUE if the place names a call path or a region, but no time. */
gboolean sl_place_is_total(const SlPlace *place);
/* The longest call of the total's path, or else of its region, on its thread or process if it names one. It
 * is entered where the filter passes, or is open as that begins. `call` is SL_NOWHERE where there is none.
 * In a sampled process, a run of samples stands for a call. Fails only if the job is cancelled. */
gboolean sl_find_longest_call(const SlTrace *trace, const SlFilter *filter, const SlPlace *total,
                              SlPlace *call, SlJob *job, GError **error);
