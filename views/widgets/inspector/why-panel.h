/* The "Why?" button of a picked wait, and the chain that answers it. The chain is that of the timeline's
 * option "why", so it stays while its steps are visited, and is saved and exported with the timeline. */
#pragma once

#include "views/widgets/selection/selection.h"

#include <adwaita.h>

#define SL_TYPE_WHY_PANEL (sl_why_panel_get_type())
G_DECLARE_FINAL_TYPE(SlWhyPanel, sl_why_panel, SL, WHY_PANEL, AdwBin)

GtkWidget *sl_why_panel_new(SlSelection *selection);
/* Offers to explain the wait at this place of the present trace; none where its thread is SL_NONE. */
void sl_why_panel_offer(SlWhyPanel *self, const SlPlace *wait);
