#include "analysis/variables/breakdown.h"
#include "core/order.h"

#include <stdlib.h>

typedef struct {
  const SlScope *scope;
  SlBreakdown *breakdown;
  GHashTable *index;
  SlKeyFunc key_of;
  gconstpointer data;
  gboolean by_variable;
} Grouping;

static guint hash_key(gconstpointer data) {
  const SlKey *key = data;
  const guint64 odd = 0x9e3779b97f4a7c15;
  return (guint)(((key->first * odd + key->second) * odd) >> 32);
}

static gboolean is_same_key(gconstpointer a, gconstpointer b) {
  return ((const SlKey *)a)->first == ((const SlKey *)b)->first &&
         ((const SlKey *)a)->second == ((const SlKey *)b)->second;
}

static void add_to_group(const Grouping *grouping, SlKey key, const SlUse *use) {
  SlGroup *group = g_hash_table_lookup(grouping->index, &key);
  if (!group) {
    group = g_new(SlGroup, 1);
    *group = (SlGroup){key, .span = {SL_NO_TIME, SL_NO_TIME}};
    g_ptr_array_add(grouping->breakdown->groups, group);
    g_hash_table_add(grouping->index, group);
  }
  sl_weights_add(&group->weights, use);
  if (use->time != SL_NO_TIME && (group->span.from == SL_NO_TIME || use->time < group->span.from))
    group->span.from = use->time;
  group->span.to = MAX(group->span.to, use->time);
}

static void add_use(const SlUse *use, gpointer data) {
  const Grouping *grouping = data;
  SlKey key = {0};
  if (grouping->scope->variable == SL_NONE && use->container != SL_NONE)
    return;
  sl_weights_add(&grouping->breakdown->total, use);
  if (!grouping->key_of(use, grouping->data, &key))
    sl_weights_add(&grouping->breakdown->rest, use);
  else if (!grouping->by_variable)
    add_to_group(grouping, key, use);
  else if (!use->blame)
    add_to_group(grouping, (SlKey){key.first, use->variable}, use);
  else
    for (guint i = 0; i < use->blame->variables->len; i++) {
      SlUse part = sl_use_of_blamed(use, i);
      if (sl_scope_has_variable(grouping->scope, part.variable))
        add_to_group(grouping, (SlKey){key.first, part.variable}, &part);
    }
}

static int compare_keys(gconstpointer a, gconstpointer b) {
  SlKey x = (*(SlGroup *const *)a)->key, y = (*(SlGroup *const *)b)->key;
  return x.first != y.first ? SL_COMPARE(x.first, y.first) : SL_COMPARE(x.second, y.second);
}

SlBreakdown *sl_break_down(const SlScope *scope, SlMeasures measures, SlKeyFunc key_of, gconstpointer data,
                           gboolean by_variable, GError **error) {
  g_autoptr(SlBreakdown) breakdown = g_new0(SlBreakdown, 1);
  breakdown->groups = g_ptr_array_new_with_free_func(g_free);
  g_autoptr(GHashTable) index = g_hash_table_new(hash_key, is_same_key);
  Grouping grouping = {scope, breakdown, index, key_of, data, by_variable};
  if (!sl_uses_visit(scope, measures, add_use, &grouping, error))
    return NULL;
  g_ptr_array_sort(breakdown->groups, compare_keys);
  return g_steal_pointer(&breakdown);
}

void sl_breakdown_free(SlBreakdown *breakdown) {
  g_ptr_array_unref(breakdown->groups);
  g_free(breakdown);
}

const SlGroup *sl_breakdown_find(const SlBreakdown *breakdown, SlKey key) {
  const SlGroup wanted = {key}, *pointer = &wanted;
  SlGroup *const *found = breakdown->groups->len
                              ? bsearch(&pointer, breakdown->groups->pdata, breakdown->groups->len,
                                        sizeof(gpointer), compare_keys)
                              : NULL;
  return found ? *found : NULL;
}

static int compare_weights(gconstpointer a, gconstpointer b, gpointer measure) {
  guint64 x = (*(SlGroup *const *)a)->weights.amounts[GPOINTER_TO_UINT(measure)];
  guint64 y = (*(SlGroup *const *)b)->weights.amounts[GPOINTER_TO_UINT(measure)];
  return (x < y) - (x > y);
}

void sl_breakdown_rank(SlBreakdown *breakdown, SlMeasure measure) {
  g_ptr_array_sort_with_data(breakdown->groups, compare_weights, GUINT_TO_POINTER(measure));
}
