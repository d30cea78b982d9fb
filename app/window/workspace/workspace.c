#include "app/window/workspace/workspace.h"

#include "views/widgets/inspector/inspector.h"
#include "views/widgets/timeline/timeline.h"

enum { DEFAULT_TIMELINE_PERCENT = 52 };

struct _SlWorkspace {
  AdwBin parent;
  SlSelection *selection;
  gboolean was_in_pages, is_dividing;
  int divided_height;
  GtkWidget *overview, *timeline, *pages, *inspector, *rows;
};

G_DEFINE_FINAL_TYPE(SlWorkspace, sl_workspace, ADW_TYPE_BIN)

static const SlOptions *window_options(SlWorkspace *self) {
  return sl_selection_options(self->selection, SL_SCOPE_WINDOW);
}

static gboolean has_calls(SlWorkspace *self) {
  const SlTrace *trace = sl_selection_trace(self->selection);
  return !trace || trace->n_paths > 1 || trace->definitions->counters->len > 0;
}

gboolean sl_workspace_shows_pages_only(SlWorkspace *self) {
  return sl_options_get_integer(window_options(self), "pages-only", !has_calls(self)) != 0;
}

gboolean sl_workspace_shows_inspector(SlWorkspace *self) {
  return sl_options_get_integer(window_options(self), "inspector", has_calls(self)) != 0;
}

/* The divider is kept as a share of the height, so that it suits a window of any size. */
static void place_divider(SlWorkspace *self) {
  gint64 percent = sl_options_get_integer(window_options(self), "timeline-percent", DEFAULT_TIMELINE_PERCENT);
  self->is_dividing = TRUE;
  self->divided_height = gtk_widget_get_height(GTK_WIDGET(self));
  gtk_paned_set_position(GTK_PANED(self->rows), self->divided_height * (int)CLAMP(percent, 0, 100) / 100);
  self->is_dividing = FALSE;
}

static void keep_divider(SlWorkspace *self) {
  if (self->is_dividing || !self->divided_height)
    return;
  double share = (double)gtk_paned_get_position(GTK_PANED(self->rows)) / self->divided_height;
  g_autofree char *percent = g_strdup_printf("%.0f", share * 100);
  sl_selection_set_option(self->selection, SL_SCOPE_WINDOW, "timeline-percent", percent);
}

static void arrange(SlWorkspace *self) {
  gtk_widget_set_visible(self->timeline, !sl_workspace_shows_pages_only(self));
  gtk_widget_set_visible(self->overview, has_calls(self));
  gtk_widget_set_visible(self->inspector, sl_workspace_shows_inspector(self));
}

static void show_timeline(SlWorkspace *self) {
  sl_selection_set_option(self->selection, SL_SCOPE_WINDOW, "pages-only", "0");
}

static void on_revealed(SlWorkspace *self) {
  if (has_calls(self) && sl_selection_focus(self->selection).range.from != SL_NO_TIME)
    show_timeline(self);
}

static void note_whereabouts(SlWorkspace *self, GtkEventController *controller) {
  self->was_in_pages = gtk_event_controller_get_widget(controller) == self->pages;
}

static void on_pressed(GtkEventController *click, int n_presses, double x, double y, SlWorkspace *self) {
  note_whereabouts(self, click);
}

static void watch_whereabouts(SlWorkspace *self, GtkWidget *part) {
  GtkEventController *focus = gtk_event_controller_focus_new();
  g_signal_connect_swapped(focus, "enter", G_CALLBACK(note_whereabouts), self);
  gtk_widget_add_controller(part, focus);
  GtkEventController *click = GTK_EVENT_CONTROLLER(gtk_gesture_click_new());
  gtk_event_controller_set_propagation_phase(click, GTK_PHASE_CAPTURE);
  g_signal_connect(click, "pressed", G_CALLBACK(on_pressed), self);
  gtk_widget_add_controller(part, click);
}

static GtkWidget *content_of(GtkWidget *bin) {
  return adw_bin_get_child(ADW_BIN(bin));
}

