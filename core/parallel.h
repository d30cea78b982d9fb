/* Spreads a loop over the cores. */
#pragma once

#include "core/job.h"

/* `worker` is below sl_worker_count() and is used by one thread at a time, so it can index scratch space. */
typedef void (*SlLoopBody)(guint index, guint worker, gpointer data);

/* The number of cores, or SLACKLINE_THREADS where that is set. */
guint sl_worker_count(void);

/* Calls `body` for 0 to count - 1, and returns when all are done. FALSE if the job was cancelled. */
gboolean sl_parallel_for(guint count, SlLoopBody body, gpointer data, SlJob *job, GError **error);
