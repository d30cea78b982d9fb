#include "analysis/variables/inventory-private.h"

#include "analysis/variables/names.h"
#include "core/error.h"
#include "core/i18n.h"

#include <string.h>

/* Bounds the recursion on a name of endless fields. */
enum { DEEPEST_FIELD = 32 };

#define TRANSFER_MEASURES (SL_TRAFFIC_MEASURES | SL_MEASURE_BIT(SL_MEASURE_OPERATIONS))

guint32 sl_inventory_find(const SlInventory *inventory, const char *name) {
  gpointer id;
  return name && g_hash_table_lookup_extended(inventory->ids, name, NULL, &id) ? GPOINTER_TO_UINT(id)
                                                                               : SL_NONE;
}

guint32 sl_inventory_ancestor(const SlInventory *inventory, guint32 id, guint32 depth) {
  while (sl_inventory_variable(inventory, id)->depth > depth)
    id = sl_inventory_variable(inventory, id)->parent;
  return id;
}

gboolean sl_inventory_is_within(const SlInventory *inventory, guint32 id, guint32 outer) {
  return sl_inventory_ancestor(inventory, id, sl_inventory_variable(inventory, outer)->depth) == outer;
}

const char *sl_variable_kind_name(SlVariableKind kind) {
  static const char *const names[] = {"unknown", "sampled", "object",      "static", "allocation",
                                      "window",  "device",  "partitioned", "blamed"};
  return names[kind];
}

guint32 sl_inventory_add(SlInventory *inventory, const char *name, guint32 parent, SlVariableKind kind) {
  guint32 id = sl_inventory_find(inventory, name);
  if (id != SL_NONE)
    return id;
  char *kept = g_string_chunk_insert(inventory->names, name);
  guint32 depth = parent == SL_NONE ? 0 : sl_inventory_variable(inventory, parent)->depth + 1;
  SlVariable variable = {kept, parent, depth, kind};
  id = inventory->variables->len;
  g_array_append_val(inventory->variables, variable);
  g_hash_table_insert(inventory->ids, kept, GUINT_TO_POINTER(id));
  return id;
}

static guint32 add_with_structures(SlInventory *inventory, const char *name, SlVariableKind kind,
                                   guint room) {
  guint32 id = sl_inventory_find(inventory, name);
  if (id != SL_NONE)
    return id;
  g_autofree char *structure = room ? sl_variable_parent_name(name) : NULL;
  guint32 parent = structure ? add_with_structures(inventory, structure, kind, room - 1) : SL_NONE;
  return sl_inventory_add(inventory, name, parent, kind);
}

guint32 sl_inventory_add_expression(SlInventory *inventory, const SlTrace *trace, guint32 string,
                                    SlVariableKind kind) {
  guint32 *id = &inventory->string_variables[string];
  if (*id == SL_NONE)
    *id = add_with_structures(inventory, sl_definitions_string(trace->definitions, string), kind,
                              DEEPEST_FIELD);
  return *id;
}

void sl_inventory_measure(SlInventory *inventory, guint32 id, SlMeasures measures) {
  inventory->measures |= measures;
  for (; id != SL_NONE; id = sl_inventory_variable(inventory, id)->parent)
    g_array_index(inventory->variables, SlVariable, id).measures |= measures;
}

static void add_windows(SlInventory *inventory, const SlTrace *trace) {
  const GArray *windows = trace->definitions->windows;
  inventory->window_variables = g_new(guint32, windows->len);
  for (guint i = 0; i < windows->len; i++) {
    const SlRmaWindow *window = &g_array_index(windows, SlRmaWindow, i);
    gboolean is_device = window->is_device_memory;
    g_autofree char *name = window->name && *window->name ? g_strdup(window->name)
                            : is_device                   ? g_strdup("device memory")
                                                          : g_strdup_printf("window %u", i);
    guint32 id =
        sl_inventory_add(inventory, name, SL_NONE, is_device ? SL_VARIABLE_DEVICE : SL_VARIABLE_WINDOW);
    SlMeasures shared = SL_MEASURE_BIT(SL_MEASURE_REMOTE) | SL_MEASURE_BIT(SL_MEASURE_WAITING);
    sl_inventory_measure(inventory, id, TRANSFER_MEASURES | (is_device ? 0 : shared));
    inventory->window_variables[i] = id;
  }
}

