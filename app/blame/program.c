#include "app/blame/program.h"

#include "app/blame/bitcode.h"
#include "app/blame/summary.h"
#include "core/error.h"
#include "core/i18n.h"

/* A local without pointers that is no larger than a cache line holds an intermediate value. */
enum { MOST_TEMPORARY_BYTES = 64 };

static void free_function(gpointer data) {
  SlCodeFunction *function = data;
  g_hash_table_unref(function->variables);
  g_hash_table_unref(function->roots);
  g_ptr_array_unref(function->instructions);
  g_clear_pointer(&function->callees, g_ptr_array_unref);
  g_clear_pointer(&function->summary, sl_call_summary_free);
  g_clear_pointer(&function->rows, g_ptr_array_unref);
  g_free(function->label);
  g_free(function);
}

static SlDataPlace *add_root(SlProgram *program, SlPlaceKind kind, SlDebugNode variable,
                             SlCodeFunction *function) {
  SlDataPlace *root = sl_data_place_new(kind, variable);
  root->function = function;
  root->scope = function ? function->name : NULL;
  g_ptr_array_add(program->roots, root);
  return root;
}

static gboolean is_private(LLVMValueRef global) {
  return LLVMGetLinkage(global) == LLVMInternalLinkage || LLVMGetLinkage(global) == LLVMPrivateLinkage;
}

static gpointer find_global(const SlProgram *program, LLVMValueRef global) {
  return is_private(global) ? g_hash_table_lookup(program->by_value, global)
                            : g_hash_table_lookup(program->exported, sl_value_name(global));
}

static void add_global(SlProgram *program, LLVMValueRef global, gpointer item) {
  if (is_private(global))
    g_hash_table_insert(program->by_value, global, item);
  else
    g_hash_table_insert(program->exported, (gpointer)sl_value_name(global), item);
}

SlCodeFunction *sl_program_function(const SlProgram *program, LLVMValueRef function) {
  return LLVMIsAFunction(function) ? find_global(program, function) : NULL;
}

SlDataPlace *sl_program_global(SlProgram *program, LLVMValueRef global) {
  if (LLVMIsGlobalConstant(global))
    return NULL;
  SlDataPlace *root = find_global(program, global);
  if (root)
    return root;
  root = add_root(program, SL_PLACE_GLOBAL, sl_debug_of_global(global), NULL);
  add_global(program, global, root);
  root->scope = sl_debug_name(sl_debug_variable_function(root->variable));
  return root;
}

/* The argument that the function copies into this alloca as it begins, or NULL. */
static LLVMValueRef argument_in(LLVMValueRef alloca) {
  for (LLVMUseRef use = LLVMGetFirstUse(alloca); use; use = LLVMGetNextUse(use))
    if (LLVMIsAStoreInst(LLVMGetUser(use)) && LLVMIsAArgument(LLVMGetOperand(LLVMGetUser(use), 0)))
      return LLVMGetOperand(LLVMGetUser(use), 0);
  return NULL;
}

SlDataPlace *sl_program_local(SlProgram *program, SlCodeFunction *function, LLVMValueRef value) {
  SlDataPlace *root = g_hash_table_lookup(function->roots, value);
  if (root)
    return root;
  SlDebugNode variable = g_hash_table_lookup(function->variables, value);
  SlDebugNode type = sl_debug_variable_type(variable);
  LLVMValueRef argument = LLVMIsAAllocaInst(value) ? argument_in(value) : NULL;
  if (argument && sl_is_pointer(argument) && variable) {
    root = add_root(program, SL_PLACE_PARAMETER, variable, function);
    g_hash_table_insert(function->roots, argument, root);
  } else if (LLVMIsAArgument(value)) {
    root = add_root(program, SL_PLACE_PARAMETER, variable, function);
  } else {
    /* An array of variable length has no size. */
    gboolean is_small = sl_debug_bytes(type) > 0 && sl_debug_bytes(type) <= MOST_TEMPORARY_BYTES;
    root = add_root(program, SL_PLACE_LOCAL, variable, function);
    if (!root->name || (is_small && !sl_debug_holds_pointers(type)))
      root->kind = SL_PLACE_TEMPORARY;
  }
  root->value = value;
  g_hash_table_insert(function->roots, value, root);
  return root;
}

