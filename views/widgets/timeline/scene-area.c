#include "views/widgets/timeline/scene-area.h"

#include "views/timeline/timeline.h"
#include "views/widgets/figure/painted-scene.h"

#include <adwaita.h>

enum { REST_MILLISECONDS = 150 };

typedef struct {
  const SlSceneSource *source;
  gpointer captured;
  SlScene *scene;
  SlRange selected;
  GArray *marks; /* SlTimeMark */
  GStringChunk *strings;
  gboolean is_draft;
} Order;

typedef struct {
  SlPaintedScene *painted;
  const SlTimelinePicture *picture;
} Frame;

struct _SlSceneArea {
  GtkWidget parent;
  SlSelection *selection;
  const SlSceneSource *source;
  gpointer owner;
  Frame *frame;
  SlJob *job;
  guint rest_timer;
  int width, height;
  gboolean is_stale, is_refining, is_dragging;
  SlRange dragged;
  double pointer_x;
};

G_DEFINE_FINAL_TYPE(SlSceneArea, sl_scene_area, GTK_TYPE_WIDGET)

static guint shown_signal;

static void free_order(gpointer data) {
  Order *order = data;
  order->source->free_captured(order->captured);
  sl_scene_unref(order->scene);
  g_array_unref(order->marks);
  g_string_chunk_free(order->strings);
  g_free(order);
}

static void free_frame(gpointer data) {
  sl_painted_scene_free(((Frame *)data)->painted);
  g_free(data);
}

static gpointer make_frame(gpointer data, SlJob *job, GError **error) {
  const Order *order = data;
  SlTimeOverlay overlay = {order->selected, (const SlTimeMark *)order->marks->data, order->marks->len};
  Frame frame = {.picture =
                     order->source->draw(order->captured, &overlay, order->is_draft, order->scene, job)};
  if (!sl_job_continue(job, error))
    return NULL;
  frame.painted = sl_painted_scene_new(order->scene);
  return g_memdup2(&frame, sizeof frame);
}

static Order *make_order(SlSceneArea *self, gpointer captured, gboolean is_draft) {
  SlSceneSettings settings = {
      .width = self->width,
      .height = self->height,
      .scale = gtk_widget_get_scale_factor(GTK_WIDGET(self)),
      .font_size = 13,
      .is_dark = adw_style_manager_get_dark(adw_style_manager_get_default()),
      .region_colours =
          sl_options_get(sl_selection_options(self->selection, sl_timeline_view.name), "region-colour"),
  };
  Order order = {self->source,
                 captured,
                 sl_scene_new(&settings),
                 self->dragged,
                 g_array_new(FALSE, FALSE, sizeof(SlTimeMark)),
                 g_string_chunk_new(256),
                 is_draft};
  if (!self->is_dragging && !sl_selection_range(self->selection, &order.selected))
    order.selected = (SlRange){0};
  const GArray *marks = sl_selection_marks(self->selection);
  for (guint i = 0; i < marks->len; i++) {
    const SlMark *mark = &g_array_index(marks, SlMark, i);
    SlTimeMark copy = {mark->range, g_string_chunk_insert(order.strings, mark->title),
                       g_string_chunk_insert(order.strings, mark->note)};
    g_array_append_val(order.marks, copy);
  }
  return g_memdup2(&order, sizeof order);
}

static void show_frame(gpointer frame, const GError *error, gpointer data);

/* Not in the list of jobs: a frame has no progress worth showing, and Cancel must not freeze the picture. */
static void start_frame(SlSceneArea *self, gboolean is_draft) {
  static const SlJobSteps steps = {make_frame, free_order, free_frame, show_frame};
  gpointer captured = self->width > 0 && self->height > 0 ? self->source->capture(self->owner) : NULL;
  if (!captured)
    return;
  self->is_stale = FALSE;
  self->is_refining = !is_draft;
  self->job = sl_job_new("");
  sl_job_start(self->job, &steps, make_order(self, captured, is_draft), self);
}

static void refine(gpointer data) {
  SlSceneArea *self = data;
  self->rest_timer = 0;
  start_frame(self, FALSE);
}

static void show_frame(gpointer frame, const GError *error, gpointer data) {
  SlSceneArea *self = data;
  g_clear_pointer(&self->job, sl_job_unref);
  g_clear_pointer(&self->frame, free_frame);
  self->frame = frame;
  gtk_widget_queue_draw(GTK_WIDGET(self));
  if (self->is_stale)
    start_frame(self, TRUE);
  else if (self->frame->picture && self->frame->picture->is_rough)
    self->rest_timer = g_timeout_add_once(REST_MILLISECONDS, refine, self);
  g_signal_emit(self, shown_signal, 0);
}

void sl_scene_area_redraw(SlSceneArea *self) {
  self->is_stale = TRUE;
  g_clear_handle_id(&self->rest_timer, g_source_remove);
  if (self->is_refining)
    sl_job_abandon(&self->job);
  if (!self->job && gtk_widget_get_mapped(GTK_WIDGET(self)))
    start_frame(self, TRUE);
}

