/* A table as text for people: with units, and with names that cannot steer a terminal. */
#pragma once

#include "table/table.h"

/* One cell. In a tree, a call path is shown by its last name. An empty cell gives a dash, or "" in a column
 * of names. */
char *sl_table_format_cell(const SlTable *table, guint row, guint column);

/* Aligned columns under their titles, without the notes. Shows the first `most_rows` rows, or all for 0, and
 * says how many it left out. Of a tree it shows the rows that sort first, and those above them. */
char *sl_table_to_text(const SlTable *table, guint most_rows);
