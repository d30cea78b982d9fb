#include "analysis/timeline/outliers.h"

#include "analysis/timeline/grid.h"
#include "analysis/timeline/thread-metrics.h"
#include "core/parallel.h"
#include "core/statistics.h"

enum { LEAST_PEERS = 20, MAJOR_REGIONS = 15, MOST_SLICES = 32, MOST_LOOK_UPS = 65536, BATCH = 256 };

/* A value is far out beyond the middle 90 % of its peers by this many times their spread. Of a normal
 * distribution that is 6.6 standard deviations, so noise yields none even among a million threads. */
static const double tail = 0.05;
static const double fence = 1.5;
/* Of the range or the run. A smaller difference would not be seen in a row of its own either. */
static const double least_share = 0.01;

typedef enum { MAIN_THREADS, OTHER_THREADS, STREAMS, N_PEER_GROUPS } PeerGroup;

static PeerGroup group_of(const SlThread *thread) {
  if (thread->kind != SL_THREAD_CPU)
    return thread->kind == SL_THREAD_GPU_STREAM ? STREAMS : N_PEER_GROUPS;
  return thread->number == 0 ? MAIN_THREADS : OTHER_THREADS;
}

/* Turns each thread's value into its distance from the median of its peers if it is far out, else into 0. */
static void keep_far_values(const SlTrace *trace, double *values) {
  g_autofree double *peers = g_new(double, trace->n_threads);
  for (PeerGroup group = 0; group <= N_PEER_GROUPS; group++) {
    gsize count = 0;
    for (guint32 i = 0; i < trace->n_threads && group < N_PEER_GROUPS; i++)
      if (group_of(&trace->threads[i]) == group)
        peers[count++] = values[i];
    count = count >= LEAST_PEERS ? count : 0;
    double median = sl_median(peers, count);
    double low = sl_quantile(peers, count, tail), high = sl_quantile(peers, count, 1 - tail);
    double margin = fence * (high - low);
    for (guint32 i = 0; i < trace->n_threads; i++)
      if (group_of(&trace->threads[i]) == group)
        values[i] = count && (values[i] < low - margin || values[i] > high + margin) ? values[i] - median : 0;
  }
}

/* The neighbours of a straggler differ as much as it does, by waiting for it. It must come before them. */
static double weigh(const SlTrace *trace, const SlOutlier *outlier) {
  gboolean is_in_runtime = outlier->difference == SL_DIFFERS_IN_WAITING;
  if (outlier->difference == SL_DIFFERS_IN_REGION) {
    SlActivity activity = sl_definitions_region(trace->definitions, outlier->region)->activity;
    is_in_runtime = activity == SL_ACTIVITY_MPI || activity == SL_ACTIVITY_OPENMP ||
                    activity == SL_ACTIVITY_THREADS || activity == SL_ACTIVITY_CCL;
  }
  return is_in_runtime == (outlier->excess > 0) ? outlier->share / 4 : outlier->share;
}

static int compare_outliers(gconstpointer left, gconstpointer right, gpointer trace) {
  const SlOutlier *a = left, *b = right;
  int order = SL_COMPARE(weigh(trace, b), weigh(trace, a));
  return order ? order : SL_COMPARE(a->thread, b->thread);
}

/* `each` has an entry for every thread. */
static GArray *list_largest(const SlTrace *trace, const SlOutlier *each) {
  GArray *outliers = g_array_new(FALSE, FALSE, sizeof(SlOutlier));
  for (guint32 i = 0; i < trace->n_threads; i++)
    if (each[i].share >= least_share)
      g_array_append_val(outliers, each[i]);
  g_array_sort_with_data(outliers, compare_outliers, (gpointer)trace);
  return g_array_set_size(outliers, MIN(outliers->len, SL_MOST_OUTLIERS));
}

/* For each major region and then for all others, the time of every thread. */
static double *measure_regions(const SlTrace *trace, const GArray *ranking, SlJob *job) {
  g_autofree guint8 *slots = g_new(guint8, trace->definitions->regions->len);
  for (guint32 region = 0; region < trace->definitions->regions->len; region++)
    slots[region] = MAJOR_REGIONS;
  for (guint i = 0; i < MIN(ranking->len, MAJOR_REGIONS); i++)
    slots[g_array_index(ranking, guint32, i)] = (guint8)i;
  double *times = g_new0(double, (gsize)(MAJOR_REGIONS + 1) * trace->n_threads);
  for (guint32 i = 0; i < trace->n_threads && !sl_job_is_cancelled(job); i++) {
    const SlLane *lane = trace->threads[i].lanes;
    SlTallies tallies = sl_lane_tallies(lane);
    for (SlTally tally; sl_tallies_next(&tallies, &tally);) {
      guint32 region = trace->paths[sl_lane_translate(lane, tally.local_path)].region;
      if (region != SL_NONE)
        times[(gsize)slots[region] * trace->n_threads + i] += (double)tally.ticks;
    }
  }
  return times;
}

