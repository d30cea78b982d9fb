/* Controls for the views of the Iterations page. */
#pragma once

#include "views/widgets/selection/selection.h"

#include <gtk/gtk.h>

/* Lists the loops of the trace, and sets the option "loop" of the iterations view. */
GtkWidget *sl_loop_chooser_new(SlSelection *selection);
/* Colours the timeline by burst cluster. */
GtkWidget *sl_burst_colours_switch_new(SlSelection *selection);
