#include "app/window/window.h"

#include "analysis/findings/overview.h"
#include "app/window/controls/iteration-limit.h"
#include "app/window/header/adjust-popover.h"
#include "app/window/header/marks-popover.h"
#include "app/window/header/problems-button.h"
#include "app/window/importing/import-dialog.h"
#include "app/window/preferences.h"
#include "app/window/welcome.h"
#include "app/window/window-actions.h"
#include "app/window/workspace/job-bar.h"
#include "app/window/workspace/limit-bar.h"
#include "app/window/workspace/page-window.h"
#include "app/window/workspace/view-actions.h"
#include "core/error.h"
#include "core/i18n.h"

struct _SlWindow {
  AdwApplicationWindow parent;
  SlKeeper *keeper;
  AdwWindowTitle *title;
  AdwToastOverlay *toasts;
  GtkStack *stack;
  AdwStatusPage *failure;
  AdwBin *workspace, *limits, *jobs, *problems;
  GtkMenuButton *marks, *adjust;
  GtkWidget *status_bar, *navigation, *tools, *locate, *retry, *columns;
};

G_DEFINE_FINAL_TYPE(SlWindow, sl_window, ADW_TYPE_APPLICATION_WINDOW)

SlWindow *sl_window_new(GtkApplication *application) {
  return g_object_new(SL_TYPE_WINDOW, "application", application, NULL);
}

SlWindow *sl_window_of(GtkWidget *widget) {
  GtkWindow *window = GTK_WINDOW(gtk_widget_get_root(widget));
  while (window && !SL_IS_WINDOW(window))
    window = SL_IS_PAGE_WINDOW(window) ? sl_page_window_owner(SL_PAGE_WINDOW(window))
                                       : gtk_window_get_transient_for(window);
  return SL_WINDOW(window);
}

SlKeeper *sl_window_keeper(SlWindow *self) {
  return self->keeper;
}

SlDocument *sl_window_document(SlWindow *self) {
  return self->keeper ? sl_keeper_document(self->keeper) : NULL;
}

SlWorkspace *sl_window_workspace(SlWindow *self) {
  return SL_WORKSPACE(adw_bin_get_child(self->workspace));
}

void sl_window_notify(SlWindow *self, const char *message) {
  GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "label", message, "wrap", TRUE, "wrap-mode",
                                  PANGO_WRAP_WORD_CHAR, "max-width-chars", 90, NULL);
  adw_toast_overlay_add_toast(self->toasts, g_object_new(ADW_TYPE_TOAST, "custom-title", label, "priority",
                                                         ADW_TOAST_PRIORITY_HIGH, NULL));
}

static void show_title(SlWindow *self) {
  const SlTrace *trace = self->keeper ? sl_document_recorded(sl_window_document(self)) : NULL;
  g_autofree char *file = self->keeper ? g_filename_display_basename(sl_keeper_paths(self->keeper)[0]) : NULL;
  const char *name = trace && !sl_keeper_has_named_file(self->keeper) ? trace->name : file;
  g_autofree char *subtitle = trace ? sl_describe_run(trace) : g_strdup("");
  gtk_window_set_title(GTK_WINDOW(self), name ? name : "Slackline");
  adw_window_title_set_subtitle(self->title, subtitle);
}

static void show_failure(SlWindow *self, const GError *error) {
  gboolean is_cancelled = g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
  gboolean has_runs = sl_document_paths(sl_window_document(self)) != NULL;
  g_autofree char *description = g_markup_escape_text(error->message, -1);
  g_object_set(self->failure, "title", is_cancelled ? _("Cancelled") : _("Cannot Open This"), "icon-name",
               is_cancelled ? "process-stop-symbolic" : "dialog-warning-symbolic", "description", description,
               NULL);
  gboolean needs_mapping = g_error_matches(error, SL_ERROR, SL_ERROR_NEEDS_MAPPING);
  gtk_widget_set_visible(self->columns, needs_mapping);
  gtk_widget_set_visible(self->retry, has_runs && !needs_mapping);
  gtk_widget_set_visible(self->locate, !has_runs && g_error_matches(error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND));
}

static void build_workspace(SlWindow *self, SlDocument *document) {
  SlSelection *selection = sl_document_selection(document);
  SlWorkspace *workspace = sl_workspace_new(document);
  adw_bin_set_child(self->workspace, GTK_WIDGET(workspace));
  adw_bin_set_child(self->limits, sl_limit_bar_new(selection));
  gtk_menu_button_set_popover(self->marks, sl_marks_popover_new(selection));
  gtk_menu_button_set_popover(self->adjust, sl_adjust_popover_new(selection));
  g_autoptr(GSimpleActionGroup) actions = sl_view_actions_new(workspace, selection);
  gtk_widget_insert_action_group(GTK_WIDGET(self), "view", G_ACTION_GROUP(actions));
  gtk_stack_set_visible_child_name(self->stack, "workspace");
  if (!sl_workspace_shows_pages_only(workspace))
    sl_workspace_focus_timeline(workspace);
  sl_page_windows_follow(GTK_APPLICATION_WINDOW(self), document, G_ACTION_GROUP(actions));
}