gboolean sl_scene_area_is_settled(SlSceneArea *self) {
  return self->frame && !self->job && !self->is_stale && !self->rest_timer;
}

void sl_scene_area_set_dragged(SlSceneArea *self, const SlRange *range) {
  self->is_dragging = range != NULL;
  self->dragged = range ? *range : (SlRange){0};
  sl_scene_area_redraw(self);
}

void sl_scene_area_set_pointer(SlSceneArea *self, double x) {
  self->pointer_x = x;
  gtk_widget_queue_draw(GTK_WIDGET(self));
}

const SlScene *sl_scene_area_scene(SlSceneArea *self) {
  return self->frame ? self->frame->painted->scene : NULL;
}

const SlTimelinePicture *sl_scene_area_picture(SlSceneArea *self) {
  return self->frame ? self->frame->picture : NULL;
}

static void sl_scene_area_size_allocate(GtkWidget *widget, int width, int height, int baseline) {
  SlSceneArea *self = SL_SCENE_AREA(widget);
  gboolean is_new = width != self->width || height != self->height;
  self->width = width;
  self->height = height;
  if (is_new)
    sl_scene_area_redraw(self);
  for (GtkWidget *child = gtk_widget_get_first_child(widget); child;
       child = gtk_widget_get_next_sibling(child))
    gtk_popover_present(GTK_POPOVER(child));
}

static void sl_scene_area_snapshot(GtkWidget *widget, GtkSnapshot *snapshot) {
  const SlSceneArea *self = SL_SCENE_AREA(widget);
  if (!self->frame)
    return;
  sl_painted_scene_snapshot(self->frame->painted, snapshot);
  SlRect rows = self->frame->picture ? self->frame->picture->canvas.area : (SlRect){0};
  if (sl_rect_contains(rows, self->pointer_x, rows.y))
    gtk_snapshot_append_color(
        snapshot, &(GdkRGBA){0.5F, 0.5F, 0.5F, 0.7F},
        &GRAPHENE_RECT_INIT((float)floor(self->pointer_x), 0, 1, (float)sl_rect_bottom(rows)));
}

static gboolean sl_scene_area_query_tooltip(GtkWidget *widget, int x, int y, gboolean by_keyboard,
                                            GtkTooltip *tooltip) {
  SlSceneArea *self = SL_SCENE_AREA(widget);
  return self->frame && !self->is_dragging &&
         sl_painted_scene_fill_tooltip(self->frame->painted, x, y, tooltip);
}

static void on_changed(SlSceneArea *self, guint aspects) {
  sl_scene_area_redraw(self);
}

SlSceneArea *sl_scene_area_new(SlSelection *selection, const char *label, const SlSceneSource *source,
                               gpointer owner) {
  SlSceneArea *self = g_object_new(SL_TYPE_SCENE_AREA, "has-tooltip", TRUE, "overflow", GTK_OVERFLOW_HIDDEN,
                                   "hexpand", TRUE, NULL);
  self->selection = g_object_ref(selection);
  self->source = source;
  self->owner = owner;
  gtk_accessible_update_property(GTK_ACCESSIBLE(self), GTK_ACCESSIBLE_PROPERTY_LABEL, label, -1);
  g_signal_connect_object(selection, "changed", G_CALLBACK(on_changed), self, G_CONNECT_SWAPPED);
  return self;
}

static void sl_scene_area_dispose(GObject *object) {
  SlSceneArea *self = SL_SCENE_AREA(object);
  sl_job_abandon(&self->job);
  g_clear_handle_id(&self->rest_timer, g_source_remove);
  g_clear_pointer(&self->frame, free_frame);
  g_clear_object(&self->selection);
  for (GtkWidget *child; (child = gtk_widget_get_first_child(GTK_WIDGET(self)));)
    gtk_widget_unparent(child);
  G_OBJECT_CLASS(sl_scene_area_parent_class)->dispose(object);
}

static void sl_scene_area_class_init(SlSceneAreaClass *klass) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
  G_OBJECT_CLASS(klass)->dispose = sl_scene_area_dispose;
  widget_class->size_allocate = sl_scene_area_size_allocate;
  widget_class->snapshot = sl_scene_area_snapshot;
  widget_class->query_tooltip = sl_scene_area_query_tooltip;
  gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_IMG);
  shown_signal =
      g_signal_new("shown", SL_TYPE_SCENE_AREA, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void sl_scene_area_init(SlSceneArea *self) {
  g_signal_connect_after(self, "map", G_CALLBACK(sl_scene_area_redraw), NULL);
  g_signal_connect(self, "notify::scale-factor", G_CALLBACK(sl_scene_area_redraw), NULL);
  g_signal_connect_object(adw_style_manager_get_default(), "notify::dark", G_CALLBACK(sl_scene_area_redraw),
                          self, G_CONNECT_SWAPPED);
}
