/* What the elapsed time of a run went to, in a measure that holds between runs with other numbers of
 * processes and threads. docs/comparing.md defines it. */
#pragma once

#include "analysis/comparison/run.h"

/* Seconds, indexed by path; the root's are those outside any call. Each moment of a process is shared evenly
 * among its threads that are in a call, and the result is the mean over processes. Threads that sleep until
 * another wakes them, helper threads and GPUs come on top of that. Fails only if the job is cancelled. */
double *sl_elapsed_by_path(const SlRun *run, SlJob *job, GError **error);
