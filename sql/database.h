/* SQL over a trace. A query can only read it: it cannot write, attach a file or load an extension, and it is
 * stopped at a time limit. For one worker. */
#pragma once

#include "sql/schema.h"

typedef struct SlSql SlSql;

enum { SL_USUAL_TIME_LIMIT = 30 };

/* Borrows what `source` refers to. `time_limit` is in seconds for each query, without the time that the
 * analyses behind its tables take; 0 is none. */
SlSql *sl_sql_new(const SlSqlSource *source, double time_limit);
void sl_sql_free(SlSql *database);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SlSql, sl_sql_free)

/* Runs one SELECT. The names of its columns give their units, and the place of each row: see docs/sql.md. A
 * table that the trace cannot fill is empty, and a note says why. A wrong query fails with SL_ERROR_USAGE. */
SlTable *sl_sql_query(SlSql *database, const char *sql, GError **error);
/* The same, where :NAME stands for that column of one row of another result, and :region for the region of
 * its place. */
SlTable *sl_sql_query_about(SlSql *database, const char *sql, const SlTable *rows, guint row, GError **error);
/* Fails with SL_ERROR_NOT_MEASURABLE where the trace cannot fill the table. */
gboolean sl_sql_require(SlSql *database, const SlSqlTable *table, GError **error);

/* Writes `tables` (NULL-terminated names; NULL for all) as a plain SQLite file, whole or not at all. */
gboolean sl_sql_export(const SlSqlSource *source, const char *const *tables, const char *path,
                       GError **error);
