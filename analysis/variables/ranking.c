#include "analysis/variables/ranking.h"

#include "analysis/variables/heap.h"

#include <string.h>

enum { CACHE_LINE = 64 };

typedef struct {
  const SlInventory *inventory;
  SlRanking *ranking;
  guint32 *n_sites;
} Tally;

/* The peaks of two sites need not coincide, so their sum is no peak. */
static void add_site_peak(SlRank *rank, guint32 *n_sites, const SlHeapSite *site) {
  rank->weights.amounts[SL_MEASURE_PEAK] = ++*n_sites == 1 ? site->peak_bytes : 0;
  if (*n_sites > 1)
    rank->measures &= ~SL_MEASURE_BIT(SL_MEASURE_PEAK);
}

static void add_use(const SlUse *use, gpointer data) {
  Tally *tally = data;
  SlRanking *ranking = tally->ranking;
  for (gsize at = 0; at < sizeof(SlRank) + CACHE_LINE; at += CACHE_LINE)
    __builtin_prefetch((const char *)&ranking->ranks[use->upcoming] + MIN(at, sizeof(SlRank) - 1), TRUE);
  for (guint i = 0; use->blame && i < use->blame->variables->len; i++) {
    SlUse part = sl_use_of_blamed(use, i);
    sl_weights_add(&ranking->ranks[part.variable].weights, &part);
  }
  for (guint32 id = use->variable; !use->blame && id != use->container;
       id = sl_inventory_variable(tally->inventory, id)->parent) {
    sl_weights_add(&ranking->ranks[id].weights, use);
    if (use->site)
      add_site_peak(&ranking->ranks[id], &tally->n_sites[id], use->site);
  }
  if (use->container == SL_NONE)
    sl_weights_add(&ranking->total.weights, use);
  if (use->site)
    ranking->total.weights.amounts[SL_MEASURE_PEAK] += use->site->bytes_at_peak;
  ranking->has_untimed |= use->time == SL_NO_TIME && !use->block;
}

static void raise_peak(SlRank *rank, guint64 live) {
  guint64 *peak = &rank->weights.amounts[SL_MEASURE_PEAK];
  *peak = MAX(*peak, live);
}

/* `live` is indexed by variable, with the total last. */
static void apply_event(const SlScope *scope, SlHeapEvent event, guint64 *live, SlRanking *peaks) {
  const SlInventory *inventory = scope->inventory;
  const SlBlock *block = sl_inventory_block(inventory, event.block);
  if (!sl_scope_has_block(scope, block))
    return;
  guint64 change = event.is_free ? -block->bytes : block->bytes, *total = &live[inventory->variables->len];
  for (guint32 id = block->variable; id != block->container;
       id = sl_inventory_variable(inventory, id)->parent) {
    live[id] += change;
    if (peaks)
      raise_peak(&peaks->ranks[id], live[id]);
  }
  *total += block->container == SL_NONE ? change : 0;
  if (peaks)
    raise_peak(&peaks->total, *total);
}

static void find_peaks(const SlScope *scope, SlRanking *ranking) {
  const SlInventory *inventory = scope->inventory;
  g_autofree guint64 *live = g_new0(guint64, inventory->variables->len + 1);
  const SlHeapEvent *events = (const SlHeapEvent *)inventory->heap_events->data;
  guint next = sl_heap_events_before(scope), end = sl_heap_events_through(scope);
  for (guint i = 0; i < next; i++)
    apply_event(scope, events[i], live, NULL);
  for (guint32 id = 0; id < inventory->variables->len; id++)
    raise_peak(&ranking->ranks[id], live[id]);
  raise_peak(&ranking->total, live[inventory->variables->len]);
  for (; next < end; next++)
    apply_event(scope, events[next], live, ranking);
}

SlRanking *sl_rank_variables(const SlScope *scope, GError **error) {
  const SlInventory *inventory = scope->inventory;
  g_autoptr(SlRanking) ranking = g_new0(SlRanking, 1);
  ranking->ranks = g_new0(SlRank, inventory->variables->len);
  ranking->total.measures = inventory->measures;
  for (guint32 id = 0; id < inventory->variables->len; id++)
    ranking->ranks[id].measures = sl_inventory_variable(inventory, id)->measures;
  g_autofree guint32 *n_sites = g_new0(guint32, inventory->variables->len);
  Tally tally = {inventory, ranking, n_sites};
  if (!sl_uses_visit(scope, SL_ALL_MEASURES, add_use, &tally, error))
    return NULL;
  find_peaks(scope, ranking);
  return g_steal_pointer(&ranking);
}

