#include "analysis/comparison/scaling.h"
#include "core/error.h"
#include "core/i18n.h"
#include "table/format.h"
#include "views/charts/frame.h"
#include "views/charts/palette.h"
#include "views/charts/plot.h"
#include "views/comparison/runs.h"

#include <math.h>

enum { STRONG, WEAK };

static const SlChoice modes[] = {[STRONG] = {"strong", N_("Strong")}, [WEAK] = {"weak", N_("Weak")}, {NULL}};

static const SlOptionSpec options[] = {
    {"mode", N_("Scaling"), N_("Whether the problem stays the same or grows with the threads"),
     SL_OPTION_CHOICE, modes},
    SL_PHASE_OPTION,
    SL_LOOP_OPTION,
    {NULL},
};

typedef struct {
  SlColumn column;
  gsize offset;     /* Of its value in an SlScalingPoint. */
  gboolean is_part; /* Of the last factor before it that is none. */
} Factor;

#define FACTOR(name, title, field, is_part) \
  { {name, title, SL_COLUMN_FRACTION}, offsetof(SlScalingPoint, field), is_part }

static const Factor factors[] = {
    FACTOR("global", N_("Global"), global, FALSE),
    FACTOR("parallel", N_("Parallel"), efficiency.factors[SL_FACTOR_PARALLEL], FALSE),
    FACTOR("load_balance", N_("Load balance"), efficiency.factors[SL_FACTOR_LOAD_BALANCE], TRUE),
    FACTOR("communication", N_("Communication"), efficiency.factors[SL_FACTOR_COMMUNICATION], TRUE),
    FACTOR("serialisation", N_("Serialisation"), efficiency.factors[SL_FACTOR_SERIALISATION], TRUE),
    FACTOR("transfer", N_("Transfer"), efficiency.factors[SL_FACTOR_TRANSFER], TRUE),
    FACTOR("computation_scaling", N_("Computation"), computation, FALSE),
    FACTOR("instruction_scaling", N_("Instructions"), instruction_scaling, TRUE),
    FACTOR("ipc_scaling", N_("IPC"), ipc_scaling, TRUE),
    FACTOR("frequency_scaling", N_("Frequency"), frequency_scaling, TRUE),
};

typedef struct {
  GArray *runs, *array;
  const SlScalingPoint *points;
  guint count;
  gboolean is_weak;
} Series;

