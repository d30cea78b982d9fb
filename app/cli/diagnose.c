/* `diagnose`: findings are sentences, so for people it prints paragraphs rather than a table. */
#include "analysis/findings/ranking.h"
#include "app/cli/gate.h"
#include "app/cli/input.h"
#include "app/cli/output.h"
#include "core/i18n.h"
#include "table/format.h"
#include "views/findings/findings.h"

enum { BY_FINDING, BY_RULE };

static const SlChoice by_choices[] = {
    [BY_FINDING] = {"finding", N_("Finding")}, [BY_RULE] = {"rule", N_("Rule")}, {NULL}};

static const SlOptionSpec options[] = {
    {"by", N_("Group by"), N_("What one row stands for"), SL_OPTION_CHOICE, by_choices},
    SL_RULES_OPTION,
    {"fail-above", N_("Limit"),
     N_("Exit with 3 if a finding passes [RULE=]LIMIT: 10%, 2s or any; repeatable"), SL_OPTION_TEXT},
    {"replays", N_("Replays"), N_("For how many findings a replay predicts the gain (all)"),
     SL_OPTION_INTEGER, NULL, 0, 1000},
    SL_TIME_LIMIT_OPTION,
    {NULL},
};

static void append_paragraph(GString *text, int indent, const char *label, const char *paragraph) {
  enum { WIDTH = 100 };
  g_autofree char *joined = g_strconcat(label, paragraph, NULL), *shown = sl_format_name(joined);
  g_auto(GStrv) words = g_strsplit(shown, " ", -1);
  glong column = WIDTH;
  for (char **word = words; *word; word++) {
    glong length = g_utf8_strlen(*word, -1);
    /* A unit stays with its number. */
    gboolean breaks =
        word == words || (column + 1 + length > WIDTH && !g_ascii_isdigit(text->str[text->len - 1]));
    g_string_append_printf(text, "%s%*s%s", breaks && word != words ? "\n" : "", breaks ? indent : 1, "",
                           *word);
    column = (breaks ? indent : column + 1) + length;
  }
  g_string_append_c(text, '\n');
}

static void append_symptoms(GString *text, int indent, const SlFinding *finding) {
  for (guint i = 0; i < finding->symptoms->len; i++)
    append_paragraph(text, indent, _("Symptom: "),
                     ((const SlFinding *)finding->symptoms->pdata[i])->explanation);
}

static void append_group(GString *text, guint number, const GPtrArray *group) {
  const SlFinding *finding = group->pdata[0];
  g_autofree char *title = sl_format_name(finding->rule->title), *explanation = sl_finding_text(finding),
                  *worth = sl_finding_worth_text(finding);
  g_string_append_printf(text, "\n%u. %s (%s): %s\n", number, title, finding->rule->name, worth);
  append_paragraph(text, 3, "", explanation);
  append_symptoms(text, 3, finding);
  append_paragraph(text, 3, _("Advice: "), finding->advice);
  for (guint i = 1; i < group->len; i++) {
    const SlFinding *other = group->pdata[i];
    g_autofree char *other_worth = sl_finding_worth_text(other),
                    *lead = g_strdup_printf(_("Likewise, %s: "), other_worth);
    append_paragraph(text, 3, lead, other->explanation);
    append_symptoms(text, 5, other);
  }
}

static gboolean print_for_people(const SlDiagnosis *diagnosis, guint top, GError **error) {
  g_auto(SlVerdict) verdict = sl_diagnosis_verdict(diagnosis);
  g_autoptr(GString) text = g_string_new(verdict.headline);
  g_string_append(text, ".\n");
  if (diagnosis->scope.sentence)
    append_paragraph(text, 0, "", diagnosis->scope.sentence);
  g_autoptr(GPtrArray) groups = sl_findings_group(diagnosis->findings);
  guint count = top > 0 ? MIN(top, groups->len) : groups->len;
  for (guint i = 0; i < count; i++)
    append_group(text, i + 1, groups->pdata[i]);
  if (count < groups->len)
    g_string_append_printf(text, _("\n… and %u more\n"), groups->len - count);
  g_string_append_c(text, '\n');
  append_paragraph(text, 0, "", verdict.detail);
  g_auto(GStrv) faults = sl_diagnosis_faults(diagnosis);
  for (char **fault = faults; *fault; fault++)
    append_paragraph(text, 0, "", *fault);
  return sl_cli_print(text->str, error);
}

static gboolean print_diagnosis(SlDiagnosis *diagnosis, const SlInvocation *invocation, GError **error) {
  gboolean is_by_rule = sl_options_get_choice(invocation->options, "by", by_choices) == BY_RULE;
  if (!is_by_rule && sl_cli_format(invocation->options) == SL_FORMAT_TABLE)
    return print_for_people(diagnosis, (guint)sl_options_get_integer(invocation->options, "top", 0), error);
  g_autoptr(SlTable) table = is_by_rule ? sl_outcomes_table(diagnosis) : sl_findings_table(diagnosis);
  return sl_cli_print_table(table, invocation->options, error);
}

static gboolean run_diagnose(const SlInvocation *invocation, GError **error) {
  /* Rules and thresholds come first, so that a slip in them is found before a long import. */
  g_autoptr(SlRuleSet) rules = sl_rule_set_new(NULL, sl_options_get(invocation->options, "rules"), error);
  g_autoptr(GArray) gates =
      rules ? sl_gates_parse(sl_options_get(invocation->options, "fail-above"), rules, error) : NULL;
  g_auto(SlCliRequest) request = {0};
  if (!gates || !sl_cli_request_open(&request, invocation, invocation->operands, error))
    return FALSE;
  g_autoptr(SlDiagnosis) diagnosis = sl_diagnose_request(&request, g_steal_pointer(&rules), error);
  return diagnosis && print_diagnosis(diagnosis, invocation, error) &&
         sl_gates_check(gates, diagnosis, error);
}

const SlCommand sl_diagnose_command = {
    .name = "diagnose",
    .usage = N_("TRACE…"),
    .summary = N_("What holds the run back, and what to do about it"),
    .least_operands = 1,
    .takes = SL_TAKES_TRACE | SL_TAKES_FILTER | SL_TAKES_TABLE,
    .options = options,
    .run = run_diagnose,
};
