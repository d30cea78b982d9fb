#include "analysis/efficiency/capacity.h"

#include "analysis/matching/threads.h"

static void add_process(SlCapacity *capacity, const SlFilter *filter, SlRange range,
                        const SlProcess *process) {
  g_autoptr(GHashTable) devices = g_hash_table_new(NULL, NULL);
  for (guint32 i = 0; i < process->n_threads; i++) {
    const SlThread *thread = &process->threads[i];
    gboolean is_cpu = thread->kind == SL_THREAD_CPU;
    if (thread->kind == SL_THREAD_LABELS || !sl_filter_has_thread(filter, thread) ||
        (!is_cpu && !g_hash_table_add(devices, GUINT_TO_POINTER(thread->device))))
      continue;
    capacity->n_threads += is_cpu;
    capacity->n_gpus += !is_cpu;
    guint n_windows = 0;
    const SlRange *windows = sl_filter_windows(filter, thread, &n_windows);
    for (guint window = 0; window < n_windows; window++)
      capacity->ticks += (double)sl_range_length(sl_range_intersect(windows[window], range));
  }
}

SlCapacity sl_capacity(const SlTrace *trace, const SlFilter *filter) {
  SlCapacity capacity = {0};
  SlRange range = sl_range_intersect(sl_filter_range(filter), sl_program_span(trace));
  for (guint32 i = 0; i < trace->n_processes; i++) {
    capacity.n_processes += sl_filter_has_process(filter, &trace->processes[i]);
    add_process(&capacity, filter, range, &trace->processes[i]);
  }
  return capacity;
}
