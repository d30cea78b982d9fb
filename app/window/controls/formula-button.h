/* A button whose popover lists, adds, changes and removes the user's derived counters. */
#pragma once

#include "views/widgets/selection/selection.h"

#include <gtk/gtk.h>

GtkWidget *sl_formula_button_new(SlSelection *selection);
