/* Waits and their causes. */
#include "analysis/causes/costs.h"
#include "analysis/waits/summary.h"
#include "sql/cells.h"

#define FAMILY_CELL(pattern) sl_cell_text(sl_family_name(sl_pattern_family(pattern)))

static gboolean next_wait(SlSqlScan *scan) {
  const SlWaits *waits = scan->analysis;
  if (scan->thread && sl_sql_begins(scan)) {
    SlRange range = {MAX(scan->starts.from, scan->least_end), scan->starts.to};
    /* A wait may start within the bounds and still end after them. */
    range.to = MAX(range.to, range.from + 1);
    SlWaitRun run = sl_waits_overlapping(waits, scan->thread, range);
    const SlWait *all = waits->threads[scan->thread->index].waits;
    scan->position.slice = (SlSlice){run.first - all, run.end - all};
  }
  if (scan->position.slice.first >= scan->position.slice.end)
    return FALSE;
  const SlTrace *trace = scan->source->trace;
  const SlWait *wait = &waits->threads[scan->thread->index].waits[scan->position.slice.first++];
  sl_sql_yield(scan, scan->position.slice.first, wait->range.from, SL_THREAD_CELLS(scan->thread),
               SL_RANGE_CELLS(trace, wait->range), sl_cell_length(trace, wait->range),
               SL_PATH_CELLS(trace, wait->path), sl_cell_text(sl_pattern_name(wait->pattern)),
               sl_cell_count(wait->is_wrong_order), SL_THREAD_CELLS(&trace->threads[wait->partner_thread]),
               sl_cell_text(sl_locality_name(sl_wait_locality(trace, wait))), FAMILY_CELL(wait->pattern),
               sl_cell_count(wait->is_inferred));
  return TRUE;
}

const SlSqlTable sl_sql_waits = {
    "waits",
    N_("One wait, and the partner that ended it"),
    (const SlColumn[]){SL_THREAD_COLUMNS,
                       SL_RANGE_COLUMNS,
                       SL_SQL_COLUMN("duration_s", SECONDS),
                       SL_PATH_COLUMNS,
                       SL_SQL_COLUMN("pattern", TEXT),
                       SL_SQL_COLUMN("wrong_order", ID),
                       SL_SQL_COLUMN("partner", ID),
                       SL_SQL_COLUMN("partner_thread", ID),
                       SL_SQL_COLUMN("locality", TEXT),
                       SL_SQL_COLUMN("family", TEXT),
                       SL_SQL_COLUMN("inferred", ID),
                       {NULL}},
    sl_sql_need_waits,
    .next = next_wait,
};

static gboolean fill_totals(const SlSqlSource *source, gconstpointer waits, SlTable *rows, GError **error) {
  const SlTrace *trace = source->trace;
  g_autoptr(GArray) groups = sl_waits_group(trace, waits, &(SlWaitQuery){source->filter, SL_N_PATTERNS});
  for (guint i = 0; i < groups->len; i++) {
    const SlWaitGroup *group = &g_array_index(groups, SlWaitGroup, i);
    sl_sql_add_row(rows, SL_THREAD_CELLS(&trace->threads[group->thread]), SL_PATH_CELLS(trace, group->path),
                   sl_cell_text(sl_pattern_name(group->pattern)), sl_cell_count(group->sum.count),
                   sl_cell_seconds(trace, (double)group->sum.ticks),
                   SL_RANGE_CELLS(trace, group->sum.longest.range), FAMILY_CELL(group->pattern),
                   sl_cell_seconds(trace, (double)group->sum.inferred));
  }
  return TRUE;
}

const SlSqlTable sl_sql_wait_totals = {
    "wait_totals",
    N_("The waits of one pattern, call path and thread, and the longest of them"),
    (const SlColumn[]){SL_THREAD_COLUMNS,
                       SL_PATH_COLUMNS,
                       SL_SQL_COLUMN("pattern", TEXT),
                       SL_SQL_COLUMN("waits", COUNT),
                       SL_SQL_COLUMN("waiting_s", SECONDS),
                       SL_RANGE_COLUMNS,
                       SL_SQL_COLUMN("family", TEXT),
                       SL_SQL_COLUMN("inferred_s", SECONDS),
                       {NULL}},
    sl_sql_need_waits,
    .fill = fill_totals,
};

static gboolean fill_causes(const SlSqlSource *source, gconstpointer waits, SlTable *rows, GError **error) {
  const SlTrace *trace = source->trace;
  g_autoptr(SlCosts) costs = sl_costs_find(trace, source->filter, source->job, error);
  for (guint i = 0; costs && i < costs->causes->len; i++) {
    const SlCause *cause = &g_array_index(costs->causes, SlCause, i);
    const SlThread *thread = &trace->threads[cause->thread];
    if (sl_filter_has_thread(source->filter, thread))
      sl_sql_add_row(rows, SL_THREAD_CELLS(thread), SL_PATH_CELLS(trace, cause->path),
                     sl_cell_seconds(trace, cause->short_term), sl_cell_seconds(trace, cause->long_term),
                     SL_RANGE_CELLS(trace, cause->worst));
  }
  return costs != NULL;
}

const SlSqlTable sl_sql_causes = {
    "causes",
    N_("The waiting that one call path and thread cause, and their worst stretch"),
    (const SlColumn[]){SL_THREAD_COLUMNS,
                       SL_PATH_COLUMNS,
                       SL_SQL_COLUMN("short_term_s", SECONDS),
                       SL_SQL_COLUMN("long_term_s", SECONDS),
                       SL_RANGE_COLUMNS,
                       {NULL}},
    sl_sql_need_waits,
    .fill = fill_causes,
};

static gboolean fill_delays(const SlSqlSource *source, gconstpointer waits, SlTable *rows, GError **error) {
  const SlTrace *trace = source->trace;
  g_autoptr(SlCosts) costs = sl_costs_find(trace, source->filter, source->job, error);
  for (guint i = 0; costs && i < costs->effects->len; i++) {
    const SlEffect *effect = &g_array_index(costs->effects, SlEffect, i);
    const SlThread *thread = &trace->threads[effect->thread];
    if (sl_filter_has_thread(source->filter, thread))
      sl_sql_add_row(rows, SL_THREAD_CELLS(thread), SL_PATH_CELLS(trace, effect->path),
                     sl_cell_text(sl_pattern_name(effect->pattern)), sl_cell_id(effect->waiting_path),
                     sl_cell_region(trace, effect->waiting_path), sl_cell_seconds(trace, effect->cost),
                     SL_RANGE_CELLS(trace, effect->worst), FAMILY_CELL(effect->pattern),
                     sl_cell_seconds(trace, effect->inferred));
  }
  return costs != NULL;
}

const SlSqlTable sl_sql_delays = {
    "delays",
    N_("The part of a cause that began with waits of one pattern in one call path"),
    (const SlColumn[]){SL_THREAD_COLUMNS,
                       SL_PATH_COLUMNS,
                       SL_SQL_COLUMN("pattern", TEXT),
                       SL_SQL_COLUMN("waiting_path", ID),
                       SL_SQL_COLUMN("waiting_region", TEXT),
                       SL_SQL_COLUMN("waiting_s", SECONDS),
                       SL_RANGE_COLUMNS,
                       SL_SQL_COLUMN("family", TEXT),
                       SL_SQL_COLUMN("inferred_s", SECONDS),
                       {NULL}},
    sl_sql_need_waits,
    .fill = fill_delays,
};
