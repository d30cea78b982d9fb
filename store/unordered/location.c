#include "store/unordered/private.h"

SlLocation *sl_location_new(SlDraft *process, SlLocationKind kind, const char *id) {
  SlLocation *location = g_new(SlLocation, 1);
  *location = (SlLocation){
      process,     kind, id, .items = g_array_new(FALSE, FALSE, sizeof(SlItem)), .first_fork = G_MAXINT64,
      .n_lanes = 1};
  location->serial = process->by_serial->len;
  g_ptr_array_add(process->by_serial, location);
  g_ptr_array_add(process->locations, location);
  return location;
}

void sl_location_free(gpointer location) {
  SlLocation *freed = location;
  g_clear_pointer(&freed->items, g_array_unref);
  g_clear_pointer(&freed->events, g_array_unref);
  g_clear_pointer(&freed->correlated, g_array_unref);
  g_free(freed);
}

void sl_location_set_name(SlLocation *location, const char *name) {
  if (!location->name)
    location->name = sl_unordered_keep_name(location->process->run, name);
}

void sl_location_set_device(SlLocation *location, const char *device) {
  if (!location->device)
    location->device = sl_unordered_keep_name(location->process->run, device);
}

static guint append(SlLocation *location, SlItem item) {
  return g_array_append_val(location->items, item)->len - 1;
}

static guint append_call(SlLocation *location, SlItemKind kind, SlRange extent, guint32 id) {
  SlItem item = {.time = extent.from, .id = id};
  sl_unordered_make_call(location->process->run, &item, kind, extent.to);
  location->has_calls = TRUE;
  return append(location, item);
}

void sl_location_call(SlLocation *location, SlRange extent, guint32 region) {
  append_call(location, SL_ITEM_CALL, extent, region);
}

void sl_location_resumed_call(SlLocation *location, SlRange extent, guint32 region) {
  append_call(location, SL_ITEM_RESUMED_CALL, extent, region);
}

void sl_location_call_aside(SlLocation *location, SlRange extent, guint32 region, guint lane) {
  guint index = append_call(location, SL_ITEM_CALL, extent, region);
  g_array_index(location->items, SlItem, index).lane = (guint16)(lane + 1);
}

guint sl_location_open_call(SlLocation *location, SlTicks time, guint32 region) {
  return append_call(location, SL_ITEM_CALL, (SlRange){time, time}, region);
}

guint sl_location_open_context(SlLocation *location, SlTicks time, guint32 context) {
  return append_call(location, SL_ITEM_CONTEXT_CALL, (SlRange){time, time}, context);
}

void sl_location_close_call(SlLocation *location, guint handle, SlTicks time) {
  g_array_index(location->items, SlItem, handle).end = time;
}

void sl_location_enter(SlLocation *location, SlTicks time, guint32 region) {
  location->has_marks = TRUE;
  append(location, (SlItem){time, .id = region, .kind = SL_ITEM_ENTER});
}

void sl_location_resume(SlLocation *location, SlTicks time, guint32 region) {
  location->has_marks = TRUE;
  append(location, (SlItem){time, .is_resumed = TRUE, .id = region, .kind = SL_ITEM_ENTER});
}

void sl_location_leave(SlLocation *location, SlTicks time, guint32 region) {
  location->has_marks = TRUE;
  append(location, (SlItem){time, .id = region, .kind = SL_ITEM_LEAVE});
}

void sl_location_note(SlLocation *location, SlTicks time) {
  append(location, (SlItem){time, .kind = SL_ITEM_NOTE, .phase = SL_PHASE_BETWEEN});
}

void sl_location_counter(SlLocation *location, SlTicks time, guint32 counter, double value) {
  append(location,
         (SlItem){time, .value = value, .id = counter, .kind = SL_ITEM_COUNTER, .phase = SL_PHASE_BETWEEN});
}

void sl_location_sample(SlLocation *location, SlTicks time, guint32 context, SlTicks period) {
  append(location,
         (SlItem){time, .period = period, .id = context, .kind = SL_ITEM_SAMPLE, .phase = SL_PHASE_OPENING});
}

