/* The tables of one run, and a look at one of them beforehand. */
#include "importers/csv/event-table.h"

#include "importers/csv/launchers.h"
#include "importers/gpu/gpu-memory.h"

static GHashTable *new_name_table(GDestroyNotify free_value) {
  return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_value);
}

void sl_table_set_init(SlTableSet *set, SlImport *import, const SlOptions *options, guint64 most_rows) {
  *set = (SlTableSet){sl_unordered_new(import),
                      options,
                      most_rows,
                      sl_communicators_new(),
                      .claims = new_name_table((GDestroyNotify)g_ptr_array_unref),
                      .by_thread = new_name_table(NULL),
                      .label_rows = g_hash_table_new(NULL, NULL),
                      .windows = new_name_table(NULL),
                      .mpi_calls = g_array_new(FALSE, FALSE, sizeof(SlMpiCall)),
                      .launches = g_array_new(FALSE, FALSE, sizeof(SlLaunchCall)),
                      .allocations = g_array_new(FALSE, FALSE, sizeof(SlGpuAllocation)),
                      .sources = g_ptr_array_new_with_free_func(g_free)};
}

void sl_table_set_clear(SlTableSet *set) {
  sl_unordered_free(set->run);
  sl_communicators_free(set->communicators);
  g_hash_table_unref(set->claims);
  g_hash_table_unref(set->by_thread);
  g_hash_table_unref(set->windows);
  g_hash_table_unref(set->label_rows);
  g_array_unref(set->mpi_calls);
  g_array_unref(set->launches);
  g_array_unref(set->allocations);
  g_clear_pointer(&set->works, g_hash_table_unref);
  g_ptr_array_unref(set->sources);
}

void sl_event_table_view(const char *path, const SlMapping *mapping, const SlOptions *options,
                         guint64 most_rows, SlJob *job, SlRowViewer viewer, gpointer data) {
  g_autoptr(SlImport) scratch = sl_import_new("", job);
  g_autoptr(SlCsv) csv = sl_csv_open(path, sl_dialects_know, scratch, NULL);
  g_auto(SlTableSet) set = {0};
  sl_table_set_init(&set, scratch, options, most_rows);
  SlEventTable table = {&set,
                        csv,
                        *mapping,
                        path,
                        .viewer = viewer,
                        .viewer_data = data,
                        .home = sl_unordered_process(set.run, "")};
  if (csv)
    sl_event_table_read(&table, NULL);
}

gsize sl_likeness_of_paths(const char *one, const char *other) {
  gsize length = 0;
  while (one[length] && one[length] == other[length])
    length++;
  return length;
}
