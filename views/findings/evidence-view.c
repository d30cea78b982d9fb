/* Where Show Me lands. */
#include "analysis/findings/evidence.h"
#include "core/error.h"
#include "core/i18n.h"
#include "views/findings/findings.h"

static const SlOptionSpec options[] = {
    {"rule", N_("Rule"), N_("The rule that has the finding"), SL_OPTION_TEXT},
    {"about", N_("About"), N_("The finding's region or variable; the most severe by default"),
     SL_OPTION_TEXT},
    {"row", N_("Row"), N_("Where several findings fit: its row in the rule's query, from 0"),
     SL_OPTION_INTEGER, NULL, 0, G_MAXINT32},
    {SL_PROJECT_RULES_OPTION, N_("Rules"), N_("Further rules, as the text of a rule file"), SL_OPTION_TEXT},
    {NULL},
};

SlOptions *sl_evidence_options(const SlTrace *trace, const SlFinding *finding) {
  SlOptions *given = sl_options_new();
  g_autofree char *row = g_strdup_printf("%u", finding->row);
  sl_options_set(given, "rule", finding->rule->name);
  sl_options_set(given, "about", sl_finding_subject(trace, &finding->place));
  sl_options_set(given, "row", row);
  return given;
}

static SlTable *tabulate(const SlRequest *request, GError **error) {
  const char *name = sl_options_get(request->options, "rule");
  if (!name) {
    sl_fail(error, SL_ERROR_NOT_MEASURABLE,
            _("Choose a finding: with Show Me on the Summary page, or on the command line with --rule."));
    return NULL;
  }
  g_autoptr(SlRuleSet) set =
      sl_rule_set_new(sl_options_get(request->options, SL_PROJECT_RULES_OPTION), NULL, NULL);
  SlFindingKey key = {sl_rules_find(set->rules, name), sl_options_get(request->options, "about"),
                      (guint)sl_options_get_integer(request->options, "row", SL_NONE)};
  if (!key.rule) {
    sl_fail(error, SL_ERROR_USAGE, _("There is no rule “%s”."), name);
    return NULL;
  }
  return sl_evidence_table(&(SlSqlSource){request->trace, request->filter, request->job}, &key, error);
}

const SlView sl_evidence_view = {
    .name = "evidence",
    .title = N_("Evidence"),
    .summary = N_("The numbers of one finding, and what they are made of"),
    .options = options,
    .tabulate = tabulate,
};
