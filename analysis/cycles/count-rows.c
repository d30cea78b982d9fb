#include "analysis/cycles/count-rows.h"

#include "analysis/counters/derived.h"
#include "analysis/iterations/counter-curve.h"
#include "core/error.h"
#include "core/i18n.h"
#include "core/id-map.h"
#include "core/order.h"
#include "core/statistics.h"

/* Gaps below this share of the cycles are not worth clustering for. */
static const double small_gap = 0.01;
static const double rounding = 1e-6;

typedef struct {
  double growth, cycles; /* The cycles during which it was measured. */
} Measured;

static void add_measured(Measured *sum, Measured more) {
  *sum = (Measured){sum->growth + more.growth, sum->cycles + more.cycles};
}

/* The pieces of one row that lie in one cluster. */
typedef struct {
  guint32 row, cluster;
  double ticks, cycles;
  SlPlace longest;
  Measured *counters;
} Cell;

typedef struct {
  const SlTrace *trace;
  const GArray *counters;
  guint32 cycles;
  SlJob *job;
  const SlFilter *filter;
  const SlSplit *split;
  const SlBursts *bursts; /* NULL unless pieces are told apart by cluster. */
} Survey;

typedef struct {
  SlCounterCurve curve;
  GArray *covered; /* SlRange */
  guint32 next;    /* For sl_counter_curve_walk(). */
} Course;

