#include "analysis/findings/rule-set.h"

#include "core/error.h"
#include "core/i18n.h"
#include "core/listing.h"
#include "sql/built-in.h"

static const char resource_folder[] = "/org/slackline/Slackline/rules";

static char *user_folder(void) {
  return g_build_filename(g_get_user_data_dir(), "slackline", "rules", NULL);
}

char *sl_user_rule_path(const char *name) {
  g_autofree char *folder = user_folder();
  return g_strconcat(folder, G_DIR_SEPARATOR_S, name, SL_RULE_SUFFIX, NULL);
}

/* Takes `more`, which may be NULL. */
static gboolean add_rules(SlRuleSet *set, GPtrArray *more) {
  g_autoptr(GPtrArray) taken = more;
  if (taken)
    sl_rules_merge(set->rules, taken);
  return taken != NULL;
}

static void add_built_in(SlRuleSet *set) {
  GResource *resource = sl_built_in_get_resource();
  g_auto(GStrv) names = g_resource_enumerate_children(resource, resource_folder, 0, NULL);
  for (char **name = names; *name; name++) {
    g_autofree char *path = g_strjoin("/", resource_folder, *name, NULL);
    g_autoptr(GBytes) text = g_resource_lookup_data(resource, path, 0, NULL);
    g_autoptr(GError) error = NULL;
    if (!add_rules(set, sl_rules_parse(g_bytes_get_data(text, NULL), SL_RULE_BUILT_IN, &error)))
      g_error("%s: %s", *name, error->message);
  }
}

static void add_own(SlRuleSet *set) {
  g_autofree char *folder = user_folder();
  g_autoptr(GPtrArray) paths = sl_files_ending_in(folder, SL_RULE_SUFFIX);
  for (guint i = 0; i < paths->len; i++) {
    g_autoptr(GError) error = NULL;
    if (!add_rules(set, sl_rules_read(paths->pdata[i], SL_RULE_OF_USER, &error)))
      g_ptr_array_add(set->notes, g_strdup_printf(_("A rule file is left out. %s"), error->message));
  }
}

static gboolean add_named(SlRuleSet *set, const char *path, GError **error) {
  if (!g_file_test(path, G_FILE_TEST_IS_DIR))
    return add_rules(set, sl_rules_read(path, SL_RULE_OF_FILE, error));
  g_autoptr(GPtrArray) paths = sl_files_ending_in(path, SL_RULE_SUFFIX);
  for (guint i = 0; i < paths->len; i++)
    if (!add_rules(set, sl_rules_read(paths->pdata[i], SL_RULE_OF_FILE, error)))
      return FALSE;
  return paths->len > 0 ||
         sl_fail(error, SL_ERROR_USAGE, _("The folder “%s” holds no %s file."), path, SL_RULE_SUFFIX);
}

static int compare_rules(gconstpointer a, gconstpointer b) {
  return strcmp((*(SlRule *const *)a)->name, (*(SlRule *const *)b)->name);
}

SlRuleSet *sl_rule_set_new(const char *project_text, const char *paths, GError **error) {
  g_autoptr(SlRuleSet) set = g_new(SlRuleSet, 1);
  *set = (SlRuleSet){g_ptr_array_new_with_free_func((GDestroyNotify)sl_rule_unref),
                     g_ptr_array_new_with_free_func(g_free)};
  add_built_in(set);
  add_own(set);
  g_autoptr(GError) cause = NULL;
  if (project_text && *project_text &&
      !add_rules(set, sl_rules_parse(project_text, SL_RULE_OF_PROJECT, &cause)))
    g_ptr_array_add(set->notes, g_strdup_printf(_("The project’s rules are left out. %s"), cause->message));
  g_auto(GStrv) named = g_strsplit(paths ? paths : "", "\n", -1);
  for (char **path = named; *path; path++)
    if (!add_named(set, *path, error))
      return NULL;
  g_ptr_array_sort(set->rules, compare_rules);
  return g_steal_pointer(&set);
}

void sl_rule_set_free(SlRuleSet *set) {
  g_ptr_array_unref(set->rules);
  g_ptr_array_unref(set->notes);
  g_free(set);
}
