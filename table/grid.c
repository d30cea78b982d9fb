#include "table/grid.h"

#include "core/i18n.h"
#include "table/format.h"
#include "table/text.h"

enum { DEEPEST_INDENT = 24 };

static gboolean *choose_rows(const SlTable *table, guint most_rows) {
  guint n_rows = sl_table_n_rows(table), n_chosen = 0;
  gboolean *is_chosen = g_new0(gboolean, n_rows);
  gboolean descending = FALSE;
  guint column = sl_table_is_tree(table) ? sl_table_sorted_by(table, &descending) : SL_NONE;
  g_autofree guint *order = sl_table_order_rows(table, column, descending);
  for (guint i = 0; i < n_rows && (most_rows == 0 || n_chosen < most_rows); i++)
    for (guint row = order[i]; row != SL_NONE && !is_chosen[row]; row = sl_table_parent(table, row)) {
      is_chosen[row] = TRUE;
      n_chosen++;
    }
  return is_chosen;
}

SlValueGrid *sl_grid_new(const SlTable *table, guint most_rows) {
  SlValueGrid *grid = g_new(SlValueGrid, 1);
  *grid = (SlValueGrid){sl_table_ref(table), g_array_new(FALSE, FALSE, sizeof(guint)),
                        g_array_new(FALSE, FALSE, sizeof(guint))};
  for (guint column = 0; column < sl_table_n_columns(table); column++)
    if (sl_table_shows_column(table, column))
      g_array_append_val(grid->columns, column);
  g_autofree gboolean *is_chosen = choose_rows(table, most_rows);
  for (guint row = 0; row < sl_table_n_rows(table); row++)
    if (is_chosen[row])
      g_array_append_val(grid->rows, row);
  return grid;
}

void sl_grid_free(SlValueGrid *grid) {
  sl_table_unref(grid->table);
  g_array_unref(grid->columns);
  g_array_unref(grid->rows);
  g_free(grid);
}

const SlColumn *sl_grid_column(const SlValueGrid *grid, guint column) {
  return sl_table_column(grid->table, g_array_index(grid->columns, guint, column));
}

gboolean sl_grid_shows_names(const SlValueGrid *grid, guint column) {
  return sl_table_column_shows_names(grid->table, g_array_index(grid->columns, guint, column));
}

char *sl_grid_text(const SlValueGrid *grid, guint line, guint column) {
  return line == 0 ? sl_format_name(_(sl_grid_column(grid, column)->title))
                   : sl_table_format_cell(grid->table, g_array_index(grid->rows, guint, line - 1),
                                          g_array_index(grid->columns, guint, column));
}

guint sl_grid_indent(const SlValueGrid *grid, guint line) {
  guint depth = 0;
  if (line == 0)
    return 0;
  guint row = g_array_index(grid->rows, guint, line - 1);
  while (depth < DEEPEST_INDENT && (row = sl_table_parent(grid->table, row)) != SL_NONE)
    depth++;
  return depth;
}

char *sl_grid_describe_rest(const SlValueGrid *grid) {
  guint n_left_out = sl_table_n_rows(grid->table) - grid->rows->len;
  g_autofree char *count = sl_format_count(n_left_out);
  return n_left_out > 0
             ? g_strdup_printf(ngettext("… and %s more row", "… and %s more rows", n_left_out), count)
             : NULL;
}