static void clear_course(Course *course) {
  sl_counter_curve_clear(&course->curve);
  g_clear_pointer(&course->covered, g_array_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Course, clear_course)

/* Covers nothing where the thread lacks the counter. */
static Course read_course(const SlTrace *trace, const SlThread *thread, guint32 counter) {
  Course course = {.covered = g_array_new(FALSE, FALSE, sizeof(SlRange))};
  const SlCounterSeries *series =
      sl_series_beside(trace, thread->process, &(SlCounterSeries){.thread = thread->number}, counter);
  if (!series)
    return course;
  course.curve = sl_counter_curve_of_series(trace, thread->process, series);
  SlCounterSteps steps = sl_counter_steps(trace, thread->process, series, trace->span);
  for (SlCounterStep step; sl_counter_steps_next(&steps, &step);) {
    SlRange *last =
        course.covered->len ? &g_array_index(course.covered, SlRange, course.covered->len - 1) : NULL;
    if (last && last->to == step.range.from)
      last->to = step.range.to;
    else if (sl_range_length(step.range) > 0)
      g_array_append_val(course.covered, step.range);
  }
  return course;
}

/* Ranges come in time order. A course without a curve stands for time. */
static double growth_in(Course *course, SlRange range) {
  if (course->curve.count == 0)
    return (double)sl_range_length(range);
  double start = sl_counter_curve_walk(&course->curve, &course->next, range.from);
  return sl_counter_curve_walk(&course->curve, &course->next, range.to) - start;
}

static void free_cell(gpointer cell) {
  g_free(((Cell *)cell)->counters);
  g_free(cell);
}

typedef struct {
  GPtrArray *all;
  GHashTable *indices;
} Cells;

static Cell *cell_of(const Survey *survey, Cells *cells, const SlPiece *piece) {
  guint32 index = sl_id_map_get(cells->indices, sl_id_pair(piece->row, piece->cluster));
  if (index != SL_NONE)
    return cells->all->pdata[index];
  Cell *cell = g_new(Cell, 1);
  *cell = (Cell){piece->row, piece->cluster, 0, 0, SL_NOWHERE, g_new0(Measured, survey->counters->len)};
  sl_id_map_set(cells->indices, sl_id_pair(piece->row, piece->cluster), cells->all->len);
  g_ptr_array_add(cells->all, cell);
  return cell;
}

static void add_counter(const Survey *survey, Cells *cells, const SlThread *thread, GArray *pieces,
                        Course *cycles, guint index) {
  g_auto(Course) own = read_course(survey->trace, thread, g_array_index(survey->counters, guint32, index));
  g_autoptr(GArray) covered =
      sl_pieces_within(g_array_ref(pieces), (SlRange *)own.covered->data, own.covered->len);
  cycles->next = 0;
  for (guint i = 0; i < covered->len; i++) {
    const SlPiece *piece = &g_array_index(covered, SlPiece, i);
    Measured *measured = &cell_of(survey, cells, piece)->counters[index];
    measured->growth += growth_in(&own, piece->range);
    measured->cycles += growth_in(cycles, piece->range);
  }
}

static gboolean has_any_counter(const Survey *survey, const SlThread *thread) {
  for (guint i = 0; i < survey->counters->len; i++)
    if (sl_series_beside(survey->trace, thread->process, &(SlCounterSeries){.thread = thread->number},
                         g_array_index(survey->counters, guint32, i)))
      return TRUE;
  return FALSE;
}

static SlPlace place_piece(const SlTrace *trace, const SlThread *thread, const SlPiece *piece) {
  SlPlace place = piece->path == SL_NONE ? SL_NOWHERE : sl_place_of_path(trace, piece->path);
  place.range = piece->range;
  place.process = thread->process->index;
  place.thread = thread->index;
  return place;
}

static void add_thread(const Survey *survey, Cells *cells, const SlThread *thread) {
  guint n_windows = 0;
  const SlRange *windows = sl_filter_windows(survey->filter, thread, &n_windows);
  if (n_windows == 0 || !has_any_counter(survey, thread))
    return;
  g_auto(Course) cycles =
      survey->cycles == SL_NONE ? (Course){0} : read_course(survey->trace, thread, survey->cycles);
  g_autoptr(GArray) pieces =
      sl_pieces_within(sl_split_pieces(survey->split, survey->trace, thread), windows, n_windows);
  pieces = cycles.covered ? sl_pieces_within(pieces, (SlRange *)cycles.covered->data, cycles.covered->len)
                          : sl_pieces_within(pieces, &thread->span, 1);
  if (survey->bursts)
    pieces = sl_pieces_cut_at_bursts(pieces, survey->bursts, thread);
  for (guint i = 0; i < pieces->len; i++) {
    const SlPiece *piece = &g_array_index(pieces, SlPiece, i);
    Cell *cell = cell_of(survey, cells, piece);
    cell->ticks += (double)sl_range_length(piece->range);
    cell->cycles += growth_in(&cycles, piece->range);
    if (sl_range_length(piece->range) > sl_range_length(cell->longest.range))
      cell->longest = place_piece(survey->trace, thread, piece);
  }
  for (guint i = 0; i < survey->counters->len; i++)
    add_counter(survey, cells, thread, pieces, &cycles, i);
}

static int compare_cells(gconstpointer a, gconstpointer b) {
  return SL_COMPARE((*(Cell *const *)a)->row, (*(Cell *const *)b)->row);
}

/* Cell, by row. Unfinished if the job is cancelled. */
static GPtrArray *measure(const Survey *survey) {
  g_autoptr(GHashTable) indices = sl_id_map_new();
  Cells cells = {g_ptr_array_new_with_free_func(free_cell), indices};
  for (guint32 i = 0; i < survey->trace->n_threads && !sl_job_is_cancelled(survey->job); i++)
    add_thread(survey, &cells, &survey->trace->threads[i]);
  g_ptr_array_sort(cells.all, compare_cells);
  return cells.all;
}

static gboolean has_gaps(const Survey *survey, const GPtrArray *cells) {
  for (guint counter = 0; counter < survey->counters->len; counter++) {
    double all = 0, measured = 0;
    for (guint i = 0; i < cells->len; i++) {
      all += ((Cell *)cells->pdata[i])->cycles;
      measured += ((Cell *)cells->pdata[i])->counters[counter].cycles;
    }
    if (all - measured > small_gap * all)
      return TRUE;
  }
  return FALSE;
}

/* Clusters come first, then the noise, then the time between bursts. */
static gsize group_of(const Survey *survey, const Cell *cell) {
  return MIN(cell->cluster, survey->bursts ? survey->bursts->n_clusters + 1 : 0);
}

/* For each such group and counter, what is measured over the whole run. */
static Measured *measure_groups(Survey survey) {
  g_autoptr(SlFilter) whole = sl_filter_new(survey.trace);
  survey.filter = whole;
  survey.split = &(SlSplit){SL_SPLIT_REGION, survey.trace->definitions->regions->len + 1};
  g_autoptr(GPtrArray) cells = measure(&survey);
  gsize n_counters = survey.counters->len;
  Measured *groups = g_new0(Measured, (group_of(&survey, &(Cell){.cluster = SL_NONE}) + 1) * n_counters);
  for (guint cell = 0; cell < cells->len; cell++)
    for (guint i = 0; i < n_counters; i++)
      add_measured(&groups[group_of(&survey, cells->pdata[cell]) * n_counters + i],
                   ((Cell *)cells->pdata[cell])->counters[i]);
  return groups;
}

/* A region is the same code wherever it runs, while an iteration has all kinds. `groups` is NULL for regions,
 * and where the gaps are small. */
static void fill_counter(const Survey *survey, SlCountRow *row, Cell *const *cells, guint count,
                         const Measured *groups, guint index) {
  Measured whole = {0};
  for (guint i = 0; i < count; i++)
    add_measured(&whole, cells[i]->counters[index]);
  Measured filled = {0};
  for (guint i = 0; i < count; i++) {
    Measured like = cells[i]->counters[index];
    if (like.cycles <= 0 && groups)
      like = groups[group_of(survey, cells[i]) * survey->counters->len + index];
    if (like.cycles <= 0)
      like = whole;
    if (like.cycles > 0)
      add_measured(&filled, (Measured){cells[i]->cycles * like.growth / like.cycles, cells[i]->cycles});
  }
  gboolean is_known = filled.cycles >= (1 - small_gap) * row->cycles;
  row->values[index] = is_known ? filled.growth * row->cycles / filled.cycles : NAN;
  if (is_known && whole.cycles < (1 - rounding) * row->cycles)
    row->estimated = MAX(row->estimated, 1 - whole.cycles / row->cycles);
}

static void add_row(const Survey *survey, SlCountRows *rows, Cell *const *cells, guint count,
                    const Measured *groups) {
  SlCountRow row = {cells[0]->row, SL_NOWHERE};
  for (guint i = 0; i < count; i++) {
    row.ticks += cells[i]->ticks;
    row.cycles += cells[i]->cycles;
    if (sl_range_length(cells[i]->longest.range) > sl_range_length(row.place.range))
      row.place = cells[i]->longest;
  }
  if (row.cycles <= 0)
    return;
  row.values = g_new(double, survey->counters->len);
  for (guint i = 0; i < survey->counters->len; i++)
    fill_counter(survey, &row, cells, count, groups, i);
  g_array_append_val(rows->rows, row);
  rows->cycles += row.cycles;
}

static guint place_of(const GArray *counters, guint32 counter) {
  guint place = 0;
  while (place < counters->len && g_array_index(counters, guint32, place) != counter)
    place++;
  return place;
}

static GArray *counters_of(const GPtrArray *formulas) {
  GArray *counters = g_array_new(FALSE, FALSE, sizeof(guint32));
  for (guint i = 0; i < formulas->len; i++) {
    const SlFormula *formula = formulas->pdata[i];
    for (guint j = 0; formula && j < formula->counters->len; j++)
      if (place_of(counters, sl_formula_counter(formula, j)) == counters->len)
        g_array_append_vals(counters, &g_array_index(formula->counters, guint32, j), 1);
  }
  return counters;
}

static void clear_row(gpointer row) {
  g_free(((SlCountRow *)row)->values);
}

SlCountRows *sl_count_rows_new(const SlTrace *trace, const SlFilter *filter, const SlSplit *split,
                               const GPtrArray *formulas, SlJob *job, GError **error) {
  g_autoptr(SlCountRows) rows = g_new(SlCountRows, 1);
  *rows = (SlCountRows){*split, counters_of(formulas), g_array_new(FALSE, FALSE, sizeof(SlCountRow))};
  g_array_set_clear_func(rows->rows, clear_row);
  Survey survey = {trace, rows->counters, sl_cycle_counter(trace), job, filter, split};
  g_autoptr(GPtrArray) cells = measure(&survey);
  g_autofree Measured *groups = NULL;
  if (has_gaps(&survey, cells)) {
    survey.bursts = split->bursts ? split->bursts : sl_bursts_get(trace, NULL, job, NULL);
    groups = split->kind == SL_SPLIT_REGION ? NULL : measure_groups(survey);
    g_ptr_array_unref(cells);
    cells = measure(&survey);
  }
  Cell *const *sorted = (Cell **)cells->pdata;
  for (guint first = 0, end = 0; first < cells->len; first = end) {
    while (end < cells->len && sorted[end]->row == sorted[first]->row)
      end++;
    add_row(&survey, rows, sorted + first, end - first, groups);
  }
  if (!sl_job_continue(job, error))
    return NULL;
  if (rows->rows->len > 0)
    return g_steal_pointer(&rows);
  sl_fail(error, SL_ERROR_NOT_MEASURABLE, _("No thread reads the counters in this part of the run."));
  return NULL;
}

void sl_count_rows_free(SlCountRows *rows) {
  g_array_unref(rows->counters);
  g_array_unref(rows->rows);
  g_free(rows);
}

double sl_count_row_evaluate(const SlCountRows *rows, guint index, const SlTrace *trace,
                             const SlFormula *formula) {
  if (!formula)
    return NAN;
  const SlCountRow *row = sl_count_row(rows, index);
  g_autofree double *values = g_new(double, formula->counters->len);
  for (guint i = 0; i < formula->counters->len; i++)
    values[i] = row->values[place_of(rows->counters, sl_formula_counter(formula, i))];
  return sl_formula_evaluate(formula, values, row->ticks * sl_trace_seconds(trace, 1));
}
