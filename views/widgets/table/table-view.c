#include "views/widgets/table/table-view.h"

#include "core/i18n.h"
#include "views/widgets/controls/tab-order.h"
#include "views/widgets/table/cell-view.h"
#include "views/widgets/table/table-columns.h"

enum { SCROLLBAR_ROOM = 8 };

struct _SlTableView {
  AdwBin parent;
  SlJobList *jobs;
  SlJob *job;
  SlTable *table;
  char *filter;
  SlTableRows *rows;
  GtkSingleSelection *selected;
  GtkColumnView *view;
  GHashTable *cells;
  gboolean has_selected_key, is_updating;
  guint32 selected_key;
  SlPlace awaited; /* To be selected once the rows are in order. Owns its variable. */
  gboolean is_awaiting;
  guint fitting;
  gconstpointer focus_to_take; /* Who had the focus when it was asked for before there were rows. */
};

G_DEFINE_FINAL_TYPE(SlTableView, sl_table_view, ADW_TYPE_BIN)

static guint picked_signal, sorted_signal;

typedef struct {
  SlTable *table;
  SlRowQuery query;
} Ordering;

static gpointer order_rows(gpointer input, SlJob *job, GError **error) {
  Ordering *ordering = input;
  return sl_row_order_new(ordering->table, &ordering->query, job, error);
}

static void free_ordering(gpointer input) {
  Ordering *ordering = input;
  sl_table_unref(ordering->table);
  g_free((char *)ordering->query.text);
  g_free(ordering);
}

static void show_order(gpointer order, const GError *error, gpointer data) {
  SlTableView *self = data;
  sl_table_rows_set_order(self->rows, order);
  if (self->is_awaiting) {
    SlPlace place = self->awaited;
    sl_table_view_select(self, &place);
  }
}

static void reorder(SlTableView *self) {
  static const SlJobSteps steps = {order_rows, free_ordering, (GDestroyNotify)sl_row_order_free, show_order};
  if (!self->table || self->is_updating)
    return;
  Ordering *ordering = g_new(Ordering, 1);
  *ordering = (Ordering){sl_table_ref(self->table), sl_table_columns_order(self->view, self->table)};
  ordering->query.text = g_strdup(self->filter);
  sl_job_list_start(self->jobs, &self->job, _("Sorting"), &steps, ordering, self);
}

static void reorder_from_top(SlTableView *self) {
  gtk_adjustment_set_value(gtk_scrollable_get_vadjustment(GTK_SCROLLABLE(self->view)), 0);
  reorder(self);
}

static void fit_columns(gpointer data) {
  SlTableView *self = data;
  g_clear_handle_id(&self->fitting, g_source_remove);
  if (self->table)
    sl_table_columns_fit(self->view, self->table, gtk_widget_get_width(GTK_WIDGET(self)) - SCROLLBAR_ROOM);
}

/* Widths cannot change in the middle of an allocation. */
static void on_resized(SlTableView *self) {
  if (!self->fitting)
    self->fitting = g_idle_add_once(fit_columns, self);
}

void sl_table_view_set_table(SlTableView *self, const SlTable *table) {
  if (!self->table || !sl_table_columns_equal(self->table, table)) {
    sl_table_rows_set_order(self->rows, NULL);
    self->is_updating = TRUE;
    sl_table_columns_build(self->view, self->rows, table, self->cells);
    self->is_updating = FALSE;
  }
  g_clear_pointer(&self->table, sl_table_unref);
  self->table = sl_table_ref(table);
  fit_columns(self);
  reorder(self);
}

const SlTable *sl_table_view_table(SlTableView *self) {
  return self->table;
}

void sl_table_view_set_filter(SlTableView *self, const char *text) {
  g_free(self->filter);
  self->filter = g_strdup(text);
  reorder_from_top(self);
}

SlTableRows *sl_table_view_rows(SlTableView *self) {
  return self->rows;
}

SlRowQuery sl_table_view_order(SlTableView *self) {
  return sl_table_columns_order(self->view, self->table);
}

void sl_table_view_sort(SlTableView *self, guint column, gboolean is_descending) {
  sl_table_columns_sort(self->view, self->table, column, is_descending);
}

static void on_sorted(SlTableView *self) {
  if (self->is_updating)
    return;
  reorder_from_top(self);
  g_signal_emit(self, sorted_signal, 0);
}

