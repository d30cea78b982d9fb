#include "analysis/iterations/iterations.h"

#include "analysis/clustering/labels.h"
#include "analysis/iterations/parts.h"

#include <math.h>

/* Numbers the clusters by size, and turns the rows' labels from parts into clusters. */
static void number_by_size(SlIterations *iterations) {
  const SlClusterParts *parts = iterations->parts;
  g_autofree double *members = g_new0(double, iterations->n_clusters);
  for (guint i = 0; i < parts->parts->len; i++)
    members[sl_cluster_part(parts, i)->cluster] += sl_cluster_part(parts, i)->n_members;
  g_autofree guint32 *numbers = sl_number_by_weight(members, iterations->n_clusters);
  for (guint i = 0; i < parts->parts->len; i++) {
    SlClusterPart *part = sl_cluster_part(parts, i);
    part->cluster = numbers[part->cluster];
    SlCluster *cluster = &iterations->clusters[part->cluster];
    cluster->n_members += part->n_members;
    cluster->n_processes++;
    cluster->path_set = part->path_set;
  }
  for (guint32 process = 0; process < iterations->loop->n_rows; process++) {
    guint32 *labels = iterations->rows[process].clusters;
    for (guint32 i = 0; i < iterations->loop->rows[process].count; i++)
      labels[i] = sl_cluster_part(parts, labels[i])->cluster;
  }
}

static void add_up_members(SlIterations *iterations) {
  for (guint32 process = 0; process < iterations->loop->n_rows; process++) {
    const SlLoopRow *row = &iterations->loop->rows[process];
    for (guint32 i = 0; i < row->count; i++) {
      SlCluster *cluster = &iterations->clusters[iterations->rows[process].clusters[i]];
      cluster->ticks += sl_range_length(row->ranges[i]);
      for (guint metric = 0; metric < SL_N_TIME_METRICS; metric++)
        cluster->times[metric] += sl_iterations_metric(iterations, process, i, metric);
    }
  }
}

/* The member whose duration, and the split of it, are closest to the mean. */
static void find_typical_members(SlIterations *iterations) {
  g_autofree double *least = g_new(double, iterations->n_clusters);
  for (guint32 i = 0; i < iterations->n_clusters; i++)
    least[i] = INFINITY;
  for (guint32 process = 0; process < iterations->loop->n_rows; process++)
    for (guint32 i = 0; i < iterations->loop->rows[process].count; i++) {
      guint32 id = iterations->rows[process].clusters[i];
      SlCluster *cluster = &iterations->clusters[id];
      double share = 1 / (double)cluster->n_members, distance = 0, longer = 0;
      for (guint metric = 0; metric < SL_N_TIME_METRICS; metric++) {
        double excess = sl_iterations_metric(iterations, process, i, metric) - cluster->times[metric] * share;
        distance += fabs(excess);
        longer += excess;
      }
      if (distance + fabs(longer) < least[id]) {
        least[id] = distance + fabs(longer);
        cluster->typical_process = process;
        cluster->typical_iteration = i;
      }
    }
}

static void add_up_errors(SlIterations *iterations, const SlForest *forest, guint32 limit) {
  const guint32 *starts = iterations->parts->starts;
  double total = 0;
  guint32 last_count = 0;
  for (guint32 i = 0; i < forest->n_groves; i++) {
    const SlGrove *grove = &forest->groves[i];
    total += grove->total;
    iterations->error += sl_grove_error(grove, limit ? limit : grove->automatic_count);
    iterations->most_per_process = MAX(iterations->most_per_process, starts[i + 1] - starts[i]);
    iterations->most_path_sets = MAX(iterations->most_path_sets, grove->n_sets);
    last_count = MAX(last_count, grove->errors ? grove->n_sets + grove->errors->len - 1 : 0);
  }
  iterations->error /= MAX(total, 1);
  iterations->n_errors = last_count - iterations->most_path_sets + 1;
  iterations->errors = g_new0(double, iterations->n_errors);
  for (guint32 i = 0; i < forest->n_groves; i++)
    for (guint32 more = 0; more < iterations->n_errors; more++)
      iterations->errors[more] +=
          sl_grove_error(&forest->groves[i], iterations->most_path_sets + more) / MAX(total, 1);
}

