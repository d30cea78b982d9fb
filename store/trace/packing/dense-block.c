#include "store/trace/packing/dense-block.h"

/* The first byte counts the changes that are stored. Any further ones are padding, and repeat the last. */
enum { HIGH_WORD = 1, LOW_BITS = HIGH_WORD + 8 };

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

static inline guint count_stored(SlPackedBlock block) {
  return block.bytes[0];
}

static inline guint64 high_word(SlPackedBlock block) {
  return sl_load_word(block.bytes + HIGH_WORD);
}

static inline gsize states_start(SlPackedBlock block) {
  return LOW_BITS + (count_stored(block) * low_width(block.shape) + 7) / 8;
}

static inline guint32 return_from(const SlPath *paths, guint32 state) {
  return paths[state >> 1].parent << 1;
}

static void pack_offsets(const SlChange *changes, guint count, guint width, guint8 *at) {
  guint64 high = 0;
  SlBitWriter writer = {at + LOW_BITS};
  guint i = 0;
  for (; i + 1 < count; i += 2) {
    guint64 first = changes[i].offset, second = changes[i + 1].offset;
    high |= (G_GUINT64_CONSTANT(1) << (first >> width) | G_GUINT64_CONSTANT(2) << (second >> width)) << i;
    sl_put_bits(&writer, sl_low_bits(first, width) | sl_low_bits(second, width) << width, 2 * width);
  }
  if (i < count) {
    high |= G_GUINT64_CONSTANT(1) << ((changes[i].offset >> width) + i);
    sl_put_bits(&writer, sl_low_bits(changes[i].offset, width), width);
  }
  at[0] = (guint8)count;
  sl_store_word(at + HIGH_WORD, high);
}

static inline SlChange padding_after(SlChange change) {
  return (SlChange){change.offset, change.state & ~1U};
}

guint8 *sl_dense_pack(const SlChange *changes, guint count, const SlPath *paths, SlBlockShape *shape,
                      guint8 *at) {
  while (count > 1 && changes[count - 1].state == padding_after(changes[count - 2]).state &&
         changes[count - 1].offset == changes[count - 2].offset)
    count--;
  pack_offsets(changes, count, low_width(*shape), at);
  guint32 stated = 1;
  for (guint i = 1; i < count; i++)
    stated |= (guint32)(changes[i].state != return_from(paths, changes[i - 1].state)) << i;
  shape->stated = stated;
  SlBitWriter writer = {at + states_start((SlPackedBlock){at, *shape})};
  for (guint width = shape->state_width; stated; stated &= stated - 1)
    sl_put_bits(&writer, changes[__builtin_ctz(stated)].state, width);
  return sl_bits_end(&writer);
}

static inline guint32 stored_state(SlPackedBlock block, gsize rank) {
  guint width = block.shape.state_width;
  return (guint32)sl_low_bits(sl_bits_at(block.bytes + states_start(block), rank * width), width);
}

static inline guint32 join_offset(SlPackedBlock block, guint index, guint high_place) {
  guint width = low_width(block.shape);
  return (high_place - index) << width |
         (guint32)sl_low_bits(sl_bits_at(block.bytes + LOW_BITS, (gsize)index * width), width);
}

gboolean sl_dense_is_readable(SlPackedBlock block, gsize size, guint count, guint64 n_states) {
  guint n_stated = count_bits(block.shape.stated);
  if (size == 0 ||
      states_start(block) + (gsize)n_stated * block.shape.state_width / 8 + SL_BITS_SLACK > size ||
      count_stored(block) == 0 || count_stored(block) > count ||
      count_bits(high_word(block)) != count_stored(block) || !(block.shape.stated & 1))
    return FALSE;
  for (guint rank = 0; rank < n_stated; rank++)
    if (stored_state(block, rank) >= n_states)
      return FALSE;
  return TRUE;
}

guint32 sl_dense_offset(SlPackedBlock block, guint index) {
  guint stored = MIN(index, count_stored(block) - 1);
  return join_offset(block, stored, select_bit(high_word(block), stored));
}

guint32 sl_dense_state(SlPackedBlock block, guint index, const guint32 *renamings, const SlPath *paths) {
  guint stored = MIN(index, count_stored(block) - 1);
  guint32 up_to_it = block.shape.stated << (SL_BLOCK_SIZE - 1 - stored);
  guint32 state = stored_state(block, count_bits(up_to_it) - 1);
  state = renamings ? renamings[state] : state;
  for (int n_returns = __builtin_clz(up_to_it); n_returns > 0; n_returns--)
    state = return_from(paths, state);
  return stored == index ? state : state & ~1U;
}

void sl_dense_unpack(SlPackedBlock block, const guint32 *renamings, const SlPath *paths, SlChange *changes) {
  guint32 stored[SL_BLOCK_SIZE + 1] = {0}, stated = block.shape.stated, state = 0;
  for (guint rank = 0, count = count_bits(stated); rank < count; rank++)
    stored[rank] = renamings ? renamings[stored_state(block, rank)] : stored_state(block, rank);
  const guint32 *next = stored;
  guint index = 0;
  for (guint64 high = high_word(block); high; high &= high - 1, stated >>= 1, index++) {
    /* A branch here would be guessed wrong half the time. */
    guint32 mask = -(stated & 1);
    state = (*next & mask) | (return_from(paths, state) & ~mask);
    next += stated & 1;
    changes[index] = (SlChange){join_offset(block, index, (guint)__builtin_ctzll(high)), state};
  }
  for (; index < SL_BLOCK_SIZE; index++)
    changes[index] = padding_after(changes[index - 1]);
}
