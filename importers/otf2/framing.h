/* The framing of OTF2's files. A chunk opens with its mark, a byte-order mark, and the numbers of its first
 * and last event. A record is its type, the length of the rest, and the rest. A timestamp or a list of
 * attributes goes before the event that it belongs to. */
#pragma once

#include <glib.h>

enum {
  SL_OTF2_END_OF_CHUNK = 0,
  SL_OTF2_END_OF_FILE = 2,
  SL_OTF2_CHUNK_HEADER = 3,
  SL_OTF2_TIMESTAMP = 5,
  SL_OTF2_ATTRIBUTE_LIST = 6,
  SL_OTF2_FIRST_EVENT_TYPE = 10,
  SL_OTF2_ENTER = 12,
  SL_OTF2_LEAVE = 13,
  SL_OTF2_BIG_ENDIAN_MARK = 0x23,
  SL_OTF2_LITTLE_ENDIAN_MARK = 0x42,
  SL_OTF2_LONG_LENGTH = 0xff,
  SL_OTF2_HEADER_SIZE = 18,
};

/* These events are one number without a length. The number's own size byte does as well, except that 0xff
 * means "undefined" there: Enter, Leave, the records of one MPI request, and the old OpenMP ones. */
static inline gboolean sl_otf2_is_bare_number(guint8 type) {
  return type == SL_OTF2_ENTER || type == SL_OTF2_LEAVE || type == 16 || type == 17 || type == 20 ||
         type == 21 || type == 24 || (type >= 28 && type <= 30);
}
