/* How a counter is to be read. Tracers also declare levels, such as power, as running totals. A total that
 * falls in more than one change in a hundred, and more than once in a series, is therefore read as a level.
 */
#pragma once

#include "store/trace/trace.h"

/* The counter's definition, with the mode in which it is read. Takes a lock, so keep it out of loops. */
const SlCounter *sl_trace_counter(const SlTrace *trace, guint32 counter);
gboolean sl_counter_is_misdeclared(const SlTrace *trace, guint32 counter);
