#include "analysis/clustering/process-profiles.h"

#include "analysis/profile/profiler.h"
#include "analysis/sync/call-kinds.h"

/* For each path, the one that stands for its region; SL_NONE for what is left out. */
static guint32 *find_representatives(const SlTrace *trace) {
  g_autofree guint32 *first_of_region = g_new0(guint32, trace->definitions->regions->len);
  guint32 *representatives = g_new0(guint32, trace->n_paths);
  for (guint32 path = 1; path < trace->n_paths; path++) {
    guint32 *first = &first_of_region[trace->paths[path].region];
    *first = *first ? *first : path;
    representatives[path] =
        sl_region_starts_or_ends_mpi(sl_trace_path_region(trace, path)) ? SL_NONE : *first;
  }
  return representatives;
}

/* Returns all their time, what is left out included. */
static SlTicks add_entries(SlPathSum *sum, const GArray *entries, const guint32 *representatives) {
  SlTicks total = 0;
  for (guint i = 0; i < entries->len; i++) {
    const SlProfileEntry *entry = &g_array_index(entries, SlProfileEntry, i);
    total += entry->exclusive;
    if (entry->exclusive > 0 && representatives[entry->path] != SL_NONE)
      sl_path_sum_entry(sum, representatives[entry->path])->ticks += entry->exclusive;
  }
  return total;
}

static SlTicks traced_time(const SlThread *thread, const SlFilter *filter) {
  guint n_windows = 0;
  const SlRange *windows = sl_filter_windows(filter, thread, &n_windows);
  SlTicks total = 0;
  for (guint i = 0; i < n_windows; i++)
    total += sl_range_length(sl_range_intersect(windows[i], thread->span));
  return total;
}

gboolean sl_profile_processes(const SlTrace *trace, const SlFilter *filter, SlProfileList *profiles,
                              GArray *processes, SlJob *job, GError **error) {
  g_autofree guint32 *representatives = find_representatives(trace);
  g_autoptr(SlProfiler) profiler = sl_profiler_new(trace, filter);
  g_autoptr(SlPathSum) sum = sl_path_sums_new(trace, 1);
  for (guint32 index = 0; index < trace->n_processes && !sl_job_is_cancelled(job); index++) {
    const SlProcess *process = &trace->processes[index];
    if (process->n_threads == 0 || !sl_filter_has_process(filter, process))
      continue;
    const SlThread *first = process->threads;
    SlTicks outside_calls =
        traced_time(first, filter) - add_entries(sum, sl_profiler_run(profiler, first, 1), representatives);
    if (first->kind == SL_THREAD_CPU && outside_calls > 0)
      sl_path_sum_entry(sum, SL_ROOT_PATH)->ticks += outside_calls;
    if (process->n_threads > 1)
      add_entries(sum, sl_profiler_run(profiler, first + 1, process->n_threads - 1), representatives);
    sl_profile_list_take(profiles, sum);
    g_array_append_val(processes, index);
  }
  return sl_job_continue(job, error);
}
