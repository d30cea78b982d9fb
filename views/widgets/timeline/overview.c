/* Dragging the visible range moves it, dragging elsewhere marks a new one, and a click centres it. */
#include "views/widgets/timeline/timeline.h"

#include "core/i18n.h"
#include "views/widgets/timeline/scene-area.h"
#include "views/widgets/timeline/zoom.h"

enum { HEIGHT = 36, MARGIN = 6, GRIP = 4 };

#define SL_TYPE_OVERVIEW (sl_overview_get_type())
G_DECLARE_FINAL_TYPE(SlOverview, sl_overview, SL, OVERVIEW, GtkBox)

struct _SlOverview {
  GtkBox parent;
  SlSelection *selection;
  SlSceneArea *area;
  SlJob *job;
  gint64 last_step;
  SlRange start; /* The visible range as the drag began. */
  double start_x;
  SlTicks anchor; /* The end that stays in its place; SL_NO_TIME where both move. */
  gboolean has_moved;
};

G_DEFINE_FINAL_TYPE(SlOverview, sl_overview, GTK_TYPE_BOX)

typedef struct {
  SlTrace *trace;
  SlRange visible;
} Captured;

static gpointer capture(gpointer data) {
  SlOverview *self = data;
  const SlTrace *trace = sl_selection_trace(self->selection);
  return trace ? g_memdup2(&(Captured){sl_trace_ref(trace), sl_selection_visible(self->selection)},
                           sizeof(Captured))
               : NULL;
}

static const SlTimelinePicture *draw(gconstpointer data, const SlTimeOverlay *overlay, gboolean is_draft,
                                     SlScene *scene, SlJob *job) {
  const Captured *captured = data;
  sl_overview_draw(captured->trace, sl_activity_shares_peek(captured->trace), captured->visible, overlay,
                   scene);
  return NULL;
}

static void free_captured(gpointer captured) {
  sl_trace_unref(((Captured *)captured)->trace);
  g_free(captured);
}

static gpointer count_shares(gpointer trace, SlJob *job, GError **error) {
  return (gpointer)sl_activity_shares_get(trace, job, error);
}

static void show_shares(gpointer shares, const GError *error, gpointer data) {
  sl_scene_area_redraw(SL_OVERVIEW(data)->area);
}

static void on_changed(SlOverview *self, guint aspects) {
  static const SlJobSteps steps = {count_shares, (GDestroyNotify)sl_trace_unref, NULL, show_shares};
  const SlTrace *trace = sl_selection_trace(self->selection);
  if ((aspects & SL_ASPECT_TRACE) && trace && !trace->is_preview)
    sl_job_list_start(sl_selection_jobs(self->selection), &self->job, _("Summing up the run"), &steps,
                      sl_trace_ref(trace), self);
}

static SlGrid grid_of(SlOverview *self) {
  SlRange span = sl_selection_trace(self->selection)->span;
  return (SlGrid){{span.from, MAX(span.to, span.from + 1)},
                  (guint)MAX(gtk_widget_get_width(GTK_WIDGET(self->area)), 1)};
}

static SlTicks anchor_for(SlOverview *self, double x) {
  SlGrid grid = grid_of(self);
  SlRange visible = sl_selection_visible(self->selection);
  double left = sl_grid_position(grid, visible.from);
  double right = sl_grid_position(grid, visible.to);
  if (x < left - GRIP || x > right + GRIP || sl_range_length(visible) >= sl_range_length(grid.range))
    return sl_grid_time(grid, x);
  if (right - left < 4 * GRIP)
    return SL_NO_TIME;
  return x < left + GRIP ? visible.to : x > right - GRIP ? visible.from : SL_NO_TIME;
}

static void on_motion(SlOverview *self, double x, double y) {
  if (!sl_selection_trace(self->selection))
    return;
  SlTicks anchor = anchor_for(self, x);
  gboolean marks_anew = anchor == sl_grid_time(grid_of(self), x);
  gtk_widget_set_cursor_from_name(GTK_WIDGET(self), anchor == SL_NO_TIME ? "grab"
                                                    : marks_anew         ? "crosshair"
                                                                         : "ew-resize");
}

