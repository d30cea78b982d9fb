/* Meters overlap: a package holds its cores, and a node its packages. This picks those that add up. */
#pragma once

#include "analysis/energy/meters.h"

static inline gboolean sl_counter_is_meter(const SlTrace *trace, guint32 counter) {
  return sl_trace_meter_kind(trace, counter).scale != 0;
}

/* Sets `is_counted` among the meters of one node. `patterns` as for sl_meters_get(). */
void sl_choose_counted_meters(const SlTrace *trace, SlMeter *meters, guint count, const char *patterns);