void sl_ranking_free(SlRanking *ranking) {
  g_free(ranking->ranks);
  g_free(ranking);
}

typedef struct {
  const SlRanking *ranking;
  const SlInventory *inventory;
  SlMeasure measure;
} Order;

static int compare_variables(gconstpointer a, gconstpointer b, gpointer data) {
  const Order *order = data;
  guint32 i = *(const guint32 *)a, j = *(const guint32 *)b;
  const guint64 *x = order->ranking->ranks[i].weights.amounts, *y = order->ranking->ranks[j].weights.amounts;
  SlMeasure m = order->measure;
  for (SlMeasure next = 0; x[m] == y[m] && next < SL_N_MEASURES; next++)
    m = next;
  if (x[m] != y[m])
    return x[m] < y[m] ? 1 : -1;
  const SlVariable *u = sl_inventory_variable(order->inventory, i),
                   *v = sl_inventory_variable(order->inventory, j);
  return u->depth != v->depth ? (int)u->depth - (int)v->depth : strcmp(u->name, v->name);
}

/* A program has thousands of symbols, so among samples only those that were hit are of interest. */
static gboolean is_worth_a_row(const SlRank *rank, const SlVariable *variable) {
  static const SlWeights nothing;
  if (variable->kind == SL_VARIABLE_STATIC && sl_measures_have(rank->measures, SL_MEASURE_SAMPLES))
    return rank->weights.amounts[SL_MEASURE_SAMPLES] > 0 || rank->weights.amounts[SL_MEASURE_BLAME] > 0;
  return memcmp(&rank->weights, &nothing, sizeof nothing) != 0;
}

GArray *sl_ranking_order(const SlRanking *ranking, const SlInventory *inventory, SlMeasure measure) {
  GArray *ids = g_array_new(FALSE, FALSE, sizeof(guint32));
  g_autofree gboolean *is_needed = g_new0(gboolean, inventory->variables->len);
  for (guint32 id = inventory->variables->len; id-- > 0;) {
    const SlVariable *variable = sl_inventory_variable(inventory, id);
    if (!is_needed[id] && !is_worth_a_row(&ranking->ranks[id], variable))
      continue;
    g_array_append_val(ids, id);
    if (variable->parent != SL_NONE)
      is_needed[variable->parent] = TRUE;
  }
  Order order = {ranking, inventory, measure};
  g_array_sort_with_data(ids, compare_variables, &order);
  return ids;
}

SlMeasure sl_ranking_best_measure(const SlRanking *ranking) {
  for (SlMeasure m = 0; m < SL_N_MEASURES; m++)
    if (sl_measures_have(ranking->total.measures, m) && ranking->total.weights.amounts[m] > 0)
      return m;
  return sl_measures_first(ranking->total.measures);
}

SlChildLists sl_child_lists_new(const SlInventory *inventory, const GArray *order) {
  gsize size = inventory->variables->len * sizeof(guint32);
  SlChildLists lists = {SL_NONE, memset(g_malloc(size), 0xff, size), g_malloc(size)};
  for (guint i = order->len; i-- > 0;) {
    guint32 id = g_array_index(order, guint32, i), parent = sl_inventory_variable(inventory, id)->parent;
    guint32 *head = parent == SL_NONE ? &lists.top : &lists.first[parent];
    lists.next[id] = *head;
    *head = id;
  }
  return lists;
}

void sl_child_lists_clear(SlChildLists *lists) {
  g_free(lists->first);
  g_free(lists->next);
}

static void append_chosen(GArray *ids, const SlChildLists *lists, guint32 first, const gboolean *is_chosen) {
  for (guint32 id = first; id != SL_NONE; id = lists->next[id])
    if (is_chosen[id])
      append_chosen(g_array_append_val(ids, id), lists, lists->first[id], is_chosen);
}

GArray *sl_ranking_tree_order(const SlInventory *inventory, const GArray *order, guint count) {
  g_autofree gboolean *is_chosen = g_new0(gboolean, inventory->variables->len);
  for (guint i = 0, n_chosen = 0; i < order->len && n_chosen < count; i++)
    for (guint32 id = g_array_index(order, guint32, i); id != SL_NONE && !is_chosen[id];
         id = sl_inventory_variable(inventory, id)->parent, n_chosen++)
      is_chosen[id] = TRUE;
  SlChildLists lists = sl_child_lists_new(inventory, order);
  GArray *ids = g_array_new(FALSE, FALSE, sizeof(guint32));
  append_chosen(ids, &lists, lists.top, is_chosen);
  sl_child_lists_clear(&lists);
  return ids;
}
