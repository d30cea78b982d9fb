/* The side tables of a process, taken apart into what happens at one moment on one thread. */
#pragma once

#include "importers/csv/writing/sheet.h"

typedef struct {
  SlTicks time, enter;
  guint64 order;  /* Within its call and tick. */
  guint32 record; /* In the table that `kind` implies; for a counter's value, its series. */
  guint32 path;   /* With `enter`, it tells the call. SL_NONE where any will do. */
  guint8 kind;    /* See moment-kinds.h. */
  gboolean is_written;
} SlCsvMoment;

/* For each thread, an array of SlCsvMoment by time, and within a tick by call. Teams are not among them. */
GPtrArray *sl_moments_of(const SlProcess *process, SlProblems *left_out);
/* Orders by time and call alone. */
int sl_moment_compare_places(const SlCsvMoment *one, const SlCsvMoment *other);
void sl_moment_write(SlSheet *sheet, const SlProcess *process, const SlCsvMoment *moment);

/* Of one of the series' values, whose index in the process's table is `value`. */
void sl_sheet_add_counter_row(SlSheet *sheet, const SlProcess *process, const SlCounterSeries *series,
                              guint64 value);

/* The calls of the thread, with its moments and its stays in teams among them. */
void sl_sheet_add_thread(SlSheet *sheet, const SlThread *thread, GArray *moments, const GArray *stays);
/* The rows that need no place among those of a thread: launches, waits for a GPU, and arguments. */
void sl_sheet_add_call_details(SlSheet *sheet, const SlRecords *records);
