/* The variables with their shares, from which to select the one that a view beside it shows. */
#pragma once

#include "views/widgets/selection/selection.h"

#include <adwaita.h>

#define SL_TYPE_VARIABLE_LIST (sl_variable_list_get_type())
G_DECLARE_FINAL_TYPE(SlVariableList, sl_variable_list, SL, VARIABLE_LIST, AdwBin)

GtkWidget *sl_variable_list_new(SlSelection *selection);
