/* `diagnose`: findings are sentences, so for people it prints paragraphs rather than a table. */
#include "analysis/findings/ranking.h"
#include "app/cli/gate.h"
#include "app/cli/input.h"
#include "app/cli/output.h"
#include "core/i18n.h"
#include "table/format.h"
#include "table/markdown.h"
#include "views/findings/findings.h"

enum { BY_FINDING, BY_RULE };

static const SlChoice by_choices[] = {
    [BY_FINDING] = {"finding", N_("Finding")}, [BY_RULE] = {"rule", N_("Rule")}, {NULL}};

static const SlOptionSpec options[] = {
    {"by", N_("Group by"), N_("What one row stands for"), SL_OPTION_CHOICE, by_choices},
    SL_RULES_OPTION,
    {"fail-above", N_("Limit"),
     N_("Exit with 3 if a finding passes [RULE=]LIMIT: 10%, 2s or any; repeatable"), SL_OPTION_TEXT},
    SL_REPLAYS_OPTION,
    SL_TIME_LIMIT_OPTION,
    {NULL},
};

/* For a terminal, or as Markdown. */
typedef struct {
  GString *text;
  gboolean is_markdown;
} Prose;

static void append_wrapped(GString *text, int indent, const char *label, const char *paragraph) {
  enum { WIDTH = 100 };
  g_autofree char *joined = label ? g_strjoin(" ", label, paragraph, NULL) : g_strdup(paragraph),
                  *shown = sl_format_name(joined);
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

/* `label` may be NULL. What has one is an item of a list in Markdown. */
static void append_paragraph(const Prose *prose, int indent, const char *label, const char *paragraph) {
  g_autofree char *markup = g_strdup_printf("%*s- ", MAX(indent - 3, 0), "");
  if (prose->is_markdown)
    sl_markdown_add_block(prose->text, label ? markup : "", label, paragraph);
  else
    append_wrapped(prose->text, indent, label, paragraph);
}

static void append_symptoms(const Prose *prose, int indent, const SlFinding *finding) {
  for (guint i = 0; i < finding->symptoms->len; i++)
    append_paragraph(prose, indent, _("Symptom:"),
                     ((const SlFinding *)finding->symptoms->pdata[i])->explanation);
}

static void append_group(const Prose *prose, guint number, const GPtrArray *group) {
  const SlFinding *finding = group->pdata[0];
  g_autofree char *title = sl_format_name(finding->rule->title), *explanation = sl_finding_text(finding),
                  *worth = sl_finding_worth_text(finding);
  g_string_append_printf(prose->text, prose->is_markdown ? "#### %u. " : "\n%u. ", number);
  if (prose->is_markdown)
    sl_markdown_append(prose->text, title);
  else
    g_string_append(prose->text, title);
  g_string_append_printf(prose->text, prose->is_markdown ? " (`%s`): %s\n\n" : " (%s): %s\n",
                         finding->rule->name, worth);
  append_paragraph(prose, 3, NULL, explanation);
  append_symptoms(prose, 3, finding);
  append_paragraph(prose, 3, _("Advice:"), finding->advice);
  for (guint i = 1; i < group->len; i++) {
    const SlFinding *other = group->pdata[i];
    g_autofree char *other_worth = sl_finding_worth_text(other),
                    *lead = g_strdup_printf(_("Likewise, %s:"), other_worth);
    append_paragraph(prose, 3, lead, other->explanation);
    append_symptoms(prose, 5, other);
  }
}

static void append_findings(const Prose *prose, const SlDiagnosis *diagnosis, guint top, const char *detail) {
  if (diagnosis->scope.sentence)
    append_paragraph(prose, 0, NULL, diagnosis->scope.sentence);
  g_autoptr(GPtrArray) groups = sl_findings_group(diagnosis->findings);
  guint count = top > 0 ? MIN(top, groups->len) : groups->len;
  for (guint i = 0; i < count; i++)
    append_group(prose, i + 1, groups->pdata[i]);
  if (count < groups->len)
    g_string_append_printf(prose->text, _("\n… and %u more\n"), groups->len - count);
  g_string_append_c(prose->text, '\n');
  append_paragraph(prose, 0, NULL, detail);
  g_auto(GStrv) faults = sl_diagnosis_faults(diagnosis);
  for (char **fault = faults; *fault; fault++)
    append_paragraph(prose, 0, NULL, *fault);
}

/* `failure` is that of the thresholds, or NULL. */
static gboolean print_diagnosis(SlDiagnosis *diagnosis, const GError *failure, const SlInvocation *invocation,
                                GError **error) {
  gboolean is_by_rule = sl_options_get_choice(invocation->options, "by", by_choices) == BY_RULE;
  SlTableFormat format = sl_cli_format(invocation->options);
  if (is_by_rule || format == SL_FORMAT_CSV || format == SL_FORMAT_JSON) {
    g_autoptr(SlTable) table = is_by_rule ? sl_outcomes_table(diagnosis) : sl_findings_table(diagnosis);
    return sl_cli_print_table(table, invocation->options, error);
  }
  g_auto(SlVerdict) verdict = sl_diagnosis_verdict(diagnosis);
  g_autoptr(GString) text = g_string_new(NULL);
  Prose prose = {text, format == SL_FORMAT_MARKDOWN};
  if (prose.is_markdown)
    sl_markdown_add_block(text, "### ", NULL, verdict.headline);
  else
    g_string_printf(text, "%s.\n", verdict.headline);
  if (prose.is_markdown && failure)
    sl_markdown_add_block(text, "", _("Failed:"), failure->message);
  append_findings(&prose, diagnosis, (guint)sl_options_get_integer(invocation->options, "top", 0),
                  verdict.detail);
  return (!prose.is_markdown || sl_cli_add_doubts(text, diagnosis->trace, invocation->job, error)) &&
         sl_cli_print(text->str, error);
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
  if (!diagnosis)
    return FALSE;
  g_autoptr(GError) failure = NULL;
  gboolean passes = sl_gates_check(gates, diagnosis, &failure);
  if (!print_diagnosis(diagnosis, failure, invocation, error))
    return FALSE;
  if (!passes)
    g_propagate_error(error, g_steal_pointer(&failure));
  return passes;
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
