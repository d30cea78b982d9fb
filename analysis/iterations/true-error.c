#include "analysis/iterations/true-error.h"

#include "analysis/clustering/labels.h"

#include <math.h>

typedef struct {
  const SlGrove *grove;
  const guint32 *starts; /* Of each leaf's members. */
  GArray *entries;       /* The SlPathTime of all members, leaf by leaf. */
  guint32 *entry_starts;
  SlPathSum *sum;
} Leaves;

static const SlLeaf *leaf_at(const SlGrove *grove, guint32 index) {
  return &g_array_index(grove->leaves, SlLeaf, index);
}

/* The leaves of the cluster that `head` stands for at `limit`. Those of one set are adjacent. */
static GArray *leaves_of(const SlGrove *grove, guint32 head, guint32 limit) {
  GArray *found = g_array_new(FALSE, FALSE, sizeof(guint32));
  g_array_append_val(found, head);
  for (guint32 leaf = head + 1; leaf < grove->leaves->len && leaf_at(grove, leaf)->parent != SL_NONE;
       leaf++) {
    guint32 top = leaf;
    while (leaf_at(grove, top)->rank > limit)
      top = leaf_at(grove, top)->parent;
    if (top == head)
      g_array_append_val(found, leaf);
  }
  return found;
}

static double error_of(const Leaves *all, guint32 head, guint32 limit) {
  g_autoptr(GArray) array = leaves_of(all->grove, head, limit);
  const guint32 *leaves = (const guint32 *)array->data;
  SlPathSum *sum = all->sum;
  guint32 count = 0;
  for (guint i = 0; i < array->len; i++) {
    sl_path_sum_add(sum, sl_profile_list_get(&all->grove->leaf_profiles, leaves[i]));
    count += all->starts[leaves[i] + 1] - all->starts[leaves[i]];
  }
  g_autofree double *means = g_new(double, sum->count + 1);
  for (guint32 i = 0; i < sum->count; i++)
    means[i + 1] = (double)sum->entries[i].ticks / count;
  /* As much lies below a mean as above it, so paths that an iteration lacks need no visit. */
  const SlPathTime *entries = (const SlPathTime *)all->entries->data;
  double above = 0;
  for (guint i = 0; i < array->len; i++)
    for (guint32 at = all->entry_starts[leaves[i]]; at < all->entry_starts[leaves[i] + 1]; at++) {
      double excess = (double)entries[at].ticks - means[sum->slots[entries[at].path]];
      above += excess + fabs(excess);
    }
  sl_path_sum_reset(sum);
  return above;
}

static void sum_leaves(SlGrove *grove, const SlProfileList *profiles, const guint32 *members,
                       const Leaves *all) {
  grove->leaf_profiles = sl_profile_list_new();
  for (guint32 leaf = 0; leaf < grove->leaves->len; leaf++) {
    for (guint32 member = all->starts[leaf]; member < all->starts[leaf + 1]; member++) {
      SlSparseProfile times = sl_profile_list_get(profiles, members[member]);
      sl_path_sum_add(all->sum, times);
      g_array_append_vals(all->entries, times.entries, times.count);
    }
    all->entry_starts[leaf + 1] = all->entries->len;
    grove->total += (double)sl_sparse_profile_total((SlSparseProfile){all->sum->entries, all->sum->count});
    sl_profile_list_take(&grove->leaf_profiles, all->sum);
  }
}

void sl_grove_measure_errors(SlGrove *grove, const SlProfileList *profiles, SlPathSum *sum) {
  guint32 n_leaves = grove->leaves->len;
  g_autofree guint32 *starts = NULL;
  g_autofree guint32 *members =
      sl_sort_by_label(grove->leaf_of_iteration, profiles->ends->len, n_leaves, &starts);
  g_autoptr(GArray) entries = g_array_sized_new(FALSE, FALSE, sizeof(SlPathTime), profiles->entries->len);
  g_autofree guint32 *entry_starts = g_new0(guint32, n_leaves + 1);
  Leaves all = {grove, starts, entries, entry_starts, sum};
  sum_leaves(grove, profiles, members, &all);

  g_autofree double *error_of_head = g_new(double, n_leaves);
  guint32 splits[SL_MOST_CLUSTERS], n_splits = 0;
  double error = 0;
  for (guint32 leaf = 0; leaf < n_leaves; leaf++)
    if (leaf_at(grove, leaf)->parent == SL_NONE) {
      error_of_head[leaf] = error_of(&all, leaf, grove->n_sets);
      error += error_of_head[leaf];
    } else if (leaf_at(grove, leaf)->rank != SL_NONE) {
      splits[leaf_at(grove, leaf)->rank - grove->n_sets - 1] = leaf;
      n_splits++;
    }
  grove->errors = g_array_new(FALSE, FALSE, sizeof(double));
  g_array_append_val(grove->errors, error);
  for (guint32 i = 0; i < n_splits; i++) {
    guint32 leaf = splits[i], parent = leaf_at(grove, leaf)->parent, limit = grove->n_sets + i + 1;
    error -= error_of_head[parent];
    error_of_head[parent] = error_of(&all, parent, limit);
    error_of_head[leaf] = error_of(&all, leaf, limit);
    error = fmax(0, error + error_of_head[parent] + error_of_head[leaf]);
    g_array_append_val(grove->errors, error);
  }
}

double sl_grove_error(const SlGrove *grove, guint32 limit) {
  if (!grove->errors)
    return 0;
  return g_array_index(grove->errors, double,
                       MIN(MAX(limit, grove->n_sets) - grove->n_sets, grove->errors->len - 1));
}
