/* Enters, leaves and samples, and the allocations that Score-P attaches to them. */
#include "importers/otf2/events.h"

/* The size and the released address come with the enter, and the new address with the leave. */
static void read_allocator_enter(SlOtf2Stream *stream, SlTicks time, const SlOtf2Hints *hints) {
  SlOtf2Allocator call = {.size = hints->values[SL_OTF2_ALLOCATION_SIZE],
                          .released_address = hints->values[SL_OTF2_ARGUMENT_ADDRESS]};
  call.region = sl_builder_open_call(stream->builder, &call.enter);
  if (call.size)
    g_array_append_val(stream->allocators, call);
  else if (call.released_address)
    sl_builder_deallocate(stream->builder, time, call.released_address);
}

/* What the enter of the open call said. A size without an address, as of MPI_Alloc_mem, ends with its call.
 */
static SlOtf2Allocator take_allocator(SlOtf2Stream *stream) {
  SlOtf2Allocator call = {0};
  call.region = sl_builder_open_call(stream->builder, &call.enter);
  while (stream->allocators->len > 0) {
    SlOtf2Allocator last = g_array_index(stream->allocators, SlOtf2Allocator, stream->allocators->len - 1);
    gboolean is_own = last.enter == call.enter && last.region == call.region;
    if (!is_own && last.enter <= call.enter)
      break;
    g_array_set_size(stream->allocators, stream->allocators->len - 1);
    if (is_own)
      return last;
  }
  return call;
}

static void read_allocator_leave(SlOtf2Stream *stream, SlTicks time, const SlOtf2Hints *hints) {
  SlOtf2Allocator call = take_allocator(stream);
  guint64 address = hints->values[SL_OTF2_RESULT_ADDRESS];
  /* A realloc that fails returns 0, and keeps its block. */
  if (address && call.released_address)
    sl_builder_deallocate(stream->builder, call.enter, call.released_address);
  if (address)
    sl_builder_allocate(stream->builder, time, address,
                        MAX(call.size, hints->values[SL_OTF2_ALLOCATION_SIZE]));
}

/* Once the call is open. */
static void read_enter_attributes(SlOtf2Stream *stream, OTF2_TimeStamp time,
                                  const OTF2_AttributeList *attributes) {
  SlOtf2Hints hints = sl_otf2_read_attributes(stream, time, attributes);
  read_allocator_enter(stream, sl_otf2_ticks(stream, time), &hints);
  sl_otf2_read_device_hints(stream, sl_otf2_ticks(stream, time), &hints);
}

/* While it is still open. */
static void read_leave_attributes(SlOtf2Stream *stream, OTF2_TimeStamp time,
                                  const OTF2_AttributeList *attributes) {
  SlOtf2Hints hints = sl_otf2_read_attributes(stream, time, attributes);
  read_allocator_leave(stream, sl_otf2_ticks(stream, time), &hints);
  sl_otf2_read_device_hints(stream, sl_otf2_ticks(stream, time), &hints);
}

static OTF2_CallbackCode on_enter(SL_OTF2_EVENT, OTF2_RegionRef id) {
  SlOtf2Stream *stream = data;
  guint32 region = sl_otf2_region(stream->archive, id);
  if (G_UNLIKELY(region == SL_NONE))
    return sl_otf2_skip_undefined(stream, time);
  sl_builder_enter(stream->builder, sl_otf2_ticks(stream, time), region);
  if (G_UNLIKELY(sl_otf2_has_attributes(stream, attributes)))
    read_enter_attributes(stream, time, attributes);
  return OTF2_CALLBACK_SUCCESS;
}

static OTF2_CallbackCode on_stream_enter(SL_OTF2_EVENT, OTF2_RegionRef id) {
  sl_otf2_end_copy(data, sl_otf2_ticks(data, time), FALSE);
  on_enter(location, time, position, data, attributes, id);
  sl_otf2_read_stream_enter(data, sl_otf2_ticks(data, time));
  return OTF2_CALLBACK_SUCCESS;
}

