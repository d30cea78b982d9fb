/* Turns what the window shows into the options of `slackline-cli export`, and back. */
#pragma once

#include "app/project/project.h"
#include "views/widgets/pane/view-task.h"

/* What an export of the view draws. The timeline shows the visible range. */
SlViewTask *sl_export_task(SlSelection *selection, const char *view);
/* Those options with the user's colours. */
SlOptions *sl_export_looks(SlSelection *selection);

/* Fails where the selection cannot be said in options. */
SlOptions *sl_recipe_capture(SlSelection *selection, const char *view, GError **error);
/* Sets the selection so that an export of the recipe's view draws its figure. */
gboolean sl_recipe_apply(const SlRecipe *recipe, SlSelection *selection, GError **error);
