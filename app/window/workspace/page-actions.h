/* The actions "view.*" that turn the pages and move them between the spots of the layout. */
#pragma once

#include "app/window/workspace/workspace.h"

/* `workspace` must outlive their use. */
void sl_add_page_actions(GActionMap *group, SlWorkspace *workspace);
