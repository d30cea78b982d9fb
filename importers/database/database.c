#include "importers/database/database.h"

#include "core/error.h"
#include "core/i18n.h"
#include "importers/text/folder.h"
#include "importers/text/numbers.h"

#include <sqlite3.h>

enum { STEPS_BETWEEN_CHECKS = 100000 };

static const SlProblemKind damaged_table = {
    "damaged_table", N_("A table of the database is damaged. What comes before the damage was read.")};
static const SlProblemKind bad_record = {
    "bad_record", N_("A record of the database lacks its times or ends before it starts, and was left out.")};

struct SlDatabase {
  char *name;
  SlImport *import;
  sqlite3 *connection;
  GPtrArray *tables; /* Their names. */
  char *table;
  sqlite3_stmt *scan, *extraction;
  guint64 n_rows;
};

static int is_cancelled(void *job) {
  return sl_job_is_cancelled(job);
}

/* An immutable file needs no lock, and gets no file beside it. But a log that is there holds part of the
 * data. */
static int connect_to(SlDatabase *database, const char *path) {
  g_autofree char *absolute = g_canonicalize_filename(path, NULL), *log = g_strconcat(absolute, "-wal", NULL);
  g_autofree char *escaped = g_uri_escape_string(absolute, "/", FALSE);
  g_autofree char *uri =
      g_strconcat("file://", escaped, g_file_test(log, G_FILE_TEST_EXISTS) ? "" : "?immutable=1", NULL);
  int status = sqlite3_open_v2(uri, &database->connection,
                               SQLITE_OPEN_READONLY | SQLITE_OPEN_URI | SQLITE_OPEN_NOMUTEX, NULL);
  if (status != SQLITE_OK)
    return status;
  sqlite3_db_config(database->connection, SQLITE_DBCONFIG_DEFENSIVE, 1, NULL);
  sqlite3_db_config(database->connection, SQLITE_DBCONFIG_TRUSTED_SCHEMA, 0, NULL);
  sqlite3_db_config(database->connection, SQLITE_DBCONFIG_ENABLE_VIEW, 0, NULL);
  sqlite3_drop_modules(database->connection, NULL);
  if (database->import)
    sqlite3_progress_handler(database->connection, STEPS_BETWEEN_CHECKS, is_cancelled,
                             sl_import_job(database->import));
  return sqlite3_exec(database->connection, "PRAGMA cell_size_check = ON", NULL, NULL, NULL);
}

static int add_name(void *names, int n_columns, char **cells, char **titles) {
  int column = n_columns > 1 && strcmp(titles[1], "name") == 0;
  if (cells[column])
    g_ptr_array_add(names, g_strdup(cells[column]));
  return 0;
}

SlDatabase *sl_database_open(const char *path, SlImport *import, GError **error) {
  g_autoptr(SlDatabase) database = g_new(SlDatabase, 1);
  *database =
      (SlDatabase){g_filename_display_name(path), import, .tables = g_ptr_array_new_with_free_func(g_free)};
  if (connect_to(database, path) == SQLITE_OK &&
      sqlite3_exec(database->connection,
                   "SELECT name FROM sqlite_master WHERE type = 'table' AND rootpage > 0", add_name,
                   database->tables, NULL) == SQLITE_OK)
    return g_steal_pointer(&database);
  sl_fail(error, SL_ERROR_UNREADABLE, _("%s is a database that is damaged or cut short: %s."), database->name,
          sqlite3_errstr(sqlite3_errcode(database->connection)));
  return NULL;
}

void sl_database_free(SlDatabase *database) {
  sqlite3_finalize(database->scan);
  sqlite3_finalize(database->extraction);
  sqlite3_close(database->connection);
  g_ptr_array_unref(database->tables);
  g_free(database->table);
  g_free(database->name);
  g_free(database);
}

GStrv sl_database_find_tables(SlDatabase *database, const char *prefix) {
  g_autoptr(GStrvBuilder) rests = g_strv_builder_new();
  for (guint i = 0; i < database->tables->len; i++)
    if (g_str_has_prefix((const char *)database->tables->pdata[i], prefix))
      g_strv_builder_add(rests, (const char *)database->tables->pdata[i] + strlen(prefix));
  return g_strv_builder_end(rests);
}

static gboolean has_table(const char *path, const char *prefix) {
  g_autoptr(SlDatabase) database = sl_database_open(path, NULL, NULL);
  g_auto(GStrv) tables = database ? sl_database_find_tables(database, prefix) : NULL;
  return tables && tables[0];
}

GStrv sl_list_databases(const char *const *paths, const char *prefix) {
  g_auto(GStrv) files = sl_list_files(paths, "\\.sqlite3?|\\.db|\\.rocpd");
  g_autoptr(GStrvBuilder) databases = g_strv_builder_new();
  for (char **file = files; *file; file++) {
    g_autoptr(SlDatabase) database = sl_database_open(*file, NULL, NULL);
    g_auto(GStrv) tables = database ? sl_database_find_tables(database, prefix) : NULL;
    /* One that is damaged may be a rank's, and must not go missing without a word. */
    if (!database || tables[0])
      g_strv_builder_add(databases, *file);
  }
  return g_strv_builder_end(databases);
}

void sl_add_databases(GPtrArray *files, const char *path, const char *prefix) {
  g_auto(GStrv) databases = sl_list_databases((const char *[]){path, NULL}, prefix);
  for (char **database = databases; *database; database++) {
    g_autofree char *log = g_strconcat(*database, "-wal", NULL);
    g_ptr_array_add(files, g_strdup(*database));
    if (g_file_test(log, G_FILE_TEST_EXISTS))
      g_ptr_array_add(files, g_steal_pointer(&log));
  }
}

