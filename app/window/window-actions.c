#include "app/window/window-actions.h"

#include "app/project/project-file.h"
#include "app/window/application.h"
#include "app/window/exporting/export-dialog.h"
#include "app/window/exporting/table-export.h"
#include "app/window/findings/findings.h"
#include "app/window/header/marks-popover.h"
#include "app/window/importing/import-dialog.h"
#include "app/window/importing/part-dialog.h"
#include "app/window/workspace/page-window.h"
#include "core/i18n.h"
#include "store/cache/cache.h"
#include "table/format.h"
#include "views/widgets/controls/file-choice.h"

static SlSelection *selection_of(SlWindow *window) {
  return sl_document_selection(sl_window_document(window));
}

static void open_chosen(GtkWidget *window, const char *const *paths) {
  sl_open_in_window(SL_WINDOW(window), paths, NULL);
}

static void open_files(GSimpleAction *action, GVariant *none, gpointer window) {
  sl_choose_files(window, SL_CHOOSE_FILES, _("Open a Trace or a Project"), NULL, open_chosen);
}

static void open_folder(GSimpleAction *action, GVariant *none, gpointer window) {
  sl_choose_files(window, SL_CHOOSE_FOLDER, _("Open the Folder of a Trace"), NULL, open_chosen);
}

static void open_paths(GSimpleAction *action, GVariant *list, gpointer window) {
  g_auto(GStrv) paths = g_variant_dup_bytestring_array(list, NULL);
  if (paths[0])
    open_chosen(window, (const char *const *)paths);
}

static void open_part(GSimpleAction *action, GVariant *none, gpointer window) {
  sl_part_dialog_show(window);
}

static void choose_columns(GSimpleAction *action, GVariant *none, gpointer window) {
  sl_import_dialog_show(window);
}

static void reload(GSimpleAction *action, GVariant *none, gpointer window) {
  sl_document_reload(sl_window_document(window));
}

static void relocate(GtkWidget *window, const char *const *paths) {
  if (sl_window_keeper(SL_WINDOW(window)))
    sl_keeper_relocate(sl_window_keeper(SL_WINDOW(window)), paths);
}

static void locate(GSimpleAction *action, GVariant *is_folder, gpointer window) {
  sl_choose_files(window, g_variant_get_boolean(is_folder) ? SL_CHOOSE_FOLDER : SL_CHOOSE_FILES,
                  _("Locate the Trace"), NULL, relocate);
}

static void save_chosen(GtkWidget *window, const char *const *paths) {
  if (sl_window_keeper(SL_WINDOW(window)))
    sl_keeper_save_as(sl_window_keeper(SL_WINDOW(window)), paths[0]);
}

static void save_project(GSimpleAction *action, GVariant *none, gpointer window) {
  g_autofree char *name =
      g_strconcat(sl_selection_trace(selection_of(window))->name, SL_PROJECT_SUFFIX, NULL);
  sl_choose_files(window, SL_CHOOSE_NEW_FILE, _("Save the Project"), name, save_chosen);
}

static void save_report(GSimpleAction *action, GVariant *none, gpointer window) {
  sl_window_save_report(window);
}

static void close_trace(GSimpleAction *action, GVariant *none, gpointer window) {
  g_autoptr(GList) windows = sl_trace_windows(gtk_window_get_application(window));
  if (sl_page_window_in_use())
    gtk_window_close(GTK_WINDOW(sl_page_window_in_use()));
  else if (sl_window_keeper(window) && !windows->next)
    sl_window_close_trace(window);
  else
    gtk_window_close(window);
}

static SlViewPane *shown_pane(SlWindow *window) {
  return sl_workspace_pane(sl_window_workspace(window));
}

static void export_page(GSimpleAction *action, GVariant *none, gpointer window) {
  SlViewPane *pane = shown_pane(window);
  sl_export_dialog_show(window, pane ? sl_view_pane_spec(pane)->view : "timeline");
}

static void export_figure(GSimpleAction *action, GVariant *none, gpointer window) {
  if (sl_workspace_is_at_timeline(sl_window_workspace(window)))
    sl_export_dialog_show(window, "timeline");
  else
    export_page(action, none, window);
}

