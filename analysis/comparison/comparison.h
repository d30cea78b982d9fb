/* What differs between two runs. Their call paths and regions are matched by name. Times are parts of the
 * elapsed time (see elapsed.h), so that runs of any numbers of processes and threads compare. */
#pragma once

#include "analysis/comparison/run.h"
#include "analysis/sync/kinds.h"

typedef enum {
  SL_COMPARE_PATHS,   /* Exclusive time and visits. */
  SL_COMPARE_REGIONS, /* The same. */
  SL_COMPARE_WAITS,   /* By pattern and path; the count is that of the waits. */
  SL_COMPARE_PATTERNS,
  SL_COMPARE_TREE, /* Inclusive time. */
} SlComparisonKey;

typedef struct {
  SlPattern pattern; /* SL_N_PATTERNS unless waits are compared. */
  /* In each run, a path with these names, or for a region one that ends in it. SL_NONE where it has none.
   * The root stands for the time outside any call. */
  guint32 paths[2];
  double seconds[2];
  double sums[2]; /* Seconds, summed over all threads. */
  guint64 counts[2];
  guint32 parent; /* In a tree, the index of its caller, or SL_NONE. */
} SlChangeBetweenRuns;

/* An array of SlChangeBetweenRuns, the largest change of time first; in a tree, callers come before what they
 * call. Fails with SL_ERROR_NOT_MEASURABLE for the waits of a run that cannot show any. For workers. */
GArray *sl_compare_runs(const SlRun runs[2], SlComparisonKey key, SlJob *job, GError **error);
/* The time in each run of the regions of that name, with what they call. NaN for a run that never calls one.
 */
gboolean sl_compare_region(const SlRun runs[2], const char *name, double seconds[2], SlJob *job,
                           GError **error);
/* The waiting of one pattern; for SL_N_PATTERNS, that of all but idleness. */
gboolean sl_compare_waiting(const SlRun runs[2], SlPattern pattern, double seconds[2], SlJob *job,
                            GError **error);
/* Puts the larger change of time first. */
int sl_compare_by_change(gconstpointer a, gconstpointer b);
