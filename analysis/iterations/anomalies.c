#include "analysis/iterations/anomalies.h"

#include "analysis/clustering/labels.h"
#include "core/order.h"
#include "core/statistics.h"

#include <math.h>

enum { N_SECTIONS = 10, FEWEST_FOR_TREND = 4 * N_SECTIONS, FEWEST_OF_A_KIND = 5 };

static const double least_deviations = 6, least_excess = 0.25, least_drift = 0.05;
static const double deviation_per_mad = 1.4826;

/* The iterations of one process that pass the filter and have enough of their kind to be judged by. */
typedef struct {
  guint32 count;
  guint32 *iterations, *kinds;
  double *ticks, *expected, *scratch;
  guint32 *order, *starts; /* Kind by kind. */
} Sample;

/* A cluster of very few is itself suspect: its members are judged by the largest cluster of their paths. */
static guint32 *kinds_of_clusters(const SlExcerpt *excerpt) {
  const SlIterations *iterations = excerpt->iterations;
  g_autoptr(GHashTable) largest = g_hash_table_new(NULL, NULL);
  guint32 *kinds = g_new(guint32, iterations->n_clusters);
  for (guint32 i = 0; i < iterations->n_clusters; i++) {
    const SlCluster *cluster = &iterations->clusters[i];
    guint found = GPOINTER_TO_UINT(g_hash_table_lookup(largest, GSIZE_TO_POINTER(cluster->path_set)));
    if (found == 0)
      g_hash_table_insert(largest, GSIZE_TO_POINTER(cluster->path_set), GUINT_TO_POINTER(i + 1));
    kinds[i] = found > 0 && cluster->n_members < 2 * (guint64)cluster->n_processes ? found - 1 : i;
  }
  return kinds;
}

static Sample take_sample(const SlExcerpt *excerpt, guint32 process, const guint32 *kinds) {
  const SlLoopRow *row = &excerpt->iterations->loop->rows[process];
  Sample sample = {0,
                   g_new(guint32, row->count),
                   g_new(guint32, row->count),
                   g_new(double, row->count),
                   g_new(double, row->count),
                   g_new(double, row->count)};
  for (guint32 i = 0; i < row->count; i++)
    if (sl_range_length(row->ranges[i]) > 0 && sl_excerpt_has(excerpt, process, i)) {
      sample.iterations[sample.count] = i;
      sample.kinds[sample.count] = kinds[excerpt->iterations->rows[process].clusters[i]];
      sample.ticks[sample.count++] = (double)sl_range_length(row->ranges[i]);
    }
  sample.order =
      sl_sort_by_label(sample.kinds, sample.count, excerpt->iterations->n_clusters, &sample.starts);
  return sample;
}

static void clear_sample(Sample *sample) {
  gpointer arrays[] = {sample->iterations, sample->kinds, sample->ticks, sample->expected,
                       sample->scratch,    sample->order, sample->starts};
  for (guint i = 0; i < G_N_ELEMENTS(arrays); i++)
    g_free(arrays[i]);
}

static void expect_medians(Sample *sample) {
  for (guint32 first = 0, end = 0; first < sample->count; first = end) {
    end = sample->starts[sample->kinds[sample->order[first]] + 1];
    for (guint32 i = first; i < end; i++)
      sample->scratch[i] = sample->ticks[sample->order[i]];
    double median = sl_median(sample->scratch + first, end - first);
    for (guint32 i = first; i < end; i++)
      sample->expected[sample->order[i]] = median;
  }
}

/* Scales what is expected to each tenth of the run, and adds those scales to `trend`. */
static void follow_trend(Sample *sample, double *trend) {
  for (guint64 section = 0; section < N_SECTIONS; section++) {
    guint32 first = (guint32)(section * sample->count / N_SECTIONS),
            end = (guint32)((section + 1) * sample->count / N_SECTIONS);
    for (guint32 i = first; i < end; i++)
      sample->scratch[i] = sample->ticks[i] / sample->expected[i];
    double scale = sl_median(sample->scratch + first, end - first);
    for (guint32 i = first; i < end; i++)
      sample->expected[i] *= scale;
    trend[section] += scale;
  }
}

static double excess_of(const SlOddIteration *outlier) {
  return fabs(outlier->ticks - outlier->expected);
}

static void note_outlier(SlOddIteration *worst, SlOddIteration found) {
  found.n_processes = ++worst->n_processes;
  if (excess_of(&found) > excess_of(worst))
    *worst = found;
}

static void find_outliers(const Sample *sample, guint32 process, SlOddIteration *by_iteration) {
  for (guint32 first = 0, end = 0; first < sample->count; first = end) {
    end = sample->starts[sample->kinds[sample->order[first]] + 1];
    for (guint32 i = first; i < end; i++)
      sample->scratch[i] = fabs(sample->ticks[sample->order[i]] / sample->expected[sample->order[i]] - 1);
    double limit = fmax(least_excess, least_deviations * deviation_per_mad *
                                          sl_median(sample->scratch + first, end - first));
    for (guint32 i = first; end - first >= FEWEST_OF_A_KIND && i < end; i++) {
      guint32 at = sample->order[i], iteration = sample->iterations[at];
      if (fabs(sample->ticks[at] / sample->expected[at] - 1) > limit)
        note_outlier(&by_iteration[iteration],
                     (SlOddIteration){iteration, process, 0, sample->ticks[at], sample->expected[at]});
    }
  }
}

/* Steady: nearly all pairs of tenths are in order, and no one step makes up half of the change. */
static double drift_of(const double *trend) {
  double change = trend[N_SECTIONS - 1] - trend[0];
  if (fabs(change) <= least_drift * trend[0])
    return 0;
  guint out_of_order = 0;
  for (guint i = 1; i < N_SECTIONS; i++) {
    if ((trend[i] - trend[i - 1]) / change > 0.5)
      return 0;
    for (guint j = 0; j < i; j++)
      out_of_order += (trend[i] - trend[j]) * change <= 0;
  }
  return out_of_order <= 6 ? change / trend[0] : 0;
}

static int compare_by_excess(gconstpointer a, gconstpointer b) {
  return SL_COMPARE(excess_of(b), excess_of(a));
}

SlAnomalies *sl_anomalies_find(const SlExcerpt *excerpt) {
  g_autofree guint32 *kinds = kinds_of_clusters(excerpt);
  g_autofree SlOddIteration *by_iteration = g_new0(SlOddIteration, excerpt->end);
  double trend[N_SECTIONS] = {0};
  for (guint row = 0; row < excerpt->processes->len; row++) {
    Sample sample = take_sample(excerpt, sl_excerpt_process(excerpt, row), kinds);
    expect_medians(&sample);
    if (sample.count >= FEWEST_FOR_TREND)
      follow_trend(&sample, trend);
    find_outliers(&sample, sl_excerpt_process(excerpt, row), by_iteration);
    clear_sample(&sample);
  }
  SlAnomalies *anomalies = g_new(SlAnomalies, 1);
  *anomalies = (SlAnomalies){g_array_new(FALSE, FALSE, sizeof(SlOddIteration)), drift_of(trend)};
  for (guint32 i = 0; i < excerpt->end; i++)
    if (by_iteration[i].n_processes > 0)
      g_array_append_val(anomalies->outliers, by_iteration[i]);
  g_array_sort(anomalies->outliers, compare_by_excess);
  return anomalies;
}

void sl_anomalies_free(SlAnomalies *anomalies) {
  g_array_unref(anomalies->outliers);
  g_free(anomalies);
}
