/* Samples show no calls, only that a thread stays below some function for a while. */
#pragma once

#include "analysis/loops/sequence.h"

/* An array of SlElement: the thread's stays in those functions that `holder` calls and the samples resolve.
 * `in_work` gets the same on a clock that runs only while the thread computes. */
GArray *sl_stays_read(const SlTrace *trace, const SlThread *thread, guint32 holder, GArray **in_work);
