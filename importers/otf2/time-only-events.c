/* Records of which the store keeps only the time, or the fact that they occurred. */
#include "core/i18n.h"
#include "importers/otf2/events.h"

static const SlProblemKind undefined_reference = {
    "undefined_reference",
    N_("A record refers to something that the archive does not define, and was skipped.")};
static const SlProblemKind unknown_record = {
    "unknown_record", N_("A record is of a kind that Slackline does not know, and was skipped.")};
static const SlProblemKind buffer_flush = {
    "buffer_flush",
    N_("The tracer stopped the program to write its buffer, which distorts the times and waits nearby.")};
static const SlProblemKind measurement_off = {
    "measurement_off", N_("Measurement was switched off for a while, so calls and messages are missing.")};

static OTF2_CallbackCode note_time(SlOtf2Stream *stream, OTF2_TimeStamp time, const SlProblemKind *problem) {
  if (!stream->builder) {
    stream->stamps = (SlOtf2Stamps){MIN(stream->stamps.first, time), MAX(stream->stamps.last, time)};
    return stream->stops_at_first ? OTF2_CALLBACK_INTERRUPT : OTF2_CALLBACK_SUCCESS;
  }
  sl_builder_note(stream->builder, sl_otf2_ticks(stream, time));
  if (problem)
    sl_builder_report(stream->builder, problem, 1);
  return OTF2_CALLBACK_SUCCESS;
}

OTF2_CallbackCode sl_otf2_skip_undefined(SlOtf2Stream *stream, OTF2_TimeStamp time) {
  return note_time(stream, time, &undefined_reference);
}

static OTF2_CallbackCode on_any(SL_OTF2_EVENT) {
  return note_time(data, time, NULL);
}

static OTF2_CallbackCode on_unknown(SL_OTF2_EVENT) {
  return note_time(data, time, &unknown_record);
}

static OTF2_CallbackCode on_buffer_flush(SL_OTF2_EVENT, OTF2_TimeStamp stop) {
  return note_time(data, time, &buffer_flush);
}

static OTF2_CallbackCode on_measurement(SL_OTF2_EVENT, OTF2_MeasurementMode mode) {
  return note_time(data, time, mode == OTF2_MEASUREMENT_OFF ? &measurement_off : NULL);
}

void sl_otf2_listen_for_times(SlOtf2Handlers *handlers) {
  handlers->Other = on_any;
  handlers->Unknown = on_unknown;
  handlers->BufferFlush = on_buffer_flush;
  handlers->MeasurementOnOff = on_measurement;
}
