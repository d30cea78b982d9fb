#include "app/project/merge.h"

#include "analysis/findings/rule.h"

/* Borrows its items. Ours come last, so that they win where a later item replaces an earlier one. */
static GPtrArray *merge_lists(GPtrArray *earlier, GPtrArray *ours, GPtrArray *theirs, GEqualFunc equal) {
  GPtrArray *merged = g_ptr_array_new_null_terminated(1, NULL, TRUE);
  for (guint i = 0; i < theirs->len; i++)
    if (!g_ptr_array_find_with_equal_func(earlier, theirs->pdata[i], equal, NULL) &&
        !g_ptr_array_find_with_equal_func(ours, theirs->pdata[i], equal, NULL))
      g_ptr_array_add(merged, theirs->pdata[i]);
  for (guint i = 0; i < ours->len; i++)
    if (!g_ptr_array_find_with_equal_func(earlier, ours->pdata[i], equal, NULL) ||
        g_ptr_array_find_with_equal_func(theirs, ours->pdata[i], equal, NULL))
      g_ptr_array_add(merged, ours->pdata[i]);
  return merged;
}

enum { EARLIER, OURS, THEIRS, N_SIDES };

typedef struct {
  GPtrArray *of[N_SIDES];
} Lists;

static void clear_lists(Lists *lists) {
  for (guint side = 0; side < N_SIDES; side++)
    g_clear_pointer(&lists->of[side], g_ptr_array_unref);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Lists, clear_lists)

static GPtrArray *merge_sides(const Lists *lists, GEqualFunc equal) {
  return merge_lists(lists->of[EARLIER], lists->of[OURS], lists->of[THEIRS], equal);
}

static char *merge_lines(const char *const *texts) {
  g_auto(Lists) lines = {0};
  for (guint side = 0; side < N_SIDES; side++) {
    g_autofree char **split = g_strsplit(texts[side] ? texts[side] : "", "\n", -1);
    lines.of[side] = g_ptr_array_new_with_free_func(g_free);
    for (char **line = split; *line; line++)
      g_ptr_array_add(lines.of[side], *line);
  }
  g_autoptr(GPtrArray) merged = merge_sides(&lines, g_str_equal);
  return merged->len ? g_strjoinv("\n", (char **)merged->pdata) : NULL;
}

static gboolean is_same_rule(gconstpointer a, gconstpointer b) {
  return g_str_equal(((const SlRule *)a)->text, ((const SlRule *)b)->text);
}

static char *merge_rules(const char *const *texts) {
  g_auto(Lists) rules = {0};
  for (guint side = 0; side < N_SIDES; side++) {
    rules.of[side] = texts[side] ? sl_rules_parse(texts[side], SL_RULE_OF_PROJECT, NULL) : g_ptr_array_new();
    if (!rules.of[side])
      return g_strdup(texts[OURS]);
  }
  g_autoptr(GPtrArray) merged = merge_sides(&rules, is_same_rule);
  g_autoptr(GPtrArray) distinct = g_ptr_array_new_with_free_func((GDestroyNotify)sl_rule_unref);
  sl_rules_merge(distinct, merged);
  return distinct->len ? sl_rules_write(distinct, NULL) : NULL;
}

static char *merge_value(const char *name, const char *const *values) {
  static const char *const lists[] = {"region-colour", "hide", "attach", "formula", NULL};
  if (g_strcmp0(values[OURS], values[EARLIER]) == 0)
    return g_strdup(values[THEIRS]);
  if (g_strcmp0(values[THEIRS], values[EARLIER]) == 0)
    return g_strdup(values[OURS]);
  if (g_str_equal(name, "rule-text"))
    return merge_rules(values);
  return g_strv_contains(lists, name) ? merge_lines(values) : g_strdup(values[OURS]);
}

