/* The buttons or the list in a pane's toolbar that lead to the other views of its page. */
#pragma once

#include "app/window/workspace/layout.h"

GtkWidget *sl_view_switcher_new(SlSelection *selection, SlSpot spot, const SlPage *page,
                                const SlPaneSpec *shown);
