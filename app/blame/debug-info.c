#include "app/blame/debug-info.h"

#include <llvm-c/DebugInfo.h>
#include <llvm/Config/llvm-config.h>

/* LLVM 21 made operands of a type's size and offset. */
enum { TYPE_BASE = LLVM_VERSION_MAJOR >= 21 ? 5 : 3, TYPE_MEMBERS, SIGNATURE_TYPES = TYPE_BASE };
enum { VARIABLE_SCOPE, VARIABLE_NAME, VARIABLE_TYPE = 3 };
enum { SCOPE_NAME = 2, FUNCTION_SIGNATURE = 4 };

static guint n_operands(SlDebugNode node) {
  return node ? LLVMGetMDNodeNumOperands(node) : 0;
}

static SlDebugNode operand(SlDebugNode node, guint index) {
  return index < n_operands(node) ? LLVMGetOperand(node, index) : NULL;
}

static gboolean is(SlDebugNode node, LLVMMetadataKind kind) {
  return node && LLVMGetMetadataKind(LLVMValueAsMetadata(node)) == kind;
}

static SlDebugNode node_of(LLVMValueRef owner, LLVMMetadataRef metadata) {
  return metadata ? LLVMMetadataAsValue(LLVMGetTypeContext(LLVMTypeOf(owner)), metadata) : NULL;
}

const char *sl_debug_name(SlDebugNode node) {
  gboolean is_variable =
      is(node, LLVMDILocalVariableMetadataKind) || is(node, LLVMDIGlobalVariableMetadataKind);
  SlDebugNode name = operand(node, is_variable ? VARIABLE_NAME : SCOPE_NAME);
  unsigned length = 0;
  const char *text = name ? LLVMGetMDString(name, &length) : NULL;
  return length > 0 ? text : NULL;
}

SlDebugNode sl_debug_variable_type(SlDebugNode variable) {
  return operand(variable, VARIABLE_TYPE);
}

SlDebugNode sl_debug_variable_function(SlDebugNode variable) {
  SlDebugNode scope = operand(variable, VARIABLE_SCOPE);
  return is(scope, LLVMDISubprogramMetadataKind) ? scope : NULL;
}

SlDebugNode sl_debug_of_global(LLVMValueRef global) {
  size_t count = 0;
  LLVMValueMetadataEntry *entries = LLVMGlobalCopyAllMetadata(global, &count);
  LLVMMetadataRef variable = NULL;
  for (unsigned i = 0; i < count; i++) {
    LLVMMetadataRef entry = LLVMValueMetadataEntriesGetMetadata(entries, i);
    if (LLVMGetMetadataKind(entry) == LLVMDIGlobalVariableExpressionMetadataKind)
      variable = LLVMDIGlobalVariableExpressionGetVariable(entry);
  }
  LLVMDisposeValueMetadataEntries(entries);
  return node_of(global, variable);
}

SlDebugNode sl_debug_of_function(LLVMValueRef function) {
  return node_of(function, LLVMGetSubprogram(function));
}

#if LLVM_VERSION_MAJOR >= 22
static gboolean find_declarations(LLVMValueRef instruction, GHashTable *variables) {
  for (LLVMDbgRecordRef record = LLVMGetFirstDbgRecord(instruction); record;
       record = LLVMGetNextDbgRecord(record)) {
    LLVMDbgRecordKind kind = LLVMDbgRecordGetKind(record);
    if (kind == LLVMDbgRecordValue || kind == LLVMDbgRecordAssign)
      return FALSE;
    if (kind == LLVMDbgRecordDeclare)
      g_hash_table_insert(variables, LLVMDbgVariableRecordGetValue(record, 0),
                          node_of(instruction, LLVMDbgVariableRecordGetVariable(record)));
  }
  return TRUE;
}
#else
static gboolean find_declarations(LLVMValueRef instruction, GHashTable *variables) {
  if (!LLVMIsADbgDeclareInst(instruction))
    return !LLVMIsADbgVariableIntrinsic(instruction);
  g_hash_table_insert(variables, operand(LLVMGetOperand(instruction, 0), 0), LLVMGetOperand(instruction, 1));
  return TRUE;
}
#endif

gboolean sl_debug_find_locals(LLVMValueRef function, GHashTable *variables) {
#if LLVM_VERSION_MAJOR == 19 || LLVM_VERSION_MAJOR == 20
  /* These cannot read debug records, but can still turn them into calls. */
  LLVMSetIsNewDbgInfoFormat(LLVMGetGlobalParent(function), FALSE);
#endif
  for (LLVMBasicBlockRef block = LLVMGetFirstBasicBlock(function); block;
       block = LLVMGetNextBasicBlock(block))
    for (LLVMValueRef at = LLVMGetFirstInstruction(block); at; at = LLVMGetNextInstruction(at))
      if (!find_declarations(at, variables))
        return FALSE;
  return TRUE;
}

static guint64 own_bits(SlDebugNode type) {
  return type ? LLVMDITypeGetSizeInBits(LLVMValueAsMetadata(type)) : 0;
}

