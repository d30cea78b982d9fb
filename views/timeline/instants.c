/* Marks the calls of no length, such as instant events, on rows that show few enough calls to tell apart. */
#include "views/timeline/layer.h"

enum { MOST_MARKS = 1000 };

static gpointer prepare(const SlRequest *request, GError **error) {
  return (gpointer)request->trace;
}

static gboolean is_instant(const SlTrace *trace, const SlLane *lane, guint64 index) {
  return sl_lane_is_enter(lane, index) && sl_lane_time(lane, index + 1) == sl_lane_time(lane, index) &&
         sl_lane_path(lane, index + 1) == trace->paths[sl_lane_path(lane, index)].parent;
}

static void add_mark(const SlTimelineCanvas *canvas, const SlThread *thread, guint64 index, SlRect box) {
  SlPoint corners[] = {
      {box.x, box.y}, {box.x + box.width, box.y}, {box.x + box.width / 2, box.y + box.height}};
  sl_scene_add_polygon(canvas->scene, corners, G_N_ELEMENTS(corners), sl_scene_theme(canvas->scene)->text);
  SlTicks time = sl_lane_time(thread->lanes, index);
  SlPlace place = sl_thread_place(canvas->trace, thread->index, sl_lane_path(thread->lanes, index),
                                  (SlRange){time, time});
  sl_scene_add_hit(canvas->scene, box, &place, sl_trace_path_region(canvas->trace, place.path)->name);
}

static void draw(gconstpointer data, const SlTimelineCanvas *canvas) {
  const double size = 0.6 * sl_scene_em(canvas->scene);
  const SlThread *thread;
  for (guint row = 0, n_marks = 0; (thread = sl_timeline_shown_thread(canvas, row)); row++) {
    const SlLane *lane = thread->lanes;
    SlRect band;
    if (!sl_timeline_band(canvas, thread, &band) || band.height < 2 * size)
      continue;
    guint64 first = sl_lane_seek(lane, canvas->grid.range.from),
            end = sl_lane_seek(lane, canvas->grid.range.to);
    double free_from = -G_MAXDOUBLE;
    for (guint64 i = first; end - first <= canvas->grid.n_columns && i < end && i + 1 < lane->n_changes;
         i++) {
      double x = sl_timeline_x(canvas, sl_lane_time(lane, i)) - size / 2;
      if (x < free_from || !is_instant(canvas->trace, lane, i))
        continue;
      if (n_marks++ == MOST_MARKS)
        return;
      add_mark(canvas, thread, i, (SlRect){x, band.y, size, size});
      free_from = x + size;
    }
  }
}

const SlTimelineLayer sl_instant_layer = {prepare, .draw = draw};