static void merge_scope(SlProject *merged, const SlProject *const *sides, const char *scope) {
  const SlOptions *options[N_SIDES];
  for (guint side = 0; side < N_SIDES; side++)
    options[side] = g_tree_lookup(sides[side]->settings, scope);
  /* The options of these two make sense only together. */
  if (g_str_equal(scope, SL_SCOPE_OPEN) || g_str_equal(scope, SL_SCOPE_PLACES)) {
    sl_project_set_settings(merged, scope,
                            options[sl_options_equal(options[OURS], options[EARLIER]) ? THEIRS : OURS]);
    return;
  }
  for (guint side = OURS; side < N_SIDES; side++) {
    g_auto(GStrv) names = sl_options_names(options[side]);
    for (char **name = names; *name; name++) {
      g_autofree char *value = merge_value(*name, (const char *[]){sl_options_get(options[EARLIER], *name),
                                                                   sl_options_get(options[OURS], *name),
                                                                   sl_options_get(options[THEIRS], *name)});
      sl_options_set(sl_project_settings(merged, scope), *name, value);
    }
  }
}

static gboolean is_same_run(gconstpointer a, gconstpointer b) {
  return g_strv_equal(a, b);
}

/* The project's own trace is always ours, and stays the first. */
static void merge_runs(SlProject *merged, const SlProject *const *sides) {
  g_auto(Lists) compared = {0};
  for (guint side = 0; side < N_SIDES; side++) {
    compared.of[side] = g_ptr_array_new();
    for (guint run = 1; run < sides[side]->runs->len; run++)
      g_ptr_array_add(compared.of[side], sides[side]->runs->pdata[run]);
  }
  g_autoptr(GPtrArray) runs = merge_sides(&compared, is_same_run);
  if (sides[OURS]->runs->len)
    sl_project_add_run(merged, sides[OURS]->runs->pdata[0]);
  for (guint i = 0; i < runs->len; i++)
    sl_project_add_run(merged, runs->pdata[i]);
}

static gboolean is_same_mark(gconstpointer a, gconstpointer b) {
  const SlProjectMark *first = a, *second = b;
  return sl_range_equal(first->range, second->range) && g_str_equal(first->title, second->title) &&
         g_str_equal(first->note, second->note);
}

static void merge_marks(SlProject *merged, const SlProject *const *sides) {
  g_auto(Lists) lists = {0};
  for (guint side = 0; side < N_SIDES; side++) {
    lists.of[side] = g_ptr_array_new();
    for (guint i = 0; i < sides[side]->marks->len; i++)
      g_ptr_array_add(lists.of[side], &g_array_index(sides[side]->marks, SlProjectMark, i));
  }
  g_autoptr(GPtrArray) marks = merge_sides(&lists, is_same_mark);
  for (guint i = 0; i < marks->len; i++) {
    const SlProjectMark *mark = marks->pdata[i];
    sl_project_add_mark(merged, mark->range, mark->title, mark->note);
  }
}

static gboolean is_same_recipe(gconstpointer a, gconstpointer b) {
  const SlRecipe *first = a, *second = b;
  return g_str_equal(first->name, second->name) && g_str_equal(first->view, second->view) &&
         sl_options_equal(first->options, second->options);
}

SlProject *sl_project_merge(const SlProject *earlier, const SlProject *ours, const SlProject *theirs) {
  const SlProject *const sides[] = {[EARLIER] = earlier, [OURS] = ours, [THEIRS] = theirs};
  SlProject *merged = sl_project_new();
  merge_runs(merged, sides);
  merge_marks(merged, sides);
  for (guint side = OURS; side < N_SIDES; side++)
    for (GTreeNode *node = g_tree_node_first(sides[side]->settings); node; node = g_tree_node_next(node))
      merge_scope(merged, sides, g_tree_node_key(node));
  g_autoptr(GPtrArray) recipes =
      merge_lists(earlier->recipes, ours->recipes, theirs->recipes, is_same_recipe);
  for (guint i = 0; i < recipes->len; i++) {
    const SlRecipe *recipe = recipes->pdata[i];
    sl_project_keep_recipe(merged, recipe->name, recipe->view, recipe->options);
  }
  return merged;
}

SlProject *sl_project_copy(const SlProject *project) {
  return sl_project_merge(project, project, project);
}
