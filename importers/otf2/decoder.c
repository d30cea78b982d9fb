#include "importers/otf2/decoder.h"

#include "importers/otf2/cursor.h"

typedef struct SlOtf2Decoder {
  SlOtf2Order order;
  SlOtf2Place place;
  guint64 n_read;
  OTF2_AttributeList *list;
  OTF2_AttributeList *attributes; /* `list` while it holds those of the next event; otherwise NULL. */
} Decoder;

/* Reads a record's length, and returns its end. */
SL_OTF2_INLINE const guint8 *open_record(SlOtf2Cursor *cursor) {
  guint64 length = sl_otf2_take_byte(cursor);
  if (G_UNLIKELY(length == SL_OTF2_LONG_LENGTH))
    length = sl_otf2_take_fixed(cursor, 8);
  return cursor->at + (length <= (guint64)(cursor->end - cursor->at) ? length : sl_otf2_fail(cursor));
}

/* Skips the fields that later versions add. FALSE if the record is damaged. */
SL_OTF2_INLINE gboolean close_record(SlOtf2Cursor *cursor, const guint8 *end) {
  gboolean is_sound = !cursor->has_failed && cursor->at <= end;
  cursor->at = end;
  return is_sound;
}

static OTF2_AttributeValue attribute_value(OTF2_Type type, guint64 bits) {
  if (type == OTF2_TYPE_UINT8 || type == OTF2_TYPE_INT8)
    return (OTF2_AttributeValue){.uint8 = (guint8)bits};
  if (type == OTF2_TYPE_UINT16 || type == OTF2_TYPE_INT16)
    return (OTF2_AttributeValue){.uint16 = (guint16)bits};
  if (type == OTF2_TYPE_UINT64 || type == OTF2_TYPE_INT64 || type == OTF2_TYPE_DOUBLE ||
      type == OTF2_TYPE_LOCATION)
    return (OTF2_AttributeValue){.uint64 = bits};
  return (OTF2_AttributeValue){.uint32 = (guint32)bits};
}

static gboolean decode_attributes(Decoder *decoder, SlOtf2Cursor *cursor) {
  enum { LONGEST_COUNT = 5, LONGEST_ATTRIBUTE = 15 };
  const guint8 *end = open_record(cursor), *start = cursor->at;
  guint64 count = sl_otf2_take_packed(cursor, 4);
  if ((guint64)(end - start) > LONGEST_COUNT + count * LONGEST_ATTRIBUTE)
    return FALSE;
  decoder->attributes = decoder->list;
  for (; count > 0; count--) {
    OTF2_AttributeRef id = sl_otf2_take(cursor, OTF2_TYPE_ATTRIBUTE, decoder->place.corrections);
    OTF2_Type type = sl_otf2_take_byte(cursor);
    OTF2_AttributeValue value = attribute_value(type, sl_otf2_take(cursor, type, decoder->place.corrections));
    if (cursor->has_failed || cursor->at > end ||
        OTF2_AttributeList_AddAttribute(decoder->list, id, type, value) != OTF2_SUCCESS)
      return FALSE;
  }
  return close_record(cursor, end);
}

SL_OTF2_INLINE gboolean end_event(Decoder *decoder, OTF2_CallbackCode outcome) {
  if (G_UNLIKELY(decoder->attributes))
    OTF2_AttributeList_RemoveAllAttributes(g_steal_pointer(&decoder->attributes));
  return outcome == OTF2_CALLBACK_SUCCESS;
}

/* Counts the event, and gives the arguments that every handler begins with. */
#define EVENT decoder->order.location, time, ++decoder->n_read, decoder->order.data, decoder->attributes

static OTF2_CallbackCode ignore(SL_OTF2_EVENT) {
  return OTF2_CALLBACK_SUCCESS;
}

static OTF2_EvtReaderCallback_Unknown or_ignore(OTF2_EvtReaderCallback_Unknown handler) {
  return handler ? handler : ignore;
}

#define HANDLE(Kind, ...)                                                                       \
  end_event(decoder, decoder->order.handlers->Kind ? decoder->order.handlers->Kind(__VA_ARGS__) \
                                                   : or_ignore(decoder->order.handlers->Other)(EVENT))

#define TAKE(index, type) fields[index] = sl_otf2_take(cursor, OTF2_TYPE_##type, decoder->place.corrections)
#define TAKE_0(none)
#define TAKE_1(a) TAKE(0, a)
#define TAKE_2(a, b) TAKE_1(a), TAKE(1, b)
#define TAKE_3(a, b, c) TAKE_2(a, b), TAKE(2, c)
#define TAKE_4(a, b, c, d) TAKE_3(a, b, c), TAKE(3, d)
#define TAKE_5(a, b, c, d, e) TAKE_4(a, b, c, d), TAKE(4, e)
#define TAKE_6(a, b, c, d, e, f) TAKE_5(a, b, c, d, e), TAKE(5, f)

