/* Attaches memory files to the open trace, and sets how their times and addresses fit it. */
#pragma once

#include "views/widgets/selection/selection.h"

#include <gtk/gtk.h>

GtkWidget *sl_attach_button_new(SlSelection *selection);
