#include "analysis/clustering/sparse-profiles.h"

SlPathSum *sl_path_sums_new(const SlTrace *trace, guint count) {
  SlPathSum *sums = g_new0(SlPathSum, count + 1);
  for (guint i = 0; i < count; i++)
    sums[i] = (SlPathSum){g_new0(guint32, trace->n_paths), g_new(SlPathTime, trace->n_paths)};
  return sums;
}

void sl_path_sums_free(SlPathSum *sums) {
  for (SlPathSum *sum = sums; sum->slots; sum++) {
    g_free(sum->slots);
    g_free(sum->entries);
  }
  g_free(sums);
}

void sl_path_sum_add(SlPathSum *sum, SlSparseProfile times) {
  for (guint32 i = 0; i < times.count; i++) {
    SlPathTime *entry = sl_path_sum_entry(sum, times.entries[i].path);
    entry->visits += times.entries[i].visits;
    entry->ticks += times.entries[i].ticks;
  }
}

void sl_path_sum_reset(SlPathSum *sum) {
  for (guint32 i = 0; i < sum->count; i++)
    sum->slots[sum->entries[i].path] = 0;
  sum->count = 0;
}

SlProfileList sl_profile_list_new(void) {
  return (SlProfileList){g_array_new(FALSE, FALSE, sizeof(SlPathTime)),
                         g_array_new(FALSE, FALSE, sizeof(guint))};
}

void sl_profile_list_clear(SlProfileList *list) {
  g_clear_pointer(&list->entries, g_array_unref);
  g_clear_pointer(&list->ends, g_array_unref);
}

void sl_profile_list_put_aside(SlProfileList *list, SlScratch *scratch) {
  list->aside = sl_scratch_take(scratch, g_steal_pointer(&list->entries));
}

void sl_profile_list_take(SlProfileList *list, SlPathSum *sum) {
  g_array_append_vals(list->entries, sum->entries, sum->count);
  g_array_append_val(list->ends, list->entries->len);
  sl_path_sum_reset(sum);
}

/* For each entry of `sum`, which holds all the profiles, the feature that it gets, or 0. */
static guint8 *choose_features(const SlProfileList *list, guint first, const SlPathSum *sum) {
  g_autofree double *scatter = g_new(double, sum->count);
  for (guint32 i = 0; i < sum->count; i++)
    scatter[i] = -(double)sum->entries[i].ticks * (double)sum->entries[i].ticks / list->ends->len;
  for (guint i = 0; i < list->entries->len; i++) {
    const SlPathTime *entry = &g_array_index(list->entries, SlPathTime, i);
    scatter[sum->slots[entry->path] - 1] += (double)entry->ticks * (double)entry->ticks;
  }
  guint8 *chosen = g_new0(guint8, sum->count);
  for (guint feature = first; feature < MIN(SL_N_FEATURES, first + sum->count); feature++) {
    guint32 widest = SL_NONE;
    for (guint32 i = 0; i < sum->count; i++)
      if (!chosen[i] && (widest == SL_NONE || scatter[i] > scatter[widest]))
        widest = i;
    chosen[widest] = (guint8)feature;
  }
  return chosen;
}

void sl_profile_list_describe(const SlProfileList *list, guint first, SlFeatures *features, SlPathSum *sum) {

  for (guint i = 0; i < list->ends->len; i++)
    sl_path_sum_add(sum, sl_profile_list_get(list, i));
  double total = (double)sl_sparse_profile_total((SlSparseProfile){sum->entries, sum->count});
  double scale = total > 0 ? list->ends->len / total : 0;
  g_autofree guint8 *chosen = choose_features(list, first, sum);
  for (guint i = 0; i < list->ends->len; i++) {
    SlSparseProfile times = sl_profile_list_get(list, i);
    for (guint32 j = 0; j < times.count; j++) {
      guint feature = chosen[sum->slots[times.entries[j].path] - 1];
      if (feature)
        features[i].at[feature] = (float)((double)times.entries[j].ticks * scale);
    }
  }
  sl_path_sum_reset(sum);
}
