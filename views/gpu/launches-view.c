/* The latency of launches, and the depth of each stream's queue. */
#include "analysis/gpu/queues.h"
#include "core/i18n.h"
#include "core/statistics.h"
#include "table/format.h"
#include "views/charts/caption.h"
#include "views/charts/frame.h"
#include "views/charts/palette.h"
#include "views/gpu/common.h"

enum { MOST_STREAMS_DRAWN = 6 };

static SlTable *tabulate(const SlRequest *request, GError **error) {
  static const SlColumn columns[] = {
      {"process", N_("Process"), SL_COLUMN_ID},
      {"thread", N_("Thread"), SL_COLUMN_ID},
      {"stream", N_("Stream"), SL_COLUMN_TEXT},
      {"launches", N_("Launches"), SL_COLUMN_COUNT},
      {"call_s", N_("Call"), SL_COLUMN_SECONDS},
      {"latency_s", N_("Latency"), SL_COLUMN_SECONDS},
      {"max_latency_s", N_("Max latency"), SL_COLUMN_SECONDS},
      {"unqueued_share", N_("Unqueued"), SL_COLUMN_FRACTION},
      {"unqueued_latency_s", N_("Their latency"), SL_COLUMN_SECONDS},
      {"short_share", N_("Short"), SL_COLUMN_FRACTION},
      {"mean_depth", N_("Mean depth"), SL_COLUMN_REAL},
      {"max_depth", N_("Max depth"), SL_COLUMN_COUNT},
  };
  const SlTrace *trace = request->trace;
  const SlKernels *kernels = sl_require_launches(request, error);
  if (!kernels)
    return NULL;
  g_autoptr(GArray) queues = sl_stream_queues(trace, kernels, request->filter);
  SlTable *table = sl_table_new(trace, columns, G_N_ELEMENTS(columns));
  for (guint i = 0; i < queues->len; i++) {
    const SlStreamQueue *queue = &g_array_index(queues, SlStreamQueue, i);
    const SlThread *stream = &trace->threads[queue->stream];
    SlPlace place = sl_kernel_place(trace, queue->latest);
    sl_table_add_row(table, &place);
    sl_table_put_integer(table, stream->process->number);
    sl_table_put_integer(table, stream->number);
    sl_table_put_text(table, stream->name);
    sl_table_put_integer(table, (gint64)queue->n_launches);
    sl_table_put_real(table, queue->median_call);
    sl_table_put_real(table, queue->median_latency);
    sl_table_put_real(table, sl_kernel_latency(trace, queue->latest));
    sl_table_put_real(table, sl_ratio((double)queue->n_unqueued, (double)queue->n_launches));
    sl_table_put_real(table, queue->median_unqueued_latency);
    sl_table_put_real(table, sl_ratio((double)queue->n_short, (double)queue->n_launches));
    sl_table_put_real(table, queue->mean_depth);
    sl_table_put_integer(table, queue->most_depth);
  }
  sl_table_add_note(table, "%s",
                    _("Times are medians. Unqueued work found its stream with nothing to do, and short work "
                      "took less time than its launch."));
  sl_table_sort(table, "launches", TRUE);
  return table;
}

typedef struct {
  const SlRequest *request;
  const SlKernels *kernels;
  const SlStreamQueue *queues;
  guint n_queues;
} Figure;

static void draw_depths(const Figure *figure, SlScene *scene, SlRect area) {
  g_autoptr(GPtrArray) depths = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
  SlAxis y = {_("Queue depth"), SL_UNIT_COUNT, 0, 1};
  SlRange range = sl_filter_range(figure->request->filter);
  for (guint i = 0; i < figure->n_queues; i++) {
    g_autoptr(GArray) levels = sl_queue_depths(figure->kernels, figure->queues[i].stream);
    g_ptr_array_add(depths, sl_level_points(figure->request->trace, levels, range, &y));
  }
  SlPlot plot = sl_plot_begin(scene, area, sl_request_time_axis(figure->request), sl_axis_rounded(y));
  for (guint i = depths->len; i-- > 0;) {
    const GArray *points = depths->pdata[i];
    sl_plot_add_line(&plot, (const SlPoint *)points->data, points->len, (SlStroke){sl_palette_category(i)});
  }
}

/* Each column of pixels leads to its launch with the most latency. */
static void add_hits(const SlPlot *plot, const SlTrace *trace, const SlKernel *const *latest, guint count) {
  for (guint i = 0; i < count; i++) {
    if (!latest[i])
      continue;
    g_autofree char *latency = sl_format_seconds(sl_kernel_latency(trace, latest[i]));
    g_autofree char *tooltip = g_strdup_printf(
        _("%s\nStarts %s after its launch\nAhead of it in the queue: %u"),
        sl_definitions_region(trace->definitions, latest[i]->region)->name, latency, latest[i]->queue_depth);
    SlPlace place = sl_kernel_place(trace, latest[i]);
    double width = plot->area.width / count;
    sl_scene_add_hit(plot->scene, (SlRect){plot->area.x + i * width, plot->area.y, width, plot->area.height},
                     &place, tooltip);
  }
}

