#include "views/widgets/table/table-rows.h"

#include "table/folding.h"

/* At first a small tree is unfolded in full, and a larger one where its rows are heavy. */
enum { SMALL_TREE = 40 };
static const double heavy_share = 0.1;

struct _SlTableRows {
  GObject parent;
  SlRowOrder *order;
  GArray *shown; /* Indices in the order's rows. */
  SlUnfolding unfolding;
  GHashTable *toggled; /* Keys of the rows that depart from `unfolding`. */
};

static guint refreshed_signal;

static GType get_item_type(GListModel *model) {
  return G_TYPE_OBJECT;
}

static guint get_n_items(GListModel *model) {
  return SL_TABLE_ROWS(model)->shown->len;
}

static gpointer get_item(GListModel *model, guint position) {
  return position < get_n_items(model) ? g_object_new(G_TYPE_OBJECT, NULL) : NULL;
}

static void list_model_init(GListModelInterface *interface) {
  interface->get_item_type = get_item_type;
  interface->get_n_items = get_n_items;
  interface->get_item = get_item;
}

G_DEFINE_FINAL_TYPE_WITH_CODE(SlTableRows, sl_table_rows, G_TYPE_OBJECT,
                              G_IMPLEMENT_INTERFACE(G_TYPE_LIST_MODEL, list_model_init))

SlTableRows *sl_table_rows_new(void) {
  return g_object_new(SL_TYPE_TABLE_ROWS, NULL);
}

static gboolean starts_unfolded(SlTableRows *self, const SlOrderedRow *row) {
  const SlRowOrder *order = self->order;
  if (order->is_filtered || self->unfolding == SL_UNFOLD_ALL)
    return TRUE;
  if (self->unfolding == SL_UNFOLD_HEAVY && sl_table_starts_folded(order->table, row->row))
    return FALSE;
  if (self->unfolding == SL_UNFOLD_HEAVY)
    return row->is_hot || order->n_rows <= SMALL_TREE || sl_row_order_bar(order, row->row) >= heavy_share;
  return self->unfolding == SL_UNFOLD_HOT_PATH && row->is_hot;
}

gboolean sl_table_rows_is_unfolded(SlTableRows *self, const SlOrderedRow *row) {
  return starts_unfolded(self, row) != g_hash_table_contains(self->toggled, GUINT_TO_POINTER(row->key));
}

static void refresh(SlTableRows *self) {
  guint old_length = self->shown->len;
  g_array_set_size(self->shown, 0);
  for (guint i = 0; self->order && i < self->order->n_rows; i++) {
    const SlOrderedRow *row = &self->order->rows[i];
    g_array_append_val(self->shown, i);
    if (row->n_below && !sl_table_rows_is_unfolded(self, row))
      i += row->n_below;
  }
  guint kept = MIN(old_length, self->shown->len);
  if (old_length != self->shown->len)
    g_list_model_items_changed(G_LIST_MODEL(self), kept, old_length - kept, self->shown->len - kept);
  g_signal_emit(self, refreshed_signal, 0);
}

void sl_table_rows_set_order(SlTableRows *self, SlRowOrder *order) {
  if (order && self->order && order->is_filtered != self->order->is_filtered)
    g_hash_table_remove_all(self->toggled);
  g_clear_pointer(&self->order, sl_row_order_free);
  self->order = order;
  refresh(self);
}

const SlRowOrder *sl_table_rows_order(SlTableRows *self) {
  return self->order;
}

const SlOrderedRow *sl_table_rows_at(SlTableRows *self, guint position) {
  return position < self->shown->len ? &self->order->rows[g_array_index(self->shown, guint, position)] : NULL;
}

guint sl_table_rows_find(SlTableRows *self, guint32 key) {
  for (guint position = 0; position < self->shown->len; position++)
    if (sl_table_rows_at(self, position)->key == key)
      return position;
  return SL_NONE;
}

static void mark_unfolded(SlTableRows *self, const SlOrderedRow *row, gboolean is_unfolded) {
  if (is_unfolded == starts_unfolded(self, row))
    g_hash_table_remove(self->toggled, GUINT_TO_POINTER(row->key));
  else
    g_hash_table_add(self->toggled, GUINT_TO_POINTER(row->key));
}

void sl_table_rows_set_unfolded(SlTableRows *self, guint position, gboolean is_unfolded) {
  const SlOrderedRow *row = sl_table_rows_at(self, position);
  if (!row || !row->n_below)
    return;
  mark_unfolded(self, row, is_unfolded);
  refresh(self);
}

void sl_table_rows_uncover(SlTableRows *self, const SlOrderedRow *row) {
  for (const SlOrderedRow *above = self->order->rows; above < row; above++)
    if (above + above->n_below >= row)
      mark_unfolded(self, above, TRUE);
  refresh(self);
}

void sl_table_rows_unfold(SlTableRows *self, SlUnfolding unfolding) {
  self->unfolding = unfolding;
  g_hash_table_remove_all(self->toggled);
  refresh(self);
}

static void sl_table_rows_finalize(GObject *object) {
  SlTableRows *self = SL_TABLE_ROWS(object);
  g_clear_pointer(&self->order, sl_row_order_free);
  g_array_unref(self->shown);
  g_hash_table_unref(self->toggled);
  G_OBJECT_CLASS(sl_table_rows_parent_class)->finalize(object);
}

static void sl_table_rows_class_init(SlTableRowsClass *klass) {
  G_OBJECT_CLASS(klass)->finalize = sl_table_rows_finalize;
  refreshed_signal =
      g_signal_new("refreshed", SL_TYPE_TABLE_ROWS, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void sl_table_rows_init(SlTableRows *self) {
  self->shown = g_array_new(FALSE, FALSE, sizeof(guint));
  self->toggled = g_hash_table_new(NULL, NULL);
}
