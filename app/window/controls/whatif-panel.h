/* The changes that the what-if view tries: it edits that view's options. */
#pragma once

#include "views/widgets/selection/selection.h"

#include <adwaita.h>

#define SL_TYPE_WHATIF_PANEL (sl_whatif_panel_get_type())
G_DECLARE_FINAL_TYPE(SlWhatifPanel, sl_whatif_panel, SL, WHATIF_PANEL, AdwBin)

GtkWidget *sl_whatif_panel_new(SlSelection *selection);
