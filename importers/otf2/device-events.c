/* Score-P gives a launch no id. It names the stream, or gives the launch and its kernel the id of the call
 * site. Either is a queue, whose kernels run in the order of their launches. */
#include "importers/otf2/events.h"

#define CALL_SITE_QUEUE (G_GUINT64_CONSTANT(1) << 63)

/* NULL outside any call. */
static const SlRegion *open_region(const SlOtf2Stream *stream) {
  SlTicks enter;
  guint32 region = sl_builder_open_call(stream->builder, &enter);
  return region == SL_NONE ? NULL : sl_definitions_region(stream->archive->definitions, region);
}

static gboolean is_kernel(const SlRegion *region) {
  return region && sl_activity_is_gpu_work(region->activity) && region->activity != SL_ACTIVITY_GPU_COPY;
}

void sl_otf2_read_call_site(SlOtf2Stream *stream, SlTicks time, guint64 site) {
  const SlRegion *region = open_region(stream);
  if (region && stream->location->kind == SL_THREAD_CPU)
    sl_builder_launch(stream->builder, time, site | CALL_SITE_QUEUE);
  else if (is_kernel(region))
    sl_builder_launched_work(stream->builder, time, site | CALL_SITE_QUEUE);
}

void sl_otf2_read_stream_enter(SlOtf2Stream *stream, SlTicks time) {
  if (stream->archive->has_launches && is_kernel(open_region(stream)))
    sl_builder_launched_work(stream->builder, time, stream->location->thread);
}

/* Its thread number; SL_NONE unless the hints name a stream of this process. */
static guint32 named_stream(const SlOtf2Stream *stream, const SlOtf2Hints *hints) {
  const SlOtf2Location *named =
      sl_otf2_find(stream->archive->location_ids, stream->archive->locations, hints->values[SL_OTF2_STREAM]);
  return hints->has[SL_OTF2_STREAM] && named && named->process == stream->location->process &&
                 named->kind == SL_THREAD_GPU_STREAM
             ? named->thread
             : SL_NONE;
}

static gboolean launches_kernel(const char *name) {
  return (strstr(name, "Launch") && !strstr(name, "Host")) ||
         (g_str_has_prefix(name, "clEnqueue") && (strstr(name, "Kernel") || strstr(name, "Task")));
}

void sl_otf2_read_device_hints(SlOtf2Stream *stream, SlTicks time, const SlOtf2Hints *hints) {
  if (!hints->has[SL_OTF2_STREAM] && !hints->has[SL_OTF2_DEVICE_EVENT])
    return;
  const SlRegion *region = open_region(stream);
  if (!region || stream->location->kind != SL_THREAD_CPU)
    return;
  guint32 named = named_stream(stream, hints);
  guint64 event = hints->values[SL_OTF2_DEVICE_EVENT];
  if (hints->has[SL_OTF2_DEVICE_EVENT]) {
    if (strstr(region->name, "EventRecord"))
      sl_builder_record_device_event(stream->builder, time, event, named);
    else if (region->role == SL_ROLE_DEVICE_SYNC)
      sl_builder_await_device_event(stream->builder, time, event, SL_NONE);
    else if (strstr(region->name, "WaitEvent") && named != SL_NONE)
      sl_builder_await_device_event(stream->builder, time, event, named);
  } else if (named != SL_NONE && region->role == SL_ROLE_DEVICE_SYNC) {
    sl_builder_await_stream(stream->builder, time, named);
  } else if (named != SL_NONE && launches_kernel(region->name)) {
    sl_builder_launch(stream->builder, time, named);
  }
}

void sl_otf2_begin_copy(SlOtf2Stream *stream, SlTicks time, SlTransferKind kind) {
  sl_otf2_end_copy(stream, time, FALSE);
  const SlRegion *region = open_region(stream);
  if (stream->location->kind != SL_THREAD_GPU_STREAM || (region && sl_activity_is_gpu_work(region->activity)))
    return;
  sl_builder_resume(stream->builder, time, stream->archive->copy_regions[kind == SL_TRANSFER_GET]);
  stream->is_copying = TRUE;
}

void sl_otf2_end_copy(SlOtf2Stream *stream, SlTicks time, gboolean is_complete) {
  if (!stream->is_copying)
    return;
  sl_builder_report(stream->builder, &sl_unfinished_call, !is_complete);
  sl_builder_leave(stream->builder, time, SL_NONE);
  stream->is_copying = FALSE;
}
