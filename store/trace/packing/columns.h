/* Packs a table of any plain struct, whose size is a multiple of 4, as columns of 32 bits.
 *
 * In each group of records, a column holds what its values differ by from a guess: nothing, the record
 * before, or a field just before it, as a call's enter is for its leave. Those differences count from their
 * least, and are as wide as the widest needs, or have one of two widths. */
#pragma once

#include "store/trace/packing/bits.h"

void sl_columns_pack(gconstpointer records, gsize count, gsize record_size, SlByteSink *sink);
/* No such table packs into fewer bytes. */
guint64 sl_columns_least_size(guint64 count, gsize record_size);
/* Takes any bytes, followed by the slack. Returns the table's end, or NULL if they are none. */
const guint8 *sl_columns_unpack(const guint8 *at, const guint8 *end, gpointer records, gsize count,
                                gsize record_size);
