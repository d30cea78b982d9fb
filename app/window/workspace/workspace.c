#include "app/window/workspace/workspace.h"

#include "app/window/workspace/divider.h"
#include "app/window/workspace/page-window.h"
#include "app/window/workspace/whereabouts.h"
#include "views/widgets/inspector/inspector.h"
#include "views/widgets/timeline/timeline.h"

enum { DEFAULT_TIMELINE_PERCENT = 55, DEFAULT_VIEWS_PERCENT = 75 };

struct _SlWorkspace {
  AdwBin parent;
  SlSelection *selection;
  SlDivider *rows, *columns;
  GtkWidget *last_used;
  GtkWidget *overview, *timeline, *pages, *inspector, *finding;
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

static void arrange(SlWorkspace *self) {
  gtk_widget_set_visible(self->timeline, !sl_workspace_shows_pages_only(self));
  gtk_widget_set_visible(self->overview, has_calls(self));
  gtk_widget_set_visible(self->inspector, sl_workspace_shows_inspector(self));
}

static void show_timeline(SlWorkspace *self) {
  sl_selection_set_option(self->selection, SL_SCOPE_WINDOW, "pages-only", "0");
}

static void on_revealed(SlWorkspace *self) {
  SlPlace focus = sl_selection_focus(self->selection);
  if (has_calls(self) &&
      (focus.range.from != SL_NO_TIME || focus.process != SL_NONE || focus.thread != SL_NONE))
    show_timeline(self);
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
  adw_bin_set_child(ADW_BIN(self->finding), GTK_WIDGET(sl_finding_bar_new(self->selection)));
  sl_note_whereabouts(self->timeline, &self->last_used);
  sl_note_whereabouts(self->pages, &self->last_used);
  sl_divider_follow(self->rows, self->selection, "timeline-percent", DEFAULT_TIMELINE_PERCENT);
  sl_divider_follow(self->columns, self->selection, "views-percent", DEFAULT_VIEWS_PERCENT);
  g_signal_connect_object(self->selection, "changed", G_CALLBACK(arrange), self, G_CONNECT_SWAPPED);
  g_signal_connect_object(self->selection, "revealed", G_CALLBACK(on_revealed), self, G_CONNECT_SWAPPED);
  arrange(self);
  return self;
}

SlPageBook *sl_workspace_pages(SlWorkspace *self) {
  return SL_PAGE_BOOK(content_of(self->pages));
}

SlSelection *sl_workspace_selection(SlWorkspace *self) {
  return self->selection;
}

SlFindingBar *sl_workspace_finding_bar(SlWorkspace *self) {
  return SL_FINDING_BAR(content_of(self->finding));
}

SlViewPane *sl_workspace_pane(SlWorkspace *self) {
  SlPageWindow *apart = sl_page_window_in_use();
  return apart ? sl_page_window_pane(apart) : sl_page_book_pane(sl_workspace_pages(self));
}

void sl_workspace_move_divider(SlWorkspace *self, int percent) {
  sl_divider_move(self->rows, percent);
}

void sl_workspace_raise(SlWorkspace *self) {
  SlPageWindow *apart = sl_page_window_in_use();
  if (apart && sl_page_window_owner(apart) == GTK_WINDOW(gtk_widget_get_root(GTK_WIDGET(self))))
    gtk_window_present(sl_page_window_owner(apart));
}

void sl_workspace_show_involved(SlWorkspace *self) {
  show_timeline(self);
  sl_timeline_show_involved(content_of(self->timeline));
}

void sl_workspace_focus_timeline(SlWorkspace *self) {
  sl_workspace_raise(self);
  show_timeline(self);
  gtk_widget_grab_focus(content_of(self->timeline));
}

void sl_workspace_start_search(SlWorkspace *self) {
  sl_workspace_raise(self);
  show_timeline(self);
  sl_timeline_start_search(content_of(self->timeline));
}

gboolean sl_workspace_is_at_timeline(SlWorkspace *self) {
  return self->last_used != self->pages && !sl_page_window_in_use() && !sl_workspace_shows_pages_only(self);
}

static void sl_workspace_dispose(GObject *object) {
  g_clear_object(&SL_WORKSPACE(object)->selection);
  G_OBJECT_CLASS(sl_workspace_parent_class)->dispose(object);
}

static void sl_workspace_class_init(SlWorkspaceClass *klass) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
  G_OBJECT_CLASS(klass)->dispose = sl_workspace_dispose;
  g_type_ensure(SL_TYPE_DIVIDER);
  gtk_widget_class_set_template_from_resource(widget_class, "/org/slackline/Slackline/ui/workspace.ui");
  gtk_widget_class_bind_template_child(widget_class, SlWorkspace, overview);
  gtk_widget_class_bind_template_child(widget_class, SlWorkspace, timeline);
  gtk_widget_class_bind_template_child(widget_class, SlWorkspace, pages);
  gtk_widget_class_bind_template_child(widget_class, SlWorkspace, inspector);
  gtk_widget_class_bind_template_child(widget_class, SlWorkspace, rows);
  gtk_widget_class_bind_template_child(widget_class, SlWorkspace, columns);
  gtk_widget_class_bind_template_child(widget_class, SlWorkspace, finding);
}

static void sl_workspace_init(SlWorkspace *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
}
