/* Derives a trace that has more records, such as memory samples from another file. */
#pragma once

#include "store/trace/trace.h"

/* Records to append to the tables of one process. NULL adds none. */
typedef struct {
  GArray *tables[SL_N_RECORD_TABLES];
} SlAddedTables;

typedef struct {
  SlDefinitions *definitions;  /* A copy of the trace's, with what the new records refer to. */
  const SlAddedTables *tables; /* For each process. The new trace keeps the arrays, and may change them. */
  const SlProblems *problems;
  guint64 n_events;
} SlAddedRecords;

/* Shares the columns of `trace`. All ids, the origin and the span stay as they are. */
SlTrace *sl_trace_add_records(const SlTrace *trace, const SlAddedRecords *added);
