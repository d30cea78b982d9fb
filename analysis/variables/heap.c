#include "analysis/variables/heap.h"

#include "core/error.h"
#include "core/i18n.h"
#include "core/order.h"

static SlHeapEvent event_at(const SlScope *scope, guint index) {
  return g_array_index(scope->inventory->heap_events, SlHeapEvent, index);
}

static guint count_events_before(const SlScope *scope, SlTicks time) {
  return SL_FIRST_WHERE(i, 0, scope->inventory->heap_events->len,
                        sl_heap_event_time(scope->inventory, event_at(scope, i)) >= time);
}

/* What is freed in the range's first tick is not live within it. */
guint sl_heap_events_before(const SlScope *scope) {
  SlTicks start = sl_filter_range(scope->filter).from;
  guint count = count_events_before(scope, start);
  while (count < scope->inventory->heap_events->len && event_at(scope, count).is_free &&
         sl_heap_event_time(scope->inventory, event_at(scope, count)) == start)
    count++;
  return count;
}

guint sl_heap_events_through(const SlScope *scope) {
  SlTicks end = sl_filter_range(scope->filter).to;
  return count_events_before(scope, end < scope->trace->span.to ? end : end + 1);
}

gboolean sl_scope_has_block(const SlScope *scope, const SlBlock *block) {
  guint count;
  const SlRange *windows = sl_filter_windows(scope->filter, &scope->trace->threads[block->thread], &count);
  guint first = SL_FIRST_WHERE(i, 0, count, windows[i].to > MIN(block->life.from, scope->trace->span.to));
  return first < count && (block->life.to > windows[first].from || block->life.from >= windows[first].from);
}

gboolean sl_heap_has_block(const SlScope *scope, const SlBlock *block) {
  return block->origin == scope->inventory->heap && block->life.from != SL_NO_TIME &&
         block->container == SL_NONE && sl_scope_has_block(scope, block);
}

/* The block of the event, or NULL if it is none of the heap's. `change` wraps around for a free. */
static const SlBlock *read_event(const SlScope *scope, guint index, guint64 *change) {
  SlHeapEvent event = event_at(scope, index);
  const SlBlock *block = sl_inventory_block(scope->inventory, event.block);
  *change = event.is_free ? -block->bytes : block->bytes;
  return sl_heap_has_block(scope, block) ? block : NULL;
}

static void add_site(SlHeap *heap, SlHeapShare *share, const SlHeapSite *site) {
  share->site = site;
  share->n_sites++;
  share->peak_bytes = site->peak_bytes;
  share->bytes_at_peak += site->bytes_at_peak;
  share->lifetimes += (double)site->lifetimes;
  heap->peak_bytes += site->bytes_at_peak;
}

static void add_block(SlHeapShare *share, const SlBlock *block) {
  if (!share->example || sl_block_is_leaked(block))
    share->example = block;
  if (sl_block_is_leaked(block))
    return;
  SlTicks lifetime = sl_range_length(block->life);
  share->shortest = share->n_freed++ ? MIN(share->shortest, lifetime) : lifetime;
  share->longest = MAX(share->longest, lifetime);
  share->lifetimes += (double)lifetime;
}

typedef struct {
  const SlScope *scope;
  SlHeap *heap;
} Tally;

static void add_allocation(const SlUse *use, gpointer data) {
  const Tally *tally = data;
  if (!use->site && !sl_heap_has_block(tally->scope, use->block))
    return;
  SlHeapShare *share = &tally->heap->shares[use->variable];
  share->allocations += use->amounts[SL_MEASURE_ALLOCATIONS];
  share->allocated_bytes += use->amounts[SL_MEASURE_ALLOCATED];
  share->leaked_bytes += use->amounts[SL_MEASURE_LEAKED];
  if (use->site)
    add_site(tally->heap, share, use->site);
  else
    add_block(share, use->block);
}

