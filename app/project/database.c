#include "app/project/database.h"

#include "core/error.h"
#include "core/i18n.h"

enum {
  APPLICATION_ID = 0x536c6b6c, /* "Slkl" */
  FORMAT_VERSION = 1,
  BUSY_TIMEOUT_MS = 5000,
};

static const char schema[] =
    "CREATE TABLE sources (run INTEGER NOT NULL, path TEXT NOT NULL, relative_path TEXT);"
    "CREATE TABLE settings (scope TEXT NOT NULL, name TEXT NOT NULL, value TEXT NOT NULL,"
    "  PRIMARY KEY (scope, name));"
    "CREATE TABLE marks (from_tick INTEGER NOT NULL, to_tick INTEGER NOT NULL, title TEXT NOT NULL,"
    "  note TEXT NOT NULL);"
    "CREATE TABLE recipes (name TEXT NOT NULL PRIMARY KEY, view TEXT NOT NULL);"
    "CREATE TABLE recipe_options (recipe TEXT NOT NULL REFERENCES recipes, name TEXT NOT NULL,"
    "  value TEXT NOT NULL, PRIMARY KEY (recipe, name));";

static gboolean refuse_foreign_file(const char *path, GError **error) {
  g_autofree char *name = g_filename_display_name(path);
  return sl_fail(error, SL_ERROR_UNREADABLE, _("“%s” is not a Slackline project."), name);
}

gboolean sl_database_fail(sqlite3 *database, const char *path, GError **error) {
  if (sqlite3_errcode(database) == SQLITE_NOTADB)
    return refuse_foreign_file(path, error);
  g_autofree char *name = g_filename_display_name(path);
  int cause = sqlite3_errcode(database) == SQLITE_CANTOPEN ? sqlite3_system_errno(database) : 0;
  return sl_fail(error, SL_ERROR_UNREADABLE, _("The project “%s” cannot be used: %s."), name,
                 cause ? g_strerror(cause) : sqlite3_errmsg(database));
}

gboolean sl_database_run(sqlite3 *database, const char *sql) {
  return sqlite3_exec(database, sql, NULL, NULL, NULL) == SQLITE_OK;
}

gboolean sl_database_runf(sqlite3 *database, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  char *sql = sqlite3_vmprintf(format, arguments);
  va_end(arguments);
  gboolean is_done = sql && sl_database_run(database, sql);
  sqlite3_free(sql);
  return is_done;
}

gboolean sl_database_read(sqlite3 *database, const char *query, SlRowReader read, gpointer data) {
  g_autoptr(sqlite3_stmt) statement = NULL;
  if (sqlite3_prepare_v2(database, query, -1, &statement, NULL) != SQLITE_OK)
    return FALSE;
  int outcome;
  while ((outcome = sqlite3_step(statement)) == SQLITE_ROW)
    read(statement, data);
  return outcome == SQLITE_DONE;
}

static void read_number(sqlite3_stmt *row, gpointer number) {
  *(int *)number = sqlite3_column_int(row, 0);
}

static gboolean create_tables(sqlite3 *database) {
  return sl_database_run(database, schema) &&
         sl_database_runf(database, "PRAGMA application_id = %d; PRAGMA user_version = %d", APPLICATION_ID,
                          FORMAT_VERSION);
}

static gboolean check_format(sqlite3 *database, const char *path, gboolean may_create, GError **error) {
  int application = 0, version = 0, n_tables = 0;
  if (!sl_database_read(database, "PRAGMA application_id", read_number, &application) ||
      !sl_database_read(database, "PRAGMA user_version", read_number, &version) ||
      !sl_database_read(database, "SELECT count(*) FROM sqlite_schema", read_number, &n_tables))
    return sl_database_fail(database, path, error);
  if (may_create && !application && !n_tables)
    return create_tables(database) || sl_database_fail(database, path, error);
  if (application != APPLICATION_ID)
    return refuse_foreign_file(path, error);
  g_autofree char *name = g_filename_display_name(path);
  return version <= FORMAT_VERSION ||
         sl_fail(error, SL_ERROR_UNREADABLE,
                 _("The project “%s” was saved by a newer version of Slackline, and is left as it is."),
                 name);
}

static sqlite3 *open_database(const char *path, gboolean writes, GError **error) {
  /* SQLite gives some relative names a meaning of their own. */
  g_autofree char *absolute = g_canonicalize_filename(path, NULL);
  g_autoptr(sqlite3) database = NULL;
  /* Reading needs write access too, where it is to be had, to roll back an interrupted save. */
  int flags = SQLITE_OPEN_READWRITE | (writes ? SQLITE_OPEN_CREATE : 0);
  gboolean is_open = sqlite3_open_v2(absolute, &database, flags, NULL) == SQLITE_OK;
  if (is_open) {
    /* The file may be someone else's, so no SQL that it holds is run. */
    sqlite3_db_config(database, SQLITE_DBCONFIG_ENABLE_VIEW, 0, NULL);
    sqlite3_db_config(database, SQLITE_DBCONFIG_ENABLE_TRIGGER, 0, NULL);
    sqlite3_busy_timeout(database, BUSY_TIMEOUT_MS);
  }
  if (!is_open || !sl_database_run(database, writes ? "BEGIN IMMEDIATE" : "BEGIN")) {
    sl_database_fail(database, path, error);
    return NULL;
  }
  return check_format(database, path, writes, error) ? g_steal_pointer(&database) : NULL;
}

sqlite3 *sl_database_open_to_read(const char *path, GError **error) {
  return open_database(path, FALSE, error);
}

sqlite3 *sl_database_open_to_write(const char *path, GError **error) {
  return open_database(path, TRUE, error);
}
