/* Counters: their readings, and their growth by call path. */
#include "analysis/counters/modes.h"
#include "analysis/profile/metrics.h"
#include "sql/cells.h"

static gconstpointer need_counters(const SlSqlSource *source, GError **error) {
  if (source->trace->definitions->counters->len > 0)
    return source->trace;
  return sl_sql_lack(error,
                     _("The trace holds no counters. Score-P records those that SCOREP_METRIC_PAPI names."));
}

/* Moves on to the thread's next series. */
static gboolean begin_series(SlSqlScan *scan) {
  const SlRecords *records = sl_process_records(scan->process);
  while (scan->position.part < records->n_counter_series) {
    const SlCounterSeries *series = &records->counter_series[scan->position.part++];
    if (series->thread != (scan->thread ? scan->thread->number : SL_NONE))
      continue;
    const SlCounterValue *values = &records->counter_values[series->first];
    scan->position.slice = (SlSlice){SL_FIRST_WHERE(i, 0, series->count, values[i].time >= scan->starts.from),
                                     SL_FIRST_WHERE(i, 0, series->count, values[i].time >= scan->starts.to)};
    return TRUE;
  }
  return FALSE;
}

static gboolean next_reading(SlSqlScan *scan) {
  while (scan->position.slice.first >= scan->position.slice.end)
    if (!begin_series(scan))
      return FALSE;
  const SlTrace *trace = scan->source->trace;
  const SlRecords *records = sl_process_records(scan->process);
  const SlCounterSeries *series = &records->counter_series[scan->position.part - 1];
  const SlCounter *counter = &g_array_index(trace->definitions->counters, SlCounter, series->counter);
  SlCounterValue reading = records->counter_values[series->first + scan->position.slice.first++];
  sl_sql_yield(scan, scan->position.slice.first, reading.time, sl_cell_id(scan->process->number),
               sl_cell_id(series->thread), sl_cell_moment(trace, reading.time), sl_cell_text(counter->name),
               sl_cell_real(reading.value), sl_cell_text(counter->unit),
               sl_cell_text(sl_definitions_string(trace->definitions, series->source)));
  return TRUE;
}

const SlSqlTable sl_sql_counters = {
    "counters",
    N_("One reading of a counter, as recorded"),
    (const SlColumn[]){SL_THREAD_COLUMNS,
                       SL_SQL_COLUMN("time_s", MOMENT),
                       SL_SQL_COLUMN("counter", TEXT),
                       SL_SQL_COLUMN("value", REAL),
                       SL_SQL_COLUMN("unit", TEXT),
                       SL_SQL_COLUMN("location", TEXT),
                       {NULL}},
    need_counters,
    .next = next_reading,
};

static void add_counter(const SlSqlSource *source, guint32 counter, SlTable *rows) {
  const SlTrace *trace = source->trace;
  const char *name = sl_trace_counter(trace, counter)->name;
  g_autofree double *by_path = g_new0(double, trace->n_paths);
  for (const SlThread *thread = trace->threads;
       thread != trace->threads + trace->n_threads && !sl_job_is_cancelled(source->job); thread++) {
    if (!sl_charge_counter(trace, source->filter, thread, counter, by_path))
      continue;
    for (guint32 path = 0; path < trace->n_paths; path++)
      if (by_path[path] != 0)
        sl_sql_add_row(rows, SL_THREAD_CELLS(thread), SL_PATH_CELLS(trace, path), sl_cell_text(name),
                       sl_cell_real(by_path[path]));
    memset(by_path, 0, trace->n_paths * sizeof(double));
  }
}

static gboolean fill_totals(const SlSqlSource *source, gconstpointer none, SlTable *rows, GError **error) {
  for (guint32 counter = 0; counter < source->trace->definitions->counters->len; counter++)
    if (sl_counter_can_be_charged(source->trace, counter))
      add_counter(source, counter, rows);
  return sl_job_continue(source->job, error);
}

const SlSqlTable sl_sql_counter_totals = {
    "counter_totals",
    N_("The growth of a counter while one call path is on top of one thread"),
    (const SlColumn[]){SL_THREAD_COLUMNS,
                       SL_PATH_COLUMNS,
                       SL_SQL_COLUMN("counter", TEXT),
                       SL_SQL_COLUMN("value", REAL),
                       {NULL}},
    need_counters,
    .fill = fill_totals,
};
