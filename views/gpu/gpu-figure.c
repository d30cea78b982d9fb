/* The time of GPUs as stacked bars, and its course over the steps or the run. */
#include "core/i18n.h"
#include "core/statistics.h"
#include "table/format.h"
#include "views/charts/bars.h"
#include "views/charts/caption.h"
#include "views/charts/frame.h"
#include "views/charts/palette.h"
#include "views/charts/plot.h"
#include "views/gpu/common.h"

static double part_seconds(const SlTrace *trace, const SlGpuTime *time, SlGpuPart part) {
  return sl_trace_seconds(trace, sl_gpu_part(time, part));
}

static SlColour part_colour(const SlScene *scene, SlGpuPart part) {
  static const SlActivity activities[] = {SL_ACTIVITY_GPU_KERNEL, SL_ACTIVITY_USER, SL_ACTIVITY_CCL,
                                          SL_ACTIVITY_GPU_COPY};
  return part == SL_GPU_IDLING ? sl_palette_muted(scene) : sl_palette_activity(scene, activities[part]);
}

static void draw_bars(const SlRequest *request, const GArray *times, gboolean names_gpus, SlScene *scene,
                      SlRect area) {
  const SlTrace *trace = request->trace;
  g_autoptr(SlBars) bars = sl_bars_new(_("Time"), SL_UNIT_SECONDS);
  for (guint i = 0; i < times->len; i++) {
    const SlGpuTime *time = &g_array_index(times, SlGpuTime, i);
    g_autofree char *gpu = sl_gpu_label(trace, &trace->threads[time->stream]);
    g_autofree char *label = time->step == SL_NONE ? g_strdup(gpu)
                             : names_gpus          ? g_strdup_printf(_("%s, step %u"), gpu, time->step)
                                                   : g_strdup_printf(_("Step %u"), time->step);
    SlPlace place = sl_gpu_time_place(trace, time);
    sl_bars_add_row(bars, label, &place, NULL);
    for (SlGpuPart part = 0; part < SL_N_GPU_PARTS; part++)
      if (part_seconds(trace, time, part) > 0)
        sl_bars_add_part(bars, sl_gpu_part_title(part), part_seconds(trace, time, part),
                         part_colour(scene, part), FALSE);
    g_autofree char *share = sl_format_percent(sl_ratio((double)time->compute, (double)time->span));
    g_autofree char *caption = g_strdup_printf(_("%s computing"), share);
    sl_bars_set_caption(bars, caption);
  }
  sl_bars_draw(bars, scene, area);
}

/* The GPUs' times that have the same `step`, added up. */
typedef struct {
  guint32 first, count;
  double *values; /* SlGpuPart by part, each with `count`. */
  double *divisors;
  SlRange *ranges;
} Columns;

static void columns_clear(Columns *columns) {
  g_free(columns->values);
  g_free(columns->divisors);
  g_free(columns->ranges);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Columns, columns_clear)

/* As shares of the time, or else as means over the GPUs. */
static Columns add_up(const SlTrace *trace, const GArray *array, gboolean as_shares) {
  const SlGpuTime *times = (const SlGpuTime *)array->data;
  guint32 first = SL_NONE, end = 0;
  for (guint i = 0; i < array->len; i++) {
    first = MIN(first, times[i].step);
    end = MAX(end, times[i].step + 1);
  }
  gsize count = end - first;
  Columns columns = {first, (guint32)count, g_new0(double, count *SL_N_GPU_PARTS), g_new0(double, count),
                     g_new(SlRange, count)};
  for (gsize at = 0; at < count; at++)
    columns.ranges[at] = SL_NO_SPAN;
  for (guint i = 0; i < array->len; i++) {
    gsize at = times[i].step - first;
    for (SlGpuPart part = 0; part < SL_N_GPU_PARTS; part++)
      columns.values[part * count + at] += part_seconds(trace, &times[i], part);
    columns.divisors[at] += as_shares ? sl_trace_seconds(trace, times[i].span) : 1;
    columns.ranges[at] = sl_span_union(columns.ranges[at], times[i].range);
  }
  for (gsize i = 0; i < count * SL_N_GPU_PARTS; i++)
    columns.values[i] = columns.divisors[i % count] > 0 ? columns.values[i] / columns.divisors[i % count] : 0;
  return columns;
}

static double column_height(const Columns *columns, gsize at) {
  double height = 0;
  for (SlGpuPart part = 0; part < SL_N_GPU_PARTS; part++)
    height += columns->values[(gsize)part * columns->count + at];
  return height;
}

