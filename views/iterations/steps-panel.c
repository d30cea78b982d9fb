#include "core/i18n.h"
#include "table/format.h"
#include "views/charts/palette.h"
#include "views/iterations/panels.h"

#include <math.h>

enum { MOST_MARKS = 50 };

static SlColour colour_of_metric(const SlScene *scene, SlIterationMetric metric) {
  static const SlActivity activities[] = {SL_ACTIVITY_USER, SL_ACTIVITY_MPI, SL_ACTIVITY_OPENMP,
                                          SL_ACTIVITY_IO, SL_ACTIVITY_MEASUREMENT};
  return metric == SL_METRIC_WAITING ? sl_palette_muted(scene)
                                     : sl_palette_activity(scene, activities[metric]);
}

void sl_panel_add_steps_legend(const SlReport *report, const SlAnomalies *anomalies, const SlScene *scene,
                               SlLegend *legend) {
  for (guint metric = 0; metric < SL_N_TIME_METRICS; metric++) {
    double ticks = 0;
    for (guint32 cluster = 0; cluster < report->iterations->n_clusters; cluster++)
      ticks += report->excerpt->totals[cluster].times[metric];
    if (ticks > 0)
      sl_legend_add(legend, _(sl_metric_title(metric)), colour_of_metric(scene, metric),
                    metric == SL_METRIC_WAITING ? SL_SWATCH_HATCHED : SL_SWATCH_BOX);
  }
  if (anomalies->outliers->len > 0)
    sl_legend_add(legend, _("Outlier"), sl_scene_theme(scene)->text, SL_SWATCH_DOT);
}

typedef struct {
  SlPlot plot;
  guint32 first, count;
  SlStep *steps;
  double tick; /* In seconds. */
} Steps;

static void free_steps(gpointer data) {
  g_free(((Steps *)data)->steps);
  g_free(data);
}

static gboolean probe_step(gconstpointer data, SlPoint at, SlHit *hit) {
  const Steps *all = data;
  guint32 index = (guint32)MIN((at.x - all->plot.area.x) / all->plot.area.width * all->count, all->count - 1);
  const SlStep *step = &all->steps[index];
  if (step->n_processes == 0)
    return FALSE;
  g_autofree char *mean = sl_format_seconds(sl_step_mean(step) * all->tick);
  GString *text = g_string_new(NULL);
  g_string_printf(text, _("Iteration %u\nMean over processes: %s"), all->first + index, mean);
  for (guint metric = 0; metric < SL_N_TIME_METRICS; metric++) {
    g_autofree char *part = sl_format_seconds(step->mean_times[metric] * all->tick);
    if (step->mean_times[metric] > 0)
      g_string_append_printf(text, "\n%s: %s", _(sl_metric_title(metric)), part);
  }
  hit->tooltip = g_string_free(text, FALSE);
  hit->place.range = step->range;
  hit->area.x = sl_plot_x(&all->plot, all->first + index - 0.5);
  hit->area.width = all->plot.area.width / all->count;
  return TRUE;
}

/* Iterations that share a pixel are drawn as their mean, so that areas stay true. */
static void add_stack(const Steps *all) {
  guint64 n_columns = CLAMP((guint64)all->plot.area.width, 1, all->count);
  g_autofree double *edges = g_new(double, n_columns + 1);
  g_autofree double *values = g_new0(double, n_columns *SL_N_TIME_METRICS);
  edges[0] = all->first - 0.5;
  for (guint64 column = 0; column < n_columns; column++) {
    guint64 first = column * all->count / n_columns, end = (column + 1) * all->count / n_columns, present = 0;
    edges[column + 1] = edges[0] + (double)end;
    for (guint64 i = first; i < end; i++)
      present += all->steps[i].n_processes > 0;
    for (guint64 i = first; present > 0 && i < end; i++)
      for (guint metric = 0; metric < SL_N_TIME_METRICS; metric++)
        values[metric * n_columns + column] += all->steps[i].mean_times[metric] * all->tick / (double)present;
  }
  SlSeries series[SL_N_TIME_METRICS];
  for (guint metric = 0; metric < SL_N_TIME_METRICS; metric++)
    series[metric] = (SlSeries){values + metric * n_columns, colour_of_metric(all->plot.scene, metric),
                                metric == SL_METRIC_WAITING};
  sl_plot_add_stack(&all->plot, edges, n_columns, series, SL_N_TIME_METRICS);
}

static void mark_outliers(const Steps *all, const SlAnomalies *anomalies) {
  SlScene *scene = all->plot.scene;
  double radius = 0.2 * sl_scene_em(scene);
  for (guint i = 0; i < MIN(anomalies->outliers->len, MOST_MARKS); i++) {
    guint32 iteration = g_array_index(anomalies->outliers, SlOddIteration, i).iteration;
    double top = sl_plot_y(&all->plot, sl_step_mean(&all->steps[iteration - all->first]) * all->tick);
    sl_scene_add_dot(scene, (SlPoint){sl_plot_x(&all->plot, iteration), top - 2 * radius}, radius,
                     sl_scene_theme(scene)->text);
  }
}

static SlPlot begin_below(SlScene *scene, SlRect area, const SlPlot *above, SlAxis x, SlAxis y) {
  sl_rect_cut_top(&area, 0.6 * sl_scene_em(scene));
  sl_rect_cut_bottom(&area, sl_axis_height(scene, &x));
  SlPlot plot = {scene, {above->area.x, area.y, above->area.width, area.height}, x, y};
  sl_axis_draw_left(scene, &plot.y, plot.area, TRUE);
  sl_axis_draw_below(scene, &plot.x, plot.area, FALSE);
  return plot;
}

void sl_panel_draw_steps(const SlReport *report, const SlAnomalies *anomalies, SlScene *scene, SlRect area,
                         const SlPlot *above) {
  const SlExcerpt *excerpt = report->excerpt;
  Steps *all = g_new(Steps, 1);
  *all = (Steps){{0},
                 excerpt->first,
                 excerpt->end - excerpt->first,
                 sl_excerpt_steps(excerpt),
                 sl_trace_seconds(report->trace, 1)};
  double highest = 0;
  for (guint32 i = 0; i < all->count; i++)
    highest = fmax(highest, sl_step_mean(&all->steps[i]) * all->tick);
  SlAxis y = sl_axis_rounded((SlAxis){_("Mean time"), SL_UNIT_SECONDS, 0, highest});
  SlAxis x = sl_panel_iteration_axis(report);
  all->plot = above ? begin_below(scene, area, above, x, y) : sl_plot_begin(scene, area, x, y);
  add_stack(all);
  mark_outliers(all, anomalies);
  sl_scene_add_probe(scene, all->plot.area, probe_step, all, free_steps);
}
