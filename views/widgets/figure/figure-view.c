#include "views/widgets/figure/figure-view.h"

#include "core/i18n.h"
#include "views/scene/shapes.h"
#include "views/widgets/figure/picture-job.h"

enum { SMALLEST_SIDE = 32, LEAST_HEIGHT_WITH_TITLE = 300 };
static const char option_action[] = "option:";

struct _SlFigureView {
  GtkWidget parent;
  SlSelection *selection;
  SlViewTask *task;
  SlJob *job;
  SlPaintedScene *picture;
  SlSceneSettings settings; /* Of the newest layout. */
  char *region_colours;
  gboolean has_new_task;
};

G_DEFINE_FINAL_TYPE(SlFigureView, sl_figure_view, GTK_TYPE_WIDGET)

static guint picked_signal, option_picked_signal, finished_signal;

static void lay_out(SlFigureView *self);

static void show_picture(gpointer picture, const GError *error, gpointer data) {
  SlFigureView *self = data;
  g_clear_pointer(&self->picture, sl_painted_scene_free);
  self->picture = picture;
  g_autofree char *text = picture ? sl_scene_text(self->picture->scene) : g_strdup("");
  gtk_accessible_update_property(GTK_ACCESSIBLE(self), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                 _(self->task->view->title), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, text, -1);
  gtk_widget_queue_draw(GTK_WIDGET(self));
  if (!self->has_new_task)
    g_signal_emit(self, finished_signal, 0, error);
  lay_out(self);
}

static void lay_out(SlFigureView *self) {
  static const SlJobSteps steps = {SL_PICTURE_STEPS, show_picture};
  GtkWidget *widget = GTK_WIDGET(self);
  if (!self->task || !gtk_widget_get_width(widget) || !gtk_widget_get_mapped(widget))
    return;
  SlSceneSettings wanted = {.width = MAX(gtk_widget_get_width(widget), SMALLEST_SIDE),
                            .height = MAX(gtk_widget_get_height(widget), SMALLEST_SIDE),
                            .scale = gtk_widget_get_scale_factor(widget),
                            .is_dark = adw_style_manager_get_dark(adw_style_manager_get_default()),
                            .title = gtk_widget_get_height(widget) < LEAST_HEIGHT_WITH_TITLE ? "" : NULL,
                            .region_colours = sl_selection_region_colours(self->selection)};
  gboolean is_current = !self->has_new_task && wanted.width == self->settings.width &&
                        wanted.height == self->settings.height && wanted.scale == self->settings.scale &&
                        wanted.is_dark == self->settings.is_dark &&
                        g_strcmp0(wanted.region_colours, self->region_colours) == 0;
  if (is_current || (self->job && sl_job_is_running(self->job)))
    return;
  self->settings = wanted;
  g_free(self->region_colours);
  self->region_colours = g_strdup(wanted.region_colours);
  self->has_new_task = FALSE;
  sl_job_list_start(sl_selection_jobs(self->selection), &self->job, _(self->task->view->title), &steps,
                    sl_picture_input_new(self->task, &wanted), self);
}

void sl_figure_view_set_task(SlFigureView *self, const SlViewTask *task, gboolean interrupts) {
  g_clear_pointer(&self->task, sl_view_task_free);
  self->task = sl_view_task_copy(task);
  self->has_new_task = TRUE;
  if (interrupts)
    sl_job_abandon(&self->job);
  lay_out(self);
}

const SlScene *sl_figure_view_scene(SlFigureView *self) {
  return self->picture ? self->picture->scene : NULL;
}

static void sl_figure_view_size_allocate(GtkWidget *widget, int width, int height, int baseline) {
  lay_out(SL_FIGURE_VIEW(widget));
}

static void sl_figure_view_snapshot(GtkWidget *widget, GtkSnapshot *snapshot) {
  const SlPaintedScene *picture = SL_FIGURE_VIEW(widget)->picture;
  if (picture)
    sl_painted_scene_snapshot(picture, snapshot);
}

static gboolean find_hit(SlFigureView *self, double x, double y, SlHit *hit) {
  return self->picture && sl_scene_hit(self->picture->scene, (SlPoint){x, y}, hit);
}

static gboolean sets_option(const SlHit *hit) {
  return hit->action && g_str_has_prefix(hit->action, option_action) && strchr(hit->action, '=');
}

