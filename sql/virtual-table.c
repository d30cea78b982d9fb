/* SQLite's side of every table. A constraint only narrows what is read: SQLite still tests each row. */
#include "core/i18n.h"
#include "sql/connection.h"

#include <math.h>

/* A plan is a string with one of these for each argument. */
enum {
  BY_PROCESS = 'p',
  BY_THREAD = 't',
  STARTS_FROM = 's',
  STARTS_UNTIL = 'u',
  STARTS_AT = 'a',
  ENDS_FROM = 'e'
};

typedef struct {
  sqlite3_vtab base;
  const SlSqlHost *host;
  const SlSqlTable *table;
} VirtualTable;

typedef struct {
  sqlite3_vtab_cursor base;
  const SlTableContent *content;
  gboolean is_at_end;
  gint64 row;
  SlSqlScan scan;
  guint32 process, end_process; /* Indices. */
  guint32 thread;               /* Its number; one beyond the process's last stands for no thread. */
  gint64 only_thread;           /* Negative for all. */
} Cursor;

gboolean sl_sql_host_is_open(const SlSqlHost *host, char **message) {
  if (!host->database)
    *message = host->api->mprintf("%s", _("No trace is open. Begin with: SELECT slackline_open('PATH')"));
  return host->database != NULL;
}

static int connect_table(sqlite3 *connection, void *host, int argc, const char *const *argv,
                         sqlite3_vtab **made, char **message) {
  if (!sl_sql_host_is_open(host, message))
    return SQLITE_ERROR;
  VirtualTable *table = g_new0(VirtualTable, 1);
  table->host = host;
  table->table = sl_sql_table_find(argv[0]);
  *made = &table->base;
  g_autofree char *declaration = sl_sql_declare(table->table);
  return table->host->api->declare_vtab(connection, declaration);
}

static int disconnect_table(sqlite3_vtab *table) {
  g_free(table);
  return SQLITE_OK;
}

/* 0 where the constraint cannot narrow the scan. */
static char use_of(const char *column, int comparison) {
  gboolean is_equal = comparison == SQLITE_INDEX_CONSTRAINT_EQ,
           is_above = comparison == SQLITE_INDEX_CONSTRAINT_GE || comparison == SQLITE_INDEX_CONSTRAINT_GT,
           is_below = comparison == SQLITE_INDEX_CONSTRAINT_LE || comparison == SQLITE_INDEX_CONSTRAINT_LT;
  if (g_str_equal(column, "start_s") || g_str_equal(column, "time_s"))
    return is_equal ? STARTS_AT : is_above ? STARTS_FROM : is_below ? STARTS_UNTIL : 0;
  if (g_str_equal(column, "end_s"))
    return is_equal || is_above ? ENDS_FROM : 0;
  if (g_str_equal(column, "process"))
    return is_equal ? BY_PROCESS : 0;
  return is_equal && g_str_equal(column, "thread") ? BY_THREAD : 0;
}

static int plan_scan(sqlite3_vtab *base, sqlite3_index_info *plan) {
  const SlSqlTable *table = ((VirtualTable *)base)->table;
  g_autoptr(GString) uses = g_string_new(NULL);
  plan->estimatedCost = table->next ? 1e8 : 1e3;
  for (int i = 0; table->next && i < plan->nConstraint; i++) {
    const struct sqlite3_index_constraint *constraint = &plan->aConstraint[i];
    char use = constraint->usable && constraint->iColumn >= 0
                   ? use_of(table->columns[constraint->iColumn].name, constraint->op)
                   : 0;
    if (use) {
      plan->aConstraintUsage[i].argvIndex = (int)g_string_append_c(uses, use)->len;
      plan->estimatedCost /= 10;
    }
  }
  plan->estimatedRows = (sqlite3_int64)plan->estimatedCost + 1;
  plan->idxStr = ((VirtualTable *)base)->host->api->mprintf("%s", uses->str);
  plan->needToFreeIdxStr = TRUE;
  return SQLITE_OK;
}

