/* How a counter is to be read. Tracers also declare levels, such as power, as running totals. A total that
 * falls in more than one change in a hundred, and more than once in a series, is therefore read as a level.
 * Conversely, energy that keeps rising is a running total, whatever it is declared as. */
#pragma once

#include "analysis/counters/meter-kinds.h"
#include "store/trace/trace.h"

/* SlCounter: the definitions, with the modes in which they are read. Each of these takes a lock, so keep them
 * out of loops. */
const GArray *sl_trace_counters(const SlTrace *trace);
const SlCounter *sl_trace_counter(const SlTrace *trace, guint32 counter);
SlMeterKind sl_trace_meter_kind(const SlTrace *trace, guint32 counter);
gboolean sl_counter_is_misdeclared(const SlTrace *trace, guint32 counter);

/* The derived counters follow the recorded ones. */
static inline gboolean sl_counter_is_derived(const SlTrace *trace, guint32 counter) {
  return g_array_index(trace->definitions->counters, SlCounter, counter).formula != NULL;
}

/* The number of counters if none is derived. */
static inline guint32 sl_first_derived_counter(const SlTrace *trace) {
  guint32 first = trace->definitions->counters->len;
  while (first > 0 && sl_counter_is_derived(trace, first - 1))
    first--;
  return first;
}
