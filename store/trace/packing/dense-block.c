#include "store/trace/packing/dense-block.h"

enum { HIGH_WORD_BITS = 64 };

#define EACH_BYTE(byte) (G_GUINT64_CONSTANT(0x0101010101010101) * (byte))

/* For each byte, the bits that are set in it and below it. Not every processor can count bits. */
static inline guint64 running_counts(guint64 word) {
  word -= word >> 1 & EACH_BYTE(0x55);
  word = (word & EACH_BYTE(0x33)) + (word >> 2 & EACH_BYTE(0x33));
  return ((word + (word >> 4)) & EACH_BYTE(0x0f)) * EACH_BYTE(1);
}

static inline guint count_bits(guint64 word) {
  return (guint)(running_counts(word) >> 56);
}

static inline guint count_bytes_up_to(guint64 bytes, guint most) {
  return (guint)((((EACH_BYTE(most | 0x80) - bytes) >> 7 & EACH_BYTE(1)) * EACH_BYTE(1)) >> 56);
}

/* The place of the set bit that has `rank` others below it. */
static inline guint select_bit(guint64 word, guint rank) {
  guint64 counts = running_counts(word);
  guint place = 8 * count_bytes_up_to(counts, rank);
  guint64 spread = EACH_BYTE(word >> place & 0xff) & G_GUINT64_CONSTANT(0x8040201008040201);
  guint64 in_byte = ((spread + EACH_BYTE(0x7f)) >> 7 & EACH_BYTE(1)) * EACH_BYTE(1);
  return place + count_bytes_up_to(in_byte, rank - (guint)(counts << 8 >> place & 0xff));
}

static inline guint low_width(SlBlockShape shape) {
  return MAX(shape.offset_width, SL_BLOCK_SHIFT) - SL_BLOCK_SHIFT;
}

/* A block that is not full has room for the low bits of a full one, so that no reader needs its length. */
static inline gsize states_start(SlBlockShape shape) {
  return (HIGH_WORD_BITS + SL_BLOCK_SIZE * (gsize)low_width(shape)) / 8;
}

static inline guint32 return_from(const SlPath *paths, guint32 state) {
  return paths[state >> 1].parent << 1;
}

static void pack_offsets(const SlChange *changes, guint count, guint width, guint8 *at) {
  guint64 high = 0;
  SlBitWriter writer = {at + HIGH_WORD_BITS / 8};
  for (guint i = 0; i < count; i++)
    high |= G_GUINT64_CONSTANT(1) << ((changes[i].offset >> width) + i);
  for (guint i = 0; i < SL_BLOCK_SIZE; i += 2) {
    guint64 first = i < count ? changes[i].offset : 0, second = i + 1 < count ? changes[i + 1].offset : 0;
    sl_put_bits(&writer, sl_low_bits(first, width) | sl_low_bits(second, width) << width, 2 * width);
  }
  sl_store_word(at, high);
}

guint8 *sl_dense_pack(const SlChange *changes, guint count, const SlPath *paths, SlBlockShape *shape,
                      guint8 *at) {
  pack_offsets(changes, count, low_width(*shape), at);
  guint32 stated = 1;
  for (guint i = 1; i < count; i++)
    stated |= (guint32)(changes[i].state != return_from(paths, changes[i - 1].state)) << i;
  shape->stated = stated;
  SlBitWriter writer = {at + states_start(*shape)};
  for (guint width = shape->state_width; stated; stated &= stated - 1)
    sl_put_bits(&writer, changes[__builtin_ctz(stated)].state, width);
  return sl_bits_end(&writer);
}

static inline guint32 stored_state(SlPackedBlock block, gsize rank) {
  guint width = block.shape.state_width;
  return (guint32)sl_low_bits(sl_bits_at(block.bytes + states_start(block.shape), rank * width), width);
}

static inline guint32 join_offset(SlPackedBlock block, guint index, guint high_place) {
  guint width = low_width(block.shape);
  return (high_place - index) << width |
         (guint32)sl_low_bits(sl_bits_at(block.bytes, HIGH_WORD_BITS + (gsize)index * width), width);
}

gboolean sl_dense_is_readable(SlPackedBlock block, gsize size, guint count, guint64 n_states) {
  guint n_stated = count_bits(block.shape.stated);
  if (states_start(block.shape) + (gsize)n_stated * block.shape.state_width / 8 + SL_BITS_SLACK > size ||
      count_bits(sl_load_word(block.bytes)) != count || !(block.shape.stated & 1))
    return FALSE;
  for (guint rank = 0; rank < n_stated; rank++)
    if (stored_state(block, rank) >= n_states)
      return FALSE;
  return TRUE;
}

guint32 sl_dense_offset(SlPackedBlock block, guint index) {
  return join_offset(block, index, select_bit(sl_load_word(block.bytes), index));
}

guint32 sl_dense_state(SlPackedBlock block, guint index, const guint32 *renamings, const SlPath *paths) {
  guint32 up_to_it = block.shape.stated << (SL_BLOCK_SIZE - 1 - index);
  guint32 state = stored_state(block, count_bits(up_to_it) - 1);
  state = renamings ? renamings[state] : state;
  for (int n_returns = __builtin_clz(up_to_it); n_returns > 0; n_returns--)
    state = return_from(paths, state);
  return state;
}

void sl_dense_unpack(SlPackedBlock block, const guint32 *renamings, const SlPath *paths, SlChange *changes) {
  guint32 stored[SL_BLOCK_SIZE + 1] = {0}, stated = block.shape.stated, state = 0;
  for (guint rank = 0, count = count_bits(stated); rank < count; rank++)
    stored[rank] = renamings ? renamings[stored_state(block, rank)] : stored_state(block, rank);
  const guint32 *next = stored;
  guint index = 0;
  for (guint64 high = sl_load_word(block.bytes); high; high &= high - 1, stated >>= 1, index++) {
    /* A branch here would be guessed wrong half the time. */
    guint32 mask = -(stated & 1);
    state = (*next & mask) | (return_from(paths, state) & ~mask);
    next += stated & 1;
    changes[index] = (SlChange){join_offset(block, index, (guint)__builtin_ctzll(high)), state};
  }
}
