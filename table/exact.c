#include "table/exact.h"

void sl_append_exact_real(GString *text, double value) {
  /* 17 digits always suffice, but would turn 0.1 into 0.10000000000000001. */
  char digits[G_ASCII_DTOSTR_BUF_SIZE];
  if (g_ascii_strtod(g_ascii_formatd(digits, sizeof digits, "%.15g", value), NULL) != value)
    g_ascii_formatd(digits, sizeof digits, "%.17g", value);
  g_string_append(text, digits);
}

void sl_append_exact_cell(GString *text, const SlTable *table, guint row, guint column) {
  SlCell cell = sl_table_cell(table, row, column);
  SlColumnKind kind = sl_table_column(table, column)->kind;
  if (kind == SL_COLUMN_TEXT) {
    g_string_append(text, cell.text);
  } else if (kind == SL_COLUMN_PATH) {
    g_autofree char *name = sl_trace_path_name(sl_table_trace(table), (guint32)cell.integer);
    g_string_append(text, name);
  } else if (sl_column_holds_reals(kind)) {
    sl_append_exact_real(text, cell.real);
  } else {
    char digits[24];
    g_string_append_len(text, digits, g_snprintf(digits, sizeof digits, "%" G_GINT64_FORMAT, cell.integer));
  }
}
