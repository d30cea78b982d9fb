#include "views/widgets/controls/variable-list.h"

#include "core/i18n.h"
#include "views/catalog.h"
#include "views/widgets/pane/view-task.h"
#include "views/widgets/table/table-view.h"

enum { WIDTH = 290 };

struct _SlVariableList {
  AdwBin parent;
  SlSelection *selection;
  SlJob *job;
  GtkWidget *table;
  gboolean is_stale;
};

G_DEFINE_FINAL_TYPE(SlVariableList, sl_variable_list, ADW_TYPE_BIN)

static gpointer list_variables(gpointer task, SlJob *job, GError **error) {
  g_autoptr(SlTable) ranking = sl_view_task_tabulate(task, job, error);
  if (!ranking)
    return NULL;
  guint name = sl_table_find_column(ranking, "variable"), share = sl_table_find_column(ranking, "share");
  SlTable *list = sl_table_new(sl_table_trace(ranking), sl_table_column(ranking, name), 1);
  sl_table_add_column(list, sl_table_column(ranking, share));
  for (guint row = 0; row < sl_table_n_rows(ranking); row++) {
    SlCell cell = sl_table_cell(ranking, row, share);
    sl_table_add_row(list, sl_table_place(ranking, row));
    if (sl_table_is_tree(ranking))
      sl_table_set_parent(list, sl_table_parent(ranking, row));
    sl_table_put_text(list, sl_table_cell(ranking, row, name).text);
    if (cell.is_empty)
      sl_table_put_empty(list);
    else
      sl_table_put_real(list, cell.real);
  }
  return list;
}

static void mark_variable(SlVariableList *self) {
  SlPlace focus = sl_selection_focus(self->selection);
  sl_table_view_select(SL_TABLE_VIEW(self->table), &focus);
}

/* Where there are no variables, the view beside the list says why. */
static void show_list(gpointer result, const GError *error, gpointer data) {
  SlVariableList *self = data;
  g_autoptr(SlTable) list = result;
  gtk_widget_set_visible(self->table, list != NULL);
  if (!list)
    return;
  sl_table_view_set_table(SL_TABLE_VIEW(self->table), list);
  mark_variable(self);
}

static void compute(SlVariableList *self) {
  static const SlJobSteps steps = {list_variables, (GDestroyNotify)sl_view_task_free,
                                   (GDestroyNotify)sl_table_unref, show_list};
  const SlTrace *trace = sl_selection_trace(self->selection);
  if (!self->is_stale || !gtk_widget_get_mapped(GTK_WIDGET(self)) || !trace || trace->is_preview)
    return;
  self->is_stale = FALSE;
  sl_job_list_start(sl_selection_jobs(self->selection), &self->job, _("Variables"), &steps,
                    sl_view_task_new(sl_view_find("variables"), self->selection, SL_ASPECT_FILTER, NULL),
                    self);
}

static void on_selection_changed(SlVariableList *self, guint aspects) {
  self->is_stale |= (aspects & (SL_ASPECT_TRACE | SL_ASPECT_FILTER)) != 0;
  if (aspects & SL_ASPECT_VARIABLE)
    mark_variable(self);
  compute(self);
}

static void on_picked(SlVariableList *self, const SlPlace *place) {
  sl_selection_set_focus(self->selection, place);
}

GtkWidget *sl_variable_list_new(SlSelection *selection) {
  SlVariableList *self = g_object_new(SL_TYPE_VARIABLE_LIST, "hexpand", FALSE, NULL);
  self->selection = g_object_ref(selection);
  self->table = sl_table_view_new(sl_selection_jobs(selection));
  g_object_set(self->table, "width-request", WIDTH, "visible", FALSE, NULL);
  adw_bin_set_child(ADW_BIN(self), self->table);
  g_signal_connect_swapped(self->table, "picked", G_CALLBACK(on_picked), self);
  g_signal_connect_object(selection, "changed", G_CALLBACK(on_selection_changed), self, G_CONNECT_SWAPPED);
  g_signal_connect_after(self, "map", G_CALLBACK(compute), NULL);
  return GTK_WIDGET(self);
}

static void sl_variable_list_dispose(GObject *object) {
  SlVariableList *self = SL_VARIABLE_LIST(object);
  sl_job_abandon(&self->job);
  if (self->selection)
    g_signal_handlers_disconnect_by_data(self->selection, self);
  g_clear_object(&self->selection);
  G_OBJECT_CLASS(sl_variable_list_parent_class)->dispose(object);
}

static void sl_variable_list_class_init(SlVariableListClass *klass) {
  G_OBJECT_CLASS(klass)->dispose = sl_variable_list_dispose;
}

static void sl_variable_list_init(SlVariableList *self) {
  self->is_stale = TRUE;
}