gboolean sl_probe_has_table(const SlProbe *probe, const char *prefix) {
  if (!probe->is_folder)
    return strcmp(probe->head, SL_SQLITE_MAGIC) == 0 && has_table(probe->path, prefix);
  g_auto(GStrv) files = sl_list_databases((const char *[]){probe->path, NULL}, prefix);
  char **file = files;
  while (*file && !has_table(*file, prefix))
    file++;
  return *file != NULL;
}

static void end_scan(SlDatabase *database, int status) {
  if (status != SQLITE_DONE && status != SQLITE_INTERRUPT && database->import)
    sl_problems_add_detailed(sl_import_problems(database->import), &damaged_table, 1, "%s: %s",
                             database->name, database->table);
  sqlite3_finalize(g_steal_pointer(&database->scan));
}

static gboolean is_same_name(gconstpointer one, gconstpointer other) {
  return g_ascii_strcasecmp(one, other) == 0;
}

static void select_column(sqlite3_str *query, GPtrArray *present, const char *alternatives) {
  g_auto(GStrv) names = g_strsplit(alternatives, "|", -1);
  char **name = names;
  while (*name && !g_ptr_array_find_with_equal_func(present, *name, is_same_name, NULL))
    name++;
  sqlite3_str_appendf(query, *name ? "\"%w\"" : "NULL", *name);
}

void sl_database_scan(SlDatabase *database, const char *table, const char *columns) {
  end_scan(database, SQLITE_DONE);
  if (!g_ptr_array_find_with_equal_func(database->tables, table, is_same_name, NULL))
    return;
  g_free(database->table);
  database->table = g_strdup(table);
  database->n_rows = 0;
  /* It does not list computed columns. */
  char *listing = sqlite3_mprintf("PRAGMA table_info(\"%w\")", table);
  g_autoptr(GPtrArray) present = g_ptr_array_new_with_free_func(g_free);
  sqlite3_exec(database->connection, listing, add_name, present, NULL);
  sqlite3_free(listing);
  sqlite3_str *query = sqlite3_str_new(database->connection);
  g_auto(GStrv) wanted = g_strsplit(columns, " ", -1);
  for (char **column = wanted; *column; column++) {
    sqlite3_str_appendall(query, column == wanted ? "SELECT " : ", ");
    select_column(query, present, *column);
  }
  sqlite3_str_appendf(query, " FROM \"%w\" NOT INDEXED", table);
  int status = sqlite3_prepare_v2(database->connection, sqlite3_str_value(query), -1, &database->scan, NULL);
  sqlite3_free(sqlite3_str_finish(query));
  if (status != SQLITE_OK)
    end_scan(database, status);
}

gboolean sl_database_next(SlDatabase *database) {
  int status = database->scan ? sqlite3_step(database->scan) : SQLITE_DONE;
  database->n_rows++;
  if (status != SQLITE_ROW)
    end_scan(database, status);
  return status == SQLITE_ROW;
}

static gboolean is_number(SlDatabase *database, int column) {
  int type = sqlite3_column_type(database->scan, column);
  return type == SQLITE_INTEGER || type == SQLITE_FLOAT;
}

gint64 sl_database_integer(SlDatabase *database, int column, gint64 otherwise) {
  return is_number(database, column) ? sqlite3_column_int64(database->scan, column) : otherwise;
}

gboolean sl_database_real(SlDatabase *database, int column, double *value) {
  if (!is_number(database, column))
    return FALSE;
  *value = sqlite3_column_double(database->scan, column);
  return TRUE;
}

const char *sl_database_text(SlDatabase *database, int column) {
  return (const char *)sqlite3_column_text(database->scan, column);
}

const guint8 *sl_database_bytes(SlDatabase *database, int column, gsize *size) {
  const guint8 *bytes = sqlite3_column_blob(database->scan, column);
  *size = (gsize)sqlite3_column_bytes(database->scan, column);
  return bytes;
}

char *sl_database_json_text(SlDatabase *database, int column, const char *path) {
  const char *json = sl_database_text(database, column);
  if (!json || strcmp(json, "{}") == 0)
    return NULL;
  if (!database->extraction)
    sqlite3_prepare_v2(database->connection, "SELECT json_extract(?, ?)", -1, &database->extraction, NULL);
  sqlite3_bind_text(database->extraction, 1, json, -1, SQLITE_STATIC);
  sqlite3_bind_text(database->extraction, 2, path, -1, SQLITE_STATIC);
  char *text = sqlite3_step(database->extraction) == SQLITE_ROW
                   ? g_strdup((const char *)sqlite3_column_text(database->extraction, 0))
                   : NULL;
  sqlite3_reset(database->extraction);
  return text;
}

gboolean sl_database_accept(SlDatabase *database, SlRange extent) {
  gboolean is_possible =
      -SL_LATEST_NANOSECOND <= extent.from && extent.from <= extent.to && extent.to <= SL_LATEST_NANOSECOND;
  if (is_possible)
    sl_import_count_events(database->import, 1);
  else
    sl_problems_add_detailed(sl_import_problems(database->import), &bad_record, 1, _("%s, row %llu of %s"),
                             database->name, (unsigned long long)database->n_rows, database->table);
  return is_possible;
}

GHashTable *sl_database_read_texts(SlDatabase *database, const char *table, const char *columns) {
  GHashTable *texts = sl_id_table_new(g_free);
  for (sl_database_scan(database, table, columns); sl_database_next(database);)
    sl_id_table_insert(texts, sl_database_integer(database, 0, -1), g_strdup(sl_database_text(database, 1)));
  return texts;
}
