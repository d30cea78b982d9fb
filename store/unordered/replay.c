/* Gives the prepared items of one location to the builder. */
#include "store/unordered/private.h"

typedef struct {
  const SlLocation *location;
  const SlUnordered *run;
  SlBuilder *builder;
  GPtrArray *open; /* The calls that have been entered. */
} Replay;

static void give_copy(const Replay *replay, const SlItem *item) {
  const SlEvent *copy = &g_array_index(replay->location->events, SlEvent, item->id);
  SlEvent transfer = *copy;
  transfer.kind = item->is_completion ? SL_EVENT_COMPLETE_TRANSFER : SL_EVENT_TRANSFER;
  transfer.key = (guint64)replay->location->number << 32 | item->id;
  transfer.window = replay->run->device_window;
  transfer.peer = replay->location->process->number;
  sl_builder_event(replay->builder, item->time, &transfer);
}

static void give(const Replay *replay, const SlItem *item) {
  SlBuilder *builder = replay->builder;
  const SlContext *contexts = (SlContext *)replay->run->contexts->data;
  switch (item->kind) {
  case SL_ITEM_ENTER:
    (item->is_resumed ? sl_builder_resume : sl_builder_enter)(builder, item->time, item->id);
    break;
  case SL_ITEM_CALL:
    sl_builder_enter(builder, item->time, item->id);
    break;
  case SL_ITEM_RESUMED_CALL:
    sl_builder_resume(builder, item->time, item->id);
    break;
  case SL_ITEM_CONTEXT_CALL:
    sl_builder_enter_context(builder, item->time, &contexts[item->id]);
    break;
  case SL_ITEM_LEAVE:
    sl_builder_leave(builder, item->time, item->id);
    break;
  case SL_ITEM_COUNTER:
    sl_builder_counter(builder, item->time, item->id, item->value);
    break;
  case SL_ITEM_SAMPLE:
    sl_builder_sample(builder, item->time, &contexts[item->id], item->period);
    break;
  case SL_ITEM_EVENT:
    sl_builder_event(builder, item->time, &g_array_index(replay->location->events, SlEvent, item->id));
    break;
  case SL_ITEM_COPY:
    give_copy(replay, item);
    break;
  default:
    sl_builder_note(builder, item->time);
  }
  if (sl_item_is_call(item))
    g_ptr_array_add(replay->open, (gpointer)item);
}

static const SlItem *top(const Replay *replay) {
  return replay->open->len > 0 ? g_ptr_array_index(replay->open, replay->open->len - 1) : NULL;
}

static void close_through(const Replay *replay, SlTicks time) {
  for (const SlItem *call; (call = top(replay)) && call->end <= time; replay->open->len--)
    sl_builder_leave(replay->builder, call->end, SL_NONE);
}

static gboolean is_mpi(const Replay *replay, const SlItem *call) {
  return call && sl_unordered_region_of(replay->run, call)->activity == SL_ACTIVITY_MPI;
}

/* Where only one side of the tick is an MPI call, its messages go there. */
static SlPhase phase_of(const Replay *replay, const SlItem *item, gboolean ends_mpi, gboolean begins_mpi) {
  if (item->kind != SL_ITEM_EVENT || ends_mpi == begins_mpi ||
      g_array_index(replay->location->events, SlEvent, item->id).kind > SL_EVENT_END_COLLECTIVE)
    return item->phase;
  return ends_mpi ? SL_PHASE_CLOSING : SL_PHASE_OPENING;
}

static void give_call(const Replay *replay, const SlItem *call) {
  close_through(replay, call->time);
  give(replay, call);
}

static void replay_tick(const Replay *replay, const SlItem *first, const SlItem *end) {
  close_through(replay, first->time - 1);
  gboolean ends_mpi = is_mpi(replay, top(replay)), begins_mpi = FALSE;
  for (const SlItem *item = first; item < end; item++)
    begins_mpi |= sl_item_is_call(item) && item->lane == 0 && is_mpi(replay, item);
  for (const SlItem *item = first; item < end; item++)
    if (item->phase == SL_PHASE_OPENING && phase_of(replay, item, ends_mpi, begins_mpi) == SL_PHASE_CLOSING)
      give(replay, item);
  for (const SlItem *item = first; item < end; item++)
    if (item->phase == SL_PHASE_CLOSING && phase_of(replay, item, ends_mpi, begins_mpi) == SL_PHASE_CLOSING)
      give(replay, item);
  close_through(replay, first->time);
  for (const SlItem *item = first; item < end; item++) {
    if (sl_item_is_call(item) && item->lane == 0)
      give_call(replay, item);
    else if (item->phase == SL_PHASE_BETWEEN ||
             (item->phase == SL_PHASE_OPENING && phase_of(replay, item, ends_mpi, begins_mpi) == item->phase))
      give(replay, item);
  }
  for (const SlItem *item = first; item < end; item++)
    if (item->phase == SL_PHASE_CLOSING && phase_of(replay, item, ends_mpi, begins_mpi) == SL_PHASE_OPENING)
      give(replay, item);
}

static void replay_first_lane(const Replay *replay, SlJob *job) {
  const SlItem *items = (SlItem *)replay->location->items->data;
  guint count = replay->location->items->len;
  for (guint first = 0, end = 1, turn = 0; first < count; first = end++, turn++) {
    if ((turn & SL_CANCELLATION_MASK) == 0 && sl_job_is_cancelled(job))
      return;
    if (replay->location->has_marks) {
      give(replay, &items[first]);
      continue;
    }
    while (end < count && items[end].time == items[first].time)
      end++;
    if (end == first + 1 && sl_item_is_call(&items[first]) && items[first].lane == 0)
      give_call(replay, &items[first]);
    else
      replay_tick(replay, &items[first], &items[end]);
  }
  close_through(replay, G_MAXINT64);
}

static int compare_lanes(gconstpointer a, gconstpointer b) {
  return (*(const SlItem *const *)a)->lane - (*(const SlItem *const *)b)->lane;
}

static void replay_other_lanes(const Replay *replay) {
  g_autoptr(GPtrArray) calls = g_ptr_array_new();
  for (guint i = 0; i < replay->location->items->len; i++)
    if (g_array_index(replay->location->items, SlItem, i).lane > 0)
      g_ptr_array_add(calls, &g_array_index(replay->location->items, SlItem, i));
  g_ptr_array_sort(calls, compare_lanes);
  for (guint i = 0, lane = 0; i < calls->len; i++) {
    const SlItem *call = g_ptr_array_index(calls, i);
    if (call->lane != lane) {
      close_through(replay, G_MAXINT64);
      sl_builder_begin_lane(replay->builder);
      lane = call->lane;
    }
    give_call(replay, call);
  }
  close_through(replay, G_MAXINT64);
}

void sl_location_replay(const SlLocation *location, SlBuilder *builder, SlJob *job) {
  g_autoptr(GPtrArray) open = g_ptr_array_new();
  Replay replay = {location, location->process->run, builder, open};
  replay_first_lane(&replay, job);
  if (location->n_lanes > 1 && !sl_job_is_cancelled(job))
    replay_other_lanes(&replay);
}
