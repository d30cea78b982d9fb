/* The tables on a connection of any SQLite: ours, or that of a program which has loaded the extension. */
#pragma once

#include "sql/database.h"

/* This keeps sqlite3_…() meaning the library that we link. A host's is only reached through its `api`. */
#define SQLITE_CORE
#include <sqlite3ext.h>

typedef struct {
  const sqlite3_api_routines *api;
  SlSql *database; /* Computes the rows. Until it is set, a statement that names a table fails. */
} SlSqlHost;

/* Makes a table that is no view known by its name, without adding to any schema. Borrows `host`. */
int sl_sql_host_offer(SlSqlHost *host, sqlite3 *connection, const SlSqlTable *table);
const char *sl_sql_type(SlColumnKind kind);
/* Sets a result to a cell that holds a path by its name. Borrows its text. */
void sl_sql_host_give(const SlSqlHost *host, sqlite3_context *result, SlColumnKind kind, SlCell cell);
/* Why the tables that were read since the last call are empty, where the trace cannot fill them. */
GStrv sl_sql_take_notes(SlSql *database);
/* For a table's constructor: FALSE, with a `message` for SQLite, while there is no database. */
gboolean sl_sql_host_is_open(const SlSqlHost *host, char **message);
