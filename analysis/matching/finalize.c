/* MPI_Init and MPI_Finalize are collective operations of all processes that may have no record of their own.
 */
#include "analysis/matching/matching-private.h"

static guint32 find_init(const SlTrace *trace, const SlProcess *process) {
  const SlRecords *records = sl_process_records(process);
  guint32 end = records->n_sends > 0 ? records->sends[0].call : records->n_calls;
  for (guint32 call = 0; call < end; call++)
    if (sl_call_role(trace, process, call) == SL_ROLE_MPI_INIT)
      return call;
  return SL_NONE;
}

SlMpiCalls sl_find_mpi_calls(const SlTrace *trace, const SlProcess *process) {
  guint32 call = process->counts.calls - 1;
  while (call != SL_NONE && sl_call_role(trace, process, call) != SL_ROLE_MPI_FINALIZE)
    call--;
  return (SlMpiCalls){find_init(trace, process), call,
                      call == SL_NONE ? SL_NO_TIME : sl_process_call(process, call)->enter};
}

gboolean sl_all_members_finalize(const SlTrace *trace, const SlMatching *matching) {
  const GArray *communicators = trace->definitions->communicators;
  for (guint i = 0; i < communicators->len; i++) {
    const SlCommunicator *communicator = &g_array_index(communicators, SlCommunicator, i);
    for (guint32 rank = 0; communicator->n_members > 1 && rank < communicator->n_members; rank++) {
      const SlProcess *process = sl_trace_find_process(trace, communicator->members[rank]);
      if (!process || (matching->processes[process->index].finalize_call == SL_NONE &&
                       process->n_threads > 0 && process->threads[0].kind == SL_THREAD_CPU))
        return FALSE;
    }
  }
  return TRUE;
}
