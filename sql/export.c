#include "core/output-file.h"
#include "sql/cells.h"
#include "sql/connection.h"

#include <glib/gstdio.h>

/* The file's user_version. */
enum { EXPORT_VERSION = 1 };

static gboolean check_names(const char *const *tables, GError **error) {
  for (; tables && *tables; tables++)
    if (!sl_sql_table_find(*tables))
      return sl_fail(error, SL_ERROR_USAGE, _("There is no table “%s”."), *tables);
  return TRUE;
}

static char *write_script(const char *const *tables, const char *path) {
  sqlite3_str *script = sqlite3_str_new(NULL);
  sqlite3_str_appendf(
      script, "ATTACH %Q AS file; PRAGMA file.journal_mode = OFF; PRAGMA file.user_version = %d; BEGIN;",
      path, EXPORT_VERSION);
  for (const SlSqlTable *const *table = sl_sql_tables; *table; table++) {
    if (tables && !g_strv_contains(tables, (*table)->name))
      continue;
    g_autofree char *declaration = sl_sql_declare(*table);
    sqlite3_str_appendf(script, "CREATE TABLE file.%s %s; INSERT INTO file.%s SELECT * FROM main.%s;",
                        (*table)->name, strchr(declaration, '('), (*table)->name, (*table)->name);
  }
  sqlite3_str_appendall(script, "COMMIT; DETACH file");
  return sqlite3_str_finish(script);
}

/* An export has nothing but our tables and columns. One that was added to holds someone's work. */
static gboolean holds_only_our_columns(sqlite3 *file) {
  sqlite3_stmt *columns = NULL;
  sqlite3_prepare_v2(
      file,
      "SELECT item.name, part.name, user_version FROM pragma_user_version, sqlite_schema AS item "
      "LEFT JOIN pragma_table_info(item.name) AS part ON item.type = 'table'",
      -1, &columns, NULL);
  gboolean are_ours = FALSE;
  int status;
  while ((status = sqlite3_step(columns)) == SQLITE_ROW) {
    const SlSqlTable *table = sl_sql_table_find((const char *)sqlite3_column_text(columns, 0));
    const SlColumn *column = table ? table->columns : NULL;
    while (column && column->name &&
           g_strcmp0(column->name, (const char *)sqlite3_column_text(columns, 1)) != 0)
      column++;
    are_ours = column && column->name && sqlite3_column_int(columns, 2) == EXPORT_VERSION;
    if (!are_ours)
      break;
  }
  sqlite3_finalize(columns);
  return are_ours && status == SQLITE_DONE;
}

/* SQLite would apply the old file's journal to the new one. */
static gboolean has_journal(const char *path) {
  g_autofree char *journal = g_strconcat(path, "-journal", NULL), *log = g_strconcat(path, "-wal", NULL);
  return g_file_test(journal, G_FILE_TEST_EXISTS) || g_file_test(log, G_FILE_TEST_EXISTS);
}

/* SQLite takes some relative paths for URIs. */
static char *as_file_name(const char *path) {
  return g_strconcat(g_path_is_absolute(path) ? "" : "./", path, NULL);
}

static gboolean check_replaceable(const char *path, GError **error) {
  g_autofree char *target = sl_output_target(path), *name = g_filename_display_name(path);
  GStatBuf status;
  if (target && has_journal(target))
    return sl_fail(error, SL_ERROR_USAGE,
                   _("“%s” has a journal beside it, so another program is using it. Choose another name."),
                   name);
  if (!target || g_stat(target, &status) != 0 || status.st_size == 0)
    return TRUE;
  g_autofree char *file_name = as_file_name(target);
  sqlite3 *file = NULL;
  gboolean is_ours = sqlite3_open_v2(file_name, &file, SQLITE_OPEN_READWRITE, NULL) == SQLITE_OK &&
                     holds_only_our_columns(file);
  sqlite3_close(file);
  return is_ours ||
         sl_fail(
             error, SL_ERROR_USAGE,
             _("“%s” holds something other than an earlier export. Choose another name, or remove it first."),
             name);
}

static gboolean copy_tables(const SlSqlSource *source, const char *const *tables, const SlOutput *output,
                            GError **error) {
  g_autofree char *draft = as_file_name(sl_output_draft_path(output));
  /* This connection runs nothing that a user wrote. */
  g_autoptr(SlSql) database = sl_sql_new(source, 0);
  sqlite3_set_authorizer(database->connection, NULL, NULL);
  sqlite3_db_config(database->connection, SQLITE_DBCONFIG_DEFENSIVE, 0, NULL);
  char *script = write_script(tables, draft);
  int status = sqlite3_exec(database->connection, script, NULL, NULL, NULL);
  sqlite3_free(script);
  if (status == SQLITE_OK)
    return TRUE;
  return database->failure || status == SQLITE_INTERRUPT
             ? sl_sql_fail(database, error)
             : sl_output_fail(output, sqlite3_errmsg(database->connection), error);
}

gboolean sl_sql_export(const SlSqlSource *source, const char *const *tables, const char *path,
                       GError **error) {
  if (!check_names(tables, error) || !check_replaceable(path, error))
    return FALSE;
  g_autoptr(SlOutput) output = sl_output_open(path, SL_OUTPUT_IN_ANY_ORDER, error);
  return output && copy_tables(source, tables, output, error) && sl_output_commit(output, error);
}
