/* What the graph of dependencies tells beyond waits. */
#include "analysis/causes/critical-path.h"
#include "analysis/sync/call-kinds.h"
#include "analysis/sync/unexplained.h"
#include "sql/cells.h"

static gboolean fill_patterns(const SlSqlSource *source, gconstpointer trace, SlTable *rows, GError **error) {
  for (SlPattern pattern = 0; pattern < SL_N_PATTERNS; pattern++)
    sl_sql_add_row(rows, sl_cell_text(sl_pattern_name(pattern)),
                   sl_cell_text(sl_family_name(sl_pattern_family(pattern))),
                   sl_cell_text(sl_pattern_title(pattern)), sl_cell_text(sl_pattern_description(pattern)),
                   sl_cell_text(sl_pattern_advice(pattern)));
  return TRUE;
}

const SlSqlTable sl_sql_patterns = {
    "patterns",
    N_("A kind of waiting"),
    (const SlColumn[]){SL_SQL_COLUMN("pattern", TEXT),
                       SL_SQL_COLUMN("family", TEXT),
                       SL_SQL_COLUMN("title", TEXT),
                       SL_SQL_COLUMN("description", TEXT),
                       SL_SQL_COLUMN("advice", TEXT),
                       {NULL}},
    sl_sql_need_nothing,
    .fill = fill_patterns,
};

static gboolean fill_transfers(const SlSqlSource *source, gconstpointer analysis, SlTable *rows,
                               GError **error) {
  const SlTrace *trace = source->trace;
  for (guint32 path = SL_ROOT_PATH + 1; path < trace->n_paths; path++)
    if (sl_trace_path_activity(trace, path) == SL_ACTIVITY_MPI &&
        sl_call_kind_moves_data(&sl_call_kinds[sl_call_kind_of(sl_trace_path_region(trace, path))]))
      sl_sql_add_row(rows, sl_cell_id(path), sl_cell_region(trace, path));
  return TRUE;
}

const SlSqlTable sl_sql_transfer_paths = {
    "transfer_paths",
    N_("A call path of an MPI function that moves data between processes"),
    (const SlColumn[]){SL_SQL_COLUMN("path", ID), SL_SQL_COLUMN("region", TEXT), {NULL}},
    sl_sql_need_calls,
    .fill = fill_transfers,
};

static gboolean fill_mpi_paths(const SlSqlSource *source, gconstpointer analysis, SlTable *rows,
                               GError **error) {
  const SlTrace *trace = source->trace;
  for (guint32 path = SL_ROOT_PATH + 1; path < trace->n_paths; path++)
    if (sl_trace_path_activity(trace, path) == SL_ACTIVITY_MPI)
      sl_sql_add_row(rows, sl_cell_id(path), sl_cell_region(trace, path),
                     sl_cell_text(sl_mpi_purpose_name(sl_mpi_purpose(sl_trace_path_region(trace, path)))));
  return TRUE;
}

const SlSqlTable sl_sql_mpi_paths = {
    "mpi_paths",
    N_("A call path of an MPI function, and what that is for"),
    (const SlColumn[]){
        SL_SQL_COLUMN("path", ID), SL_SQL_COLUMN("region", TEXT), SL_SQL_COLUMN("purpose", TEXT), {NULL}},
    sl_sql_need_calls,
    .fill = fill_mpi_paths,
};

static gconstpointer need_graph(const SlSqlSource *source, GError **error) {
  return sl_sql_need_calls(source, error) ? sl_graph_get(source->trace, source->job, error) : NULL;
}

static gboolean fill_unexplained(const SlSqlSource *source, gconstpointer graph, SlTable *rows,
                                 GError **error) {
  const SlTrace *trace = source->trace;
  g_autoptr(GArray) sums = sl_unexplained_sums(trace, graph, source->filter);
  for (guint i = 0; i < sums->len; i++) {
    const SlUnexplainedSum *sum = &g_array_index(sums, SlUnexplainedSum, i);
    sl_sql_add_row(rows, SL_THREAD_CELLS(&trace->threads[sum->thread]), SL_PATH_CELLS(trace, sum->path),
                   sl_cell_count(sum->count), sl_cell_seconds(trace, (double)sum->ticks),
                   SL_RANGE_CELLS(trace, sum->longest));
  }
  return TRUE;
}

const SlSqlTable sl_sql_unexplained = {
    "unexplained",
    N_("The time of one call path and thread that may be waiting, but has no known partner"),
    (const SlColumn[]){SL_THREAD_COLUMNS,
                       SL_PATH_COLUMNS,
                       SL_SQL_COLUMN("visits", COUNT),
                       SL_SQL_COLUMN("unexplained_s", SECONDS),
                       SL_RANGE_COLUMNS,
                       {NULL}},
    need_graph,
    .fill = fill_unexplained,
};

static gconstpointer need_critical_path(const SlSqlSource *source, GError **error) {
  return sl_sql_need_calls(source, error) ? sl_critical_path_get(source->trace, source->job, error) : NULL;
}

static gboolean fill_critical_path(const SlSqlSource *source, gconstpointer path, SlTable *rows,
                                   GError **error) {
  const SlTrace *trace = source->trace;
  g_autoptr(GArray) times = sl_critical_path_profile(trace, path, source->filter);
  for (guint i = 0; i < times->len; i++) {
    const SlCriticalTime *time = &g_array_index(times, SlCriticalTime, i);
    sl_sql_add_row(rows, SL_THREAD_CELLS(&trace->threads[time->thread]), SL_PATH_CELLS(trace, time->path),
                   sl_cell_seconds(trace, (double)time->ticks), SL_RANGE_CELLS(trace, time->heaviest));
  }
  return TRUE;
}

const SlSqlTable sl_sql_critical_path = {
    "critical_path",
    N_("The time of one call path and thread on the critical path, and the stretch that holds most of it"),
    (const SlColumn[]){
        SL_THREAD_COLUMNS, SL_PATH_COLUMNS, SL_SQL_COLUMN("critical_s", SECONDS), SL_RANGE_COLUMNS, {NULL}},
    need_critical_path,
    .fill = fill_critical_path,
};
