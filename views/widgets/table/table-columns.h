/* The columns of a GtkColumnView that shows an SlTableRows. */
#pragma once

#include "views/widgets/table/table-rows.h"

#include <gtk/gtk.h>

/* Replaces them with those of `table`. `cells` is kept filled with their SlCellView widgets. */
void sl_table_columns_build(GtkColumnView *view, SlTableRows *rows, const SlTable *table, GHashTable *cells);
/* Sets their widths. Names are cut, to a point, where all would take more than `room`. */
void sl_table_columns_fit(GtkColumnView *view, const SlTable *table, int room);
gboolean sl_table_columns_equal(const SlTable *a, const SlTable *b);
/* The order that the user asked for by clicking on titles. Has no text. */
SlRowQuery sl_table_columns_order(GtkColumnView *view, const SlTable *table);
void sl_table_columns_sort(GtkColumnView *view, const SlTable *table, guint column, gboolean is_descending);
