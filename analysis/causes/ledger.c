#include "analysis/causes/ledger.h"

#include "analysis/waits/path-times.h"

/* From this time on, all the partner's work costs so much more, for waits like this one. */
typedef struct {
  const SlWait *wait;
  SlTicks time;
  SlPrice change;
  gint32 n_opened; /* 1 where a stretch begins, and -1 where it ends. */
} PriceChange;

struct SlLedger {
  const SlTrace *trace;
  const SlWaits *waits;
  SlCosts *costs;
  GHashTable *positions; /* Of the causes, counted from 1. */
  GArray *changes;       /* PriceChange */
};

SlLedger *sl_ledger_new(const SlTrace *trace, const SlWaits *waits, SlCosts *costs) {
  SlLedger *ledger = g_new(SlLedger, 1);
  *ledger = (SlLedger){trace, waits, costs, g_hash_table_new(NULL, NULL),
                       g_array_new(FALSE, FALSE, sizeof(PriceChange))};
  return ledger;
}

static SlCause *find_cause(SlLedger *ledger, guint32 path, guint32 thread) {
  gpointer key = GSIZE_TO_POINTER((gsize)thread * ledger->trace->n_paths + path);
  guint position = GPOINTER_TO_UINT(g_hash_table_lookup(ledger->positions, key));
  if (position == 0) {
    position = g_array_append_vals(ledger->costs->causes, &(SlCause){path, thread}, 1)->len;
    g_hash_table_insert(ledger->positions, key, GUINT_TO_POINTER(position));
  }
  return &g_array_index(ledger->costs->causes, SlCause, position - 1);
}

static SlEffect *find_effect(GArray *effects, SlCause *cause, const SlWait *wait) {
  for (guint32 position = cause->first_effect; position > 0;) {
    SlEffect *known = &g_array_index(effects, SlEffect, position - 1);
    if (known->waiting_path == wait->path && known->pattern == wait->pattern)
      return known;
    position = known->next;
  }
  SlEffect added = {cause->path, cause->thread, wait->path, wait->pattern, .next = cause->first_effect};
  cause->first_effect = g_array_append_val(effects, added)->len;
  return &g_array_index(effects, SlEffect, effects->len - 1);
}

static void book(SlLedger *ledger, const SlWait *wait, SlExcess excess, SlPrice price, SlRange stretch) {
  SlCause *cause = find_cause(ledger, excess.path, excess.thread);
  SlEffect *effect = find_effect(ledger->costs->effects, cause, wait);
  double cost = (price.short_term + price.long_term) * (double)excess.ticks;
  cause->short_term += price.short_term * (double)excess.ticks;
  cause->long_term += price.long_term * (double)excess.ticks;
  effect->cost += cost;
  effect->inferred += wait->is_inferred ? cost : 0;
  if (cost > effect->worst_cost) {
    effect->worst_cost = cost;
    effect->worst = stretch;
  }
  if (cost > cause->worst_cost) {
    cause->worst_cost = cost;
    cause->worst = stretch;
  }
}

void sl_ledger_charge(SlLedger *ledger, const SlWait *wait, const SlDelay *delay, const SlExcess *excesses,
                      guint count, SlPrice price) {
  for (guint i = 0; i < count; i++)
    if (excesses[i].path != SL_NONE)
      book(ledger, wait, excesses[i], price, delay->stretch);
  const PriceChange changes[] = {{wait, delay->stretch.from, price, 1},
                                 {wait, delay->stretch.to, {-price.short_term, -price.long_term}, -1}};
  if (delay->is_all_excess)
    g_array_append_vals(ledger->changes, changes, G_N_ELEMENTS(changes));
}

static int compare_kinds(const SlWait *a, const SlWait *b) {
  if (a->partner_thread != b->partner_thread)
    return SL_COMPARE(a->partner_thread, b->partner_thread);
  if (a->path != b->path)
    return SL_COMPARE(a->path, b->path);
  return a->pattern != b->pattern ? SL_COMPARE(a->pattern, b->pattern)
                                  : SL_COMPARE(a->is_inferred, b->is_inferred);
}

static int compare_changes(gconstpointer left, gconstpointer right) {
  const PriceChange *a = left, *b = right;
  return compare_kinds(a->wait, b->wait) ? compare_kinds(a->wait, b->wait) : SL_COMPARE(a->time, b->time);
}

/* Goes through each stretch once, however many waits it is the cause of. */
static void book_stretches(SlLedger *ledger) {
  g_array_sort(ledger->changes, compare_changes);
  g_autoptr(SlPathTimes) times = ledger->changes->len > 0 ? sl_path_times_new(ledger->trace) : NULL;
  SlPrice price = {0};
  gint32 n_open = 0;
  for (guint i = 0; i + 1 < ledger->changes->len; i++) {
    const PriceChange *change = &g_array_index(ledger->changes, PriceChange, i);
    n_open += change->n_opened;
    price = n_open == 0 ? (SlPrice){0}
                        : (SlPrice){price.short_term + change->change.short_term,
                                    price.long_term + change->change.long_term};
    const SlThread *partner = &ledger->trace->threads[change->wait->partner_thread];
    SlRange stretch = sl_range_intersect((SlRange){change->time, change[1].time}, partner->span);
    if (n_open == 0 || sl_range_length(stretch) == 0)
      continue;
    sl_path_times_clear(times);
    sl_path_times_add_thread(times, partner, stretch, 1);
    sl_path_times_add_waiting(times, ledger->waits, partner, stretch, -1);
    for (guint32 next = 0; next < times->n_paths; next++)
      if (times->ticks[times->paths[next]] != 0)
        book(ledger, change->wait,
             (SlExcess){times->paths[next], partner->index, times->ticks[times->paths[next]]}, price,
             stretch);
  }
}

/* What was booked and taken back again leaves only rounding. */
static void drop_empty(SlCosts *costs) {
  static const double rounding = 1e-9;
  guint n_kept = 0;
  for (guint i = 0; i < costs->causes->len; i++) {
    SlCause cause = g_array_index(costs->causes, SlCause, i);
    cause.short_term = MAX(cause.short_term, 0);
    cause.long_term = MAX(cause.long_term, 0);
    if (cause.short_term + cause.long_term > rounding * cause.worst_cost)
      g_array_index(costs->causes, SlCause, n_kept++) = cause;
  }
  g_array_set_size(costs->causes, n_kept);
  for (guint i = costs->effects->len; i-- > 0;)
    if (g_array_index(costs->effects, SlEffect, i).cost <=
        rounding * g_array_index(costs->effects, SlEffect, i).worst_cost)
      g_array_remove_index_fast(costs->effects, i);
}

static int compare_causes(gconstpointer left, gconstpointer right) {
  const SlCause *a = left, *b = right;
  return a->path != b->path ? SL_COMPARE(a->path, b->path) : SL_COMPARE(a->thread, b->thread);
}

void sl_ledger_close(SlLedger *ledger) {
  book_stretches(ledger);
  drop_empty(ledger->costs);
  g_array_sort(ledger->costs->causes, compare_causes);
  g_hash_table_unref(ledger->positions);
  g_array_unref(ledger->changes);
  g_free(ledger);
}
