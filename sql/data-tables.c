/* Files and variables. */
#include "analysis/io/files.h"
#include "analysis/variables/ranking.h"
#include "sql/cells.h"

static gconstpointer need_io(const SlSqlSource *source, GError **error) {
  for (guint32 i = 0; i < source->trace->n_processes; i++)
    if (source->trace->processes[i].counts.io_operations > 0)
      return source->trace;
  return sl_sql_lack(error, _("The trace holds no file operations. Score-P records them with --io=posix."));
}

static gboolean fill_files(const SlSqlSource *source, gconstpointer none, SlTable *rows, GError **error) {
  static const char *const kinds[] = {
      [SL_IO_READ] = "read", [SL_IO_WRITE] = "write", [SL_IO_FLUSH] = "flush"};
  const SlTrace *trace = source->trace;
  g_autoptr(SlFiles) files = sl_files_new(trace, source->filter, TRUE);
  for (guint i = 0; i < files->uses->len; i++) {
    const SlFileUse *use = &g_array_index(files->uses, SlFileUse, i);
    for (guint kind = 0; kind < SL_N_IO_KINDS; kind++) {
      const SlIoTotal *total = &use->totals[kind];
      if (total->operations > 0)
        sl_sql_add_row(
            rows, sl_cell_id(trace->processes[use->process].number),
            sl_cell_text(sl_definitions_string(trace->definitions, use->file)), sl_cell_text(kinds[kind]),
            sl_cell_count(total->operations),
            total->n_sized == total->operations ? sl_cell_count(total->bytes) : SL_EMPTY_CELL,
            sl_cell_seconds(trace, (double)total->time),
            sl_cell_id(use->longest.thread == SL_NONE ? SL_NONE : trace->threads[use->longest.thread].number),
            sl_cell_id(use->longest.path), SL_RANGE_CELLS(trace, use->longest.range));
    }
  }
  return TRUE;
}

const SlSqlTable sl_sql_files = {
    "files",
    N_("The reads, writes or flushes of one file by one process, and its longest operation on the file"),
    (const SlColumn[]){SL_SQL_COLUMN("process", ID),
                       SL_SQL_COLUMN("file", TEXT),
                       SL_SQL_COLUMN("kind", TEXT),
                       SL_SQL_COLUMN("operations", COUNT),
                       SL_SQL_COLUMN("bytes", BYTES),
                       SL_SQL_COLUMN("duration_s", SECONDS),
                       SL_SQL_COLUMN("thread", ID),
                       SL_SQL_COLUMN("path", ID),
                       SL_RANGE_COLUMNS,
                       {NULL}},
    need_io,
    .fill = fill_files,
};

static gconstpointer take_inventory(const SlSqlSource *source, GError **error) {
  return sl_inventory(source->trace, source->job, error);
}

static SlCell measure_cell(const SlRank *rank, SlMeasure measure) {
  return sl_measures_have(rank->measures, measure) ? sl_cell_count(rank->weights.amounts[measure])
                                                   : SL_EMPTY_CELL;
}

static gboolean fill_variables(const SlSqlSource *source, gconstpointer inventory, SlTable *rows,
                               GError **error) {
  SlScope scope = {source->trace, inventory, source->filter, SL_NONE, source->job};
  g_autoptr(SlRanking) ranking = sl_rank_variables(&scope, error);
  if (!ranking)
    return FALSE;
  g_autoptr(GArray) order = sl_ranking_order(ranking, inventory, sl_ranking_best_measure(ranking));
  for (guint i = 0; i < order->len; i++) {
    guint32 id = g_array_index(order, guint32, i);
    const SlVariable *variable = sl_inventory_variable(inventory, id);
    const SlRank *rank = &ranking->ranks[id];
    gboolean can_wait = sl_measures_have(rank->measures, SL_MEASURE_WAITING);
    sl_sql_add_row(
        rows, sl_cell_text(variable->name), sl_cell_text(sl_variable_kind_name(variable->kind)),
        sl_cell_text(variable->parent == SL_NONE ? NULL
                                                 : sl_inventory_variable(inventory, variable->parent)->name),
        measure_cell(rank, SL_MEASURE_SAMPLES), measure_cell(rank, SL_MEASURE_COST),
        measure_cell(rank, SL_MEASURE_READ), measure_cell(rank, SL_MEASURE_WRITTEN),
        measure_cell(rank, SL_MEASURE_REMOTE), measure_cell(rank, SL_MEASURE_OPERATIONS),
        measure_cell(rank, SL_MEASURE_ALLOCATIONS), measure_cell(rank, SL_MEASURE_ALLOCATED),
        measure_cell(rank, SL_MEASURE_PEAK), measure_cell(rank, SL_MEASURE_LEAKED),
        sl_cell_real(sl_weights_remote_share(&rank->weights, rank->measures)),
        can_wait ? sl_cell_seconds(source->trace, (double)rank->weights.amounts[SL_MEASURE_WAITING])
                 : SL_EMPTY_CELL,
        measure_cell(rank, SL_MEASURE_BLAME), measure_cell(rank, SL_MEASURE_DIRECT),
        sl_measures_have(rank->measures, SL_MEASURE_BLAME)
            ? sl_cell_real((double)rank->weights.amounts[SL_MEASURE_BLAME] /
                           (double)ranking->total.weights.amounts[SL_MEASURE_BLAME])
            : SL_EMPTY_CELL);
  }
  return TRUE;
}

const SlSqlTable sl_sql_variables = {
    "variables",
    N_("A variable, with the variables that are part of it"),
    (const SlColumn[]){SL_SQL_COLUMN("variable", TEXT),
                       SL_SQL_COLUMN("kind", TEXT),
                       SL_SQL_COLUMN("parent", TEXT),
                       SL_SQL_COLUMN("samples", COUNT),
                       SL_SQL_COLUMN("cost", COUNT),
                       SL_SQL_COLUMN("bytes_read", BYTES),
                       SL_SQL_COLUMN("bytes_written", BYTES),
                       SL_SQL_COLUMN("remote_bytes", BYTES),
                       SL_SQL_COLUMN("operations", COUNT),
                       SL_SQL_COLUMN("allocations", COUNT),
                       SL_SQL_COLUMN("allocated_bytes", BYTES),
                       SL_SQL_COLUMN("peak_bytes", BYTES),
                       SL_SQL_COLUMN("leaked_bytes", BYTES),
                       SL_SQL_COLUMN("remote_share", FRACTION),
                       SL_SQL_COLUMN("waiting_s", SECONDS),
                       SL_SQL_COLUMN("time_samples", COUNT),
                       SL_SQL_COLUMN("direct_samples", COUNT),
                       SL_SQL_COLUMN("blame", FRACTION),
                       {NULL}},
    take_inventory,
    .fill = fill_variables,
};
