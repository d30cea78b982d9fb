/* Puts the rows of a table, or of a tree, in the order of a column. */
#include "core/order.h"
#include "table/table-private.h"

/* By the first names in which they differ, so that a caller comes before its callees. */
static int compare_paths(const SlTrace *trace, guint32 a, guint32 b) {
  guint32 shared = sl_path_common_ancestor(trace->paths, a, b);
  if (shared == a || shared == b)
    return SL_COMPARE(a, b);
  guint32 depth = trace->paths[shared].depth + 1;
  return strverscmp(sl_trace_path_region(trace, sl_path_ancestor(trace->paths, a, depth))->name,
                    sl_trace_path_region(trace, sl_path_ancestor(trace->paths, b, depth))->name);
}

static int compare_values(const SlTable *table, SlColumnKind kind, SlCell a, SlCell b) {
  if (kind == SL_COLUMN_TEXT)
    return strverscmp(a.text, b.text);
  if (kind == SL_COLUMN_PATH)
    return compare_paths(table->trace, (guint32)a.integer, (guint32)b.integer);
  return sl_column_holds_reals(kind) ? SL_COMPARE(a.real, b.real) : SL_COMPARE(a.integer, b.integer);
}

static int compare_rows(const SlTable *table, guint column, gboolean descending, guint a, guint b) {
  SlCell first = cells_of(table, descending ? b : a)[column];
  SlCell second = cells_of(table, descending ? a : b)[column];
  if (first.is_empty || second.is_empty)
    return descending ? second.is_empty - first.is_empty : first.is_empty - second.is_empty;
  return compare_values(table, sl_table_column(table, column)->kind, first, second);
}

typedef struct {
  const SlTable *table;
  guint column;
  gboolean descending;
} Ordering;

static int compare_in_order(gconstpointer a, gconstpointer b, gpointer data) {
  const Ordering *by = data;
  return compare_rows(by->table, by->column, by->descending, *(const guint *)a, *(const guint *)b);
}

guint *sl_table_order_rows(const SlTable *table, guint column, gboolean descending) {
  guint *order = g_new(guint, table->rows->len);
  for (guint row = 0; row < table->rows->len; row++)
    order[row] = row;
  if (column != SL_NONE)
    g_qsort_with_data(order, (int)table->rows->len, sizeof *order, compare_in_order,
                      &(Ordering){table, column, descending});
  return order;
}

guint *sl_table_rank_rows(const SlTable *table, guint column, gboolean descending) {
  g_autofree guint *order = sl_table_order_rows(table, column, descending);
  guint n_rows = table->rows->len;
  g_autofree guint *n_below = g_new0(guint, n_rows);
  g_autofree guint *n_placed_below = g_new0(guint, n_rows);
  guint *ranks = g_new0(guint, n_rows);
  for (guint row = n_rows; row-- > 0;)
    if (sl_table_parent(table, row) != SL_NONE)
      n_below[sl_table_parent(table, row)] += n_below[row] + 1;

  guint n_placed_at_top = 0;
  for (guint i = 0; i < n_rows; i++) {
    guint row = order[i], parent = sl_table_parent(table, row);
    guint *n_placed = parent == SL_NONE ? &n_placed_at_top : &n_placed_below[parent];
    ranks[row] = *n_placed;
    *n_placed += n_below[row] + 1;
  }
  for (guint row = 0; row < n_rows; row++)
    if (sl_table_parent(table, row) != SL_NONE)
      ranks[row] += ranks[sl_table_parent(table, row)] + 1;
  return ranks;
}

static void move_rows(SlTable *table, const guint *ranks) {
  guint n_in_place = 0;
  while (n_in_place < table->rows->len && ranks[n_in_place] == n_in_place)
    n_in_place++;
  if (n_in_place == table->rows->len)
    return;
  g_autoptr(GArray) rows = g_array_copy(table->rows);
  g_autoptr(GArray) cells = g_array_copy(table->cells);
  gsize n_columns = table->columns->len;
  for (guint i = 0; i < rows->len; i++) {
    Row row = g_array_index(rows, Row, i);
    if (row.parent != SL_NONE)
      row.parent = ranks[row.parent];
    *row_at(table, ranks[i]) = row;
    memcpy(cells_of(table, ranks[i]), &g_array_index(cells, SlCell, i * n_columns),
           n_columns * sizeof(SlCell));
  }
}

void sl_table_sort(SlTable *table, const char *column, gboolean descending) {
  table->sorted_by = sl_table_find_column(table, column);
  table->is_descending = descending;
  g_assert(table->sorted_by != SL_NONE);
  g_autofree guint *ranks = sl_table_rank_rows(table, table->sorted_by, descending);
  move_rows(table, ranks);
}
