/* `info`: one record with a list inside it, where every other result is a plain table. */
#include "analysis/info/problems.h"
#include "analysis/info/summary.h"
#include "app/cli/input.h"
#include "app/cli/output.h"
#include "core/i18n.h"
#include "table/json.h"
#include "table/text.h"

static char *describe_as_json(const SlTable *summary, const SlTable *problems) {
  GString *json = g_string_new("{");
  sl_append_json_members(json, summary, 0);
  g_autofree char *list = sl_table_to_json(problems);
  g_string_append_printf(json, ", \"problems\": %s}\n", g_strchomp(list));
  return g_string_free(json, FALSE);
}

static void append_problem(GString *text, const SlTable *problems, guint row) {
  g_autofree char *name = sl_table_format_cell(problems, row, sl_table_find_column(problems, "name"));
  g_autofree char *count = sl_table_format_cell(problems, row, sl_table_find_column(problems, "count"));
  g_autofree char *description =
      sl_table_format_cell(problems, row, sl_table_find_column(problems, "description"));
  g_autofree char *details = sl_table_format_cell(problems, row, sl_table_find_column(problems, "details"));
  g_string_append_printf(text, "\n%s × %s\n  %s\n", count, name, description);
  if (*details)
    g_string_append_printf(text, "  %s\n", details);
}

static char *describe_for_people(const SlTable *summary, const SlTable *problems) {
  enum { TITLE_WIDTH = 12 };
  GString *text = g_string_new(NULL);
  for (guint column = 0; column < sl_table_n_columns(summary); column++) {
    const char *title = _(sl_table_column(summary, column)->title);
    g_autofree char *value = sl_table_format_cell(summary, 0, column);
    g_string_append_printf(text, "%s%*s %s\n", title, MAX(TITLE_WIDTH - (int)g_utf8_strlen(title, -1), 0), "",
                           value);
  }
  for (guint row = 0; row < sl_table_n_rows(problems); row++)
    append_problem(text, problems, row);
  return g_string_free(text, FALSE);
}

static gboolean run_info(const SlInvocation *invocation, GError **error) {
  g_autoptr(SlTrace) trace = sl_cli_open(invocation, invocation->operands, error);
  g_autoptr(SlProblems) problems = trace ? sl_problems_gather(trace, invocation->job, error) : NULL;
  if (!problems)
    return FALSE;
  g_autoptr(SlTable) summary = sl_trace_summary(trace, problems);
  SlTableFormat format = sl_cli_format(invocation->options);
  if (format != SL_FORMAT_TABLE)
    sl_cli_warn_of_problems(trace, problems);
  if (format == SL_FORMAT_CSV || format == SL_FORMAT_MARKDOWN)
    return sl_cli_print_table(summary, invocation->options, error);
  g_autoptr(SlTable) list = sl_problems_table(problems);
  g_autofree char *text =
      format == SL_FORMAT_JSON ? describe_as_json(summary, list) : describe_for_people(summary, list);
  return sl_cli_print(text, error);
}

const SlCommand sl_info_command = {
    .name = "info",
    .usage = N_("TRACE…"),
    .summary = N_("What the trace holds, and what is wrong with it"),
    .least_operands = 1,
    .takes = SL_TAKES_TRACE | SL_TAKES_TABLE,
    .run = run_info,
};
