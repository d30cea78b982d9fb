/* The unfolded rows of an SlRowOrder as a GListModel. Its items are mere placeholders, made when they are
 * asked for: what a position shows is looked up here. So a new order changes only the list's length, and
 * GTK keeps its widgets, which it takes far longer to rebuild than to redraw.
 *
 * Signals:
 *   "refreshed" ()   any position may now show another row */
#pragma once

#include "views/widgets/table/row-order.h"

typedef enum { SL_UNFOLD_HEAVY, SL_UNFOLD_HOT_PATH, SL_UNFOLD_ALL, SL_UNFOLD_NONE } SlUnfolding;

#define SL_TYPE_TABLE_ROWS (sl_table_rows_get_type())
G_DECLARE_FINAL_TYPE(SlTableRows, sl_table_rows, SL, TABLE_ROWS, GObject)

SlTableRows *sl_table_rows_new(void);

/* Takes `order`, which may be NULL. Rows that the user folded or unfolded stay so. */
void sl_table_rows_set_order(SlTableRows *self, SlRowOrder *order);
const SlRowOrder *sl_table_rows_order(SlTableRows *self);

/* NULL beyond the end. */
const SlOrderedRow *sl_table_rows_at(SlTableRows *self, guint position);
/* SL_NONE where no row with that key is shown. */
guint sl_table_rows_find(SlTableRows *self, guint32 key);

gboolean sl_table_rows_is_unfolded(SlTableRows *self, const SlOrderedRow *row);
void sl_table_rows_set_unfolded(SlTableRows *self, guint position, gboolean is_unfolded);
/* Unfolds all that is above `row`, which is one of the order's. */
void sl_table_rows_uncover(SlTableRows *self, const SlOrderedRow *row);
void sl_table_rows_unfold(SlTableRows *self, SlUnfolding unfolding);
