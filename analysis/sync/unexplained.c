#include "analysis/sync/unexplained.h"

#include "store/trace/passing.h"

GArray *sl_unexplained_sums(const SlTrace *trace, const SlGraph *graph, const SlFilter *filter) {
  GArray *sums = g_array_new(FALSE, FALSE, sizeof(SlUnexplainedSum));
  g_autofree guint32 *positions = g_new0(guint32, trace->n_paths); /* Counted from 1. */
  for (guint32 part = 0; part < graph->n_processes; part++)
    for (gsize i = 0; i < graph->parts[part].n_unexplained; i++) {
      const SlUnexplained *item = &graph->parts[part].unexplained[i];
      SlTicks ticks = sl_filter_time_within(filter, &trace->threads[item->thread], item->range);
      guint32 *position = &positions[item->path];
      if (ticks == 0)
        continue;
      if (*position == 0 || g_array_index(sums, SlUnexplainedSum, *position - 1).thread != item->thread)
        *position = g_array_append_vals(sums, &(SlUnexplainedSum){item->thread, item->path}, 1)->len;
      SlUnexplainedSum *sum = &g_array_index(sums, SlUnexplainedSum, *position - 1);
      sum->count++;
      sum->ticks += ticks;
      if (sl_range_length(item->range) > sl_range_length(sum->longest))
        sum->longest = item->range;
    }
  return sums;
}

double sl_unexplained_share(const SlTrace *trace, const SlGraph *graph, const SlFilter *filter) {
  g_autoptr(SlFilter) whole = filter ? NULL : sl_filter_new(trace);
  g_autoptr(GArray) found = sl_unexplained_sums(trace, graph, filter ? filter : whole);
  const SlUnexplainedSum *sums = (const SlUnexplainedSum *)found->data;
  double ticks = 0, all = 0;
  for (guint i = 0; i < found->len; i++) {
    const SlThread *thread = &trace->threads[sums[i].thread];
    ticks += (double)sums[i].ticks;
    if (i == 0 || sums[i - 1].thread != sums[i].thread)
      all += (double)sl_filter_time_within(filter ? filter : whole, thread, trace->span);
  }
  return ticks > 0 ? ticks / all : 0;
}
