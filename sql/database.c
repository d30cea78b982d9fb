#include "sql/cells.h"
#include "sql/connection.h"

enum { STEPS_BETWEEN_CHECKS = 200, MOST_VALUE_BYTES = 1 << 20, MOST_PATTERN_BYTES = 1000 };

static void free_content(gpointer data) {
  SlTableContent *content = data;
  g_clear_pointer(&content->totals, sl_table_unref);
  g_clear_error(&content->lack);
  g_free(content);
}

static SlTable *compute_totals(SlSql *database, const SlSqlTable *table, gconstpointer analysis,
                               GError **error) {
  g_autoptr(SlTable) totals = sl_table_new(database->source.trace, NULL, 0);
  for (const SlColumn *column = table->columns; column->name; column++)
    sl_table_add_column(totals, column);
  gboolean is_filled = table->is_derived ? sl_sql_derive_rows(database, table, totals, error)
                                         : table->fill(&database->source, analysis, totals, error);
  return is_filled ? g_steal_pointer(&totals) : NULL;
}

const SlTableContent *sl_sql_content(SlSql *database, const SlSqlTable *table, gboolean is_read) {
  SlTableContent *content = g_hash_table_lookup(database->contents, table);
  if (!content)
    g_hash_table_insert(database->contents, (gpointer)table, content = g_new0(SlTableContent, 1));
  gint64 start = g_get_monotonic_time();
  g_autoptr(GError) error = NULL;
  if (!content->analysis && !content->lack)
    content->analysis = table->prepare(&database->source, &error);
  if (is_read && !table->next && content->analysis && !content->totals)
    content->totals = compute_totals(database, table, content->analysis, &error);
  database->deadline += g_get_monotonic_time() - start;

  if (g_error_matches(error, SL_ERROR, SL_ERROR_NOT_MEASURABLE))
    content->lack = g_steal_pointer(&error);
  if (is_read && content->lack && !g_ptr_array_find(database->empty_tables, table, NULL))
    g_ptr_array_add(database->empty_tables, (gpointer)table);
  if (!error)
    return content;
  g_clear_error(&database->failure);
  database->failure = g_steal_pointer(&error);
  return NULL;
}

gboolean sl_sql_require(SlSql *database, const SlSqlTable *table, GError **error) {
  const SlTableContent *content = sl_sql_content(database, table, FALSE);
  if (content && content->lack)
    g_propagate_error(error, g_error_copy(content->lack));
  return content ? !content->lack : sl_sql_fail(database, error);
}

const char *sl_sql_path_name(SlSql *database, guint32 path) {
  if (!database->path_names[path])
    database->path_names[path] = sl_trace_path_name(database->source.trace, path);
  return database->path_names[path];
}

static int should_stop(void *data) {
  const SlSql *database = data;
  return sl_job_is_cancelled(database->source.job) ||
         (database->time_limit > 0 && g_get_monotonic_time() > database->deadline);
}

static int allow_reading(void *none, int action, const char *first, const char *function, const char *schema,
                         const char *view) {
  static const char *const unsafe[] = {"load_extension", "fts3_tokenizer", NULL};
  if (action == SQLITE_FUNCTION)
    return g_strv_contains(unsafe, function) ? SQLITE_DENY : SQLITE_OK;
  return action == SQLITE_SELECT || action == SQLITE_READ || action == SQLITE_RECURSIVE ? SQLITE_OK
                                                                                        : SQLITE_DENY;
}

/* What the virtual tables call. */
static const sqlite3_api_routines linked_api = {
    .create_module = sqlite3_create_module,
    .declare_vtab = sqlite3_declare_vtab,
    .free = sqlite3_free,
    .mprintf = sqlite3_mprintf,
    .result_double = sqlite3_result_double,
    .result_int64 = sqlite3_result_int64,
    .result_null = sqlite3_result_null,
    .result_text = sqlite3_result_text,
    .value_double = sqlite3_value_double,
    .value_type = sqlite3_value_type,
};

SlSql *sl_sql_new(const SlSqlSource *source, double time_limit) {
  SlSql *database = g_new(SlSql, 1);
  *database = (SlSql){.source = *source,
                      .host = {&linked_api, database},
                      .contents = g_hash_table_new_full(NULL, NULL, NULL, free_content),
                      .path_names = g_new0(char *, source->trace->n_paths),
                      .time_limit = time_limit,
                      .empty_tables = g_ptr_array_new()};
  if (sqlite3_open_v2(":memory:", &database->connection, SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX, NULL) !=
      SQLITE_OK)
    g_error("no memory for a database");
  for (const SlSqlTable *const *table = sl_sql_tables; *table; table++)
    sl_sql_add_table(database, *table);
  sqlite3_db_config(database->connection, SQLITE_DBCONFIG_DEFENSIVE, 1, NULL);
  /* The time limit is checked between steps, so no one step may be long. */
  sqlite3_limit(database->connection, SQLITE_LIMIT_LENGTH, MOST_VALUE_BYTES);
  sqlite3_limit(database->connection, SQLITE_LIMIT_LIKE_PATTERN_LENGTH, MOST_PATTERN_BYTES);
  sqlite3_progress_handler(database->connection, STEPS_BETWEEN_CHECKS, should_stop, database);
  sqlite3_set_authorizer(database->connection, allow_reading, NULL);
  return database;
}

