/* The steps that fill an inventory, one source each. */
#pragma once

#include "analysis/variables/inventory.h"

#define SL_TRAFFIC_MEASURES \
  (SL_MEASURE_BIT(SL_MEASURE_MOVED) | SL_MEASURE_BIT(SL_MEASURE_READ) | SL_MEASURE_BIT(SL_MEASURE_WRITTEN))
#define SL_BLAME_MEASURES (SL_MEASURE_BIT(SL_MEASURE_BLAME) | SL_MEASURE_BIT(SL_MEASURE_DIRECT))
#define SL_SIZE_MEASURES (SL_MEASURE_BIT(SL_MEASURE_ALLOCATED) | SL_MEASURE_BIT(SL_MEASURE_PEAK))
#define SL_HEAP_MEASURES \
  (SL_SIZE_MEASURES | SL_MEASURE_BIT(SL_MEASURE_LEAKED) | SL_MEASURE_BIT(SL_MEASURE_ALLOCATIONS))

/* The variable of that name, added below `parent` if it is new. */
guint32 sl_inventory_add(SlInventory *inventory, const char *name, guint32 parent, SlVariableKind kind);
/* The same for a name from the source code, given as a string id. Adds the structures that it is part of. */
guint32 sl_inventory_add_expression(SlInventory *inventory, const SlTrace *trace, guint32 string,
                                    SlVariableKind kind);
/* Says that the trace can tell these of the variable. */
void sl_inventory_measure(SlInventory *inventory, guint32 id, SlMeasures measures);

void sl_inventory_add_blocks(SlInventory *inventory, const SlTrace *trace);
void sl_inventory_add_heap_sites(SlInventory *inventory, const SlTrace *trace);
/* After the blocks. */
gboolean sl_inventory_add_accesses(SlInventory *inventory, const SlTrace *trace, SlJob *job, GError **error);
gboolean sl_inventory_add_feeds(SlInventory *inventory, const SlTrace *trace, SlJob *job, GError **error);
