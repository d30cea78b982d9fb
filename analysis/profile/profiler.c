#include "analysis/profile/profiler.h"
#include "core/order.h"

struct SlProfiler {
  const SlTrace *trace;
  const SlFilter *filter;
  SlPathTotal *totals; /* By path; all zero between runs, like the next. */
  guint8 *is_listed;
  GArray *entries;
  SlTicks outside;
};

SlProfiler *sl_profiler_new(const SlTrace *trace, const SlFilter *filter) {
  SlProfiler *profiler = g_new(SlProfiler, 1);
  *profiler = (SlProfiler){trace, filter, g_new0(SlPathTotal, trace->n_paths), g_new0(guint8, trace->n_paths),
                           g_array_new(FALSE, FALSE, sizeof(SlProfileEntry))};
  return profiler;
}

void sl_profiler_free(SlProfiler *profiler) {
  g_free(profiler->totals);
  g_free(profiler->is_listed);
  g_array_unref(profiler->entries);
  g_free(profiler);
}

SlTicks sl_profiler_outside(const SlProfiler *profiler) {
  return profiler->outside;
}

/* The root's total has the gaps between a lane's calls, but not the time before and after them. */
static SlTicks time_beyond_lane(const SlThread *thread, SlRange window) {
  const SlLane *lane = thread->lanes;
  SlRange changes = lane->n_changes ? (SlRange){sl_lane_time(lane, 0), lane->end} : (SlRange){0};
  SlRange traced = sl_range_intersect(window, thread->span);
  return sl_range_length(traced) - sl_range_length(sl_range_intersect(traced, changes));
}

static void add_thread(SlProfiler *profiler, const SlThread *thread) {
  guint n_windows = 0;
  const SlRange *windows = sl_filter_windows(profiler->filter, thread, &n_windows);
  for (guint i = 0; i < n_windows; i++) {
    profiler->totals[SL_ROOT_PATH].ticks = 0;
    sl_lane_add_profile(thread->lanes, windows[i], profiler->totals);
    profiler->outside += profiler->totals[SL_ROOT_PATH].ticks + time_beyond_lane(thread, windows[i]);
    for (guint lane = 1; lane < thread->n_lanes; lane++)
      sl_lane_add_profile(&thread->lanes[lane], windows[i], profiler->totals);
  }
}

static void list_with_callers(SlProfiler *profiler, guint32 path) {
  for (; path != SL_ROOT_PATH && !profiler->is_listed[path]; path = profiler->trace->paths[path].parent) {
    profiler->is_listed[path] = TRUE;
    SlProfileEntry entry = {path, profiler->totals[path].visits, profiler->totals[path].ticks};
    g_array_append_val(profiler->entries, entry);
  }
}

static int compare_paths(gconstpointer a, gconstpointer b) {
  return SL_COMPARE(((const SlProfileEntry *)a)->path, ((const SlProfileEntry *)b)->path);
}

/* Callees come last, so going backwards each total is whole before it moves up to its caller. */
static void drain_into_callers(SlProfiler *profiler) {
  for (guint i = profiler->entries->len; i-- > 0;) {
    SlProfileEntry *entry = &g_array_index(profiler->entries, SlProfileEntry, i);
    entry->inclusive = profiler->totals[entry->path].ticks;
    profiler->totals[profiler->trace->paths[entry->path].parent].ticks += entry->inclusive;
    profiler->totals[entry->path] = (SlPathTotal){0};
    profiler->is_listed[entry->path] = FALSE;
  }
  profiler->totals[SL_ROOT_PATH] = (SlPathTotal){0};
}

/* A profiler's own calls are listed with their length, but have no time of their own in the run. */
static void add_own_doing(SlProfiler *profiler, const SlThread *row) {
  const SlLane *lane = row->lanes;
  guint n_windows = 0;
  const SlRange *windows = sl_filter_shown_windows(profiler->filter, row, &n_windows);
  if (lane->n_changes == 0 ||
      sl_trace_path_activity(profiler->trace, sl_lane_path(lane, 0)) != SL_ACTIVITY_MEASUREMENT)
    return;
  gboolean is_whole = sl_filter_is_whole(profiler->filter);
  for (guint i = 0; i < n_windows; i++)
    sl_lane_add_profile(lane, is_whole ? SL_ALL_TIME : windows[i], profiler->totals);
}

static void list_used(SlProfiler *profiler, const SlProcess *process) {
  for (guint32 local = 0; local < process->n_local_paths; local++) {
    guint32 path = sl_process_path(process, local);
    if (profiler->totals[path].ticks || profiler->totals[path].visits)
      list_with_callers(profiler, path);
  }
}

const GArray *sl_profiler_run(SlProfiler *profiler, const SlThread *threads, guint count) {
  g_array_set_size(profiler->entries, 0);
  if (count == 0)
    return profiler->entries;
  for (guint i = 0; i < count; i++)
    add_thread(profiler, &threads[i]);
  list_used(profiler, threads->process);
  guint n_of_program = profiler->entries->len;
  if (threads[count - 1].kind == SL_THREAD_LABELS) {
    for (guint i = 0; i < count; i++)
      if (threads[i].kind == SL_THREAD_LABELS)
        add_own_doing(profiler, &threads[i]);
    list_used(profiler, threads->process);
  }
  for (guint i = n_of_program; i < profiler->entries->len; i++)
    g_array_index(profiler->entries, SlProfileEntry, i).exclusive = 0;
  g_array_sort(profiler->entries, compare_paths);
  drain_into_callers(profiler);
  return profiler->entries;
}
