/* SQLite types each value, and a table each column: so all rows are read before the columns are chosen. */
#include "sql/cells.h"
#include "sql/connection.h"
#include "sql/places.h"

enum { MOST_BYTES = 512 << 20 };

typedef struct {
  int type;
  SlCell cell;
} Value;

typedef struct {
  guint n_columns;
  GArray *values; /* Value, row by row. */
  GStringChunk *texts;
  gsize bytes;
} Rows;

static void clear_rows(Rows *rows) {
  g_array_unref(rows->values);
  g_string_chunk_free(rows->texts);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Rows, clear_rows)

static void add_value(Rows *rows, sqlite3_stmt *statement, int column) {
  Value value = {sqlite3_column_type(statement, column), SL_EMPTY_CELL};
  if (value.type == SQLITE_INTEGER) {
    value.cell = (SlCell){.integer = sqlite3_column_int64(statement, column)};
  } else if (value.type == SQLITE_FLOAT) {
    value.cell = sl_cell_real(sqlite3_column_double(statement, column));
  } else if (value.type != SQLITE_NULL) {
    const char *bytes = (const char *)sqlite3_column_text(statement, column);
    g_autofree char *text = g_utf8_make_valid(bytes ? bytes : "", -1);
    value = (Value){SQLITE_TEXT, sl_cell_text(g_string_chunk_insert_const(rows->texts, text))};
    rows->bytes += strlen(text);
  }
  rows->bytes += sizeof value;
  g_array_append_val(rows->values, value);
}

static SlColumnKind kind_of(const Rows *rows, guint column, const char *name) {
  static const char *const moments[] = {"start_s", "end_s", "time_s", NULL};
  static const char *const ids[] = {"process", "thread",    "path",  "parent", "receiver",
                                    "partner", "iteration", "first", "last",   "cluster",
                                    "tag",     "line",      NULL};
  gboolean has_reals = FALSE, has_numbers = FALSE;
  for (gsize i = column; i < rows->values->len; i += rows->n_columns) {
    int type = g_array_index(rows->values, Value, i).type;
    if (type == SQLITE_TEXT)
      return SL_COLUMN_TEXT;
    has_reals |= type == SQLITE_FLOAT;
    has_numbers |= type != SQLITE_NULL;
  }
  if (g_str_has_suffix(name, "_s"))
    return g_strv_contains(moments, name) ? SL_COLUMN_MOMENT : SL_COLUMN_SECONDS;
  if (g_str_has_suffix(name, "share"))
    return SL_COLUMN_FRACTION;
  if (has_reals || !has_numbers)
    return SL_COLUMN_REAL;
  if (g_str_has_suffix(name, "bytes") || g_str_has_prefix(name, "bytes_"))
    return SL_COLUMN_BYTES;
  return g_strv_contains(ids, name) || g_str_has_suffix(name, "_path") ? SL_COLUMN_ID : SL_COLUMN_COUNT;
}

static SlCell convert(Rows *rows, Value value, SlColumnKind kind) {
  char number[G_ASCII_DTOSTR_BUF_SIZE];
  if (value.type == SQLITE_INTEGER && sl_column_holds_reals(kind))
    return sl_cell_real((double)value.cell.integer);
  if (kind != SL_COLUMN_TEXT || value.type == SQLITE_TEXT || value.type == SQLITE_NULL)
    return value.cell;
  if (value.type == SQLITE_INTEGER)
    g_snprintf(number, sizeof number, "%" G_GINT64_FORMAT, value.cell.integer);
  else
    g_ascii_dtostr(number, sizeof number, value.cell.real);
  return sl_cell_text(g_string_chunk_insert_const(rows->texts, number));
}

/* Columns are found by name, so a name that comes again gets a number. */
static void add_columns(SlTable *table, const Rows *rows, sqlite3_stmt *statement) {
  for (guint i = 0; i < rows->n_columns; i++) {
    g_autofree char *given = g_utf8_make_valid(sqlite3_column_name(statement, (int)i), -1);
    g_autofree char *name = *given && sl_table_find_column(table, given) == SL_NONE
                                ? g_strdup(given)
                                : g_strdup_printf("%s:%u", given, i + 1);
    sl_table_add_column(table, &(SlColumn){name, name, kind_of(rows, i, given)});
  }
}

static SlTable *make_table(SlSql *database, Rows *rows, sqlite3_stmt *statement) {
  SlTable *table = sl_table_new(database->source.trace, NULL, 0);
  add_columns(table, rows, statement);
  g_autoptr(SlPlaceReader) reader = sl_place_reader_new(table, database->path_names);
  g_autofree SlCell *cells = g_new(SlCell, rows->n_columns);
  for (gsize first = 0; first < rows->values->len; first += rows->n_columns) {
    for (guint i = 0; i < rows->n_columns; i++)
      cells[i] =
          convert(rows, g_array_index(rows->values, Value, first + i), sl_table_column(table, i)->kind);
    SlPlace place = sl_place_reader_read(reader, cells);
    sl_sql_add_cells(table, &place, cells, rows->n_columns);
  }
  return table;
}

SlTable *sl_sql_read_result(SlSql *database, sqlite3_stmt *statement, GError **error) {
  g_auto(Rows) rows = {(guint)sqlite3_column_count(statement), g_array_new(FALSE, FALSE, sizeof(Value)),
                       g_string_chunk_new(4096)};
  for (int status; (status = sqlite3_step(statement)) != SQLITE_DONE;) {
    if (status != SQLITE_ROW) {
      sl_sql_fail(database, error);
      return NULL;
    }
    for (guint i = 0; i < rows.n_columns; i++)
      add_value(&rows, statement, (int)i);
    if (rows.bytes > MOST_BYTES) {
      sl_fail(error, SL_ERROR_USAGE,
              _("The result is too large to hold. Narrow it with WHERE or LIMIT, or export the "
                "tables to an SQLite file."));
      return NULL;
    }
  }
  return make_table(database, &rows, statement);
}
