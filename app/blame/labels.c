#include "app/blame/labels.h"

#include "app/blame/rows.h"

/* Takes `wanted`. Owners that are the same share a label; others get a number. */
static char *unique_label(GHashTable *owners, char *wanted, gconstpointer owner) {
  g_autofree char *plain = g_strdelimit(wanted, " ,;", '_');
  char *label = g_strdup(plain);
  for (guint n = 2; g_hash_table_contains(owners, label) && g_hash_table_lookup(owners, label) != owner;
       n++) {
    g_free(label);
    label = g_strdup_printf("%s#%u", plain, n);
  }
  g_hash_table_insert(owners, g_strdup(label), (gpointer)owner);
  return label;
}

/* The copies that several files have of a header's function cannot be told apart in samples. */
static gconstpointer identity_of(const SlProgram *program, const SlCodeFunction *function) {
  SlCodeLine start = sl_program_line(program, function->code);
  g_autofree char *identity =
      g_strdup_printf("%s:%u:%s", start.file ? start.file : "", start.line, function->name);
  return g_intern_string(identity);
}

static gboolean is_listed(const SlDataPlace *root) {
  return root->name && !root->is_passed;
}

static char *label_of(const SlProgram *program, const SlDataPlace *root, GHashTable *owners) {
  const SlCodeFunction *function = root->function;
  if (!is_listed(root) && !function)
    return g_strdup_printf("%%/%u", root->number);
  if (root->kind == SL_PLACE_RESULT)
    return g_strdup_printf("%s/return", function->label);
  if (!is_listed(root))
    return root->name ? g_strdup_printf("%s/%s", function->label, root->name)
                      : g_strdup_printf("%s/%u", function->label, root->parameter + 1);
  /* Locals of one name in one function are one variable to the reader. */
  gconstpointer owner = function ? identity_of(program, function) : root;
  gboolean is_bare = !root->scope || g_str_equal(root->scope, "main");
  if (is_bare &&
      (!g_hash_table_contains(owners, root->name) || g_hash_table_lookup(owners, root->name) == owner))
    return unique_label(owners, g_strdup(root->name), owner);
  /* A dot would begin a field. */
  char *label = root->scope ? g_strconcat(root->scope, "::", root->name, NULL) : g_strdup(root->name);
  return unique_label(owners, g_strdelimit(label, ".%()[]", '_'), owner);
}

void sl_program_label(SlProgram *program) {
  g_autoptr(GHashTable) owners = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr(GHashTable) written = g_hash_table_new(NULL, NULL);
  for (guint f = 0; f < program->functions->len; f++) {
    SlCodeFunction *function = program->functions->pdata[f];
    function->label = unique_label(owners, g_strdelimit(g_strconcat("%", function->name, NULL), "/", '_'),
                                   identity_of(program, function));
    for (guint i = 0; i < function->rows->len; i++) {
      SlDataPlace *place = ((SlSlicedPlace *)function->rows->pdata[i])->place;
      place->is_written = TRUE;
      g_hash_table_add(written, place->root);
    }
  }
  for (guint i = 0; i < program->roots->len; i++) {
    SlDataPlace *root = program->roots->pdata[i];
    if (g_hash_table_contains(written, root))
      root->label = label_of(program, root, owners);
  }
}

void sl_append_label(GString *text, const SlDataPlace *place) {
  if (!place->parent) {
    g_string_append(text, place->label);
    return;
  }
  sl_append_label(text, place->parent);
  g_string_append(g_string_append_c(text, '.'), place->name);
}

gboolean sl_has_own_label(const SlDataPlace *place) {
  return is_listed(place->root) && place->fields->len > 0;
}

void sl_append_own_label(GString *text, const SlDataPlace *place) {
  sl_append_label(g_string_append(text, sl_has_own_label(place) ? "%/" : ""), place);
}
