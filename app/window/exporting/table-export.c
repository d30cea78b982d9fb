#include "app/window/exporting/table-export.h"

#include "app/window/exporting/saving.h"
#include "core/i18n.h"
#include "core/output-file.h"
#include "table/csv.h"
#include "views/widgets/controls/file-choice.h"

static gpointer make_csv(gpointer table, SlJob *job, GError **error) {
  return sl_table_to_csv(table);
}

static gboolean write_csv(gpointer table, const char *path, SlJob *job, GError **error) {
  g_autofree char *csv = make_csv(table, job, error);
  return sl_save_file(path, csv, strlen(csv), error);
}

static void finish_copying(gpointer csv, const GError *error, gpointer pane) {
  gdk_clipboard_set_text(gtk_widget_get_clipboard(pane), csv);
  sl_window_notify(sl_window_of(pane), _("Copied the table as CSV."));
  g_free(csv);
}

static gboolean has_table(SlWindow *window, SlViewPane *pane) {
  if (pane && sl_view_pane_table(pane))
    return TRUE;
  sl_window_notify(window, _("This page has no table now."));
  return FALSE;
}

/* Closing the trace, which alone destroys a pane, cancels all its jobs. */
void sl_table_export_copy(SlWindow *window, SlViewPane *pane) {
  static const SlJobSteps steps = {make_csv, (GDestroyNotify)sl_table_unref, g_free, finish_copying};
  g_autoptr(SlJob) job = NULL;
  if (has_table(window, pane))
    sl_job_list_start(sl_selection_jobs(sl_document_selection(sl_window_document(window))), &job,
                      _("Writing the table"), &steps, sl_table_ref(sl_view_pane_table(pane)), pane);
}

static void save_to(GtkWidget *pane, const char *const *paths) {
  SlWindow *window = sl_window_of(pane);
  if (has_table(window, SL_VIEW_PANE(pane)))
    sl_save_in_job(sl_window_document(window), _("Writing the table"), paths[0], write_csv,
                   sl_table_ref(sl_view_pane_table(SL_VIEW_PANE(pane))), (GDestroyNotify)sl_table_unref);
}

void sl_table_export_save(SlWindow *window, SlViewPane *pane) {
  if (!has_table(window, pane))
    return;
  g_autofree char *name = g_strconcat(sl_view_pane_spec(pane)->view, ".csv", NULL);
  sl_choose_files(GTK_WIDGET(pane), SL_CHOOSE_NEW_FILE, _("Save the Table"), name, save_to);
}
