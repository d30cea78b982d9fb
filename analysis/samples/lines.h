/* Where in the source the samples of one event fall. */
#pragma once

#include "store/trace/filter.h"

typedef enum {
  SL_LINES_BY_LINE, /* Code without a line goes by its function. */
  SL_LINES_BY_FUNCTION,
  SL_LINES_BY_REGION, /* By line, within each region that the lanes show. */
} SlLineGrouping;

typedef struct {
  guint32 event;      /* As in SlEventSample. */
  const char *region; /* Only samples within a call of this name. May be NULL. */
  SlLineGrouping grouping;
} SlLineQuery;

/* What does not set the rows apart is that of the row's heaviest part. */
typedef struct {
  guint32 path, region; /* The region is SL_NONE outside any call. */
  const char *function; /* The innermost one. May be NULL. */
  guint32 file, line;
  guint64 samples;
  double weight;       /* Events, or ticks. */
  SlActivity activity; /* Of the function. */
} SlLineTotal;

/* An array of SlLineTotal, the heaviest first. NULL if the job is cancelled. */
GArray *sl_line_totals(const SlTrace *trace, const SlFilter *filter, const SlLineQuery *query, SlJob *job,
                       GError **error);

/* For each region among such `lines`, their sum without function and line, the heaviest first. */
GArray *sl_line_totals_by_region(const GArray *lines);

static inline void sl_line_total_add(SlLineTotal *total, const SlLineTotal *part) {
  total->samples += part->samples;
  total->weight += part->weight;
}

/* As sl_sampled_events(), but fails with SL_ERROR_NOT_MEASURABLE where there are none. */
GArray *sl_require_sampled_events(const SlTrace *trace, GError **error);
