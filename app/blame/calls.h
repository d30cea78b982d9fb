/* Where a call leads, and what a function that has no bitcode is taken to do. */
#pragma once

#include "app/blame/program.h"

typedef struct {
  SlCodeFunction *function;
  LLVMValueRef call;
  gboolean is_callback; /* A library calls it, as pthread_create() and OpenMP's runtime do. */
  guint first_argument; /* The first that the function may get. */
} SlCallee;

static inline gboolean sl_is_call(LLVMValueRef value) {
  return LLVMIsACallInst(value) || LLVMIsAInvokeInst(value);
}

/* SlCallee: the functions of the program that the call may run. */
GArray *sl_callees_of(const SlProgram *program, LLVMValueRef call);
/* What it gets for a parameter, or NULL. */
LLVMValueRef sl_callee_argument(const SlCallee *callee, guint parameter);
/* Whether the call goes to code that the program's bitcode lacks. */
gboolean sl_calls_library(const GArray *callees);

typedef enum {
  SL_ARGUMENT_READ = 1 << 0,
  SL_ARGUMENT_WRITTEN = 1 << 1,
} SlArgumentUse;

/* What a library does with the memory behind a pointer argument. */
SlArgumentUse sl_library_use(LLVMValueRef call, guint argument);
