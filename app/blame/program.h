/* The bitcode files of one program. They are not linked, since linking merges structures of the same shape
 * and would give their fields each other's names. */
#pragma once

#include "app/blame/places.h"

#include <llvm-c/Target.h>

typedef struct {
  LLVMContextRef context;
  LLVMModuleRef module;
  LLVMTargetDataRef layout;
  char *name;             /* Of the bitcode file. */
  GHashTable *structures; /* From names to their SlDebugNode. */
} SlBitcode;

typedef struct SlCallSummary SlCallSummary;

struct SlCodeFunction {
  const SlBitcode *unit;
  LLVMValueRef code;
  const char *name;
  char *label;           /* Its name in the table. */
  GHashTable *variables; /* From addresses to their SlDebugNode. */
  GHashTable *roots;     /* From arguments, allocas and calls to their SlDataPlace. */
  SlDataPlace *result;
  GPtrArray *instructions;
  GPtrArray *callees; /* SlCodeFunction. NULL until they are looked for. */
  gboolean has_callers;
  guint cycle; /* While the calls are searched: the earliest open function that it leads back to, or 0. */
  gboolean is_tangled;    /* It is one of many that all call each other. */
  SlCallSummary *summary; /* NULL until it is analysed. */
  GPtrArray *rows;        /* SlSlicedPlace */
};

typedef struct {
  GPtrArray *units;     /* SlBitcode */
  GPtrArray *functions; /* SlCodeFunction: those with code and debug information. */
  GPtrArray *roots;     /* SlDataPlace */

  /*< private >*/
  GHashTable *by_value, *exported; /* To the SlCodeFunction or SlDataPlace of a global value, or of a name. */
  GHashTable *by_signature;        /* To the functions whose address is taken. */
  GHashTable *file_names;
} SlProgram;

SlProgram *sl_program_read(const char *const *paths, GError **error);
void sl_program_free(SlProgram *program);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SlProgram, sl_program_free)

/* NULL where the files hold no code for it. */
SlCodeFunction *sl_program_function(const SlProgram *program, LLVMValueRef function);
/* Adds the functions that a pointer to a function of this type may lead to. */
void sl_program_find_targets(const SlProgram *program, LLVMTypeRef type, GPtrArray *functions);
/* NULL for a constant. */
SlDataPlace *sl_program_global(SlProgram *program, LLVMValueRef global);
/* The place of an argument, of an alloca, or of the new memory that an instruction gives. */
SlDataPlace *sl_program_local(SlProgram *program, SlCodeFunction *function, LLVMValueRef value);

typedef struct {
  const char *file; /* Interned; NULL where there is no line. */
  guint line;
} SlCodeLine;

/* Of an instruction or a function. */
SlCodeLine sl_program_line(const SlProgram *program, LLVMValueRef value);

static inline const char *sl_value_name(LLVMValueRef value) {
  size_t length = 0;
  return LLVMGetValueName2(value, &length);
}

static inline gboolean sl_is_pointer(LLVMValueRef value) {
  return LLVMGetTypeKind(LLVMTypeOf(value)) == LLVMPointerTypeKind;
}

/* Of an instruction or a constant expression; 0 for other values. */
static inline LLVMOpcode sl_opcode(LLVMValueRef value) {
  return LLVMIsAConstantExpr(value) ? LLVMGetConstOpcode(value) : LLVMGetInstructionOpcode(value);
}

static inline LLVMValueRef sl_without_casts(LLVMValueRef value) {
  while (sl_opcode(value) == LLVMBitCast || sl_opcode(value) == LLVMAddrSpaceCast)
    value = LLVMGetOperand(value, 0);
  return value;
}
