/* One number for each thread over the whole run, to sort rows by. */
#pragma once

#include "store/trace/trace.h"

typedef enum { SL_AMOUNT_SECONDS, SL_AMOUNT_COUNT, SL_AMOUNT_BYTES, SL_AMOUNT_PLAIN } SlAmountKind;

typedef struct {
  char *title; /* Translated. */
  SlAmountKind kind;
  double *values; /* For each thread. NaN where it cannot be measured. */
} SlThreadMetric;

/* The names of the metrics that the trace offers, but for those of single regions:
 *
 *   an activity's name   time in that activity      calls            visits
 *   waiting              time in wait states        messages, bytes  sent point to point
 *   end                  its last record            counter:NAME     mean level or rate
 *   region:NAME          time within that region */
GStrv sl_thread_metric_names(const SlTrace *trace);
/* NULL if the trace has no metric of that name. */
char *sl_thread_metric_title(const SlTrace *trace, const char *name);

/* Computed once, and lives as long as the trace. For workers only. An unknown name is SL_ERROR_USAGE. */
const SlThreadMetric *sl_thread_metric_get(const SlTrace *trace, const char *name, SlJob *job,
                                           GError **error);

/* The regions that are called (guint32), by falling exclusive time. Labels are no calls. Lives as long as the
 * trace. For workers only. */
const GArray *sl_region_ranking_get(const SlTrace *trace, SlJob *job, GError **error);
