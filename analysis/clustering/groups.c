#include "analysis/clustering/groups.h"

#include "analysis/clustering/labels.h"
#include "analysis/clustering/process-profiles.h"
#include "analysis/replay/work-clock.h"
#include "core/error.h"
#include "core/i18n.h"
#include "table/format.h"

#include <math.h>

enum { MOST_AUTOMATIC_GROUPS = 8 };

static const double tolerated_spread = 0.04, tolerated_stray = 0.2;

typedef struct {
  const SlTrace *trace;
  SlProfileList profiles;
  GArray *processes;
  GArray *leaves;
  guint32 *leaf_of_member;
  SlPathSum *sum;
} Members;

static gboolean is_useful(const SlTrace *trace, guint32 path) {
  return !sl_activity_is_runtime(sl_trace_path_activity(trace, path));
}

static void build_hierarchy(Members *members, guint32 limit) {
  guint32 count = members->processes->len;
  g_autofree SlFeatures *features = g_new0(SlFeatures, count);
  double all = 0;
  for (guint i = 0; i < members->profiles.entries->len; i++)
    all += (double)g_array_index(members->profiles.entries, SlPathTime, i).ticks;
  for (guint32 i = 0; all > 0 && i < count; i++)
    features[i].at[0] =
        (float)((double)sl_sparse_profile_total(sl_profile_list_get(&members->profiles, i)) * count / all);
  sl_profile_list_describe(&members->profiles, 1, features, members->sum);
  sl_hierarchy_build(features, count, MAX(limit, SL_USUAL_CAPACITY), members->leaves,
                     members->leaf_of_member);
}

/* Half the Manhattan distance from the mean of the `count` profiles in `sum`, which hold `total` ticks. */
static double misplaced(SlSparseProfile times, const SlPathSum *sum, guint32 count, SlTicks total) {
  double distance = (double)total / count;
  for (guint32 i = 0; i < times.count; i++) {
    double mean = (double)sl_path_sum_get(sum, times.entries[i].path).ticks / count;
    distance += fabs((double)times.entries[i].ticks - mean) - mean;
  }
  return fmax(0, distance / 2);
}

static void fill_group(const Members *members, const guint32 *indices, guint32 id, SlProcessGroups *groups) {
  SlProcessGroup *group = &groups->groups[id];
  for (guint32 i = 0; i < group->n_processes; i++)
    sl_path_sum_add(members->sum, sl_profile_list_get(&members->profiles, indices[i]));
  for (const SlPathTime *entry = members->sum->entries; entry < members->sum->entries + members->sum->count;
       entry++) {
    group->ticks += entry->ticks;
    group->useful += is_useful(members->trace, entry->path) ? entry->ticks : 0;
  }
  double least = INFINITY;
  for (guint32 i = 0; i < group->n_processes; i++) {
    guint32 process = g_array_index(members->processes, guint32, indices[i]);
    double ticks = misplaced(sl_profile_list_get(&members->profiles, indices[i]), members->sum,
                             group->n_processes, group->ticks);
    group->spread += ticks / (double)MAX(1, group->ticks);
    group->widest_spread =
        fmax(group->widest_spread, ticks * group->n_processes / (double)MAX(1, group->ticks));
    group->typical_process = ticks < least ? process : group->typical_process;
    least = fmin(least, ticks);
    groups->group_of_process[process] = id;
  }
  sl_profile_list_take(&groups->profiles, members->sum);
}

static SlProcessGroups *cut(const Members *members, guint32 limit) {
  guint32 count = members->processes->len;
  g_autofree guint32 *group_of_leaf = g_new(guint32, members->leaves->len);
  guint32 n_groups = sl_hierarchy_cut(members->leaves, limit, group_of_leaf);
  g_autofree guint32 *labels = g_new(guint32, count);
  g_autofree double *sizes = g_new0(double, n_groups);
  for (guint32 i = 0; i < count; i++)
    sizes[group_of_leaf[members->leaf_of_member[i]]]++;
  g_autofree guint32 *numbers = sl_number_by_weight(sizes, n_groups);
  for (guint32 i = 0; i < count; i++)
    labels[i] = numbers[group_of_leaf[members->leaf_of_member[i]]];
  g_autofree guint32 *starts = NULL;
  g_autofree guint32 *order = sl_sort_by_label(labels, count, n_groups, &starts);

  SlProcessGroups *groups = g_new(SlProcessGroups, 1);
  *groups = (SlProcessGroups){n_groups, g_new0(SlProcessGroup, n_groups),
                              g_new(guint32, members->trace->n_processes), sl_profile_list_new()};
  for (guint32 process = 0; process < members->trace->n_processes; process++)
    groups->group_of_process[process] = SL_NONE;
  for (guint32 id = 0; id < n_groups; id++) {
    groups->groups[id].n_processes = starts[id + 1] - starts[id];
    fill_group(members, order + starts[id], id, groups);
  }
  return groups;
}

