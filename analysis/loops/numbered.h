/* Calls that the trace itself numbers, as PyTorch does with `ProfilerStep#7`. They say where its loop is. */
#pragma once

#include "store/trace/trace.h"

/* The first CPU thread that has such calls, or NULL. Marks their regions in `is_numbered`, which may be NULL.
 */
const SlThread *sl_numbered_thread(const SlTrace *trace, const SlProcess *process, gboolean *is_numbered);
