/* A burst is the computation between two runtime calls. Bursts of like size form clusters. docs/bursts.md
 * gives the method. */
#pragma once

#include "core/options.h"
#include "store/trace/filter.h"
#include "store/trace/place.h"

/* The bursts of one thread, in time order. */
typedef struct {
  guint32 count;
  SlRange *ranges;
  guint32 *clusters; /* SL_NONE for noise. */
  /* NULL unless the trace has both counters; NaN where a burst lacks them. */
  double *instructions, *cycles;
} SlBurstRow;

typedef struct {
  char *name;  /* What a typical member runs, and the call that ends it. Translated. */
  double spmd; /* The share of threads that are in it together. NaN where it was not aligned. */
  guint32 typical_thread, typical_burst;
} SlBurstCluster;

typedef struct {
  guint32 n_rows;
  SlBurstRow *rows; /* Indexed like the trace's threads. */
  gboolean has_counters;
  guint32 n_clusters;
  SlBurstCluster *clusters; /* The one with the most time first. */

  SlTicks shortest; /* Shorter bursts are left out. */
  guint64 n_left_out;
  SlTicks ticks_left_out;
  guint32 n_aligned_threads;
  gboolean is_aligned_in_part; /* The scores are of a sample of the threads or of the time. */
} SlBursts;

/* For lists of SlOptionSpec. */
#define SL_RADIUS_OPTION                                                                     \
  {                                                                                          \
    "radius", N_("Radius (%)"),                                                              \
        N_("Bursts that differ by at most this many per cent are neighbours; 5 by default"), \
        SL_OPTION_INTEGER, NULL, 1, 100                                                      \
  }

/* Reads the option "radius". Lives as long as the trace. For workers. */
const SlBursts *sl_bursts_get(const SlTrace *trace, const SlOptions *options, SlJob *job, GError **error);
SlPlace sl_burst_place(const SlTrace *trace, const SlBursts *bursts, guint32 thread, guint32 burst);

static inline gboolean sl_burst_passes(const SlBursts *bursts, const SlFilter *filter, const SlThread *thread,
                                       guint32 burst) {
  return sl_filter_has_moment(filter, thread, bursts->rows[thread->index].ranges[burst].from);
}

typedef struct {
  guint64 count;
  guint32 n_threads;
  SlTicks ticks;
  guint64 n_counted; /* Those that have counters. */
  double instructions, cycles;
} SlBurstTotal;

/* Of the bursts that start within the filter: one for each cluster, and a last for noise. */
SlBurstTotal *sl_bursts_add_up(const SlTrace *trace, const SlBursts *bursts, const SlFilter *filter);
