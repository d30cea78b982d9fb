#include "importers/paraver/streams.h"

#include "core/order.h"

enum { CUDA_KERNEL = 63000019, OPENCL_KERNEL = 64200000, CUDA_LAUNCH = 1, MEMORY_TRANSFER = 17 };

#define THREAD(prv, index) (&g_array_index((prv)->threads, SlPrvThread, index))

static const SlPrvEvent *events_at(const SlPrvThread *thread, SlTicks time, guint *count) {
  const SlPrvEvent *events = (const SlPrvEvent *)thread->events->data;
  guint first = SL_FIRST_WHERE(i, 0, thread->events->len, events[i].time >= time);
  *count = SL_FIRST_WHERE(i, first, thread->events->len, events[i].time > time) - first;
  return *count ? events + first : NULL;
}

static void make_stream(SlPrvThread *thread, guint64 device) {
  g_autofree char *id = g_strdup_printf("%u", (guint16)device);
  sl_location_set_device(thread->location, id);
  thread->is_stream = TRUE;
}

static gboolean launches_at(const SlPrvThread *thread, SlTicks time) {
  guint count;
  const SlPrvEvent *events = events_at(thread, time, &count);
  for (guint i = 0; i < count; i++)
    if (events[i].type == SL_PRV_CUDA_CALL && events[i].value == CUDA_LAUNCH)
      return TRUE;
  return FALSE;
}

/* The .row file calls them "CUDA-D1.S2-node" or "OpenCL-1-CQ2-node". Without it, the launches tell. */
void sl_prv_find_streams(SlPrv *prv) {
  static const char *const prefixes[] = {"CUDA-D", "HIP-D", "GPU-D", "OpenCL-"};
  for (guint i = 0; i < prv->threads->len; i++) {
    const char *label = sl_prv_thread_label(prv->labels, i);
    for (guint kind = 0; label && kind < G_N_ELEMENTS(prefixes); kind++)
      if (g_str_has_prefix(label, prefixes[kind]))
        make_stream(THREAD(prv, i),
                    *label == 'O' ? 0
                                  : MAX(g_ascii_strtoull(label + strlen(prefixes[kind]), NULL, 10), 1) - 1);
  }
  for (guint i = 0; i < prv->messages->len; i++) {
    const SlPrvMessage *message = &g_array_index(prv->messages, SlPrvMessage, i);
    SlPrvThread *sender = THREAD(prv, message->sender), *receiver = THREAD(prv, message->receiver);
    if (sender->process == receiver->process && sender != receiver && receiver->number > 0 &&
        !receiver->is_stream && !sender->is_stream && launches_at(sender, message->sent))
      make_stream(receiver, 0);
  }
}

/* Newer versions number these types otherwise, and name them "CUDA kernel execution" or the like. */
static gboolean names_kernel(const SlPrv *prv, guint32 type) {
  const char *label = sl_prv_type_label(prv->labels, type);
  return type == CUDA_KERNEL || type == OPENCL_KERNEL ||
         (label && strstr(label, "ernel") && !strstr(label, "line") &&
          sl_prv_has_value_labels(prv->labels, type));
}

/* Sizes of grids, blocks and copies. */
static void add_arguments(const SlPrv *prv, const SlPrvThread *stream, const SlPrvCall *work,
                          const SlPrvEvent *events, guint count) {
  for (guint i = 0; i < count; i++) {
    const char *label = sl_prv_type_label(prv->labels, events[i].type);
    if (!label || events[i].value == 0 || events[i].type < SL_PRV_CUDA_CALL ||
        events[i].type >= SL_PRV_CALLER || sl_prv_has_value_labels(prv->labels, events[i].type))
      continue;
    SlArgument argument = {
        {.unsigned_integer = events[i].value}, sl_unordered_string(prv->run, label), SL_ARGUMENT_UNSIGNED};
    sl_location_arguments(stream->location, work->extent.from, work->region, &argument, 1);
  }
}

