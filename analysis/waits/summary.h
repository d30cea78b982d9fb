/* Sums of waits. A filter holds the part of each wait that lies within it. */
#pragma once

#include "analysis/waits/waits.h"
#include "store/trace/filter.h"

typedef struct {
  const SlWait *wait;
  SlRange range;
} SlWaitPart;

typedef struct {
  guint64 count;
  SlTicks ticks;
  SlTicks inferred; /* Of `ticks`. */
  SlWaitPart longest;
  SlTicks most; /* What that one adds. */
} SlWaitSum;

void sl_wait_sum_merge(SlWaitSum *sum, const SlWaitSum *more);
SlPlace sl_wait_part_place(const SlTrace *trace, SlWaitPart part);

/* FALSE where it has nothing that waits are found from: no such record, and no edge. After sl_waits_get(). */
gboolean sl_process_can_show_waiting(const SlTrace *trace, const SlProcess *process);
/* FALSE where having no waits says nothing, so that waiting is unknown and not 0. After sl_waits_get(). */
gboolean sl_waits_are_measurable(const SlTrace *trace);

/* Says which waits count, and what sets groups apart. */
typedef struct {
  const SlFilter *filter;
  SlPattern only;       /* SL_N_PATTERNS for all. */
  gboolean by_locality; /* Otherwise each group's locality is UNKNOWN. */
} SlWaitQuery;

typedef struct {
  SlPattern pattern;
  SlLocality locality;
  guint32 path, thread;
  SlWaitSum sum;
} SlWaitGroup;

/* SlWaitGroup, sorted by their fields in order. A wait in wrong order is in two groups. Idleness is split
 * over the call paths that its partner runs meanwhile, and counted in the one that takes longest. */
GArray *sl_waits_group(const SlTrace *trace, const SlWaits *waits, const SlWaitQuery *query);
/* Fills `sums`, which has one for each pattern, and returns all the waiting, each wait counted once. */
SlTicks sl_waits_by_pattern(const GArray *groups, SlWaitSum *sums);
/* Up to `count` SlWaitPart, the longest first. `n_passing` is how many there were to choose from. */
GArray *sl_waits_longest(const SlTrace *trace, const SlWaits *waits, const SlWaitQuery *query, guint count,
                         guint64 *n_passing);
