/* Writes a trace as a Slackline CSV, which docs/slackline-csv.md describes. */
#pragma once

#include "store/trace/trace.h"

/* Takes the next piece of the text. */
typedef gboolean (*SlTextSink)(const char *text, gpointer data, GError **error);

/* Counts in `left_out` the records for which the format has no rows. */
gboolean sl_write_slackline_csv(const SlTrace *trace, SlTextSink sink, gpointer data, SlProblems *left_out,
                                SlJob *job, GError **error);
