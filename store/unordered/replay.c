/* Gives the prepared items of one location to the builder. */
#include "store/unordered/private.h"

typedef struct {
  const SlLocation *location;
  const SlUnordered *run;
  SlBuilder *builder;
  GPtrArray *open; /* The calls that have been entered. */
} Replay;

static void give_collective(SlBuilder *builder, SlTicks time, const SlEvent *event) {
  SlCollective collective = {.kind = event->variant,
                             .communicator = event->communicator,
                             .window = event->window,
                             .root = event->peer,
                             .bytes_sent = event->bytes,
                             .bytes_received = event->bytes_received};
  sl_builder_end_collective(builder, time, &collective, event->key);
}

static void give_event(const Replay *replay, SlTicks time, const SlEvent *event) {
  SlBuilder *builder = replay->builder;
  SlEnvelope envelope = {event->peer, event->communicator, event->tag, event->bytes};
  switch (event->kind) {
  case SL_EVENT_SEND:
    sl_builder_send(builder, time, &envelope, event->key);
    break;
  case SL_EVENT_COMPLETE_SEND:
    sl_builder_complete_send(builder, time, event->key);
    break;
  case SL_EVENT_POST:
    sl_builder_post(builder, time, event->key);
    break;
  case SL_EVENT_RECEIVE:
    sl_builder_receive(builder, time, &envelope, event->key);
    break;
  case SL_EVENT_CANCEL:
    sl_builder_cancel(builder, time, event->key);
    break;
  case SL_EVENT_BEGIN_COLLECTIVE:
    sl_builder_begin_collective(builder, time);
    break;
  case SL_EVENT_END_COLLECTIVE:
    give_collective(builder, time, event);
    break;
  case SL_EVENT_FORK:
    sl_builder_fork(builder, time);
    break;
  case SL_EVENT_JOIN:
    sl_builder_join(builder, time);
    break;
  case SL_EVENT_BEGIN_TEAM:
    sl_builder_begin_team(builder, time, (guint32)event->key);
    break;
  case SL_EVENT_END_TEAM:
    sl_builder_end_team(builder, time);
    break;
  case SL_EVENT_ACQUIRE:
    sl_builder_acquire(builder, time, event->key, event->tag);
    break;
  case SL_EVENT_RELEASE:
    sl_builder_release(builder, time, event->key, event->tag);
    break;
  case SL_EVENT_WINDOW_SYNC:
    sl_builder_add_record(
        builder, SL_TABLE_window_syncs,
        &(SlWindowSync){sl_builder_current_call(builder, time), event->window, event->peer, event->variant});
    break;
  case SL_EVENT_TRANSFER:
    sl_builder_transfer(builder,
                        &(SlTransfer){time, 0, event->bytes, event->bytes_received, 0, event->window,
                                      event->peer, event->variant},
                        event->key);
    break;
  case SL_EVENT_COMPLETE_TRANSFER:
    sl_builder_complete_transfer(builder, time, event->key);
    break;
  case SL_EVENT_TASK:
    sl_builder_note(builder, time);
    sl_builder_add_record(builder, SL_TABLE_task_events,
                          &(SlTaskEvent){time, event->key, replay->location->number, event->variant});
    break;
  default:
    sl_builder_thread_event(builder, time, event->variant, event->key);
  }
}

static void give_copy(const Replay *replay, const SlItem *item) {
  const SlEvent *copy = &g_array_index(replay->location->events, SlEvent, item->id);
  guint64 match = (guint64)replay->location->number << 32 | item->id;
  SlTransfer transfer = {.time = item->time,
                         .window = replay->run->device_window,
                         .target = replay->location->process->number,
                         .kind = copy->variant,
                         .bytes_put = copy->bytes,
                         .bytes_got = copy->bytes_received};
  if (item->is_completion)
    sl_builder_complete_transfer(replay->builder, item->time, match);
  else
    sl_builder_transfer(replay->builder, &transfer, match);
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
    give_event(replay, item->time, &g_array_index(replay->location->events, SlEvent, item->id));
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
