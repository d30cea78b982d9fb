#include "analysis/gpu/idling.h"

SlIdling *sl_idling_by_path(const SlTrace *trace, const SlWaits *waits, const SlFilter *filter) {
  SlIdling *rows = g_new0(SlIdling, trace->n_paths);
  g_autoptr(GArray) groups = sl_waits_group(trace, waits, &(SlWaitQuery){filter, SL_PATTERN_IDLE_DEVICE});
  for (guint i = 0; i < groups->len; i++) {
    const SlWaitGroup *group = &g_array_index(groups, SlWaitGroup, i);
    sl_wait_sum_merge(&rows[group->path].own, &group->sum);
  }
  for (guint32 path = trace->n_paths; path-- > 0;) {
    sl_wait_sum_merge(&rows[path].inclusive, &rows[path].own);
    if (path != SL_ROOT_PATH)
      sl_wait_sum_merge(&rows[trace->paths[path].parent].inclusive, &rows[path].inclusive);
  }
  return rows;
}

SlIdling *sl_idling_by_region(const SlTrace *trace, const SlIdling *by_path) {
  guint32 n_regions = trace->definitions->regions->len;
  SlIdling *rows = g_new0(SlIdling, n_regions + 1);
  for (guint32 path = 0; path < trace->n_paths; path++)
    sl_wait_sum_merge(&rows[MIN(trace->paths[path].region, n_regions)].own, &by_path[path].own);
  return rows;
}