static void show_state(SlWindow *self) {
  SlDocument *document = sl_window_document(self);
  const GError *error = document ? sl_document_error(document) : NULL;
  gboolean has_trace = document && !error && sl_selection_trace(sl_document_selection(document));
  if (has_trace && !sl_window_workspace(self))
    build_workspace(self, document);
  if (error)
    show_failure(self, error);
  if (document && sl_document_recorded(document))
    sl_preferences_add_recent(sl_keeper_paths(self->keeper));
  const char *page_without_trace = !document ? "welcome" : error ? "failure" : "opening";
  gtk_stack_set_visible_child_name(self->stack, has_trace ? "workspace" : page_without_trace);
  gtk_widget_set_visible(self->status_bar, document && !error);
  gtk_widget_set_visible(self->navigation, has_trace);
  gtk_widget_set_visible(self->tools, has_trace);
  show_title(self);
  sl_window_update_actions(self);
}

static void drop_trace(SlWindow *self) {
  if (!self->keeper)
    return;
  g_signal_handlers_disconnect_by_data(sl_window_document(self), self);
  sl_import_dialog_drop(self);
  sl_page_windows_drop(sl_document_selection(sl_window_document(self)));
  sl_keeper_close(self->keeper);
  gtk_window_set_focus(GTK_WINDOW(self), NULL);
  gtk_widget_insert_action_group(GTK_WIDGET(self), "view", NULL);
  gtk_menu_button_set_popover(self->marks, NULL);
  gtk_menu_button_set_popover(self->adjust, NULL);
  AdwBin *const bins[] = {self->workspace, self->limits, self->jobs, self->problems};
  for (guint i = 0; i < G_N_ELEMENTS(bins); i++)
    adw_bin_set_child(bins[i], NULL);
  sl_job_list_cancel(sl_selection_jobs(sl_document_selection(sl_window_document(self))));
  g_clear_object(&self->keeper);
}

void sl_window_close_trace(SlWindow *self) {
  drop_trace(self);
  show_state(self);
}

void sl_window_open(SlWindow *self, const char *const *paths, const SlOptions *open_options) {
  /* The arguments may belong to the trace that is dropped. */
  SlKeeper *keeper = sl_keeper_new(paths, open_options);
  drop_trace(self);
  self->keeper = keeper;
  SlDocument *document = sl_window_document(self);
  SlSelection *selection = sl_document_selection(document);
  sl_iteration_limit_follow(document);
  sl_import_dialog_follow(self);
  adw_bin_set_child(self->jobs, sl_job_bar_new(sl_selection_jobs(selection)));
  adw_bin_set_child(self->problems, sl_problems_button_new(selection));
  g_signal_connect_swapped(document, "state-changed", G_CALLBACK(show_state), self);
  g_signal_connect_swapped(document, "notice", G_CALLBACK(sl_window_notify), self);
  show_state(self);
}

static void sl_window_dispose(GObject *object) {
  drop_trace(SL_WINDOW(object));
  G_OBJECT_CLASS(sl_window_parent_class)->dispose(object);
}

static gboolean sl_window_close_request(GtkWindow *window) {
  sl_preferences_keep_size(window);
  drop_trace(SL_WINDOW(window));
  return GTK_WINDOW_CLASS(sl_window_parent_class)->close_request(window);
}

static void sl_window_class_init(SlWindowClass *klass) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
  G_OBJECT_CLASS(klass)->dispose = sl_window_dispose;
  GTK_WINDOW_CLASS(klass)->close_request = sl_window_close_request;
  g_type_ensure(SL_TYPE_WELCOME);
  gtk_widget_class_set_template_from_resource(widget_class, "/org/slackline/Slackline/ui/window.ui");
  gtk_widget_class_bind_template_child(widget_class, SlWindow, title);
  gtk_widget_class_bind_template_child(widget_class, SlWindow, toasts);
  gtk_widget_class_bind_template_child(widget_class, SlWindow, stack);
  gtk_widget_class_bind_template_child(widget_class, SlWindow, failure);
  gtk_widget_class_bind_template_child(widget_class, SlWindow, workspace);
  gtk_widget_class_bind_template_child(widget_class, SlWindow, limits);
  gtk_widget_class_bind_template_child(widget_class, SlWindow, jobs);
  gtk_widget_class_bind_template_child(widget_class, SlWindow, problems);
  gtk_widget_class_bind_template_child(widget_class, SlWindow, marks);
  gtk_widget_class_bind_template_child(widget_class, SlWindow, adjust);
  gtk_widget_class_bind_template_child(widget_class, SlWindow, status_bar);
  gtk_widget_class_bind_template_child(widget_class, SlWindow, navigation);
  gtk_widget_class_bind_template_child(widget_class, SlWindow, tools);
  gtk_widget_class_bind_template_child(widget_class, SlWindow, locate);
  gtk_widget_class_bind_template_child(widget_class, SlWindow, retry);
  gtk_widget_class_bind_template_child(widget_class, SlWindow, columns);
}

static void sl_window_init(SlWindow *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
  sl_preferences_apply_size(GTK_WINDOW(self));
  sl_window_add_actions(self);
  show_state(self);
}
