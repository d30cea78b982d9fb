/* Bookmarks and notes on time ranges: their list, and the dialog that edits one. */
#pragma once

#include "views/widgets/selection/selection.h"

#include <gtk/gtk.h>

GtkWidget *sl_marks_popover_new(SlSelection *selection);
/* Edits the mark at `index`. SL_NONE adds one for the selected range or, without one, the visible range. */
void sl_mark_dialog_show(GtkWindow *parent, SlSelection *selection, guint index);
