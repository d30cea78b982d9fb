/* The flat profile of each process. */
#pragma once

#include "analysis/clustering/sparse-profiles.h"
#include "store/trace/filter.h"

/* Appends to `profiles` one for each process that has a thread in the filter, and its index to `processes`. A
 * region's time is under the first of its paths; MPI_Init and MPI_Finalize are left out. The root has the
 * time that the first thread spends outside calls. */
gboolean sl_profile_processes(const SlTrace *trace, const SlFilter *filter, SlProfileList *profiles,
                              GArray *processes, SlJob *job, GError **error);
