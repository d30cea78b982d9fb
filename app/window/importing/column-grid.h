/* The first rows of a table, with a list over each column that says what it means. */
#pragma once

#include "importers/csv/preview.h"

#include <gtk/gtk.h>

/* `changed` is called with `data`, after a field that two columns claimed was taken from the earlier one. */
GtkWidget *sl_column_grid_new(const SlTablePreview *preview, GCallback changed, gpointer data);
/* Fills in the column of each field, or SL_NONE. */
void sl_column_grid_read(GtkWidget *grid, guint columns[SL_N_FIELDS]);
