#include "analysis/gpu/kernel-totals.h"

#include "analysis/profile/overlap.h"
#include "core/id-map.h"

static SlKernelTotal *find_total(GArray *totals, GHashTable *positions, guint64 id, SlKernelTotal fresh) {
  guint32 position = sl_id_map_get(positions, id);
  if (position == SL_NONE) {
    sl_id_map_set(positions, id, position = totals->len);
    g_array_append_val(totals, fresh);
  }
  return &g_array_index(totals, SlKernelTotal, position);
}

static void merge(SlKernelTotal *total, const SlKernelTotal *more) {
  total->count += more->count;
  total->ticks += more->ticks;
  total->whole_ticks += more->whole_ticks;
  for (SlActivity activity = 0; activity < SL_N_ACTIVITIES; activity++)
    total->by_activity[activity] += more->by_activity[activity];
  if (!total->longest || sl_range_length(more->longest->range) > sl_range_length(total->longest->range))
    total->longest = more->longest;
}

static int compare_most_time_first(gconstpointer a, gconstpointer b) {
  return SL_COMPARE(((const SlKernelTotal *)b)->ticks, ((const SlKernelTotal *)a)->ticks);
}

static GArray *add_up_pairs(const SlTrace *trace, const SlKernels *kernels, const SlFilter *filter,
                            SlKernelKey key) {
  GArray *pairs = g_array_new(FALSE, FALSE, sizeof(SlKernelTotal));
  g_autoptr(GHashTable) positions = sl_id_map_new();
  for (const SlKernel *kernel = kernels->kernels; kernel != kernels->kernels + kernels->n_kernels; kernel++) {
    const SlThread *stream = &trace->threads[kernel->stream];
    SlTicks ticks = sl_filter_overlap(filter, stream, kernel->range);
    if (ticks == 0 && !sl_filter_has_moment(filter, stream, kernel->range.from))
      continue;
    guint32 path = sl_kernel_operator(trace, kernel);
    guint32 regions[] = {[SL_KERNELS_BY_NAME] = kernel->region,
                         [SL_KERNELS_BY_OPERATOR] = path == SL_NONE ? SL_NONE : trace->paths[path].region};
    SlKernelTotal one = {.count = 1, ticks, sl_range_length(kernel->range), .longest = kernel};
    one.by_activity[kernel->activity] = ticks;
    merge(find_total(pairs, positions, sl_id_pair(regions[0], regions[1]),
                     (SlKernelTotal){regions[key], regions[1 - key]}),
          &one);
  }
  g_array_sort(pairs, compare_most_time_first);
  return pairs;
}

GArray *sl_kernel_totals(const SlTrace *trace, const SlKernels *kernels, const SlFilter *filter,
                         SlKernelKey key) {
  g_autoptr(GArray) pairs = add_up_pairs(trace, kernels, filter, key);
  GArray *totals = g_array_new(FALSE, FALSE, sizeof(SlKernelTotal));
  g_autoptr(GHashTable) positions = sl_id_map_new();
  for (guint i = 0; i < pairs->len; i++) {
    const SlKernelTotal *pair = &g_array_index(pairs, SlKernelTotal, i);
    merge(find_total(totals, positions, pair->region,
                     (SlKernelTotal){pair->region, pair->partner, pair->ticks}),
          pair);
  }
  g_array_sort(totals, compare_most_time_first);
  return totals;
}
