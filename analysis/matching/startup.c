#include "analysis/matching/startup.h"

#include "analysis/matching/matching.h"

SlTicks sl_end_of_mpi_init(const SlTrace *trace) {
  const SlMatching *matching = sl_matching_peek(trace);
  SlTicks end = SL_NO_TIME;
  for (guint32 i = 0; i < trace->n_processes; i++)
    if (matching->processes[i].init_call != SL_NONE)
      end = MAX(end, sl_process_call(&trace->processes[i], matching->processes[i].init_call)->leave);
  return end;
}

SlRange sl_running_range(const SlTrace *trace) {
  SlRecordRef last = sl_matching_peek(trace)->last_finalize;
  SlRange running = {sl_end_of_mpi_init(trace), G_MAXINT64};
  if (last.process != SL_NONE)
    running.to = sl_process_call(&trace->processes[last.process], last.index)->enter;
  return sl_range_intersect(running, trace->span);
}
