/* The moments of two runs that correspond: the starts of one iteration, or of one call of a region. */
#pragma once

#include "analysis/comparison/run.h"
#include "analysis/loops/loop.h"

/* The loop of each run that `options` choose, as for sl_loop_get(). Both are NULL where either run has no
 * main loop. For workers. */
gboolean sl_find_both_loops(const SlRun runs[2], const SlOptions *options, const SlLoop *loops[2], SlJob *job,
                            GError **error);

/* One iteration, over the processes that have it and pass the filter. */
typedef struct {
  SlRange range;  /* From its earliest start to its latest end. */
  double seconds; /* Its mean length. NaN where none has it. */
} SlRunIteration;

SlRunIteration sl_run_iteration(const SlRun *run, const SlLoop *loop, guint32 number);