static gboolean leads_somewhere(const SlPlace *place) {
  return place->range.from != SL_NO_TIME || place->variable ||
         (place->process & place->thread & place->path & place->region & place->cluster) != SL_NONE;
}

static gboolean sl_figure_view_query_tooltip(GtkWidget *widget, int x, int y, gboolean by_keyboard,
                                             GtkTooltip *tooltip) {
  const SlPaintedScene *picture = SL_FIGURE_VIEW(widget)->picture;
  return picture && sl_painted_scene_fill_tooltip(picture, x, y, tooltip);
}

static void on_motion(SlFigureView *self, double x, double y) {
  g_auto(SlHit) hit = {0};
  gtk_widget_set_cursor_from_name(
      GTK_WIDGET(self),
      find_hit(self, x, y, &hit) && (sets_option(&hit) || leads_somewhere(&hit.place)) ? "pointer" : NULL);
}

static void on_click(SlFigureView *self, int n_presses, double x, double y) {
  g_auto(SlHit) hit = {0};
  if (!find_hit(self, x, y, &hit))
    return;
  if (sets_option(&hit)) {
    g_auto(GStrv) option = g_strsplit(hit.action + strlen(option_action), "=", 2);
    g_signal_emit(self, option_picked_signal, 0, option[0], option[1]);
  } else if (leads_somewhere(&hit.place)) {
    g_signal_emit(self, picked_signal, 0, &hit.place, TRUE);
  }
}

static void follow_colours(SlFigureView *self) {
  if (self->task && g_strcmp0(sl_selection_region_colours(self->selection), self->region_colours) != 0)
    lay_out(self);
}

GtkWidget *sl_figure_view_new(SlSelection *selection) {
  SlFigureView *self =
      g_object_new(SL_TYPE_FIGURE_VIEW, "has-tooltip", TRUE, "overflow", GTK_OVERFLOW_HIDDEN, NULL);
  self->selection = g_object_ref(selection);
  g_signal_connect_object(selection, "changed", G_CALLBACK(follow_colours), self, G_CONNECT_SWAPPED);
  return GTK_WIDGET(self);
}

static void sl_figure_view_dispose(GObject *object) {
  SlFigureView *self = SL_FIGURE_VIEW(object);
  sl_job_abandon(&self->job);
  g_clear_pointer(&self->task, sl_view_task_free);
  g_clear_pointer(&self->picture, sl_painted_scene_free);
  g_clear_object(&self->selection);
  g_clear_pointer(&self->region_colours, g_free);
  G_OBJECT_CLASS(sl_figure_view_parent_class)->dispose(object);
}

static void sl_figure_view_class_init(SlFigureViewClass *klass) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
  G_OBJECT_CLASS(klass)->dispose = sl_figure_view_dispose;
  widget_class->size_allocate = sl_figure_view_size_allocate;
  widget_class->snapshot = sl_figure_view_snapshot;
  widget_class->query_tooltip = sl_figure_view_query_tooltip;
  gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_IMG);
  picked_signal = g_signal_new("picked", SL_TYPE_FIGURE_VIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                               G_TYPE_NONE, 2, G_TYPE_POINTER, G_TYPE_BOOLEAN);
  option_picked_signal = g_signal_new("option-picked", SL_TYPE_FIGURE_VIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                      NULL, G_TYPE_NONE, 2, G_TYPE_STRING, G_TYPE_STRING);
  finished_signal = g_signal_new("finished", SL_TYPE_FIGURE_VIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                 G_TYPE_NONE, 1, G_TYPE_POINTER);
}

static void sl_figure_view_init(SlFigureView *self) {
  GtkEventController *motion = gtk_event_controller_motion_new();
  g_signal_connect_swapped(motion, "motion", G_CALLBACK(on_motion), self);
  gtk_widget_add_controller(GTK_WIDGET(self), motion);
  GtkGesture *click = gtk_gesture_click_new();
  g_signal_connect_swapped(click, "released", G_CALLBACK(on_click), self);
  gtk_widget_add_controller(GTK_WIDGET(self), GTK_EVENT_CONTROLLER(click));
  g_signal_connect_after(self, "map", G_CALLBACK(lay_out), NULL);
  g_signal_connect(self, "notify::scale-factor", G_CALLBACK(lay_out), NULL);
  g_signal_connect_object(adw_style_manager_get_default(), "notify::dark", G_CALLBACK(lay_out), self,
                          G_CONNECT_SWAPPED);
}
