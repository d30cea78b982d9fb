/* Which of the periods in a sequence is that of the program's steps. */
#pragma once

#include "analysis/loops/markers.h"

/* Sorts an array of SlMarker from fine to coarse, but with the main one first. Of the loose ones it keeps
 * only one that adds a coarser period, and a light one that adds a finer. */
void sl_markers_put_main_first(GArray *markers, const GArray *sequence, const guint64 *symbols);
/* The one with the most steps that spans the run. There must be one. */
const SlMarker *sl_markers_finest(const GArray *markers);
