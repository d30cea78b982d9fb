/* What processes and threads are called wherever people read of them. Scripts get their numbers. */
#pragma once

#include "store/trace/trace.h"

/* The trace's own name, "MPI Rank 3", after its number where the name does not tell: "3: python". */
char *sl_process_label(const SlProcess *process);
/* The same for a process that may be absent from the trace. */
char *sl_process_number_label(const SlTrace *trace, guint32 number);

/* Within its process: "OMP thread 1". Its number follows where another thread has the same name. */
char *sl_thread_own_label(const SlThread *thread);
/* Within the run: "MPI Rank 3, OMP thread 1". The only CPU thread of a process goes by the process alone. */
char *sl_thread_label(const SlThread *thread);
