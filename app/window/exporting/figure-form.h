/* The controls for a figure's size, text and colours: the selection's options in SL_SCOPE_FIGURE. */
#pragma once

#include "views/widgets/selection/selection.h"

#include <adwaita.h>

#define SL_TYPE_FIGURE_FORM (sl_figure_form_get_type())
G_DECLARE_FINAL_TYPE(SlFigureForm, sl_figure_form, SL, FIGURE_FORM, AdwBin)

GtkWidget *sl_figure_form_new(SlSelection *selection);
