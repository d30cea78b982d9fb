/* How much of a call lies within a filter. */
#pragma once

#include "core/order.h"
#include "store/trace/filter.h"

static inline SlTicks sl_filter_overlap(const SlFilter *filter, const SlThread *thread, SlRange range) {
  guint count = 0;
  const SlRange *windows = sl_filter_windows(filter, thread, &count);
  SlTicks overlap = 0;
  for (guint at = SL_FIRST_WHERE(i, 0, count, windows[i].to > range.from);
       at < count && windows[at].from < range.to; at++)
    overlap += sl_range_length(sl_range_intersect(windows[at], range));
  return overlap;
}
