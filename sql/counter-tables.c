/* Counters: their readings, their growth by call path, and the derived ones. */
#include "analysis/counters/totals.h"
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
  for (guint32 counter = 0; counter < sl_first_derived_counter(source->trace); counter++)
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

/* The sums of one derived counter, by path or by region. */
typedef struct {
  guint n_sums;
  double *sums[1 + SL_FORMULA_MOST_TERMS];
} Sums;

static Sums new_sums(const SlFormula *formula, gsize n_keys) {
  Sums sums = {1 + formula->n_terms};
  for (guint i = 0; i < sums.n_sums; i++)
    sums.sums[i] = g_new0(double, n_keys);
  return sums;
}

static void clear_sums(Sums *sums) {
  for (guint i = 0; i < sums->n_sums; i++)
    g_free(sums->sums[i]);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Sums, clear_sums)

static void move_sums(const Sums *from, guint32 key, const Sums *to, guint32 new_key) {
  for (guint i = 0; i < from->n_sums; i++) {
    to->sums[i][new_key] += from->sums[i][key];
    from->sums[i][key] = 0;
  }
}

typedef struct {
  const SlTrace *trace;
  const SlCounter *counter;
  const SlFormula *formula;
  SlTable *rows;
} Derived;

static void add_value(const Derived *derived, const char *scope, const SlThread *thread, guint32 path,
                      guint32 region_id, double value, double ticks) {
  const SlRegion *region =
      region_id == SL_NONE ? NULL : sl_definitions_region(derived->trace->definitions, region_id);
  if (ticks > 0 || !isnan(value))
    sl_sql_add_row(derived->rows, sl_cell_text(scope), sl_cell_id(thread ? thread->process->number : SL_NONE),
                   sl_cell_id(thread ? thread->number : SL_NONE), sl_cell_id(path), sl_cell_id(path),
                   sl_cell_text(region ? region->name : NULL),
                   sl_cell_text(region ? sl_activity_name(region->activity) : NULL),
                   sl_cell_text(derived->counter->name), sl_cell_real(value),
                   sl_cell_text(derived->counter->unit), sl_cell_seconds(derived->trace, ticks),
                   sl_cell_text(derived->counter->formula));
}

static void add_path(const Derived *derived, const SlThread *thread, const Sums *sums, guint32 path) {
  add_value(derived, thread ? "location" : "callpath", thread, path, derived->trace->paths[path].region,
            sl_charged_value(derived->trace, derived->formula, sums->sums, path), sums->sums[0][path]);
}

static void add_paths_and_regions(const SlSqlSource *source, const Derived *derived, guint32 counter) {
  const SlTrace *trace = source->trace;
  guint32 n_regions = trace->definitions->regions->len;
  g_auto(Sums) own = new_sums(derived->formula, trace->n_paths),
               all = new_sums(derived->formula, trace->n_paths),
               by_region = new_sums(derived->formula, n_regions + 1);
  for (const SlThread *thread = trace->threads;
       thread != trace->threads + trace->n_threads && !sl_job_is_cancelled(source->job); thread++) {
    if (!sl_charge_derived(trace, source->filter, thread, counter, own.sums))
      continue;
    for (guint32 local = 0; local < thread->process->n_local_paths; local++) {
      guint32 path = sl_process_path(thread->process, local);
      add_path(derived, thread, &own, path);
      move_sums(&own, path, &all, path);
    }
  }
  for (guint32 path = 0; path < trace->n_paths; path++) {
    add_path(derived, NULL, &all, path);
    move_sums(&all, path, &by_region, MIN(trace->paths[path].region, n_regions));
  }
  for (guint32 key = 0; key <= n_regions; key++)
    add_value(derived, "region", NULL, SL_NONE, key < n_regions ? key : SL_NONE,
              sl_charged_value(trace, derived->formula, by_region.sums, key), by_region.sums[0][key]);
}

static void add_run(const SlSqlSource *source, const Derived *derived, guint32 counter) {
  const SlTrace *trace = source->trace;
  SlCounterTotal total = SL_NO_COUNTER_TOTAL;
  for (const SlProcess *process = trace->processes;
       process < trace->processes + trace->n_processes && !sl_job_is_cancelled(source->job); process++)
    for (gsize i = 0; i < process->counts.counter_series; i++) {
      const SlCounterSeries *series = &sl_process_records(process)->counter_series[i];
      if (sl_series_carries(trace, process, series, counter))
        sl_counter_total_add(&total, trace, source->filter, process, series, counter);
    }
  add_value(derived, "run", NULL, SL_NONE, SL_NONE, sl_derived_value(trace, derived->formula, &total.sums),
            total.sums.ticks);
}

static gboolean fill_derived(const SlSqlSource *source, gconstpointer none, SlTable *rows, GError **error) {
  const SlTrace *trace = source->trace;
  for (guint32 counter = sl_first_derived_counter(trace); counter < trace->definitions->counters->len;
       counter++) {
    Derived derived = {trace, sl_trace_counter(trace, counter), sl_counter_formula(trace, counter), rows};
    if (!derived.formula)
      continue;
    add_run(source, &derived, counter);
    add_paths_and_regions(source, &derived, counter);
  }
  return sl_job_continue(source->job, error);
}

const SlSqlTable sl_sql_derived_counters = {
    "derived_counters",
    N_("A derived counter over the run, a region, a call path, or a call path on one thread"),
    (const SlColumn[]){SL_SQL_COLUMN("scope", TEXT),
                       SL_THREAD_COLUMNS,
                       SL_PATH_COLUMNS,
                       SL_SQL_COLUMN("counter", TEXT),
                       SL_SQL_COLUMN("value", REAL),
                       SL_SQL_COLUMN("unit", TEXT),
                       SL_SQL_COLUMN("measured_s", SECONDS),
                       SL_SQL_COLUMN("formula", TEXT),
                       {NULL}},
    need_counters,
    .fill = fill_derived,
};
