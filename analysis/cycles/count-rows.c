#include "analysis/cycles/count-rows.h"

#include "analysis/cycles/count-cells.h"
#include "analysis/iterations/counter-curve.h"
#include "core/error.h"
#include "core/i18n.h"
#include "core/id-map.h"
#include "core/statistics.h"

/* Gaps below this share of the cycles are not worth clustering for. */
static const double small_gap = 0.01;
static const double rounding = 1e-6;

static gboolean has_gaps(const SlCountSurvey *survey, const GPtrArray *cells) {
  for (guint counter = 0; counter < survey->counters->len; counter++) {
    double all = 0, measured = 0;
    for (guint i = 0; i < cells->len; i++) {
      all += ((SlCountCell *)cells->pdata[i])->cycles;
      measured += ((SlCountCell *)cells->pdata[i])->counters[counter].cycles;
    }
    if (all - measured > small_gap * all)
      return TRUE;
  }
  return FALSE;
}

/* What is measured over the whole run, in each region within each cluster, and within any. */
typedef struct {
  GHashTable *places; /* From region and cluster to the first of their counters. */
  GArray *counters;   /* SlMeasured */
} Groups;

#define ANY_CLUSTER (SL_NONE - 1)

static SlMeasured *group_of(const SlCountSurvey *survey, const Groups *groups, guint32 region,
                            guint32 cluster) {
  guint32 place = sl_id_map_get(groups->places, sl_id_pair(region, cluster));
  if (place == SL_NONE) {
    sl_id_map_set(groups->places, sl_id_pair(region, cluster), place = groups->counters->len);
    g_array_set_size(groups->counters, place + survey->counters->len);
  }
  return &g_array_index(groups->counters, SlMeasured, place);
}

static void measure_groups(SlCountSurvey survey, const Groups *groups) {
  g_autoptr(SlFilter) whole = sl_filter_new(survey.trace);
  survey.filter = whole;
  survey.split = &(SlSplit){SL_SPLIT_REGION, survey.trace->definitions->regions->len + 1};
  survey.longest = NULL;
  g_autoptr(GPtrArray) cells = sl_count_cells(&survey);
  for (guint at = 0; at < cells->len; at++) {
    const SlCountCell *cell = cells->pdata[at];
    for (guint i = 0; i < survey.counters->len; i++) {
      sl_measured_add(group_of(&survey, groups, cell->region, cell->cluster) + i, cell->counters[i]);
      sl_measured_add(group_of(&survey, groups, cell->region, ANY_CLUSTER) + i, cell->counters[i]);
    }
  }
}

static void fill_counter(const SlCountSurvey *survey, SlCountRow *row, SlCountCell *const *cells, guint count,
                         const Groups *groups, guint index) {
  SlMeasured whole = {0};
  for (guint i = 0; i < count; i++)
    sl_measured_add(&whole, cells[i]->counters[index]);
  SlMeasured filled = {0};
  for (guint i = 0; i < count; i++) {
    SlMeasured like = cells[i]->counters[index];
    if (like.cycles <= 0 && survey->fills_gaps)
      like = group_of(survey, groups, cells[i]->region, cells[i]->cluster)[index];
    if (like.cycles <= 0 && survey->fills_gaps)
      like = group_of(survey, groups, cells[i]->region, ANY_CLUSTER)[index];
    if (like.cycles <= 0 && !survey->fills_gaps)
      like = whole;
    if (like.cycles > 0)
      sl_measured_add(&filled, (SlMeasured){cells[i]->cycles * like.growth / like.cycles, cells[i]->cycles});
  }
  gboolean is_known = filled.cycles >= (1 - small_gap) * row->cycles;
  row->values[index] = is_known ? filled.growth * row->cycles / filled.cycles : NAN;
  if (is_known && whole.cycles < (1 - rounding) * row->cycles)
    row->estimated = MAX(row->estimated, 1 - whole.cycles / row->cycles);
}

static void add_row(const SlCountSurvey *survey, SlCountRows *rows, SlCountCell *const *cells, guint count,
                    const Groups *groups) {
  SlCountRow row = {cells[0]->row, survey->longest[cells[0]->row]};
  for (guint i = 0; i < count; i++) {
    row.ticks += cells[i]->ticks;
    row.cycles += cells[i]->cycles;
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
  g_autofree SlPlace *longest = g_new(SlPlace, split->n_rows);
  for (guint32 i = 0; i < split->n_rows; i++)
    longest[i] = SL_NOWHERE;
  SlCountSurvey survey = {trace,  rows->counters, sl_cycle_counter(trace), job,
                          filter, split,          .longest = longest};
  g_autoptr(GPtrArray) cells = sl_count_cells(&survey);
  g_autoptr(GHashTable) places = sl_id_map_new();
  g_autoptr(GArray) measured = g_array_new(FALSE, TRUE, sizeof(SlMeasured));
  Groups groups = {places, measured};
  survey.fills_gaps = has_gaps(&survey, cells);
  if (survey.fills_gaps) {
    survey.bursts = split->bursts ? split->bursts : sl_bursts_get(trace, NULL, job, NULL);
    measure_groups(survey, &groups);
    g_ptr_array_unref(cells);
    cells = sl_count_cells(&survey);
  }
  SlCountCell *const *sorted = (SlCountCell **)cells->pdata;
  for (guint first = 0, end = 0; first < cells->len; first = end) {
    while (end < cells->len && sorted[end]->row == sorted[first]->row)
      end++;
    add_row(&survey, rows, sorted + first, end - first, &groups);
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