static int open_cursor(sqlite3_vtab *table, sqlite3_vtab_cursor **cursor) {
  *cursor = g_malloc0(sizeof(Cursor));
  return SQLITE_OK;
}

static int close_cursor(sqlite3_vtab_cursor *cursor) {
  g_free(cursor);
  return SQLITE_OK;
}

static gboolean passes_filter(const SlSqlScan *scan) {
  const SlFilter *filter = scan->source->filter;
  SlRange range = sl_filter_range(filter);
  return scan->thread ? sl_filter_has_moment(filter, scan->thread, scan->start)
                      : sl_filter_has_process(filter, scan->process) && scan->start >= range.from &&
                            scan->start <= range.to;
}

static gboolean next_event(Cursor *cursor, const SlSqlTable *table) {
  SlSqlScan *scan = &cursor->scan;
  for (; cursor->process < cursor->end_process; cursor->process++, cursor->thread = 0) {
    scan->process = &scan->source->trace->processes[cursor->process];
    for (; cursor->thread <= scan->process->n_threads; cursor->thread++) {
      scan->thread =
          cursor->thread < scan->process->n_threads ? sl_process_thread(scan->process, cursor->thread) : NULL;
      if ((cursor->only_thread >= 0 && cursor->thread != cursor->only_thread) ||
          (scan->thread && !sl_filter_has_thread(scan->source->filter, scan->thread)))
        continue;
      while (table->next(scan))
        if (passes_filter(scan))
          return TRUE;
      memset(&scan->position, 0, sizeof scan->position);
    }
  }
  return FALSE;
}

static int advance(sqlite3_vtab_cursor *base) {
  Cursor *cursor = (Cursor *)base;
  const SlSqlTable *table = ((VirtualTable *)base->pVtab)->table;
  cursor->row++;
  cursor->is_at_end =
      cursor->content->lack ||
      (table->next ? !next_event(cursor, table) : cursor->row >= sl_table_n_rows(cursor->content->totals));
  return SQLITE_OK;
}

/* The ticks that may round to `seconds`. */
static SlRange ticks_around(const SlTrace *trace, double seconds) {
  seconds = CLAMP(seconds, -1, sl_trace_moment(trace, trace->span.to) + 1);
  double margin = fabs(seconds) * 1e-14;
  return (SlRange){sl_trace_time_at(trace, seconds - margin) - 1,
                   sl_trace_time_at(trace, seconds + margin) + 2};
}

static void narrow(Cursor *cursor, char use, double value) {
  SlSqlScan *scan = &cursor->scan;
  const SlTrace *trace = scan->source->trace;
  if (use == BY_PROCESS) {
    const SlProcess *process = sl_trace_find_process(trace, (guint32)CLAMP(value, 0, G_MAXUINT32));
    cursor->process = process ? process->index : 0;
    cursor->end_process = process ? process->index + 1 : 0;
  } else if (use == BY_THREAD) {
    cursor->only_thread = (gint64)CLAMP(value, 0, G_MAXUINT32);
  } else if (trace->definitions->ticks_per_second > 0) {
    SlRange around = ticks_around(trace, value);
    if (use == STARTS_FROM || use == STARTS_AT)
      scan->starts.from = MAX(scan->starts.from, around.from);
    if (use == STARTS_UNTIL || use == STARTS_AT)
      scan->starts.to = MIN(scan->starts.to, around.to);
    if (use == ENDS_FROM)
      scan->least_end = MAX(scan->least_end, around.from);
  }
}

