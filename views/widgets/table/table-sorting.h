/* The column that a view's table is sorted by: kept in the selection, and offered in a menu. */
#pragma once

#include "views/widgets/selection/selection.h"
#include "views/widgets/table/table-view.h"

void sl_table_sorting_keep(SlTableView *table_view, SlSelection *selection, const char *view);
/* Does nothing where the table lacks that column. */
void sl_table_sorting_restore(SlTableView *table_view, SlSelection *selection, const char *view);

/* Fills `menu` with an item for each column, whose target for `action` is its index. `table` may be NULL. */
void sl_table_sorting_offer(GMenu *menu, const SlTable *table, const char *action);
/* As a click on that column's title does. */
void sl_table_sorting_turn(SlTableView *table_view, guint column);
