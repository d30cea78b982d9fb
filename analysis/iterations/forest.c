#include "analysis/iterations/forest.h"

#include "analysis/clustering/labels.h"
#include "analysis/iterations/counter-values.h"
#include "analysis/iterations/measure.h"
#include "analysis/iterations/true-error.h"
#include "core/parallel.h"
#include "core/statistics.h"
#include "store/cache/home.h"

#include <math.h>

enum { MOST_AUTOMATIC_SPLITS = 7 };

enum {
  FEATURE_DURATION,
  FEATURE_MPI,
  FEATURE_WAITING,
  FEATURE_VISITS,
  FEATURE_BYTES,
  FEATURE_COUNTERS,
  FEATURE_PATHS = FEATURE_COUNTERS + 3,
};

typedef struct {
  const SlIterationMeter *meter;
  const SlLoop *loop;
  guint capacity;
  SlPathSum *sums;
  SlForest *forest;
  SlJob *job;
} Growth;

/* A count relative to its mean. The logarithm keeps one that is mostly zero from outweighing all else. */
static gboolean describe_count(const double *values, gsize stride, guint32 count, SlFeatures *features,
                               guint feature) {
  double mean = 0;
  for (gsize i = 0; i < count; i++)
    mean += fabs(values[i * stride]) / count;
  if (!isfinite(mean) || mean == 0)
    return FALSE;
  for (gsize i = 0; i < count; i++)
    features[i].at[feature] = log1pf((float)(fabs(values[i * stride]) / mean));
  return TRUE;
}

static void describe_counters(const SlTrace *trace, const SlProcess *process, const SlLoopRow *row,
                              SlFeatures *features) {
  g_autoptr(GArray) counters = sl_iteration_telling_counters(trace, process, row);
  for (guint i = 0, feature = FEATURE_COUNTERS; i < counters->len && feature < FEATURE_PATHS; i++) {
    g_autofree double *values =
        sl_iteration_counter_values(trace, process, row, g_array_index(counters, guint32, i));
    feature += (guint)describe_count(values, 1, row->count, features, feature);
  }
}

static SlFeatures *describe(const SlLoopRow *row, const double *metrics) {
  SlFeatures *features = g_new0(SlFeatures, row->count);
  double total = 0;
  for (guint32 i = 0; i < row->count; i++)
    total += (double)sl_range_length(row->ranges[i]);
  double scale = total > 0 ? row->count / total : 0;
  for (gsize i = 0; i < row->count; i++) {
    const double *own = metrics + i * SL_N_METRICS;
    features[i].at[FEATURE_DURATION] = (float)((double)sl_range_length(row->ranges[i]) * scale);
    features[i].at[FEATURE_MPI] = (float)(own[SL_METRIC_MPI] * scale);
    features[i].at[FEATURE_WAITING] = (float)(own[SL_METRIC_WAITING] * scale);
  }
  describe_count(metrics + SL_METRIC_VISITS, SL_N_METRICS, row->count, features, FEATURE_VISITS);
  describe_count(metrics + SL_METRIC_BYTES, SL_N_METRICS, row->count, features, FEATURE_BYTES);
  return features;
}

/* Numbers the sets of entered paths in the order they appear, and appends the hash of each to `keys`. */
static guint32 *find_path_sets(const SlProfileList *profiles, GArray *keys) {
  g_autoptr(GHashTable) numbers = g_hash_table_new(NULL, NULL);
  guint32 *sets = g_new(guint32, profiles->ends->len);
  for (guint i = 0; i < profiles->ends->len; i++) {
    SlSparseProfile times = sl_profile_list_get(profiles, i);
    guint64 key = 0;
    for (guint32 j = 0; j < times.count; j++)
      key += times.entries[j].visits > 0 ? sl_scramble(times.entries[j].path) : 0;
    guint number = GPOINTER_TO_UINT(g_hash_table_lookup(numbers, GSIZE_TO_POINTER(key)));
    if (number == 0) {
      number = g_array_append_val(keys, key)->len;
      g_hash_table_insert(numbers, GSIZE_TO_POINTER(key), GUINT_TO_POINTER(number));
    }
    sets[i] = number - 1;
  }
  return sets;
}

static void cluster_each_set(SlGrove *grove, const SlProfileList *profiles, const SlFeatures *features,
                             guint capacity) {
  guint32 count = profiles->ends->len;
  g_autoptr(GArray) keys = g_array_new(FALSE, FALSE, sizeof(guint64));
  g_autofree guint32 *sets = find_path_sets(profiles, keys);
  g_autofree guint32 *starts = NULL;
  g_autofree guint32 *order = sl_sort_by_label(sets, count, keys->len, &starts);
  g_autofree SlFeatures *points = g_new(SlFeatures, count);
  g_autofree guint32 *leaves = g_new(guint32, count);
  for (guint32 i = 0; i < count; i++)
    points[i] = features[order[i]];
  grove->n_sets = keys->len;
  grove->leaves = g_array_new(FALSE, FALSE, sizeof(SlLeaf));
  grove->path_sets = g_array_new(FALSE, FALSE, sizeof(guint64));
  for (guint set = 0; set < keys->len; set++) {
    sl_hierarchy_build(points + starts[set], starts[set + 1] - starts[set], capacity, grove->leaves,
                       leaves + starts[set]);
    while (grove->path_sets->len < grove->leaves->len)
      g_array_append_val(grove->path_sets, g_array_index(keys, guint64, set));
  }
  grove->leaf_of_iteration = g_new(guint32, count);
  for (guint32 i = 0; i < count; i++)
    grove->leaf_of_iteration[order[i]] = leaves[i];
}