SlWorkspace *sl_workspace_new(SlDocument *document) {
  SlWorkspace *self = g_object_new(SL_TYPE_WORKSPACE, NULL);
  self->selection = g_object_ref(sl_document_selection(document));
  adw_bin_set_child(ADW_BIN(self->overview), sl_overview_new(self->selection));
  adw_bin_set_child(ADW_BIN(self->timeline), sl_timeline_new(self->selection));
  adw_bin_set_child(ADW_BIN(self->pages), GTK_WIDGET(sl_page_book_new(document)));
  const char *const *paths = sl_document_paths(document);
  adw_bin_set_child(ADW_BIN(self->inspector), sl_inspector_new(self->selection, paths ? *paths : NULL));
  watch_whereabouts(self, self->timeline);
  watch_whereabouts(self, self->pages);
  g_signal_connect_object(self->selection, "changed", G_CALLBACK(arrange), self, G_CONNECT_SWAPPED);
  g_signal_connect_object(self->selection, "revealed", G_CALLBACK(on_revealed), self, G_CONNECT_SWAPPED);
  g_signal_connect_object(self->rows, "notify::position", G_CALLBACK(keep_divider), self, G_CONNECT_SWAPPED);
  arrange(self);
  return self;
}

SlPageBook *sl_workspace_pages(SlWorkspace *self) {
  return SL_PAGE_BOOK(content_of(self->pages));
}

void sl_workspace_focus_timeline(SlWorkspace *self) {
  show_timeline(self);
  gtk_widget_grab_focus(content_of(self->timeline));
}

void sl_workspace_start_search(SlWorkspace *self) {
  show_timeline(self);
  sl_timeline_start_search(content_of(self->timeline));
}

gboolean sl_workspace_is_at_timeline(SlWorkspace *self) {
  return !self->was_in_pages && !sl_workspace_shows_pages_only(self);
}

static void sl_workspace_size_allocate(GtkWidget *widget, int width, int height, int baseline) {
  SlWorkspace *self = SL_WORKSPACE(widget);
  if (height != self->divided_height)
    place_divider(self);
  self->is_dividing = TRUE;
  int least;
  gtk_widget_measure(content_of(widget), GTK_ORIENTATION_VERTICAL, width, &least, NULL, NULL, NULL);
  gtk_widget_allocate(content_of(widget), width, MAX(height, least), baseline, NULL);
  self->is_dividing = FALSE;
}

static void sl_workspace_measure(GtkWidget *widget, GtkOrientation orientation, int for_size, int *minimum,
                                 int *natural, int *minimum_baseline, int *natural_baseline) {
  gtk_widget_measure(content_of(widget), orientation, for_size, minimum, natural, NULL, NULL);
}

static void sl_workspace_dispose(GObject *object) {
  g_clear_object(&SL_WORKSPACE(object)->selection);
  G_OBJECT_CLASS(sl_workspace_parent_class)->dispose(object);
}

static void sl_workspace_class_init(SlWorkspaceClass *klass) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
  G_OBJECT_CLASS(klass)->dispose = sl_workspace_dispose;
  widget_class->measure = sl_workspace_measure;
  widget_class->size_allocate = sl_workspace_size_allocate;
  gtk_widget_class_set_template_from_resource(widget_class, "/org/slackline/Slackline/ui/workspace.ui");
  gtk_widget_class_bind_template_child(widget_class, SlWorkspace, overview);
  gtk_widget_class_bind_template_child(widget_class, SlWorkspace, timeline);
  gtk_widget_class_bind_template_child(widget_class, SlWorkspace, pages);
  gtk_widget_class_bind_template_child(widget_class, SlWorkspace, inspector);
  gtk_widget_class_bind_template_child(widget_class, SlWorkspace, rows);
}

static void sl_workspace_init(SlWorkspace *self) {
  gtk_widget_set_layout_manager(GTK_WIDGET(self), NULL);
  gtk_widget_init_template(GTK_WIDGET(self));
}
