/* Reads OTF2's numbers from a chunk, and never past its end. */
#pragma once

#include "importers/otf2/corrections.h"
#include "importers/otf2/framing.h"

#define SL_OTF2_INLINE static inline __attribute__((always_inline))

typedef struct {
  const guint8 *at, *end;
  gboolean is_big_endian;
  gboolean has_room;   /* Whoever sets it has made sure that 8 bytes are left before each read. */
  gboolean has_failed; /* What has been read since then means nothing. */
} SlOtf2Cursor;

/* Where the decoder stands, between two records. */
struct SlOtf2Place {
  SlOtf2Cursor cursor;
  OTF2_TimeStamp local_time;
  SlOtf2Corrections *corrections;
};

SL_OTF2_INLINE guint64 sl_otf2_fail(SlOtf2Cursor *cursor) {
  cursor->has_failed = TRUE;
  return 0;
}

SL_OTF2_INLINE guint8 sl_otf2_take_byte(SlOtf2Cursor *cursor) {
  return G_LIKELY(cursor->has_room || cursor->at < cursor->end) ? *cursor->at++
                                                                : (guint8)sl_otf2_fail(cursor);
}

/* A number of up to 8 bytes. */
SL_OTF2_INLINE guint64 sl_otf2_take_fixed(SlOtf2Cursor *cursor, guint size) {
  static const guint64 masks[] = {
      0, 0xff, 0xffff, 0xffffff, 0xffffffff, 0xffffffffff, 0xffffffffffff, 0xffffffffffffff, G_MAXUINT64};
  guint64 number = 0;
  if (G_LIKELY((cursor->has_room || cursor->end - cursor->at >= 8) && !cursor->is_big_endian)) {
    memcpy(&number, cursor->at, sizeof number);
    cursor->at += size;
    return GUINT64_FROM_LE(number) & masks[size];
  }
  for (guint i = 0; i < size; i++)
    number |= (guint64)sl_otf2_take_byte(cursor) << 8 * (cursor->is_big_endian ? size - 1 - i : i);
  return number;
}

/* A count of bytes, then the number without its leading zeros. The count 0xff stands for all ones. */
SL_OTF2_INLINE guint64 sl_otf2_take_packed(SlOtf2Cursor *cursor, guint width) {
  guint size = sl_otf2_take_byte(cursor);
  if (G_LIKELY(size <= width))
    return sl_otf2_take_fixed(cursor, size);
  return size == G_MAXUINT8 ? G_MAXUINT64 >> (64 - 8 * width) : sl_otf2_fail(cursor);
}

/* The first byte of the next record, after its timestamp if it has one. */
SL_OTF2_INLINE guint8 sl_otf2_take_code(SlOtf2Cursor *cursor, OTF2_TimeStamp *local_time) {
  guint8 code = sl_otf2_take_byte(cursor);
  if (G_UNLIKELY(code != SL_OTF2_TIMESTAMP))
    return code;
  *local_time = sl_otf2_take_fixed(cursor, 8);
  return sl_otf2_take_byte(cursor);
}

/* The types that refer to definitions come in the order of their maps. */
G_STATIC_ASSERT(OTF2_MAPPING_STRING == 0 &&
                OTF2_TYPE_LOCATION_GROUP - OTF2_TYPE_STRING == OTF2_MAPPING_LOCATION_GROUP);

/* The bits of a value. An id comes as the global one. */
SL_OTF2_INLINE guint64 sl_otf2_take(SlOtf2Cursor *cursor, OTF2_Type type,
                                    const SlOtf2Corrections *corrections) {
  switch (type) {
  case OTF2_TYPE_UINT8:
  case OTF2_TYPE_INT8:
    return sl_otf2_take_byte(cursor);
  case OTF2_TYPE_UINT16:
  case OTF2_TYPE_INT16:
    return sl_otf2_take_fixed(cursor, 2);
  case OTF2_TYPE_FLOAT:
    return sl_otf2_take_fixed(cursor, 4);
  case OTF2_TYPE_DOUBLE:
    return sl_otf2_take_fixed(cursor, 8);
  case OTF2_TYPE_UINT32:
  case OTF2_TYPE_INT32:
    return sl_otf2_take_packed(cursor, 4);
  default:
    if (type < OTF2_TYPE_STRING || type > OTF2_TYPE_LOCATION_GROUP)
      return sl_otf2_take_packed(cursor, 8);
    return sl_otf2_global_id(corrections, type - OTF2_TYPE_STRING,
                             sl_otf2_take_packed(cursor, type == OTF2_TYPE_LOCATION ? 8 : 4));
  }
}
