/* What each thread is for, in a process that drives GPUs or trains a model. */
#pragma once

#include "store/trace/trace.h"

typedef enum {
  SL_DOES_LAUNCH = 1 << 0,
  SL_DOES_CALL_GPU = 1 << 1,
  SL_DOES_AWAIT_GPU = 1 << 2,
  SL_DOES_BACKWARD = 1 << 3, /* PyTorch's autograd engine. */
  SL_DOES_STEPS = 1 << 4,
  SL_DOES_CCL = 1 << 5,
  SL_DOES_ISSUE = 1 << 6, /* Hands an operation to one of PyTorch's process groups. */
  SL_DOES_MEET = 1 << 7,  /* Other threads or processes: by MPI, OpenMP or a join. */
} SlDeeds;

/* The SlDeeds that a call is, for each of the process's local paths. */
guint8 *sl_path_deeds(const SlTrace *trace, const SlProcess *process);
/* All SlDeeds of each of its threads. */
guint8 *sl_thread_deeds(const SlTrace *trace, const SlProcess *process);

/* The thread that runs the steps, or else the first to launch work; failing those, the first CPU thread. NULL
 * if there is none. */
const SlThread *sl_process_main_thread(const SlTrace *trace, const SlProcess *process);

/* For each of the trace's threads, whether the program ends without it: a row of labels, and a watchdog or a
 * sleeping helper beside threads that drive GPUs or training. */
guint8 *sl_find_bystanders(const SlTrace *trace);
/* For each of the trace's threads, the main thread on whose behalf it runs, as those of autograd and gloo do.
 * NULL for all others. */
const SlThread **sl_find_principals(const SlTrace *trace);
/* The principal's local path during the thread's first backward pass; the root if it runs none. */
guint32 sl_backward_caller(const SlTrace *trace, const SlThread *thread, const SlThread *principal);
