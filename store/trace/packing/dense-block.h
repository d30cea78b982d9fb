/* A block whose changes are far apart in time, or in the numbers of their paths.
 *
 * Offsets are in the code of Elias and Fano. The five highest bits of all take one word of 64 bits, in which
 * the i-th change sets the bit at i plus their value. The other bits follow, change by change. Then come the
 * states, but not those of changes that return to the caller. */
#pragma once

#include "store/trace/packing/page.h"

/* Completes `shape`, and returns the block's end. */
guint8 *sl_dense_pack(const SlChange *changes, guint count, const SlPath *paths, SlBlockShape *shape,
                      guint8 *at);
/* As sl_page_is_readable(). `size` is what remains of the page from the block on. */
gboolean sl_dense_is_readable(SlPackedBlock block, gsize size, guint count, guint64 n_states);

/* `renamings` is as in SlLane, and `paths` are the process's. */
guint32 sl_dense_offset(SlPackedBlock block, guint index);
guint32 sl_dense_state(SlPackedBlock block, guint index, const guint32 *renamings, const SlPath *paths);
/* All changes of the block. */
void sl_dense_unpack(SlPackedBlock block, const guint32 *renamings, const SlPath *paths, SlChange *changes);
