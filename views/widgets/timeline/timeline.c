#include "views/widgets/timeline/timeline-private.h"

#include "core/i18n.h"
#include "views/widgets/controls/tab-order.h"

enum { LEAST_HEIGHT = 110 };

G_DEFINE_FINAL_TYPE(SlTimeline, sl_timeline, GTK_TYPE_BOX)

void sl_timeline_set(SlSelection *selection, const char *name, const char *value) {
  sl_selection_set_option(selection, sl_timeline_view.name, name, value);
}

const SlOptions *sl_timeline_settings(SlSelection *selection) {
  return sl_selection_options(selection, sl_timeline_view.name);
}

const SlTimelinePicture *sl_timeline_picture(SlTimeline *self) {
  const SlTimelinePicture *picture = sl_scene_area_picture(self->area);
  return picture && picture->model->trace == sl_selection_trace(self->selection) ? picture : NULL;
}

typedef struct {
  SlTimelineModel *model;
  SlViewport viewport;
  GArray *outliers; /* The viewport's. */
} Captured;

static gpointer capture(gpointer data) {
  SlTimeline *self = data;
  if (!self->model)
    return NULL;
  Captured captured = {sl_timeline_model_ref(self->model),
                       {sl_selection_visible(self->selection),
                        sl_row_window_of(sl_timeline_settings(self->selection)),
                        sl_selection_focus(self->selection), .is_on_screen = TRUE}};
  captured.viewport.focus.variable = NULL;
  const SlTimelinePicture *shown = sl_scene_area_picture(self->area);
  if (shown && shown->model->trace == self->model->trace)
    captured.viewport.outliers = captured.outliers = g_array_ref(shown->outliers);
  return g_memdup2(&captured, sizeof captured);
}

static const SlTimelinePicture *draw(gconstpointer data, const SlTimeOverlay *overlay, gboolean is_draft,
                                     SlScene *scene, SlJob *job) {
  const Captured *captured = data;
  SlViewport viewport = captured->viewport;
  viewport.is_draft = is_draft;
  return sl_timeline_draw_screen(captured->model, &viewport, overlay, scene, job);
}

static void free_captured(gpointer captured) {
  sl_timeline_model_unref(((Captured *)captured)->model);
  g_clear_pointer(&((Captured *)captured)->outliers, g_array_unref);
  g_free(captured);
}

typedef struct {
  SlTrace *trace;
  SlFilter *filter;
  SlOptions *options;
  SlPlace focus;
} Task;

static Task *new_task(SlTimeline *self) {
  Task task = {sl_trace_ref(sl_selection_trace(self->selection)),
               sl_selection_make_filter(self->selection, SL_ASPECT_THREADS | SL_ASPECT_WINDOWS),
               sl_options_copy(self->modelled), sl_selection_focus(self->selection)};
  task.focus.variable = g_strdup(task.focus.variable);
  return g_memdup2(&task, sizeof task);
}

static void free_task(Task *task) {
  sl_trace_unref(task->trace);
  sl_filter_unref(task->filter);
  sl_options_free(task->options);
  g_free((char *)task->focus.variable);
  g_free(task);
}

static gpointer make_model(const Task *task, SlModelEffort effort, SlJob *job, GError **error) {
  SlRequest request = {task->trace, task->filter, task->options, task->focus, .job = job};
  return sl_timeline_model_new(&request, effort, error);
}

static gpointer make_quick_model(gpointer task, SlJob *job, GError **error) {
  return make_model(task, SL_MODEL_AT_ONCE, job, error);
}

static gpointer make_full_model(gpointer task, SlJob *job, GError **error) {
  return make_model(task, SL_MODEL_LENIENT, job, error);
}

static void take_model(gpointer model, const GError *error, gpointer data) {
  SlTimeline *self = data;
  if (error) {
    gtk_label_set_text(GTK_LABEL(self->notes), error->message);
    return;
  }
  g_clear_pointer(&self->model, sl_timeline_model_unref);
  self->model = model;
  if (self->model->effort != SL_MODEL_AT_ONCE)
    sl_job_abandon(&self->quick_job);
  sl_scene_area_redraw(self->area);
}

