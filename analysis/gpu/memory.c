#include "analysis/gpu/memory.h"

#include "analysis/counters/steps.h"
#include "analysis/timeline/counter-columns.h"
#include "core/error.h"
#include "core/i18n.h"

static void clear_memory(gpointer memory) {
  g_array_unref(((SlGpuMemory *)memory)->levels);
}

static void add_series(GArray *all, const SlTrace *trace, const SlProcess *process,
                       const SlCounterSeries *series, SlRange range, gboolean is_reserved) {
  SlGpuMemory memory = {process->index, sl_definitions_string(trace->definitions, series->source),
                        is_reserved, g_array_new(FALSE, FALSE, sizeof(SlCounterValue)), .peak = -G_MAXDOUBLE};
  SlCounterSteps steps = sl_counter_steps(trace, process, series, (SlRange){range.from, range.to + 1});
  for (SlCounterStep step; sl_counter_steps_next(&steps, &step);) {
    g_array_append_vals(memory.levels, &(SlCounterValue){step.range.from, step.value}, 1);
    if (step.value > memory.peak) {
      memory.peak = step.value;
      memory.peak_range = step.range;
    }
  }
  /* The last reading holds until the end. */
  const SlCounterValue *last =
      sl_process_records(process)->counter_values + series->first + series->count - 1;
  if (series->count > 0 && last->time < range.from && last->value >= 0) {
    g_array_append_vals(memory.levels, &(SlCounterValue){range.from, last->value}, 1);
    memory.peak = last->value;
    memory.peak_range = range;
  }
  if (memory.levels->len > 0)
    g_array_append_val(all, memory);
  else
    clear_memory(&memory);
}

GArray *sl_gpu_memory(const SlTrace *trace, const SlFilter *filter, GError **error) {
  guint32 used = sl_trace_find_counter(trace, "GPU memory");
  guint32 reserved = sl_trace_find_counter(trace, "GPU memory reserved");
  if (used == SL_NONE) {
    sl_fail(error, SL_ERROR_NOT_MEASURABLE,
            _("This trace does not tell the memory in use on a GPU. Record it with profile_memory=True in "
              "PyTorch's profiler, with nsys profile --cuda-memory-usage=true, or with rocprofv3 "
              "--memory-allocation-trace into its database."));
    return NULL;
  }
  GArray *all = g_array_new(FALSE, FALSE, sizeof(SlGpuMemory));
  g_array_set_clear_func(all, clear_memory);
  for (const SlProcess *process = trace->processes; process != trace->processes + trace->n_processes;
       process++)
    for (gsize i = 0; i < process->counts.counter_series; i++) {
      const SlCounterSeries *series = &sl_process_records(process)->counter_series[i];
      if ((series->counter == used || series->counter == reserved) && sl_filter_has_process(filter, process))
        add_series(all, trace, process, series, sl_filter_range(filter), series->counter == reserved);
    }
  return all;
}
