#include "tests/fuzz/index-seal.h"

#include "store/trace/spool.h"

#include <xxhash.h>

/* After the magic text, the version and the hash of the layout. */
enum { EXTENT_OF_LIST = 32 };

static gboolean read_extent(const guint8 *bytes, gsize size, gsize at, SlExtent *extent) {
  if (at + sizeof *extent > size)
    return FALSE;
  memcpy(extent, bytes + at, sizeof *extent);
  return extent->offset <= size && extent->size <= size - extent->offset;
}

static void seal_extent(guint8 *bytes, gsize size, gsize at) {
  SlExtent extent;
  if (!read_extent(bytes, size, at, &extent))
    return;
  extent.hash = XXH3_64bits(bytes + extent.offset, extent.size);
  memcpy(bytes + at, &extent, sizeof extent);
}

void fuzz_seal_index(guint8 *bytes, gsize size) {
  SlExtent list;
  if (!read_extent(bytes, size, EXTENT_OF_LIST, &list))
    return;
  for (gsize at = 0; at + sizeof list <= list.size; at += sizeof list)
    seal_extent(bytes, size, list.offset + at);
  seal_extent(bytes, size, EXTENT_OF_LIST);
}
