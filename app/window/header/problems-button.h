/* Counts what was repaired, skipped or left unmatched in the trace, and lists it when pressed. */
#pragma once

#include "views/widgets/selection/selection.h"

#include <adwaita.h>

#define SL_TYPE_PROBLEMS_BUTTON (sl_problems_button_get_type())
G_DECLARE_FINAL_TYPE(SlProblemsButton, sl_problems_button, SL, PROBLEMS_BUTTON, AdwBin)

GtkWidget *sl_problems_button_new(SlSelection *selection);
