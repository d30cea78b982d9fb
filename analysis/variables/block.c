/* A segment tree over the addresses. Each node lists, by age, the blocks that cover all of its range. */
#include "analysis/variables/block.h"
#include "core/order.h"

#include <stdlib.h>

typedef struct {
  SlRange life;
  guint32 block;
  guint32 outliver; /* The nearest entry before it in the node that is freed later, or SL_NONE. */
} Entry;

struct SlBlockIndex {
  const SlBlock *blocks;
  gsize n_bounds;
  guint64 *bounds; /* Leaf i is node n_bounds + i, and starts at bounds[i]. */
  guint32 *starts; /* For each node and one more, where its entries start. */
  guint32 *above;  /* For each node, the nearest one above that has entries, or 0. */
  Entry *entries;
};

static guint64 end_of(const SlBlock *block) {
  return block->address + MIN(block->bytes, G_MAXUINT64 - block->address);
}

/* Of two blocks that hold one address, the greater is the owner. */
static int compare_claims(gconstpointer a, gconstpointer b, gpointer blocks) {
  guint32 i = *(const guint32 *)a, j = *(const guint32 *)b;
  const SlBlock *x = (const SlBlock *)blocks + i, *y = (const SlBlock *)blocks + j;
  if (x->life.from != y->life.from)
    return x->life.from > y->life.from ? 1 : -1;
  if (x->bytes != y->bytes)
    return x->bytes < y->bytes ? 1 : -1;
  return SL_COMPARE(i, j);
}

/* `address` must not lie below the first bound. */
static gsize leaf_of(const SlBlockIndex *index, guint64 address) {
  gsize low = 0;
  for (gsize length = index->n_bounds; length > 1; length -= length / 2)
    low += index->bounds[low + length / 2] <= address ? length / 2 : 0;
  return index->n_bounds + low;
}

static void collect_bounds(SlBlockIndex *index, const GArray *members) {
  gsize count = 2 * (gsize)members->len;
  index->bounds = g_new(guint64, count);
  for (gsize i = 0; i < members->len; i++) {
    const SlBlock *block = &index->blocks[g_array_index(members, guint32, i)];
    index->bounds[2 * i] = block->address;
    index->bounds[2 * i + 1] = end_of(block);
  }
  qsort(index->bounds, count, sizeof(guint64), sl_compare_uint64);
  for (gsize i = 0; i < count; i++)
    if (i == 0 || index->bounds[i] != index->bounds[index->n_bounds - 1])
      index->bounds[index->n_bounds++] = index->bounds[i];
}

/* Advances the cursor of the node, and fills the entry there once there is room for entries. */
static void enter(SlBlockIndex *index, gsize node, guint32 block, guint32 *cursors) {
  guint32 at = cursors[node]++;
  if (!index->entries)
    return;
  SlRange life = index->blocks[block].life;
  guint32 outliver = at > index->starts[node] ? at - 1 : SL_NONE;
  while (outliver != SL_NONE && index->entries[outliver].life.to <= life.to)
    outliver = index->entries[outliver].outliver;
  index->entries[at] = (Entry){life, block, outliver};
}

static void enter_all(SlBlockIndex *index, const GArray *members, guint32 *cursors) {
  for (guint i = 0; i < members->len; i++) {
    guint32 id = g_array_index(members, guint32, i);
    const SlBlock *block = &index->blocks[id];
    for (gsize low = leaf_of(index, block->address), high = leaf_of(index, end_of(block)); low < high;
         low /= 2, high /= 2) {
      if (low & 1)
        enter(index, low++, id, cursors);
      if (high & 1)
        enter(index, --high, id, cursors);
    }
  }
}

SlBlockIndex *sl_block_index_new(const SlBlock *blocks, const GArray *members) {
  SlBlockIndex *index = g_new0(SlBlockIndex, 1);
  index->blocks = blocks;
  if (members->len == 0)
    return index;
  g_autoptr(GArray) sorted = g_array_copy((GArray *)members);
  g_array_sort_with_data(sorted, compare_claims, (gpointer)blocks);
  collect_bounds(index, sorted);

  gsize n_nodes = 2 * index->n_bounds;
  g_autofree guint32 *cursors = g_new0(guint32, n_nodes);
  enter_all(index, sorted, cursors);
  index->starts = g_new0(guint32, n_nodes + 1);
  index->above = g_new0(guint32, n_nodes);
  for (gsize node = 1; node < n_nodes; node++) {
    index->starts[node + 1] = index->starts[node] + cursors[node];
    cursors[node] = index->starts[node];
    gsize parent = node / 2;
    index->above[node] = index->starts[parent + 1] > index->starts[parent] ? parent : index->above[parent];
  }
  index->entries = g_new(Entry, index->starts[n_nodes] + 1);
  enter_all(index, sorted, cursors);
  return index;
}

void sl_block_index_free(SlBlockIndex *index) {
  g_free(index->bounds);
  g_free(index->starts);
  g_free(index->above);
  g_free(index->entries);
  g_free(index);
}

static guint32 find_in_node(const SlBlockIndex *index, gsize node, SlTicks time) {
  guint32 low =
      SL_FIRST_WHERE(i, index->starts[node], index->starts[node + 1], index->entries[i].life.from > time);
  guint32 at = low > index->starts[node] ? low - 1 : SL_NONE;
  while (at != SL_NONE && index->entries[at].life.to <= time)
    at = index->entries[at].outliver;
  return at == SL_NONE ? SL_NONE : index->entries[at].block;
}

static guint32 find_from_leaf(const SlBlockIndex *index, gsize leaf, SlTicks time) {
  guint32 best = SL_NONE;
  for (gsize node = leaf; node; node = index->above[node]) {
    guint32 found = find_in_node(index, node, time);
    if (found != SL_NONE && (best == SL_NONE || compare_claims(&found, &best, (gpointer)index->blocks) > 0))
      best = found;
  }
  return best;
}

guint32 sl_block_index_find(const SlBlockIndex *index, guint64 address, SlTicks time) {
  return index->n_bounds == 0 || address < index->bounds[0]
             ? SL_NONE
             : find_from_leaf(index, leaf_of(index, address), time);
}

void sl_block_index_find_all(const SlBlockIndex *index, const SlAccess *accesses, guint count,
                             guint32 *owners) {
  gsize leaves[SL_BLOCK_BATCH] = {0};
  if (index->n_bounds == 0)
    return;
  for (gsize length = index->n_bounds; length > 1; length -= length / 2)
    for (guint i = 0; i < count; i++)
      leaves[i] += (index->bounds[leaves[i] + length / 2] <= accesses[i].address) * (length / 2);
  for (guint i = 0; i < count; i++) {
    __builtin_prefetch(&index->above[leaves[i] += index->n_bounds]);
    __builtin_prefetch(&index->entries[index->starts[leaves[i]]]);
  }
  for (guint i = 0; i < count; i++)
    if (owners[i] == SL_NONE && sl_access_goes_by_address(&accesses[i]) &&
        accesses[i].address >= index->bounds[0])
      owners[i] = find_from_leaf(index, leaves[i], accesses[i].time);
}
