/* How long the single calls of one region take: a histogram, and the longest calls. A call counts, with its
 * whole length, where it is entered. */
#pragma once

#include "store/trace/filter.h"
#include "store/trace/place.h"

enum { SL_DURATIONS_MOST_LONGEST = 100 };

typedef struct {
  SlRange range;
  guint32 thread, path;
} SlTimedCall;

typedef struct {
  SlTicks from, to; /* Durations from `from` up to, but without, `to`. */
  guint64 count;
  SlTicks total;
  SlTimedCall longest; /* Only where there is a count. */
} SlDurationBin;

typedef struct {
  guint32 region;
  guint64 count;
  SlTicks total;
  gboolean is_logarithmic;
  GArray *bins;    /* SlDurationBin, without gaps from the shortest call to the longest. */
  GArray *longest; /* SlTimedCall, the longest first. */
} SlDurations;

/* Reads the region's calls twice and keeps none of them. Fails only if the job is cancelled. */
SlDurations *sl_durations_new(const SlTrace *trace, const SlFilter *filter, guint32 region, guint most_bins,
                              SlJob *job, GError **error);
void sl_durations_free(SlDurations *durations);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SlDurations, sl_durations_free)

SlPlace sl_timed_call_place(const SlTrace *trace, const SlTimedCall *call);