/* Of the next split of each set, the one that matters most. SL_NONE if none is left. */
static guint32 choose_split(const GArray *array, const guint32 *ranks, guint32 *counts) {
  const SlLeaf *leaves = (const SlLeaf *)array->data;
  guint32 chosen = SL_NONE, chosen_root = 0, root = 0;
  for (guint32 i = 0; i < array->len; i++) {
    if (leaves[i].parent == SL_NONE)
      root = i;
    else if (ranks[i] == counts[root] + 2 &&
             (chosen == SL_NONE ||
              (leaves[i].is_class == leaves[chosen].is_class ? leaves[i].cost > leaves[chosen].cost
                                                             : leaves[i].is_class))) {
      chosen = i;
      chosen_root = root;
    }
  }
  counts[chosen_root]++;
  return chosen;
}

static void rank_together(SlGrove *grove, guint capacity) {
  SlLeaf *leaves = (SlLeaf *)grove->leaves->data;
  g_autofree guint32 *ranks = g_new(guint32, grove->leaves->len);
  g_autofree guint32 *splits_made = g_new0(guint32, grove->leaves->len);
  for (guint i = 0; i < grove->leaves->len; i++) {
    ranks[i] = leaves[i].rank;
    leaves[i].rank = leaves[i].parent == SL_NONE ? 0 : SL_NONE;
  }
  grove->automatic_count = grove->n_sets;
  for (guint split = 1; split < capacity; split++) {
    guint32 leaf = choose_split(grove->leaves, ranks, splits_made);
    if (leaf == SL_NONE)
      break;
    leaves[leaf].rank = grove->n_sets + split;
    if (leaves[leaf].is_class && split <= MOST_AUTOMATIC_SPLITS)
      grove->automatic_count = leaves[leaf].rank;
  }
}

static void grow_grove(guint index, guint worker, gpointer data) {
  const Growth *growth = data;
  const SlLoopRow *row = &growth->loop->rows[index];
  SlGrove *grove = &growth->forest->groves[index];
  SlPathSum *sum = &growth->sums[worker];
  if (row->count > 0) {
    SlProfileList profiles = sl_profile_list_new();
    grove->metrics = sl_scratch_zeros(growth->forest->scratch, double, (gsize)row->count *SL_N_METRICS);
    sl_meter_measure(growth->meter, &growth->meter->trace->processes[index], row, grove->metrics, &profiles,
                     sum);
    g_autofree SlFeatures *features = describe(row, grove->metrics);
    describe_counters(growth->meter->trace, &growth->meter->trace->processes[index], row, features);
    sl_profile_list_describe(&profiles, FEATURE_PATHS, features, sum);
    cluster_each_set(grove, &profiles, features, growth->capacity);
    rank_together(grove, growth->capacity);
    sl_grove_measure_errors(grove, &profiles, sum);
    sl_profile_list_clear(&profiles);
    sl_profile_list_put_aside(&grove->leaf_profiles, growth->forest->scratch);
  }
  sl_job_advance(growth->job, 1);
}

static void free_forest(gpointer data) {
  SlForest *forest = data;
  for (SlGrove *grove = forest->groves; grove < forest->groves + forest->n_groves; grove++) {
    g_free(grove->leaf_of_iteration);
    g_clear_pointer(&grove->leaves, g_array_unref);
    g_clear_pointer(&grove->path_sets, g_array_unref);
    g_clear_pointer(&grove->errors, g_array_unref);
    sl_profile_list_clear(&grove->leaf_profiles);
  }
  sl_scratch_free(forest->scratch);
  g_free(forest->groves);
  g_free(forest);
}

/* `variant` is the capacity, a space and the loop's key. */
static gpointer compute_forest(const SlTrace *trace, const char *variant, SlJob *job, GError **error) {
  char *rest = NULL;
  guint capacity = (guint)g_ascii_strtoull(variant, &rest, 10);
  const SlLoop *loop = sl_loop_of_key(trace, rest + 1, job, error);
  const SlWaits *waits = loop ? sl_waits_get(trace, job, error) : NULL;
  if (!waits)
    return NULL;
  g_auto(SlIterationMeter) meter = sl_meter_new(trace, waits);
  g_autoptr(SlPathSum) sums = sl_path_sums_new(trace, sl_worker_count());
  SlForest *forest = g_new(SlForest, 1);
  *forest = (SlForest){trace->n_processes, g_new0(SlGrove, trace->n_processes), sl_trace_new_scratch(trace)};
  sl_job_begin_stage(job, trace->n_processes);
  if (!sl_parallel_for(trace->n_processes, grow_grove, &(Growth){&meter, loop, capacity, sums, forest, job},
                       job, error))
    g_clear_pointer(&forest, free_forest);
  return forest;
}

const SlForest *sl_forest_get(const SlTrace *trace, const SlLoop *loop, guint32 limit, SlJob *job,
                              GError **error) {
  static const SlAnalysis analysis = {compute_forest, free_forest};
  guint capacity = SL_USUAL_CAPACITY;
  while (capacity < MIN(limit, SL_MOST_CLUSTERS))
    capacity *= 2;
  g_autofree char *variant = g_strdup_printf("%u %s", capacity, loop->key);
  return sl_trace_analyse(trace, &analysis, variant, job, error);
}
