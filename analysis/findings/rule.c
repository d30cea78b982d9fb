#include "analysis/findings/rule.h"

#include "analysis/findings/query-file.h"
#include "core/error.h"
#include "core/i18n.h"
#include "sql/built-in.h"
#include "sql/schema.h"

enum { FORMAT_VERSION = 1 };

static const char group[] = "Rule";

SlRule *sl_rule_ref(const SlRule *rule) {
  return g_atomic_rc_box_acquire((SlRule *)rule);
}

static void clear_rule(gpointer data) {
  SlRule *rule = data;
  char *texts[] = {rule->name,  rule->title,     rule->explanation, rule->advice,
                   rule->query, rule->condition, rule->missing,     rule->gain,
                   rule->view,  rule->text,      rule->evidence};
  for (guint i = 0; i < G_N_ELEMENTS(texts); i++)
    g_free(texts[i]);
  g_hash_table_unref(rule->phrases);
  g_strfreev(rule->needs);
  g_strfreev(rule->explained_by);
}

void sl_rule_unref(SlRule *rule) {
  g_atomic_rc_box_release_full(rule, clear_rule);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SlRule, sl_rule_unref)

gboolean sl_parse_share(const char *text, double *share) {
  char *end = NULL;
  *share = g_ascii_strtod(text, &end) / 100;
  return end != text && (g_str_equal(end, "%") || g_str_equal(end, " %")) && *share >= 0 && *share <= 1;
}

/* Only the error tells: some versions of GLib return the text along with it. */
static gboolean has_stray_backslash(GKeyFile *header, const char *key) {
  g_autoptr(GError) error = NULL;
  g_free(g_key_file_get_string(header, group, key, &error));
  return error != NULL;
}

static gboolean check_keys(GKeyFile *header, GError **error) {
  static const char *const known[] = {"Version", "Name",      "Title",    "Needs",     "Explanation",
                                      "Advice",  "Condition", "Missing",  "Threshold", "ExplainedBy",
                                      "Gain",    "View",      "WholeRun", "Evidence",  NULL};
  enum { N_REQUIRED = 6 };
  if (g_key_file_get_integer(header, group, "Version", NULL) > FORMAT_VERSION)
    return sl_fail(error, SL_ERROR_USAGE, _("The rule is for a newer version of Slackline."));
  for (guint i = 0; i < N_REQUIRED; i++)
    if (!g_key_file_has_key(header, group, known[i], NULL))
      return sl_fail(error, SL_ERROR_USAGE, _("The rule has no line “%s=”."), known[i]);
  if (g_key_file_get_integer(header, group, "Version", NULL) < 1)
    return sl_fail(error, SL_ERROR_USAGE, _("The version of a rule must be %d."), FORMAT_VERSION);
  g_auto(GStrv) keys = g_key_file_get_keys(header, group, NULL, NULL);
  for (char **key = keys; *key; key++) {
    if (!strchr(*key, '[') && !g_str_has_prefix(*key, "Phrase.") && !g_strv_contains(known, *key))
      return sl_fail(error, SL_ERROR_USAGE, _("A rule has no key “%s”."), *key);
    if (!g_str_equal(*key, "Condition") && has_stray_backslash(header, *key))
      return sl_fail(error, SL_ERROR_USAGE, _("A backslash in the words of a rule must be doubled."));
  }
  return TRUE;
}

GBytes *sl_rule_evidence_text(const SlRule *rule) {
  g_autofree char *path = g_strdup_printf("/org/slackline/Slackline/evidence/%s.evidence", rule->evidence);
  return g_resource_lookup_data(sl_built_in_get_resource(), path, 0, NULL);
}

static gboolean check_values(const SlRule *rule, GError **error) {
  if (!g_regex_match_simple("^[a-z][a-z0-9_]*$", rule->name, 0, 0))
    return sl_fail(error, SL_ERROR_USAGE,
                   _("The name of a rule is made of a to z, digits and _, unlike “%s”."), rule->name);
  if (!rule->condition != !rule->missing)
    return sl_fail(error, SL_ERROR_USAGE, _("“Condition=” and “Missing=” go together."));
  g_autoptr(GBytes) evidence = rule->evidence ? sl_rule_evidence_text(rule) : NULL;
  if (rule->evidence && !evidence)
    return sl_fail(error, SL_ERROR_USAGE, _("There is no evidence “%s”."), rule->evidence);
  for (char **table = rule->needs; *table; table++)
    if (!sl_sql_table_find(*table))
      return sl_fail(error, SL_ERROR_USAGE, _("There is no table “%s”."), *table);
  return TRUE;
}