static inline OTF2_CallbackCode leave(SlOtf2Stream *stream, OTF2_TimeStamp time,
                                      const OTF2_AttributeList *attributes, guint32 region) {
  if (G_UNLIKELY(region == SL_NONE))
    return sl_otf2_skip_undefined(stream, time);
  if (G_UNLIKELY(stream->allocators->len > 0 || sl_otf2_has_attributes(stream, attributes)))
    read_leave_attributes(stream, time, attributes);
  sl_builder_leave(stream->builder, sl_otf2_ticks(stream, time), region);
  return OTF2_CALLBACK_SUCCESS;
}

static OTF2_CallbackCode on_leave(SL_OTF2_EVENT, OTF2_RegionRef id) {
  return leave(data, time, attributes, sl_otf2_region(((SlOtf2Stream *)data)->archive, id));
}

static const SlOtf2Context *find_context(const SlOtf2Stream *stream, OTF2_CallingContextRef id) {
  return sl_otf2_find(stream->archive->context_ids, stream->archive->contexts, id);
}

/* FALSE if the context is undefined, or its parents lead round in a circle. */
static gboolean unwind(SlOtf2Stream *stream, OTF2_CallingContextRef id, SlContext *context) {
  const SlOtf2Context *innermost = find_context(stream, id);
  if (!innermost)
    return FALSE;
  guint32 most = stream->archive->contexts->len, depth = 0;
  g_array_set_size(stream->scratch_regions, most);
  guint32 *end = &g_array_index(stream->scratch_regions, guint32, most);
  for (const SlOtf2Context *frame = innermost; frame; frame = find_context(stream, frame->parent)) {
    if (depth == most)
      return FALSE;
    *(end - ++depth) = frame->region;
  }
  *context = (SlContext){end - depth, depth, innermost->file, innermost->line};
  return TRUE;
}

static OTF2_CallbackCode on_context_enter(SL_OTF2_EVENT, OTF2_CallingContextRef id,
                                          uint32_t unwind_distance) {
  SlOtf2Stream *stream = data;
  SlContext context;
  if (!unwind(stream, id, &context))
    return sl_otf2_skip_undefined(stream, time);
  sl_builder_enter_context(stream->builder, sl_otf2_ticks(stream, time), &context);
  if (sl_otf2_has_attributes(stream, attributes))
    read_enter_attributes(stream, time, attributes);
  return OTF2_CALLBACK_SUCCESS;
}

static OTF2_CallbackCode on_context_leave(SL_OTF2_EVENT, OTF2_CallingContextRef id) {
  const SlOtf2Context *context = find_context(data, id);
  return leave(data, time, attributes, context ? context->region : SL_NONE);
}

static OTF2_CallbackCode on_sample(SL_OTF2_EVENT, OTF2_CallingContextRef id, uint32_t unwind_distance,
                                   OTF2_InterruptGeneratorRef generator) {
  SlOtf2Stream *stream = data;
  SlContext context;
  if (!unwind(stream, id, &context))
    return sl_otf2_skip_undefined(stream, time);
  const SlTicks *period = sl_otf2_find(stream->archive->period_ids, stream->archive->periods, generator);
  sl_builder_sample(stream->builder, sl_otf2_ticks(stream, time), &context, period ? *period : 0);
  return OTF2_CALLBACK_SUCCESS;
}

void sl_otf2_listen_for_calls(SlOtf2Handlers *handlers) {
  handlers->Enter = on_enter;
  handlers->Leave = on_leave;
  handlers->take_calls = sl_otf2_take_plain_calls;
  handlers->CallingContextEnter = on_context_enter;
  handlers->CallingContextLeave = on_context_leave;
  handlers->CallingContextSample = on_sample;
}

void sl_otf2_listen_for_device_work(SlOtf2Handlers *handlers) {
  handlers->Enter = on_stream_enter;
  handlers->take_calls = NULL;
}
