/* Samples, one by one and by source line. */
#include "analysis/samples/lines.h"
#include "analysis/samples/samples.h"
#include "sql/cells.h"

#define SAMPLE_COLUMNS                                                                     \
  SL_SQL_COLUMN("function", TEXT), SL_SQL_COLUMN("file", TEXT), SL_SQL_COLUMN("line", ID), \
      SL_SQL_COLUMN("event", TEXT), SL_SQL_COLUMN("duration_s", SECONDS), SL_SQL_COLUMN("events", COUNT)
#define SAMPLE_CELLS(trace, row, event)                                                                \
  sl_cell_text((row).function), sl_cell_text(sl_definitions_string((trace)->definitions, (row).file)), \
      sl_cell_id((row).file == SL_NONE ? SL_NONE : (row).line),                                        \
      sl_cell_text(sl_event_name((trace), (event))),                                                   \
      (event) == SL_NONE ? sl_cell_seconds((trace), (double)(row).weight) : SL_EMPTY_CELL,             \
      (event) == SL_NONE ? SL_EMPTY_CELL : sl_cell_count((guint64)fmin((double)(row).weight, 0x1p62))

static gconstpointer need_samples(const SlSqlSource *source, GError **error) {
  g_autoptr(GArray) events = sl_require_sampled_events(source->trace, error);
  return events ? source->trace : NULL;
}

static gboolean next_sample(SlSqlScan *scan) {
  if (!scan->thread)
    return FALSE;
  const SlTrace *trace = scan->source->trace;
  SlThreadSamples samples = sl_thread_samples(trace, scan->thread);
  if (scan->position.slice.first >= samples.count)
    return FALSE;
  SlSample sample = sl_thread_sample(&samples, scan->position.slice.first++);
  sl_sql_yield(scan, scan->position.slice.first, sample.time, SL_THREAD_CELLS(scan->thread),
               sl_cell_moment(trace, sample.time), SL_PATH_CELLS(trace, sample.path),
               SAMPLE_CELLS(trace, sample, sample.event));
  return TRUE;
}

const SlSqlTable sl_sql_samples = {
    "samples",
    N_("One sample, with the time or the events that it stands for"),
    (const SlColumn[]){
        SL_THREAD_COLUMNS, SL_SQL_COLUMN("time_s", MOMENT), SL_PATH_COLUMNS, SAMPLE_COLUMNS, {NULL}},
    need_samples,
    .next = next_sample,
};

static gboolean fill_lines(const SlSqlSource *source, gconstpointer none, SlTable *rows, GError **error) {
  const SlTrace *trace = source->trace;
  g_autoptr(GArray) events = sl_sampled_events(trace);
  for (guint e = 0; e < events->len; e++) {
    SlLineQuery query = {g_array_index(events, guint32, e), NULL, SL_LINES_BY_REGION};
    g_autoptr(GArray) lines = sl_line_totals(trace, source->filter, &query, source->job, error);
    if (!lines)
      return FALSE;
    for (guint i = 0; i < lines->len; i++) {
      SlLineTotal line = g_array_index(lines, SlLineTotal, i);
      sl_sql_add_row(rows, sl_cell_region(trace, line.path), sl_cell_text(sl_activity_name(line.activity)),
                     SAMPLE_CELLS(trace, line, query.event), sl_cell_count(line.samples));
    }
  }
  return TRUE;
}

const SlSqlTable sl_sql_lines = {
    "lines",
    N_("The samples of one event on one source line, within one region"),
    (const SlColumn[]){SL_SQL_COLUMN("region", TEXT),
                       SL_SQL_COLUMN("activity", TEXT),
                       SAMPLE_COLUMNS,
                       SL_SQL_COLUMN("samples", COUNT),
                       {NULL}},
    need_samples,
    .fill = fill_lines,
};
