/* Numbers of any width, packed end to end with the lowest bit first. Each is read and written by one access
 * of 8 bytes, so SL_BITS_SLACK bytes must follow the last. */
#pragma once

#include <glib.h>
#include <string.h>

enum {
  SL_BITS_SLACK = 8,
  SL_MOST_BITS = 56,
};

static inline guint64 sl_load_word(const guint8 *at) {
  guint64 word;
  memcpy(&word, at, sizeof word);
  return GUINT64_FROM_LE(word);
}

static inline void sl_store_word(guint8 *at, guint64 word) {
  word = GUINT64_TO_LE(word);
  memcpy(at, &word, sizeof word);
}

/* `count` is below 64. */
static inline guint64 sl_low_bits(guint64 word, guint count) {
  return word & ((G_GUINT64_CONSTANT(1) << count) - 1);
}

/* The bits from `position` on; the caller cuts them to their width. */
static inline guint64 sl_bits_at(const guint8 *bytes, gsize position) {
  return sl_load_word(bytes + position / 8) >> position % 8;
}

static inline guint sl_bit_width(guint64 number) {
  return number ? 64 - (guint)__builtin_clzll(number) : 0;
}

typedef struct {
  guint8 *at;
  guint64 pending;
  guint n_pending;
} SlBitWriter;

/* `width` is at most SL_MOST_BITS, and `number` fits it. */
static inline void sl_put_bits(SlBitWriter *writer, guint64 number, guint width) {
  guint64 bits = writer->pending | number << writer->n_pending;
  guint count = writer->n_pending + width;
  sl_store_word(writer->at, bits);
  *writer = (SlBitWriter){writer->at + count / 8, bits >> (count & ~7U), count % 8};
}

/* The first byte that holds none of its bits. */
static inline guint8 *sl_bits_end(const SlBitWriter *writer) {
  return writer->at + (writer->n_pending > 0);
}

/* Bytes that grow in an array of guint64, which can hold more of them than a GByteArray. */
typedef struct {
  GArray *words;
  gsize size;
} SlByteSink;

/* Where up to `count` more bytes may be written. Valid until the next call. */
static inline guint8 *sl_sink_reserve(SlByteSink *sink, gsize count) {
  g_array_set_size(sink->words, (guint)((sink->size + count + SL_BITS_SLACK) / 8 + 1));
  return (guint8 *)sink->words->data + sink->size;
}

static inline void sl_sink_advance_to(SlByteSink *sink, const guint8 *end) {
  sink->size = (gsize)(end - (const guint8 *)sink->words->data);
}

/* Adds the slack, and fills up the last word. */
static inline void sl_sink_close(SlByteSink *sink) {
  gsize count = SL_BITS_SLACK + (-sink->size & 7);
  memset(sl_sink_reserve(sink, count), 0, count);
  sink->size += count;
  g_array_set_size(sink->words, (guint)(sink->size / 8));
}
