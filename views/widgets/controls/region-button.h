/* A button that offers the regions of the trace, or its counters, in a list with a search.
 *
 * Signals:
 *   "chosen" (const char *name)   NULL for the entry that names no region */
#pragma once

#include "views/widgets/selection/selection.h"

#include <adwaita.h>

#define SL_TYPE_REGION_BUTTON (sl_region_button_get_type())
G_DECLARE_FINAL_TYPE(SlRegionButton, sl_region_button, SL, REGION_BUTTON, AdwBin)

/* `no_region` is the title of the entry that names none. */
GtkWidget *sl_region_button_new(SlSelection *selection, const char *no_region);
GtkWidget *sl_region_button_new_for_counters(SlSelection *selection, const char *no_counter);
/* Puts `name`, which may be NULL, on the button. */
void sl_region_button_show(SlRegionButton *self, const char *name);
