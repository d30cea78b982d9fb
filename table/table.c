#include "table/folding.h"
#include "table/table-private.h"

#include <math.h>

static const char *keep_text(SlTable *table, const char *text) {
  return text ? g_string_chunk_insert_const(table->text, text) : NULL;
}

SlTable *sl_table_new(const SlTrace *trace, const SlColumn *columns, guint n_columns) {
  SlTable *table = g_atomic_rc_box_new0(SlTable);
  table->trace = trace ? sl_trace_ref(trace) : NULL;
  table->columns = g_array_new(FALSE, FALSE, sizeof(SlColumn));
  table->rows = g_array_new(FALSE, FALSE, sizeof(Row));
  table->cells = g_array_new(FALSE, FALSE, sizeof(SlCell));
  table->notes = g_ptr_array_new_null_terminated(1, g_free, TRUE);
  table->text = g_string_chunk_new(4096);
  table->sorted_by = SL_NONE;
  for (guint i = 0; i < n_columns; i++)
    sl_table_add_column(table, &columns[i]);
  return table;
}

SlTable *sl_table_ref(const SlTable *table) {
  return g_atomic_rc_box_acquire((SlTable *)table);
}

static void clear_table(gpointer data) {
  SlTable *table = data;
  g_clear_pointer(&table->trace, sl_trace_unref);
  g_array_unref(table->columns);
  g_array_unref(table->rows);
  g_array_unref(table->cells);
  g_ptr_array_unref(table->notes);
  g_string_chunk_free(table->text);
}

void sl_table_unref(SlTable *table) {
  g_atomic_rc_box_release_full(table, clear_table);
}

void sl_table_add_column(SlTable *table, const SlColumn *column) {
  g_assert(table->rows->len == 0);
  SlColumn copy = {keep_text(table, column->name), keep_text(table, column->title), column->kind,
                   column->is_optional};
  g_array_append_val(table->columns, copy);
}

guint sl_table_add_row(SlTable *table, const SlPlace *place) {
  Row row = {place ? *place : SL_NOWHERE, SL_NONE};
  row.place.variable = keep_text(table, row.place.variable);
  g_array_append_val(table->rows, row);
  table->next_cell = table->cells->len;
  g_array_set_size(table->cells, table->cells->len + table->columns->len);
  for (guint i = table->next_cell; i < table->cells->len; i++)
    g_array_index(table->cells, SlCell, i) = (SlCell){.is_empty = TRUE};
  return table->rows->len - 1;
}

void sl_table_set_parent(SlTable *table, guint parent) {
  g_assert(parent == SL_NONE || parent + 1 < table->rows->len);
  row_at(table, table->rows->len - 1)->parent = parent;
  table->is_tree = TRUE;
}

void sl_table_start_folded(SlTable *table, guint row) {
  row_at(table, row)->starts_folded = TRUE;
}

gboolean sl_table_starts_folded(const SlTable *table, guint row) {
  return row_at(table, row)->starts_folded;
}

static void put(SlTable *table, SlCell cell) {
  g_assert(table->next_cell < table->cells->len);
  g_array_index(table->cells, SlCell, table->next_cell++) = cell;
}

void sl_table_put_text(SlTable *table, const char *text) {
  put(table, (SlCell){.is_empty = !text, .text = keep_text(table, text)});
}

void sl_table_put_integer(SlTable *table, gint64 value) {
  put(table, (SlCell){.integer = value});
}

void sl_table_put_real(SlTable *table, double value) {
  put(table, (SlCell){.is_empty = isnan(value) != 0, .real = value});
}

void sl_table_put_ticks(SlTable *table, SlTicks duration) {
  sl_table_put_real(table, sl_trace_seconds(table->trace, duration));
}

void sl_table_put_empty(SlTable *table) {
  put(table, (SlCell){.is_empty = TRUE});
}

void sl_table_add_note(SlTable *table, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  g_ptr_array_add(table->notes, g_strdup_vprintf(format, arguments));
  va_end(arguments);
}

guint sl_table_n_rows(const SlTable *table) {
  return table->rows->len;
}

guint sl_table_n_columns(const SlTable *table) {
  return table->columns->len;
}

const SlColumn *sl_table_column(const SlTable *table, guint column) {
  return &g_array_index(table->columns, SlColumn, column);
}

guint sl_table_find_column(const SlTable *table, const char *name) {
  for (guint column = 0; column < table->columns->len; column++)
    if (g_str_equal(sl_table_column(table, column)->name, name))
      return column;
  return SL_NONE;
}

SlCell sl_table_cell(const SlTable *table, guint row, guint column) {
  return cells_of(table, row)[column];
}

const SlPlace *sl_table_place(const SlTable *table, guint row) {
  return &row_at(table, row)->place;
}

guint sl_table_parent(const SlTable *table, guint row) {
  return row_at(table, row)->parent;
}

gboolean sl_table_is_tree(const SlTable *table) {
  return table->is_tree;
}

const SlTrace *sl_table_trace(const SlTable *table) {
  return table->trace;
}

guint sl_table_sorted_by(const SlTable *table, gboolean *descending) {
  if (descending)
    *descending = table->is_descending;
  return table->sorted_by;
}

const char *const *sl_table_notes(const SlTable *table) {
  return (const char *const *)table->notes->pdata;
}

gboolean sl_table_shows_column(const SlTable *table, guint column) {
  gboolean is_shown = !sl_table_column(table, column)->is_optional;
  for (guint row = 0; !is_shown && row < sl_table_n_rows(table); row++)
    is_shown = !sl_table_cell(table, row, column).is_empty;
  return is_shown;
}
