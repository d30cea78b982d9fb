/* Fields are found by their offsets, since LLVM leaves out the indices that lead to a first field of a
 * global, and gives the others as bytes. */
#include "app/blame/fields.h"

struct SlFieldFinder {
  SlProgram *program;
  const SlCodeFunction *function;
  GHashTable *known;
};

static void free_fields(gpointer fields) {
  g_ptr_array_unref(((SlFields *)fields)->names);
  g_free(fields);
}

SlFieldFinder *sl_field_finder_new(SlProgram *program, const SlCodeFunction *function) {
  SlFieldFinder *finder = g_new(SlFieldFinder, 1);
  *finder = (SlFieldFinder){program, function, g_hash_table_new_full(NULL, NULL, NULL, free_fields)};
  return finder;
}

void sl_field_finder_free(SlFieldFinder *finder) {
  g_hash_table_unref(finder->known);
  g_free(finder);
}

LLVMValueRef sl_address_of(LLVMValueRef access) {
  if (LLVMIsAStoreInst(access))
    return LLVMGetOperand(access, 1);
  return LLVMIsALoadInst(access) || LLVMIsAAtomicRMWInst(access) || LLVMIsAAtomicCmpXchgInst(access)
             ? LLVMGetOperand(access, 0)
             : NULL;
}

static LLVMTypeRef without_dimensions(LLVMTypeRef type) {
  while (LLVMGetTypeKind(type) == LLVMArrayTypeKind)
    type = LLVMGetElementType(type);
  return type;
}

static SlObjectPart extent_of(const SlFieldFinder *finder, LLVMTypeRef type, guint64 offset) {
  type = without_dimensions(type);
  return (SlObjectPart){offset, LLVMABISizeOfType(finder->function->unit->layout, type),
                        LLVMGetTypeKind(type) == LLVMStructTypeKind};
}

/* Clang calls it "struct.grid" or "struct.grid.2". */
static SlDebugNode structure_named_as(const SlFieldFinder *finder, LLVMTypeRef type) {
  g_auto(GStrv) parts = g_strsplit(LLVMGetStructName(type), ".", 3);
  return g_strv_length(parts) > 1 ? g_hash_table_lookup(finder->function->unit->structures, parts[1]) : NULL;
}

static SlDebugNode select_element(SlFieldFinder *finder, LLVMValueRef element, GPtrArray *names) {
  SlDebugNode found = sl_fields_of(finder, LLVMGetOperand(element, 0))->target;
  LLVMTypeRef type = LLVMGetGEPSourceElementType(element), source = without_dimensions(type);
  guint n_operands = (guint)LLVMGetNumOperands(element);
  if (n_operands == 2 && type == LLVMInt8TypeInContext(finder->function->unit->context)) {
    LLVMValueRef offset = LLVMGetOperand(element, 1);
    return LLVMIsAConstantInt(offset)
               ? sl_debug_narrow(found, (SlObjectPart){LLVMConstIntGetZExtValue(offset)}, names)
               : found;
  }
  SlObjectPart whole = extent_of(finder, source, 0);
  gboolean is_named = whole.is_structure && LLVMGetStructName(source);
  found = sl_debug_narrow(found, whole, names);
  if (is_named && sl_debug_bytes(found) != whole.bytes)
    found = structure_named_as(finder, source);
  for (guint i = 2; i < n_operands; i++) {
    if (LLVMGetTypeKind(type) != LLVMStructTypeKind) {
      type = LLVMGetElementType(type);
      continue;
    }
    guint index = (guint)LLVMConstIntGetZExtValue(LLVMGetOperand(element, i));
    guint64 offset = LLVMOffsetOfElement(finder->function->unit->layout, type, index);
    type = LLVMStructGetTypeAtIndex(type, index);
    SlObjectPart member = extent_of(finder, type, offset);
    member.is_member = is_named;
    found = sl_debug_narrow(found, member, names);
  }
  return found;
}

static SlDebugNode select_fields(SlFieldFinder *finder, LLVMValueRef value, GPtrArray *names) {
  LLVMValueRef address = sl_address_of(value);
  if (address) {
    LLVMValueRef data = LLVMIsALoadInst(value) ? value : LLVMGetOperand(value, !LLVMIsAStoreInst(value));
    return sl_debug_target(sl_debug_narrow(sl_fields_of(finder, address)->target,
                                           extent_of(finder, LLVMTypeOf(data), 0), names));
  }
  if (sl_opcode(value) == LLVMGetElementPtr)
    return select_element(finder, value, names);
  if (sl_without_casts(value) != value)
    return sl_fields_of(finder, sl_without_casts(value))->target;
  const SlDataPlace *global = LLVMIsAGlobalVariable(value) ? sl_program_global(finder->program, value) : NULL;
  return sl_debug_variable_type(global ? global->variable
                                       : g_hash_table_lookup(finder->function->variables, value));
}

const SlFields *sl_fields_of(SlFieldFinder *finder, LLVMValueRef value) {
  SlFields *fields = g_hash_table_lookup(finder->known, value);
  if (!fields) {
    g_hash_table_insert(finder->known, value, fields = g_new0(SlFields, 1));
    fields->names = g_ptr_array_new();
    fields->target = select_fields(finder, value, fields->names);
  }
  return fields;
}
