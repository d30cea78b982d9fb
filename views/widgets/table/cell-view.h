/* One cell of a table view: its text, its bar, and in a tree its indent and expander. */
#pragma once

#include "views/widgets/table/table-rows.h"

#include <gtk/gtk.h>

#define SL_TYPE_CELL_VIEW (sl_cell_view_get_type())
G_DECLARE_FINAL_TYPE(SlCellView, sl_cell_view, SL, CELL_VIEW, GtkWidget)

/* Shows `column` of whatever row is at the position of `item`, whose child it must become. */
GtkWidget *sl_cell_view_new(SlTableRows *rows, GtkListItem *item, guint column);
/* To be called when the row, or whether it is scrolled into sight, may have changed. */
void sl_cell_view_refresh(SlCellView *self);
void sl_cell_view_follow_scroll(SlCellView *self);
/* NULL where it shows nothing. */
char *sl_cell_view_text(SlCellView *self);
