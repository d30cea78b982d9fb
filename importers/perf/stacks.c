/* A program has far fewer distinct lines and stacks than samples, so each is parsed once. */
#include "importers/perf/syntax.h"

#include "core/id-map.h"

#include <xxhash.h>

typedef struct {
  SlFunction function; /* Its region is SL_NONE in a source line. */
  guint32 file, line;
  gboolean is_nameless, is_nowhere; /* Without a symbol; and in no module either. */
  gboolean is_inlined;              /* Perf then names no module. */
  guint64 address;
} Site;

struct SlPerfStacks {
  SlCodeTree *tree;
  SlDefinitions *definitions;
  GHashTable *known_stacks, *known_lines; /* By hash: a frame, and an index of `sites`. */
  GArray *sites, *stack;                  /* Site */
};

static const char *find(SlPerfText text, const char *wanted) {
  return memmem(text.from, sl_perf_length(text), wanted, strlen(wanted));
}

static const char *closing_bracket(const char *open, const char *end) {
  guint depth = 0;
  for (const char *c = open; c < end; c++) {
    depth += *c == '(';
    if (*c == ')' && --depth == 0)
      return c;
  }
  return end;
}

/* Symbols have brackets too, as in "(anonymous namespace)::f(int (*)())". */
static const char *find_module(SlPerfText text) {
  const char *last = NULL;
  for (const char *c = text.from; c + 1 < text.to; c++) {
    if (*c != '(' || (c > text.from && !sl_perf_is_blank(c[-1])))
      continue;
    if (c[1] == '/' || c[1] == '[')
      return c;
    last = c;
  }
  return last && last > text.from && closing_bracket(last, text.to) >= text.to - 1 ? last : NULL;
}

static SlPerfText without_offset(SlPerfText text) {
  const char *plus = find(text, "+0x");
  return (SlPerfText){text.from, plus ? plus : text.to};
}

static SlPerfText unless_unknown(SlPerfText text) {
  return (SlPerfText){text.from, sl_perf_begins(text, "[unknown]") ? text.from : text.to};
}

void sl_perf_parse_symbol(SlPerfText text, SlPerfText *symbol, SlPerfText *module) {
  text = sl_perf_trim(text);
  if (sl_perf_ends(text, " (inlined)"))
    text.to -= strlen(" (inlined)");
  const char *open = find_module(text);
  *module = open ? (SlPerfText){open + 1, closing_bracket(open, text.to)} : (SlPerfText){text.to, text.to};
  *module = unless_unknown(without_offset(*module));
  *symbol = unless_unknown(without_offset(sl_perf_trim((SlPerfText){text.from, open ? open : text.to})));
  const char *version = find(*symbol, "@@");
  version = version ? version : find(*symbol, "@GLIBC");
  symbol->to = version ? version : symbol->to;
}

gboolean sl_perf_is_frame(SlPerfText line) {
  guint64 address;
  return sl_perf_number(sl_perf_first_word(line), 16, &address);
}

static char *copy_text(SlPerfText text) {
  return text.from < text.to ? g_strndup(text.from, sl_perf_length(text)) : NULL;
}

static Site parse_frame(const SlPerfStacks *stacks, SlPerfText line) {
  SlPerfText symbol, module;
  sl_perf_parse_symbol((SlPerfText){sl_perf_first_word(line).to, line.to}, &symbol, &module);
  g_autofree char *name = copy_text(symbol), *module_name = copy_text(module);
  Site site = {sl_code_tree_function(stacks->tree, (SlRegion){name}, module_name),
               SL_NONE,
               0,
               !name,
               !name && !module_name,
               name && !module_name};
  sl_perf_number(sl_perf_first_word(line), 16, &site.address);
  /* A function whose symbol has another name passes for inlined too, as many of the C library do. */
  site.function.is_system |= site.is_inlined && g_str_has_prefix(name, "__") && !strstr(name, "_MOD_");
  return site;
}

