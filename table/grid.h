/* The part of a table that people are shown, as lines of texts. Line 0 holds the titles. */
#pragma once

#include "table/table.h"

typedef struct {
  SlTable *table;
  GArray *columns, *rows; /* Their indices in the table, as guint. */
} SlValueGrid;

/* The first `most_rows` rows, or all for 0. Of a tree, the rows that sort first, and those above them. */
SlValueGrid *sl_grid_new(const SlTable *table, guint most_rows);
void sl_grid_free(SlValueGrid *grid);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SlValueGrid, sl_grid_free)

const SlColumn *sl_grid_column(const SlValueGrid *grid, guint column);
gboolean sl_grid_shows_names(const SlValueGrid *grid, guint column);
char *sl_grid_text(const SlValueGrid *grid, guint line, guint column);
/* By how many levels a line of a tree is indented. */
guint sl_grid_indent(const SlValueGrid *grid, guint line);
/* "… and 3 more rows", or NULL where it shows all. */
char *sl_grid_describe_rest(const SlValueGrid *grid);
