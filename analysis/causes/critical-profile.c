#include "analysis/causes/critical-path.h"
#include "analysis/matching/roles.h"
#include "analysis/waits/path-times.h"
#include "store/trace/passing.h"

static void add_passing(SlPathTimes *times, const SlFilter *filter, const SlThread *thread,
                        const SlThread *principal, SlRange range) {
  guint count = 0;
  const SlRange *windows = sl_filter_windows_over(filter, thread, range, &count);
  for (guint i = 0; i < count; i++)
    if (principal)
      sl_path_times_add_helper(times, thread, principal, sl_range_intersect(range, windows[i]));
    else
      sl_path_times_add_thread(times, thread, sl_range_intersect(range, windows[i]), 1);
}

static int compare_threads(gconstpointer a, gconstpointer b) {
  return SL_COMPARE(((const SlPathSegment *)a)->thread, ((const SlPathSegment *)b)->thread);
}

static int compare_paths(gconstpointer a, gconstpointer b) {
  return SL_COMPARE(((const SlCriticalTime *)a)->path, ((const SlCriticalTime *)b)->path);
}

/* Where a call path's row for the present thread is. */
typedef struct {
  guint32 position; /* Counted from 1. */
  SlTicks most;
} Row;

static void add_segment(GArray *profile, Row *rows, const SlPathSegment *segment, const SlPathTimes *times) {
  for (guint32 i = 0; i < times->n_paths; i++) {
    guint32 path = times->paths[i];
    Row *row = &rows[path];
    if (times->ticks[path] == 0)
      continue;
    if (row->position == 0 ||
        g_array_index(profile, SlCriticalTime, row->position - 1).thread != segment->thread)
      *row = (Row){g_array_append_vals(profile, &(SlCriticalTime){path, segment->thread}, 1)->len};
    SlCriticalTime *time = &g_array_index(profile, SlCriticalTime, row->position - 1);
    time->ticks += times->ticks[path];
    if (times->ticks[path] > row->most) {
      row->most = times->ticks[path];
      time->heaviest = segment->range;
    }
  }
}

GArray *sl_critical_path_profile(const SlTrace *trace, const SlCriticalPath *path, const SlFilter *filter) {
  GArray *profile = g_array_new(FALSE, FALSE, sizeof(SlCriticalTime));
  g_autoptr(SlPathTimes) times = sl_path_times_new(trace);
  g_autofree Row *rows = g_new0(Row, trace->n_paths);
  g_autofree const SlThread **principals = sl_find_principals(trace);
  g_autoptr(GArray) segments = g_array_copy(path->segments);
  g_array_sort(segments, compare_threads);
  for (guint i = 0; i < segments->len; i++) {
    const SlPathSegment *segment = &g_array_index(segments, SlPathSegment, i);
    sl_path_times_clear(times);
    add_passing(times, filter, &trace->threads[segment->thread], principals[segment->thread], segment->range);
    add_segment(profile, rows, segment, times);
  }
  g_array_sort(profile, compare_paths);
  return profile;
}

double *sl_mean_path_times(const SlTrace *trace, const SlFilter *filter) {
  double *means = g_new0(double, trace->n_paths);
  g_autoptr(SlPathTimes) times = sl_path_times_new(trace);
  g_autofree const SlThread **principals = sl_find_principals(trace);
  g_autofree guint8 *is_bystander = sl_find_bystanders(trace);
  g_autoptr(GHashTable) gpus = g_hash_table_new(NULL, NULL);
  guint32 n_threads = 0;
  for (const SlThread *thread = trace->threads; thread != trace->threads + trace->n_threads; thread++) {
    if (!sl_filter_has_thread(filter, thread) || is_bystander[thread->index])
      continue;
    gboolean is_host = thread->kind == SL_THREAD_CPU && !principals[thread->index];
    SlTicks outside = times->ticks[SL_ROOT_PATH];
    add_passing(times, filter, thread, NULL, thread->span);
    times->ticks[SL_ROOT_PATH] = is_host ? times->ticks[SL_ROOT_PATH] : outside;
    n_threads += is_host;
    if (thread->kind == SL_THREAD_GPU_STREAM)
      g_hash_table_add(gpus, GSIZE_TO_POINTER((gsize)thread->process->index << 32 | thread->device));
  }
  for (guint32 i = 0; i < times->n_paths; i++) {
    guint32 path = times->paths[i];
    gboolean is_of_gpus =
        g_hash_table_size(gpus) > 0 && sl_activity_is_gpu_work(sl_trace_path_activity(trace, path));
    means[path] = (double)times->ticks[path] / MAX(is_of_gpus ? g_hash_table_size(gpus) : n_threads, 1);
  }
  return means;
}
