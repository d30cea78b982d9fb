#include "store/trace/packing/dense-block.h"

enum { LARGEST_BLOCK = 1 + 8 + SL_BLOCK_SIZE * (32 - SL_BLOCK_SHIFT + 32) / 8 };
G_STATIC_ASSERT((sizeof(SlBlockShape) + LARGEST_BLOCK) * SL_BLOCKS_PER_PAGE + SL_BITS_SLACK <=
                SL_LARGEST_PAGE);

static inline SlBlockShape find_shape(const SlChange *changes, guint count) {
  guint32 least = G_MAXUINT32, most = 0;
  for (guint i = 0; i < count; i++) {
    least = MIN(least, changes[i].state);
    most = MAX(most, changes[i].state);
  }
  SlBlockShape shape = {.least_state = least,
                        .state_width = (guint8)sl_bit_width(most - least),
                        .offset_width = (guint8)sl_bit_width(changes[count - 1].offset)};
  if (sl_is_dense(shape))
    shape.state_width = (guint8)sl_bit_width(most);
  return shape;
}

static inline guint64 bits_of(SlChange change, SlBlockShape shape) {
  return (guint64)change.offset << shape.state_width | (change.state - shape.least_state);
}

static inline guint8 *pack_plain(const SlChange *changes, guint count, SlBlockShape shape, guint8 *at) {
  guint width = shape.state_width + shape.offset_width, i = 0;
  SlBitWriter writer = {at};
  for (; i + 1 < count; i += 2)
    sl_put_bits(&writer, bits_of(changes[i], shape) | bits_of(changes[i + 1], shape) << width, 2 * width);
  if (i < count)
    sl_put_bits(&writer, bits_of(changes[i], shape), width);
  return sl_bits_end(&writer);
}

static guint count_blocks(guint n_changes) {
  return (n_changes + SL_BLOCK_SIZE - 1) / SL_BLOCK_SIZE;
}

gsize sl_page_pack(const SlChange *changes, guint count, const SlPath *paths, SlBlockShape *page) {
  guint8 *start = (guint8 *)page, *at = (guint8 *)(page + count_blocks(count));
  for (guint first = 0; first < count; first += SL_BLOCK_SIZE) {
    guint length = MIN(count - first, SL_BLOCK_SIZE);
    /* With a constant count, the compiler uses vectors. */
    SlBlockShape shape = length == SL_BLOCK_SIZE ? find_shape(changes + first, SL_BLOCK_SIZE)
                                                 : find_shape(changes + first, length);
    shape.place = (guint16)(at - start);
    at = sl_is_dense(shape) ? sl_dense_pack(changes + first, length, paths, &shape, at)
                            : pack_plain(changes + first, length, shape, at);
    page[first / SL_BLOCK_SIZE] = shape;
  }
  memset(at, 0, SL_BITS_SLACK);
  return (gsize)(at - start) + SL_BITS_SLACK;
}

static gboolean is_plain_readable(SlPackedBlock block, gsize size, guint count, guint64 n_states) {
  if ((gsize)count * (block.shape.state_width + block.shape.offset_width) / 8 + SL_BITS_SLACK > size)
    return FALSE;
  for (guint i = 0; i < count; i++)
    if (sl_plain_change(block, i).state >= n_states)
      return FALSE;
  return TRUE;
}

gboolean sl_page_is_readable(const SlBlockShape *page, gsize size, guint count, guint64 n_states) {
  if (size < count_blocks(count) * sizeof *page)
    return FALSE;
  for (guint first = 0; first < count; first += SL_BLOCK_SIZE) {
    SlBlockShape shape = page[first / SL_BLOCK_SIZE];
    if (shape.state_width > 32 || shape.offset_width > 32 || shape.place > size ||
        !(sl_is_dense(shape) ? sl_dense_is_readable : is_plain_readable)(
            sl_page_block(page, first), size - shape.place, MIN(count - first, SL_BLOCK_SIZE), n_states))
      return FALSE;
  }
  return TRUE;
}
