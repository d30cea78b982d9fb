/* Carries what a selection holds into a project, and back. */
#pragma once

#include "app/project/project.h"
#include "views/widgets/selection/selection.h"

/* Options need no trace, and some say how it is to be read. */
void sl_view_state_restore_options(SlSelection *selection, const SlProject *project);
/* Marks, and, unless the trace has changed since they were saved, ranges, threads and the focus. */
void sl_view_state_restore_places(SlSelection *selection, SlProject *project);
/* Both of the above. Needs the trace. */
void sl_view_state_capture(SlSelection *selection, SlProject *project);