/* Returns the number of events up to the peak. */
static guint find_peaks(const SlScope *scope, SlHeap *heap) {
  guint n_variables = scope->inventory->variables->len, first = sl_heap_events_before(scope), at_peak = first;
  g_autofree guint64 *live = g_new0(guint64, n_variables);
  guint64 total = 0, change;
  const SlBlock *block;
  for (guint i = 0; i < first; i++)
    if ((block = read_event(scope, i, &change))) {
      total += change;
      heap->shares[block->variable].peak_bytes = live[block->variable] += change;
    }
  heap->peak_bytes = total;
  heap->peak_time = sl_filter_range(scope->filter).from;
  for (guint i = first, end = sl_heap_events_through(scope); i < end; i++) {
    if (!(block = read_event(scope, i, &change)))
      continue;
    SlHeapShare *share = &heap->shares[block->variable];
    live[block->variable] += change;
    share->peak_bytes = MAX(share->peak_bytes, live[block->variable]);
    if ((total += change) > heap->peak_bytes) {
      heap->peak_bytes = total;
      heap->peak_time = block->life.from;
      at_peak = i + 1;
    }
  }
  return at_peak;
}

static void share_out_peak(const SlScope *scope, SlHeap *heap) {
  guint64 change;
  for (guint i = 0, end = find_peaks(scope, heap); i < end; i++) {
    const SlBlock *block = read_event(scope, i, &change);
    if (!block)
      continue;
    SlHeapShare *share = &heap->shares[block->variable];
    share->bytes_at_peak += change;
    share->example = share->example ? share->example : block;
  }
}

SlHeap *sl_heap_measure(const SlScope *scope, GError **error) {
  if (!sl_measures_have(scope->inventory->measures, SL_MEASURE_ALLOCATIONS)) {
    sl_fail(
        error, SL_ERROR_NOT_MEASURABLE,
        _("This trace has no allocations. Record them with SCOREP_MEMORY_RECORDING=true or with “valgrind "
          "--tool=dhat”, or attach a table of objects with their lifetimes."));
    return NULL;
  }
  g_autoptr(SlHeap) heap = g_new0(SlHeap, 1);
  heap->shares = g_new0(SlHeapShare, scope->inventory->variables->len);
  heap->peak_time = SL_NO_TIME;
  Tally tally = {scope, heap};
  if (!sl_uses_visit(scope, SL_MEASURE_BIT(SL_MEASURE_ALLOCATIONS), add_allocation, &tally, error))
    return NULL;
  if (!scope->inventory->has_heap_sites)
    share_out_peak(scope, heap);
  return g_steal_pointer(&heap);
}

void sl_heap_free(SlHeap *heap) {
  g_free(heap->shares);
  g_free(heap);
}

typedef struct {
  guint n_series, n_steps;
  guint64 *live;
  double *values;
} History;

static void record_step(const History *history, guint step) {
  for (guint s = 0; s < history->n_series; s++)
    history->values[(gsize)s * history->n_steps + step] = (double)history->live[s];
}

double *sl_heap_history(const SlScope *scope, const guint32 *variables, guint n_variables, guint n_steps) {
  g_autofree guint64 *live = g_new0(guint64, n_variables + 1);
  History history = {n_variables + 1, n_steps, live, g_new(double, (gsize)(n_variables + 1) * n_steps)};
  g_autofree guint *series = g_new(guint, scope->inventory->variables->len);
  for (guint32 id = 0; id < scope->inventory->variables->len; id++)
    series[id] = n_variables;
  for (guint s = 0; s < n_variables; s++)
    series[variables[s]] = s;

  SlRange range = sl_filter_range(scope->filter);
  guint first = sl_heap_events_before(scope), end = sl_heap_events_through(scope), n_begun = 0;
  guint64 total = 0, highest = 0, change;
  for (guint i = 0; i < end; i++) {
    const SlBlock *block = read_event(scope, i, &change);
    if (!block)
      continue;
    guint step = sl_step_of(range, n_steps, sl_heap_event_time(scope->inventory, event_at(scope, i)));
    for (; i >= first && n_begun <= step; n_begun++, highest = total)
      record_step(&history, n_begun);
    live[series[block->variable]] += change;
    total += change;
    if (i >= first && total > highest) {
      highest = total;
      record_step(&history, step);
    }
  }
  for (; n_begun < n_steps; n_begun++)
    record_step(&history, n_begun);
  return history.values;
}
