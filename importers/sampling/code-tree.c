#include "importers/sampling/code-tree.h"

#include "core/id-map.h"
#include "core/statistics.h"
#include "store/trace/api-names.h"

struct SlCodeTree {
  SlDefinitions *definitions;
  GArray *nodes;
  GArray *sites;        /* SlCallSite: the same frames, as the builder takes them. */
  GHashTable *children; /* By a hash of parent, region and line. */
  gboolean has_lines;
};

typedef struct {
  const char *prefix; /* Of the file's name. */
  SlActivity activity;
  gboolean is_system, only_computes;
} KnownModule;

/* Stacks often break inside these libraries, or are not recorded, so the call above cannot tell. */
static const KnownModule known_modules[] = {
    {"libmpi.", SL_ACTIVITY_MPI},
    {"libmpi_", SL_ACTIVITY_MPI},
    {"libmpich", SL_ACTIVITY_MPI},
    {"libmpifort", SL_ACTIVITY_MPI},
    {"libopen-pal", SL_ACTIVITY_MPI},
    {"libopen-rte", SL_ACTIVITY_MPI},
    {"mca_", SL_ACTIVITY_MPI},
    {"libpsm2.", SL_ACTIVITY_MPI},
    {"libfabric.", SL_ACTIVITY_MPI},
    {"libucp.", SL_ACTIVITY_MPI},
    {"libuct", SL_ACTIVITY_MPI},
    {"libgomp", SL_ACTIVITY_OPENMP},
    {"libomp.", SL_ACTIVITY_OPENMP},
    {"libomp-", SL_ACTIVITY_OPENMP},
    {"libiomp5", SL_ACTIVITY_OPENMP},
    {"libnvomp", SL_ACTIVITY_OPENMP},
    {"libc.so", SL_ACTIVITY_USER, TRUE},
    {"libc-2", SL_ACTIVITY_USER, TRUE},
    {"libm.so", SL_ACTIVITY_USER, TRUE, TRUE},
    {"libm-2", SL_ACTIVITY_USER, TRUE, TRUE},
    {"libmvec", SL_ACTIVITY_USER, TRUE, TRUE},
    {"ld-linux", SL_ACTIVITY_USER, TRUE},
    {"libpthread", SL_ACTIVITY_USER, TRUE},
    {"[kernel", SL_ACTIVITY_USER, TRUE},
    {"[vdso", SL_ACTIVITY_USER, TRUE},
    {"vmlinux", SL_ACTIVITY_USER, TRUE},
};

SlCodeTree *sl_code_tree_new(SlDefinitions *definitions) {
  SlCodeTree *tree = g_new(SlCodeTree, 1);
  *tree = (SlCodeTree){definitions, g_array_new(FALSE, FALSE, sizeof(SlCodeNode)),
                       g_array_new(FALSE, FALSE, sizeof(SlCallSite)), sl_id_map_new()};
  SlCodeNode root = {SL_NO_FRAME, SL_NONE, SL_NONE};
  g_array_append_val(tree->nodes, root);
  g_array_set_size(tree->sites, 1);
  return tree;
}

void sl_code_tree_free(SlCodeTree *tree) {
  g_array_unref(tree->nodes);
  g_array_unref(tree->sites);
  g_hash_table_unref(tree->children);
  g_free(tree);
}

static KnownModule look_up_module(const char *name) {
  for (gsize i = 0; i < G_N_ELEMENTS(known_modules); i++)
    if (g_str_has_prefix(name, known_modules[i].prefix))
      return known_modules[i];
  return (KnownModule){name, SL_ACTIVITY_USER};
}

static gboolean moves_data(const char *name) {
  static const char *const parts[] = {"memcpy", "memmove", "memset", "memcmp", "alloc",
                                      "free",   "str",     "sort",   "rand",   "printf"};
  for (gsize i = 0; i < G_N_ELEMENTS(parts); i++)
    if (strstr(name, parts[i]))
      return TRUE;
  return FALSE;
}

