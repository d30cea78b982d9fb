/* What ran, and how far its trace can be trusted, in sentences. */
#pragma once

#include "store/trace/trace.h"

/* "819 ms · 8 processes · 2 nodes · 5,808 events". Never blocks. */
char *sl_describe_run(const SlTrace *trace);

/* Translated sentences, one for each reason to doubt the trace's numbers. For workers; fails only if the job
 * is cancelled. */
GStrv sl_find_doubts(const SlTrace *trace, SlJob *job, GError **error);
/* What to say where there are none. */
const char *sl_no_doubts(void);
