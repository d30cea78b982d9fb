/* Keeps a divider as a share of its room, so that a project suits a window of any size. */
#pragma once

#include "views/widgets/selection/selection.h"

#include <gtk/gtk.h>

#define SL_TYPE_DIVIDER (sl_divider_get_type())
G_DECLARE_FINAL_TYPE(SlDivider, sl_divider, SL, DIVIDER, GtkWidget)

/* Its child is a GtkPaned. The share is the window's option `option`, which is static, in percent. */
void sl_divider_follow(SlDivider *self, SlSelection *selection, const char *option, int default_percent);
/* By that share of its room, to the right or down. */
void sl_divider_move(SlDivider *self, int percent);
