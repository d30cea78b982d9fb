#include "store/trace/definitions.h"

static guint hash_region(gconstpointer key) {
  const SlRegion *region = key;
  return g_direct_hash(region->name) ^ (g_direct_hash(region->file) * 31) ^ region->first_line;
}

/* The strings are interned in `text`, so their addresses tell. */
static gboolean is_same_region(gconstpointer a, gconstpointer b) {
  const SlRegion *first = a, *second = b;
  return first->name == second->name && first->file == second->file &&
         first->first_line == second->first_line;
}

static void clear_communicator(gpointer communicator) {
  g_free((gpointer)((SlCommunicator *)communicator)->members);
}

SlDefinitions *sl_definitions_new(void) {
  SlDefinitions *definitions = g_atomic_rc_box_new0(SlDefinitions);
  definitions->format = "";
  definitions->regions = g_array_new(FALSE, FALSE, sizeof(SlRegion));
  definitions->nodes = g_array_new(FALSE, FALSE, sizeof(SlSystemNode));
  definitions->communicators = g_array_new(FALSE, FALSE, sizeof(SlCommunicator));
  g_array_set_clear_func(definitions->communicators, clear_communicator);
  definitions->counters = g_array_new(FALSE, FALSE, sizeof(SlCounter));
  definitions->windows = g_array_new(FALSE, FALSE, sizeof(SlRmaWindow));
  definitions->strings = g_ptr_array_new();
  definitions->text = g_string_chunk_new(4096);
  definitions->region_ids = g_hash_table_new_full(hash_region, is_same_region, g_free, NULL);
  definitions->string_ids = g_hash_table_new(g_str_hash, g_str_equal);
  return definitions;
}

SlDefinitions *sl_definitions_ref(SlDefinitions *definitions) {
  return g_atomic_rc_box_acquire(definitions);
}

static void clear_definitions(gpointer data) {
  SlDefinitions *definitions = data;
  g_array_unref(definitions->regions);
  g_array_unref(definitions->nodes);
  g_array_unref(definitions->communicators);
  g_array_unref(definitions->counters);
  g_array_unref(definitions->windows);
  g_ptr_array_unref(definitions->strings);
  g_string_chunk_free(definitions->text);
  g_hash_table_unref(definitions->region_ids);
  g_hash_table_unref(definitions->string_ids);
}

void sl_definitions_unref(SlDefinitions *definitions) {
  g_atomic_rc_box_release_full(definitions, clear_definitions);
}

static char *keep_text(SlDefinitions *definitions, const char *text) {
  g_autofree char *valid = g_utf8_make_valid(text ? text : "", -1);
  return g_string_chunk_insert_const(definitions->text, valid);
}

static guint32 append(GArray *array, gconstpointer item) {
  return g_array_append_vals(array, item, 1)->len - 1;
}

guint32 sl_definitions_add_region(SlDefinitions *definitions, const SlRegion *region) {
  SlRegion kept = *region;
  kept.name = keep_text(definitions, region->name);
  kept.file = region->file && *region->file ? keep_text(definitions, region->file) : NULL;
  gpointer known;
  if (g_hash_table_lookup_extended(definitions->region_ids, &kept, NULL, &known))
    return GPOINTER_TO_UINT(known);
  sl_region_classify(&kept);
  guint32 id = append(definitions->regions, &kept);
  g_hash_table_insert(definitions->region_ids, g_memdup2(&kept, sizeof kept), GUINT_TO_POINTER(id));
  return id;
}

guint32 sl_definitions_add_node(SlDefinitions *definitions, const SlSystemNode *node) {
  SlSystemNode kept = {keep_text(definitions, node->name), keep_text(definitions, node->kind), node->parent};
  return append(definitions->nodes, &kept);
}

guint32 sl_definitions_add_communicator(SlDefinitions *definitions, const SlCommunicator *communicator) {
  SlCommunicator kept = *communicator;
  kept.name = keep_text(definitions, communicator->name);
  kept.members = g_memdup2(communicator->members, communicator->n_members * sizeof(guint32));
  return append(definitions->communicators, &kept);
}

guint32 sl_definitions_add_counter(SlDefinitions *definitions, const SlCounter *counter) {
  SlCounter kept = *counter;
  kept.name = keep_text(definitions, counter->name);
  kept.unit = keep_text(definitions, counter->unit);
  kept.formula = counter->formula ? keep_text(definitions, counter->formula) : NULL;
  return append(definitions->counters, &kept);
}

guint32 sl_definitions_add_window(SlDefinitions *definitions, const SlRmaWindow *window) {
  SlRmaWindow kept = *window;
  kept.name = keep_text(definitions, window->name);
  return append(definitions->windows, &kept);
}

guint32 sl_definitions_add_string(SlDefinitions *definitions, const char *text) {
  gpointer known;
  if (g_hash_table_lookup_extended(definitions->string_ids, text, NULL, &known))
    return GPOINTER_TO_UINT(known);
  guint32 id = definitions->strings->len;
  g_ptr_array_add(definitions->strings, keep_text(definitions, text));
  g_hash_table_insert(definitions->string_ids, g_string_chunk_insert_const(definitions->text, text),
                      GUINT_TO_POINTER(id));
  return id;
}

void sl_definitions_set_clock(SlDefinitions *definitions, const char *format, guint64 ticks_per_second) {
  definitions->format = keep_text(definitions, format);
  definitions->ticks_per_second = ticks_per_second;
}

SlDefinitions *sl_definitions_copy(const SlDefinitions *original) {
  SlDefinitions *copy = sl_definitions_new();
  sl_definitions_set_clock(copy, original->format, original->ticks_per_second);
  for (guint i = 0; i < original->regions->len; i++)
    sl_definitions_add_region(copy, sl_definitions_region(original, i));
  for (guint i = 0; i < original->nodes->len; i++)
    sl_definitions_add_node(copy, &g_array_index(original->nodes, SlSystemNode, i));
  for (guint i = 0; i < original->communicators->len; i++)
    sl_definitions_add_communicator(copy, &g_array_index(original->communicators, SlCommunicator, i));
  for (guint i = 0; i < original->counters->len; i++)
    sl_definitions_add_counter(copy, &g_array_index(original->counters, SlCounter, i));
  for (guint i = 0; i < original->windows->len; i++)
    sl_definitions_add_window(copy, &g_array_index(original->windows, SlRmaWindow, i));
  /* Two strings may have become equal when they were made valid, and must keep their two ids. */
  for (guint i = 0; i < original->strings->len; i++) {
    char *text = keep_text(copy, sl_definitions_string(original, i));
    g_ptr_array_add(copy->strings, text);
    g_hash_table_insert(copy->string_ids, text, GUINT_TO_POINTER(i));
  }
  return copy;
}
