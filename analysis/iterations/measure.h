/* What each iteration of one process did. */
#pragma once

#include "analysis/clustering/sparse-profiles.h"
#include "analysis/iterations/iterations.h"
#include "analysis/waits/waits.h"

/* The same for all processes. */
typedef struct {
  const SlTrace *trace;
  const SlWaits *waits;
  guint8 *metric_of_path; /* One of the time metrics. */
  guint8 *is_polling;     /* For each path. */
} SlIterationMeter;

SlIterationMeter sl_meter_new(const SlTrace *trace, const SlWaits *waits);
void sl_meter_clear(SlIterationMeter *meter);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SlIterationMeter, sl_meter_clear)

/* Appends each iteration's profile over all threads to `profiles`, and adds its SL_N_METRICS values to
 * `metrics`. The root path has the time that the loop's thread spends outside calls. `sum` is scratch space.
 */
void sl_meter_measure(const SlIterationMeter *meter, const SlProcess *process, const SlLoopRow *row,
                      double *metrics, SlProfileList *profiles, SlPathSum *sum);
