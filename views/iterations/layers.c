/* Two layers of the timeline: rows coloured by iteration cluster, and marks where iterations begin. */
#include "core/i18n.h"
#include "core/order.h"
#include "views/iterations/report.h"
#include "views/iterations/stretches.h"

enum { PIXELS_PER_MARK = 5, MOST_IN_LEGEND = 48 };

static const char *const followed[] = {"region", "loop", "clusters", NULL};

static gpointer prepare_colours(const SlRequest *request, GError **error) {
  return g_strcmp0(sl_options_get(request->options, "colour"), "cluster") == 0
             ? (gpointer)sl_iterations_get(request->trace, request->options, request->job, error)
             : NULL;
}

static void colour(gconstpointer data, const SlTimelineCanvas *canvas, const SlThread *thread,
                   SlColour *cells) {
  const SlIterations *iterations = data;
  const SlLoopRow *row = &iterations->loop->rows[thread->process->index];
  sl_stretches_colour(
      &(SlStretches){row->count, row->ranges, iterations->rows[thread->process->index].clusters, "cluster"},
      canvas, cells);
}

static void add_cluster_legend(gconstpointer data, const SlTimelineCanvas *canvas, SlLegend *legend) {
  const SlIterations *iterations = data;
  for (guint32 id = 0; id < MIN(iterations->n_clusters, MOST_IN_LEGEND); id++) {
    g_autofree char *label = sl_cluster_label(iterations, id);
    sl_stretches_add_to_legend(canvas, legend, "cluster", id, label);
  }
}

static void describe_cluster(gconstpointer data, const SlThread *thread, SlTicks time, GString *tooltip,
                             SlPlace *place) {
  guint32 iteration = 0, cluster = 0;
  if (!sl_iterations_at(data, thread->process, time, &iteration, &cluster))
    return;
  g_autofree char *label = sl_cluster_label(data, cluster);
  g_string_append_c(tooltip, '\n');
  g_string_append_printf(tooltip, _("Cluster %s"), label);
}

const SlTimelineLayer sl_cluster_layer = {
    .prepare = prepare_colours,
    .colouring = "cluster",
    .colour = colour,
    .add_legend = add_cluster_legend,
    .describe = describe_cluster,
    .followed_view = "iterations",
    .followed_options = followed,
};

static gpointer prepare_marks(const SlRequest *request, GError **error) {
  gboolean is_wanted = sl_options_get(request->options, "iterations") ||
                       g_strcmp0(sl_options_get(request->options, "colour"), "cluster") == 0;
  return is_wanted ? (gpointer)sl_loop_get(request->trace, request->options, request->job, error) : NULL;
}

/* The least of 1, 2, 5, 10, … that keeps every so-many-th of `count` iterations `room` apart. */
static guint32 round_stride(double count, double width, double room) {
  guint32 stride = 1;
  for (guint step = 0; stride * width < count * room && stride < G_MAXINT32 / 5; step++)
    stride = step % 3 == 1 ? stride / 2 * 5 : stride * 2;
  return stride;
}

static void draw_tag(SlScene *scene, SlPoint corner, const char *text) {
  SlTextStyle style = {.size = 0.85, .align = SL_ALIGN_CENTRE};
  double em = sl_scene_em(scene);
  SlRect tag = {corner.x, corner.y, sl_scene_text_width(scene, text, style) + 0.5 * em, 1.15 * em};
  sl_scene_add_rect(scene, tag, sl_colour_with_alpha(sl_scene_theme(scene)->background, 0.88));
  sl_scene_add_label(scene, tag, text, style);
}

static void mark_row(const SlTimelineCanvas *canvas, const SlLoopRow *row, SlRect band,
                     gboolean has_numbers) {
  guint32 first = sl_loop_row_seek(row, canvas->grid.range.from);
  guint32 end = SL_FIRST_WHERE(i, first, row->count, row->ranges[i].from >= canvas->grid.range.to);
  if (first == end)
    return;
  double width =
      MAX(1, sl_timeline_x(canvas, row->ranges[end - 1].to) - sl_timeline_x(canvas, row->ranges[first].from));

  guint32 number_stride = round_stride(end - first, width, 6 * sl_scene_em(canvas->scene));
  /* Unless there is room to mark all, only numbered ones are: the rest would be miscounted. */
  guint32 stride = (double)(end - first) * PIXELS_PER_MARK <= width ? 1 : number_stride;
  SlColour ink = sl_colour_with_alpha(sl_scene_theme(canvas->scene)->text, 0.6);
  for (guint32 i = (first + stride - 1) / stride * stride; i < end; i += stride)
    sl_scene_add_rect(canvas->scene,
                      (SlRect){sl_timeline_x(canvas, row->ranges[i].from) - 0.4, band.y, 0.8, band.height},
                      ink);
  for (guint32 i = (first + number_stride - 1) / number_stride * number_stride; has_numbers && i < end;
       i += number_stride) {
    g_autofree char *number = g_strdup_printf("%u", i);
    draw_tag(canvas->scene, (SlPoint){sl_timeline_x(canvas, row->ranges[i].from) + 0.4, band.y}, number);
  }
}

static void veil_phase(const SlTimelineCanvas *canvas, const SlLoop *loop, SlPhase phase) {
  SlRange range = sl_range_intersect(sl_loop_phase(canvas->trace, loop, phase), canvas->grid.range);
  SlRect box = canvas->area;
  box.x = sl_timeline_x(canvas, range.from);
  box.width = sl_timeline_x(canvas, range.to) - box.x;
  if (box.width <= 0)
    return;
  sl_scene_add_rect(canvas->scene, box,
                    sl_colour_with_alpha(sl_scene_theme(canvas->scene)->background, 0.45));
  if (box.width > 6 * sl_scene_em(canvas->scene))
    draw_tag(canvas->scene, (SlPoint){box.x, box.y}, _(sl_phase_choices[phase].title));
}

static void draw_marks(gconstpointer data, const SlTimelineCanvas *canvas) {
  const SlLoop *loop = data;
  veil_phase(canvas, loop, SL_PHASE_STARTUP);
  veil_phase(canvas, loop, SL_PHASE_SHUTDOWN);
  /* Rows too thin to tell apart take the marks of the row above them. */
  const SlLoopRow *row = NULL;
  SlRect run = {0}, band;
  gboolean is_first = TRUE;
  const SlThread *thread = NULL;
  for (guint i = 0; (thread = sl_timeline_shown_thread(canvas, i)); i++) {
    sl_timeline_band(canvas, thread, &band);
    const SlLoopRow *own = &loop->rows[thread->process->index];
    if (row && (own == row || run.height < PIXELS_PER_MARK)) {
      run.height = sl_rect_bottom(band) - run.y;
      continue;
    }
    if (row)
      mark_row(canvas, row, run, is_first);
    is_first &= !row || row->count == 0;
    row = own;
    run = band;
  }
  if (row)
    mark_row(canvas, row, run, is_first);
}

static void describe_iteration(gconstpointer data, const SlThread *thread, SlTicks time, GString *tooltip,
                               SlPlace *place) {
  const SlLoop *loop = data;
  guint32 iteration = sl_loop_row_at(&loop->rows[thread->process->index], time);
  if (iteration == SL_NONE)
    return;
  g_string_append_c(tooltip, '\n');
  g_string_append_printf(tooltip, _("Iteration %u of %s"), iteration, loop->title);
}

const SlTimelineLayer sl_iteration_marks_layer = {
    .prepare = prepare_marks,
    .draw = draw_marks,
    .describe = describe_iteration,
    .followed_view = "iterations",
    .followed_options = followed,
};
