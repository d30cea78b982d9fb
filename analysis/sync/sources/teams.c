/* OpenMP teams: their forks, barriers and joins. */
#include "analysis/matching/devices.h"
#include "analysis/sync/sources/sources.h"

/* The stretches of a barrier call in which its thread runs no task, among the thread's calls. */
static GPtrArray *find_pauses(const SlEmitter *emitter, const SlProcess *process, guint32 call,
                              GPtrArray *pauses) {
  const SlSyncCalls *calls = &emitter->calls[sl_call_thread(process, call)->index];
  const SlCall *barrier = sl_process_call(process, call);
  g_ptr_array_set_size(pauses, 0);
  for (const SlSyncCall *pause = sl_emitter_find_call(emitter, process, call);
       pause && pause != calls->calls + calls->count && pause->leave <= barrier->leave; pause++) {
    if (pause->local_path != barrier->local_path)
      continue;
    g_ptr_array_add(pauses, (gpointer)pause);
    if (pause->is_last && pause->leave == barrier->leave)
      break;
  }
  return pauses;
}

static SlTicks end_of_tasks(const SlCall *barrier, const GPtrArray *pauses) {
  const SlSyncCall *last = pauses->len > 0 ? pauses->pdata[pauses->len - 1] : NULL;
  if (!last)
    return barrier->enter;
  return last->leave == barrier->leave ? last->enter : barrier->leave;
}

/* Before its last task, a thread has not waited for the team, but for work. That counts under the barrier's
 * name for as long as some thread is missing. Returns whether there was any. */
static gboolean emit_early_pauses(const SlEmitter *emitter, const SlThread *thread, const GPtrArray *pauses,
                                  SlMoment last) {
  gboolean has_waited = FALSE;
  for (guint i = 0; i + 1 < pauses->len; i++) {
    const SlSyncCall *pause = pauses->pdata[i];
    if (pause->leave == pause->enter || pause->enter >= last.time)
      continue;
    SlMoment source = last.time <= pause->leave ? last : (SlMoment){pause->leave, last.line, SL_ORDER_LAST};
    sl_emit(emitter, sl_edge_of_sync_call(thread, pause, SL_PATTERN_OMP_BARRIER_WAIT), source,
            SL_EDGE_ONLY_SEEN | (has_waited ? SL_EDGE_CONTINUES : 0));
    has_waited = TRUE;
  }
  return has_waited;
}

/* A barrier ends once all threads have entered it, and all have run their last task there. */
static void emit_barrier(const SlEmitter *emitter, const SlProcess *process, const SlTeamBarrier *records,
                         guint32 count) {
  g_autoptr(GArray) enters = g_array_sized_new(FALSE, FALSE, sizeof(SlMoment), count);
  g_autoptr(GArray) task_ends = g_array_new(FALSE, FALSE, sizeof(SlMoment));
  g_autoptr(GPtrArray) pauses = g_ptr_array_new();
  SlMoment last = {SL_NO_TIME};
  for (guint32 i = 0; i < count; i++) {
    SlMoment enter = sl_moment_entering(process, records[i].call);
    SlTicks done = end_of_tasks(sl_process_call(process, records[i].call),
                                find_pauses(emitter, process, records[i].call, pauses));
    g_array_append_val(enters, enter);
    last = enter.time > last.time ? enter : last;
    if (done > enter.time)
      g_array_append_vals(task_ends, &(SlMoment){done, enter.line, SL_ORDER_FIRST}, 1);
  }
  SlMoment entered = {SL_NO_TIME, emitter->next_meetings[process->index]++},
           finished = {SL_NO_TIME, emitter->next_meetings[process->index]++};
  sl_emit_arrivals(emitter, &entered, enters);
  sl_emit_arrivals(emitter, &finished, task_ends);
  for (guint32 i = 0; i < count; i++) {
    guint32 call = records[i].call;
    SlEdge edge = sl_edge_of_call(process, call, SL_PATTERN_OMP_BARRIER_WAIT);
    gboolean has_waited = emit_early_pauses(emitter, sl_call_thread(process, call),
                                            find_pauses(emitter, process, call, pauses), last);
    edge.ready = end_of_tasks(sl_process_call(process, call), pauses);
    if (edge.ready == edge.end.time && edge.end.order == SL_ORDER_FIRST)
      edge.end.order = 2 * call + 2;
    if (entered.time <= edge.end.time)
      sl_emit(emitter, edge, entered, SL_EDGE_MEETS | (has_waited ? SL_EDGE_CONTINUES : 0));
    edge.pattern = SL_PATTERN_TASK_WAIT;
    if (task_ends->len > 0 && finished.time <= edge.end.time)
      sl_emit(emitter, edge, finished, 0);
  }
}

static void emit_barriers(const SlEmitter *emitter, const SlProcess *process) {
  guint32 n_incomplete = 0;
  g_autoptr(GArray) barriers = sl_match_team_barriers(process, &n_incomplete);
  emitter->facts[process->index].n_incomplete_barriers = n_incomplete;
  for (guint32 first = 0, end; first < barriers->len; first = end) {
    end = sl_team_barrier_end(barriers, first);
    if (end - first > 1)
      emit_barrier(emitter, process, &g_array_index(barriers, SlTeamBarrier, first), end - first);
  }
}

/* A worker is idle for as long as its process runs, except in its teams. */
static void emit_stays(const SlEmitter *emitter, const SlProcess *process) {
  const SlThread *host = sl_process_host(process);
  g_autoptr(GArray) sorted = sl_outermost_team_stays(process);
  const SlTeamMember *stays = (const SlTeamMember *)sorted->data;
  for (guint i = 0; host && i < sorted->len; i++) {
    const SlTeam *team = &sl_process_records(process)->teams[stays[i].team];
    if (!sl_is_worker_stay(process, &stays[i]) || team->fork == SL_NO_TIME)
      continue;
    const SlThread *worker = sl_process_thread(process, stays[i].thread),
                   *master = sl_process_thread(process, team->thread);
    SlTicks idle_since = i > 0 && stays[i - 1].thread == worker->number ? stays[i - 1].end : host->span.from;
    SlEdge start = {sl_moment_before(worker, stays[i].begin), .ready = MIN(idle_since, stays[i].begin),
                    .pattern = SL_PATTERN_IDLE_THREAD};
    sl_emit_local(emitter, start, sl_moment_after(master, team->fork), 0);
    SlEdge join = {sl_moment_after(master, team->join), .ready = team->join, .pattern = SL_NO_PATTERN};
    if (team->join >= stays[i].end)
      sl_emit(emitter, join, sl_moment_after(worker, stays[i].end), 0);
    SlEdge rest = {sl_moment_after(worker, host->span.to), .ready = stays[i].end,
                   .pattern = SL_PATTERN_IDLE_THREAD};
    if ((i + 1 == sorted->len || stays[i + 1].thread != worker->number) && rest.ready < rest.end.time)
      sl_emit(emitter, rest, sl_moment_after(host, host->span.to), SL_EDGE_ONLY_SEEN);
  }
}

void sl_emit_teams(const SlEmitter *emitter, const SlProcess *process) {
  if (process->n_threads < 2)
    return;
  emit_barriers(emitter, process);
  emit_stays(emitter, process);
}
