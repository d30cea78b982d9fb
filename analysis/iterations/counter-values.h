/* A counter's value in each iteration. A trace may have thousands of counters, so these are not kept. */
#pragma once

#include "analysis/loops/loop.h"

/* One value for each iteration of `row`: what running totals gain over all threads, or the highest level.
 * NaN where it was not recorded. */
double *sl_iteration_counter_values(const SlTrace *trace, const SlProcess *process, const SlLoopRow *row,
                                    guint32 counter);

/* guint32, rising: the running totals that change, and are recorded from the first iteration to the last. */
GArray *sl_iteration_telling_counters(const SlTrace *trace, const SlProcess *process, const SlLoopRow *row);
