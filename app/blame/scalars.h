/* Local numbers and pointers whose address goes nowhere. Their values are followed from store to load, so
 * that two loops with one counter have nothing in common. */
#pragma once

#include "app/blame/control.h"
#include "app/blame/program.h"

typedef struct {
  GHashTable *allocas;
  GHashTable *definitions; /* From each load of one to a GPtrArray of the stores that it may see. */
} SlScalars;

SlScalars sl_scalars_find(const SlCodeFunction *function, GHashTable *blocks);
void sl_scalars_clear(SlScalars *scalars);

/* Whether the function steps it by a constant and compares it, as a loop does. */
gboolean sl_is_counter(LLVMValueRef alloca);