static char *signature_of(LLVMTypeRef type) {
  /* Each file has types of its own, and their names differ where one file knows less of a structure. */
  guint count = LLVMCountParamTypes(type);
  g_autofree LLVMTypeRef *types = g_new(LLVMTypeRef, count + 1);
  LLVMGetParamTypes(type, types);
  types[count] = LLVMGetReturnType(type);
  GString *signature = g_string_new(NULL);
  for (guint i = 0; i <= count; i++)
    g_string_append_printf(signature, "%d ", LLVMGetTypeKind(types[i]));
  return g_string_free(signature, FALSE);
}

void sl_program_find_targets(const SlProgram *program, LLVMTypeRef type, GPtrArray *functions) {
  g_autofree char *signature = signature_of(type);
  const GPtrArray *targets = g_hash_table_lookup(program->by_signature, signature);
  for (guint i = 0; targets && i < targets->len; i++)
    sl_add_once(functions, targets->pdata[i]);
}

/* One that is only handed to a library, as to qsort(), is called from there and through no other pointer. */
static gboolean is_address_kept(const SlProgram *program, LLVMValueRef function) {
  for (LLVMUseRef use = LLVMGetFirstUse(function); use; use = LLVMGetNextUse(use)) {
    LLVMValueRef user = LLVMGetUser(use);
    LLVMValueRef called = LLVMIsACallInst(user) || LLVMIsAInvokeInst(user) ? LLVMGetCalledValue(user) : NULL;
    if (sl_opcode(user) == LLVMBitCast
            ? is_address_kept(program, user)
            : called != function && (!called || !LLVMIsAFunction(called) || find_global(program, called)))
      return TRUE;
  }
  return FALSE;
}

static void find_targets(SlProgram *program, const SlBitcode *unit) {
  for (LLVMValueRef code = LLVMGetFirstFunction(unit->module); code; code = LLVMGetNextFunction(code)) {
    SlCodeFunction *function = sl_program_function(program, code);
    if (!function || !is_address_kept(program, code))
      continue;
    g_autofree char *signature = signature_of(LLVMGlobalGetValueType(function->code));
    GPtrArray *targets = g_hash_table_lookup(program->by_signature, signature);
    if (!targets)
      g_hash_table_insert(program->by_signature, g_strdup(signature), targets = g_ptr_array_new());
    sl_add_once(targets, function);
  }
}

static gboolean read_function(SlProgram *program, SlCodeFunction *function, GHashTable *types,
                              GError **error) {
  if (!sl_debug_find_locals(function->code, function->variables))
    return sl_fail(error, SL_ERROR_UNREADABLE,
                   _("%s is optimised, which has taken its variables apart. Compile it without -O, or take "
                     "the bitcode that -save-temps keeps."),
                   function->unit->name);
  for (LLVMBasicBlockRef block = LLVMGetFirstBasicBlock(function->code); block;
       block = LLVMGetNextBasicBlock(block))
    for (LLVMValueRef at = LLVMGetFirstInstruction(block); at; at = LLVMGetNextInstruction(at)) {
      if (!LLVMIsADbgInfoIntrinsic(at))
        g_ptr_array_add(function->instructions, at);
      if (LLVMIsAAllocaInst(at))
        sl_program_local(program, function, at);
      sl_debug_collect_structures(sl_debug_variable_type(g_hash_table_lookup(function->variables, at)),
                                  function->unit->structures, types);
    }
  for (guint i = 0; i < LLVMCountParams(function->code); i++)
    sl_program_local(program, function, LLVMGetParam(function->code, i))->parameter = i;
  function->result = add_root(program, SL_PLACE_RESULT, NULL, function);
  return TRUE;
}