static void on_drag_begin(SlOverview *self, double x, double y, GtkGesture *gesture) {
  if (!sl_selection_trace(self->selection))
    return;
  self->start = sl_selection_visible(self->selection);
  self->start_x = x;
  self->anchor = anchor_for(self, x);
  self->has_moved = FALSE;
  sl_selection_remember_visible(self->selection);
}

static void shift_by(SlOverview *self, SlTicks shift) {
  sl_selection_set_visible(self->selection, (SlRange){self->start.from + shift, self->start.to + shift});
}

static void on_drag_update(SlOverview *self, double dx, double dy) {
  self->has_moved |= fabs(dx) >= GRIP;
  if (!self->has_moved || sl_range_length(self->start) == 0)
    return;
  SlGrid grid = grid_of(self);
  SlTicks time = sl_grid_time(grid, CLAMP(self->start_x + dx, 0, grid.n_columns));
  if (self->anchor == SL_NO_TIME)
    shift_by(self, time - sl_grid_time(grid, self->start_x));
  else if (time != self->anchor)
    sl_selection_set_visible(self->selection, (SlRange){MIN(time, self->anchor), MAX(time, self->anchor)});
}

static void on_drag_end(SlOverview *self, double dx, double dy) {
  if (!self->has_moved && sl_range_length(self->start) > 0)
    shift_by(self, sl_grid_time(grid_of(self), self->start_x) - self->start.from -
                       sl_range_length(self->start) / 2);
}

static gboolean on_scroll(SlOverview *self, double dx, double dy, GtkEventControllerScroll *scroll) {
  if (!sl_selection_trace(self->selection))
    return FALSE;
  sl_remember_before_step(self->selection, &self->last_step);
  sl_zoom_by_wheel(self->selection, scroll, dx, dy, 0.5);
  return TRUE;
}

GtkWidget *sl_overview_new(SlSelection *selection) {
  static const SlSceneSource source = {capture, draw, free_captured};
  SlOverview *self = g_object_new(SL_TYPE_OVERVIEW, "name", "overview", "margin-start", MARGIN, "margin-end",
                                  MARGIN, "margin-top", MARGIN, NULL);
  self->selection = g_object_ref(selection);
  self->area = sl_scene_area_new(selection, _("Overview of the whole run"), &source, self);
  GtkWidget *area = GTK_WIDGET(self->area);
  gtk_widget_set_size_request(area, -1, HEIGHT);
  gtk_box_append(GTK_BOX(self), area);
  gtk_widget_add_controller(area, g_object_connect(gtk_gesture_drag_new(), "swapped-signal::drag-begin",
                                                   on_drag_begin, self, "swapped-signal::drag-update",
                                                   on_drag_update, self, "swapped-signal::drag-end",
                                                   on_drag_end, self, NULL));
  gtk_widget_add_controller(area, g_object_connect(gtk_event_controller_motion_new(),
                                                   "swapped-signal::motion", on_motion, self, NULL));
  gtk_widget_add_controller(
      area, g_object_connect(gtk_event_controller_scroll_new(GTK_EVENT_CONTROLLER_SCROLL_BOTH_AXES),
                             "swapped-signal::scroll", on_scroll, self, NULL));
  g_signal_connect_object(selection, "changed", G_CALLBACK(on_changed), self, G_CONNECT_SWAPPED);
  on_changed(self, SL_ASPECT_TRACE);
  return GTK_WIDGET(self);
}

static void sl_overview_dispose(GObject *object) {
  SlOverview *self = SL_OVERVIEW(object);
  sl_job_abandon(&self->job);
  g_clear_object(&self->selection);
  G_OBJECT_CLASS(sl_overview_parent_class)->dispose(object);
}

static void sl_overview_class_init(SlOverviewClass *klass) {
  G_OBJECT_CLASS(klass)->dispose = sl_overview_dispose;
}

static void sl_overview_init(SlOverview *self) {}
