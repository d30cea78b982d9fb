/* Controls for options in one line: as many as there is room for, and a menu with all of them. */
#pragma once

#include "views/widgets/selection/selection.h"

#include <gtk/gtk.h>

#define SL_TYPE_OPTION_BAR (sl_option_bar_get_type())
G_DECLARE_FINAL_TYPE(SlOptionBar, sl_option_bar, SL, OPTION_BAR, GtkWidget)

SlOptionBar *sl_option_bar_new(void);
/* The most important first. See sl_option_control_new(). */
void sl_option_bar_add(SlOptionBar *self, SlSelection *selection, const char *scope,
                       const SlOptionSpec *spec);