static gboolean are_all_alike(const SlProcessGroups *groups) {
  for (guint32 id = 0; id < groups->n_groups; id++)
    if (groups->groups[id].spread > tolerated_spread || groups->groups[id].widest_spread > tolerated_stray)
      return FALSE;
  return TRUE;
}

/* Every distinct class, and then more until each group is alike within itself: load often has no classes. */
static SlProcessGroups *cut_automatically(const Members *members) {
  guint32 limit = 0;
  for (guint i = 0; i < members->leaves->len && limit < MOST_AUTOMATIC_GROUPS; i++)
    limit += (guint32)g_array_index(members->leaves, SlLeaf, i).is_class;
  for (;; limit++) {
    g_autoptr(SlProcessGroups) groups = cut(members, limit);
    if (limit == MOST_AUTOMATIC_GROUPS || are_all_alike(groups))
      return g_steal_pointer(&groups);
  }
}

static char *name_group(const SlTrace *trace, const SlProcessGroups *groups, guint32 id, SlPathSum *sums) {
  if (id == 0)
    return g_strdup(_("usual"));
  sl_path_sum_add(&sums[0], sl_profile_list_get(&groups->profiles, id));
  sl_path_sum_add(&sums[1], sl_profile_list_get(&groups->profiles, 0));
  guint32 chosen = SL_ROOT_PATH;
  double weight = -1, change = 0;
  for (guint32 path = 0; path < trace->n_paths; path++) {
    double own = (double)sl_path_sum_get(&sums[0], path).ticks / groups->groups[id].n_processes -
                 (double)sl_path_sum_get(&sums[1], path).ticks / groups->groups[0].n_processes;
    if (fabs(own) * sl_path_telling_weight(trace, path) > weight) {
      weight = fabs(own) * sl_path_telling_weight(trace, path);
      chosen = path;
      change = own;
    }
  }
  sl_path_sum_reset(&sums[0]);
  sl_path_sum_reset(&sums[1]);
  g_autofree char *amount = sl_format_seconds(fabs(change) * sl_trace_seconds(trace, 1));
  return g_strdup_printf(change >= 0 ? _("%s more in %s") : _("%s less in %s"), amount,
                         sl_path_short_name(trace, chosen));
}

SlProcessGroups *sl_process_groups_new(const SlTrace *trace, const SlFilter *filter, guint32 limit,
                                       SlJob *job, GError **error) {
  g_autoptr(GArray) processes = g_array_new(FALSE, FALSE, sizeof(guint32));
  g_autoptr(GArray) leaves = g_array_new(FALSE, FALSE, sizeof(SlLeaf));
  g_autofree guint32 *leaf_of_member = g_new(guint32, trace->n_processes);
  g_autoptr(SlPathSum) sums = sl_path_sums_new(trace, 2);
  Members members = {trace, sl_profile_list_new(), processes, leaves, leaf_of_member, sums};
  SlProcessGroups *groups = NULL;
  if (sl_profile_processes(trace, filter, &members.profiles, processes, job, error) &&
      (processes->len > 0 ||
       sl_fail(error, SL_ERROR_NOT_MEASURABLE, _("No thread lies in the selection.")))) {
    build_hierarchy(&members, limit);
    groups = limit > 0 ? cut(&members, limit) : cut_automatically(&members);
    for (guint32 id = 0; id < groups->n_groups; id++)
      groups->groups[id].name = name_group(trace, groups, id, sums);
  }
  sl_profile_list_clear(&members.profiles);
  return groups;
}

void sl_process_groups_free(SlProcessGroups *groups) {
  for (guint32 id = 0; id < groups->n_groups; id++)
    g_free(groups->groups[id].name);
  g_free(groups->groups);
  g_free(groups->group_of_process);
  sl_profile_list_clear(&groups->profiles);
  g_free(groups);
}
