#include "analysis/replay/clock-shift.h"

#include "core/i18n.h"
#include "store/trace/retime.h"

typedef struct {
  const SlTicks *of_process;
  SlTicks of_all;
} Shifts;

static GArray *make_knots(const SlThread *thread, gpointer data) {
  const Shifts *shifts = data;
  SlKnot knot = {thread->span.from,
                 thread->span.from + shifts->of_process[thread->process->index] + shifts->of_all};
  return g_array_append_vals(g_array_new(FALSE, FALSE, sizeof(SlKnot)), &knot, 1);
}

static SlTicks find_start(const SlTrace *trace, const SlTicks *shifts) {
  SlTicks start = G_MAXINT64;
  for (const SlThread *thread = trace->threads; thread != trace->threads + trace->n_threads; thread++)
    if (thread->kind != SL_THREAD_LABELS && thread->lanes[0].n_changes > 0)
      start = MIN(start, thread->span.from + (shifts ? shifts[thread->process->index] : 0));
  return start;
}

SlTrace *sl_shift_clocks(const SlTrace *trace, const SlTicks *shifts, const SlProblemKind *kind, SlJob *job,
                         GError **error) {
  g_autoptr(SlProblems) problems = sl_problems_new();
  sl_problems_merge(problems, trace->problems);
  gboolean has_any = FALSE;
  for (guint32 i = 0; i < trace->n_processes; i++) {
    has_any |= shifts[i] != 0;
    sl_problems_add_detailed(problems, kind, shifts[i] != 0, _("process %u, by %.6f s"),
                             trace->processes[i].number, sl_trace_seconds(trace, shifts[i]));
  }
  if (!has_any)
    return sl_trace_ref(trace);
  Shifts all = {shifts, find_start(trace, NULL) - find_start(trace, shifts)};
  return sl_trace_retime(trace, &(SlRetiming){.knots = make_knots, .data = &all, .problems = problems}, job,
                         error);
}