/* Before GTK 4.12, only the list inside a column view can be told to scroll. */
static GtkWidget *list_of(SlTableView *self) {
  GtkWidget *child = gtk_widget_get_first_child(GTK_WIDGET(self->view));
  while (!GTK_IS_LIST_VIEW(child))
    child = gtk_widget_get_next_sibling(child);
  return child;
}

static void for_each_cell(SlTableView *self, void (*visit)(SlCellView *)) {
  GHashTableIter cells;
  gpointer cell;
  g_hash_table_iter_init(&cells, self->cells);
  while (g_hash_table_iter_next(&cells, &cell, NULL))
    visit(cell);
}

static void on_refreshed(SlTableView *self) {
  self->is_updating = TRUE;
  gtk_single_selection_set_selected(self->selected, self->has_selected_key
                                                        ? sl_table_rows_find(self->rows, self->selected_key)
                                                        : GTK_INVALID_LIST_POSITION);
  self->is_updating = FALSE;
  for_each_cell(self, sl_cell_view_refresh);
  GtkRoot *root = gtk_widget_get_root(GTK_WIDGET(self));
  if (self->focus_to_take && root && self->focus_to_take == gtk_root_get_focus(root))
    gtk_widget_grab_focus(GTK_WIDGET(self));
}

void sl_table_view_select(SlTableView *self, const SlPlace *place) {
  const SlRowOrder *order = sl_table_rows_order(self->rows);
  g_autofree char *old_variable = (char *)self->awaited.variable;
  self->awaited = *place;
  self->awaited.variable = g_strdup(place->variable);
  self->is_awaiting = !order || order->table != self->table;
  const SlOrderedRow *row = self->is_awaiting ? NULL : sl_row_order_find(order, place);
  self->has_selected_key = row != NULL;
  if (!row) {
    on_refreshed(self);
    return;
  }
  self->selected_key = row->key;
  sl_table_rows_uncover(self->rows, row);
  gtk_widget_activate_action(list_of(self), "list.scroll-to-item", "u",
                             sl_table_rows_find(self->rows, row->key));
}

static void pick(SlTableView *self, guint position, gboolean is_activated) {
  const SlOrderedRow *row = sl_table_rows_at(self->rows, position);
  if (!row)
    return;
  self->has_selected_key = TRUE;
  self->selected_key = row->key;
  g_autoptr(SlTable) table = sl_table_ref(sl_table_rows_order(self->rows)->table);
  g_signal_emit(self, picked_signal, 0, sl_table_place(table, row->row), is_activated);
}

static void on_selected(SlTableView *self) {
  if (!self->is_updating)
    pick(self, gtk_single_selection_get_selected(self->selected), FALSE);
}

static void on_activated(SlTableView *self, guint position) {
  pick(self, position, TRUE);
}

static gboolean on_key(SlTableView *self, guint key, guint code, GdkModifierType modifiers) {
  const SlRowOrder *order = sl_table_rows_order(self->rows);
  if (!order || !order->is_tree || (key != GDK_KEY_Left && key != GDK_KEY_Right) ||
      (modifiers & gtk_accelerator_get_default_mod_mask()))
    return FALSE;
  sl_table_rows_set_unfolded(self->rows, gtk_single_selection_get_selected(self->selected),
                             key == GDK_KEY_Right);
  return TRUE;
}

/* Cells have their final place only once the list is allocated, which is before anything is drawn. */
static void follow_scroll(SlTableView *self) {
  for_each_cell(self, sl_cell_view_follow_scroll);
}

static void sl_table_view_realize(GtkWidget *widget) {
  GTK_WIDGET_CLASS(sl_table_view_parent_class)->realize(widget);
  g_signal_connect_data(gtk_widget_get_frame_clock(widget), "layout", G_CALLBACK(follow_scroll), widget, NULL,
                        G_CONNECT_SWAPPED | G_CONNECT_AFTER);
}

static void sl_table_view_unrealize(GtkWidget *widget) {
  g_signal_handlers_disconnect_by_data(gtk_widget_get_frame_clock(widget), widget);
  GTK_WIDGET_CLASS(sl_table_view_parent_class)->unrealize(widget);
}

static gboolean sl_table_view_grab_focus(GtkWidget *widget) {
  SlTableView *self = SL_TABLE_VIEW(widget);
  gboolean has_rows = sl_table_rows_at(self->rows, 0) != NULL;
  self->focus_to_take = has_rows ? NULL : gtk_root_get_focus(gtk_widget_get_root(widget));
  return has_rows &&
         (gtk_widget_get_focus_child(widget) || gtk_widget_child_focus(list_of(self), GTK_DIR_TAB_FORWARD));
}

