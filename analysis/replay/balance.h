/* Spreads the work of regions evenly over the processes. */
#pragma once

#include "analysis/replay/work-clock.h"

/* For each SlShare its work, and after balancing the factor for that. */
typedef struct {
  double shares[SL_N_SHARES];
} SlVisit;

/* A process that never calls a balanced region needs a place for its part: the nearest caller that all
 * processes have. Adds those to `hosts`, and NULL where there is none. Both are sets of SlRegion. */
void sl_balance_find_hosts(const SlTrace *trace, GHashTable *balanced, GHashTable *hosts);

/* `peers` has an array of SlVisit for each of the threads that share the work. They level each visit if all
 * have as many, and otherwise their totals. */
void sl_balance_visits(const GPtrArray *peers);
