#include "analysis/timeline/counter-columns.h"

#include "analysis/counters/steps.h"
#include "core/i18n.h"
#include "core/parallel.h"

enum { VALUES_PER_BIN = 32, FEWEST_BINS = 256, BINS_PER_COLUMN = 2, COARSENING = 4 };

/* Bins over the trace's span, then a quarter as many, and so on. A short series has none. */
typedef struct {
  guint n_bins;
  SlCounterColumn *bins;
} Pyramid;

struct SlCounterIndex {
  const SlTrace *trace;
  guint32 counter;
  GArray **pyramids; /* For each process, one for each series. */
  guint32 n_processes;
};

static void merge(SlCounterColumn *column, SlCounterColumn more) {
  *column = (SlCounterColumn){MIN(column->minimum, more.minimum), MAX(column->maximum, more.maximum),
                              column->integral + more.integral, column->weight + more.weight};
}

static void add_steps(const SlTrace *trace, const SlProcess *process, const SlCounterSeries *series,
                      SlGrid grid, SlCounterColumn *columns) {

  double ticks_per_second = (double)MAX(trace->definitions->ticks_per_second, 1);
  double ticks_per_column = 1 / sl_grid_columns_per_tick(grid);
  SlCounterSteps steps = sl_counter_steps(trace, process, series, grid.range);
  gboolean is_level = steps.counter->mode == SL_COUNTER_ABSOLUTE;
  for (SlCounterStep step; sl_counter_steps_next(&steps, &step);) {
    SlTicks length = sl_range_length(step.range);
    if (!is_level && length == 0)
      continue;
    double value = is_level ? step.value : step.value * ticks_per_second / (double)length;
    double from = sl_grid_position(grid, step.range.from);
    double to = sl_grid_position(grid, step.range.from + MAX(length, 1));
    for (guint column = (guint)from; column < to && column < grid.n_columns; column++) {
      double ticks = (MIN(to, column + 1) - MAX(from, column)) * ticks_per_column;
      merge(&columns[column], (SlCounterColumn){value, value, value * ticks, ticks});
    }
  }
}

static SlGrid whole_grid(const SlTrace *trace, guint n_bins) {
  return (SlGrid){{trace->span.from, trace->span.to + 1}, n_bins};
}

static Pyramid build_pyramid(const SlTrace *trace, const SlProcess *process, const SlCounterSeries *series) {
  guint n_bins = FEWEST_BINS;
  while ((guint64)n_bins * VALUES_PER_BIN * 2 <= series->count)
    n_bins *= 2;
  SlCounterColumn *bins = g_new(SlCounterColumn, 2 * (gsize)n_bins);
  for (gsize i = 0; i < 2 * (gsize)n_bins; i++)
    bins[i] = SL_EMPTY_COUNTER_COLUMN;
  add_steps(trace, process, series, whole_grid(trace, n_bins), bins);
  SlCounterColumn *level = bins;
  for (guint count = n_bins; count >= COARSENING; level += count, count /= COARSENING)
    for (guint i = 0; i < count; i++)
      merge(&level[count + i / COARSENING], level[i]);
  return (Pyramid){n_bins, bins};
}

static void clear_pyramid(gpointer pyramid) {
  g_free(((Pyramid *)pyramid)->bins);
}

static void index_process(guint number, guint worker, gpointer data) {
  SlCounterIndex *index = data;
  const SlProcess *process = &index->trace->processes[number];
  GArray *pyramids = index->pyramids[number] = g_array_new(FALSE, TRUE, sizeof(Pyramid));
  g_array_set_clear_func(pyramids, clear_pyramid);
  g_array_set_size(pyramids, (guint)process->counts.counter_series);
  for (guint i = 0; i < pyramids->len; i++) {
    const SlCounterSeries *series = &sl_process_records(process)->counter_series[i];
    if (series->counter == index->counter && series->count >= (guint64)FEWEST_BINS * VALUES_PER_BIN)
      g_array_index(pyramids, Pyramid, i) = build_pyramid(index->trace, process, series);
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
  *index = (SlCounterIndex){trace, (guint32)g_ascii_strtoull(variant, NULL, 10),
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
static void add_bins(const SlCounterColumn *bins, SlGrid binning, SlGrid grid, SlCounterColumn *columns) {
  guint end = (guint)MIN(sl_grid_position(binning, grid.range.to) + 1, binning.n_columns);
  for (guint bin = (guint)sl_grid_position(binning, grid.range.from); bin < end; bin++) {
    SlTicks middle = sl_grid_time(binning, bin + 0.5);
    if (middle >= grid.range.from && middle < grid.range.to)
      merge(&columns[MIN((guint)sl_grid_position(grid, middle), grid.n_columns - 1)], bins[bin]);
  }
}

void sl_counter_columns_add(const SlCounterIndex *index, const SlTrace *trace, const SlProcess *process,
                            guint32 series, SlGrid grid, SlCounterColumn *columns) {
  Pyramid level = g_array_index(index->pyramids[process->index], Pyramid, series);
  double needed = BINS_PER_COLUMN * sl_grid_columns_per_tick(grid) * (double)sl_range_length(trace->span);
  if (!level.bins || level.n_bins < needed) {
    add_steps(trace, process, &sl_process_records(process)->counter_series[series], grid, columns);
    return;
  }
  while (level.n_bins >= COARSENING * MAX(needed, 1))
    level = (Pyramid){level.n_bins / COARSENING, level.bins + level.n_bins};
  add_bins(level.bins, whole_grid(trace, level.n_bins), grid, columns);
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
