#include "app/blame/pointers.h"

#include "app/blame/summary.h"

struct SlPointers {
  SlProgram *program;
  SlCodeFunction *function;
  const SlScalars *scalars;
  SlFieldFinder *fields;
  GHashTable *targets;  /* From an instruction to its places. */
  GHashTable *contents; /* From a place to those that the pointers stored in it lead to. */
  GHashTable *homes;    /* From each root of new memory to the place that it is kept in, or to NULL. */
};

static GPtrArray *set_in(GHashTable *sets, gpointer key) {
  GPtrArray *set = g_hash_table_lookup(sets, key);
  if (!set)
    g_hash_table_insert(sets, key, set = g_ptr_array_new());
  return set;
}

static void add_all(GPtrArray *set, const GPtrArray *more) {
  for (guint i = 0; more && i < more->len; i++)
    sl_add_once(set, more->pdata[i]);
}

static void add_with_contents(const SlPointers *pointers, const GPtrArray *holders, GPtrArray *places) {
  add_all(places, holders);
  for (guint i = 0; i < holders->len; i++)
    add_all(places, g_hash_table_lookup(pointers->contents, holders->pdata[i]));
}

static void add_selected(SlPointers *pointers, LLVMValueRef base, LLVMValueRef selector, GPtrArray *places) {
  const GPtrArray *names = sl_fields_of(pointers->fields, selector)->names;
  g_autoptr(GPtrArray) bases = g_ptr_array_new();
  sl_pointers_add_targets(pointers, base, bases);
  for (guint i = 0; i < bases->len; i++) {
    SlDataPlace *place = bases->pdata[i];
    for (guint n = 0; n < names->len; n++)
      place = sl_data_place_field(place, names->pdata[n]);
    sl_add_once(places, place);
  }
}

void sl_pointers_add_targets(SlPointers *pointers, LLVMValueRef pointer, GPtrArray *places) {
  pointer = sl_without_casts(pointer);
  if (!sl_is_pointer(pointer))
    return;
  if (sl_opcode(pointer) == LLVMGetElementPtr)
    add_selected(pointers, LLVMGetOperand(pointer, 0), pointer, places);
  else if (LLVMIsAAllocaInst(pointer) || LLVMIsAArgument(pointer))
    sl_add_once(places, sl_program_local(pointers->program, pointers->function, pointer));
  else if (LLVMIsAGlobalVariable(pointer) && sl_program_global(pointers->program, pointer))
    sl_add_once(places, sl_program_global(pointers->program, pointer));
  else
    add_all(places, g_hash_table_lookup(pointers->targets, pointer));
}

void sl_pointers_add_accessed(SlPointers *pointers, LLVMValueRef access, GPtrArray *places) {
  add_selected(pointers, sl_address_of(access), access, places);
}

static SlDataPlace *at_home(const SlPointers *pointers, SlDataPlace *place) {
  SlDataPlace *home = g_hash_table_lookup(pointers->homes, place->root);
  return home ? sl_data_place_move(place, at_home(pointers, home)) : place;
}

/* The named scalar that the value is first assigned to, or NULL. */
static LLVMValueRef variable_given(const SlPointers *pointers, LLVMValueRef value) {
  for (LLVMUseRef use = LLVMGetFirstUse(value); use; use = LLVMGetNextUse(use)) {
    LLVMValueRef user = LLVMGetUser(use), address = LLVMIsAStoreInst(user) ? sl_address_of(user) : NULL;
    if (g_hash_table_contains(pointers->scalars->allocas, address) &&
        g_hash_table_contains(pointers->function->variables, address))
      return address;
    gboolean passes_on = LLVMIsABitCastInst(user) || (LLVMIsAPHINode(user) && !LLVMIsAPHINode(value));
    if (passes_on && (address = variable_given(pointers, user)))
      return address;
  }
  return NULL;
}

SlDataPlace *sl_pointers_new_memory(SlPointers *pointers, LLVMValueRef call) {
  LLVMValueRef variable = variable_given(pointers, call);
  SlDataPlace *root = sl_program_local(pointers->program, pointers->function, variable ? variable : call);
  if (!sl_data_place_outlives_call(root) && !g_hash_table_contains(pointers->homes, root))
    g_hash_table_insert(pointers->homes, root, NULL);
  return at_home(pointers, root);
}

void sl_pointers_add_passed(SlPointers *pointers, const SlCallee *callee, SlDataPlace *inner,
                            GPtrArray *places) {
  g_autoptr(GPtrArray) found = g_ptr_array_new();
  if (inner->root->kind == SL_PLACE_GLOBAL) {
    g_ptr_array_add(found, inner);
  } else if (inner->parent) {
    sl_pointers_add_passed(pointers, callee, inner->parent, found);
    for (guint i = 0; i < found->len; i++)
      found->pdata[i] = sl_data_place_field(found->pdata[i], inner->name);
  } else if (inner->kind == SL_PLACE_RESULT) {
    if (callee->function->summary->returns_new_memory && !callee->is_callback)
      g_ptr_array_add(found, sl_pointers_new_memory(pointers, callee->call));
  } else if (sl_callee_argument(callee, inner->parameter)) {
    sl_pointers_add_targets(pointers, sl_callee_argument(callee, inner->parameter), found);
  }
  add_with_contents(pointers, found, places);
}

gboolean sl_pointers_is_handle(SlPointers *pointers, LLVMValueRef pointer) {
  SlDebugNode target = sl_debug_element(sl_fields_of(pointers->fields, pointer)->target);
  return target && sl_debug_bytes(target) == 0;
}

