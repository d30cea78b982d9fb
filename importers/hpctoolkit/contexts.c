#include "importers/hpctoolkit/database.h"

#include "core/id-map.h"

enum { CONTEXT_SECTION = 3 };
/* The fields of an entry point and of a context. Both begin alike. */
enum {
  CHILDREN_SIZE = 0x00,
  CHILDREN = 0x08,
  ID = 0x10,
  ENTRY_KIND = 0x14,
  ENTRY_NAME = 0x18,
  ENTRY_SIZE = 0x20
};
enum { FLAGS = 0x14, RELATION = 0x15, LEXICAL_TYPE = 0x16, N_FLEX_WORDS = 0x17, FLEX = 0x20 };
enum { HAS_FUNCTION = 1, HAS_LINE = 2, HAS_POINT = 4 };
enum { UNKNOWN_ENTRY = 0, NO_CALL = 0, TYPE_FUNCTION = 0, TYPE_LOOP = 1 };
/* Of a function; and of a module or a source file. */
enum {
  FUNCTION_NAME = 0x00,
  FUNCTION_MODULE = 0x08,
  FUNCTION_FILE = 0x18,
  FUNCTION_LINE = 0x20,
  PATH = 0x08
};

/* Where in the code a context lies. */
typedef struct {
  guint32 caller, frame;
  SlFunction function; /* Its region is SL_NONE above the first. */
  const char *module;
} Scope;

typedef struct {
  guint64 at, end;
  Scope scope;
} Siblings;

typedef struct {
  SlHpcFile *meta;
  SlCodeTree *tree;
  SlDefinitions *definitions;
  GHashTable *frames;
  GArray *pending; /* Siblings */
} Walk;

/* The optional fields of a context. */
typedef struct {
  guint64 function;
  const char *file, *module;
  guint32 line;
} Flex;

static const char *path_of(SlHpcFile *meta, guint64 base, guint field) {
  guint64 named = sl_hpc_pointer(meta, base, field);
  return named ? sl_hpc_string(meta, named, PATH) : NULL;
}

static Flex read_flex(SlHpcFile *meta, guint64 at) {
  guint64 flags = sl_hpc_number(meta, at, FLAGS, 1);
  Flex flex = {flags & HAS_FUNCTION ? sl_hpc_pointer(meta, at, FLEX) : 0};
  guint field = FLEX + (flags & HAS_FUNCTION ? 8 : 0);
  if (flags & HAS_LINE) {
    flex.file = path_of(meta, at, field);
    flex.line = (guint32)sl_hpc_number(meta, at, field + 8, 4);
    field += 16;
  }
  flex.module = flags & HAS_POINT ? path_of(meta, at, field) : NULL;
  return flex;
}

/* hpcrun puts a made-up function where there is no code to show. */
static SlActivity activity_of_placeholder(const char *name) {
  static const struct {
    const char *prefix;
    SlActivity activity;
  } placeholders[] = {
      {"<no activity>", SL_ACTIVITY_IDLE},  {"<omp idle>", SL_ACTIVITY_IDLE},
      {"<omp barrier", SL_ACTIVITY_OPENMP}, {"<omp task wait", SL_ACTIVITY_OPENMP},
      {"<omp mutex", SL_ACTIVITY_OPENMP},   {"<omp overhead", SL_ACTIVITY_OPENMP},
      {"<gpu ", SL_ACTIVITY_GPU_API},
  };
  for (gsize i = 0; name && i < G_N_ELEMENTS(placeholders); i++)
    if (g_str_has_prefix(name, placeholders[i].prefix))
      return placeholders[i].activity;
  return SL_ACTIVITY_USER;
}

/* A function without source has its module after its name, as in "PMPI_Send [libmpi.so.12]". */
static char *plain_name(const char *name) {
  if (!name || !*name || g_str_has_prefix(name, "<unknown procedure>"))
    return NULL;
  const char *module = g_str_has_suffix(name, "]") ? g_strrstr(name, " [") : NULL;
  return g_strndup(name, module && module > name ? (gsize)(module - name) : strlen(name));
}

static Scope enter_function(const Walk *walk, Scope above, const Flex *flex) {
  SlHpcFile *meta = walk->meta;
  g_autofree char *name =
      flex->function ? plain_name(sl_hpc_string(meta, flex->function, FUNCTION_NAME)) : NULL;
  SlRegion region = {name, .activity = activity_of_placeholder(name)};
  const char *module = flex->module;
  if (flex->function) {
    module = path_of(meta, flex->function, FUNCTION_MODULE);
    region.first_line = name ? (guint32)sl_hpc_number(meta, flex->function, FUNCTION_LINE, 4) : 0;
    region.file = region.first_line > 0 ? path_of(meta, flex->function, FUNCTION_FILE) : NULL;
  }
  return (Scope){above.frame, SL_NO_FRAME, sl_code_tree_function(walk->tree, region, module), module};
}

