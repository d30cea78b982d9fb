/* The CPI stack and the roofline, by region, burst cluster and iteration. */
#include "analysis/cycles/roofline.h"
#include "analysis/cycles/slow-variables.h"
#include "analysis/cycles/stack.h"
#include "sql/cells.h"

#define SUBJECT_COLUMNS \
  SL_SQL_COLUMN("subject", TEXT), SL_SQL_COLUMN("number", ID), SL_THREAD_COLUMNS, SL_PATH_COLUMNS
#define SUBJECT_CELLS(trace, split, row, name)                                                            \
  sl_cell_text(name),                                                                                     \
      sl_cell_id((split).kind == SL_SPLIT_REGION || (row)->number + 1 == (split).n_rows ? SL_NONE         \
                                                                                        : (row)->number), \
      SL_THREAD_CELLS(&(trace)->threads[(row)->place.thread]), sl_cell_id((row)->place.path),             \
      sl_cell_id((row)->place.path),                                                                      \
      sl_cell_text(region_of(trace, row) ? region_of(trace, row)->name : NULL),                           \
      sl_cell_text((row)->place.path == SL_NONE                                                           \
                       ? NULL                                                                             \
                       : sl_activity_name(sl_trace_path_activity(trace, (row)->place.path)))

static const SlRegion *region_of(const SlTrace *trace, const SlCountRow *row) {
  return row->place.path == SL_NONE ? NULL : sl_trace_path_region(trace, row->place.path);
}

static gconstpointer need_model(const SlSqlSource *source, GError **error) {
  g_autoptr(SlModelFits) fits = sl_model_fits_new(source->trace, NULL, error);
  return fits && sl_model_fits_choose(fits, NULL, error) ? source->trace : NULL;
}

static void add_parts(const SlTrace *trace, const SlCpiStack *stack, guint index, SlSlowVariable variable,
                      SlTable *rows) {
  const SlCountRow *row = sl_count_row(stack->rows, index);
  g_autofree char *name = sl_split_row_name(&stack->rows->split, trace, row->number);
  for (guint i = 0; i < stack->parts->len; i++) {
    const SlStackPart *part = sl_stack_part(stack, i);
    SlStackAmount amount = sl_stack_amount(stack, trace, index, i);
    gboolean names_variable = variable.name && g_strcmp0(part->kind, "memory") == 0;
    sl_sql_add_row(rows, SUBJECT_CELLS(trace, stack->rows->split, row, name), sl_cell_text(part->name),
                   sl_cell_text(part->parent == SL_NONE ? NULL : sl_stack_part(stack, part->parent)->name),
                   sl_cell_text(part->title), sl_cell_text(part->kind), sl_cell_real(amount.share),
                   sl_cell_real(amount.cpi), sl_cell_real(amount.cycles), sl_cell_real(amount.seconds),
                   sl_cell_real(row->estimated), sl_cell_text(names_variable ? variable.name : NULL),
                   sl_cell_real(names_variable ? variable.share : NAN), sl_cell_text(stack->fit->model.name));
  }
}

static gboolean fill_stack(const SlSqlSource *source, SlSplitKind kind, SlTable *rows, GError **error) {
  g_autoptr(SlCpiStack) stack =
      sl_cpi_stack_new(source->trace, source->filter, kind, NULL, source->job, error);
  if (!stack)
    return FALSE;
  g_autofree SlSlowVariable *variables =
      kind == SL_SPLIT_REGION ? sl_slow_variables(source->trace, source->filter, source->job) : NULL;
  for (guint i = 0; i < stack->rows->rows->len; i++)
    add_parts(source->trace, stack, i,
              variables ? variables[sl_count_row(stack->rows, i)->number] : (SlSlowVariable){0}, rows);
  return sl_job_continue(source->job, error);
}

static gboolean fill_regions(const SlSqlSource *source, gconstpointer none, SlTable *rows, GError **error) {
  return fill_stack(source, SL_SPLIT_REGION, rows, error);
}

static gboolean fill_clusters(const SlSqlSource *source, gconstpointer none, SlTable *rows, GError **error) {
  return fill_stack(source, SL_SPLIT_CLUSTER, rows, error);
}

static gboolean fill_iterations(const SlSqlSource *source, gconstpointer none, SlTable *rows,
                                GError **error) {
  return fill_stack(source, SL_SPLIT_ITERATION, rows, error);
}

static const SlColumn stack_columns[] = {
    SUBJECT_COLUMNS,
    SL_SQL_COLUMN("part", TEXT),
    SL_SQL_COLUMN("parent", TEXT),
    SL_SQL_COLUMN("title", TEXT),
    SL_SQL_COLUMN("kind", TEXT),
    SL_SQL_COLUMN("cycle_share", FRACTION),
    SL_SQL_COLUMN("cpi", REAL),
    SL_SQL_COLUMN("cycles", REAL),
    SL_SQL_COLUMN("time_s", SECONDS),
    SL_SQL_COLUMN("estimated_share", FRACTION),
    SL_SQL_COLUMN("variable", TEXT),
    SL_SQL_COLUMN("latency_share", FRACTION),
    SL_SQL_COLUMN("model", TEXT),
    {NULL},
};

/* Three tables, so that a rule about regions waits for no clustering. */
const SlSqlTable sl_sql_cpi_stack = {"cpi_stack", N_("One cause of the cycles of a region"), stack_columns,
                                     need_model, .fill = fill_regions};
const SlSqlTable sl_sql_cpi_clusters = {"cpi_clusters", N_("One cause of the cycles of a burst cluster"),
                                        stack_columns, need_model, .fill = fill_clusters};
const SlSqlTable sl_sql_cpi_iterations = {"cpi_iterations", N_("One cause of the cycles of an iteration"),
                                          stack_columns, need_model, .fill = fill_iterations};

static gconstpointer need_flops(const SlSqlSource *source, GError **error) {
  return sl_roofline_is_measurable(source->trace, error) ? source->trace : NULL;
}

static gboolean fill_roofline(const SlSqlSource *source, gconstpointer none, SlTable *rows, GError **error) {
  const SlTrace *trace = source->trace;
  g_autoptr(SlRoofline) roofline =
      sl_roofline_new(trace, source->filter, SL_SPLIT_REGION, NULL, source->job, error);
  for (guint i = 0; roofline && i < roofline->rows->rows->len; i++) {
    const SlCountRow *row = sl_count_row(roofline->rows, i);
    const SlRooflinePoint *point = &roofline->points[i];
    sl_sql_add_row(rows, sl_cell_region(trace, row->place.path), sl_cell_seconds(trace, row->ticks),
                   sl_cell_real(point->flops), sl_cell_real(point->bytes), sl_cell_real(point->intensity),
                   sl_cell_real(point->flop_rate), sl_cell_real(point->byte_rate));
  }
  return roofline != NULL;
}

const SlSqlTable sl_sql_roofline = {
    "roofline",
    N_("The floating-point operations and the memory traffic of a region"),
    (const SlColumn[]){SL_SQL_COLUMN("region", TEXT),
                       SL_SQL_COLUMN("time_s", SECONDS),
                       SL_SQL_COLUMN("flops", REAL),
                       SL_SQL_COLUMN("traffic", REAL),
                       SL_SQL_COLUMN("intensity", REAL),
                       SL_SQL_COLUMN("flop_rate", REAL),
                       SL_SQL_COLUMN("byte_rate", REAL),
                       {NULL}},
    need_flops,
    .fill = fill_roofline,
};
