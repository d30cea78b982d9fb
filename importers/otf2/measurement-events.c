/* Counter values and I/O operations. */
#include "importers/otf2/events.h"

static double metric_value(OTF2_Type type, OTF2_MetricValue value) {
  if (type == OTF2_TYPE_DOUBLE)
    return value.floating_point;
  return type == OTF2_TYPE_INT64 ? (double)value.signed_int : (double)value.unsigned_int;
}

static OTF2_CallbackCode on_metric(SL_OTF2_EVENT, OTF2_MetricRef id, uint8_t n_values, const OTF2_Type *types,
                                   const OTF2_MetricValue *values) {
  SlOtf2Stream *stream = data;
  const SlOtf2Archive *archive = stream->archive;
  const SlOtf2Metric *metric = sl_otf2_find(archive->metric_ids, archive->metrics, id);
  if (!metric || n_values > metric->count ||
      (metric->scope.thread != SL_NONE && metric->process != stream->location->process))
    return sl_otf2_skip_undefined(stream, time);
  for (guint i = 0; i < n_values; i++) {
    guint32 counter = g_array_index(archive->metric_members, guint32, metric->first + i);
    if (counter == SL_NONE)
      return sl_otf2_skip_undefined(stream, time);
    double value =
        metric_value(types[i], values[i]) * g_array_index(archive->counter_scales, double, counter);
    if (metric->scope.thread == SL_NONE && metric->scope.source == SL_NONE)
      sl_builder_counter(stream->builder, sl_otf2_ticks(stream, time), counter, value);
    else
      sl_builder_scoped_counter(stream->builder, sl_otf2_ticks(stream, time), counter, value, metric->scope);
  }
  return OTF2_CALLBACK_SUCCESS;
}

void sl_otf2_listen_for_counters(SlOtf2Handlers *handlers) {
  handlers->Metric = on_metric;
}

static guint64 io_match(OTF2_IoHandleRef handle, guint64 match) {
  return match ^ (guint64)handle << 40;
}

static OTF2_CallbackCode on_io_begin(SL_OTF2_EVENT, OTF2_IoHandleRef id, OTF2_IoOperationMode mode,
                                     OTF2_IoOperationFlag flags, uint64_t requested, uint64_t match) {
  SlOtf2Stream *stream = data;
  const SlOtf2Handle *handle = sl_otf2_find(stream->archive->handle_ids, stream->archive->handles, id);
  SlIoKind kind = SL_IO_FLUSH;
  if (mode != OTF2_IO_OPERATION_MODE_FLUSH)
    kind = mode == OTF2_IO_OPERATION_MODE_READ ? SL_IO_READ : SL_IO_WRITE;
  sl_builder_begin_io(stream->builder, sl_otf2_ticks(stream, time), kind, handle ? handle->file : SL_NONE,
                      handle && handle->is_nested, io_match(id, match));
  if (sl_otf2_has_attributes(stream, attributes))
    sl_otf2_read_attributes(stream, time, attributes);
  return OTF2_CALLBACK_SUCCESS;
}

G_STATIC_ASSERT(OTF2_UNDEFINED_UINT64 == SL_UNKNOWN_BYTES);

static OTF2_CallbackCode on_io_complete(SL_OTF2_EVENT, OTF2_IoHandleRef id, uint64_t bytes, uint64_t match) {
  sl_builder_complete_io(sl_otf2_builder(data), sl_otf2_ticks(data, time), bytes, io_match(id, match));
  return OTF2_CALLBACK_SUCCESS;
}

static OTF2_CallbackCode on_io_issue(SL_OTF2_EVENT, OTF2_IoHandleRef id, uint64_t match) {
  sl_builder_issue_io(sl_otf2_builder(data), sl_otf2_ticks(data, time), io_match(id, match));
  return OTF2_CALLBACK_SUCCESS;
}

static OTF2_CallbackCode on_io_test(SL_OTF2_EVENT, OTF2_IoHandleRef id, uint64_t match) {
  sl_builder_test_io(sl_otf2_builder(data), sl_otf2_ticks(data, time), io_match(id, match));
  return OTF2_CALLBACK_SUCCESS;
}

static OTF2_CallbackCode on_io_cancel(SL_OTF2_EVENT, OTF2_IoHandleRef id, uint64_t match) {
  return on_io_complete(location, time, position, data, attributes, id, 0, match);
}

void sl_otf2_listen_for_io(SlOtf2Handlers *handlers) {
  handlers->IoOperationIssued = on_io_issue;
  handlers->IoOperationTest = on_io_test;
  handlers->IoOperationCancelled = on_io_cancel;
  handlers->IoOperationBegin = on_io_begin;
  handlers->IoOperationComplete = on_io_complete;
}