/* The arrow keys go from row to row. Tab would too, and never leave a long table. */
static gboolean sl_table_view_focus(GtkWidget *widget, GtkDirectionType direction) {
  gboolean is_tab = direction == GTK_DIR_TAB_FORWARD || direction == GTK_DIR_TAB_BACKWARD;
  return !(is_tab && gtk_widget_get_focus_child(widget)) && sl_focus_children(widget, direction);
}

GtkWidget *sl_table_view_new(SlJobList *jobs) {
  SlTableView *self = g_object_new(SL_TYPE_TABLE_VIEW, NULL);
  self->jobs = g_object_ref(jobs);
  return GTK_WIDGET(self);
}

static void sl_table_view_dispose(GObject *object) {
  SlTableView *self = SL_TABLE_VIEW(object);
  sl_job_abandon(&self->job);
  self->is_updating = TRUE;
  G_OBJECT_CLASS(sl_table_view_parent_class)->dispose(object);
  g_clear_handle_id(&self->fitting, g_source_remove);
  g_clear_object(&self->jobs);
  g_clear_pointer(&self->table, sl_table_unref);
  g_clear_pointer(&self->filter, g_free);
  g_free((char *)g_steal_pointer(&self->awaited.variable));
  g_clear_object(&self->rows);
  g_clear_object(&self->selected);
  if (self->cells)
    g_hash_table_remove_all(self->cells);
  g_clear_pointer(&self->cells, g_hash_table_unref);
}

static void sl_table_view_class_init(SlTableViewClass *klass) {
  G_OBJECT_CLASS(klass)->dispose = sl_table_view_dispose;
  GTK_WIDGET_CLASS(klass)->grab_focus = sl_table_view_grab_focus;
  GTK_WIDGET_CLASS(klass)->focus = sl_table_view_focus;
  GTK_WIDGET_CLASS(klass)->realize = sl_table_view_realize;
  GTK_WIDGET_CLASS(klass)->unrealize = sl_table_view_unrealize;
  sorted_signal =
      g_signal_new("sorted", SL_TYPE_TABLE_VIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  picked_signal = g_signal_new("picked", SL_TYPE_TABLE_VIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                               G_TYPE_NONE, 2, G_TYPE_POINTER, G_TYPE_BOOLEAN);
}

static void observe(gpointer object, const char *signal, GCallback callback, SlTableView *self) {
  g_signal_connect_object(object, signal, callback, self, G_CONNECT_SWAPPED);
}

static void sl_table_view_init(SlTableView *self) {
  self->rows = sl_table_rows_new();
  self->cells = g_hash_table_new_full(NULL, NULL, g_object_unref, NULL);
  self->selected = g_object_new(GTK_TYPE_SINGLE_SELECTION, "autoselect", FALSE, "can-unselect", TRUE, "model",
                                self->rows, NULL);
  self->view = g_object_new(GTK_TYPE_COLUMN_VIEW, "model", self->selected, "reorderable", FALSE, NULL);
  gtk_widget_add_css_class(GTK_WIDGET(self->view), "numeric");
  gtk_widget_add_css_class(GTK_WIDGET(self->view), "result-table");
  gtk_accessible_update_property(GTK_ACCESSIBLE(self->view), GTK_ACCESSIBLE_PROPERTY_LABEL, _("Table"), -1);
  GtkWidget *window = g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", self->view, NULL);
  gtk_widget_add_css_class(window, "table-window");
  adw_bin_set_child(ADW_BIN(self), window);

  GtkEventController *keys = gtk_event_controller_key_new();
  gtk_event_controller_set_propagation_phase(keys, GTK_PHASE_CAPTURE);
  observe(keys, "key-pressed", G_CALLBACK(on_key), self);
  gtk_widget_add_controller(GTK_WIDGET(self), keys);
  observe(self->rows, "refreshed", G_CALLBACK(on_refreshed), self);
  observe(self->selected, "notify::selected", G_CALLBACK(on_selected), self);
  observe(gtk_scrollable_get_hadjustment(GTK_SCROLLABLE(self->view)), "notify::page-size",
          G_CALLBACK(on_resized), self);
  observe(self->view, "activate", G_CALLBACK(on_activated), self);
  observe(gtk_column_view_get_sorter(self->view), "changed", G_CALLBACK(on_sorted), self);
}
