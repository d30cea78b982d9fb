/* The few threads among many that do something else than their peers. A picture that merges rows, or reads a
 * sample of them, shows these apart. */
#pragma once

#include "analysis/waits/waits.h"

typedef enum {
  SL_DIFFERS_IN_WAITING, /* Within the range that was asked for. The others are about the whole run. */
  SL_DIFFERS_IN_REGION,
  SL_DIFFERS_IN_MINOR_REGIONS,
} SlDifference;

typedef struct {
  guint32 thread;
  SlDifference difference;
  guint32 region;
  double excess; /* Ticks more than the median peer; negative for less. */
  double share;  /* The size of that, as a part of the range or the run. */
} SlOutlier;

enum { SL_MOST_OUTLIERS = 256 };

/* SlOutlier: those whose time in some region differs over the whole run. Lives as long as the trace. For
 * workers only; fails only if the job is cancelled. */
const GArray *sl_run_outliers_get(const SlTrace *trace, SlJob *job, GError **error);

/* SlOutlier, the most telling first: `of_run`, and those that wait much more or less than their peers in
 * some part of `range`. `of_run` and `waits` may be NULL. Costs a few binary searches for each thread. */
GArray *sl_outliers_within(const SlTrace *trace, const GArray *of_run, const SlWaits *waits, SlRange range);
