#include "app/window/findings/rule-work.h"

#include "analysis/findings/diagnosis.h"
#include "core/i18n.h"
#include "core/output-file.h"

#include <glib/gstdio.h>

SlRuleWork *sl_rule_work_new(void) {
  return g_atomic_rc_box_new0(SlRuleWork);
}

static void clear_work(gpointer data) {
  SlRuleWork *work = data;
  g_clear_pointer(&work->trace, sl_trace_unref);
  g_clear_pointer(&work->rules, sl_rule_set_free);
  char *texts[] = {work->path, work->text, work->name, work->project_text, work->message};
  for (guint i = 0; i < G_N_ELEMENTS(texts); i++)
    g_free(texts[i]);
}

void sl_rule_work_unref(SlRuleWork *work) {
  g_atomic_rc_box_release_full(work, clear_work);
}

static void replace(char **slot, char *text) {
  g_free(*slot);
  *slot = text;
}

static gboolean try_rules(SlRuleWork *work, GPtrArray *rules, SlJob *job, GError **error) {
  SlRuleSet *set = g_new(SlRuleSet, 1);
  *set = (SlRuleSet){g_ptr_array_ref(rules), g_ptr_array_new()};
  g_autoptr(SlFilter) filter = sl_filter_new(work->trace);
  g_autoptr(SlDiagnosis) diagnosis = sl_diagnose(&(SlSqlSource){work->trace, filter, job}, set,
                                                 &(SlDiagnosisOptions){SL_USUAL_TIME_LIMIT}, error);
  if (!diagnosis)
    return FALSE;
  GString *message = g_string_new(NULL);
  for (guint i = 0; i < diagnosis->outcomes->len; i++) {
    const SlOutcome *outcome = &g_array_index(diagnosis->outcomes, SlOutcome, i);
    if (outcome->kind == SL_OUTCOME_FOUND)
      g_string_append_printf(message, _("Found (%u): %s\n"), outcome->n_findings,
                             outcome->worst->explanation);
    else if (outcome->kind == SL_OUTCOME_NOT_FOUND)
      g_string_append(message, _("Not found in this trace.\n"));
    else
      g_string_append_printf(
          message, outcome->kind == SL_OUTCOME_FAILED ? _("Failed. %s\n") : _("Not measurable. %s\n"),
          outcome->reason);
  }
  work->message = g_strchomp(g_string_free(message, FALSE));
  return TRUE;
}

/* `added` and `removed` may be NULL. */
static gboolean change_project(SlRuleWork *work, const GPtrArray *added, const char *removed,
                               GError **error) {
  g_autoptr(GPtrArray) rules = work->project_text && *work->project_text
                                   ? sl_rules_parse(work->project_text, SL_RULE_OF_PROJECT, error)
                                   : g_ptr_array_new_with_free_func((GDestroyNotify)sl_rule_unref);
  if (rules && added)
    sl_rules_merge(rules, added);
  if (rules)
    replace(&work->project_text, sl_rules_write(rules, removed));
  return rules != NULL;
}

static gboolean write_rule(const char *path, const char *text, GError **error) {
  g_autofree char *line = g_strconcat(text, g_str_has_suffix(text, "\n") ? "" : "\n", NULL);
  return sl_save_file(path, line, strlen(line), error);
}

/* The project's rule of that name goes, since it would hide the saved one. */
static gboolean save_for_user(SlRuleWork *work, const GPtrArray *rules, GError **error) {
  for (guint i = 0; i < rules->len; i++) {
    const SlRule *rule = rules->pdata[i];
    g_autofree char *path = sl_user_rule_path(rule->name), *folder = g_path_get_dirname(path);
    g_mkdir_with_parents(folder, 0700);
    if (!write_rule(path, rule->text, error) || !change_project(work, NULL, rule->name, error))
      return FALSE;
  }
  return TRUE;
}

static gboolean remove_rule(SlRuleWork *work, GError **error) {
  g_autoptr(SlRuleSet) set = sl_rule_set_new(work->project_text, NULL, NULL);
  const SlRule *rule = sl_rules_find(set->rules, work->name);
  work->message = g_strdup(_("Removed. Ctrl+Z in the text brings back what it said."));
  if (!rule || rule->origin == SL_RULE_OF_PROJECT)
    return change_project(work, NULL, work->name, error);
  g_autofree char *path = sl_user_rule_path(rule->name);
  g_autoptr(GFile) file = g_file_new_for_path(path);
  return g_file_delete(file, NULL, error);
}

static gboolean import_rules(SlRuleWork *work, GError **error) {
  g_autoptr(GPtrArray) rules = sl_rules_read(work->path, SL_RULE_OF_FILE, error);
  if (!rules)
    return FALSE;
  replace(&work->text, sl_rules_write(rules, NULL));
  work->message = g_strdup(_("Read, but not saved yet."));
  return TRUE;
}

static gboolean use_text(SlRuleWork *work, SlJob *job, GError **error) {
  g_autoptr(GPtrArray) rules = sl_rules_parse(work->text, SL_RULE_OF_FILE, error);
  if (!rules)
    return FALSE;
  if (work->kind == SL_RULE_WORK_TRY)
    return try_rules(work, rules, job, error);
  if (work->kind == SL_RULE_WORK_EXPORT) {
    g_autofree char *name = g_filename_display_basename(work->path);
    work->message = g_strdup_printf(_("Saved “%s”."), name);
    return write_rule(work->path, work->text, error);
  }
  gboolean is_for_user = work->kind == SL_RULE_WORK_SAVE_FOR_USER;
  replace(&work->name, g_strdup(((const SlRule *)rules->pdata[0])->name));
  work->message = g_strdup(is_for_user ? _("Saved for all traces.") : _("Saved in the project."));
  return is_for_user ? save_for_user(work, rules, error) : change_project(work, rules, NULL, error);
}

gpointer sl_rule_work_do(gpointer data, SlJob *job, GError **error) {
  SlRuleWork *work = data;
  gboolean is_done =
      work->kind == SL_RULE_WORK_LIST || (work->kind == SL_RULE_WORK_REMOVE   ? remove_rule(work, error)
                                          : work->kind == SL_RULE_WORK_IMPORT ? import_rules(work, error)
                                                                              : use_text(work, job, error));
  if (!is_done)
    return NULL;
  work->rules = sl_rule_set_new(work->project_text, NULL, NULL);
  return g_atomic_rc_box_acquire(work);
}
