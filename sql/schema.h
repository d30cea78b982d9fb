/* The SQL tables over a trace. docs/sql.md lists them. */
#pragma once

#include "analysis/profile/calls.h"
#include "analysis/waits/waits.h"
#include "store/trace/filter.h"
#include "table/table.h"

/* What the tables read. */
typedef struct {
  const SlTrace *trace;
  const SlFilter *filter;
  SlJob *job;
} SlSqlSource;

enum { SL_SQL_MOST_COLUMNS = 24 };

/* Reads the events of one thread, a row at a time. */
typedef struct {
  const SlSqlSource *source;
  gconstpointer analysis; /* What the table's `prepare` gave. */
  const SlProcess *process;
  const SlThread *thread; /* NULL for the rows of the process that belong to no thread. */
  SlRange starts;         /* Rows that start outside this may be passed over, */
  SlTicks least_end;      /* as may those that end before this. */

  /* For the table's own use; zero as each thread begins. */
  struct {
    gboolean has_begun;
    guint32 part;
    SlSlice slice;
    SlCallWalk walk;
  } position;

  SlTicks start; /* Of the row. */
  guint64 index; /* With `position.part`, it tells the row from the thread's others. */
  SlCell row[SL_SQL_MOST_COLUMNS];
} SlSqlScan;

/* Fills one of `next`, `fill` and `is_derived`. */
typedef struct {
  const char *name;
  const char *summary;     /* Marked with N_(). */
  const SlColumn *columns; /* Without titles; ends with a NULL name. */
  /* Runs the analysis that the table reads, and returns its result, which the trace keeps. Fails with
   * SL_ERROR_NOT_MEASURABLE where the trace cannot fill the table. */
  gconstpointer (*prepare)(const SlSqlSource *source, GError **error);
  /* Events are read from the store as they are asked for. FALSE after the thread's last. */
  gboolean (*next)(SlSqlScan *scan);
  /* Totals are computed at their first use. Adds rows with sl_sql_add_row(). */
  gboolean (*fill)(const SlSqlSource *source, gconstpointer analysis, SlTable *rows, GError **error);
  /* Of other tables, by the query in resources/sql/NAME.sql. */
  gboolean is_derived;
} SlSqlTable;

/* NULL-terminated. */
extern const SlSqlTable *const sl_sql_tables[];
/* NULL if there is none of that name. */
const SlSqlTable *sl_sql_table_find(const char *name);
/* Joined by commas. */
char *sl_sql_column_names(const SlSqlTable *table);
/* Its CREATE TABLE statement. */
char *sl_sql_declare(const SlSqlTable *table);
/* Columns: table, description, columns. */
SlTable *sl_sql_schema(void);
