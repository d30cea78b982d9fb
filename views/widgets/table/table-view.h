/* An SlTable as a list or tree that can be sorted and filtered, both of which happen in a job.
 *
 * Signals:
 *   "picked" (const SlPlace *place, gboolean is_activated)   a row was selected, or activated
 *   "sorted" ()   by another column, or the other way round */
#pragma once

#include "views/widgets/selection/job-list.h"
#include "views/widgets/table/table-rows.h"

#include <adwaita.h>

#define SL_TYPE_TABLE_VIEW (sl_table_view_get_type())
G_DECLARE_FINAL_TYPE(SlTableView, sl_table_view, SL, TABLE_VIEW, AdwBin)

GtkWidget *sl_table_view_new(SlJobList *jobs);

/* Order, folds and the selected row are kept where the columns are the same. */
void sl_table_view_set_table(SlTableView *self, const SlTable *table);
/* NULL until one is set. */
const SlTable *sl_table_view_table(SlTableView *self);
void sl_table_view_set_filter(SlTableView *self, const char *text);
/* Both need a table, and `column` is one of its. */
SlRowQuery sl_table_view_order(SlTableView *self);
void sl_table_view_sort(SlTableView *self, guint column, gboolean is_descending);
/* Selects the row about the place, or none, and brings it into sight, as soon as the rows are in order.
 * Does not emit "picked". */
void sl_table_view_select(SlTableView *self, const SlPlace *place);
SlTableRows *sl_table_view_rows(SlTableView *self);
