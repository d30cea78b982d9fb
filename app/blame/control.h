/* Control dependence: which branches decide whether a block runs. */
#pragma once

#include <glib.h>
#include <llvm-c/Core.h>

typedef struct SlCodeBlock SlCodeBlock;
struct SlCodeBlock {
  LLVMBasicBlockRef code;
  GPtrArray *predecessors; /* SlCodeBlock */
  GPtrArray *deciders;     /* SlCodeBlock: those whose last instruction decides on this one. */

  /*< private >*/
  SlCodeBlock *end, *postdominator;
  guint order;
};

/* From each LLVMBasicBlockRef to its SlCodeBlock. A branch that can only abort, as that of an assertion,
 * decides on nothing after it. */
GHashTable *sl_find_blocks(LLVMValueRef function);