static void add_column_hits(const SlPlot *plot, const Columns *columns, const double *edges) {
  gsize stride = 1 + columns->count / (gsize)MAX(plot->area.width, 1);
  for (gsize at = 0; at < columns->count; at += stride) {
    if (columns->divisors[at] == 0)
      continue;
    g_autoptr(GString) tooltip = g_string_new(NULL);
    g_autofree char *moment = sl_format_moment(edges[at], edges[at + 1] - edges[at]);
    if (plot->x.unit == SL_UNIT_INDEX)
      g_string_printf(tooltip, _("Step %u"), columns->first + (guint32)at);
    else
      g_string_assign(tooltip, moment);
    for (SlGpuPart part = 0; part < SL_N_GPU_PARTS; part++) {
      double value = columns->values[(gsize)part * columns->count + at];
      g_autofree char *amount = sl_unit_format(plot->y.unit, value);
      if (value > 0)
        g_string_append_printf(tooltip, "\n%s: %s", sl_gpu_part_title(part), amount);
    }
    double left = sl_plot_x(plot, edges[at]),
           right = sl_plot_x(plot, edges[MIN(at + stride, columns->count)]);
    SlPlace place = sl_place_of_range(columns->ranges[at]);
    sl_scene_add_hit(plot->scene, (SlRect){left, plot->area.y, right - left, plot->area.height}, &place,
                     tooltip->str);
  }
}

/* The columns divide the x axis evenly. */
static void draw_columns(const Columns *columns, SlAxis x, SlAxis y, SlScene *scene, SlRect area) {
  g_autofree double *edges = g_new(double, columns->count + 1);
  for (guint32 at = 0; at <= columns->count; at++)
    edges[at] = x.minimum + (x.maximum - x.minimum) * at / columns->count;
  SlSeries series[SL_N_GPU_PARTS];
  for (SlGpuPart part = 0; part < SL_N_GPU_PARTS; part++)
    series[part] = (SlSeries){&columns->values[(gsize)part * columns->count], part_colour(scene, part)};
  SlPlot plot = sl_plot_begin(scene, area, x, y);
  sl_plot_add_stack(&plot, edges, columns->count, series, SL_N_GPU_PARTS);
  add_column_hits(&plot, columns, edges);
}

static void draw_steps(const SlTrace *trace, const GArray *times, gboolean has_several, SlScene *scene,
                       SlRect area) {
  g_auto(Columns) columns = add_up(trace, times, FALSE);
  SlAxis y = {has_several ? _("Mean over GPUs") : _("Time"), SL_UNIT_SECONDS};
  for (gsize at = 0; at < columns.count; at++)
    y.maximum = MAX(y.maximum, column_height(&columns, at));
  draw_columns(&columns,
               (SlAxis){_("Step"), SL_UNIT_INDEX, columns.first - 0.5, columns.first + columns.count - 0.5},
               sl_axis_rounded(y), scene, area);
}

static void draw_course(const SlRequest *request, const SlKernels *kernels, SlScene *scene, SlRect area) {
  enum { PIXELS_PER_PART = 4 };
  const SlTrace *trace = request->trace;
  SlRange range = sl_filter_range(request->filter);
  guint n_parts = (guint)MAX(1, MIN(area.width / PIXELS_PER_PART, (double)sl_range_length(range)));
  g_autoptr(GArray) times = sl_gpu_course(trace, kernels, request->filter, range, n_parts);
  g_auto(Columns) columns = add_up(trace, times, TRUE);
  draw_columns(&columns, sl_request_time_axis(request), (SlAxis){_("GPU time"), SL_UNIT_FRACTION, 0, 1},
               scene, area);
}

static SlLegend *make_legend(const SlTrace *trace, const GArray *times, const SlScene *scene) {
  SlLegend *legend = sl_legend_new();
  for (SlGpuPart part = 0; part < SL_N_GPU_PARTS; part++)
    for (guint i = 0; i < times->len; i++)
      if (part == SL_GPU_IDLING || part_seconds(trace, &g_array_index(times, SlGpuTime, i), part) > 0) {
        sl_legend_add(legend, sl_gpu_part_title(part), part_colour(scene, part), SL_SWATCH_BOX);
        break;
      }
  return legend;
}

void sl_draw_gpu_times(const SlRequest *request, const SlKernels *kernels, const GArray *times,
                       const SlLoop *loop, SlScene *scene) {
  g_autoptr(SlLegend) legend = make_legend(request->trace, times, scene);
  g_autofree char *caption = sl_caption_of(request->trace, request->filter);
  SlRect area =
      sl_frame_draw(scene, loop ? _("GPU time by step") : _("Where the GPUs' time goes"), caption, legend);
  if (times->len == 0) {
    sl_frame_add_message(scene, area, loop ? _("No step starts here.") : _("No GPU works here."));
    return;
  }
  const SlGpuTime *all = (const SlGpuTime *)times->data;
  gboolean has_several = all[0].gpu != all[times->len - 1].gpu;
  if (loop && times->len > sl_bars_capacity(scene, area)) {
    draw_steps(request->trace, times, has_several, scene, area);
    return;
  }
  double em = sl_scene_em(scene), for_bars = (2.0 * times->len + 4) * em;
  if (!loop && area.height - for_bars >= 7 * em && sl_range_length(sl_filter_range(request->filter)) > 0) {
    draw_course(request, kernels, scene,
                (SlRect){area.x, area.y + for_bars, area.width, area.height - for_bars});
    area.height = for_bars - em / 2;
  }
  draw_bars(request, times, has_several, scene, area);
}
