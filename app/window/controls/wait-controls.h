/* What the pages of waits and causes have beside the options of their views. */
#pragma once

#include "views/widgets/selection/selection.h"

#include <gtk/gtk.h>

/* A switch that repairs the clocks. It shows only where the trace has clock errors, or had before. */
GtkWidget *sl_clock_switch_new(SlSelection *selection);
/* A switch that draws the critical path on the timeline. */
GtkWidget *sl_critical_path_switch_new(SlSelection *selection);