/* Time that is gained in one region is lost in another, and what a thread does more of tells more. */
static gboolean tells_more(const SlOutlier *candidate, const SlOutlier *known) {
  if (candidate->share < least_share || known->share < least_share ||
      (candidate->excess > 0) == (known->excess > 0))
    return candidate->share > known->share;
  return candidate->excess > 0;
}

static gpointer find_in_run(const SlTrace *trace, const char *variant, SlJob *job, GError **error) {
  const GArray *ranking = sl_region_ranking_get(trace, job, error);
  if (!ranking)
    return NULL;
  g_autofree double *times = measure_regions(trace, ranking, job);
  g_autofree SlOutlier *each = g_new0(SlOutlier, trace->n_threads);
  double length = (double)MAX(sl_range_length(trace->span), 1);
  for (guint slot = 0; slot < MIN(ranking->len, MAJOR_REGIONS + 1); slot++) {
    double *excess = times + (gsize)slot * trace->n_threads;
    keep_far_values(trace, excess);
    for (guint32 i = 0; i < trace->n_threads; i++) {
      SlOutlier candidate = {i, slot < MAJOR_REGIONS ? SL_DIFFERS_IN_REGION : SL_DIFFERS_IN_MINOR_REGIONS,
                             g_array_index(ranking, guint32, slot), excess[i], fabs(excess[i]) / length};
      if (tells_more(&candidate, &each[i]))
        each[i] = candidate;
    }
  }
  return sl_job_continue(job, error) ? list_largest(trace, each) : NULL;
}

const GArray *sl_run_outliers_get(const SlTrace *trace, SlJob *job, GError **error) {
  static const SlAnalysis analysis = {find_in_run, (GDestroyNotify)g_array_unref};
  return sl_trace_analyse(trace, &analysis, NULL, job, error);
}

typedef struct {
  const SlTrace *trace;
  const SlWaits *waits;
  SlGrid slices;
  double *times; /* For each slice, that of every thread. */
} Waiting;

static void measure_batch(guint batch, guint worker, gpointer data) {
  const Waiting *waiting = data;
  guint32 count = waiting->trace->n_threads;
  for (guint32 i = batch * BATCH; i < MIN((batch + 1) * BATCH, count); i++) {
    const SlThread *thread = &waiting->trace->threads[i];
    for (guint slice = 0; slice < waiting->slices.n_columns; slice++) {
      SlRange part = {sl_grid_time(waiting->slices, slice), sl_grid_time(waiting->slices, slice + 1)};
      waiting->times[(gsize)slice * count + i] = (double)sl_waits_time_within(waiting->waits, thread, part);
    }
  }
}

static void sift_slice(guint slice, guint worker, gpointer data) {
  const Waiting *waiting = data;
  keep_far_values(waiting->trace, waiting->times + (gsize)slice * waiting->trace->n_threads);
}

/* Slices keep a short delay from drowning in the noise of the whole range. */
static void add_waiting(const SlTrace *trace, const SlWaits *waits, SlRange range, SlOutlier *each) {
  guint32 count = trace->n_threads;
  SlGrid slices = {range, CLAMP(MOST_LOOK_UPS / count, 1, MOST_SLICES)};
  g_autofree double *times = g_new(double, (gsize)slices.n_columns *count);
  Waiting waiting = {trace, waits, slices, times};
  sl_parallel_for((count + BATCH - 1) / BATCH, measure_batch, &waiting, NULL, NULL);
  sl_parallel_for(slices.n_columns, sift_slice, &waiting, NULL, NULL);
  for (guint32 i = 0; i < count; i++) {
    double more = 0, less = 0;
    for (guint slice = 0; slice < slices.n_columns; slice++) {
      more += MAX(times[(gsize)slice * count + i], 0);
      less += MAX(-times[(gsize)slice * count + i], 0);
    }
    double share = MAX(more, less) / (double)sl_range_length(range);
    if (each[i].share == 0)
      each[i] = (SlOutlier){i, SL_DIFFERS_IN_WAITING, SL_NONE, more > less ? more : -less, share};
    each[i].share = MAX(each[i].share, share);
  }
}

GArray *sl_outliers_within(const SlTrace *trace, const GArray *of_run, const SlWaits *waits, SlRange range) {
  g_autofree SlOutlier *each = g_new0(SlOutlier, trace->n_threads);
  for (guint i = 0; of_run && i < of_run->len; i++)
    each[g_array_index(of_run, SlOutlier, i).thread] = g_array_index(of_run, SlOutlier, i);
  if (waits && waits->n_waits > 0 && trace->n_threads >= LEAST_PEERS && sl_range_length(range) > 0)
    add_waiting(trace, waits, range, each);
  return list_largest(trace, each);
}
