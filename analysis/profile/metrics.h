/* What can be charged to call paths besides time: waiting, and the growth of counters. Each function adds
 * one thread's part, clipped to the filter, to `by_path`. */
#pragma once

#include "analysis/counters/derived.h"
#include "analysis/waits/waits.h"
#include "store/trace/filter.h"

/* In ticks. Idleness is left out, since it lies outside any call. */
void sl_charge_waiting(const SlWaits *waits, const SlFilter *filter, const SlThread *thread, double *by_path);

/* The growth between two readings goes to the paths on top in between, in proportion to their time. That is
 * exact where the counter is read at every enter and leave. FALSE if the thread does not have the counter. */
gboolean sl_charge_counter(const SlTrace *trace, const SlFilter *filter, const SlThread *thread,
                           guint32 counter, double *by_path);
/* The same for a derived counter: its ticks go to `by_path[0]`, and each term of its formula to a further
 * array. A ratio that belongs to the process, such as a meter's power, holds for each of its threads. */
gboolean sl_charge_derived(const SlTrace *trace, const SlFilter *filter, const SlThread *thread,
                           guint32 counter, double *const *by_path);
/* Its value from item `key` of those arrays. */
double sl_charged_value(const SlTrace *trace, const SlFormula *formula, double *const *sums, guint32 key);
/* TRUE for a counter that grows or is derived, not a level, and that some thread has. */
gboolean sl_counter_can_be_charged(const SlTrace *trace, guint32 counter);

/* Turns exclusive values into inclusive ones. */
void sl_sum_into_parents(const SlPath *paths, guint32 n_paths, double *values);
