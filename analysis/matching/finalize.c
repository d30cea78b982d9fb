/* MPI_Init and MPI_Finalize are collective operations of all processes that may have no record of their own.
 */
#include "analysis/matching/matching-private.h"
#include "core/i18n.h"
#include "core/parallel.h"

static const SlProblemKind unmatched_finalize = {"unmatched_finalize",
                                                 N_("The MPI_Finalize of some process is not in the trace, "
                                                    "so the waiting in that of the others is unknown.")};

typedef struct {
  const SlTrace *trace;
  SlMatching *matching;
} Search;

static guint32 find_init(const SlTrace *trace, const SlProcess *process) {
  const SlRecords *records = sl_process_records(process);
  guint32 end = records->n_sends > 0 ? records->sends[0].call : records->n_calls;
  for (guint32 call = 0; call < end; call++)
    if (sl_call_role(trace, process, call) == SL_ROLE_MPI_INIT)
      return call;
  return SL_NONE;
}

static void find_calls(guint index, guint worker, gpointer data) {
  const Search *search = data;
  const SlProcess *process = &search->trace->processes[index];
  guint32 call = process->counts.calls - 1;
  while (call != SL_NONE && sl_call_role(search->trace, process, call) != SL_ROLE_MPI_FINALIZE)
    call--;
  search->matching->processes[index].finalize_call = call;
  search->matching->processes[index].init_call = find_init(search->trace, process);
}

static gboolean all_members_finalize(const SlTrace *trace, const SlMatching *matching) {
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

gboolean sl_match_finalize(const SlTrace *trace, SlMatching *matching, SlJob *job, GError **error) {
  if (!sl_parallel_for(trace->n_processes, find_calls, &(Search){trace, matching}, job, error))
    return FALSE;
  matching->last_finalize = (SlRecordRef){SL_NONE, SL_NONE};
  SlTicks latest = SL_NO_TIME;
  guint32 count = 0, n_started = 0;
  for (guint32 i = 0; i < trace->n_processes; i++) {
    n_started += matching->processes[i].init_call != SL_NONE;
    guint32 call = matching->processes[i].finalize_call;
    if (call == SL_NONE)
      continue;
    count++;
    if (sl_process_call(&trace->processes[i], call)->enter > latest) {
      latest = sl_process_call(&trace->processes[i], call)->enter;
      matching->last_finalize = (SlRecordRef){i, call};
    }
  }
  matching->all_init = n_started == trace->n_processes;
  matching->all_finalize = count > 0 && !trace->lacks_processes && all_members_finalize(trace, matching);
  if (!matching->all_finalize)
    sl_problems_add(matching->problems, &unmatched_finalize, count);
  return TRUE;
}
