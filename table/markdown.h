/* Markdown as GitHub and GitLab read it. What comes from a trace cannot become a link, an image, a mention, a
 * formula or any other markup: it is set as code, the one place where neither looks for them. */
#pragma once

#include "table/table.h"

/* Plain text, within a line. Words with signs that could mean something are set as code. */
void sl_markdown_append(GString *markdown, const char *text);
/* A line that starts with `markup`, such as "- ", and an empty one. `lead` is in bold, and may be NULL. */
void sl_markdown_add_block(GString *markdown, const char *markup, const char *lead, const char *text);
/* Without its notes. For `most_rows`, see sl_grid_new(). */
void sl_markdown_add_table(GString *markdown, const SlTable *table, guint most_rows);