/* A typedef or a qualifier. The other derived types, pointers and references, have a size. */
static gboolean is_synonym(SlDebugNode type) {
  return is(type, LLVMDIDerivedTypeMetadataKind) && own_bits(type) == 0;
}

static SlDebugNode without_synonyms(SlDebugNode type) {
  while (is_synonym(type))
    type = operand(type, TYPE_BASE);
  return type;
}

static gboolean is_array(SlDebugNode type) {
  return is(type, LLVMDICompositeTypeMetadataKind) && operand(type, TYPE_BASE);
}

guint64 sl_debug_bytes(SlDebugNode type) {
  return own_bits(without_synonyms(type)) / 8;
}

SlDebugNode sl_debug_element(SlDebugNode type) {
  while (is_synonym(type) || is_array(type))
    type = operand(type, TYPE_BASE);
  return type;
}

SlDebugNode sl_debug_target(SlDebugNode type) {
  type = sl_debug_element(type);
  return is(type, LLVMDIDerivedTypeMetadataKind) ? operand(type, TYPE_BASE) : NULL;
}

gboolean sl_debug_is_read_only(SlDebugNode function, guint parameter) {
  SlDebugNode types = operand(operand(function, FUNCTION_SIGNATURE), SIGNATURE_TYPES);
  for (SlDebugNode type = sl_debug_target(operand(types, parameter + 1)); is_synonym(type);
       type = operand(type, TYPE_BASE))
    if (!sl_debug_name(type))
      return TRUE;
  return FALSE;
}

static SlDebugNode members_of(SlDebugNode type) {
  return is(type, LLVMDICompositeTypeMetadataKind) ? operand(type, TYPE_MEMBERS) : NULL;
}

/* NULL for what takes no room in an object, such as a method. */
static SlDebugNode member_type(SlDebugNode member) {
  return is(member, LLVMDIDerivedTypeMetadataKind) &&
                 !(LLVMDITypeGetFlags(LLVMValueAsMetadata(member)) & LLVMDIFlagStaticMember)
             ? operand(member, TYPE_BASE)
             : NULL;
}

gboolean sl_debug_holds_pointers(SlDebugNode type) {
  type = sl_debug_element(type);
  SlDebugNode members = members_of(type);
  for (guint i = 0; i < n_operands(members); i++)
    if (sl_debug_holds_pointers(member_type(operand(members, i))))
      return TRUE;
  return is(type, LLVMDIDerivedTypeMetadataKind);
}

void sl_debug_collect_structures(SlDebugNode type, GHashTable *by_name, GHashTable *seen) {
  if (!type || !g_hash_table_add(seen, type))
    return;
  if (sl_debug_name(type) && members_of(sl_debug_element(type)))
    g_hash_table_insert(by_name, (gpointer)sl_debug_name(type), type);
  if (is(type, LLVMDIDerivedTypeMetadataKind) || is_array(type))
    sl_debug_collect_structures(operand(type, TYPE_BASE), by_name, seen);
  SlDebugNode members = members_of(type);
  for (guint i = 0; i < n_operands(members); i++)
    sl_debug_collect_structures(member_type(operand(members, i)), by_name, seen);
}

static guint64 member_offset(SlDebugNode member) {
  return LLVMDITypeGetOffsetInBits(LLVMValueAsMetadata(member)) / 8;
}

/* NULL where several hold its start, as in a union or among bit fields. */
static SlDebugNode member_holding(SlDebugNode structure, SlObjectPart extent) {
  SlDebugNode members = members_of(structure), found = NULL;
  guint n_holders = 0;
  for (guint i = 0; i < n_operands(members); i++) {
    SlDebugNode member = operand(members, i), type = member_type(member);
    guint64 bytes = sl_debug_bytes(type);
    gboolean is_open_ended = bytes == 0 && is_array(without_synonyms(type));
    if (!type || extent.offset < member_offset(member) ||
        (!is_open_ended && extent.offset >= member_offset(member) + bytes))
      continue;
    n_holders++;
    if (is_open_ended || extent.offset + extent.bytes <= member_offset(member) + bytes)
      found = member;
  }
  return n_holders == 1 ? found : NULL;
}

SlDebugNode sl_debug_narrow(SlDebugNode type, SlObjectPart extent, GPtrArray *fields) {
  for (;;) {
    SlDebugNode element = sl_debug_element(type);
    guint64 bytes = sl_debug_bytes(element);
    if (is_array(without_synonyms(type)) && bytes > 0)
      extent.offset %= bytes;
    if (!extent.is_member && extent.offset == 0 &&
        (extent.bytes == 0 || (extent.is_structure && bytes <= extent.bytes)))
      return element;
    SlDebugNode member = member_holding(element, extent);
    if (!member)
      return element;
    /* The fields of a base class or of an unnamed member are written as the structure's own. */
    if (sl_debug_name(member))
      g_ptr_array_add(fields, (gpointer)g_intern_string(sl_debug_name(member)));
    extent.offset -= member_offset(member);
    extent.is_member = FALSE;
    type = member_type(member);
  }
}