static void copy_table(GSimpleAction *action, GVariant *none, gpointer window) {
  sl_table_export_copy(window, shown_pane(window));
}

static void save_table(GSimpleAction *action, GVariant *none, gpointer window) {
  sl_table_export_save(window, shown_pane(window));
}

static void add_mark(GSimpleAction *action, GVariant *none, gpointer window) {
  sl_mark_dialog_show(window, selection_of(window), SL_NONE);
}

static void cancel_jobs(GSimpleAction *action, GVariant *none, gpointer window) {
  sl_job_list_cancel(sl_selection_jobs(selection_of(window)));
}

static gpointer empty_cache(gpointer none, SlJob *job, GError **error) {
  g_autofree char *size = sl_format_bytes((double)sl_cache_size());
  return sl_cache_clear(error) ? g_strdup_printf(_("Cleared the cache, which held %s."), size) : NULL;
}

static void report_cache(gpointer message, const GError *error, gpointer window) {
  sl_window_notify(window, error ? error->message : message);
  g_free(message);
}

static void abandon(gpointer job) {
  sl_job_abandon((SlJob **)&job);
}

static void clear_cache(GSimpleAction *action, GVariant *none, gpointer window) {
  static const SlJobSteps steps = {empty_cache, NULL, g_free, report_cache};
  SlJob *job = sl_job_new(_("Clearing the cache"));
  g_object_set_data_full(window, "cache-job", job, abandon);
  sl_job_start(job, &steps, NULL, window);
}

static gboolean on_drop(SlWindow *window, const GValue *value) {
  g_autoptr(GListStore) files = g_list_store_new(G_TYPE_FILE);
  for (GSList *file = g_value_get_boxed(value); file; file = file->next)
    g_list_store_append(files, file->data);
  g_auto(GStrv) paths = sl_local_paths(G_LIST_MODEL(files));
  if (paths[0])
    sl_open_in_window(window, (const char *const *)paths, NULL);
  return paths[0] != NULL;
}

void sl_window_add_actions(SlWindow *window) {
  static const GActionEntry entries[] = {
      {"open", open_files},
      {"open-folder", open_folder},
      {"open-paths", open_paths, "aay"},
      {"open-part", open_part},
      {"reload", reload},
      {"locate", locate, "b"},
      {"save-project", save_project},
      {"report", save_report},
      {"close", close_trace},
      {"export", export_figure},
      {"export-page", export_page},
      {"copy-table", copy_table},
      {"save-table", save_table},
      {"add-mark", add_mark},
      {"cancel", cancel_jobs},
      {"clear-cache", clear_cache},
      {"choose-columns", choose_columns},
  };
  g_action_map_add_action_entries(G_ACTION_MAP(window), entries, G_N_ELEMENTS(entries), window);
  GtkDropTarget *target = gtk_drop_target_new(GDK_TYPE_FILE_LIST, GDK_ACTION_COPY);
  g_signal_connect_swapped(target, "drop", G_CALLBACK(on_drop), window);
  gtk_widget_add_controller(GTK_WIDGET(window), GTK_EVENT_CONTROLLER(target));
}

static void enable(SlWindow *window, const char *action, gboolean is_enabled) {
  g_simple_action_set_enabled(G_SIMPLE_ACTION(g_action_map_lookup_action(G_ACTION_MAP(window), action)),
                              is_enabled);
}

void sl_window_update_actions(SlWindow *window) {
  static const char *const needing_trace[] = {"save-project", "report",     "export",  "export-page",
                                              "copy-table",   "save-table", "add-mark"};
  SlDocument *document = sl_window_document(window);
  for (guint i = 0; i < G_N_ELEMENTS(needing_trace); i++)
    enable(window, needing_trace[i], document && sl_document_recorded(document));
  enable(window, "reload", document && sl_document_paths(document));
  enable(window, "choose-columns", document && sl_document_paths(document));
  enable(window, "cancel", document != NULL);
}
