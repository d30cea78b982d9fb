/* The critical path, as a line through the rows. */
#include "analysis/causes/critical-path.h"
#include "core/i18n.h"
#include "views/causes/marker.h"
#include "views/timeline/layer.h"

/* With less room than this for each step between threads, the steps would hide the rows. */
enum { PIXELS_PER_STEP = 6 };

static gpointer prepare(const SlRequest *request, GError **error) {
  return sl_options_get(request->options, "critical-path")
             ? (gpointer)sl_critical_path_get(request->trace, request->job, error)
             : NULL;
}

/* Below the labels where there is room; just outside the area for a thread that is not shown. */
static double height_in(const SlTimelineCanvas *canvas, SlRect band) {
  if (band.height == 0)
    return band.y + (band.y <= canvas->area.y ? -4 : 4);
  return MAX(sl_band_middle(band), sl_rect_bottom(band) - 5);
}

/* Two points for each segment; of the segments that start within one pixel, only the last. */
static GArray *trace_line(const SlCriticalPath *path, const SlTimelineCanvas *canvas, SlSlice slice) {
  const SlPathSegment *segments = (const SlPathSegment *)path->segments->data;
  GArray *points = g_array_new(FALSE, FALSE, sizeof(SlPoint));
  for (guint32 first = slice.first, end; first < slice.end; first = end) {
    double left = sl_timeline_x(canvas, segments[first].range.from);
    end = SL_FIRST_WHERE(i, first + 1, slice.end, sl_timeline_x(canvas, segments[i].range.from) >= left + 1);
    SlRect band;
    sl_timeline_band(canvas, &canvas->trace->threads[segments[end - 1].thread], &band);
    double y = height_in(canvas, band);
    const SlPoint ends[] = {{left, y}, {sl_timeline_x(canvas, segments[end - 1].range.to), y}};
    g_array_append_vals(points, ends, 2);
  }
  return points;
}

static void draw(gconstpointer data, const SlTimelineCanvas *canvas) {
  g_autoptr(GArray) line = trace_line(data, canvas, sl_critical_path_within(data, canvas->grid.range));
  const SlPoint *points = (const SlPoint *)line->data;
  if (line->len > 0 && line->len * PIXELS_PER_STEP < 2 * canvas->area.width) {
    sl_scene_add_polyline(canvas->scene, points, line->len, (SlStroke){SL_MARKER_EDGE, 2.2});
    sl_scene_add_polyline(canvas->scene, points, line->len, sl_marker_stroke(1));
  }
  for (guint i = 0; i < line->len; i += 2)
    sl_scene_add_line(canvas->scene, points[i], points[i + 1], sl_marker_edge(3));
  for (guint i = 0; i < line->len; i += 2)
    sl_scene_add_line(canvas->scene, points[i], points[i + 1], sl_marker_stroke(3));
}

static void add_legend(gconstpointer data, const SlTimelineCanvas *canvas, SlLegend *legend) {
  sl_legend_add(legend, _("Critical path"), SL_MARKER_COLOUR, SL_SWATCH_LINE);
}

static void describe(gconstpointer data, const SlThread *thread, SlTicks time, GString *tooltip,
                     SlPlace *place) {
  const SlCriticalPath *path = data;
  SlSlice slice = sl_critical_path_within(path, (SlRange){time, time + 1});
  if (slice.first < slice.end &&
      g_array_index(path->segments, SlPathSegment, slice.first).thread == thread->index)
    g_string_append_printf(tooltip, "\n%s", _("On the critical path"));
}

const SlTimelineLayer sl_critical_path_layer = {
    .prepare = prepare, .draw = draw, .add_legend = add_legend, .describe = describe};
