/* Runs that are compared must not share a name, though their files often do. */
#pragma once

#include "store/trace/trace.h"

/* Replaces each of `traces` that has a namesake by one that names the folders in which they differ, as in
 * "run (before)", or else its place in the list. `paths` holds the GStrv that each was read from. */
void sl_name_runs_apart(GPtrArray *traces, const GPtrArray *paths);
