#include "analysis/folding/instances.h"

#include "analysis/bursts/bursts.h"
#include "analysis/iterations/excerpt.h"
#include "analysis/loops/sequence.h"
#include "core/error.h"
#include "core/i18n.h"

#include <math.h>

typedef struct {
  const SlTrace *trace;
  const SlFilter *filter;
  const SlOptions *options;
  SlJob *job;
  SlInstances *found;
} Search;

static void add_instance(const Search *search, const SlThread *thread, SlRange range) {
  if (sl_range_length(range) > 0 && sl_filter_has_moment(search->filter, thread, range.from))
    g_array_append_vals(search->found->instances, &(SlFoldedInstance){range, thread->index}, 1);
}

static gboolean add_calls(const Search *search, const char *region, GError **error) {
  g_autofree guint8 *parts = sl_parts_of_region(search->trace, region);
  if (!memchr(parts, SL_PART_CALL, search->trace->n_paths))
    return sl_fail(error, SL_ERROR_USAGE, _("This trace records no call of a region named “%s”."), region);
  search->found->title = g_strdup(region);
  for (guint32 index = 0; index < search->trace->n_threads && !sl_job_is_cancelled(search->job); index++) {
    g_autoptr(GArray) calls = sl_sequence_read(&search->trace->threads[index], parts);
    for (guint i = 0; i < calls->len; i++)
      add_instance(search, &search->trace->threads[index], sl_sequence_element(calls, i)->range);
  }
  return sl_job_continue(search->job, error);
}

static gboolean add_bursts(const Search *search, GError **error) {
  const SlBursts *bursts = sl_bursts_get(search->trace, search->options, search->job, error);
  guint32 cluster = (guint32)sl_options_get_integer(search->options, "burst", 0);
  if (!bursts)
    return FALSE;
  if (cluster >= bursts->n_clusters)
    return sl_fail(error, SL_ERROR_USAGE, _("This trace has no burst cluster %u."), cluster);
  search->found->title = g_strdup_printf(_("burst cluster %u (%s)"), cluster, bursts->clusters[cluster].name);
  for (guint32 thread = 0; thread < bursts->n_rows; thread++)
    for (guint32 i = 0; i < bursts->rows[thread].count; i++)
      if (bursts->rows[thread].clusters[i] == cluster)
        add_instance(search, &search->trace->threads[thread], bursts->rows[thread].ranges[i]);
  return TRUE;
}

static gboolean add_iterations(const Search *search, GError **error) {
  const SlIterations *iterations = sl_iterations_get(search->trace, search->options, search->job, error);
  if (!iterations)
    return FALSE;
  g_autoptr(SlExcerpt) excerpt = sl_excerpt_new(search->trace, search->filter, iterations);
  guint32 cluster = 0;
  for (guint32 id = 1; id < iterations->n_clusters; id++)
    cluster = excerpt->totals[id].n_members > excerpt->totals[cluster].n_members ? id : cluster;
  search->found->title =
      g_strdup_printf(_("iteration cluster %u (%s)"), cluster, iterations->clusters[cluster].name);
  for (guint32 process = 0; process < iterations->n_rows; process++) {
    const SlLoopRow *row = &iterations->loop->rows[process];
    for (guint32 i = 0; i < row->count; i++)
      if (iterations->rows[process].clusters[i] == cluster)
        add_instance(search, sl_process_thread(&search->trace->processes[process], row->thread),
                     row->ranges[i]);
  }
  return TRUE;
}

static double mean_length(const GArray *array) {
  double sum = 0;
  for (guint i = 0; i < array->len; i++)
    sum += (double)sl_range_length(g_array_index(array, SlFoldedInstance, i).range);
  return sum / array->len;
}

static void drop_outliers(SlInstances *found) {
  SlFoldedInstance *all = (SlFoldedInstance *)found->instances->data;
  guint count = found->instances->len, kept = 0;
  double mean = mean_length(found->instances), variance = 0;
  for (guint i = 0; i < count; i++)
    variance += pow((double)sl_range_length(all[i].range) - mean, 2) / count;
  for (guint i = 0; i < count; i++)
    if (fabs((double)sl_range_length(all[i].range) - mean) <= 2 * sqrt(variance))
      all[kept++] = all[i];
  g_array_set_size(found->instances, kept);
  found->n_outliers = count - kept;
  found->mean_ticks = mean_length(found->instances);
}

SlInstances *sl_instances_find(const SlTrace *trace, const SlFilter *filter, const SlOptions *options,
                               SlJob *job, GError **error) {
  g_autoptr(SlInstances) found = g_new0(SlInstances, 1);
  found->instances = g_array_new(FALSE, FALSE, sizeof(SlFoldedInstance));
  Search search = {trace, filter, options, job, found};
  const char *region = sl_options_get(options, "region");
  gboolean is_found = region                             ? add_calls(&search, region, error)
                      : sl_options_get(options, "burst") ? add_bursts(&search, error)
                                                         : add_iterations(&search, error);
  if (!is_found)
    return NULL;
  if (found->instances->len == 0) {
    sl_fail(error, SL_ERROR_NOT_MEASURABLE,
            _("No instance of %s with a known start and end lies in the selection."), found->title);
    return NULL;
  }
  drop_outliers(found);
  return g_steal_pointer(&found);
}

void sl_instances_free(SlInstances *instances) {
  g_array_unref(instances->instances);
  g_free(instances->title);
  g_free(instances);
}
