/* Which fields an address computation, a load or a store selects, by the types of the source. */
#pragma once

#include "app/blame/program.h"

typedef struct {
  GPtrArray *names;   /* Interned; from the outside in. */
  SlDebugNode target; /* The type that the value points at. */
} SlFields;

typedef struct SlFieldFinder SlFieldFinder;

SlFieldFinder *sl_field_finder_new(SlProgram *program, const SlCodeFunction *function);
void sl_field_finder_free(SlFieldFinder *finder);
/* The finder keeps the result. */
const SlFields *sl_fields_of(SlFieldFinder *finder, LLVMValueRef value);

/* What a load, a store or an atomic operation reaches through; NULL for other values. */
LLVMValueRef sl_address_of(LLVMValueRef access);
