/* Turns enters and leaves into calls, where they are out of order or do not nest. */
#include "store/unordered/private.h"

/* While an enter is open, its `end` holds the index of the region's previous open enter. */
enum { NOT_OPEN = -1, DROPPED = G_MAXUINT8 };

typedef struct {
  gint64 latest_open;
  SlTicks latest_enter;
} RegionState;

typedef struct {
  SlLocation *location;
  SlItem *items;
  GArray *stack;       /* Indices of enters, some of them since closed. */
  GHashTable *regions; /* RegionState */
} Pairing;

static gboolean can_be_replayed(const SlLocation *location) {
  g_autoptr(GArray) stack = g_array_new(FALSE, FALSE, sizeof(guint32));
  const SlItem *items = (SlItem *)location->items->data;
  for (guint i = 0; i < location->items->len; i++) {
    if (i > 0 && items[i].time < items[i - 1].time)
      return FALSE;
    if (items[i].kind == SL_ITEM_ENTER) {
      g_array_append_val(stack, items[i].id);
    } else if (items[i].kind == SL_ITEM_LEAVE) {
      if (stack->len == 0 ||
          (items[i].id != SL_NONE && items[i].id != g_array_index(stack, guint32, stack->len - 1)))
        return FALSE;
      g_array_set_size(stack, stack->len - 1);
    }
  }
  return TRUE;
}

static RegionState *state_of(const Pairing *pairing, guint32 region) {
  RegionState *state = g_hash_table_lookup(pairing->regions, GUINT_TO_POINTER(region));
  if (!state) {
    state = g_new(RegionState, 1);
    *state = (RegionState){NOT_OPEN, SL_NO_TIME};
    g_hash_table_insert(pairing->regions, GUINT_TO_POINTER(region), state);
  }
  return state;
}

static void open_call(const Pairing *pairing, guint index) {
  RegionState *state = state_of(pairing, pairing->items[index].id);
  pairing->items[index].end = state->latest_open;
  state->latest_open = index;
  g_array_append_val(pairing->stack, index);
}

static void close_call(const Pairing *pairing, SlItem *enter, SlTicks time) {
  state_of(pairing, enter->id)->latest_open = enter->end;
  sl_unordered_make_call(pairing->location->process->run, enter, SL_ITEM_CALL, time);
}

static gboolean close_top(const Pairing *pairing, SlTicks time) {
  while (pairing->stack->len > 0) {
    SlItem *top = &pairing->items[g_array_index(pairing->stack, guint, pairing->stack->len - 1)];
    g_array_set_size(pairing->stack, pairing->stack->len - 1);
    if (top->kind == SL_ITEM_ENTER) {
      close_call(pairing, top, time);
      return TRUE;
    }
  }
  return FALSE;
}

static void apply_leave(const Pairing *pairing, SlItem *leave) {
  gint64 open = state_of(pairing, leave->id)->latest_open;
  leave->kind = DROPPED;
  if (open != NOT_OPEN) {
    close_call(pairing, &pairing->items[open], leave->time);
  } else if (close_top(pairing, leave->time)) {
    pairing->location->n_unmatched += leave->id != SL_NONE;
  } else {
    pairing->location->n_unmatched++;
    *leave = (SlItem){leave->time, .kind = SL_ITEM_NOTE, .phase = SL_PHASE_BETWEEN};
  }
}

/* Within a tick, earlier calls end first, then new ones begin, and then those of no length end. */
static void pair_tick(const Pairing *pairing, guint first, guint end) {
  SlItem *items = pairing->items;
  for (guint i = first; i < end; i++) {
    if (items[i].kind == SL_ITEM_ENTER)
      state_of(pairing, items[i].id)->latest_enter = items[i].time;
    else if (items[i].kind == SL_ITEM_LEAVE && state_of(pairing, items[i].id)->latest_open != NOT_OPEN)
      apply_leave(pairing, &items[i]);
  }
  for (guint i = first; i < end; i++)
    if (items[i].kind == SL_ITEM_LEAVE && items[i].id != SL_NONE &&
        state_of(pairing, items[i].id)->latest_enter != items[i].time)
      apply_leave(pairing, &items[i]);
  for (guint i = first; i < end; i++) {
    if (items[i].kind == SL_ITEM_ENTER)
      open_call(pairing, i);
    else if (items[i].kind == SL_ITEM_LEAVE && items[i].id == SL_NONE)
      apply_leave(pairing, &items[i]);
  }
  for (guint i = first; i < end; i++)
    if (items[i].kind == SL_ITEM_LEAVE)
      apply_leave(pairing, &items[i]);
}

static SlTicks last_time(const GArray *items) {
  SlTicks last = SL_NO_TIME;
  for (guint i = 0; i < items->len; i++) {
    const SlItem *item = &g_array_index(items, SlItem, i);
    last = MAX(last, sl_item_is_call(item) ? item->end : item->time);
  }
  return last;
}

void sl_location_pair_marks(SlLocation *location, SlJob *job) {
  if (!location->has_calls && can_be_replayed(location))
    return;
  location->has_marks = FALSE;
  sl_items_sort_by_time(location->items, job);
  g_autoptr(GArray) stack = g_array_new(FALSE, FALSE, sizeof(guint));
  g_autoptr(GHashTable) regions = g_hash_table_new_full(NULL, NULL, NULL, g_free);
  SlItem *items = (SlItem *)location->items->data;
  Pairing pairing = {location, items, stack, regions};
  guint count = location->items->len, kept = 0;
  for (guint first = 0, end = 0; first < count && !sl_job_is_cancelled(job); first = end) {
    while (end < count && items[end].time == items[first].time)
      end++;
    pair_tick(&pairing, first, end);
  }
  for (SlTicks last = last_time(location->items); close_top(&pairing, last);)
    location->n_unfinished++;
  for (guint i = 0; i < count; i++)
    if (items[i].kind != DROPPED)
      items[kept++] = items[i];
  g_array_set_size(location->items, kept);
}
