/* Which of perf's processes and threads are which of a trace. */
#pragma once

#include "importers/perf/recording.h"

/* For each thread of the trace, perf's or NULL. `processes` are SlPerfProcess. Counts what is guessed, and
 * the samples that are left over. NULL if the processes cannot be told. */
const SlPerfThread **sl_perf_pair_threads(const SlPerfRecording *recording, const GArray *processes,
                                          const SlTrace *trace, GError **error);
