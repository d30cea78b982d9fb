#include "app/cli/output.h"

#include "analysis/findings/overview.h"
#include "app/cli/progress.h"
#include "core/i18n.h"
#include "table/csv.h"
#include "table/format.h"
#include "table/json.h"
#include "table/markdown.h"
#include "table/text.h"

#include <errno.h>
#include <stdio.h>

enum { USUAL_TOP = 25 };

static const SlChoice formats[] = {
    [SL_FORMAT_TABLE] = {"table", N_("Table")},
    [SL_FORMAT_CSV] = {"csv", N_("CSV")},
    [SL_FORMAT_JSON] = {"json", N_("JSON")},
    [SL_FORMAT_MARKDOWN] = {"markdown", N_("Markdown")},
    {NULL},
};

const SlOptionSpec sl_table_options[] = {
    {"format", N_("Format"), N_("How to print the result"), SL_OPTION_CHOICE, formats},
    {"top", N_("Top rows"), N_("Rows to show in a table for people, or 0 for all (25)"), SL_OPTION_INTEGER,
     NULL, 0, G_MAXINT},
    {NULL},
};

SlTableFormat sl_cli_format(const SlOptions *options) {
  return sl_options_get_choice(options, "format", formats);
}

guint sl_cli_top(const SlOptions *options) {
  return (guint)sl_options_get_integer(options, "top", USUAL_TOP);
}

gboolean sl_cli_print(const char *text, GError **error) {
  sl_progress_suspend();
  gboolean is_written = fputs(text, stdout) != EOF && fflush(stdout) == 0;
  int cause = errno;
  sl_progress_resume();
  if (!is_written)
    g_set_error(error, G_IO_ERROR, g_io_error_from_errno(cause), _("The result cannot be written: %s."),
                g_strerror(cause));
  return is_written;
}

static char *table_for_people(const SlTable *table, const SlOptions *options) {
  g_autofree char *rows = sl_table_to_text(table, sl_cli_top(options));
  GString *text = g_string_new(rows);
  const char *const *notes = sl_table_notes(table);
  for (guint i = 0; notes[i]; i++) {
    g_autofree char *note = sl_format_name(notes[i]);
    g_string_append_printf(text, "%s%s\n", i == 0 ? "\n" : "", note);
  }
  return g_string_free(text, FALSE);
}

static gboolean print_markdown(const SlTable *table, const SlOptions *options, GError **error) {
  g_autoptr(GString) text = g_string_new(NULL);
  sl_markdown_add_table(text, table, sl_cli_top(options));
  for (const char *const *note = sl_table_notes(table); *note; note++)
    sl_markdown_add_block(text, "", NULL, *note);
  return sl_cli_print(text->str, error);
}

gboolean sl_cli_add_doubts(GString *markdown, const SlTrace *trace, SlJob *job, GError **error) {
  g_auto(GStrv) doubts = sl_find_doubts(trace, job, error);
  for (char **doubt = doubts; doubts && *doubt; doubt++) {
    g_autofree char *text = g_strdup_printf("%s: %s", trace->name, *doubt);
    sl_markdown_add_block(markdown, "> ", NULL, text);
  }
  return doubts != NULL;
}

gboolean sl_cli_print_table(const SlTable *table, const SlOptions *options, GError **error) {
  SlTableFormat format = sl_cli_format(options);
  if (format == SL_FORMAT_MARKDOWN)
    return print_markdown(table, options, error);
  g_autofree char *text = format == SL_FORMAT_CSV    ? sl_table_to_csv(table)
                          : format == SL_FORMAT_JSON ? sl_table_to_json(table)
                                                     : table_for_people(table, options);
  for (const char *const *note = sl_table_notes(table); format != SL_FORMAT_TABLE && *note; note++)
    sl_cli_tell(_("note"), *note);
  return sl_cli_print(text, error);
}

void sl_cli_tell(const char *label, const char *message) {
  g_autofree char *shown = sl_format_name(message);
  sl_progress_suspend();
  fprintf(stderr, "slackline-cli: %s%s%s\n", label ? label : "", label ? ": " : "", shown);
  sl_progress_resume();
}

void sl_cli_warn(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *message = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  sl_cli_tell(_("warning"), message);
}

void sl_cli_warn_of_problems(const SlTrace *trace, const SlProblems *problems) {
  for (guint i = 0; i < sl_problems_length(problems); i++) {
    const SlProblem *problem = sl_problems_at(problems, i);
    g_autofree char *count = sl_format_count((gint64)problem->count);
    g_autofree char *first = problem->details && problem->details->len > 0
                                 ? g_strdup_printf(_(" First: %s"), (char *)problem->details->pdata[0])
                                 : g_strdup("");
    sl_cli_warn("%s: %s × %s: %s%s", trace->name, count, problem->kind.name, _(problem->kind.description),
                first);
  }
}