SlFunction sl_code_tree_function(SlCodeTree *tree, SlRegion region, const char *module) {
  const char *slash = module ? strrchr(module, '/') : NULL;
  const char *module_name = slash ? slash + 1 : module ? module : "unknown";
  g_autofree char *bracketed = NULL;
  if (!region.name)
    region.name = bracketed = g_strdup_printf(module_name[0] == '[' ? "%s" : "[%s]", module_name);
  /* MPI_Send is an alias of PMPI_Send, and profilers pick the latter. */
  if (region.name[0] == 'P' && sl_is_mpi_function(region.name + 1))
    region.name++;
  KnownModule known = look_up_module(module_name);
  region.activity = region.activity > SL_ACTIVITY_USER ? region.activity : known.activity;
  gboolean may_wait =
      known.is_system && !known.only_computes && (module_name[0] == '[' || !moves_data(region.name));
  return (SlFunction){sl_definitions_add_region(tree->definitions, &region), known.is_system, may_wait};
}

/* What MPI does inside a call is time in MPI, and a futex below a barrier is time in that barrier. But frame
 * pointers skip the caller of a library, so sin() in a parallel loop seems to be called by OpenMP. */
static gboolean is_inner_working(const SlCodeTree *tree, guint32 caller, SlFunction function) {
  if (caller == SL_NO_FRAME)
    return FALSE;
  SlActivity activity =
      sl_definitions_region(tree->definitions, sl_code_tree_node(tree, caller)->region)->activity;
  return activity == SL_ACTIVITY_MPI || (function.may_wait && activity != SL_ACTIVITY_USER);
}

guint32 sl_code_tree_child(SlCodeTree *tree, guint32 parent, SlFunction function, guint32 file,
                           guint32 line) {
  SlActivity activity = sl_definitions_region(tree->definitions, function.region)->activity;
  gboolean is_library = function.is_system || activity == SL_ACTIVITY_MPI || activity == SL_ACTIVITY_OPENMP;
  file = is_library ? SL_NONE : file;
  line = is_library ? 0 : line;
  guint64 key = sl_scramble(sl_scramble(sl_id_pair(parent, function.region)) ^ sl_id_pair(file, line));
  guint32 frame = sl_id_map_get(tree->children, key);
  if (frame != SL_NONE)
    return frame;
  frame = tree->nodes->len;
  const SlCodeNode *above = sl_code_tree_node(tree, parent);
  SlCodeNode node = {parent,
                     function.region,
                     file,
                     line,
                     above->depth + 1,
                     is_inner_working(tree, above->shown, function) ? above->shown : frame,
                     file == SL_NONE ? above->located : frame,
                     is_library};
  g_array_append_val(tree->nodes, node);
  SlCallSite site = {file, line, parent == SL_NO_FRAME ? SL_NONE : parent};
  g_array_append_val(tree->sites, site);
  tree->has_lines |= file != SL_NONE;
  sl_id_map_set(tree->children, key, frame);
  return frame;
}

guint32 sl_code_tree_size(const SlCodeTree *tree) {
  return tree->nodes->len;
}

const SlCodeNode *sl_code_tree_node(const SlCodeTree *tree, guint32 frame) {
  return &g_array_index(tree->nodes, SlCodeNode, frame);
}

const SlCallSite *sl_code_tree_sites(const SlCodeTree *tree) {
  return (const SlCallSite *)tree->sites->data;
}

SlContext sl_code_tree_context(const SlCodeTree *tree, guint32 frame, GArray *regions) {
  const SlCodeNode *top = sl_code_tree_node(tree, sl_code_tree_node(tree, frame)->shown);
  if (regions->len < top->depth)
    g_array_set_size(regions, top->depth);
  for (const SlCodeNode *node = top; node->depth > 0; node = sl_code_tree_node(tree, node->parent))
    g_array_index(regions, guint32, node->depth - 1) = node->region;
  return (SlContext){(const guint32 *)regions->data,
                     top->depth,
                     top->file,
                     top->line,
                     tree->has_lines && top->parent != SL_NO_FRAME ? sl_code_tree_sites(tree) : NULL,
                     top->parent};
}