static void add_returned(SlPointers *pointers, LLVMValueRef call, GPtrArray *places) {
  g_autoptr(GArray) callees = sl_callees_of(pointers->program, call);
  if (LLVMIsAIntrinsicInst(call) && LLVMGetNumArgOperands(call) > 0) {
    sl_pointers_add_targets(pointers, LLVMGetOperand(call, 0), places);
    return;
  }
  if (sl_calls_library(callees)) {
    sl_add_once(places, sl_pointers_new_memory(pointers, call));
    return;
  }
  for (guint c = 0; c < callees->len; c++) {
    const SlCallee *callee = &g_array_index(callees, SlCallee, c);
    const SlCallSummary *summary = callee->function->summary;
    for (guint i = 0; summary && i < summary->returned->len; i++)
      sl_pointers_add_passed(pointers, callee, summary->returned->pdata[i], places);
  }
}

static void add_results(SlPointers *pointers, LLVMValueRef at, GPtrArray *places) {
  const GPtrArray *stores = g_hash_table_lookup(pointers->scalars->definitions, at);
  if (stores) {
    for (guint i = 0; i < stores->len; i++)
      sl_pointers_add_targets(pointers, LLVMGetOperand(stores->pdata[i], 0), places);
  } else if (sl_address_of(at)) {
    g_autoptr(GPtrArray) holders = g_ptr_array_new();
    sl_pointers_add_accessed(pointers, at, holders);
    add_with_contents(pointers, holders, places);
  } else if (sl_is_call(at)) {
    add_returned(pointers, at, places);
  } else if (LLVMIsAPHINode(at) || LLVMIsASelectInst(at)) {
    for (int i = 0; i < LLVMGetNumOperands(at); i++)
      sl_pointers_add_targets(pointers, LLVMGetOperand(at, i), places);
  } else if (LLVMIsAIntToPtrInst(at) || LLVMIsAExtractValueInst(at)) {
    sl_add_once(places, sl_pointers_new_memory(pointers, at));
  }
}

/* The places in which the instruction keeps the pointer that is its first operand. */
static GPtrArray *keepers_of(SlPointers *pointers, LLVMValueRef at) {
  GPtrArray *keepers = g_ptr_array_new();
  if (LLVMGetNumOperands(at) == 0 || !sl_is_pointer(LLVMGetOperand(at, 0)))
    return keepers;
  if (LLVMIsAReturnInst(at))
    g_ptr_array_add(keepers, pointers->function->result);
  else if (LLVMIsAStoreInst(at) && !g_hash_table_contains(pointers->scalars->allocas, sl_address_of(at)))
    sl_pointers_add_accessed(pointers, at, keepers);
  return keepers;
}

/* TRUE if it found more. */
static gboolean follow(SlPointers *pointers, LLVMValueRef at) {
  if (sl_is_pointer(at)) {
    GPtrArray *places = set_in(pointers->targets, at);
    guint before = places->len;
    add_results(pointers, at, places);
    return places->len > before;
  }
  gboolean has_more = FALSE;
  g_autoptr(GPtrArray) keepers = LLVMIsAStoreInst(at) ? keepers_of(pointers, at) : NULL;
  for (guint i = 0; keepers && i < keepers->len; i++) {
    GPtrArray *contents = set_in(pointers->contents, keepers->pdata[i]);
    guint before = contents->len;
    sl_pointers_add_targets(pointers, LLVMGetOperand(at, 0), contents);
    has_more |= contents->len > before;
  }
  return has_more;
}

static void follow_all(SlPointers *pointers) {
  g_hash_table_remove_all(pointers->targets);
  g_hash_table_remove_all(pointers->contents);
  for (gboolean has_more = TRUE; has_more;) {
    has_more = FALSE;
    for (guint i = 0; i < pointers->function->instructions->len; i++)
      has_more |= follow(pointers, pointers->function->instructions->pdata[i]);
  }
}

/* New memory goes by the name under which it outlives the function, or without a name by the first it gets.
 */
static gboolean give_homes(SlPointers *pointers, LLVMValueRef at) {
  g_autoptr(GPtrArray) keepers = keepers_of(pointers, at), kept = g_ptr_array_new();
  if (keepers->len == 0)
    return FALSE;
  gboolean has_given = FALSE;
  sl_pointers_add_targets(pointers, LLVMGetOperand(at, 0), kept);
  for (guint i = 0; i < kept->len; i++) {
    SlDataPlace *root = kept->pdata[i], *home = at_home(pointers, keepers->pdata[0]);
    if (g_hash_table_contains(pointers->homes, root) && at_home(pointers, root) == root &&
        home->root != root && (sl_data_place_outlives_call(home) || (!root->name && home->root->name))) {
      g_hash_table_insert(pointers->homes, root, home);
      has_given = TRUE;
    }
  }
  return has_given;
}

SlPointers *sl_pointers_find(SlProgram *program, SlCodeFunction *function, const SlScalars *scalars) {
  SlPointers *pointers = g_new(SlPointers, 1);
  *pointers = (SlPointers){program,
                           function,
                           scalars,
                           sl_field_finder_new(program, function),
                           g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_ptr_array_unref),
                           g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_ptr_array_unref),
                           g_hash_table_new(NULL, NULL)};
  for (gboolean has_moved = TRUE; has_moved;) {
    follow_all(pointers);
    has_moved = FALSE;
    /* From the end, so that a return comes before all else. */
    for (guint i = function->instructions->len; i-- > 0;)
      has_moved |= give_homes(pointers, function->instructions->pdata[i]);
  }
  return pointers;
}

void sl_pointers_free(SlPointers *pointers) {
  sl_field_finder_free(pointers->fields);
  g_hash_table_unref(pointers->targets);
  g_hash_table_unref(pointers->contents);
  g_hash_table_unref(pointers->homes);
  g_free(pointers);
}
