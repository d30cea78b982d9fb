/* The stacks that a sampling profiler saw, as a tree of frames with their source lines. */
#pragma once

#include "store/trace/builder.h"

typedef struct SlCodeTree SlCodeTree;

/* A frame is known by its index. This one is the empty stack. */
enum { SL_NO_FRAME = 0 };

typedef struct {
  guint32 parent, region;
  guint32 file, line; /* Where it runs or calls: a string id and a line. SL_NONE and 0 where unknown. */
  guint32 depth;
  guint32 shown;   /* Itself, or the call of a parallel runtime whose inner workings it is part of. */
  guint32 located; /* The innermost frame with a line, from itself outwards; or SL_NO_FRAME. */
  gboolean
      is_library; /* Of the system or a parallel runtime. Such a frame has no line: its caller's says more. */
} SlCodeNode;

typedef struct {
  guint32 region;
  gboolean is_system; /* In the kernel, the C library or its like. */
  gboolean may_wait;  /* Such a one that a runtime could call to wait: no mathematics, copying or the like. */
} SlFunction;

/* Adds regions to `definitions`, which must outlive it. */
SlCodeTree *sl_code_tree_new(SlDefinitions *definitions);
void sl_code_tree_free(SlCodeTree *tree);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SlCodeTree, sl_code_tree_free)

/* A function of the binary `module`, which tells whether it is MPI's or OpenMP's. One without a name is
 * called after its module. `module` may be NULL. */
SlFunction sl_code_tree_function(SlCodeTree *tree, SlRegion region, const char *module);
/* The frame of `function` at this line, called from `parent`. Added if it is new. */
guint32 sl_code_tree_child(SlCodeTree *tree, guint32 parent, SlFunction function, guint32 file, guint32 line);

guint32 sl_code_tree_size(const SlCodeTree *tree);
/* Valid until the tree grows. */
const SlCodeNode *sl_code_tree_node(const SlCodeTree *tree, guint32 frame);
/* The same frames, by the same indices. Valid until the tree grows. */
const SlCallSite *sl_code_tree_sites(const SlCodeTree *tree);
/* The stack of `frame` as a lane shows it. `regions`, of guint32, is scratch space that the result uses. */
SlContext sl_code_tree_context(const SlCodeTree *tree, guint32 frame, GArray *regions);
