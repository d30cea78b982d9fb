/* Variables from allocation records, heap sites, listed objects and symbols. */
#include "analysis/variables/inventory-private.h"
#include "analysis/variables/names.h"
#include "core/order.h"

#include <string.h>

/* The function that allocates is the variable. Where it does so on several stacks, each is one below it. */
static guint32 *add_stacks(SlInventory *inventory, const GPtrArray *functions, const GPtrArray *stacks) {
  g_auto(GStrv) names = sl_name_stacks((const char *const *)stacks->pdata, stacks->len);
  g_autoptr(GHashTable) only_stacks = g_hash_table_new(g_str_hash, g_str_equal);
  for (guint i = 0; i < functions->len; i++) {
    gpointer earlier;
    if (!g_hash_table_lookup_extended(only_stacks, functions->pdata[i], NULL, &earlier))
      earlier = names[i];
    g_hash_table_insert(only_stacks, functions->pdata[i],
                        g_strcmp0(earlier, names[i]) == 0 ? names[i] : NULL);
  }
  guint32 *ids = g_new(guint32, functions->len + 1);
  for (guint i = 0; i < functions->len; i++) {
    ids[i] = sl_inventory_add(inventory, functions->pdata[i], SL_NONE, SL_VARIABLE_ALLOCATION);
    if (!g_hash_table_lookup(only_stacks, functions->pdata[i]))
      ids[i] = sl_inventory_add(inventory, names[i], ids[i], SL_VARIABLE_ALLOCATION);
    sl_inventory_measure(inventory, ids[i], SL_HEAP_MEASURES);
  }
  return ids;
}

void sl_inventory_add_heap_sites(SlInventory *inventory, const SlTrace *trace) {
  g_autoptr(GPtrArray) functions = g_ptr_array_new(), stacks = g_ptr_array_new();
  for (guint32 p = 0; p < trace->n_processes; p++) {
    const SlRecords *records = sl_process_records(&trace->processes[p]);
    for (gsize i = 0; i < records->n_heap_sites; i++) {
      const char *callpath = sl_definitions_string(trace->definitions, records->heap_sites[i].callpath);
      const char *last = strrchr(callpath, ';');
      g_ptr_array_add(functions, (gpointer)(last ? last + 1 : callpath));
      g_ptr_array_add(stacks,
                      (gpointer)sl_definitions_string(trace->definitions, records->heap_sites[i].frames));
    }
  }
  inventory->has_heap_sites = functions->len > 0;
  const guint32 *id = inventory->site_variables = add_stacks(inventory, functions, stacks);
  for (guint32 p = 0; p < trace->n_processes; p++) {
    const SlRecords *records = sl_process_records(&trace->processes[p]);
    inventory->processes[p].site_variables = id;
    for (gsize i = 0; i < records->n_heap_sites; i++, id++)
      if (records->heap_sites[i].bytes_read != SL_UNKNOWN_BYTES)
        sl_inventory_measure(inventory, *id, SL_TRAFFIC_MEASURES);
  }
}

/* The allocator may be hidden, or be called by another, as malloc is by operator new. */
static guint32 caller_of(const SlTrace *trace, const SlProcess *process, const SlAllocation *allocation) {
  const SlRegion *allocator = sl_process_recorded_region(trace, process, allocation->local_path);
  guint32 path = sl_process_path(process, allocation->local_path);
  for (const SlRegion *region; (region = sl_trace_path_region(trace, path)); path = trace->paths[path].parent)
    if (region != allocator && region->role != SL_ROLE_ALLOCATOR)
      break;
  return path;
}

static char *stack_of(const SlTrace *trace, guint32 path) {
  GString *stack = g_string_new(NULL);
  for (; path != SL_ROOT_PATH; path = trace->paths[path].parent)
    g_string_append_printf(stack, "%s%s", stack->len ? "\n" : "", sl_trace_path_region(trace, path)->name);
  return g_string_free(stack, FALSE);
}

static void name_allocations(SlInventory *inventory, const SlTrace *trace) {
  g_autoptr(GPtrArray) functions = g_ptr_array_new(), stacks = g_ptr_array_new_with_free_func(g_free);
  g_autofree guint32 *numbers = g_new0(guint32, trace->n_paths); /* Of each path's stack, from 1. */
  SlBlock *blocks = (SlBlock *)inventory->blocks->data;
  for (guint i = 0; i < inventory->blocks->len; i++) {
    guint32 path = blocks[i].path;
    if (path == SL_NONE || numbers[path])
      continue;
    const char *function =
        path == SL_ROOT_PATH ? "outside any call" : sl_trace_path_region(trace, path)->name;
    g_ptr_array_add(functions, (gpointer)function);
    g_ptr_array_add(stacks, stack_of(trace, path));
    numbers[path] = stacks->len;
  }
  g_autofree guint32 *ids = add_stacks(inventory, functions, stacks);
  for (guint i = 0; i < inventory->blocks->len; i++)
    if (blocks[i].path != SL_NONE)
      blocks[i].variable = ids[numbers[blocks[i].path] - 1];
}

static SlRange life_of(SlTicks allocated, SlTicks freed) {
  return (SlRange){allocated, freed == SL_NO_TIME ? SL_NEVER : freed};
}

