/* A counter as a function of time, straight between its readings. */
#pragma once

#include "analysis/counters/steps.h"

typedef struct {
  SlCounterValue *values; /* A running total from 0, unless it is a level. */
  guint32 count;          /* 0 if there are no readings. */
  gboolean is_level;
} SlCounterCurve;

/* The trace's counters of instructions and of cycles, known by their names. SL_NONE where it has none. */
guint32 sl_instruction_counter(const SlTrace *trace);
guint32 sl_cycle_counter(const SlTrace *trace);

/* NULL if the thread lacks the counter. */
const SlCounterSeries *sl_thread_counter_series(const SlThread *thread, guint32 counter);

SlCounterCurve sl_counter_curve_of_series(const SlTrace *trace, const SlProcess *process,
                                          const SlCounterSeries *series);
SlCounterCurve sl_counter_curve_of_thread(const SlTrace *trace, const SlThread *thread, guint32 counter);
void sl_counter_curve_clear(SlCounterCurve *curve);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SlCounterCurve, sl_counter_curve_clear)

/* The first value after `time`. */
guint32 sl_counter_curve_after(const SlCounterCurve *curve, SlTicks time);
/* Level before the first value and after the last. There must be one. */
double sl_counter_curve_at(const SlCounterCurve *curve, SlTicks time);
/* The same for times that do not fall, in linear time over all. `next` is 0 at first. */
double sl_counter_curve_walk(const SlCounterCurve *curve, guint32 *next, SlTicks time);
/* What a running total gains within `range`, or a level at its middle. NaN outside the readings. */
double sl_counter_curve_over(const SlCounterCurve *curve, SlRange range);
