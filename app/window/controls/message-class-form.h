/* A switch to drop messages, with a field for each condition that they must meet. */
#pragma once

#include "views/widgets/selection/selection.h"

#include <gtk/gtk.h>

/* Edits that option, which holds a line for each condition. Both names must be static. */
GtkWidget *sl_message_class_form_new(SlSelection *selection, const char *scope, const char *option);
