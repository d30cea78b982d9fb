/* What counters amount to. The intensity of an absolute counter is its level; of any other, its growth per
 * second. */
#pragma once

#include "analysis/counters/derived.h"
#include "store/trace/filter.h"
#include "store/trace/place.h"

#include <math.h>

typedef struct {
  guint32 n_series;
  gboolean is_level;
  guint64 n_resets;
  SlTicks time;       /* That the readings cover. */
  double sum;         /* Growth; for an absolute counter, level times ticks. */
  double open_sum;    /* The part of the growth whose time is unknown. */
  double least, most; /* Intensities; NaN where there is none. */
  SlPlace peak;
  const SlFormula *formula; /* Of a derived counter, which has `sums` in place of `sum`. */
  SlFormulaSums sums;
} SlCounterTotal;

#define SL_NO_COUNTER_TOTAL ((SlCounterTotal){.least = NAN, .most = NAN, .peak = SL_NOWHERE})

/* Adds what passes the filter of one series, which carries `counter`. */
void sl_counter_total_add(SlCounterTotal *total, const SlTrace *trace, const SlFilter *filter,
                          const SlProcess *process, const SlCounterSeries *series, guint32 counter);
/* The growth. NaN for a level or a ratio, and where nothing was added. */
double sl_counter_total_growth(const SlCounterTotal *total, const SlTrace *trace);
/* The mean intensity, weighted by time; of a derived counter, the formula of the sums. NaN where there is
 * none. */
double sl_counter_total_mean(const SlCounterTotal *total, const SlTrace *trace);

/* Over the series of a counter, their mean intensities within one stretch of time. NaN where none has any. */
typedef struct {
  double least, mean, most;
} SlCounterSpread;

/* A new array, for `n_parts` equal parts of the filter's range. Unfinished if the job is cancelled. */
SlCounterSpread *sl_counter_course(const SlTrace *trace, const SlFilter *filter, guint32 counter,
                                   guint n_parts, SlJob *job);
