/* Call paths. One id stands for a whole stack; a parent's id is always lower than its children's. */
#pragma once

#include "store/trace/ticks.h"

/* The empty stack. Its region is SL_NONE and its depth 0. */
enum { SL_ROOT_PATH = 0 };

typedef struct {
  guint32 parent, region, depth;
} SlPath;

/* Gives each distinct path an id, counting up from the root. */
typedef struct SlCallTree SlCallTree;

SlCallTree *sl_call_tree_new(void);
void sl_call_tree_free(SlCallTree *tree);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SlCallTree, sl_call_tree_free)

/* The path of `region` called from `parent`, added if it is new. */
guint32 sl_call_tree_child(SlCallTree *tree, guint32 parent, guint32 region);
/* Valid until the tree grows. */
const SlPath *sl_call_tree_paths(const SlCallTree *tree);
guint32 sl_call_tree_size(const SlCallTree *tree);

/* The part of `path` down to `depth`; `path` itself where it is no deeper. */
guint32 sl_path_ancestor(const SlPath *paths, guint32 path, guint32 depth);
guint32 sl_path_common_ancestor(const SlPath *paths, guint32 a, guint32 b);
/* TRUE if `path` is `outer` or lies below it. */
gboolean sl_path_is_within(const SlPath *paths, guint32 path, guint32 outer);
