/* What counters gained where they were measured, before any gap is filled. */
#pragma once

#include "analysis/cycles/pieces.h"

typedef struct {
  double growth, cycles; /* The cycles during which it was measured. */
} SlMeasured;

static inline void sl_measured_add(SlMeasured *sum, SlMeasured more) {
  *sum = (SlMeasured){sum->growth + more.growth, sum->cycles + more.cycles};
}

/* The pieces of one row. Where gaps are filled, only those in one region and burst cluster. */
typedef struct {
  guint32 row, region, cluster;
  double ticks, cycles;
  SlMeasured *counters;
} SlCountCell;

typedef struct {
  const SlTrace *trace;
  const GArray *counters;
  guint32 cycles;
  SlJob *job;
  const SlFilter *filter;
  const SlSplit *split;
  gboolean fills_gaps;
  const SlBursts *bursts; /* NULL unless it does, and the trace has them. */
  SlPlace *longest;       /* For each row, its longest piece. May be NULL. */
} SlCountSurvey;

/* SlCountCell, by row. Unfinished if the job is cancelled. */
GPtrArray *sl_count_cells(const SlCountSurvey *survey);
