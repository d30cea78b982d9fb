/* Finds the calls of the regions whose names contain a text. Calls are ordered by their start, then by thread
 * and lane. Pages without a match are skipped. In a sampled process, a run of samples stands for a call. For
 * workers. */
#pragma once

#include "store/trace/filter.h"
#include "store/trace/place.h"

/* For each region, whether its name contains `text`, in any case. */
gboolean *sl_search_regions(const SlTrace *trace, const char *text);

typedef struct {
  SlTicks time;
  guint32 thread, lane;
  guint64 change;
} SlSearchPosition;

/* Lies before all the calls that start at `time`. */
static inline SlSearchPosition sl_search_position_at(SlTicks time) {
  return (SlSearchPosition){time - 1, SL_NONE};
}

typedef struct {
  guint64 count;        /* Of all matching calls. The rest is unset where that is 0. */
  guint64 ordinal;      /* Of the one found, from 1. */
  gboolean has_samples; /* The count is then not one of calls. */
  SlSearchPosition position;
  SlPlace place;
} SlSearchResult;

/* The first match after `from`, or the last before it, going round at the end. Only the filter's threads
 * count; its times do not. FALSE if the job is cancelled. */
gboolean sl_search(const SlTrace *trace, const SlFilter *filter, const char *text, SlSearchPosition from,
                   gboolean is_backward, SlSearchResult *result, SlJob *job, GError **error);
