/* The actions "view.*", which move about in an open trace and arrange its workspace. */
#pragma once

#include "app/window/workspace/workspace.h"

/* The group refers to `workspace`, and must be taken off the window before that goes. */
GSimpleActionGroup *sl_view_actions_new(SlWorkspace *workspace, SlSelection *selection);