static gboolean add_function(SlProgram *program, const SlBitcode *unit, LLVMValueRef code, GHashTable *types,
                             GError **error) {
  const SlCodeFunction *twin = sl_program_function(program, code);
  if (twin && LLVMGetLinkage(code) == LLVMExternalLinkage &&
      LLVMGetLinkage(twin->code) == LLVMExternalLinkage)
    return sl_fail(error, SL_ERROR_UNREADABLE,
                   _("Both %s and %s define “%s”. Give the files of one program."), twin->unit->name,
                   unit->name, twin->name);
  if (twin && LLVMGetLinkage(code) != LLVMExternalLinkage)
    return TRUE;
  const char *name = sl_debug_name(sl_debug_of_function(code));
  SlCodeFunction *function = g_new(SlCodeFunction, 1);
  *function = (SlCodeFunction){unit,
                               code,
                               name ? name : sl_value_name(code),
                               .variables = g_hash_table_new(NULL, NULL),
                               .roots = g_hash_table_new(NULL, NULL),
                               .instructions = g_ptr_array_new()};
  g_ptr_array_add(program->functions, function);
  add_global(program, code, function);
  return read_function(program, function, types, error);
}

static gboolean add_unit(SlProgram *program, const char *path, GError **error) {
  SlBitcode *unit = sl_bitcode_read(path, error);
  if (!unit)
    return FALSE;
  g_ptr_array_add(program->units, unit);
  g_autoptr(GHashTable) types = g_hash_table_new(NULL, NULL);
  for (LLVMValueRef global = LLVMGetFirstGlobal(unit->module); global; global = LLVMGetNextGlobal(global)) {
    SlDebugNode variable = sl_debug_of_global(global);
    sl_debug_collect_structures(sl_debug_variable_type(variable), unit->structures, types);
    /* So that the place has the name and type of its definition, which declarations lack. */
    if (variable)
      sl_program_global(program, global);
  }
  for (LLVMValueRef code = LLVMGetFirstFunction(unit->module); code; code = LLVMGetNextFunction(code))
    if (!LLVMIsDeclaration(code) && sl_debug_of_function(code) &&
        !add_function(program, unit, code, types, error))
      return FALSE;
  return TRUE;
}

SlProgram *sl_program_read(const char *const *paths, GError **error) {
  g_autoptr(SlProgram) program = g_new(SlProgram, 1);
  *program = (SlProgram){
      g_ptr_array_new_with_free_func((GDestroyNotify)sl_bitcode_free),
      g_ptr_array_new_with_free_func(free_function),
      g_ptr_array_new_with_free_func((GDestroyNotify)sl_data_place_free),
      g_hash_table_new(NULL, NULL),
      g_hash_table_new(g_str_hash, g_str_equal),
      g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_ptr_array_unref),
      g_hash_table_new(NULL, NULL),
  };
  for (const char *const *path = paths; *path; path++)
    if (!add_unit(program, *path, error))
      return NULL;
  for (guint i = 0; i < program->units->len; i++)
    find_targets(program, program->units->pdata[i]);
  return g_steal_pointer(&program);
}

void sl_program_free(SlProgram *program) {
  g_hash_table_unref(program->file_names);
  g_hash_table_unref(program->by_signature);
  g_hash_table_unref(program->exported);
  g_hash_table_unref(program->by_value);
  g_ptr_array_unref(program->functions);
  g_ptr_array_unref(program->roots);
  g_ptr_array_unref(program->units);
  g_free(program);
}

SlCodeLine sl_program_line(const SlProgram *program, LLVMValueRef value) {
  unsigned length = 0;
  const char *given = LLVMGetDebugLocFilename(value, &length);
  if (length == 0 || LLVMGetDebugLocLine(value) == 0)
    return (SlCodeLine){0};
  const char *file = g_hash_table_lookup(program->file_names, given);
  if (!file) {
    /* A name matches the end of a recorded path, so it must have no dots for folders. */
    g_autofree char *name = g_strndup(given, length), *plain = g_canonicalize_filename(name, "/");
    file = g_intern_string(g_path_is_absolute(name) ? plain : plain + 1);
    g_hash_table_insert(program->file_names, (gpointer)given, (gpointer)file);
  }
  return (SlCodeLine){file, LLVMGetDebugLocLine(value)};
}
