/* The subtitle that says what a figure is of. */
#pragma once

#include "store/trace/filter.h"

/* "hybrid · 4 processes, 12 threads · 0.50 s to 1.25 s", of what passes the filter. */
char *sl_caption_of(const SlTrace *trace, const SlFilter *filter);
/* The same without the trace's name, and with `separator` before the time. */
char *sl_scope_of(const SlTrace *trace, const SlFilter *filter, const char *separator);