/* Where perf finds no line it prints "??:0", ":0", "libm.so.6[1f2e]" or "symbol+31". */
static Site parse_source_line(const SlPerfStacks *stacks, SlPerfText line) {
  Site site = {{SL_NONE}, SL_NONE};
  line = sl_perf_trim(line);
  const char *colon = memrchr(line.from, ':', sl_perf_length(line));
  guint64 number;
  if (!colon || colon == line.from || sl_perf_begins(line, "??:") ||
      !sl_perf_number(sl_perf_first_word((SlPerfText){colon + 1, line.to}), 10, &number) || number == 0 ||
      number >= SL_NONE)
    return site;
  g_autofree char *file = copy_text((SlPerfText){line.from, colon});
  site.file = sl_definitions_add_string(stacks->definitions, file);
  site.line = (guint32)number;
  return site;
}

static const Site *site_of(SlPerfStacks *stacks, SlPerfText line) {
  guint64 hash = XXH3_64bits(line.from, sl_perf_length(line));
  guint32 index = sl_id_map_get(stacks->known_lines, hash);
  if (index == SL_NONE) {
    Site site = sl_perf_is_frame(line) ? parse_frame(stacks, line) : parse_source_line(stacks, line);
    index = g_array_append_val(stacks->sites, site)->len - 1;
    sl_id_map_set(stacks->known_lines, hash, index);
  }
  return &g_array_index(stacks->sites, Site, index);
}

static void list_sites(SlPerfStacks *stacks, SlPerfText lines) {
  GArray *stack = g_array_set_size(stacks->stack, 0);
  for (const char *at = lines.from, *end; (end = memchr(at, '\n', (gsize)(lines.to - at))); at = end + 1) {
    const Site *site = site_of(stacks, (SlPerfText){at, end});
    if (site->function.region != SL_NONE) {
      g_array_append_vals(stack, site, 1);
    } else if (stack->len > 0 && site->file != SL_NONE) {
      g_array_index(stack, Site, stack->len - 1).file = site->file;
      g_array_index(stack, Site, stack->len - 1).line = site->line;
    }
  }
}

/* An unwinder that runs past the last frame reads stray words, which lie in no module. Frames without a
 * symbol cannot be told apart, so those of one module in a row are one. */
static guint32 add_stack(SlPerfStacks *stacks) {
  Site *sites = (Site *)stacks->stack->data;
  guint depth = stacks->stack->len;
  while (depth > 1 && sites[depth - 1].is_nowhere)
    depth--;
  for (guint i = depth; i-- > 1;)
    if (sites[i - 1].is_inlined && sites[i - 1].address == sites[i].address)
      sites[i - 1].function.is_system = sites[i].function.is_system;
  guint32 frame = SL_NO_FRAME;
  for (guint i = depth; i-- > 0;)
    if (i == 0 || !sites[i].is_nameless || sites[i].function.region != sites[i - 1].function.region)
      frame = sl_code_tree_child(stacks->tree, frame, sites[i].function, sites[i].file, sites[i].line);
  if (frame == SL_NO_FRAME)
    frame = sl_code_tree_child(stacks->tree, frame, sl_code_tree_function(stacks->tree, (SlRegion){0}, NULL),
                               SL_NONE, 0);
  return frame;
}

guint32 sl_perf_stacks_frame(SlPerfStacks *stacks, SlPerfText lines) {
  guint64 hash = XXH3_64bits(lines.from, sl_perf_length(lines));
  guint32 frame = sl_id_map_get(stacks->known_stacks, hash);
  if (frame == SL_NONE) {
    list_sites(stacks, lines);
    sl_id_map_set(stacks->known_stacks, hash, frame = add_stack(stacks));
  }
  return frame;
}

SlPerfStacks *sl_perf_stacks_new(SlCodeTree *tree, SlDefinitions *definitions) {
  SlPerfStacks *stacks = g_new(SlPerfStacks, 1);
  *stacks = (SlPerfStacks){tree,
                           definitions,
                           sl_id_map_new(),
                           sl_id_map_new(),
                           g_array_new(FALSE, FALSE, sizeof(Site)),
                           g_array_new(FALSE, FALSE, sizeof(Site))};
  return stacks;
}

void sl_perf_stacks_free(SlPerfStacks *stacks) {
  g_hash_table_unref(stacks->known_stacks);
  g_hash_table_unref(stacks->known_lines);
  g_array_unref(stacks->sites);
  g_array_unref(stacks->stack);
  g_free(stacks);
}
