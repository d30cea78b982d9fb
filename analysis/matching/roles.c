#include "analysis/matching/roles.h"

#include "analysis/matching/devices.h"

static gboolean names_launch(const char *name) {
  static const char *const marks[] = {"Launch", "Memcpy", "Memset", "Enqueue", "Prefetch"};
  for (gsize i = 0; i < G_N_ELEMENTS(marks); i++)
    if (strstr(name, marks[i]))
      return TRUE;
  return FALSE;
}

static SlDeeds deeds_of(const SlRegion *region) {
  if (region->role == SL_ROLE_DEVICE_SYNC)
    return SL_DOES_CALL_GPU | SL_DOES_AWAIT_GPU;
  if (region->activity == SL_ACTIVITY_GPU_API)
    return SL_DOES_CALL_GPU | (names_launch(region->name) ? SL_DOES_LAUNCH : 0);
  if (region->activity == SL_ACTIVITY_CCL)
    return SL_DOES_CCL;
  if (region->activity == SL_ACTIVITY_MPI || region->activity == SL_ACTIVITY_OPENMP ||
      region->role == SL_ROLE_PARALLEL || g_str_equal(region->name, "pthread_join"))
    return SL_DOES_MEET;
  if (g_str_has_prefix(region->name, "autograd::engine::"))
    return SL_DOES_BACKWARD;
  if (g_str_has_prefix(region->name, "ProfilerStep"))
    return SL_DOES_STEPS;
  return g_str_has_prefix(region->name, "c10d::") ? SL_DOES_ISSUE : 0;
}

/* Spares the many processes of an MPI run a look at each of their call paths. */
static gboolean may_have_helpers(const SlTrace *trace) {
  for (guint i = 0; i < trace->definitions->regions->len; i++)
    if (deeds_of(sl_definitions_region(trace->definitions, i)) & ~SL_DOES_MEET)
      return TRUE;
  return FALSE;
}

guint8 *sl_path_deeds(const SlTrace *trace, const SlProcess *process) {
  guint8 *deeds = g_new0(guint8, process->n_local_paths + 1);
  for (guint32 path = SL_ROOT_PATH + 1; path < process->n_local_paths; path++)
    deeds[path] = deeds_of(sl_process_recorded_region(trace, process, path));
  return deeds;
}

guint8 *sl_thread_deeds(const SlTrace *trace, const SlProcess *process) {
  g_autofree guint8 *of_path = sl_path_deeds(trace, process);
  guint8 *deeds = g_new0(guint8, process->n_threads + 1);
  for (const SlThread *thread = process->threads; thread != process->threads + process->n_threads; thread++)
    for (const SlLane *lane = thread->lanes; lane != thread->lanes + thread->n_lanes; lane++) {
      SlTallies tallies = sl_lane_tallies(lane);
      for (SlTally tally; thread->kind == SL_THREAD_CPU && sl_tallies_next(&tallies, &tally);)
        deeds[thread->number] |= of_path[tally.local_path];
    }
  for (gsize i = 0; i < process->counts.launches; i++)
    deeds[sl_process_records(process)->launches[i].thread] |= SL_DOES_LAUNCH;
  return deeds;
}

static int rank_as_main(SlDeeds deeds) {
  if (deeds & SL_DOES_STEPS)
    return 4;
  if (deeds & (SL_DOES_LAUNCH | SL_DOES_ISSUE))
    return deeds & SL_DOES_BACKWARD ? 2 : 3;
  return deeds & SL_DOES_AWAIT_GPU ? 1 : 0;
}

const SlThread *sl_process_main_thread(const SlTrace *trace, const SlProcess *process) {
  const SlThread *best = sl_process_host(process);
  g_autofree guint8 *deeds = best && process->n_threads > 1 ? sl_thread_deeds(trace, process) : NULL;
  for (guint32 number = 0; deeds && number < process->n_threads; number++) {
    int rank = rank_as_main(deeds[number]), most = rank_as_main(deeds[best->number]);
    if (rank > most || (rank == most && rank > 0 && process->threads[number].span.from < best->span.from))
      best = &process->threads[number];
  }
  return best;
}

static void mark_helpers(const SlTrace *trace, const SlProcess *process, guint8 *is_bystander) {
  g_autofree guint8 *deeds = sl_thread_deeds(trace, process);
  gboolean is_driven = FALSE;
  for (guint32 number = 0; number < process->n_threads; number++)
    is_driven |= (deeds[number] & ~(SL_DOES_CALL_GPU | SL_DOES_MEET)) != 0;
  for (guint32 number = 0; is_driven && number < process->n_threads; number++)
    is_bystander[process->threads[number].index] |=
        process->threads[number].kind == SL_THREAD_CPU && !(deeds[number] & ~SL_DOES_CALL_GPU);
}

guint8 *sl_find_bystanders(const SlTrace *trace) {
  guint8 *is_bystander = g_new0(guint8, trace->n_threads + 1);
  for (guint32 i = 0; i < trace->n_threads; i++)
    is_bystander[i] = trace->threads[i].kind == SL_THREAD_LABELS;
  for (guint32 i = 0, count = may_have_helpers(trace) ? trace->n_processes : 0; i < count; i++)
    if (trace->processes[i].n_threads > 1)
      mark_helpers(trace, &trace->processes[i], is_bystander);
  return is_bystander;
}

const SlThread **sl_find_principals(const SlTrace *trace) {
  const SlThread **principals = g_new0(const SlThread *, trace->n_threads + 1);
  if (!may_have_helpers(trace))
    return principals;
  for (const SlProcess *process = trace->processes; process != trace->processes + trace->n_processes;
       process++) {
    g_autofree guint8 *deeds = process->n_threads > 1 ? sl_thread_deeds(trace, process) : NULL;
    const SlThread *main_thread = NULL;
    for (guint32 number = 0; deeds && number < process->n_threads; number++) {
      if (!(deeds[number] & SL_DOES_BACKWARD) && deeds[number] != SL_DOES_CCL)
        continue;
      main_thread = main_thread ? main_thread : sl_process_main_thread(trace, process);
      if (number != main_thread->number)
        principals[process->threads[number].index] = main_thread;
    }
  }
  return principals;
}

guint32 sl_backward_caller(const SlTrace *trace, const SlThread *thread, const SlThread *principal) {
  const SlLane *lane = &thread->lanes[0];
  for (guint64 i = 0; i < lane->n_changes; i++) {
    const SlRegion *region = sl_process_recorded_region(trace, thread->process, sl_lane_state(lane, i) >> 1);
    if (region && deeds_of(region) == SL_DOES_BACKWARD) {
      guint64 after = sl_lane_seek(&principal->lanes[0], sl_lane_time(lane, i) + 1);
      return after > 0 ? sl_lane_state(&principal->lanes[0], after - 1) >> 1 : SL_ROOT_PATH;
    }
  }
  return SL_ROOT_PATH;
}
