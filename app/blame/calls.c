#include "app/blame/calls.h"

GArray *sl_callees_of(const SlProgram *program, LLVMValueRef call) {
  GArray *callees = g_array_new(FALSE, FALSE, sizeof(SlCallee));
  g_autoptr(GPtrArray) functions = g_ptr_array_new();
  LLVMValueRef called = sl_without_casts(LLVMGetCalledValue(call));
  /* C++ constructors and destructors are often other names of one function. */
  if (LLVMIsAGlobalAlias(called))
    called = sl_without_casts(LLVMAliasGetAliasee(called));
  if (sl_program_function(program, called))
    g_ptr_array_add(functions, sl_program_function(program, called));
  else if (!LLVMIsAFunction(called) && !LLVMIsAInlineAsm(called))
    sl_program_find_targets(program, LLVMGetCalledFunctionType(call), functions);
  for (guint i = 0; i < functions->len; i++)
    g_array_append_vals(callees, &(SlCallee){functions->pdata[i], call}, 1);
  for (guint i = 0; functions->len == 0 && i < LLVMGetNumArgOperands(call); i++) {
    SlCodeFunction *callback = sl_program_function(program, sl_without_casts(LLVMGetOperand(call, i)));
    if (callback)
      g_array_append_vals(callees, &(SlCallee){callback, call, TRUE, i + 1}, 1);
  }
  return callees;
}

LLVMValueRef sl_callee_argument(const SlCallee *callee, guint parameter) {
  int count = (int)LLVMGetNumArgOperands(callee->call), index = (int)parameter;
  /* By custom, what follows a callback among the arguments is what it gets last. */
  if (callee->is_callback)
    index += count - (int)LLVMCountParams(callee->function->code);
  return index >= (int)callee->first_argument && index < count ? LLVMGetOperand(callee->call, index) : NULL;
}

gboolean sl_calls_library(const GArray *callees) {
  return callees->len == 0 || g_array_index(callees, SlCallee, 0).is_callback;
}

/* Clang records no prototype for what it knows as a built-in, and none at all without -O. */
static const struct {
  const char *names;
  int written; /* The one argument that they write through; -1 for none. */
} known[] = {
    {"llvm\\.(lifetime|invariant|prefetch|stackrestore|objectsize|threadlocal).*|free|_Z[dn].*|realloc|"
     "(str|mem|b)n?(len|r?chr|str|c?spn|pbrk|(case)?cmp|dup)|ato[ifl]+|v?printf|puts|perror|fopen|__assert_"
     "fail",
     -1},
    {"llvm\\..*|(__)?((str|stp|mem)n?(cpy|cat|move|set)|v?(sn?|f)printf)(_chk)?|bzero|fread|fgets", 0},
    {"strto.*|fput[sc]|read|pread(64)?", 1},
    {"fwrite", 3},
};

SlArgumentUse sl_library_use(LLVMValueRef call, guint argument) {
  static GRegex *patterns[G_N_ELEMENTS(known)];
  LLVMValueRef called = sl_without_casts(LLVMGetCalledValue(call));
  const char *name = sl_value_name(called);
  for (guint i = 0; i < G_N_ELEMENTS(known); i++) {
    if (!patterns[i]) {
      g_autofree char *whole = g_strdup_printf("^(%s)$", known[i].names);
      patterns[i] = g_regex_new(whole, G_REGEX_RAW, 0, NULL);
    }
    if (g_regex_match(patterns[i], name, 0, NULL))
      return (int)argument == known[i].written ? SL_ARGUMENT_WRITTEN : SL_ARGUMENT_READ;
  }
  gboolean is_extra = argument >= LLVMCountParamTypes(LLVMGetCalledFunctionType(call));
  if (strstr(name, "scanf"))
    return is_extra ? SL_ARGUMENT_WRITTEN : SL_ARGUMENT_READ;
  SlDebugNode prototype = LLVMIsAFunction(called) ? sl_debug_of_function(called) : NULL;
  if (is_extra || sl_debug_is_read_only(prototype, argument))
    return SL_ARGUMENT_READ;
  return prototype ? SL_ARGUMENT_WRITTEN : SL_ARGUMENT_READ | SL_ARGUMENT_WRITTEN;
}