/* Until the analyses are done, a model without them keeps the timeline usable. */
static void request_model(SlTimeline *self) {
  static const SlJobSteps quick = {make_quick_model, (GDestroyNotify)free_task,
                                   (GDestroyNotify)sl_timeline_model_unref, take_model};
  static const SlJobSteps full = {make_full_model, (GDestroyNotify)free_task,
                                  (GDestroyNotify)sl_timeline_model_unref, take_model};
  const SlTrace *trace = sl_selection_trace(self->selection);
  if (!trace)
    return;
  sl_job_abandon(&self->quick_job);
  if (!self->model || self->model->trace != trace || self->model->effort == SL_MODEL_AT_ONCE) {
    self->quick_job = sl_job_new("");
    sl_job_start(self->quick_job, &quick, new_task(self), self);
  }
  if (trace->is_preview)
    sl_job_abandon(&self->full_job);
  else
    sl_job_list_start(sl_selection_jobs(self->selection), &self->full_job, _("Preparing the timeline"), &full,
                      new_task(self), self);
}

static void copy_followed_options(SlTimeline *self) {
  for (const SlTimelineLayer *const *layer = sl_timeline_layers(); *layer; layer++)
    for (const char *const *name = (*layer)->followed_options; name && *name; name++)
      sl_timeline_set(self->selection, *name,
                      sl_options_get(sl_selection_options(self->selection, (*layer)->followed_view), *name));
}

/* TRUE if they have changed in more than which rows are in sight. */
static gboolean take_options(SlTimeline *self) {
  copy_followed_options(self);
  g_autoptr(SlOptions) old = self->modelled;
  self->modelled = sl_options_copy(sl_timeline_settings(self->selection));
  sl_options_set(self->modelled, "first-row", NULL);
  sl_options_set(self->modelled, "rows", NULL);
  return !old || !sl_options_equal(old, self->modelled);
}

static void on_changed(SlTimeline *self, guint aspects) {
  if ((aspects & SL_ASPECT_FOCUS) && !(aspects & SL_ASPECT_TRACE))
    sl_timeline_drop_left_message(self);
  gboolean has_new_options = (aspects & SL_ASPECT_OPTIONS) && take_options(self);
  if (has_new_options ||
      (aspects & (SL_ASPECT_TRACE | SL_ASPECT_THREADS | SL_ASPECT_WINDOWS | SL_ASPECT_FOCUS)))
    request_model(self);
}

static void on_revealed(SlTimeline *self) {
  const SlTrace *trace = sl_selection_trace(self->selection);
  SlPlace focus = sl_selection_focus(self->selection);
  if (trace && focus.thread < trace->n_threads)
    sl_timeline_show_thread(self, focus.thread);
  else if (trace && focus.process < trace->n_processes && trace->processes[focus.process].n_threads)
    sl_timeline_show_thread(self, trace->processes[focus.process].threads->index);
}

static void on_shown(SlTimeline *self) {
  const char *notes = sl_scene_area_picture(self->area)->notes->str;
  if (g_str_equal(notes, gtk_label_get_text(GTK_LABEL(self->notes))))
    return;
  gtk_label_set_text(GTK_LABEL(self->notes), notes);
  gtk_widget_set_tooltip_text(self->notes, *notes ? notes : NULL);
}

static void on_command(GtkWidget *widget, const char *action, GVariant *command) {
  sl_timeline_run(SL_TIMELINE(widget), g_variant_get_string(command, NULL));
}

