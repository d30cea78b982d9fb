#include "views/waits/process-chart.h"

#include "core/i18n.h"
#include "store/trace/names.h"
#include "table/format.h"
#include "views/charts/frame.h"
#include "views/charts/plot.h"
#include "views/waits/wording.h"

typedef struct {
  double sum, most;
  SlPlace place;
} Column;

/* Each process is a step of the stack, and so is the gap after it. */
struct SlProcessChart {
  const SlTrace *trace;
  guint n_series;
  gsize n_steps;
  double *seconds; /* Series by series. */
  Column *columns;
};

SlProcessChart *sl_process_chart_new(const SlTrace *trace, guint n_series) {
  SlProcessChart *chart = g_new(SlProcessChart, 1);
  gsize n_steps = 2 * (gsize)trace->n_processes - 1;
  *chart = (SlProcessChart){trace, n_series, n_steps, g_new0(double, n_steps *n_series),
                            g_new0(Column, trace->n_processes)};
  return chart;
}

void sl_process_chart_free(SlProcessChart *chart) {
  g_free(chart->seconds);
  g_free(chart->columns);
  g_free(chart);
}

void sl_process_chart_add(SlProcessChart *chart, guint series, double ticks, const SlPlace *place) {
  double seconds = ticks * sl_trace_seconds(chart->trace, 1);
  Column *column = &chart->columns[place->process];
  chart->seconds[series * chart->n_steps + 2 * (gsize)place->process] += seconds;
  column->sum += seconds;
  if (seconds > column->most) {
    column->most = seconds;
    column->place = *place;
  }
}

/* Columns that share a pixel have one hit, the highest's. */
static void add_hits(const SlProcessChart *chart, const SlPlot *plot, const char *title) {
  const SlProcess *processes = chart->trace->processes;
  for (guint32 first = 0, end; first < chart->trace->n_processes; first = end) {
    double left = sl_plot_x(plot, processes[first].number - 0.5);
    guint32 highest = first;
    for (end = first + 1;
         end < chart->trace->n_processes && sl_plot_x(plot, processes[end].number - 0.5) < left + 1; end++)
      if (chart->columns[end].sum > chart->columns[highest].sum)
        highest = end;
    if (chart->columns[highest].sum == 0)
      continue;
    g_autofree char *time = sl_format_seconds(chart->columns[highest].sum);
    g_autofree char *name = sl_process_label(&processes[highest]);
    g_autofree char *tooltip = g_strdup_printf("%s\n%s: %s", name, title, time);
    SlRect area = {left, plot->area.y, sl_plot_x(plot, processes[end - 1].number + 0.5) - left,
                   plot->area.height};
    sl_scene_add_hit(plot->scene, area, &chart->columns[highest].place, tooltip);
  }
}

void sl_process_chart_draw(const SlProcessChart *chart, const char *title, const SlColour *colours,
                           SlScene *scene, SlRect *area) {
  const SlTrace *trace = chart->trace;
  if (trace->n_processes < 2)
    return;
  SlRect panel = sl_rect_cut_right(area, area->width * 0.34);
  sl_rect_cut_right(area, 1.5 * sl_scene_em(scene));
  if (!sl_frame_is_low(scene)) {
    sl_frame_add_heading(scene, area, _("By call path"));
    sl_frame_add_heading(scene, &panel, _("By process"));
  }

  double half = trace->n_processes * 8.0 < panel.width ? 0.4 : 0.5, highest = 0;
  g_autofree double *edges = g_new(double, chart->n_steps + 1);
  for (gsize i = 0; i <= chart->n_steps; i++) {
    const SlProcess *process = &trace->processes[i / 2];
    edges[i] = process->number + (i % 2 ? half : -half);
    highest = MAX(highest, chart->columns[i / 2].sum);
  }
  g_autofree SlSeries *series = g_new(SlSeries, chart->n_series);
  for (guint i = 0; i < chart->n_series; i++)
    series[i] = (SlSeries){&chart->seconds[i * chart->n_steps], colours[i]};
  SlAxis x = {_("Process"), SL_UNIT_INDEX, trace->processes[0].number - 0.5,
              trace->processes[trace->n_processes - 1].number + 0.5};
  SlPlot plot = sl_plot_begin(scene, panel, x, sl_axis_rounded((SlAxis){title, SL_UNIT_SECONDS, 0, highest}));
  sl_plot_add_stack(&plot, edges, chart->n_steps, series, chart->n_series);
  add_hits(chart, &plot, title);
}
