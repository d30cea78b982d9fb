#include "analysis/iterations/counter-values.h"
#include "core/error.h"
#include "core/i18n.h"
#include "store/trace/names.h"
#include "table/format.h"
#include "views/charts/heat-map.h"
#include "views/charts/palette.h"
#include "views/iterations/panels.h"

#include <math.h>

enum { MOST_BANDS = 12, FEWEST_BANDS = 3 };

/* What a cell's colour stands for. */
typedef struct {
  SlExcerpt *excerpt;
  guint choice;
  GPtrArray *counts; /* For a counter: by process, its value in each iteration. Otherwise NULL. */
  SlAxis scale;
} Cells;

static void free_cells(gpointer data) {
  sl_excerpt_unref(((Cells *)data)->excerpt);
  g_clear_pointer(&((Cells *)data)->counts, g_ptr_array_unref);
  g_free(data);
}

static double value_of(const Cells *cells, guint32 process, guint32 iteration) {
  const SlIterations *iterations = cells->excerpt->iterations;
  if (cells->counts)
    return ((const double *)cells->counts->pdata[process])[iteration];
  double value = cells->choice >= SL_MAP_METRICS
                     ? sl_iterations_metric(iterations, process, iteration, cells->choice - SL_MAP_METRICS)
                     : (double)sl_range_length(iterations->loop->rows[process].ranges[iteration]);
  return cells->scale.unit == SL_UNIT_SECONDS ? value * sl_trace_seconds(cells->excerpt->trace, 1) : value;
}

static void describe_cell(gconstpointer data, guint column, guint row, SlHit *hit) {
  const Cells *cells = data;
  const SlExcerpt *excerpt = cells->excerpt;
  guint32 process = sl_excerpt_process(excerpt, row), iteration = excerpt->first + column;
  if (!sl_excerpt_has(excerpt, process, iteration))
    return;
  hit->place = sl_iterations_place(excerpt->trace, excerpt->iterations, process, iteration);
  g_autofree char *cluster =
      sl_cluster_label(excerpt->iterations, excerpt->iterations->rows[process].clusters[iteration]);
  g_autofree char *value = sl_unit_format(cells->scale.unit, value_of(cells, process, iteration));
  g_autofree char *name = sl_process_label(&excerpt->trace->processes[process]);
  hit->tooltip = g_strdup_printf(_("Iteration %u on %s\nCluster %s\n%s: %s"), iteration, name, cluster,
                                 cells->scale.title, value);
}

static GPtrArray *count_by_process(const SlReport *report, guint32 counter) {
  GPtrArray *counts = g_ptr_array_new_with_free_func(g_free);
  for (guint32 i = 0; i < report->trace->n_processes; i++)
    g_ptr_array_add(counts, sl_iteration_counter_values(report->trace, &report->trace->processes[i],
                                                        &report->iterations->loop->rows[i], counter));
  return counts;
}

static gboolean choose_counter(Cells *cells, const SlReport *report, const char *name, GError **error) {
  const GArray *counters = report->trace->definitions->counters;
  for (guint i = 0; i < counters->len; i++)
    if (g_str_equal(g_array_index(counters, SlCounter, i).name, name)) {
      cells->choice = SL_MAP_METRICS;
      cells->counts = count_by_process(report, i);
      cells->scale = (SlAxis){g_array_index(counters, SlCounter, i).name};
      return TRUE;
    }
  return sl_fail(error, SL_ERROR_USAGE, _("This trace has no counter named “%s”."), name);
}

static gboolean choose_metric(Cells *cells, const SlReport *report, GError **error) {
  const char *counter = sl_options_get(report->request->options, "counter");
  if (counter)
    return choose_counter(cells, report, counter, error);
  cells->choice = sl_options_get_choice(report->request->options, "metric", sl_map_choices);
  cells->scale = (SlAxis){_(sl_map_choices[MAX(cells->choice, SL_MAP_DURATION)].title), SL_UNIT_SECONDS};
  if (cells->choice >= SL_MAP_METRICS + SL_N_TIME_METRICS)
    cells->scale.unit = cells->choice == SL_MAP_METRICS + SL_METRIC_BYTES ? SL_UNIT_BYTES : SL_UNIT_COUNT;
  return TRUE;
}

static SlColour colour_of(const SlReport *report, const SlScene *scene, guint32 cluster) {
  guint32 picked = report->request->focus.cluster;
  gboolean is_dimmed = picked < report->iterations->n_clusters && picked != cluster;
  return sl_colour_mix(sl_palette_category(cluster), sl_scene_theme(scene)->background, is_dimmed ? 0.75 : 0);
}

static SlColour *colour_cells(const SlReport *report, const SlScene *scene, guint columns) {
  const SlExcerpt *excerpt = report->excerpt;
  g_autofree SlColour *palette = g_new(SlColour, report->iterations->n_clusters);
  for (guint32 cluster = 0; cluster < report->iterations->n_clusters; cluster++)
    palette[cluster] = colour_of(report, scene, cluster);
  SlColour *colours = g_new0(SlColour, (gsize)columns * excerpt->processes->len);
  for (guint row = 0; row < excerpt->processes->len; row++) {
    guint32 process = sl_excerpt_process(excerpt, row);
    for (guint column = 0; column < columns; column++)
      if (sl_excerpt_has(excerpt, process, excerpt->first + column))
        colours[(gsize)row * columns + column] =
            palette[report->iterations->rows[process].clusters[excerpt->first + column]];
  }
  return colours;
}

