/* What a trace holds. */
#pragma once

#include "table/table.h"

/* One row: its name and format, and how much there is of each thing. */
SlTable *sl_trace_summary(const SlTrace *trace, const SlProblems *problems);
