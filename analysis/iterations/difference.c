#include "analysis/iterations/excerpt.h"
#include "analysis/iterations/lane-sweep.h"
#include "core/error.h"
#include "core/i18n.h"
#include "core/order.h"

#include <math.h>

static gboolean has_both(const SlExcerpt *excerpt, guint32 process, const guint32 clusters[2]) {
  gboolean has[2] = {FALSE, FALSE};
  for (guint32 i = 0; i < excerpt->iterations->loop->rows[process].count && !(has[0] && has[1]); i++)
    for (guint side = 0; side < 2; side++)
      has[side] |= excerpt->iterations->rows[process].clusters[i] == clusters[side] &&
                   sl_excerpt_has(excerpt, process, i);
  return has[0] && has[1];
}

/* Returns how many members it added. */
static guint64 add_members(const SlExcerpt *excerpt, guint32 process, guint32 cluster, SlPathSum *sum) {
  const SlLoopRow *row = &excerpt->iterations->loop->rows[process];
  if (row->count == 0)
    return 0;
  g_autoptr(SlLaneSweep) sweep = sl_lane_sweep_new(&excerpt->trace->processes[process], row);
  guint64 count = 0;
  for (guint32 i = 0; i < row->count; i++)
    if (excerpt->iterations->rows[process].clusters[i] == cluster && sl_excerpt_has(excerpt, process, i)) {
      sl_lane_sweep_add_own(sweep, i, sum);
      sl_lane_sweep_add_others(sweep, i, sum);
      count++;
    }
  return count;
}

static int compare_by_size(gconstpointer a, gconstpointer b) {
  const SlPathDifference *first = a, *second = b;
  return SL_COMPARE(fabs(second->ticks[0] - second->ticks[1]), fabs(first->ticks[0] - first->ticks[1]));
}

static GArray *list_differences(const SlTrace *trace, const SlPathSum *sums, const guint64 members[2]) {
  GArray *differences = g_array_new(FALSE, FALSE, sizeof(SlPathDifference));
  for (guint32 path = 0; path < trace->n_paths; path++) {
    SlPathDifference difference = {path};
    for (guint side = 0; side < 2; side++) {
      difference.ticks[side] = (double)sl_path_sum_get(&sums[side], path).ticks / (double)members[side];
      difference.visits[side] = sl_path_sum_get(&sums[side], path).visits / (double)members[side];
    }
    if (difference.ticks[0] + difference.ticks[1] + difference.visits[0] + difference.visits[1] > 0)
      g_array_append_val(differences, difference);
  }
  g_array_sort(differences, compare_by_size);
  return differences;
}

GArray *sl_excerpt_difference(const SlExcerpt *excerpt, const guint32 clusters[2], SlJob *job,
                              GError **error) {
  g_autoptr(GArray) shared = g_array_new(FALSE, FALSE, sizeof(guint32));
  for (guint row = 0; row < excerpt->processes->len; row++)
    if (has_both(excerpt, sl_excerpt_process(excerpt, row), clusters))
      g_array_append_val(shared, g_array_index(excerpt->processes, guint32, row));
  const GArray *processes = shared->len > 0 ? shared : excerpt->processes;
  g_autoptr(SlPathSum) sums = sl_path_sums_new(excerpt->trace, 2);
  guint64 members[2] = {0};
  for (guint side = 0; side < 2; side++) {
    for (guint i = 0; i < processes->len; i++) {
      if (!sl_job_continue(job, error))
        return NULL;
      members[side] +=
          add_members(excerpt, g_array_index(processes, guint32, i), clusters[side], &sums[side]);
    }
    if (members[side] == 0) {
      sl_fail(error, SL_ERROR_NOT_MEASURABLE, _("No iteration of cluster %u lies in the selection."),
              clusters[side]);
      return NULL;
    }
  }
  return list_differences(excerpt->trace, sums, members);
}
