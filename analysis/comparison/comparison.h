/* What differs between two runs. Their call paths and regions are matched by name, and every value is a mean
 * over processes, so that runs of different sizes compare. */
#pragma once

#include "analysis/comparison/run.h"
#include "analysis/sync/kinds.h"

typedef enum {
  SL_COMPARE_PATHS,   /* Exclusive time and visits. */
  SL_COMPARE_REGIONS, /* The same. */
  SL_COMPARE_WAITS,   /* By pattern and path; the count is that of the waits. */
  SL_COMPARE_PATTERNS,
} SlComparisonKey;

typedef struct {
  SlPattern pattern; /* SL_N_PATTERNS unless waits are compared. */
  /* In each run, a path with these names, or for a region one that ends in it. SL_NONE where it has none. */
  guint32 paths[2];
  double seconds[2], counts[2];
} SlChangeBetweenRuns;

/* An array of SlChangeBetweenRuns, the largest change of time first. For workers. */
GArray *sl_compare_runs(const SlRun runs[2], SlComparisonKey key, SlJob *job, GError **error);