static void clear_series(Series *series) {
  g_clear_pointer(&series->runs, g_array_unref);
  g_clear_pointer(&series->array, g_array_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Series, clear_series)

static gboolean measure(Series *series, const SlRequest *request, GError **error) {
  if (sl_options_get(request->options, "cluster"))
    return sl_fail(error, SL_ERROR_USAGE,
                   _("Scaling is measured over one stretch of each run, not over a cluster."));
  series->is_weak = sl_options_get_choice(request->options, "mode", modes) == WEAK;
  if (!(series->runs = sl_request_runs(request, TRUE, error)))
    return FALSE;
  series->count = series->runs->len;
  series->array = sl_scaling_measure((const SlRun *)series->runs->data, series->count, series->is_weak,
                                     request->job, error);
  series->points = series->array ? (const SlScalingPoint *)series->array->data : NULL;
  return series->array != NULL;
}

static double value_of(const SlScalingPoint *point, const Factor *factor) {
  return G_STRUCT_MEMBER(double, point, factor->offset);
}

static const char *name_of(const Series *series, guint index) {
  return g_array_index(series->runs, SlRun, series->points[index].run).trace->name;
}

static SlTable *tabulate(const SlRequest *request, GError **error) {
  static const SlColumn columns[] = {
      {"run", N_("Run"), SL_COLUMN_TEXT},          {"processes", N_("Processes"), SL_COLUMN_COUNT},
      {"threads", N_("Threads"), SL_COLUMN_COUNT}, {"duration_s", N_("Duration"), SL_COLUMN_SECONDS},
      {"speedup", N_("Speed-up"), SL_COLUMN_REAL},
  };
  g_auto(Series) series = {0};
  if (!measure(&series, request, error))
    return NULL;
  SlTable *table = sl_table_new(NULL, columns, G_N_ELEMENTS(columns));
  for (guint i = 0; i < G_N_ELEMENTS(factors); i++)
    sl_table_add_column(table, &factors[i].column);
  for (guint run = 0; run < series.count; run++) {
    const SlScalingPoint *point = &series.points[run];
    sl_table_add_row(table, NULL);
    sl_table_put_text(table, name_of(&series, run));
    sl_table_put_integer(table, point->n_processes);
    sl_table_put_integer(table, point->n_threads);
    sl_table_put_real(table, point->seconds);
    sl_table_put_real(table, point->speedup);
    for (guint i = 0; i < G_N_ELEMENTS(factors); i++)
      sl_table_put_real(table, value_of(point, &factors[i]));
  }
  sl_table_add_note(table, series.is_weak ? _("Weak scaling, against %s.") : _("Strong scaling, against %s."),
                    name_of(&series, 0));
  return table;
}

/* Threads on a logarithmic axis, with a tick for each run. */
static SlPlot begin_panel(const Series *series, SlScene *scene, SlRect area, SlAxis y) {
  double em = sl_scene_em(scene), labelled = -INFINITY;
  SlAxis x = {_("Threads"), SL_UNIT_COUNT, series->points[0].n_threads / 1.2,
              series->points[series->count - 1].n_threads * 1.3, .is_logarithmic = TRUE};
  sl_rect_cut_top(&area, 0.6 * em);
  SlRect below = sl_rect_cut_bottom(&area, 3.2 * em);
  sl_rect_cut_left(&area, sl_axis_width(scene, &y, area.height));
  SlPlot plot = {scene, area, x, y};
  const SlTheme *theme = sl_scene_theme(scene);
  sl_axis_draw_left(scene, &y, area, TRUE);
  sl_scene_add_line(scene, (SlPoint){area.x, below.y}, (SlPoint){sl_rect_right(area), below.y},
                    (SlStroke){theme->axis});
  for (guint i = 0; i < series->count; i++) {
    g_autofree char *label = sl_format_count(series->points[i].n_threads);
    SlTextStyle style = {theme->dim_text, 0.92, SL_ALIGN_CENTRE};
    double at = sl_plot_x(&plot, series->points[i].n_threads);
    sl_scene_add_line(scene, (SlPoint){at, below.y}, (SlPoint){at, below.y + 0.3 * em},
                      (SlStroke){theme->axis});
    if (at - sl_scene_text_width(scene, label, style) / 2 > labelled)
      labelled = at + sl_scene_add_text(scene, (SlPoint){at, below.y + em}, label, style) / 2 + em / 2;
  }
  sl_scene_add_text(scene, (SlPoint){area.x + area.width / 2, below.y + 2.4 * em}, x.title,
                    (SlTextStyle){.align = SL_ALIGN_CENTRE});
  return plot;
}

static void draw_curve(const Series *series, const SlPlot *plot, const Factor *factor, SlStroke stroke) {
  g_autofree SlPoint *points = g_new(SlPoint, series->count);
  for (guint i = 0; i < series->count; i++)
    points[i] = (SlPoint){series->points[i].n_threads, value_of(&series->points[i], factor)};
  sl_plot_add_line(plot, points, series->count, stroke);
  double radius = (factor->is_part ? 0.16 : 0.25) * sl_scene_em(plot->scene);
  for (guint i = 0; i < series->count; i++) {
    if (isnan(points[i].y))
      continue;
    SlPoint centre = {sl_plot_x(plot, points[i].x), sl_plot_y(plot, points[i].y)};
    g_autofree char *value = sl_unit_format(plot->y.unit, points[i].y);
    g_autofree char *tooltip =
        g_strdup_printf("%s\n%s: %s", name_of(series, i), _(factor->column.title), value);
    sl_scene_add_dot(plot->scene, centre, radius, stroke.colour);
    sl_scene_add_hit(plot->scene, sl_rect_inset((SlRect){centre.x, centre.y}, -5, -5), NULL, tooltip);
  }
}

static void draw_speedup(const Series *series, SlScene *scene, SlRect area) {
  static const Factor measured = FACTOR("speedup", N_("Measured speed-up"), speedup, FALSE);
  static const Factor ideal = FACTOR("ideal", N_("Ideal speed-up"), ideal_speedup, TRUE);
  SlAxis y = {series->is_weak ? _("Scaled speed-up") : _("Speed-up"), SL_UNIT_PLAIN, 1, 1,
              .is_logarithmic = TRUE};
  for (guint i = 0; i < series->count; i++) {
    y.minimum = series->points[i].speedup > 0 ? fmin(y.minimum, series->points[i].speedup) : y.minimum;
    y.maximum = fmax(y.maximum, fmax(series->points[i].speedup, series->points[i].ideal_speedup));
  }
  y.minimum /= 1.2;
  y.maximum *= 1.2;
  SlPlot plot = begin_panel(series, scene, area, y);
  draw_curve(series, &plot, &ideal, (SlStroke){sl_palette_category(SL_NONE), 1.2, TRUE});
  draw_curve(series, &plot, &measured, (SlStroke){sl_scene_theme(scene)->text, 2});
  double em = sl_scene_em(scene);
  for (guint i = 1; i < series->count && series->count * 3 * em < plot.area.width; i++) {
    const SlScalingPoint *point = &series->points[i];
    g_autofree char *label = sl_format_real(point->speedup);
    if (point->speedup > 0)
      sl_scene_add_text(
          scene, (SlPoint){sl_plot_x(&plot, point->n_threads), sl_plot_y(&plot, point->speedup) + 0.9 * em},
          label, (SlTextStyle){.size = 0.92});
  }
}

static void draw_factors(const Series *series, SlScene *scene, SlRect area) {
  SlAxis y = {_("Efficiency"), SL_UNIT_FRACTION, 0.9, 1};
  for (guint run = 0; run < series->count; run++)
    for (guint i = 0; i < G_N_ELEMENTS(factors); i++) {
      y.minimum = fmin(y.minimum, value_of(&series->points[run], &factors[i]));
      y.maximum = fmax(y.maximum, value_of(&series->points[run], &factors[i]));
    }
  SlPlot plot = begin_panel(series, scene, area, sl_axis_rounded(y));
  for (guint i = G_N_ELEMENTS(factors); i-- > 0;)
    draw_curve(series, &plot, &factors[i],
               (SlStroke){sl_palette_category(i), factors[i].is_part ? 1.1 : 2.4, factors[i].is_part});
}

static gboolean draw(const SlRequest *request, SlScene *scene, GError **error) {
  g_auto(Series) series = {0};
  if (!measure(&series, request, error))
    return FALSE;
  g_autoptr(SlLegend) legend = sl_legend_new();
  sl_legend_add(legend, _("Measured speed-up"), sl_scene_theme(scene)->text, SL_SWATCH_LINE);
  sl_legend_add(legend, _("Ideal speed-up"), sl_palette_category(SL_NONE), SL_SWATCH_LINE);
  for (guint i = 0; i < G_N_ELEMENTS(factors); i++)
    for (guint run = 0; run < series.count; run++)
      if (!isnan(value_of(&series.points[run], &factors[i])))
        sl_legend_add(legend, _(factors[i].column.title), sl_palette_category(i), SL_SWATCH_LINE);
  g_autofree char *subtitle =
      g_strdup_printf(_("%u runs, against %s · global = parallel × computation; their parts are dashed"),
                      series.count, name_of(&series, 0));
  SlRect area =
      sl_frame_draw(scene, series.is_weak ? _("Weak scaling") : _("Strong scaling"), subtitle, legend);
  draw_speedup(&series, scene, sl_rect_cut_left(&area, 0.42 * area.width));
  sl_rect_cut_left(&area, 1.5 * sl_scene_em(scene));
  draw_factors(&series, scene, area);
  return TRUE;
}

const SlView sl_scaling_view = {
    .name = "scaling",
    .title = N_("Scaling"),
    .summary = N_("Show how a program scales over several runs, in the POP factors"),
    .options = options,
    .compares_runs = TRUE,
    .tabulate = tabulate,
    .draw = draw,
};
