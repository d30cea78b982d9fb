#include "importers/paraver/phases.h"

#include "core/id-map.h"
#include "core/order.h"

#define PHASE(phases, index) (&g_array_index(phases, SlPrvPhase, index))

/* Some programs use a type as a stack, with a 0 for each value. Two 0s in a row tell. */
static GHashTable *find_stacked_types(const SlPrv *prv, const GArray *events) {
  GHashTable *stacked = sl_id_map_new();
  g_autoptr(GHashTable) depths = sl_id_map_new();
  g_autoptr(GHashTable) ended = sl_id_map_new();
  for (guint i = 0; i < events->len; i++) {
    const SlPrvEvent *event = &g_array_index(events, SlPrvEvent, i);
    if (!sl_prv_is_phase(prv, event->type))
      continue;
    guint32 depth = sl_id_map_get(depths, event->type) + 1;
    if (event->value == 0 && depth > 0 && sl_id_map_get(ended, event->type) == TRUE)
      sl_id_map_set(stacked, event->type, TRUE);
    sl_id_map_set(ended, event->type, event->value == 0);
    sl_id_map_set(depths, event->type, event->value != 0 ? depth : MAX(depth, 1) - 2);
  }
  GHashTableIter types;
  g_hash_table_iter_init(&types, stacked);
  for (gpointer type; g_hash_table_iter_next(&types, &type, NULL);)
    if (sl_id_map_get(depths, GPOINTER_TO_SIZE(type)) != SL_NONE)
      g_hash_table_iter_remove(&types);
  return stacked;
}

/* The phases of a thread and, if there are any, its calls. */
static GArray *list_extents(const SlPrv *prv, SlPrvMeanings *meanings, const GArray *events) {
  GArray *extents = g_array_new(FALSE, FALSE, sizeof(SlPrvPhase));
  g_autoptr(GHashTable) stacked = find_stacked_types(prv, events);
  g_autoptr(GHashTable) open = sl_id_map_new();
  g_autoptr(GArray) outer = g_array_new(FALSE, FALSE, sizeof(guint32));
  for (guint i = 0; i < events->len; i++) {
    const SlPrvEvent *event = &g_array_index(events, SlPrvEvent, i);
    gboolean is_phase = sl_prv_is_phase(prv, event->type);
    if (!is_phase && !sl_prv_is_call(prv, event->type))
      continue;
    gboolean nests =
        is_phase ? sl_id_map_get(stacked, event->type) != SL_NONE : !sl_prv_is_runtime_call(prv, event->type);
    guint32 innermost = sl_id_map_get(open, event->type);
    if (innermost != SL_NONE && (event->value == 0 || !nests)) {
      PHASE(extents, innermost)->extent.to = event->time;
      innermost = g_array_index(outer, guint32, innermost);
    }
    if (event->value != 0) {
      SlPrvPhase phase = {
          {event->time, G_MAXINT64}, event->type, is_phase ? sl_prv_event_region(meanings, event) : SL_NONE};
      g_array_append_val(outer, innermost);
      innermost = g_array_append_val(extents, phase)->len - 1;
    }
    sl_id_map_set(open, event->type, innermost);
  }
  return extents;
}

/* A phase is entered before the calls of its moment. */
static int compare_outer_first(gconstpointer left, gconstpointer right) {
  const SlPrvPhase *a = left, *b = right;
  if (a->extent.from != b->extent.from)
    return SL_COMPARE(a->extent.from, b->extent.from);
  if ((a->region == SL_NONE) != (b->region == SL_NONE))
    return a->region == SL_NONE ? 1 : -1;
  return SL_COMPARE(b->extent.to, a->extent.to);
}

static void find_crossing_types(const SlPrv *prv, const GArray *extents, GHashTable *crossing) {
  g_autoptr(GPtrArray) open = g_ptr_array_new();
  for (guint i = 0; i < extents->len; i++) {
    SlPrvPhase *next = PHASE(extents, i);
    gboolean is_kept = sl_id_map_get(crossing, next->type) == SL_NONE;
    for (; is_kept && open->len > 0; open->len--) {
      const SlPrvPhase *top = g_ptr_array_index(open, open->len - 1);
      if (top->extent.to <= next->extent.from)
        continue;
      gboolean fits = next->extent.to <= top->extent.to;
      if (next->region != SL_NONE && (!fits || sl_prv_is_runtime_call(prv, top->type)))
        is_kept = FALSE;
      if (next->region != SL_NONE || fits || top->region == SL_NONE)
        break;
      sl_id_map_set(crossing, top->type, TRUE);
    }
    if (is_kept)
      g_ptr_array_add(open, next);
    else
      sl_id_map_set(crossing, next->type, TRUE);
  }
}

static void add_label(const SlPrv *prv, const SlPrvThread *thread, const SlPrvPhase *phase) {
  const char *label = sl_prv_type_label(prv->labels, phase->type);
  g_autofree char *name =
      g_strdup_printf("%s (%u), thread %u", label ? label : "Event", phase->type, thread->number);
  SlRange extent = phase->extent;
  if (extent.to == G_MAXINT64)
    extent.to = MAX(extent.from, prv->duration);
  sl_location_call(sl_draft_labels(sl_unordered_rank(prv->run, thread->process), name), extent,
                   phase->region);
}

static void sort_out(const SlPrv *prv, SlPrvThread *thread, GHashTable *crossing) {
  guint n_kept = 0;
  for (guint i = 0; i < thread->phases->len; i++) {
    const SlPrvPhase *phase = PHASE(thread->phases, i);
    if (phase->region != SL_NONE && (thread->is_stream || sl_id_map_get(crossing, phase->type) != SL_NONE))
      add_label(prv, thread, phase);
    else if (phase->region != SL_NONE)
      *PHASE(thread->phases, n_kept++) = *phase;
  }
  g_array_set_size(thread->phases, n_kept);
}

static gboolean has_phases(const SlPrv *prv, const GArray *events) {
  for (guint i = 0; i < events->len; i++)
    if (sl_prv_is_phase(prv, g_array_index(events, SlPrvEvent, i).type))
      return TRUE;
  return FALSE;
}

void sl_prv_find_phases(SlPrv *prv, SlPrvMeanings *meanings) {
  g_autoptr(GHashTable) crossing = sl_id_map_new();
  SlPrvThread *threads = (SlPrvThread *)prv->threads->data;
  for (guint i = 0; i < prv->threads->len; i++) {
    if (!has_phases(prv, threads[i].events))
      continue;
    threads[i].phases = list_extents(prv, meanings, threads[i].events);
    g_array_sort(threads[i].phases, compare_outer_first);
    if (!threads[i].is_stream)
      find_crossing_types(prv, threads[i].phases, crossing);
  }
  for (guint i = 0; i < prv->threads->len; i++)
    if (threads[i].phases)
      sort_out(prv, &threads[i], crossing);
}
