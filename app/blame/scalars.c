#include "app/blame/scalars.h"

static gboolean is_lifetime_mark(LLVMValueRef user) {
  if (!LLVMIsABitCastInst(user))
    return LLVMIsAIntrinsicInst(user) &&
           g_str_has_prefix(sl_value_name(LLVMGetCalledValue(user)), "llvm.lifetime.");
  for (LLVMUseRef use = LLVMGetFirstUse(user); use; use = LLVMGetNextUse(use))
    if (!is_lifetime_mark(LLVMGetUser(use)))
      return FALSE;
  return TRUE;
}

static gboolean is_scalar(LLVMValueRef alloca) {
  LLVMTypeKind kind = LLVMGetTypeKind(LLVMGetAllocatedType(alloca));
  for (LLVMUseRef use = LLVMGetFirstUse(alloca); use; use = LLVMGetNextUse(use)) {
    LLVMValueRef user = LLVMGetUser(use);
    if (LLVMIsAStoreInst(user) ? LLVMGetOperand(user, 0) == alloca
                               : !LLVMIsALoadInst(user) && !is_lifetime_mark(user))
      return FALSE;
  }
  return kind != LLVMStructTypeKind && kind != LLVMArrayTypeKind;
}

/* `last_stores` leads from each block to a table from each scalar to the block's last store to it. */
static GPtrArray *stores_before(const SlCodeBlock *start, LLVMValueRef alloca, GHashTable *last_stores) {
  GPtrArray *stores = g_ptr_array_new();
  g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
  g_autoptr(GPtrArray) pending = g_ptr_array_copy(start->predecessors, NULL, NULL);
  while (pending->len > 0) {
    SlCodeBlock *block = g_ptr_array_steal_index(pending, pending->len - 1);
    if (!g_hash_table_add(seen, block))
      continue;
    LLVMValueRef store = g_hash_table_lookup(g_hash_table_lookup(last_stores, block), alloca);
    if (store)
      g_ptr_array_add(stores, store);
    else
      g_ptr_array_extend(pending, block->predecessors, NULL, NULL);
  }
  return stores;
}

SlScalars sl_scalars_find(const SlCodeFunction *function, GHashTable *blocks) {
  SlScalars scalars = {g_hash_table_new(NULL, NULL),
                       g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_ptr_array_unref)};
  g_autoptr(GHashTable) last_stores =
      g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_hash_table_unref);
  g_autoptr(GPtrArray) first_loads = g_ptr_array_new();
  for (guint i = 0; i < function->instructions->len; i++) {
    LLVMValueRef at = function->instructions->pdata[i];
    SlCodeBlock *block = g_hash_table_lookup(blocks, LLVMGetInstructionParent(at));
    GHashTable *stores = g_hash_table_lookup(last_stores, block);
    if (!stores)
      g_hash_table_insert(last_stores, block, stores = g_hash_table_new(NULL, NULL));
    if (LLVMIsAAllocaInst(at) && is_scalar(at))
      g_hash_table_add(scalars.allocas, at);
    if (LLVMIsAStoreInst(at))
      g_hash_table_insert(stores, LLVMGetOperand(at, 1), at);
    if (!LLVMIsALoadInst(at) || !g_hash_table_contains(scalars.allocas, LLVMGetOperand(at, 0)))
      continue;
    LLVMValueRef store = g_hash_table_lookup(stores, LLVMGetOperand(at, 0));
    GPtrArray *list = store ? g_ptr_array_new() : first_loads;
    g_ptr_array_add(list, store ? store : at);
    if (store)
      g_hash_table_insert(scalars.definitions, at, list);
  }
  for (guint i = 0; i < first_loads->len; i++) {
    LLVMValueRef load = first_loads->pdata[i];
    const SlCodeBlock *block = g_hash_table_lookup(blocks, LLVMGetInstructionParent(load));
    g_hash_table_insert(scalars.definitions, load,
                        stores_before(block, LLVMGetOperand(load, 0), last_stores));
  }
  return scalars;
}

void sl_scalars_clear(SlScalars *scalars) {
  g_hash_table_unref(scalars->allocas);
  g_hash_table_unref(scalars->definitions);
}

static LLVMValueRef first_user(LLVMValueRef value) {
  return LLVMGetFirstUse(value) ? LLVMGetUser(LLVMGetFirstUse(value)) : NULL;
}

gboolean sl_is_counter(LLVMValueRef alloca) {
  gboolean is_stepped = FALSE, is_compared = FALSE;
  for (LLVMUseRef use = LLVMGetFirstUse(alloca); use; use = LLVMGetNextUse(use)) {
    LLVMValueRef user = LLVMIsALoadInst(LLVMGetUser(use)) ? first_user(LLVMGetUser(use)) : NULL;
    while (LLVMIsACastInst(user))
      user = first_user(user);
    is_compared |= LLVMIsAICmpInst(user) != NULL;
    if (user && (sl_opcode(user) == LLVMAdd || sl_opcode(user) == LLVMSub))
      is_stepped |= LLVMIsAConstantInt(LLVMGetOperand(user, 1)) && LLVMIsAStoreInst(first_user(user)) &&
                    LLVMGetOperand(first_user(user), 1) == alloca;
  }
  return is_stepped && is_compared;
}
