#include "analysis/cores/cores.h"

#include "analysis/timeline/counter-columns.h"
#include "core/error.h"
#include "core/i18n.h"

static void add_cores(GArray *cores, const SlTrace *trace, const SlFilter *filter, const SlProcess *process,
                      guint32 counter) {
  for (guint32 i = 0; i < process->counts.counter_series; i++) {
    const SlCounterSeries *series = &sl_process_records(process)->counter_series[i];
    SlCore core = {process, i, sl_definitions_string(trace->definitions, series->source)};
    if (series->counter == counter && core.name && sl_filter_has_process(filter, process))
      g_array_append_val(cores, core);
  }
}

GArray *sl_cores_list(const SlTrace *trace, const SlFilter *filter, GError **error) {
  guint32 counter = sl_trace_find_counter(trace, SL_CORE_LOAD_COUNTER);
  if (counter == SL_NONE) {
    sl_fail(error, SL_ERROR_NOT_MEASURABLE,
            _("This trace does not hold the load of the cores. Run the job under Remora, and open its output "
              "folder alone or attach it."));
    return NULL;
  }
  GArray *cores = g_array_new(FALSE, FALSE, sizeof(SlCore));
  for (guint32 i = 0; i < trace->n_processes; i++)
    add_cores(cores, trace, filter, &trace->processes[i], counter);
  return cores;
}

double *sl_cores_loads(const SlTrace *trace, const GArray *cores, SlRange range, guint n_parts, SlJob *job,
                       GError **error) {
  const SlCounterIndex *index =
      sl_counter_index_get(trace, sl_trace_find_counter(trace, SL_CORE_LOAD_COUNTER), job, error);
  if (!index)
    return NULL;
  SlGrid grid = {{range.from, MAX(range.to, range.from + 1)}, n_parts};
  double *loads = g_new(double, (gsize)MAX(cores->len, 1) * n_parts);
  g_autofree SlCounterColumn *columns = g_new(SlCounterColumn, n_parts);
  for (guint i = 0; i < cores->len; i++) {
    const SlCore *core = &g_array_index(cores, SlCore, i);
    for (guint part = 0; part < n_parts; part++)
      columns[part] = SL_EMPTY_COUNTER_COLUMN;
    sl_counter_columns_add(index, trace, core->process, core->series, grid, columns);
    for (guint part = 0; part < n_parts; part++)
      loads[(gsize)i * n_parts + part] = sl_counter_column_mean(columns[part]) / 100;
  }
  return loads;
}
