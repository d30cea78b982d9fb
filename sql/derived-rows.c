/* Runs the query of a derived table, once for a database: several rules read each, and one may take seconds.
 */
#include "sql/built-in.h"
#include "sql/cells.h"
#include "sql/connection.h"

static SlCell read_cell(sqlite3_stmt *statement, int column, SlColumnKind kind) {
  if (sqlite3_column_type(statement, column) == SQLITE_NULL)
    return SL_EMPTY_CELL;
  if (kind == SL_COLUMN_TEXT)
    return sl_cell_text((const char *)sqlite3_column_text(statement, column));
  return sl_column_holds_reals(kind) ? sl_cell_real(sqlite3_column_double(statement, column))
                                     : (SlCell){.integer = sqlite3_column_int64(statement, column)};
}

gboolean sl_sql_derive_rows(SlSql *database, const SlSqlTable *table, SlTable *rows, GError **error) {
  g_autofree char *path = g_strdup_printf("/org/slackline/Slackline/sql/%s.sql", table->name);
  g_autoptr(GBytes) query = g_resource_lookup_data(sl_built_in_get_resource(), path, 0, NULL);
  g_autoptr(sqlite3_stmt) statement = NULL;
  /* As for any analysis, its time does not count against the query that asked for it. */
  double time_limit = database->time_limit;
  database->time_limit = 0;
  int status = sqlite3_prepare_v2(database->connection, g_bytes_get_data(query, NULL), -1, &statement, NULL);
  SlCell cells[SL_SQL_MOST_COLUMNS];
  while (statement && (status = sqlite3_step(statement)) == SQLITE_ROW) {
    for (guint i = 0; i < sl_table_n_columns(rows); i++)
      cells[i] = read_cell(statement, (int)i, table->columns[i].kind);
    sl_sql_add_cells(rows, NULL, cells, sl_table_n_columns(rows));
  }
  database->time_limit = time_limit;
  return status == SQLITE_DONE || sl_sql_fail(database, error);
}
