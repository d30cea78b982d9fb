/* The control for one option: it shows the value that the selection keeps, and sets it. */
#pragma once

#include "views/widgets/selection/selection.h"

#include <gtk/gtk.h>

/* `scope` is the name under which the selection keeps the option. `spec` must outlive the control, whose
 * widget name is the option's. Only a flag shows its own title. */
GtkWidget *sl_option_control_new(SlSelection *selection, const char *scope, const SlOptionSpec *spec);
/* Puts the title and the control into the next row of a grid of two columns. */
void sl_option_grid_append(GtkGrid *grid, const SlOptionSpec *spec, GtkWidget *control);
