/* What the parts of a database share. */
#pragma once

#include "sql/host.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(sqlite3_stmt, sqlite3_finalize)

/* A table, once it has been used. */
typedef struct {
  gconstpointer analysis;
  SlTable *totals;
  GError *lack; /* Why the trace cannot fill it. */
} SlTableContent;

struct SlSql {
  SlSqlSource source;
  sqlite3 *connection;
  SlSqlHost host;
  GHashTable *contents; /* From SlSqlTable to SlTableContent. */
  char **path_names;    /* Each is made when it is first read. */
  double time_limit;

  /* Of the query that is running. */
  gint64 deadline;
  GError *failure;         /* Of an analysis. */
  GPtrArray *empty_tables; /* SlSqlTable: those it has read that the trace cannot fill. */
};

/* NULL, with the database's `failure` set, if an analysis fails. With `is_read`, totals are computed too. */
const SlTableContent *sl_sql_content(SlSql *database, const SlSqlTable *table, gboolean is_read);
const char *sl_sql_path_name(SlSql *database, guint32 path);
/* Sets `error` to why the last statement failed, and returns FALSE. */
gboolean sl_sql_fail(SlSql *database, GError **error);

gboolean sl_sql_derive_rows(SlSql *database, const SlSqlTable *table, SlTable *rows, GError **error);
/* Makes the table a virtual one of the connection. */
void sl_sql_add_table(SlSql *database, const SlSqlTable *table);
/* Steps through the statement. */
SlTable *sl_sql_read_result(SlSql *database, sqlite3_stmt *statement, GError **error);
