/* Limits the analyses to a phase of the run or to a cluster of iterations. */
#pragma once

#include "app/window/document/document.h"

/* The selection's options "phase" and "cluster" of sl_iteration_limit_options. */
#define SL_SCOPE_LIMIT "limit"

/* From now on the selection's windows follow those options, and picking a cluster sets them. */
void sl_iteration_limit_follow(SlDocument *document);
/* Those options with the loop and the clustering that they refer to; none if no limit is set. */
SlOptions *sl_iteration_limit_capture(SlSelection *selection);
