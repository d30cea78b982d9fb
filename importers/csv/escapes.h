/* Text in a Slackline CSV, from version 2 on. "\xNN" stands for a byte that a reader would trim, a terminal
 * obey or a spreadsheet run, so that any name comes back as it was. */
#pragma once

#include <glib.h>

/* These append `text`, which is UTF-8. An attribute's value gets its single quotes. */
void sl_escape_cell(GString *out, const char *text);
void sl_escape_attribute(GString *out, const char *text);

/* The text of a cell, in `cell` itself or in `scratch`. */
const char *sl_unescape_text(GString *scratch, const char *cell);
/* Where an escape begins at `*at`, appends its byte and moves to its last character. */
gboolean sl_take_escape(GString *out, const char **at);