void sl_sql_free(SlSql *database) {
  sqlite3_close(database->connection);
  g_hash_table_unref(database->contents);
  for (guint32 path = 0; path < database->source.trace->n_paths; path++)
    g_free(database->path_names[path]);
  g_free(database->path_names);
  g_clear_error(&database->failure);
  g_ptr_array_unref(database->empty_tables);
  g_free(database);
}

static gboolean refuse(GError **error) {
  return sl_fail(error, SL_ERROR_USAGE, _("A query can only read the trace, with SELECT."));
}

gboolean sl_sql_fail(SlSql *database, GError **error) {
  if (database->failure) {
    g_propagate_error(error, g_steal_pointer(&database->failure));
    return FALSE;
  }
  if (!sl_job_continue(database->source.job, error))
    return FALSE;
  int code = sqlite3_errcode(database->connection);
  if (code == SQLITE_INTERRUPT)
    return sl_fail(error, SL_ERROR_USAGE, _("The query was stopped at its time limit of %g s."),
                   database->time_limit);
  if (code == SQLITE_AUTH)
    return refuse(error);
  g_autofree char *message = g_utf8_make_valid(sqlite3_errmsg(database->connection), -1);
  return sl_fail(error, SL_ERROR_USAGE, _("The query fails: %s."), message);
}

static sqlite3_stmt *prepare(SlSql *database, const char *sql, GError **error) {
  g_autoptr(sqlite3_stmt) statement = NULL, next = NULL;
  if (sqlite3_prepare_v2(database->connection, sql, -1, &statement, &sql) != SQLITE_OK)
    sl_sql_fail(database, error);
  else if (!statement)
    sl_fail(error, SL_ERROR_USAGE, _("The query is empty."));
  else if (!sqlite3_stmt_readonly(statement))
    refuse(error);
  else if (sqlite3_prepare_v2(database->connection, sql, -1, &next, NULL) != SQLITE_OK || next)
    sl_fail(error, SL_ERROR_USAGE, _("A query is one statement, but more follows its semicolon."));
  else
    return g_steal_pointer(&statement);
  return NULL;
}

static void bind_row(sqlite3_stmt *statement, const SlTable *rows, guint row) {
  guint32 region = sl_table_place(rows, row)->region;
  if (region != SL_NONE)
    sqlite3_bind_text(statement, sqlite3_bind_parameter_index(statement, ":region"),
                      sl_definitions_region(sl_table_trace(rows)->definitions, region)->name, -1,
                      SQLITE_STATIC);
  for (guint i = 0; i < sl_table_n_columns(rows); i++) {
    const SlColumn *column = sl_table_column(rows, i);
    g_autofree char *name = g_strconcat(":", column->name, NULL);
    int index = sqlite3_bind_parameter_index(statement, name);
    SlCell cell = sl_table_cell(rows, row, i);
    if (index == 0 || cell.is_empty)
      continue;
    if (column->kind == SL_COLUMN_TEXT)
      sqlite3_bind_text(statement, index, cell.text, -1, SQLITE_STATIC);
    else if (sl_column_holds_reals(column->kind))
      sqlite3_bind_double(statement, index, cell.real);
    else
      sqlite3_bind_int64(statement, index, cell.integer);
  }
}

static GStrv take_notes_from(SlSql *database, guint first) {
  GStrv notes = g_new0(char *, database->empty_tables->len - first + 1);
  for (guint i = first; i < database->empty_tables->len; i++) {
    const SlSqlTable *table = database->empty_tables->pdata[i];
    const SlTableContent *content = g_hash_table_lookup(database->contents, table);
    notes[i - first] = g_strdup_printf(_("The table “%s” is empty. %s"), table->name, content->lack->message);
  }
  g_ptr_array_set_size(database->empty_tables, (int)first);
  return notes;
}

GStrv sl_sql_take_notes(SlSql *database) {
  return take_notes_from(database, 0);
}

SlTable *sl_sql_query(SlSql *database, const char *sql, GError **error) {
  return sl_sql_query_about(database, sql, NULL, 0, error);
}

SlTable *sl_sql_query_about(SlSql *database, const char *sql, const SlTable *rows, guint row,
                            GError **error) {
  /* Those before it are of a host's statements. */
  guint first_note = database->empty_tables->len;
  g_clear_error(&database->failure);
  database->deadline = g_get_monotonic_time() + (gint64)(database->time_limit * G_USEC_PER_SEC);
  g_autoptr(sqlite3_stmt) statement = prepare(database, sql, error);
  if (statement && rows)
    bind_row(statement, rows, row);
  SlTable *result = statement ? sl_sql_read_result(database, statement, error) : NULL;
  g_auto(GStrv) notes = take_notes_from(database, first_note);
  for (char **note = notes; result && *note; note++)
    sl_table_add_note(result, "%s", *note);
  return result;
}
