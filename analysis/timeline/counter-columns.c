#include "analysis/timeline/counter-columns.h"

#include "core/i18n.h"
#include "core/parallel.h"

enum { VALUES_PER_BIN = 32, FEWEST_BINS = 256, BINS_PER_COLUMN = 2, COARSENING = 4 };

typedef struct {
  double minimum, maximum, integral, weight;
} Bin;

/* Bins over the trace's span, then a quarter as many, and so on. A short series has none. */
typedef struct {
  guint n_bins;
  Bin *bins;
  SlFormulaSums *sums; /* For each bin, if the counter is derived. */
} Pyramid;

struct SlCounterIndex {
  const SlTrace *trace;
  guint32 counter;
  const SlFormula *formula;
  GArray **pyramids; /* For each process, one for each series. */
  guint32 n_processes;
};

static void merge(SlCounterColumn *column, Bin more) {
  column->minimum = MIN(column->minimum, more.minimum);
  column->maximum = MAX(column->maximum, more.maximum);
  column->integral += more.integral;
  column->weight += more.weight;
}

static double ticks_per_second(const SlTrace *trace) {
  return (double)MAX(trace->definitions->ticks_per_second, 1);
}

static double derived_intensity(const SlCounterIndex *index, const SlFormulaSums *sums) {
  double value = sl_derived_value(index->trace, index->formula, sums);
  return index->formula->degree == 0 ? value : value * ticks_per_second(index->trace) / sums->ticks;
}

double sl_counter_column_mean(SlCounterColumn column) {
  if (column.weight <= 0)
    return NAN;
  return column.derived ? derived_intensity(column.derived, &column.sums) : column.integral / column.weight;
}

/* A step whose own value is a division by zero still counts in the sums. */
static void add_derived_steps(const SlCounterIndex *index, const SlProcess *process,
                              const SlCounterSeries *series, SlGrid grid, SlCounterColumn *columns) {
  SlDerivedSteps steps;
  sl_derived_steps_begin(&steps, index->trace, process, series, index->formula, grid.range);
  for (SlDerivedStep step; sl_derived_steps_next(&steps, &step);) {
    double value = step.sums.ticks > 0 ? derived_intensity(index, &step.sums) : NAN;
    double from = sl_grid_position(grid, step.range.from);
    double to = sl_grid_position(grid, MAX(step.range.to, step.range.from + 1));
    for (guint column = (guint)from; column < to && column < grid.n_columns; column++) {
      double share = (MIN(to, column + 1) - MAX(from, column)) / (to - from);
      columns[column].derived = index;
      sl_formula_sums_add(&columns[column].sums, &step.sums, share);
      if (!isnan(value))
        merge(&columns[column], (Bin){value, value, 0, share * step.sums.ticks});
    }
  }
}

static void add_steps(const SlCounterIndex *index, const SlProcess *process, const SlCounterSeries *series,
                      SlGrid grid, SlCounterColumn *columns) {
  if (index->formula) {
    add_derived_steps(index, process, series, grid, columns);
    return;
  }
  double ticks_per_column = 1 / sl_grid_columns_per_tick(grid);
  SlCounterSteps steps = sl_counter_steps(index->trace, process, series, grid.range);
  gboolean is_level = steps.counter->mode == SL_COUNTER_ABSOLUTE;
  for (SlCounterStep step; sl_counter_steps_next(&steps, &step);) {
    SlTicks length = sl_range_length(step.range);
    if (!is_level && length == 0)
      continue;
    double value = is_level ? step.value : step.value * ticks_per_second(index->trace) / (double)length;
    double from = sl_grid_position(grid, step.range.from);
    double to = sl_grid_position(grid, step.range.from + MAX(length, 1));
    for (guint column = (guint)from; column < to && column < grid.n_columns; column++) {
      double ticks = (MIN(to, column + 1) - MAX(from, column)) * ticks_per_column;
      merge(&columns[column], (Bin){value, value, value * ticks, ticks});
    }
  }
}

static SlGrid whole_grid(const SlTrace *trace, guint n_bins) {
  return (SlGrid){{trace->span.from, trace->span.to + 1}, n_bins};
}

static void add_bin(const SlCounterIndex *index, const Pyramid *level, gsize bin, SlCounterColumn *column) {
  merge(column, level->bins[bin]);
  if (!level->sums)
    return;
  column->derived = index;
  sl_formula_sums_add(&column->sums, &level->sums[bin], 1);
}

static Pyramid coarser(Pyramid level) {
  return (Pyramid){level.n_bins / COARSENING, level.bins + level.n_bins,
                   level.sums ? level.sums + level.n_bins : NULL};
}