static int begin_scan(sqlite3_vtab_cursor *base, int number, const char *uses, int argc,
                      sqlite3_value **argv) {
  const VirtualTable *table = (VirtualTable *)base->pVtab;
  const sqlite3_api_routines *api = table->host->api;
  SlSql *database = table->host->database;
  const SlSqlSource *source = &database->source;
  const SlTableContent *content = sl_sql_content(database, table->table, TRUE);
  if (!content) {
    api->free(base->pVtab->zErrMsg);
    base->pVtab->zErrMsg = api->mprintf("%s", database->failure->message);
    return SQLITE_ERROR;
  }
  SlRange range = sl_filter_range(source->filter);
  Cursor *cursor = (Cursor *)base;
  *cursor = (Cursor){
      *base,
      content,
      .row = -1,
      .scan = {source, content->analysis, .starts = {range.from, range.to + 1}, .least_end = G_MININT64},
      .end_process = source->trace->n_processes,
      .only_thread = -1};
  for (int i = 0; i < argc; i++)
    if (api->value_type(argv[i]) == SQLITE_INTEGER || api->value_type(argv[i]) == SQLITE_FLOAT)
      narrow(cursor, uses[i], api->value_double(argv[i]));
  return advance(base);
}

static int is_at_end(sqlite3_vtab_cursor *cursor) {
  return ((Cursor *)cursor)->is_at_end;
}

void sl_sql_host_give(const SlSqlHost *host, sqlite3_context *result, SlColumnKind kind, SlCell cell) {
  if (cell.is_empty)
    host->api->result_null(result);
  else if (sl_column_holds_names(kind))
    host->api->result_text(result, cell.text, -1, SQLITE_STATIC);
  else if (sl_column_holds_reals(kind))
    host->api->result_double(result, cell.real);
  else
    host->api->result_int64(result, cell.integer);
}

static int read_cell(sqlite3_vtab_cursor *base, sqlite3_context *result, int column) {
  const Cursor *cursor = (Cursor *)base;
  const VirtualTable *table = (VirtualTable *)base->pVtab;
  SlColumnKind kind = table->table->columns[column].kind;
  SlCell cell = table->table->next
                    ? cursor->scan.row[column]
                    : sl_table_cell(cursor->content->totals, (guint)cursor->row, (guint)column);
  if (kind == SL_COLUMN_PATH && !cell.is_empty)
    cell.text = sl_sql_path_name(table->host->database, (guint32)cell.integer);
  sl_sql_host_give(table->host, result, kind, cell);
  return SQLITE_OK;
}

/* SQLite merges the scans for the sides of an OR by this, so it must not depend on where a scan began. */
static int identify_row(sqlite3_vtab_cursor *base, sqlite3_int64 *id) {
  const Cursor *cursor = (Cursor *)base;
  const SlSqlScan *scan = &cursor->scan;
  guint64 part =
      (guint64)scan->position.part * (scan->source->trace->n_threads + scan->source->trace->n_processes) +
      (scan->thread ? scan->thread->index : scan->source->trace->n_threads + cursor->process);
  *id = ((VirtualTable *)base->pVtab)->table->next ? (sqlite3_int64)(part << 36 | scan->index) : cursor->row;
  return SQLITE_OK;
}

int sl_sql_host_offer(SlSqlHost *host, sqlite3 *connection, const SlSqlTable *table) {
  static const sqlite3_module module = {
      .xCreate = connect_table,
      .xConnect = connect_table,
      .xBestIndex = plan_scan,
      .xDisconnect = disconnect_table,
      .xDestroy = disconnect_table,
      .xOpen = open_cursor,
      .xClose = close_cursor,
      .xFilter = begin_scan,
      .xNext = advance,
      .xEof = is_at_end,
      .xColumn = read_cell,
      .xRowid = identify_row,
  };
  return host->api->create_module(connection, table->name, &module, host);
}

void sl_sql_add_table(SlSql *database, const SlSqlTable *table) {
  g_autofree char *sql = g_strdup_printf("CREATE VIRTUAL TABLE %s USING %s", table->name, table->name);
  sl_sql_host_offer(&database->host, database->connection, table);
  if (sqlite3_exec(database->connection, sql, NULL, NULL, NULL) != SQLITE_OK)
    g_error("%s: %s", table->name, sqlite3_errmsg(database->connection));
}
