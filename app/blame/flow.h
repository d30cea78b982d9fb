/* The dependence graph of one function: what each value and each write is computed from, through data and
 * through control. */
#pragma once

#include "app/blame/pointers.h"

typedef struct {
  GPtrArray *sources; /* SlNode; may be NULL. */
  SlCodeLine line;
  SlRead read;          /* It depends on the writes to this place, if it has one. */
  SlDataPlace *through; /* It is what the call on its line writes to this place of the callee. */
  guint64 arguments;    /* It is the value of this argument. */
  guint visit;          /* The last walk that reached it; 0 for none. */
} SlNode;

typedef struct {
  SlProgram *program;
  SlCodeFunction *function;
  SlScalars scalars;
  SlPointers *pointers;
  GHashTable *writes; /* From a place to the node whose sources are the writes to it. */
  GPtrArray *written; /* Those places, in the order of the code. */
  GPtrArray *returned;
  guint n_walks;

  /*< private >*/
  GHashTable *blocks, *by_value;
  GPtrArray *nodes;
} SlFlow;

SlFlow *sl_flow_new(SlProgram *program, SlCodeFunction *function);
void sl_flow_free(SlFlow *flow);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SlFlow, sl_flow_free)

/* The node of an instruction, an argument or a block; NULL for a constant. */
SlNode *sl_flow_node(SlFlow *flow, LLVMValueRef value);

/* The backward slice (SlNode) of the writes to a place. It goes on through memory at the reads of roots whose
 * kind is `through` or later. */
GPtrArray *sl_flow_slice(SlFlow *flow, SlDataPlace *place, SlPlaceKind through);
