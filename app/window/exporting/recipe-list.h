/* The recipes of a project, each to be recalled or deleted, and an entry that names a new one.
 *
 * Signals:
 *   "recalled" (const SlRecipe *recipe)
 *   "named" (const char *name)   the user wants the present figure kept under that name */
#pragma once

#include "app/window/document/keeper.h"

#include <adwaita.h>

#define SL_TYPE_RECIPE_LIST (sl_recipe_list_get_type())
G_DECLARE_FINAL_TYPE(SlRecipeList, sl_recipe_list, SL, RECIPE_LIST, AdwBin)

GtkWidget *sl_recipe_list_new(SlKeeper *keeper);
