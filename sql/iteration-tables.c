/* The main loop and its iterations, with the automatic clustering. */
#include "analysis/iterations/anomalies.h"
#include "analysis/waits/summary.h"
#include "sql/cells.h"

static gconstpointer find_iterations(const SlSqlSource *source, GError **error) {
  return sl_iterations_get(source->trace, NULL, source->job, error);
}

static gboolean next_iteration(SlSqlScan *scan) {
  const SlIterations *iterations = scan->analysis;
  guint32 process = scan->process->index;
  const SlLoopRow *row = &iterations->loop->rows[process];
  if (!scan->thread || scan->thread->number != row->thread)
    return FALSE;
  if (sl_sql_begins(scan)) {
    scan->position.slice.first = sl_loop_row_seek(row, MAX(scan->starts.from, scan->least_end) - 1);
    /* Asked once, since it looks at every thread. */
    scan->position.part =
        scan->process->counts.sends > 0 || sl_process_can_show_waiting(scan->source->trace, scan->process);
  }
  guint32 index = scan->position.slice.first++;
  if (index >= row->count || row->ranges[index].from >= scan->starts.to)
    return FALSE;
  const SlTrace *trace = scan->source->trace;
  guint32 cluster = iterations->rows[process].clusters[index];
  double waiting = sl_iterations_metric(iterations, process, index, SL_METRIC_WAITING);
  gboolean knows_waiting = waiting > 0 || scan->position.part;
  sl_sql_yield(
      scan, index, row->ranges[index].from, SL_THREAD_CELLS(scan->thread),
      SL_RANGE_CELLS(trace, row->ranges[index]), sl_cell_length(trace, row->ranges[index]),
      sl_cell_count(index), sl_cell_id(cluster), sl_cell_text(iterations->clusters[cluster].name),
      sl_cell_seconds(trace, sl_iterations_metric(iterations, process, index, SL_METRIC_COMPUTATION)),
      knows_waiting ? sl_cell_seconds(trace, waiting) : SL_EMPTY_CELL);
  return TRUE;
}

const SlSqlTable sl_sql_iterations = {
    "iterations",
    N_("One iteration of the main loop on one process"),
    (const SlColumn[]){SL_THREAD_COLUMNS,
                       SL_RANGE_COLUMNS,
                       SL_SQL_COLUMN("duration_s", SECONDS),
                       SL_SQL_COLUMN("iteration", ID),
                       SL_SQL_COLUMN("cluster", ID),
                       SL_SQL_COLUMN("cluster_name", TEXT),
                       SL_SQL_COLUMN("computation_s", SECONDS),
                       SL_SQL_COLUMN("waiting_s", SECONDS),
                       {NULL}},
    find_iterations,
    .next = next_iteration,
};

static gboolean fill_loop(const SlSqlSource *source, gconstpointer analysis, SlTable *rows, GError **error) {
  const SlIterations *iterations = analysis;
  g_autoptr(SlExcerpt) excerpt = sl_excerpt_new(source->trace, source->filter, iterations);
  if (excerpt->processes->len == 0)
    return TRUE;
  g_autoptr(SlAnomalies) anomalies = sl_anomalies_find(excerpt);
  SlRange span = sl_range_intersect(iterations->loop->span, sl_filter_range(source->filter));
  sl_sql_add_row(rows, sl_cell_text(iterations->loop->title), SL_RANGE_CELLS(source->trace, span),
                 sl_cell_count(excerpt->end - excerpt->first), sl_cell_count(iterations->n_clusters),
                 sl_cell_seconds(source->trace, (double)excerpt->ticks / excerpt->processes->len),
                 sl_cell_real(anomalies->drift));
  return TRUE;
}

const SlSqlTable sl_sql_loop = {
    "loop",
    N_("The main loop, and by how much its iterations slow down"),
    (const SlColumn[]){SL_SQL_COLUMN("name", TEXT),
                       SL_RANGE_COLUMNS,
                       SL_SQL_COLUMN("iterations", COUNT),
                       SL_SQL_COLUMN("clusters", COUNT),
                       SL_SQL_COLUMN("duration_s", SECONDS),
                       SL_SQL_COLUMN("drift", FRACTION),
                       {NULL}},
    find_iterations,
    .fill = fill_loop,
};