static void draw_latencies(const Figure *figure, SlScene *scene, SlRect area) {
  enum { PIXELS_PER_HIT = 4 };
  const SlTrace *trace = figure->request->trace;
  const guint32 *starts = figure->kernels->thread_starts;
  g_autoptr(GArray) points = g_array_new(FALSE, FALSE, sizeof(SlPoint));
  g_autoptr(GArray) colours = g_array_new(FALSE, FALSE, sizeof(SlColour));
  guint n_hits = (guint)MAX(area.width / PIXELS_PER_HIT, 1);
  g_autofree const SlKernel **latest = g_new0(const SlKernel *, n_hits);
  SlAxis x = sl_request_time_axis(figure->request);
  SlAxis y = {_("Latency"), SL_UNIT_SECONDS, INFINITY, 0, .is_logarithmic = TRUE};
  for (guint i = 0; i < figure->n_queues; i++)
    for (guint32 at = starts[figure->queues[i].stream]; at < starts[figure->queues[i].stream + 1]; at++) {
      const SlKernel *kernel = &figure->kernels->kernels[at];
      double latency = sl_kernel_latency(trace, kernel);
      if (!(latency > 0) || !sl_launch_passes(trace, kernel, figure->request->filter))
        continue;
      SlPoint point = {sl_trace_moment(trace, kernel->launch->call.from), latency};
      g_array_append_val(points, point);
      g_array_append_vals(colours, (SlColour[]){sl_palette_category(i)}, 1);
      y.minimum = MIN(y.minimum, latency / 2);
      y.maximum = MAX(y.maximum, latency * 2);
      const SlKernel **hit =
          &latest[(guint)fmin(fmax(sl_axis_fraction(&x, point.x) * n_hits, 0), n_hits - 1)];
      if (!*hit || latency > sl_kernel_latency(trace, *hit))
        *hit = kernel;
    }
  if (points->len == 0) {
    sl_frame_add_message(scene, area, _("No work starts later than its launch."));
    return;
  }
  SlPlot plot = sl_plot_begin(scene, area, x, y);
  sl_plot_add_dots(&plot, (const SlPoint *)points->data, (const SlColour *)colours->data, points->len,
                   SL_TRANSPARENT);
  add_hits(&plot, trace, latest, n_hits);
}

static gboolean draw(const SlRequest *request, SlScene *scene, GError **error) {
  const SlTrace *trace = request->trace;
  const SlKernels *kernels = sl_require_launches(request, error);
  if (!kernels)
    return FALSE;
  g_autoptr(GArray) queues = sl_stream_queues(trace, kernels, request->filter);
  Figure figure = {request, kernels, (const SlStreamQueue *)queues->data,
                   MIN(queues->len, MOST_STREAMS_DRAWN)};
  g_autoptr(SlLegend) legend = sl_legend_new();
  for (guint i = 0; i < figure.n_queues; i++) {
    const SlThread *stream = &trace->threads[figure.queues[i].stream];
    g_autofree char *label = sl_label_in_run(trace, stream->process, stream->name);
    sl_legend_add(legend, label, sl_palette_category(i), SL_SWATCH_BOX);
  }
  g_autofree char *caption = sl_caption_of(trace, request->filter);
  SlRect area = sl_frame_draw(scene, _("Launch latency and queue depth"), caption, legend);
  if (queues->len == 0) {
    sl_frame_add_message(scene, area, _("Nothing is launched here."));
    return TRUE;
  }
  g_autofree char *note =
      g_strdup_printf(_("The %u streams with the most launches, of %u."), figure.n_queues, queues->len);
  if (figure.n_queues < queues->len)
    sl_frame_add_note(scene, &area, note);
  SlRect first = area, second = area;
  double gap = sl_scene_em(scene);
  if (area.width > 3 * area.height) {
    first.width = second.width = (area.width - gap) / 2;
    second.x += first.width + gap;
  } else {
    first.height = second.height = (area.height - gap) / 2;
    second.y += first.height + gap;
  }
  draw_latencies(&figure, scene, first);
  draw_depths(&figure, scene, second);
  return TRUE;
}

const SlView sl_launches_view = {
    .name = "launches",
    .title = N_("Launches"),
    .summary = N_("Launch latency and queue depth of each GPU stream"),
    .tabulate = tabulate,
    .draw = draw,
};
