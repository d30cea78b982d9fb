/* Where in the memory hierarchy an access was served, as tools write it. What says something else than one
 * of our levels, such as a miss or a remote cache, is unknown and counted in `problems`. */
#pragma once

#include "store/trace/problems.h"
#include "store/trace/records.h"

/* The kernel's perf_mem_data_src. */
SlMemoryLevel sl_level_of_perf_source(guint64 source, SlProblems *problems);
/* The low four bits of Intel's data source, as MemAxes has them. */
SlMemoryLevel sl_level_of_intel_source(guint64 source, SlProblems *problems);
/* "L2", "LLC hit", "Remote DRAM (1 hop)". `outcome` is a separate "Hit" or "Miss", or "". */
SlMemoryLevel sl_level_of_name(const char *name, const char *outcome, SlProblems *problems);