/* `variant` is the limit, a space and the loop's key. */
static gpointer compute_iterations(const SlTrace *trace, const char *variant, SlJob *job, GError **error) {
  char *rest = NULL;
  guint32 limit = (guint32)g_ascii_strtoull(variant, &rest, 10);
  const SlLoop *loop = sl_loop_of_key(trace, rest + 1, job, error);
  const SlForest *forest = loop ? sl_forest_get(trace, loop, limit, job, error) : NULL;
  if (!forest)
    return NULL;
  SlIterations *iterations = g_new(SlIterations, 1);
  *iterations = (SlIterations){loop, trace->n_processes, g_new(SlIterationRow, trace->n_processes)};
  iterations->parts = sl_cluster_parts_new(trace, loop, forest, limit, iterations->rows);
  iterations->n_clusters =
      sl_cluster_parts_match(iterations->parts, trace, loop, iterations->rows, limit > 0);
  iterations->clusters = g_new0(SlCluster, iterations->n_clusters);
  number_by_size(iterations);
  add_up_members(iterations);
  find_typical_members(iterations);
  add_up_errors(iterations, forest, limit);
  sl_iterations_name_clusters(trace, iterations);
  return iterations;
}

static void free_iterations(gpointer data) {
  SlIterations *iterations = data;
  for (guint32 i = 0; i < iterations->n_rows; i++)
    g_free(iterations->rows[i].clusters);
  for (guint32 i = 0; i < iterations->n_clusters; i++)
    g_free(iterations->clusters[i].name);
  sl_cluster_parts_free(iterations->parts);
  g_free(iterations->rows);
  g_free(iterations->clusters);
  g_free(iterations->errors);
  g_free(iterations);
}

const SlIterations *sl_iterations_get(const SlTrace *trace, const SlOptions *options, SlJob *job,
                                      GError **error) {
  static const SlAnalysis analysis = {compute_iterations, free_iterations};
  const SlLoop *loop = sl_loop_get(trace, options, job, error);
  if (!loop)
    return NULL;
  g_autofree char *variant =
      g_strdup_printf("%u %s", (guint)sl_options_get_integer(options, "clusters", 0), loop->key);
  return sl_trace_analyse(trace, &analysis, variant, job, error);
}

gboolean sl_iterations_at(const SlIterations *iterations, const SlProcess *process, SlTicks time,
                          guint32 *iteration, guint32 *cluster) {
  guint32 found = sl_loop_row_at(&iterations->loop->rows[process->index], time);
  if (found != SL_NONE && iteration)
    *iteration = found;
  if (found != SL_NONE && cluster)
    *cluster = iterations->rows[process->index].clusters[found];
  return found != SL_NONE;
}

GArray *sl_iterations_windows(const SlIterations *iterations, const SlProcess *process, guint32 cluster) {
  const SlLoopRow *row = &iterations->loop->rows[process->index];
  GArray *windows = g_array_new(FALSE, FALSE, sizeof(SlRange));
  for (guint32 i = 0; i < row->count; i++) {
    if (iterations->rows[process->index].clusters[i] != cluster || sl_range_length(row->ranges[i]) == 0)
      continue;
    SlRange *last = windows->len > 0 ? &g_array_index(windows, SlRange, windows->len - 1) : NULL;
    if (last && last->to == row->ranges[i].from)
      last->to = row->ranges[i].to;
    else
      g_array_append_val(windows, row->ranges[i]);
  }
  return windows;
}

SlPlace sl_iterations_place(const SlTrace *trace, const SlIterations *iterations, guint32 process,
                            guint32 iteration) {
  const SlLoopRow *row = &iterations->loop->rows[process];
  SlPlace place = SL_NOWHERE;
  place.range = row->ranges[iteration];
  place.process = process;
  place.thread = sl_process_thread(&trace->processes[process], row->thread)->index;
  return place;
}