static Scope enter_loop(const Walk *walk, Scope above, const Flex *flex) {
  g_autofree char *file = g_path_get_basename(flex->file ? flex->file : "?");
  g_autofree char *name = g_strdup_printf("loop at %s:%u", file, flex->line);
  SlRegion region = {name, flex->file, flex->line};
  return (Scope){above.frame, SL_NO_FRAME, sl_code_tree_function(walk->tree, region, above.module),
                 above.module};
}

static Scope read_scope(const Walk *walk, guint64 at, Scope scope) {
  Flex flex = read_flex(walk->meta, at);
  guint64 type = sl_hpc_number(walk->meta, at, LEXICAL_TYPE, 1);
  gboolean has_line = flex.file && flex.line > 0;
  if (type == TYPE_FUNCTION || sl_hpc_number(walk->meta, at, RELATION, 1) != NO_CALL ||
      scope.function.region == SL_NONE) {
    scope = enter_function(walk, scope, &flex);
    scope.frame = sl_code_tree_child(walk->tree, scope.caller, scope.function, SL_NONE, 0);
  }
  if (type == TYPE_LOOP)
    scope = enter_loop(walk, scope, &flex);
  if (has_line || type == TYPE_LOOP)
    scope.frame =
        sl_code_tree_child(walk->tree, scope.caller, scope.function,
                           has_line ? sl_definitions_add_string(walk->definitions, flex.file) : SL_NONE,
                           has_line ? flex.line : 0);
  return scope;
}

static void add_context(const Walk *walk, guint64 at, guint32 frame, Scope scope) {
  guint64 size = sl_hpc_number(walk->meta, at, CHILDREN_SIZE, 8),
          children = sl_hpc_pointer(walk->meta, at, CHILDREN);
  sl_id_map_set(walk->frames, sl_hpc_number(walk->meta, at, ID, 4), frame);
  if (size > 0 && sl_hpc_holds(walk->meta, children, size))
    g_array_append_vals(walk->pending, &(Siblings){children, children + size, scope}, 1);
}

/* Only a stack that broke off keeps its entry point as a frame, since the others say nothing. */
static void add_entry_point(const Walk *walk, guint64 at) {
  SlFunction function =
      sl_code_tree_function(walk->tree, (SlRegion){sl_hpc_string(walk->meta, at, ENTRY_NAME)}, NULL);
  guint32 frame = sl_code_tree_child(walk->tree, SL_NO_FRAME, function, SL_NONE, 0);
  gboolean is_broken = sl_hpc_number(walk->meta, at, ENTRY_KIND, 2) == UNKNOWN_ENTRY;
  add_context(walk, at, frame, (Scope){SL_NO_FRAME, is_broken ? frame : SL_NO_FRAME, {SL_NONE}});
}

GHashTable *sl_hpc_read_contexts(SlHpcFile *meta, SlCodeTree *tree, SlDefinitions *definitions,
                                 GError **error) {
  g_autoptr(GHashTable) frames = sl_id_map_new();
  g_autoptr(GArray) pending = g_array_new(FALSE, FALSE, sizeof(Siblings));
  Walk walk = {meta, tree, definitions, frames, pending};
  guint64 section = sl_hpc_section(meta, CONTEXT_SECTION), entries = sl_hpc_pointer(meta, section, 0);
  guint64 count = sl_hpc_number(meta, section, 0x08, 2), stride = sl_hpc_number(meta, section, 0x0a, 1);
  meta->is_damaged |= stride < ENTRY_SIZE;
  for (guint64 i = 0; i < count && sl_hpc_holds(meta, entries, count * stride) && !meta->is_damaged; i++)
    add_entry_point(&walk, entries + i * stride);
  /* Pointers that go round in a circle would give more contexts than the file has room for. */
  for (guint64 n_read = 0; pending->len > 0 && !meta->is_damaged;) {
    Siblings siblings = g_array_index(pending, Siblings, pending->len - 1);
    g_array_set_size(pending, pending->len - 1);
    for (guint64 at = siblings.at; at < siblings.end && sl_hpc_holds(meta, 0, ++n_read * FLEX);
         at += FLEX + 8 * sl_hpc_number(meta, at, N_FLEX_WORDS, 1)) {
      Scope scope = read_scope(&walk, at, siblings.scope);
      add_context(&walk, at, scope.frame, scope);
    }
  }
  return sl_hpc_check(meta, error) ? g_steal_pointer(&frames) : NULL;
}
