#include "core/options.h"

#include "core/error.h"
#include "core/i18n.h"

struct SlOptions {
  GTree *values;
};

static int compare_names(gconstpointer a, gconstpointer b, gpointer unused) {
  return strcmp(a, b);
}

SlOptions *sl_options_new(void) {
  SlOptions *options = g_new(SlOptions, 1);
  options->values = g_tree_new_full(compare_names, NULL, g_free, g_free);
  return options;
}

static GTreeNode *first_option(const SlOptions *options) {
  return options ? g_tree_node_first(options->values) : NULL;
}

void sl_options_merge(SlOptions *options, const SlOptions *more) {
  for (GTreeNode *node = first_option(more); node; node = g_tree_node_next(node))
    sl_options_set(options, g_tree_node_key(node), g_tree_node_value(node));
}

SlOptions *sl_options_copy(const SlOptions *options) {
  SlOptions *copy = sl_options_new();
  sl_options_merge(copy, options);
  return copy;
}

void sl_options_free(SlOptions *options) {
  g_tree_unref(options->values);
  g_free(options);
}

void sl_options_set(SlOptions *options, const char *name, const char *value) {
  if (value)
    g_tree_replace(options->values, g_strdup(name), g_strdup(value));
  else
    g_tree_remove(options->values, name);
}

static gboolean validate_choice(const SlOptionSpec *spec, const char *value, GError **error) {
  g_autoptr(GString) offered = g_string_new(NULL);
  for (const SlChoice *choice = spec->choices; choice->value; choice++) {
    if (g_str_equal(choice->value, value))
      return TRUE;
    g_string_append_printf(offered, "%s%s", offered->len ? ", " : "", choice->value);
  }
  return sl_fail(error, SL_ERROR_USAGE, _("--%s takes one of %s, not “%s”."), spec->name, offered->str,
                 value);
}

gboolean sl_options_validate(const SlOptions *options, const SlOptionSpec *specs, GError **error) {
  for (const SlOptionSpec *spec = specs; spec && spec->name; spec++) {
    const char *value = sl_options_get(options, spec->name);
    if (!value)
      continue;
    if (spec->kind == SL_OPTION_CHOICE && !validate_choice(spec, value, error))
      return FALSE;
    if (spec->kind == SL_OPTION_INTEGER &&
        !g_ascii_string_to_signed(value, 10, spec->minimum, spec->maximum, NULL, NULL))
      return sl_fail(error, SL_ERROR_USAGE, _("--%s takes a whole number from %lld to %lld, not “%s”."),
                     spec->name, (long long)spec->minimum, (long long)spec->maximum, value);
  }
  return TRUE;
}

const char *sl_options_get(const SlOptions *options, const char *name) {
  return options ? g_tree_lookup(options->values, name) : NULL;
}

gint64 sl_options_get_integer(const SlOptions *options, const char *name, gint64 otherwise) {
  const char *value = sl_options_get(options, name);
  return value ? g_ascii_strtoll(value, NULL, 10) : otherwise;
}

guint sl_options_get_choice(const SlOptions *options, const char *name, const SlChoice *choices) {
  const char *value = sl_options_get(options, name);
  for (guint i = 0; value && choices[i].value; i++)
    if (g_str_equal(choices[i].value, value))
      return i;
  return 0;
}

GStrv sl_options_get_list(const SlOptions *options, const char *name) {
  const char *value = sl_options_get(options, name);
  return g_strsplit(value ? value : "", "\n", -1);
}

GStrv sl_options_names(const SlOptions *options) {
  g_autoptr(GStrvBuilder) names = g_strv_builder_new();
  for (GTreeNode *node = first_option(options); node; node = g_tree_node_next(node))
    g_strv_builder_add(names, g_tree_node_key(node));
  return g_strv_builder_end(names);
}

gboolean sl_options_equal(const SlOptions *a, const SlOptions *b) {
  GTreeNode *first = first_option(a), *second = first_option(b);
  for (; first && second; first = g_tree_node_next(first), second = g_tree_node_next(second))
    if (!g_str_equal(g_tree_node_key(first), g_tree_node_key(second)) ||
        !g_str_equal(g_tree_node_value(first), g_tree_node_value(second)))
      return FALSE;
  return !first && !second;
}

gboolean sl_options_agree_on(const SlOptions *a, const SlOptions *b, const char *name) {
  return g_strcmp0(sl_options_get(a, name), sl_options_get(b, name)) == 0;
}

char *sl_list_change(GStrv list, const char *const *items, gboolean adds) {
  g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
  for (GStrv other = list; *other; other++)
    if (!g_strv_contains(items, *other))
      g_strv_builder_add(builder, *other);
  if (adds)
    g_strv_builder_addv(builder, (const char **)items);
  g_auto(GStrv) changed = g_strv_builder_end(builder);
  g_autofree char *value = g_strjoinv("\n", changed);
  return *value ? g_steal_pointer(&value) : NULL;
}

char *sl_list_toggle(GStrv list, const char *item) {
  return sl_list_change(list, (const char *[]){item, NULL},
                        !g_strv_contains((const char *const *)list, item));
}