static void add_work(const SlPrv *prv, SlPrvMeanings *meanings, SlPrvThread *stream, SlRange extent,
                     gboolean is_copy) {
  guint count;
  const SlPrvEvent *events = events_at(stream, extent.from, &count);
  SlPrvCall work = {extent, SL_NONE};
  for (guint i = 0; !is_copy && i < count && work.region == SL_NONE; i++)
    if (events[i].value != 0 && names_kernel(prv, events[i].type))
      work.region = sl_prv_kernel_region(meanings, &events[i]);
  if (work.region == SL_NONE)
    work.region = is_copy ? sl_unordered_region(prv->run, "GPU copy", SL_ACTIVITY_GPU_COPY)
                          : sl_unordered_region(prv->run, "GPU kernel", SL_ACTIVITY_GPU_KERNEL);
  sl_location_call(stream->location, extent, work.region);
  add_arguments(prv, stream, &work, events, count);
  g_array_append_val(stream->runtime_calls, work);
}

/* A filtered trace may have kept only the events that name the kernels. */
static void add_named_kernels(const SlPrv *prv, SlPrvMeanings *meanings, SlPrvThread *stream) {
  SlTicks start = SL_NO_TIME;
  for (guint i = 0; i < stream->events->len; i++) {
    const SlPrvEvent *event = &g_array_index(stream->events, SlPrvEvent, i);
    if (!names_kernel(prv, event->type))
      continue;
    if (start != SL_NO_TIME && start < event->time)
      add_work(prv, meanings, stream, (SlRange){start, event->time}, FALSE);
    start = event->value != 0 ? event->time : SL_NO_TIME;
  }
}

void sl_prv_translate_stream(const SlPrv *prv, SlPrvMeanings *meanings, SlPrvThread *stream) {
  for (guint i = 0; i < stream->states->len; i++) {
    const SlPrvState *state = &g_array_index(stream->states, SlPrvState, i);
    if ((state->state == SL_PRV_RUNNING || state->state == MEMORY_TRANSFER) &&
        sl_range_length(state->extent) > 0)
      add_work(prv, meanings, stream, state->extent, state->state == MEMORY_TRANSFER);
  }
  if (stream->states->len == 0)
    add_named_kernels(prv, meanings, stream);
}

static guint64 correlate(SlPrv *prv, const SlPrvThread *thread, SlPrvCall *call) {
  if (!call->correlation)
    sl_location_correlate(thread->location, call->extent, call->region,
                          call->correlation = ++prv->n_correlations);
  return call->correlation;
}

gboolean sl_prv_add_launch(SlPrv *prv, const SlPrvMessage *message) {
  gboolean is_to_device = THREAD(prv, message->receiver)->is_stream;
  const SlPrvThread *host = THREAD(prv, is_to_device ? message->sender : message->receiver);
  const SlPrvThread *stream = THREAD(prv, is_to_device ? message->receiver : message->sender);
  /* Where one call ends as the next begins: a message leaves at a start, and arrives at an end, or at the
   * start of a kernel. Only a copy has bytes. */
  SlPrvCall *call = sl_prv_call_at(host, is_to_device ? message->sent : message->received, !is_to_device);
  SlPrvCall *work = sl_prv_call_at(stream, is_to_device ? message->received : message->sent,
                                   is_to_device && message->bytes > 0);
  if (host->is_stream || !call || !work)
    return FALSE;
  if (work->correlation)
    return TRUE;
  sl_location_correlate(stream->location, work->extent, work->region,
                        work->correlation = correlate(prv, host, call));
  if (sl_definitions_region(prv->definitions, work->region)->activity == SL_ACTIVITY_GPU_COPY)
    sl_location_copy(stream->location, work->extent, message->bytes, is_to_device);
  return TRUE;
}

void sl_prv_add_stream_wait(SlPrv *prv, const SlPrvThread *thread, guint64 number) {
  const guint32 *bounds = &g_array_index(prv->first_threads, guint32, thread->process);
  if (number == 0 || number > bounds[1] - bounds[0] || !THREAD(prv, bounds[0] + number - 1)->is_stream)
    return;
  SlPrvCall *call = &g_array_index(thread->runtime_calls, SlPrvCall, thread->runtime_calls->len - 1);
  SlDeviceSync sync = {correlate(prv, thread, call),
                       .awaited_stream = THREAD(prv, bounds[0] + number - 1)->location};
  sl_draft_device_sync(sl_unordered_rank(prv->run, thread->process), &sync);
}
