#include "store/trace/filter.h"

#include "store/trace/process-store.h"

struct SlFilter {
  SlRange span, range;
  SlRange passing; /* `range`, and the last tick of the run where the range reaches it. */
  gboolean is_cut; /* The trace is a time range of a run, and holds records beyond its span. */
  guint32 n_threads, n_processes;
  guint8 *is_excluded; /* By thread; NULL while none is. */
  GPtrArray *windows;  /* By process: GArray of SlRange, or NULL for `passing`. NULL while none has any. */
};

SlFilter *sl_filter_new(const SlTrace *trace) {
  SlFilter *filter = g_atomic_rc_box_new0(SlFilter);
  filter->span = filter->range = filter->passing = trace->span;
  const SlRange *cut = sl_trace_parts(trace).limit;
  filter->is_cut = cut && (cut->from > trace->origin || cut->to < G_MAXINT64);
  if (trace->span.to < (cut ? cut->to : G_MAXINT64))
    filter->passing.to++;
  filter->n_threads = trace->n_threads;
  filter->n_processes = trace->n_processes;
  return filter;
}

static void release_windows(gpointer windows) {
  if (windows)
    g_array_unref(windows);
}

static gpointer share_windows(gconstpointer windows, gpointer unused) {
  return windows ? g_array_ref((GArray *)windows) : NULL;
}

SlFilter *sl_filter_copy(const SlFilter *filter) {
  SlFilter *copy = g_atomic_rc_box_dup(sizeof *filter, (SlFilter *)filter);
  copy->is_excluded = g_memdup2(filter->is_excluded, filter->n_threads);
  copy->windows = filter->windows ? g_ptr_array_copy(filter->windows, share_windows, NULL) : NULL;
  return copy;
}

SlFilter *sl_filter_ref(const SlFilter *filter) {
  return g_atomic_rc_box_acquire((gpointer)filter);
}

static void clear_filter(gpointer data) {
  SlFilter *filter = data;
  g_free(filter->is_excluded);
  g_clear_pointer(&filter->windows, g_ptr_array_unref);
}

void sl_filter_unref(SlFilter *filter) {
  g_atomic_rc_box_release_full(filter, clear_filter);
}

static const SlRange *process_windows(const SlFilter *filter, guint32 process, guint *count) {
  const GArray *windows = filter->windows ? g_ptr_array_index(filter->windows, process) : NULL;
  *count = windows ? windows->len : filter->passing.from < filter->passing.to;
  return windows ? (const SlRange *)windows->data : &filter->passing;
}

static void intersect_windows(SlFilter *filter, guint32 process, const SlRange *others, guint n_others) {
  guint n_own;
  const SlRange *own = process_windows(filter, process, &n_own);
  GArray *common = g_array_new(FALSE, FALSE, sizeof(SlRange));
  for (guint i = 0, j = 0; i < n_own && j < n_others;) {
    SlRange overlap = sl_range_intersect(own[i], others[j]);
    if (overlap.from < overlap.to)
      g_array_append_val(common, overlap);
    if (own[i].to < others[j].to)
      i++;
    else
      j++;
  }
  release_windows(filter->windows->pdata[process]);
  filter->windows->pdata[process] = common;
}

void sl_filter_limit_range(SlFilter *filter, SlRange range) {
  filter->range.from = CLAMP(range.from, filter->range.from, filter->range.to);
  filter->range.to = CLAMP(range.to, filter->range.from, filter->range.to);
  if (range.to >= filter->span.to)
    range.to = G_MAXINT64;
  filter->passing = sl_range_intersect(filter->passing, range);
  for (guint32 process = 0; filter->windows && process < filter->n_processes; process++)
    if (g_ptr_array_index(filter->windows, process))
      intersect_windows(filter, process, &filter->passing, 1);
}

void sl_filter_exclude_thread(SlFilter *filter, const SlThread *thread) {
  if (!filter->is_excluded)
    filter->is_excluded = g_new0(guint8, filter->n_threads);
  filter->is_excluded[thread->index] = TRUE;
}

void sl_filter_limit_windows(SlFilter *filter, const SlProcess *process, const SlRange *windows,
                             guint count) {
  if (!filter->windows) {
    filter->windows = g_ptr_array_new_with_free_func(release_windows);
    g_ptr_array_set_size(filter->windows, (int)filter->n_processes);
  }
  intersect_windows(filter, process->index, windows, count);
}

SlRange sl_filter_range(const SlFilter *filter) {
  return filter->range;
}

gboolean sl_filter_has_thread(const SlFilter *filter, const SlThread *thread) {
  return !filter->is_excluded || !filter->is_excluded[thread->index];
}

gboolean sl_filter_has_process(const SlFilter *filter, const SlProcess *process) {
  for (guint32 i = 0; i < process->n_threads; i++)
    if (sl_filter_has_thread(filter, &process->threads[i]))
      return TRUE;
  return process->n_threads == 0;
}

const SlRange *sl_filter_shown_windows(const SlFilter *filter, const SlThread *thread, guint *count) {
  const SlRange *windows = process_windows(filter, thread->process->index, count);
  if (!sl_filter_has_thread(filter, thread))
    *count = 0;
  return windows;
}

const SlRange *sl_filter_windows(const SlFilter *filter, const SlThread *thread, guint *count) {
  const SlRange *windows = sl_filter_shown_windows(filter, thread, count);
  if (thread->kind == SL_THREAD_LABELS)
    *count = 0;
  return windows;
}

static int compare_time_to_window(const void *time, const void *window) {
  SlTicks wanted = *(const SlTicks *)time;
  return (wanted >= ((const SlRange *)window)->to) - (wanted < ((const SlRange *)window)->from);
}

gboolean sl_filter_has_moment(const SlFilter *filter, const SlThread *thread, SlTicks time) {
  guint count;
  const SlRange *windows = sl_filter_windows(filter, thread, &count);
  return count && bsearch(&time, windows, count, sizeof *windows, compare_time_to_window);
}

gboolean sl_filter_is_whole(const SlFilter *filter) {
  return !filter->is_excluded && !filter->windows && !filter->is_cut &&
         filter->passing.from == filter->span.from && filter->passing.to >= filter->span.to;
}