static SlPhase phase_of(SlEventKind kind) {
  switch (kind) {
  case SL_EVENT_SEND:
  case SL_EVENT_POST:
  case SL_EVENT_BEGIN_COLLECTIVE:
  case SL_EVENT_RELEASE:
  case SL_EVENT_TRANSFER:
  case SL_EVENT_COMPLETE_TRANSFER:
    return SL_PHASE_OPENING;
  case SL_EVENT_TASK:
  case SL_EVENT_FORK:
  case SL_EVENT_JOIN:
  case SL_EVENT_BEGIN_TEAM:
  case SL_EVENT_END_TEAM:
    return SL_PHASE_BETWEEN;
  default:
    return SL_PHASE_CLOSING;
  }
}

static guint32 keep_event(SlLocation *location, const SlEvent *event) {
  if (!location->events)
    location->events = g_array_new(FALSE, FALSE, sizeof(SlEvent));
  return g_array_append_vals(location->events, event, 1)->len - 1;
}

void sl_location_event(SlLocation *location, SlTicks time, const SlEvent *event) {
  if (event->kind == SL_EVENT_FORK)
    location->first_fork = MIN(location->first_fork, time);
  append(location, (SlItem){time, .id = keep_event(location, event), .kind = SL_ITEM_EVENT,
                            .phase = phase_of(event->kind)});
}

void sl_location_copy(SlLocation *location, SlRange extent, guint64 bytes, gboolean is_to_device) {
  location->process->run->has_copies = TRUE;
  SlEvent copy = {.bytes = is_to_device ? 0 : bytes,
                  .bytes_received = is_to_device ? bytes : 0,
                  .variant = is_to_device ? SL_TRANSFER_GET : SL_TRANSFER_PUT};
  append(location, (SlItem){extent.from, .id = keep_event(location, &copy), .kind = SL_ITEM_COPY,
                            .phase = SL_PHASE_OPENING});
  if (extent.to != SL_NO_TIME)
    append(location,
           (SlItem){extent.to, .is_completion = TRUE, .id = location->events->len - 1, .kind = SL_ITEM_COPY,
                    .phase = extent.to > extent.from ? SL_PHASE_CLOSING : SL_PHASE_OPENING});
}

void sl_location_correlate(SlLocation *location, SlRange extent, guint32 region, guint64 correlation) {
  if (!location->correlated)
    location->correlated = g_array_new(FALSE, FALSE, sizeof(SlCorrelated));
  SlCorrelated call = {correlation, extent, region, location->serial};
  g_array_append_val(location->correlated, call);
}

void sl_location_arguments(SlLocation *location, SlTicks enter, guint32 region, const SlArgument *arguments,
                           guint count) {
  if (count > 0)
    sl_argument_log_add(sl_draft_arguments(location->process), (SlCallKey){enter, location->serial, region},
                        arguments, count);
}

char *sl_location_title(const SlLocation *location) {
  if (location->name)
    return g_strdup(location->name);
  if (location->labelled) {
    g_autofree char *stream = sl_location_title(location->labelled);
    return g_strconcat(stream, ", labels", NULL);
  }
  if (location->kind == SL_LOCATION_LABELS)
    return g_strdup(location->id);
  if (!location->device)
    return *location->id ? g_strdup_printf("Thread %s", location->id) : g_strdup("Thread 0");
  const char *prefix = g_ascii_isdigit(*location->device) ? "GPU " : *location->device ? "" : "GPU";
  return *location->id ? g_strdup_printf("%s%s, stream %s", prefix, location->device, location->id)
                       : g_strconcat(prefix, location->device, NULL);
}

SlLocation *sl_location_labels(SlLocation *stream) {
  if (!stream->labels) {
    g_autofree char *id = g_strjoin("\n", stream->device ? stream->device : "", stream->id, NULL);
    stream->labels = sl_draft_labels(stream->process, id);
    if (stream->labels->kind == SL_LOCATION_LABELS && stream->kind != SL_LOCATION_LABELS)
      stream->labels->labelled = stream;
  }
  return stream->labels;
}
