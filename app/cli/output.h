/* What slackline-cli prints. Each of these first takes the progress line off the terminal. */
#pragma once

#include "core/job.h"
#include "core/options.h"
#include "table/table.h"

typedef enum { SL_FORMAT_TABLE, SL_FORMAT_CSV, SL_FORMAT_JSON, SL_FORMAT_MARKDOWN } SlTableFormat;

extern const SlOptionSpec sl_table_options[];

SlTableFormat sl_cli_format(const SlOptions *options);
/* How many rows people are shown; 0 for all. */
guint sl_cli_top(const SlOptions *options);

/* To standard output, as it is. Fails where that cannot be written, as on a full disk. */
gboolean sl_cli_print(const char *text, GError **error);
/* As --format and --top ask. Notes follow a table for people; otherwise they go to standard error. */
gboolean sl_cli_print_table(const SlTable *table, const SlOptions *options, GError **error);

/* Lists the reasons to doubt the trace, since who reads the Markdown does not see standard error. */
gboolean sl_cli_add_doubts(GString *markdown, const SlTrace *trace, SlJob *job, GError **error);

/* A line on standard error, made harmless to the terminal. `label` may be NULL. */
void sl_cli_tell(const char *label, const char *message);
void sl_cli_warn(const char *format, ...) G_GNUC_PRINTF(1, 2);
void sl_cli_warn_of_problems(const SlTrace *trace, const SlProblems *problems);
