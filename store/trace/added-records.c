#include "store/trace/added-records.h"

#include "store/trace/process-store.h"

static SlProcessStore *extend_store(SlProcessStore *base, const SlAddedTables *added) {
  SlProcessStore *store = sl_process_store_derive(base);
#define EXTEND(Type, name)                                                          \
  if (added->tables[SL_TABLE_##name] && added->tables[SL_TABLE_##name]->len > 0) {  \
    GArray *table = g_array_ref(added->tables[SL_TABLE_##name]);                    \
    g_array_prepend_vals(table, base->records.name, (guint)base->records.n_##name); \
    g_ptr_array_add(store->added, table);                                           \
    store->records.name = (const Type *)table->data;                                \
    store->records.n_##name = table->len;                                           \
  }
  SL_RECORD_TABLES(EXTEND)
#undef EXTEND
  return store;
}

SlTrace *sl_trace_add_records(const SlTrace *trace, const SlAddedRecords *added) {
  g_autoptr(GPtrArray) stores = g_ptr_array_new_with_free_func((GDestroyNotify)sl_process_store_unref);
  for (guint32 p = 0; p < trace->n_processes; p++)
    g_ptr_array_add(stores, extend_store(trace->processes[p].store, &added->tables[p]));
  g_autoptr(SlProblems) problems = sl_problems_new();
  sl_problems_merge(problems, trace->problems);
  sl_problems_merge(problems, added->problems);
  SlTraceParts parts = sl_trace_parts(trace);
  parts.definitions = added->definitions;
  parts.stores = (SlProcessStore *const *)stores->pdata;
  parts.problems = problems;
  parts.n_loose_events += added->n_events;
  return sl_trace_assemble(&parts);
}
