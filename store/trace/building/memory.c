/* Allocations. One thread may free what another allocated, so they are paired once the process is whole. */
#include "core/i18n.h"
#include "core/id-map.h"
#include "core/order.h"
#include "store/trace/building/builder-private.h"

static const SlProblemKind unknown_deallocation = {
    "unknown_deallocation", N_("Memory is freed whose allocation was not recorded. It is left out.")};
static const SlProblemKind missing_deallocation = {
    "missing_deallocation",
    N_("An address is allocated again without being freed. It counts as freed then.")};

typedef struct {
  SlAllocation block; /* Of a deallocation, only the time and the address. */
  gboolean is_deallocation;
} HeapEvent;

GArray *sl_heap_events_new(void) {
  return g_array_new(FALSE, FALSE, sizeof(HeapEvent));
}

void sl_builder_allocate(SlBuilder *builder, SlTicks time, guint64 address, guint64 bytes) {
  guint32 path = builder->stack.frames[builder->stack.depth].path;
  HeapEvent event = {{time, SL_NO_TIME, address, bytes, path, builder->thread}, FALSE};
  g_array_append_val(builder->heap_events, event);
}

void sl_builder_deallocate(SlBuilder *builder, SlTicks time, guint64 address) {
  HeapEvent event = {{.allocated = time, .address = address}, TRUE};
  g_array_append_val(builder->heap_events, event);
}

void sl_memory_adopt(SlBuilder *trunk, const SlBuilder *branch, const guint32 *paths) {
  for (guint i = 0; i < branch->heap_events->len; i++) {
    HeapEvent event = g_array_index(branch->heap_events, HeapEvent, i);
    event.block.local_path = paths[event.block.local_path];
    g_array_append_val(trunk->heap_events, event);
  }
}

static int compare_events(gconstpointer a, gconstpointer b) {
  return SL_COMPARE(((const HeapEvent *)a)->block.allocated, ((const HeapEvent *)b)->block.allocated);
}

void sl_memory_finish(SlBuilder *builder) {
  g_array_sort(builder->heap_events, compare_events);
  g_autoptr(GHashTable) live = sl_id_map_new();
  guint64 n_unknown = 0, n_missing = 0;
  for (guint i = 0; i < builder->heap_events->len; i++) {
    const HeapEvent *event = &g_array_index(builder->heap_events, HeapEvent, i);
    guint32 held = sl_id_map_take(live, event->block.address);
    if (held != SL_NONE)
      SL_RECORD(builder, SlAllocation, allocations, held)->freed = event->block.allocated;
    if (event->is_deallocation) {
      n_unknown += held == SL_NONE;
    } else {
      n_missing += held != SL_NONE;
      sl_id_map_set(live, event->block.address, SL_APPEND(builder, allocations, event->block));
    }
  }
  sl_builder_report(builder, &unknown_deallocation, n_unknown);
  sl_builder_report(builder, &missing_deallocation, n_missing);
}
