/* `compare`: the view's table, after the verdicts of its thresholds. */
#include "app/cli/growth-gate.h"
#include "app/cli/input.h"
#include "app/cli/output.h"
#include "core/i18n.h"
#include "table/markdown.h"
#include "views/comparison/runs.h"

extern const SlView sl_compare_view;

static gboolean print_markdown(const SlTable *table, const SlRun runs[2], const GArray *gates,
                               const SlInvocation *invocation, GError **error) {
  g_autoptr(GString) text = g_string_new(NULL);
  g_autofree char *outcome = sl_describe_outcome(runs), *description = sl_describe_runs(runs);
  sl_markdown_add_block(text, "### ", NULL, outcome);
  for (guint i = 0; i < 2; i++) {
    g_autofree char *label = sl_run_label(&runs[i], i);
    sl_markdown_add_block(text, "", NULL, label);
  }
  for (guint i = 0; i < gates->len; i++) {
    const SlGrowthGate *gate = &g_array_index(gates, SlGrowthGate, i);
    sl_markdown_add_block(text, "- ", gate->is_exceeded ? _("Failed:") : _("Passed:"), gate->verdict);
  }
  sl_markdown_add_table(text, table, sl_cli_top(invocation->options));
  for (const char *const *note = sl_table_notes(table); *note; note++)
    if (!g_str_equal(*note, description))
      sl_markdown_add_block(text, "", NULL, *note);
  return sl_cli_add_doubts(text, runs[0].trace, invocation->job, error) &&
         sl_cli_add_doubts(text, runs[1].trace, invocation->job, error) && sl_cli_print(text->str, error);
}

static gboolean print_comparison(SlTable *table, const SlRun runs[2], const GArray *gates,
                                 const SlInvocation *invocation, GError **error) {
  if (sl_cli_format(invocation->options) == SL_FORMAT_MARKDOWN)
    return print_markdown(table, runs, gates, invocation, error);
  for (guint i = 0; i < gates->len; i++) {
    const SlGrowthGate *gate = &g_array_index(gates, SlGrowthGate, i);
    sl_table_add_note(table, "%s %s", gate->is_exceeded ? _("Failed:") : _("Passed:"), gate->verdict);
  }
  return sl_cli_print_table(table, invocation->options, error);
}

static gboolean run_compare(const SlInvocation *invocation, GError **error) {
  g_autoptr(GArray) gates = sl_growth_gates_parse(sl_options_get(invocation->options, "fail-above"), error);
  g_auto(SlCliRequest) request = {0};
  if (!gates || !sl_cli_request_open(&request, invocation, invocation->operands, error))
    return FALSE;
  g_autoptr(GArray) array = sl_request_runs(&request, FALSE, error);
  if (!array)
    return FALSE;
  const SlRun *runs = (const SlRun *)array->data;
  if (!sl_growth_gates_judge(gates, runs, invocation->job, error))
    return FALSE;
  g_autoptr(SlTable) table = invocation->view->tabulate(&request, error);
  return table && print_comparison(table, runs, gates, invocation, error) &&
         sl_growth_gates_check(gates, error);
}

const SlCommand sl_compare_command = {
    .name = "compare",
    .usage = N_("RUN…"),
    .summary = N_("Compare two runs: their call paths, their waits or their phases"),
    .least_operands = 1,
    .takes = SL_TAKES_TRACE | SL_TAKES_FILTER | SL_TAKES_TABLE,
    .options =
        (const SlOptionSpec[]){{"fail-above", N_("Limit"),
                                N_("Exit with 3 if the second run, a region or waiting grows by more than "
                                   "[REGION=|wait:PATTERN=]LIMIT: 10% or 2s; repeatable"),
                                SL_OPTION_TEXT},
                               {NULL}},
    .view = &sl_compare_view,
    .run = run_compare,
};