static Pyramid build_pyramid(const SlCounterIndex *index, const SlProcess *process,
                             const SlCounterSeries *series) {
  guint n_bins = FEWEST_BINS;
  while ((guint64)n_bins * VALUES_PER_BIN * 2 <= series->count)
    n_bins *= 2;
  gsize n_in_all = n_bins + (gsize)n_bins / (COARSENING - 1) + 1;
  Pyramid pyramid = {n_bins, g_new(Bin, n_in_all), index->formula ? g_new(SlFormulaSums, n_in_all) : NULL};
  g_autofree SlCounterColumn *columns = g_new(SlCounterColumn, n_bins);
  for (guint i = 0; i < n_bins; i++)
    columns[i] = SL_EMPTY_COUNTER_COLUMN;
  add_steps(index, process, series, whole_grid(index->trace, n_bins), columns);
  for (Pyramid level = pyramid; level.n_bins > 0; level = coarser(level))
    for (guint i = 0; i < level.n_bins; i++) {
      level.bins[i] = (Bin){columns[i].minimum, columns[i].maximum, columns[i].integral, columns[i].weight};
      if (level.sums)
        level.sums[i] = columns[i].sums;
      columns[i] = SL_EMPTY_COUNTER_COLUMN;
      add_bin(index, &level, i, &columns[i / COARSENING]);
    }
  return pyramid;
}

static void clear_pyramid(gpointer pyramid) {
  g_free(((Pyramid *)pyramid)->bins);
  g_free(((Pyramid *)pyramid)->sums);
}

static void index_process(guint number, guint worker, gpointer data) {
  SlCounterIndex *index = data;
  const SlProcess *process = &index->trace->processes[number];
  GArray *pyramids = index->pyramids[number] = g_array_new(FALSE, TRUE, sizeof(Pyramid));
  g_array_set_clear_func(pyramids, clear_pyramid);
  g_array_set_size(pyramids, (guint)process->counts.counter_series);
  for (guint i = 0; i < pyramids->len; i++) {
    const SlCounterSeries *series = &sl_process_records(process)->counter_series[i];
    if (series->count >= (guint64)FEWEST_BINS * VALUES_PER_BIN &&
        sl_series_carries(index->trace, process, series, index->counter))
      g_array_index(pyramids, Pyramid, i) = build_pyramid(index, process, series);
  }
}

static void free_index(gpointer data) {
  SlCounterIndex *index = data;
  for (guint32 i = 0; i < index->n_processes; i++)
    g_clear_pointer(&index->pyramids[i], g_array_unref);
  g_free(index->pyramids);
  g_free(index);
}

static gpointer compute_index(const SlTrace *trace, const char *variant, SlJob *job, GError **error) {
  SlCounterIndex *index = g_new(SlCounterIndex, 1);
  guint32 counter = (guint32)g_ascii_strtoull(variant, NULL, 10);
  *index = (SlCounterIndex){trace, counter, sl_counter_formula(trace, counter),
                            g_new0(GArray *, trace->n_processes), trace->n_processes};
  if (!sl_parallel_for(trace->n_processes, index_process, index, job, error))
    g_clear_pointer(&index, free_index);
  return index;
}

const SlCounterIndex *sl_counter_index_get(const SlTrace *trace, guint32 counter, SlJob *job,
                                           GError **error) {
  static const SlAnalysis analysis = {compute_index, free_index};
  g_autofree char *variant = g_strdup_printf("%u", counter);
  return sl_trace_analyse(trace, &analysis, variant, job, error);
}

/* A bin goes to the column that holds its middle. */
static void add_bins(const SlCounterIndex *index, const Pyramid *level, SlGrid grid,
                     SlCounterColumn *columns) {
  SlGrid binning = whole_grid(index->trace, level->n_bins);
  guint end = (guint)MIN(sl_grid_position(binning, grid.range.to) + 1, binning.n_columns);
  for (guint bin = (guint)sl_grid_position(binning, grid.range.from); bin < end; bin++) {
    SlTicks middle = sl_grid_time(binning, bin + 0.5);
    if (middle >= grid.range.from && middle < grid.range.to)
      add_bin(index, level, bin, &columns[MIN((guint)sl_grid_position(grid, middle), grid.n_columns - 1)]);
  }
}

void sl_counter_columns_add(const SlCounterIndex *index, const SlTrace *trace, const SlProcess *process,
                            guint32 series, SlGrid grid, SlCounterColumn *columns) {
  Pyramid level = g_array_index(index->pyramids[process->index], Pyramid, series);
  double needed = BINS_PER_COLUMN * sl_grid_columns_per_tick(grid) * (double)sl_range_length(trace->span);
  if (!level.bins || level.n_bins < needed) {
    add_steps(index, process, &sl_process_records(process)->counter_series[series], grid, columns);
    return;
  }
  while (level.n_bins >= COARSENING * MAX(needed, 1))
    level = coarser(level);
  add_bins(index, &level, grid, columns);
}

guint32 sl_trace_find_counter(const SlTrace *trace, const char *name) {
  for (guint32 i = 0; i < trace->definitions->counters->len; i++)
    if (g_str_equal(g_array_index(trace->definitions->counters, SlCounter, i).name, name))
      return i;
  return SL_NONE;
}

char *sl_counter_title(const SlTrace *trace, guint32 counter) {
  const SlCounter *definition = sl_trace_counter(trace, counter);
  gboolean has_unit = definition->unit && *definition->unit && !g_str_equal(definition->unit, "#");
  if (definition->mode != SL_COUNTER_ABSOLUTE)
    return g_strdup_printf("%s (%s/%s)", definition->name, has_unit ? definition->unit : "1",
                           trace->definitions->ticks_per_second ? "s" : _("tick"));
  return has_unit ? g_strdup_printf("%s (%s)", definition->name, definition->unit)
                  : g_strdup(definition->name);
}
