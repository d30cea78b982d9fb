#include "importers/gpu/gpu-memory.h"

#include "core/order.h"

SlLocation *sl_gpu_memory_source(SlDraft *process, const char *device) {
  g_autofree char *name = g_strconcat("GPU ", device, NULL);
  return sl_draft_counter_source(process, name);
}

static int compare_times(gconstpointer a, gconstpointer b) {
  return SL_COMPARE(((const SlGpuAllocation *)a)->time, ((const SlGpuAllocation *)b)->time);
}

static guint hash_block(gconstpointer block) {
  return g_int64_hash(&((const SlGpuAllocation *)block)->address) ^
         g_direct_hash(((const SlGpuAllocation *)block)->process);
}

static gboolean is_same_block(gconstpointer a, gconstpointer b) {
  const SlGpuAllocation *one = a, *other = b;
  return one->process == other->process && one->address == other->address;
}

static void change_level(SlUnordered *run, GHashTable *levels, SlLocation *source, SlTicks time,
                         double change) {
  double *level = g_hash_table_lookup(levels, source);
  if (!level)
    g_hash_table_insert(levels, source, level = g_new0(double, 1));
  *level += change;
  guint32 counter =
      sl_unordered_counter(run, &(SlCounter){"GPU memory", "B", SL_COUNTER_ABSOLUTE, SL_COUNTER_UNTIL_NEXT});
  sl_location_counter(source, time, counter, *level);
}

void sl_add_gpu_memory(SlUnordered *run, GArray *allocations) {
  g_autoptr(GHashTable) live = g_hash_table_new(hash_block, is_same_block);
  g_autoptr(GHashTable) levels = g_hash_table_new_full(NULL, NULL, NULL, g_free);
  g_array_sort(allocations, compare_times);
  for (guint i = 0; i < allocations->len; i++) {
    SlGpuAllocation *block = &g_array_index(allocations, SlGpuAllocation, i);
    const SlGpuAllocation *earlier = g_hash_table_lookup(live, block);
    if (earlier) {
      change_level(run, levels, earlier->source, block->time, -(double)earlier->bytes);
      g_hash_table_remove(live, block);
    }
    if (block->source) {
      change_level(run, levels, block->source, block->time, (double)block->bytes);
      g_hash_table_add(live, block);
    }
  }
}