static void add_partitioned(SlInventory *inventory, const SlTrace *trace) {
  for (guint32 p = 0; p < trace->n_processes; p++) {
    const SlRecords *records = sl_process_records(&trace->processes[p]);
    for (gsize i = 0; i < records->n_partition_accesses; i++) {
      guint32 name = records->partition_accesses[i].variable;
      sl_inventory_measure(inventory,
                           sl_inventory_add_expression(inventory, trace, name, SL_VARIABLE_PARTITIONED),
                           TRANSFER_MEASURES | SL_MEASURE_BIT(SL_MEASURE_REMOTE));
    }
  }
}

static void clear_variable(gpointer variable) {
  g_clear_pointer(&((SlVariable *)variable)->fields, g_array_unref);
}

static void free_blame(gpointer blame) {
  g_array_unref(((SlBlame *)blame)->variables);
  g_free(blame);
}

static SlInventory *new_inventory(const SlTrace *trace) {
  SlInventory *inventory = g_new0(SlInventory, 1);
  inventory->variables = g_array_new(FALSE, FALSE, sizeof(SlVariable));
  g_array_set_clear_func(inventory->variables, clear_variable);
  inventory->blocks = g_array_new(FALSE, FALSE, sizeof(SlBlock));
  inventory->heap_events = g_array_new(FALSE, FALSE, sizeof(SlHeapEvent));
  inventory->n_processes = trace->n_processes;
  inventory->processes = g_new0(SlProcessInventory, trace->n_processes);
  gsize n_strings = (gsize)trace->definitions->strings->len + 1;
  inventory->string_variables = memset(g_new(guint32, n_strings), 0xff, n_strings * sizeof(guint32));
  inventory->ids = g_hash_table_new(g_str_hash, g_str_equal);
  inventory->blames = g_ptr_array_new_with_free_func(free_blame);
  inventory->names = g_string_chunk_new(1 << 12);
  sl_inventory_add(inventory, "unknown", SL_NONE, SL_VARIABLE_UNKNOWN);
  return inventory;
}

static void free_inventory(gpointer data) {
  SlInventory *inventory = data;
  for (guint32 p = 0; p < inventory->n_processes; p++) {
    g_free(inventory->processes[p].chunk_spans);
    g_free(inventory->processes[p].owners);
    g_free(inventory->processes[p].blames);
  }
  g_free(inventory->processes);
  g_array_unref(inventory->variables);
  g_array_unref(inventory->blocks);
  g_array_unref(inventory->heap_events);
  g_free(inventory->string_variables);
  g_free(inventory->window_variables);
  g_free(inventory->site_variables);
  g_hash_table_unref(inventory->ids);
  g_ptr_array_unref(inventory->blames);
  g_string_chunk_free(inventory->names);
  g_free(inventory);
}

static gpointer take_inventory(const SlTrace *trace, const char *variant, SlJob *job, GError **error) {
  SlInventory *inventory = new_inventory(trace);
  sl_inventory_add_blocks(inventory, trace);
  sl_inventory_add_heap_sites(inventory, trace);
  add_windows(inventory, trace);
  add_partitioned(inventory, trace);
  if (sl_inventory_add_accesses(inventory, trace, job, error) &&
      sl_inventory_add_feeds(inventory, trace, job, error))
    return inventory;
  free_inventory(inventory);
  return NULL;
}

const SlInventory *sl_inventory(const SlTrace *trace, SlJob *job, GError **error) {
  static const SlAnalysis analysis = {take_inventory, free_inventory};
  const SlInventory *inventory = sl_trace_analyse(trace, &analysis, NULL, job, error);
  if (!inventory || inventory->measures)
    return inventory;
  if (trace->n_processes > 0 && trace->processes[0].counts.feeds > 0)
    sl_fail(error, SL_ERROR_NOT_MEASURABLE,
            _("Blame needs time samples with source lines, and this trace has none. Compile with -g, and "
              "record with "
              "“perf record --call-graph dwarf” or SCOREP_ENABLE_UNWINDING=true. “perf script” prints lines "
              "with “-F +srcline”."));
  else
    sl_fail(
        error, SL_ERROR_NOT_MEASURABLE,
        _("This trace names no variables: enter and leave records say nothing of data. Record allocations "
          "with SCOREP_MEMORY_RECORDING=true, attach memory samples from Mitos, open the output of "
          "“valgrind --tool=dhat”, or open time samples together with the program's LLVM bitcode."));
  return NULL;
}
