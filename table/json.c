#include "table/json.h"

#include "table/exact.h"

#include <math.h>

static void append_string(GString *json, const char *text) {
  g_autofree char *valid = g_utf8_make_valid(text, -1);
  g_string_append_c(json, '"');
  for (const char *at = valid; *at; at = g_utf8_next_char(at)) {
    gunichar character = g_utf8_get_char(at);
    if (character == '"' || character == '\\')
      g_string_append_printf(json, "\\%c", *at);
    else if (g_unichar_iscntrl(character))
      g_string_append_printf(json, "\\u%04x", character);
    else
      g_string_append_len(json, at, g_utf8_next_char(at) - at);
  }
  g_string_append_c(json, '"');
}

static void append_value(GString *json, const SlTable *table, guint row, guint column) {
  SlCell cell = sl_table_cell(table, row, column);
  SlColumnKind kind = sl_table_column(table, column)->kind;
  if (cell.is_empty || (sl_column_holds_reals(kind) && isinf(cell.real))) {
    g_string_append(json, "null");
  } else if (sl_column_holds_names(kind)) {
    g_autoptr(GString) name = g_string_new(NULL);
    sl_append_exact_cell(name, table, row, column);
    append_string(json, name->str);
  } else {
    sl_append_exact_cell(json, table, row, column);
  }
}

void sl_append_json_members(GString *json, const SlTable *table, guint row) {
  for (guint column = 0; column < sl_table_n_columns(table); column++) {
    g_string_append(json, column > 0 ? ", " : "");
    append_string(json, sl_table_column(table, column)->name);
    g_string_append(json, ": ");
    append_value(json, table, row, column);
  }
}

char *sl_table_to_json(const SlTable *table) {
  GString *json = g_string_new("[");
  for (guint row = 0; row < sl_table_n_rows(table); row++) {
    g_string_append(json, row > 0 ? ",\n  {" : "\n  {");
    sl_append_json_members(json, table, row);
    g_string_append_c(json, '}');
  }
  g_string_append(json, sl_table_n_rows(table) > 0 ? "\n]\n" : "]\n");
  return g_string_free(json, FALSE);
}