GtkWidget *sl_timeline_new(SlSelection *selection) {
  static const SlSceneSource source = {capture, draw, free_captured};
  SlTimeline *self =
      g_object_new(SL_TYPE_TIMELINE, "orientation", GTK_ORIENTATION_VERTICAL, "name", "timeline", NULL);
  self->selection = g_object_ref(selection);
  self->area = sl_scene_area_new(selection, _("Timeline"), &source, self);
  g_object_set(self->area, "name", "timeline-rows", "vexpand", TRUE, "focusable", TRUE, "height-request",
               LEAST_HEIGHT, NULL);
  self->notes =
      g_object_new(GTK_TYPE_LABEL, "name", "timeline-notes", "ellipsize", PANGO_ELLIPSIZE_END, "hexpand",
                   TRUE, "xalign", 1.0F, "width-chars", 8, "max-width-chars", 8, "margin-end", 6,
                   "css-classes", (const char *[]){"dim-label", "caption", NULL}, NULL);
  self->search_bar = sl_search_bar_new(selection, GTK_WIDGET(self->area));
  self->legend_button = sl_timeline_legend_button_new(self);
  self->messages_button = sl_timeline_messages_button_new(self);
  self->anchor = SL_NONE;
  self->scrollbar = sl_timeline_scrollbar_new(self);
  GtkWidget *body = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 0);
  gtk_widget_add_css_class(body, "view");
  gtk_box_append(GTK_BOX(body), GTK_WIDGET(self->area));
  gtk_box_append(GTK_BOX(body), self->scrollbar);
  gtk_box_append(GTK_BOX(self), sl_timeline_toolbar_new(self));
  gtk_box_append(GTK_BOX(self), self->search_bar);
  gtk_box_append(GTK_BOX(self), body);
  sl_timeline_add_pointer_input(self);
  sl_timeline_add_key_input(self);

  g_signal_connect_swapped(self->area, "shown", G_CALLBACK(on_shown), self);
  g_signal_connect_object(selection, "changed", G_CALLBACK(on_changed), self, G_CONNECT_SWAPPED);
  g_signal_connect_object(selection, "revealed", G_CALLBACK(on_revealed), self, G_CONNECT_SWAPPED);
  on_changed(self, SL_ASPECT_OPTIONS | SL_ASPECT_TRACE);
  return GTK_WIDGET(self);
}

void sl_timeline_start_search(GtkWidget *timeline) {
  sl_search_bar_open(SL_TIMELINE(timeline)->search_bar);
}

void sl_timeline_show_involved(GtkWidget *timeline) {
  sl_timeline_run(SL_TIMELINE(timeline), "keep-involved:");
}

gboolean sl_timeline_is_settled(GtkWidget *timeline) {
  SlTimeline *self = SL_TIMELINE(timeline);
  return sl_timeline_picture(self) && sl_scene_area_is_settled(self->area) &&
         !(self->quick_job && sl_job_is_running(self->quick_job)) &&
         !(self->full_job && sl_job_is_running(self->full_job)) &&
         !(self->rows_job && sl_job_is_running(self->rows_job));
}

static gboolean sl_timeline_grab_focus(GtkWidget *widget) {
  return gtk_widget_grab_focus(GTK_WIDGET(SL_TIMELINE(widget)->area));
}

static void sl_timeline_dispose(GObject *object) {
  SlTimeline *self = SL_TIMELINE(object);
  sl_job_abandon(&self->quick_job);
  sl_job_abandon(&self->full_job);
  sl_job_abandon(&self->rows_job);
  G_OBJECT_CLASS(sl_timeline_parent_class)->dispose(object);
  g_clear_pointer(&self->model, sl_timeline_model_unref);
  g_clear_pointer(&self->modelled, sl_options_free);
  g_clear_pointer(&self->typed_rows, g_free);
  g_clear_object(&self->selection);
}

static void sl_timeline_class_init(SlTimelineClass *klass) {
  G_OBJECT_CLASS(klass)->dispose = sl_timeline_dispose;
  GTK_WIDGET_CLASS(klass)->grab_focus = sl_timeline_grab_focus;
  GTK_WIDGET_CLASS(klass)->focus = sl_focus_children;
  gtk_widget_class_install_action(GTK_WIDGET_CLASS(klass), "timeline.run", "s", on_command);
}

static void sl_timeline_init(SlTimeline *self) {}
