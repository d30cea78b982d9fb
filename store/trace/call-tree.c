#include "store/trace/call-tree.h"

#include "core/id-map.h"

struct SlCallTree {
  GArray *paths;
  GHashTable *children;
};

SlCallTree *sl_call_tree_new(void) {
  SlCallTree *tree = g_new(SlCallTree, 1);
  tree->paths = g_array_new(FALSE, FALSE, sizeof(SlPath));
  tree->children = sl_id_map_new();
  SlPath root = {.parent = SL_ROOT_PATH, .region = SL_NONE};
  g_array_append_val(tree->paths, root);
  return tree;
}

void sl_call_tree_free(SlCallTree *tree) {
  g_array_unref(tree->paths);
  g_hash_table_unref(tree->children);
  g_free(tree);
}

guint32 sl_call_tree_child(SlCallTree *tree, guint32 parent, guint32 region) {
  guint32 child = sl_id_map_get(tree->children, sl_id_pair(parent, region));
  if (child != SL_NONE)
    return child;
  SlPath path = {parent, region, sl_call_tree_paths(tree)[parent].depth + 1};
  child = tree->paths->len;
  g_array_append_val(tree->paths, path);
  sl_id_map_set(tree->children, sl_id_pair(parent, region), child);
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