static SlRule *parse_rule(const char *text, SlRuleOrigin origin, GError **error) {
  g_auto(SlQueryFile) file = {group, origin == SL_RULE_BUILT_IN};
  if (!sl_query_file_parse(&file, text, error))
    return NULL;
  GKeyFile *header = file.keys;
  if (!check_keys(header, error))
    return NULL;
  g_autoptr(SlRule) rule = g_atomic_rc_box_new(SlRule);
  *rule = (SlRule){.name = g_strstrip(g_key_file_get_value(header, group, "Name", NULL)),
                   .title = sl_query_file_words(&file, "Title"),
                   .explanation = sl_query_file_words(&file, "Explanation"),
                   .advice = sl_query_file_words(&file, "Advice"),
                   .query = g_strdup(file.query),
                   .needs = sl_query_file_names(&file, "Needs"),
                   .condition = g_key_file_get_value(header, group, "Condition", NULL),
                   .missing = sl_query_file_words(&file, "Missing"),
                   .explained_by = sl_query_file_names(&file, "ExplainedBy"),
                   .gain = sl_query_file_words(&file, "Gain"),
                   .view = g_key_file_get_value(header, group, "View", NULL),
                   .evidence = g_key_file_get_value(header, group, "Evidence", NULL),
                   .phrases = sl_query_file_phrases(&file),
                   .is_of_whole_run = g_key_file_get_boolean(header, group, "WholeRun", NULL),
                   .text = g_strstrip(g_strdup(text)),
                   .origin = origin};
  g_autofree char *threshold = g_key_file_get_value(header, group, "Threshold", NULL);
  if (threshold && !sl_parse_share(g_strstrip(threshold), &rule->threshold)) {
    sl_fail(error, SL_ERROR_USAGE, _("A threshold is a percentage such as 5%%, unlike “%s”."), threshold);
    return NULL;
  }
  return check_values(rule, error) ? g_steal_pointer(&rule) : NULL;
}

GPtrArray *sl_rules_parse(const char *text, SlRuleOrigin origin, GError **error) {
  g_autoptr(GPtrArray) rules = g_ptr_array_new_with_free_func((GDestroyNotify)sl_rule_unref);
  g_autofree char *valid = g_utf8_make_valid(text, -1);
  /* Each rule but the first begins with its "[Rule]", so that comments may come before that one. */
  const char *first = strstr(valid, "[Rule]");
  for (const char *start = valid, *end = NULL; start; start = first = end) {
    end = first ? strstr(first + 1, "\n[Rule]") : NULL;
    g_autofree char *piece = g_strndup(start, end ? (gsize)(end - start) : strlen(start));
    SlRule *rule = parse_rule(piece, origin, error);
    if (!rule)
      return NULL;
    gboolean is_repeated = sl_rules_find(rules, rule->name) != NULL;
    g_ptr_array_add(rules, rule);
    if (is_repeated) {
      sl_fail(error, SL_ERROR_USAGE, _("Two rules are named “%s”."), rule->name);
      return NULL;
    }
  }
  return g_steal_pointer(&rules);
}

GPtrArray *sl_rules_read(const char *path, SlRuleOrigin origin, GError **error) {
  g_autofree char *text = NULL, *name = g_filename_display_name(path);
  g_autoptr(GError) cause = NULL;
  if (!g_file_get_contents(path, &text, NULL, &cause)) {
    sl_fail(error, SL_ERROR_USAGE, "%s.", cause->message);
    return NULL;
  }
  GPtrArray *rules = sl_rules_parse(text, origin, error);
  if (!rules)
    g_prefix_error(error, "%s: ", name);
  return rules;
}

const SlRule *sl_rules_find(const GPtrArray *rules, const char *name) {
  for (guint i = 0; i < rules->len; i++)
    if (g_strcmp0(((const SlRule *)rules->pdata[i])->name, name) == 0)
      return rules->pdata[i];
  return NULL;
}

void sl_rules_merge(GPtrArray *rules, const GPtrArray *more) {
  for (guint i = 0; i < more->len; i++) {
    const SlRule *rule = more->pdata[i];
    g_ptr_array_remove(rules, (gpointer)sl_rules_find(rules, rule->name));
    g_ptr_array_add(rules, sl_rule_ref(rule));
  }
}

char *sl_rules_write(const GPtrArray *rules, const char *left_out) {
  GString *text = g_string_new(NULL);
  for (guint i = 0; i < rules->len; i++) {
    const SlRule *rule = rules->pdata[i];
    if (g_strcmp0(rule->name, left_out) != 0)
      g_string_append_printf(text, "%s%s\n", text->len > 0 ? "\n" : "", rule->text);
  }
  return g_string_free(text, FALSE);
}
