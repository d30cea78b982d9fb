/* Postdominators after Cooper, Harvey and Kennedy, "A Simple, Fast Dominance Algorithm". Each block belongs
 * to one end of the function, its return if it can reach that, and edges to other ends are left out. */
#include "app/blame/control.h"

#include "app/blame/places.h"

static void free_block(gpointer data) {
  SlCodeBlock *block = data;
  g_ptr_array_unref(block->predecessors);
  g_ptr_array_unref(block->deciders);
  g_free(block);
}

static guint n_successors(const SlCodeBlock *block) {
  return LLVMGetNumSuccessors(LLVMGetBasicBlockTerminator(block->code));
}

static SlCodeBlock *successor(GHashTable *blocks, const SlCodeBlock *block, guint index) {
  return g_hash_table_lookup(blocks, LLVMGetSuccessor(LLVMGetBasicBlockTerminator(block->code), index));
}

/* Adds the blocks that lead to `end` and to no end before it, in postorder. */
static void order_blocks(SlCodeBlock *end, GPtrArray *ordered) {
  g_autoptr(GPtrArray) stack = g_ptr_array_new();
  g_ptr_array_add(stack, end->end = end->postdominator = end);
  while (stack->len > 0) {
    SlCodeBlock *block = stack->pdata[stack->len - 1];
    /* Until it is done, its order counts its predecessors. */
    if (block->order == block->predecessors->len) {
      block->order = ordered->len;
      g_ptr_array_add(ordered, g_ptr_array_steal_index(stack, stack->len - 1));
      continue;
    }
    SlCodeBlock *before = block->predecessors->pdata[block->order++];
    if (!before->end) {
      before->end = end;
      g_ptr_array_add(stack, before);
    }
  }
}

static SlCodeBlock *common_postdominator(SlCodeBlock *a, SlCodeBlock *b) {
  while (a != b)
    if (a->order < b->order)
      a = a->postdominator;
    else
      b = b->postdominator;
  return a;
}

static gboolean improve_postdominator(GHashTable *blocks, SlCodeBlock *block) {
  SlCodeBlock *found = NULL, *before = block->postdominator;
  for (guint i = 0; block != block->end && i < n_successors(block); i++) {
    SlCodeBlock *next = successor(blocks, block, i);
    if (next->end == block->end && next->postdominator)
      found = found ? common_postdominator(found, next) : next;
  }
  if (found)
    block->postdominator = found;
  return block->postdominator != before;
}

static void mark_decided(GHashTable *blocks, SlCodeBlock *block) {
  for (guint i = 0; n_successors(block) > 1 && i < n_successors(block); i++)
    for (SlCodeBlock *at = successor(blocks, block, i); at != block->postdominator; at = at->postdominator) {
      sl_add_once(at->deciders, block);
      if (at == at->end)
        break;
    }
}

GHashTable *sl_find_blocks(LLVMValueRef function) {
  GHashTable *blocks = g_hash_table_new_full(NULL, NULL, NULL, free_block);
  g_autoptr(GPtrArray) backwards = g_ptr_array_new(), ordered = g_ptr_array_new();
  for (LLVMBasicBlockRef code = LLVMGetLastBasicBlock(function); code;
       code = LLVMGetPreviousBasicBlock(code)) {
    SlCodeBlock *block = g_new(SlCodeBlock, 1);
    *block = (SlCodeBlock){code, g_ptr_array_new(), g_ptr_array_new()};
    g_hash_table_insert(blocks, code, block);
    g_ptr_array_add(backwards, block);
  }
  for (guint b = 0; b < backwards->len; b++)
    for (guint i = 0; i < n_successors(backwards->pdata[b]); i++)
      sl_add_once(successor(blocks, backwards->pdata[b], i)->predecessors, backwards->pdata[b]);

  /* The ends are the returns, then the last of what remains: a call of exit(), or an endless loop. */
  for (int takes_any = FALSE; takes_any <= TRUE; takes_any++)
    for (guint b = 0; b < backwards->len; b++) {
      SlCodeBlock *block = backwards->pdata[b];
      if (!block->end && (takes_any || LLVMIsAReturnInst(LLVMGetBasicBlockTerminator(block->code))))
        order_blocks(block, ordered);
    }
  for (gboolean has_changed = TRUE; has_changed;) {
    has_changed = FALSE;
    for (guint b = ordered->len; b-- > 0;)
      has_changed |= improve_postdominator(blocks, ordered->pdata[b]);
  }
  for (guint b = 0; b < backwards->len; b++)
    mark_decided(blocks, backwards->pdata[b]);
  return blocks;
}
