#include "app/extension/results.h"

#include "app/extension/listings.h"
#include "app/extension/views.h"
#include "core/error.h"
#include "core/i18n.h"

/* What SQLite passes to a constructor. */
enum { MODULE_NAME, SCHEMA_NAME, FIRST_WORD = 3 };

typedef struct {
  sqlite3_vtab base;
  SlSession *session;
  SlTable *rows;
} Result;

typedef struct {
  sqlite3_vtab_cursor base;
  guint row;
} Cursor;

static char *declare(const sqlite3_api_routines *api, const SlTable *rows) {
  GString *sql = g_string_new("CREATE TABLE result (");
  for (guint i = 0; i < sl_table_n_columns(rows); i++) {
    const SlColumn *column = sl_table_column(rows, i);
    char *part = api->mprintf("%s\"%w\" %s", i > 0 ? ", " : "", column->name, sl_sql_type(column->kind));
    g_string_append(sql, part);
    api->free(part);
  }
  return g_string_free(g_string_append_c(sql, ')'), FALSE);
}

/* Takes `rows`, which is NULL with an `error`. */
static int make_table(sqlite3 *connection, SlSession *session, SlTable *rows, const GError *error,
                      sqlite3_vtab **made, char **message) {
  const sqlite3_api_routines *api = session->host.api;
  g_autoptr(SlTable) kept = rows;
  g_autofree char *declaration = rows ? declare(api, rows) : NULL;
  if (!rows || api->declare_vtab(connection, declaration) != SQLITE_OK) {
    *message = api->mprintf("%s", rows ? api->errmsg(connection) : error->message);
    return SQLITE_ERROR;
  }
  *made = g_memdup2(&(Result){.session = session, .rows = g_steal_pointer(&kept)}, sizeof(Result));
  return SQLITE_OK;
}

/* SQLite hands an argument over as it was written. */
static char *unquote(const char *written) {
  char quote = *written;
  if (quote != '\'' && quote != '"')
    return g_strdup(written);
  GString *word = g_string_new(NULL);
  for (const char *at = written + 1; at[0] && at[1]; at += *at == quote ? 2 : 1)
    g_string_append_c(word, *at);
  return g_string_free(word, FALSE);
}

static int connect_view(sqlite3 *connection, void *data, int argc, const char *const *argv,
                        sqlite3_vtab **made, char **message) {
  SlSession *session = data;
  if (!sl_sql_host_is_open(&session->host, message))
    return SQLITE_ERROR;
  g_auto(GStrv) words = g_new0(char *, argc + 1);
  for (int i = FIRST_WORD; i < argc; i++)
    words[i - FIRST_WORD] = unquote(argv[i]);
  g_autoptr(GError) error = NULL;
  SlTable *rows = NULL;
  /* In a file it would outlive its trace, and have whoever opens that file read the paths that it names. */
  if (!g_str_equal(argv[SCHEMA_NAME], "temp"))
    sl_fail(&error, SL_ERROR_USAGE, _("A view's table must be temporary: write “temp.” before its name."));
  else
    rows = sl_session_tabulate(session, (const char *const *)words, &error);
  return make_table(connection, session, rows, error, made, message);
}

/* Were it the same function, the module's own name would be a table. */
static int create_view(sqlite3 *connection, void *data, int argc, const char *const *argv,
                       sqlite3_vtab **made, char **message) {
  return connect_view(connection, data, argc, argv, made, message);
}

static int connect_listing(sqlite3 *connection, void *data, int argc, const char *const *argv,
                           sqlite3_vtab **made, char **message) {
  SlSession *session = data;
  if (!sl_sql_host_is_open(&session->host, message))
    return SQLITE_ERROR;
  g_autoptr(GError) error = NULL;
  SlTable *rows = sl_session_list(session, argv[MODULE_NAME], &error);
  return make_table(connection, session, rows, error, made, message);
}

static int disconnect_table(sqlite3_vtab *table) {
  sl_table_unref(((Result *)table)->rows);
  g_free(table);
  return SQLITE_OK;
}

static int plan_scan(sqlite3_vtab *table, sqlite3_index_info *plan) {
  plan->estimatedCost = 1 + sl_table_n_rows(((Result *)table)->rows);
  return SQLITE_OK;
}

static int open_cursor(sqlite3_vtab *table, sqlite3_vtab_cursor **cursor) {
  const Result *result = (Result *)table;
  for (const char *const *note = sl_table_notes(result->rows); *note; note++)
    sl_session_note(result->session, *note);
  *cursor = g_malloc0(sizeof(Cursor));
  return SQLITE_OK;
}

static int close_cursor(sqlite3_vtab_cursor *cursor) {
  g_free(cursor);
  return SQLITE_OK;
}

static int begin_scan(sqlite3_vtab_cursor *cursor, int number, const char *plan, int argc,
                      sqlite3_value **argv) {
  ((Cursor *)cursor)->row = 0;
  return SQLITE_OK;
}

static int advance(sqlite3_vtab_cursor *cursor) {
  ((Cursor *)cursor)->row++;
  return SQLITE_OK;
}

static int is_at_end(sqlite3_vtab_cursor *cursor) {
  return ((Cursor *)cursor)->row >= sl_table_n_rows(((Result *)cursor->pVtab)->rows);
}

static int read_cell(sqlite3_vtab_cursor *cursor, sqlite3_context *context, int column) {
  const Result *result = (Result *)cursor->pVtab;
  const SlSqlHost *host = &result->session->host;
  SlColumnKind kind = sl_table_column(result->rows, (guint)column)->kind;
  SlCell cell = sl_table_cell(result->rows, ((Cursor *)cursor)->row, (guint)column);
  if (cell.is_empty || !sl_column_holds_names(kind))
    sl_sql_host_give(host, context, kind, cell);
  else /* A copy, since the table may be dropped while the host still holds the value. */
    host->api->result_text(context,
                           kind == SL_COLUMN_TEXT
                               ? g_strdup(cell.text)
                               : sl_trace_path_name(sl_table_trace(result->rows), (guint32)cell.integer),
                           -1, g_free);
  return SQLITE_OK;
}

static int identify_row(sqlite3_vtab_cursor *cursor, sqlite3_int64 *id) {
  *id = ((Cursor *)cursor)->row;
  return SQLITE_OK;
}

#define READING_ROWS                                                                                        \
  .xBestIndex = plan_scan, .xDisconnect = disconnect_table, .xDestroy = disconnect_table,                   \
  .xOpen = open_cursor, .xClose = close_cursor, .xFilter = begin_scan, .xNext = advance, .xEof = is_at_end, \
  .xColumn = read_cell, .xRowid = identify_row

const sqlite3_module sl_view_module = {.xCreate = create_view, .xConnect = connect_view, READING_ROWS};
const sqlite3_module sl_listing_module = {.xConnect = connect_listing, READING_ROWS};