/* Each decode_Kind() begins after the record's first byte, and gives FALSE if the reading is to stop. */
#define DEFINE_DECODER(code, Kind, n_fields, ...)                                                      \
  SL_OTF2_INLINE gboolean decode_##Kind(Decoder *decoder, SlOtf2Cursor *cursor, OTF2_TimeStamp time) { \
    G_GNUC_UNUSED guint64 fields[6];                                                                   \
    const guint8 *end = sl_otf2_is_bare_number(code) ? NULL : open_record(cursor);                     \
    TAKE_##n_fields(__VA_ARGS__);                                                                      \
    return close_record(cursor, sl_otf2_is_bare_number(code) ? cursor->at : end) &&                    \
           HANDLE(Kind, EVENT SL_OTF2_FIELDS_##n_fields(fields));                                      \
  }
SL_OTF2_PLAIN_RECORDS(DEFINE_DECODER)

static gboolean decode_BufferFlush(Decoder *decoder, SlOtf2Cursor *cursor, OTF2_TimeStamp time) {
  const guint8 *end = open_record(cursor);
  OTF2_TimeStamp stop = sl_otf2_global_time(decoder->place.corrections, sl_otf2_take_fixed(cursor, 8));
  return close_record(cursor, end) && HANDLE(BufferFlush, EVENT, stop);
}

static gboolean decode_Metric(Decoder *decoder, SlOtf2Cursor *cursor, OTF2_TimeStamp time) {
  const guint8 *end = open_record(cursor);
  OTF2_MetricRef metric = sl_otf2_take(cursor, OTF2_TYPE_METRIC, decoder->place.corrections);
  guint8 count = sl_otf2_take_byte(cursor);
  OTF2_Type types[G_MAXUINT8];
  OTF2_MetricValue values[G_MAXUINT8];
  for (guint i = 0; i < count; i++) {
    types[i] = sl_otf2_take_byte(cursor);
    values[i].unsigned_int = sl_otf2_take_packed(cursor, 8);
  }
  return close_record(cursor, end) && HANDLE(Metric, EVENT, metric, count, types, values);
}

static gboolean decode_ProgramBegin(Decoder *decoder, SlOtf2Cursor *cursor, OTF2_TimeStamp time) {
  const guint8 *end = open_record(cursor);
  OTF2_StringRef name = sl_otf2_take(cursor, OTF2_TYPE_STRING, decoder->place.corrections);
  guint32 count = sl_otf2_take_packed(cursor, 4);
  if (count > end - cursor->at)
    return FALSE;
  g_autofree OTF2_StringRef *arguments = g_new(OTF2_StringRef, count);
  for (guint32 i = 0; i < count; i++)
    arguments[i] = sl_otf2_take(cursor, OTF2_TYPE_STRING, decoder->place.corrections);
  return close_record(cursor, end) && HANDLE(ProgramBegin, EVENT, name, count, arguments);
}

static gboolean decode_event(Decoder *decoder, SlOtf2Cursor *cursor, guint8 code, OTF2_TimeStamp time) {
  switch (code) {
#define DISPATCH(code, Kind, ...) \
  case code:                      \
    return decode_##Kind(decoder, cursor, time);
    SL_OTF2_RECORDS(DISPATCH)
  default:
    return close_record(cursor, open_record(cursor)) &&
           end_event(decoder, or_ignore(decoder->order.handlers->Unknown)(EVENT));
  }
}

gboolean sl_otf2_decode_chunk(SlOtf2Decoder *decoder, const guint8 *chunk, gsize size) {
  if (size < SL_OTF2_HEADER_SIZE || chunk[0] != SL_OTF2_CHUNK_HEADER ||
      (chunk[1] != SL_OTF2_LITTLE_ENDIAN_MARK && chunk[1] != SL_OTF2_BIG_ENDIAN_MARK))
    return FALSE;
  const SlOtf2Order *order = &decoder->order;
  SlOtf2Place *place = &decoder->place;
  SlOtf2Cursor *cursor = &place->cursor;
  *cursor = (SlOtf2Cursor){chunk + SL_OTF2_HEADER_SIZE, chunk + size, chunk[1] == SL_OTF2_BIG_ENDIAN_MARK};
  while (decoder->n_read < order->n_wanted) {
    if (order->handlers->take_calls && !cursor->is_big_endian && !decoder->attributes)
      decoder->n_read +=
          order->handlers->take_calls(order->data, place, order->n_wanted - decoder->n_read - 1);
    guint8 code = sl_otf2_take_code(cursor, &place->local_time);
    if (cursor->has_failed || code == SL_OTF2_END_OF_FILE)
      return FALSE;
    if (code == SL_OTF2_END_OF_CHUNK)
      return TRUE;
    if (code == SL_OTF2_ATTRIBUTE_LIST
            ? !decode_attributes(decoder, cursor)
            : !decode_event(decoder, cursor, code,
                            sl_otf2_global_time(place->corrections, place->local_time)))
      return FALSE;
  }
  return FALSE;
}

SlOtf2Decoder *sl_otf2_decoder_new(const SlOtf2Order *order, SlOtf2Corrections *corrections) {
  Decoder decoder = {*order, {.corrections = corrections}, .list = OTF2_AttributeList_New()};
  return g_memdup2(&decoder, sizeof decoder);
}

void sl_otf2_decoder_free(SlOtf2Decoder *decoder) {
  OTF2_AttributeList_Delete(decoder->list);
  g_free(decoder);
}

guint64 sl_otf2_decoder_count(const SlOtf2Decoder *decoder) {
  return decoder->n_read;
}
