/* The guided search: tests whether computing, waiting or I/O takes much of the time, and refines what does.
 */
#pragma once

#include "store/trace/filter.h"

typedef enum {
  SL_HYPOTHESIS_COMPUTING,
  SL_HYPOTHESIS_WAITING,
  SL_HYPOTHESIS_IO,
  SL_N_HYPOTHESES
} SlHypothesis;

/* One test. It is about the whole run where its path is the root. */
typedef struct {
  SlHypothesis hypothesis;
  guint32 path;
  guint32 process, cluster; /* At most one of them is not SL_NONE. The process is an index. */
  double ticks, share;      /* The share is of the time of that process or cluster, or of all. */
  gboolean holds;
  guint32 parent; /* An earlier test, or SL_NONE. */
} SlSearchTest;

/* Every SlSearchTest that was made. `thresholds` has a share for each hypothesis. Clusters are those of the
 * automatic clustering. For workers; fails only if the job is cancelled. */
GArray *sl_guided_search(const SlTrace *trace, const SlFilter *filter, const double *thresholds, SlJob *job,
                         GError **error);
