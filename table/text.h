/* A table as text for people: with units, and with names that cannot steer a terminal. */
#pragma once

#include "table/table.h"

/* Texts, paths and threads. A column "thread" or "X_thread" holds threads where "process" or "X_process"
 * stands beside it. */
gboolean sl_table_column_shows_names(const SlTable *table, guint column);

/* One cell. In a tree, a call path is shown by its last name, and a thread anywhere by the trace's name for
 * it. An empty cell gives a dash, or "" in a column of texts or paths. */
char *sl_table_format_cell(const SlTable *table, guint row, guint column);

/* Aligned columns under their titles, without the notes. For `most_rows`, see sl_grid_new(). */
char *sl_table_to_text(const SlTable *table, guint most_rows);
