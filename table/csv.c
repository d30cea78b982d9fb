#include "table/csv.h"

#include "table/exact.h"
#include "table/format.h"

static gboolean is_printable_ascii(const char *text) {
  while (g_ascii_isprint(*text))
    text++;
  return !*text;
}

static void append_without_controls(GString *field, const char *name) {
  while (*name) {
    gsize length = strcspn(name, "\t\n");
    g_autofree char *part = g_strndup(name, length);
    g_autofree char *shown = sl_format_name(part);
    g_string_append(field, shown);
    name += length;
    if (*name)
      g_string_append_c(field, *name++);
  }
}

/* SQL may give numbers and texts in one column. */
static gboolean is_negative_number(const char *text) {
  char *end = NULL;
  return text[0] == '-' && g_ascii_isdigit(text[1]) && g_ascii_strtod(text, &end) <= 0 && !*end;
}

static gboolean starts_formula(const char *text) {
  /* East Asian spreadsheets take the wide forms too. */
  static const char *const signs[] = {"=", "+", "-", "@", "＝", "＋", "－", "＠"};
  text += strspn(text, " \"");
  for (gsize i = 0; i < G_N_ELEMENTS(signs); i++)
    if (g_str_has_prefix(text, signs[i]))
      return TRUE;
  return FALSE;
}

/* Like the end of `for(i=0;i<n;++i)`: a bracket that nothing opened makes it no formula. */
static gboolean closes_stray_bracket(const char *text) {
  return text[strcspn(text, "()[\"'|;\t\n")] == ')';
}

/* A spreadsheet may be set to split at semicolons or tabs, and then sees a cell begin after each. */
static void defuse_formulas(GString *field) {
  g_autofree char *name = g_strdup(field->str);
  g_string_truncate(field, 0);
  for (const char *piece = name; *piece;) {
    gsize length = strcspn(piece, ";\t\n");
    length += piece[length] != '\0';
    gboolean is_first = piece == name;
    if (is_first ? starts_formula(piece + strspn(piece, " \t\n")) && !is_negative_number(piece)
                 : starts_formula(piece) && !closes_stray_bracket(piece))
      g_string_append_c(field, '\'');
    g_string_append_len(field, piece, (gssize)length);
    piece += length;
  }
}

void sl_csv_append_name(GString *csv, const char *name) {
  if (is_printable_ascii(name) && !starts_formula(name) && !strpbrk(name, ",;\"")) {
    g_string_append(csv, name);
    return;
  }
  g_autoptr(GString) field = g_string_new(NULL);
  append_without_controls(field, name);
  defuse_formulas(field);
  if (strpbrk(field->str, ",\"\n")) {
    g_string_replace(field, "\"", "\"\"", 0);
    g_string_append_printf(csv, "\"%s\"", field->str);
  } else {
    g_string_append(csv, field->str);
  }
}

static void append_cell(GString *csv, const SlTable *table, guint row, guint column) {
  if (sl_table_cell(table, row, column).is_empty)
    return;
  if (sl_column_holds_names(sl_table_column(table, column)->kind)) {
    g_autoptr(GString) name = g_string_new(NULL);
    sl_append_exact_cell(name, table, row, column);
    sl_csv_append_name(csv, name->str);
  } else {
    sl_append_exact_cell(csv, table, row, column);
  }
}

char *sl_table_to_csv(const SlTable *table) {
  GString *csv = g_string_new(NULL);
  guint n_columns = sl_table_n_columns(table);
  for (guint column = 0; column < n_columns; column++) {
    sl_csv_append_name(csv, sl_table_column(table, column)->name);
    g_string_append_c(csv, column + 1 < n_columns ? ',' : '\n');
  }
  for (guint row = 0; row < sl_table_n_rows(table); row++)
    for (guint column = 0; column < n_columns; column++) {
      append_cell(csv, table, row, column);
      g_string_append_c(csv, column + 1 < n_columns ? ',' : '\n');
    }
  return g_string_free(csv, FALSE);
}