static double *value_cells(const Cells *cells, guint columns) {
  const SlExcerpt *excerpt = cells->excerpt;
  double *values = g_new(double, (gsize)columns * excerpt->processes->len);
  for (guint row = 0; row < excerpt->processes->len; row++) {
    guint32 process = sl_excerpt_process(excerpt, row);
    for (guint column = 0; column < columns; column++)
      values[(gsize)row * columns + column] = sl_excerpt_has(excerpt, process, excerpt->first + column)
                                                  ? value_of(cells, process, excerpt->first + column)
                                                  : NAN;
  }
  return values;
}

static int compare_clusters(gconstpointer a, gconstpointer b) {
  return (int)(*(const guint32 *)a - *(const guint32 *)b);
}

/* Where iterations share a pixel, the most frequent cluster would hide all others. So a row that is high
 * enough is split by their shares, with the rarest always in the top band. */
static void split_rows_by_share(const SlReport *report, const SlPlot *plot) {
  const SlExcerpt *excerpt = report->excerpt;
  guint64 count = excerpt->end - excerpt->first, columns = (guint64)plot->area.width;
  guint rows = excerpt->processes->len, bands = (guint)MIN(MOST_BANDS, plot->area.height / rows);
  if (count <= columns || bands < FEWEST_BANDS || columns < 2)
    return;
  columns /= 2;
  SlColour *cells = sl_scene_add_raster(plot->scene, plot->area, (guint)columns, rows * bands);
  g_autoptr(GArray) clusters = g_array_new(FALSE, FALSE, sizeof(guint32));
  for (guint64 cell = 0; cell < rows * columns; cell++) {
    guint64 row = cell / columns, column = cell % columns;
    guint32 process = sl_excerpt_process(excerpt, (guint)row);
    g_array_set_size(clusters, 0);
    for (guint64 i = excerpt->first + column * count / columns;
         i < excerpt->first + (column + 1) * count / columns; i++)
      if (sl_excerpt_has(excerpt, process, (guint32)i))
        g_array_append_val(clusters, report->iterations->rows[process].clusters[i]);
    g_array_sort(clusters, compare_clusters);
    for (guint64 band = 0; clusters->len > 0 && band < bands; band++)
      cells[(row * bands + band) * columns + column] =
          colour_of(report, plot->scene,
                    g_array_index(clusters, guint32, clusters->len - 1 - band * clusters->len / bands));
  }
}

/* Hairlines between cells that are large enough to be counted. */
static void part_cells(const SlPlot *plot, guint columns, guint rows) {
  SlRect area = plot->area;
  SlColour ground = sl_scene_theme(plot->scene)->background;
  for (guint row = 1; area.height / rows >= 6 && row < rows; row++)
    sl_scene_add_rect(plot->scene, (SlRect){area.x, area.y + area.height * row / rows - 0.5, area.width, 1},
                      ground);
  for (guint column = 1; area.width / columns >= 8 && column < columns; column++)
    sl_scene_add_rect(plot->scene,
                      (SlRect){area.x + area.width * column / columns - 0.5, area.y, 1, area.height}, ground);
}

static GStrv label_rows(const SlExcerpt *excerpt) {
  GStrv labels = g_new0(char *, excerpt->processes->len + 1);
  for (guint row = 0; row < excerpt->processes->len; row++)
    labels[row] = g_strdup_printf("%u", excerpt->trace->processes[sl_excerpt_process(excerpt, row)].number);
  return labels;
}

gboolean sl_panel_map_shows_clusters(const SlReport *report) {
  return !sl_options_get(report->request->options, "counter") &&
         sl_options_get_choice(report->request->options, "metric", sl_map_choices) == SL_MAP_CLUSTER;
}

SlAxis sl_panel_iteration_axis(const SlReport *report) {
  return (SlAxis){_("Iteration"), SL_UNIT_INDEX, report->excerpt->first - 0.5, report->excerpt->end - 0.5};
}

gboolean sl_panel_draw_map(const SlReport *report, SlScene *scene, SlRect area, SlAxis x, SlPlot *plot,
                           GError **error) {
  const SlExcerpt *excerpt = report->excerpt;
  Cells cells = {0};
  if (!choose_metric(&cells, report, error))
    return FALSE;
  cells.excerpt = sl_excerpt_ref(excerpt);
  guint columns = excerpt->end - excerpt->first, rows = excerpt->processes->len;
  g_autofree SlColour *colours = cells.choice == SL_MAP_CLUSTER ? colour_cells(report, scene, columns) : NULL;
  g_autofree double *values = colours ? NULL : value_cells(&cells, columns);
  guint32 first = report->trace->processes[sl_excerpt_process(excerpt, 0)].number;
  guint32 last = report->trace->processes[sl_excerpt_process(excerpt, rows - 1)].number;
  g_auto(GStrv) labels = last - first + 1 == rows ? NULL : label_rows(excerpt);
  SlHeatMap map = {
      .columns = columns,
      .rows = rows,
      .x = x,
      .y = {_("Process"), SL_UNIT_INDEX, first - 0.5, last + 0.5},
      .row_labels = (const char *const *)labels,
      .values = values,
      .scale = cells.scale,
      .merge = SL_MERGE_MEAN,
      .colours = colours,
      .describe = describe_cell,
      .data = g_memdup2(&cells, sizeof cells),
      .free_data = free_cells,
  };
  *plot = sl_heat_map_draw(&map, scene, area);
  if (colours)
    split_rows_by_share(report, plot);
  part_cells(plot, columns, rows);
  return TRUE;
}
