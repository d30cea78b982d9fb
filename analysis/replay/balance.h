/* Spreads the work of regions evenly over the processes. */
#pragma once

#include "analysis/replay/work-clock.h"

/* A number for each SlShare that is balanced. */
typedef struct {
  double balanced, host;
} SlVisit;

static inline double sl_visit_share(SlVisit visit, SlShare share) {
  return share == SL_SHARE_BALANCED ? visit.balanced : visit.host;
}

/* Those of one thread. */
typedef struct {
  const SlVisit *work;
  SlVisit *factors; /* What balancing makes of the work. */
  guint32 count;
} SlVisits;

/* A process that never calls a balanced region needs a place for its part: the nearest caller that all
 * processes have. Adds those to `hosts`, and NULL where there is none. Both are sets of SlRegion. */
void sl_balance_find_hosts(const SlTrace *trace, GHashTable *balanced, GHashTable *hosts);

/* `peers` has the SlVisits of the threads that share the work, and gets their factors. They level each visit
 * if all have as many, and otherwise their totals. */
void sl_balance_visits(const GPtrArray *peers);
