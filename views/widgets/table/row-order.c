#include "views/widgets/table/row-order.h"

#include "table/text.h"

#include <math.h>

gboolean sl_column_holds_amounts(SlColumnKind kind) {
  return !sl_column_holds_names(kind) && kind != SL_COLUMN_ID && kind != SL_COLUMN_MOMENT;
}

static double amount_at(const SlTable *table, guint row, guint column) {
  SlCell cell = sl_table_cell(table, row, column);
  if (cell.is_empty)
    return 0;
  double amount =
      sl_column_holds_reals(sl_table_column(table, column)->kind) ? cell.real : (double)cell.integer;
  return isfinite(amount) ? fabs(amount) : 0;
}

double sl_row_order_bar(const SlRowOrder *order, guint row) {
  return order->bar_maximum > 0 ? amount_at(order->table, row, order->bar_column) / order->bar_maximum : 0;
}

static guint choose_bar_column(const SlTable *table, guint sorted_by) {
  const guint candidates[] = {sorted_by, sl_table_sorted_by(table, NULL)};
  for (guint i = 0; i < G_N_ELEMENTS(candidates); i++)
    if (candidates[i] != SL_NONE && sl_column_holds_amounts(sl_table_column(table, candidates[i])->kind))
      return candidates[i];
  return SL_NONE;
}

static gboolean row_matches(const SlTable *table, guint row, const char *folded_text) {
  for (guint column = 0; column < sl_table_n_columns(table); column++) {
    if (!sl_table_column_shows_names(table, column))
      continue;
    g_autofree char *name = sl_table_format_cell(table, row, column);
    g_autofree char *folded = g_utf8_casefold(name, -1);
    if (strstr(folded, folded_text))
      return TRUE;
  }
  return FALSE;
}

/* For each row, the number of kept rows at and below it: 0 where it is filtered out. */
static guint *count_kept(const SlTable *table, const char *text, SlJob *job) {
  g_autofree char *folded = text ? g_utf8_casefold(text, -1) : NULL;
  guint *sizes = g_new0(guint, sl_table_n_rows(table));
  for (guint row = sl_table_n_rows(table); row-- > 0 && !sl_job_is_cancelled(job);) {
    sizes[row] += sizes[row] || !folded || row_matches(table, row, folded);
    if (sl_table_parent(table, row) != SL_NONE)
      sizes[sl_table_parent(table, row)] += sizes[row];
  }
  return sizes;
}

static guint32 key_of(const SlTable *table, guint row, guint32 key) {
  for (guint column = 0; column < sl_table_n_columns(table); column++) {
    SlColumnKind kind = sl_table_column(table, column)->kind;
    SlCell cell = sl_table_cell(table, row, column);
    if (!cell.is_empty && !sl_column_holds_amounts(kind))
      key = key * 16777619U ^ (kind == SL_COLUMN_TEXT ? g_str_hash(cell.text) : g_int64_hash(&cell.integer));
  }
  return key * 2654435761U + 1;
}

/* A table lists the heaviest first, so the hot path follows each first child. */
static SlOrderedRow *describe_rows(const SlTable *table, const guint *sizes) {
  SlOrderedRow *rows = g_new(SlOrderedRow, sl_table_n_rows(table));
  guint last_hot = SL_NONE;
  for (guint row = 0; row < sl_table_n_rows(table); row++) {
    guint parent = sl_table_parent(table, row);
    rows[row] = (SlOrderedRow){
        .row = row,
        .depth = parent == SL_NONE ? 0 : rows[parent].depth + 1,
        .n_below = sizes[row] ? sizes[row] - 1 : 0,
        .key = key_of(table, row, parent == SL_NONE ? 1 : rows[parent].key),
        .is_hot = parent == last_hot,
    };
    if (rows[row].is_hot)
      last_hot = row;
  }
  return rows;
}

SlRowOrder *sl_row_order_new(const SlTable *table, const SlRowQuery *query, SlJob *job, GError **error) {
  guint n_rows = sl_table_n_rows(table);
  const char *text = query->text && *query->text ? query->text : NULL;
  g_autofree guint *sizes = count_kept(table, text, job);
  if (!sl_job_continue(job, error))
    return NULL;
  g_autofree SlOrderedRow *described = describe_rows(table, sizes);
  g_autofree guint *ranks = sl_table_rank_rows(table, query->column, query->is_descending);

  SlRowOrder *order = g_new(SlRowOrder, 1);
  *order = (SlRowOrder){.table = sl_table_ref(table),
                        .rows = g_new0(SlOrderedRow, n_rows),
                        .is_tree = sl_table_is_tree(table),
                        .is_filtered = text != NULL,
                        .bar_column = choose_bar_column(table, query->column)};
  for (guint row = 0; row < n_rows; row++) {
    order->rows[ranks[row]] = described[row];
    if (order->bar_column != SL_NONE)
      order->bar_maximum = MAX(order->bar_maximum, amount_at(table, row, order->bar_column));
  }
  for (guint i = 0; i < n_rows; i++)
    if (sizes[order->rows[i].row])
      order->rows[order->n_rows++] = order->rows[i];
  return order;
}

/* 0 where the row is about something else. */
static guint likeness(const SlTrace *trace, const SlPlace *row, const SlPlace *place,
                      gboolean lists_variables) {
  if (lists_variables)
    return place->variable && g_strcmp0(row->variable, place->variable) == 0;
  if (!trace || place->path >= trace->n_paths)
    return 0;
  if (row->path == place->path)
    return 2;
  return row->path == SL_NONE && row->region == trace->paths[place->path].region;
}

const SlOrderedRow *sl_row_order_find(const SlRowOrder *order, const SlPlace *place) {
  const SlTrace *trace = sl_table_trace(order->table);
  const SlOrderedRow *best = NULL;
  guint best_likeness = 0;
  gboolean lists_variables = sl_table_find_column(order->table, "variable") == 0;
  for (guint i = 0; i < order->n_rows; i++) {
    guint alike = likeness(trace, sl_table_place(order->table, order->rows[i].row), place, lists_variables);
    if (alike > best_likeness || (best && alike == best_likeness && order->rows[i].depth < best->depth)) {
      best = &order->rows[i];
      best_likeness = alike;
    }
  }
  return best;
}

void sl_row_order_free(SlRowOrder *order) {
  sl_table_unref(order->table);
  g_free(order->rows);
  g_free(order);
}
