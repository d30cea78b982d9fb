/* The parts of a stretch of time that pass a filter. */
#pragma once

#include "core/order.h"
#include "store/trace/filter.h"

/* Those of the thread's windows that overlap `range`. */
static inline const SlRange *sl_filter_windows_over(const SlFilter *filter, const SlThread *thread,
                                                    SlRange range, guint *count) {
  guint n_windows = 0;
  const SlRange *windows = sl_filter_windows(filter, thread, &n_windows);
  guint first = SL_FIRST_WHERE(i, 0, n_windows, windows[i].to > range.from);
  *count = SL_FIRST_WHERE(i, first, n_windows, windows[i].from >= range.to) - first;
  return *count > 0 ? &windows[first] : NULL;
}

static inline SlTicks sl_filter_time_within(const SlFilter *filter, const SlThread *thread, SlRange range) {
  guint count = 0;
  const SlRange *windows = sl_filter_windows_over(filter, thread, range, &count);
  SlTicks ticks = 0;
  for (guint i = 0; i < count; i++)
    ticks += sl_range_length(sl_range_intersect(windows[i], range));
  return ticks;
}
