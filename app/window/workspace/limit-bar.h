/* Says what the analyses are limited to, each limit with a button that lifts it. */
#pragma once

#include "views/widgets/selection/selection.h"

#include <gtk/gtk.h>

GtkWidget *sl_limit_bar_new(SlSelection *selection);
/* The range, the threads, the phase or cluster, and what is picked. */
void sl_lift_limits(SlSelection *selection);