static void add_allocations(SlInventory *inventory, const SlTrace *trace, const SlProcess *process) {
  for (gsize i = 0; i < process->counts.allocations; i++) {
    const SlAllocation *allocation = &sl_process_records(process)->allocations[i];
    SlBlock block = {.life = life_of(allocation->allocated, allocation->freed),
                     .address = allocation->address,
                     .bytes = allocation->bytes,
                     .container = SL_NONE,
                     .thread = sl_process_thread(process, allocation->thread)->index,
                     .path = caller_of(trace, process, allocation),
                     .origin = SL_BLOCK_ALLOCATED};
    g_array_append_val(inventory->blocks, block);
    inventory->heap = SL_BLOCK_ALLOCATED;
  }
}

/* Every process may carry the same field. */
static void add_field(SlInventory *inventory, guint32 id, const SlObject *object) {
  guint32 structure = sl_inventory_variable(inventory, id)->parent;
  if (structure == SL_NONE)
    return;
  GArray **fields = &g_array_index(inventory->variables, SlVariable, structure).fields;
  if (!*fields)
    *fields = g_array_new(FALSE, FALSE, sizeof(SlStructField));
  for (guint i = 0; i < (*fields)->len; i++)
    if (g_array_index(*fields, SlStructField, i).variable == id)
      return;
  SlStructField field = {object->address, object->bytes, id};
  g_array_append_val(*fields, field);
}

static void add_object(SlInventory *inventory, const SlTrace *trace, const SlProcess *process,
                       const SlObject *object) {
  gboolean is_symbol = object->kind == SL_OBJECT_SYMBOL;
  const char *name = sl_definitions_string(trace->definitions, object->name);
  guint32 id = is_symbol ? sl_inventory_add(inventory, name, SL_NONE, SL_VARIABLE_STATIC)
                         : sl_inventory_add_expression(inventory, trace, object->name, SL_VARIABLE_OBJECT);
  if (object->kind == SL_OBJECT_FIELD) {
    add_field(inventory, id, object);
    return;
  }
  SlBlock block = {.life = life_of(object->allocated, object->freed),
                   .address = object->address,
                   .bytes = object->bytes,
                   .variable = id,
                   .container = SL_NONE,
                   .element_bytes = object->element_bytes,
                   .thread = process->threads[0].index,
                   .path = SL_NONE,
                   .origin = is_symbol ? SL_BLOCK_SYMBOL : SL_BLOCK_LISTED};
  g_array_append_val(inventory->blocks, block);
  sl_inventory_measure(inventory, id, object->allocated == SL_NO_TIME ? SL_SIZE_MEASURES : SL_HEAP_MEASURES);
}

/* Marks the listed blocks from `first` on that lie in a block of the variable above them at `depth`, so that
 * their bytes count once. FALSE where none is deeper. */
static gboolean find_containers(SlInventory *inventory, guint32 first, guint32 depth) {
  SlBlock *blocks = (SlBlock *)inventory->blocks->data;
  g_autoptr(GArray) outer = g_array_new(FALSE, FALSE, sizeof(guint32));
  g_autoptr(GArray) inner = g_array_new(FALSE, FALSE, sizeof(guint32));
  for (guint32 i = first; i < inventory->blocks->len; i++) {
    guint32 own_depth = sl_inventory_variable(inventory, blocks[i].variable)->depth;
    if (blocks[i].origin == SL_BLOCK_LISTED && own_depth >= depth)
      g_array_append_val(own_depth == depth ? outer : inner, i);
  }
  if (inner->len == 0)
    return FALSE;
  g_autoptr(SlBlockIndex) index = sl_block_index_new(blocks, outer);
  for (guint i = 0; i < inner->len; i++) {
    SlBlock *block = &blocks[g_array_index(inner, guint32, i)];
    guint32 found = sl_block_index_find(index, block->address, block->life.from);
    if (found != SL_NONE && sl_inventory_is_within(inventory, block->variable, blocks[found].variable))
      block->container = blocks[found].variable;
  }
  return TRUE;
}

/* Within a tick, older blocks are freed before new ones are allocated. */
static int order_in_tick(const SlInventory *inventory, SlHeapEvent event) {
  SlRange life = sl_inventory_block(inventory, event.block)->life;
  return !event.is_free ? 1 : life.from < life.to ? 0 : 2;
}

static int compare_events(gconstpointer a, gconstpointer b, gpointer inventory) {
  SlHeapEvent x = *(const SlHeapEvent *)a, y = *(const SlHeapEvent *)b;
  SlTicks s = sl_heap_event_time(inventory, x), t = sl_heap_event_time(inventory, y);
  return s != t ? SL_COMPARE(s, t) : order_in_tick(inventory, x) - order_in_tick(inventory, y);
}

static void order_events(SlInventory *inventory) {
  for (guint32 i = 0; i < inventory->blocks->len; i++) {
    SlHeapEvent events[] = {{i, FALSE}, {i, TRUE}};
    g_array_append_vals(inventory->heap_events, events,
                        sl_inventory_block(inventory, i)->life.to == SL_NEVER ? 1 : 2);
  }
  g_array_sort_with_data(inventory->heap_events, compare_events, inventory);
}

void sl_inventory_add_blocks(SlInventory *inventory, const SlTrace *trace) {
  for (guint32 p = 0; p < trace->n_processes; p++) {
    const SlProcess *process = &trace->processes[p];
    guint32 first = inventory->processes[p].first_block = inventory->blocks->len;
    add_allocations(inventory, trace, process);
    for (gsize i = 0; i < process->counts.objects && process->n_threads > 0; i++)
      add_object(inventory, trace, process, &sl_process_records(process)->objects[i]);
    inventory->processes[p].end_block = inventory->blocks->len;
    for (guint32 depth = 0; process->counts.objects > 0 && find_containers(inventory, first, depth);)
      depth++;
  }
  name_allocations(inventory, trace);
  order_events(inventory);
}
