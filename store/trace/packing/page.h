/* A page of changes as it is stored: an SlBlockShape for each block, then the blocks. Any change can be read
 * in a few steps.
 *
 * In a *plain* block, a change is its state less the block's least, and above that its offset, each as wide
 * as the widest needs. A block whose changes would take more than three bytes that way is *dense*: see
 * dense-block.h. */
#pragma once

#include "store/trace/call-tree.h"
#include "store/trace/packing/bits.h"

enum {
  SL_BLOCK_SHIFT = 5, /* A block of changes shares a base time and a summary. */
  SL_PAGE_SHIFT = 13, /* A page of changes is stored in one piece. */
  SL_BLOCK_SIZE = 1 << SL_BLOCK_SHIFT,
  SL_PAGE_SIZE = 1 << SL_PAGE_SHIFT,
  SL_BLOCKS_PER_PAGE = SL_PAGE_SIZE / SL_BLOCK_SIZE,
  SL_WIDEST_PLAIN_CHANGE = 24,
  SL_LARGEST_PAGE = 1 << 16,
};

typedef struct {
  guint32 offset; /* Ticks since the start of the block. */
  guint32 state;  /* The local path, shifted left by one; the low bit marks an enter. */
} SlChange;

typedef struct {
  union {
    guint32 least_state; /* Of a plain block. */
    guint32 stated;      /* Of a dense one: a bit for each change whose state is stored. */
  };
  guint16 place; /* In the page. */
  guint8 state_width, offset_width;
} SlBlockShape;

typedef struct {
  const guint8 *bytes;
  SlBlockShape shape;
} SlPackedBlock;

/* `change` may count from the start of the lane. */
static inline SlPackedBlock sl_page_block(const SlBlockShape *page, guint64 change) {
  SlBlockShape shape = page[change / SL_BLOCK_SIZE % SL_BLOCKS_PER_PAGE];
  return (SlPackedBlock){(const guint8 *)page + shape.place, shape};
}

static inline gboolean sl_is_dense(SlBlockShape shape) {
  return shape.state_width + shape.offset_width > SL_WIDEST_PLAIN_CHANGE;
}

/* `index` counts within the block. */
static inline SlChange sl_plain_change(SlPackedBlock block, guint index) {
  SlBlockShape shape = block.shape;
  guint64 bits = sl_bits_at(block.bytes, (gsize)index * (shape.state_width + shape.offset_width));
  return (SlChange){(guint32)sl_low_bits(bits >> shape.state_width, shape.offset_width),
                    shape.least_state + (guint32)sl_low_bits(bits, shape.state_width)};
}

/* Offsets must not fall within a block. `page` has room for SL_LARGEST_PAGE bytes; returns how many are used.
 */
gsize sl_page_pack(const SlChange *changes, guint count, const SlPath *paths, SlBlockShape *page);
/* TRUE if `count` changes can be read from these bytes without leaving them, and the states that are stored
 * lie below `n_states`. */
gboolean sl_page_is_readable(const SlBlockShape *page, gsize size, guint count, guint64 n_states);
