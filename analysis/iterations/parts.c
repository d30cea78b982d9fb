#include "analysis/iterations/parts.h"

#include "analysis/clustering/labels.h"

static void add_parts_of_process(SlClusterParts *parts, guint32 process, const SlGrove *grove, guint32 limit,
                                 guint32 *part_of_leaf, SlPathSum *sum) {
  guint32 count = sl_hierarchy_cut(grove->leaves, limit ? limit : grove->automatic_count, part_of_leaf);
  g_autofree guint32 *starts = NULL;
  g_autofree guint32 *leaves = sl_sort_by_label(part_of_leaf, grove->leaves->len, count, &starts);
  for (guint32 i = 0; i < count; i++) {
    SlClusterPart part = {process, SL_NONE, 0, g_array_index(grove->path_sets, guint64, leaves[starts[i]])};
    /* Where every iteration differs, copies of the leaves would be as large as the trace. */
    if (starts[i + 1] - starts[i] == 1)
      part.profile = sl_profile_list_get(&grove->leaf_profiles, leaves[starts[i]]);
    for (guint32 at = starts[i]; at < starts[i + 1]; at++) {
      if (!part.profile.entries)
        sl_path_sum_add(sum, sl_profile_list_get(&grove->leaf_profiles, leaves[at]));
      part_of_leaf[leaves[at]] = parts->parts->len;
    }
    sl_profile_list_take(&parts->profiles, sum);
    g_array_append_val(parts->parts, part);
  }
}

SlClusterParts *sl_cluster_parts_new(const SlTrace *trace, const SlLoop *loop, const SlForest *forest,
                                     guint32 limit, SlIterationRow *rows) {
  SlClusterParts *parts = g_new(SlClusterParts, 1);
  *parts = (SlClusterParts){g_array_new(FALSE, FALSE, sizeof(SlClusterPart)),
                            g_new0(guint32, trace->n_processes + 1), sl_profile_list_new()};
  g_autoptr(SlPathSum) sum = sl_path_sums_new(trace, 1);
  for (guint32 process = 0; process < trace->n_processes; process++) {
    const SlGrove *grove = &forest->groves[process];
    guint32 count = loop->rows[process].count;
    rows[process] = (SlIterationRow){g_new(guint32, count), grove->metrics};
    if (count > 0) {
      g_autofree guint32 *part_of_leaf = g_new(guint32, grove->leaves->len);
      add_parts_of_process(parts, process, grove, limit, part_of_leaf, sum);
      for (guint32 i = 0; i < count; i++) {
        rows[process].clusters[i] = part_of_leaf[grove->leaf_of_iteration[i]];
        sl_cluster_part(parts, rows[process].clusters[i])->n_members++;
      }
    }
    parts->starts[process + 1] = parts->parts->len;
  }
  for (guint i = 0; i < parts->parts->len; i++)
    if (!sl_cluster_part(parts, i)->profile.entries)
      sl_cluster_part(parts, i)->profile = sl_profile_list_get(&parts->profiles, i);
  return parts;
}

void sl_cluster_parts_free(SlClusterParts *parts) {
  g_array_unref(parts->parts);
  g_free(parts->starts);
  sl_profile_list_clear(&parts->profiles);
  g_free(parts);
}

const SlClusterPart *sl_cluster_parts_find(const SlClusterParts *parts, guint32 process, guint32 cluster) {
  for (guint32 i = parts->starts[process]; i < parts->starts[process + 1]; i++)
    if (sl_cluster_part(parts, i)->cluster == cluster)
      return sl_cluster_part(parts, i);
  return NULL;
}
