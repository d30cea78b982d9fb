/* The controls for sl_derive_options: hidden regions, and whatever else makes a derived trace. */
#pragma once

#include "views/widgets/selection/selection.h"

#include <gtk/gtk.h>

GtkWidget *sl_adjust_popover_new(SlSelection *selection);

/* The name of the region of the focus, or NULL. */
const char *sl_picked_region(SlSelection *selection);
void sl_hide_picked_region(SlSelection *selection);
