/* What the SQL tables share: their common columns, and rows written as one list of cells. */
#pragma once

#include "core/error.h"
#include "core/i18n.h"
#include "sql/schema.h"

#include <math.h>

#define SL_SQL_COLUMN(name, kind) \
  { name, NULL, SL_COLUMN_##kind }

#define SL_THREAD_COLUMNS SL_SQL_COLUMN("process", ID), SL_SQL_COLUMN("thread", ID)
#define SL_THREAD_CELLS(thread) sl_cell_id((thread)->process->number), sl_cell_id((thread)->number)

#define SL_PATH_COLUMNS                                                                      \
  SL_SQL_COLUMN("path", ID), SL_SQL_COLUMN("callpath", PATH), SL_SQL_COLUMN("region", TEXT), \
      SL_SQL_COLUMN("activity", TEXT)
#define SL_PATH_CELLS(trace, path)                                     \
  sl_cell_id(path), sl_cell_id(path), sl_cell_region((trace), (path)), \
      sl_cell_text(sl_activity_name(sl_trace_path_activity((trace), (path))))

#define SL_RANGE_COLUMNS SL_SQL_COLUMN("start_s", MOMENT), SL_SQL_COLUMN("end_s", MOMENT)
#define SL_RANGE_CELLS(trace, range) \
  sl_cell_moment((trace), (range).from), sl_cell_moment((trace), (range).to)

#define SL_EMPTY_CELL ((SlCell){.is_empty = TRUE})

static inline SlCell sl_cell_text(const char *text) {
  return (SlCell){.is_empty = !text, .text = text};
}

static inline SlCell sl_cell_count(guint64 count) {
  return (SlCell){.integer = (gint64)count};
}

static inline SlCell sl_cell_id(guint32 id) {
  return (SlCell){.is_empty = id == SL_NONE, .integer = id};
}

static inline SlCell sl_cell_real(double value) {
  return (SlCell){.is_empty = isnan(value) != 0, .real = value};
}

static inline SlCell sl_cell_seconds(const SlTrace *trace, double ticks) {
  guint64 rate = trace->definitions->ticks_per_second;
  return rate > 0 ? sl_cell_real(ticks / (double)rate) : SL_EMPTY_CELL;
}

static inline SlCell sl_cell_length(const SlTrace *trace, SlRange range) {
  return sl_cell_real(sl_trace_seconds(trace, range.to - range.from));
}

static inline SlCell sl_cell_moment(const SlTrace *trace, SlTicks time) {
  return time == SL_NO_TIME ? SL_EMPTY_CELL : sl_cell_real(sl_trace_moment(trace, time));
}

static inline SlCell sl_cell_region(const SlTrace *trace, guint32 path) {
  const SlRegion *region = sl_trace_path_region(trace, path);
  return sl_cell_text(region ? region->name : NULL);
}

/* Adds a row with a cell for each column. */
#define sl_sql_add_row(rows, ...) \
  sl_sql_add_cells((rows), NULL, (SlCell[]){__VA_ARGS__}, sizeof((SlCell[]){__VA_ARGS__}) / sizeof(SlCell))
void sl_sql_add_cells(SlTable *rows, const SlPlace *place, const SlCell *cells, gsize count);

/* Sets the scan's row, with its index and its start. */
#define sl_sql_yield(scan, number, time, ...)   \
  G_STMT_START {                                \
    const SlCell cells_[] = {__VA_ARGS__};      \
    memcpy((scan)->row, cells_, sizeof cells_); \
    (scan)->index = (number);                   \
    (scan)->start = (time);                     \
  }                                             \
  G_STMT_END

/* TRUE at the first call for a thread. */
static inline gboolean sl_sql_begins(SlSqlScan *scan) {
  gboolean had_begun = scan->position.has_begun;
  scan->position.has_begun = TRUE;
  return !had_begun;
}

/* These serve as `prepare`. The first three give the trace. */
gconstpointer sl_sql_need_nothing(const SlSqlSource *source, GError **error);
gconstpointer sl_sql_need_calls(const SlSqlSource *source, GError **error);
gconstpointer sl_sql_need_sends(const SlSqlSource *source, GError **error);
/* SlWaits */
gconstpointer sl_sql_need_waits(const SlSqlSource *source, GError **error);

/* Fails with SL_ERROR_NOT_MEASURABLE and that message, for a `prepare` to return. */
gconstpointer sl_sql_lack(GError **error, const char *message);
