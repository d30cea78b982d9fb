/* The places that each pointer of a function may lead to. */
#pragma once

#include "app/blame/calls.h"
#include "app/blame/fields.h"
#include "app/blame/scalars.h"

typedef struct SlPointers SlPointers;

/* Uses the summaries that the function's callees have so far. */
SlPointers *sl_pointers_find(SlProgram *program, SlCodeFunction *function, const SlScalars *scalars);
void sl_pointers_free(SlPointers *pointers);

/* Each of these adds SlDataPlace to the set `places`. */
void sl_pointers_add_targets(SlPointers *pointers, LLVMValueRef pointer, GPtrArray *places);
/* What a load, a store or an atomic operation touches. */
void sl_pointers_add_accessed(SlPointers *pointers, LLVMValueRef access, GPtrArray *places);
/* What a place of a callee is to this function. */
void sl_pointers_add_passed(SlPointers *pointers, const SlCallee *callee, SlDataPlace *inner,
                            GPtrArray *places);

/* The place of the memory that a call allocates. */
SlDataPlace *sl_pointers_new_memory(SlPointers *pointers, LLVMValueRef call);
/* Whether it points at a structure that only a library knows, as MPI_Comm does. */
gboolean sl_pointers_is_handle(SlPointers *pointers, LLVMValueRef pointer);
