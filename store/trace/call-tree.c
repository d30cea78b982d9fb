#include "store/trace/call-tree-children.h"

enum { FIRST_N_SLOTS = 64 };

SlCallTree *sl_call_tree_new(void) {
  SlCallTree *tree = g_new(SlCallTree, 1);
  tree->paths = g_array_new(FALSE, FALSE, sizeof(SlPath));
  tree->children = (SlChildren){g_new0(SlChildSlot, FIRST_N_SLOTS), FIRST_N_SLOTS - 1};
  SlPath root = {.parent = SL_ROOT_PATH, .region = SL_NONE};
  g_array_append_val(tree->paths, root);
  return tree;
}

void sl_call_tree_free(SlCallTree *tree) {
  g_array_unref(tree->paths);
  g_free(tree->children.slots);
  g_free(tree);
}

static void double_slots(SlCallTree *tree) {
  gsize count = 2 * (tree->children.mask + 1);
  g_free(tree->children.slots);
  tree->children = (SlChildren){g_new0(SlChildSlot, count), count - 1};
  for (guint32 child = 1; child < tree->paths->len; child++) {
    const SlPath *path = &sl_call_tree_paths(tree)[child];
    *sl_children_find(tree->children, path->parent, path->region) =
        (SlChildSlot){path->parent, path->region, child};
  }
}

guint32 sl_call_tree_child(SlCallTree *tree, guint32 parent, guint32 region) {
  SlChildSlot *slot = sl_children_find(tree->children, parent, region);
  if (slot->child != SL_ROOT_PATH)
    return slot->child;
  SlPath path = {parent, region, sl_call_tree_paths(tree)[parent].depth + 1};
  guint32 child = g_array_append_val(tree->paths, path)->len - 1;
  *slot = (SlChildSlot){parent, region, child};
  if (child > tree->children.mask / 2)
    double_slots(tree);
  return child;
}

const SlPath *sl_call_tree_paths(const SlCallTree *tree) {
  return &g_array_index(tree->paths, SlPath, 0);
}

guint32 sl_call_tree_size(const SlCallTree *tree) {
  return tree->paths->len;
}

guint32 sl_path_ancestor(const SlPath *paths, guint32 path, guint32 depth) {
  while (paths[path].depth > depth)
    path = paths[path].parent;
  return path;
}

guint32 sl_path_common_ancestor(const SlPath *paths, guint32 a, guint32 b) {
  while (a != b) {
    if (a > b)
      a = paths[a].parent;
    else
      b = paths[b].parent;
  }
  return a;
}

gboolean sl_path_is_within(const SlPath *paths, guint32 path, guint32 outer) {
  return sl_path_ancestor(paths, path, paths[outer].depth) == outer;
}
