#include "tests/support/traces.h"

#include "importers/open.h"
#include "store/trace/process-store.h"

char *test_trace_path(const char *name) {
  return g_path_is_absolute(name) ? g_strdup(name)
                                  : g_test_build_filename(G_TEST_DIST, "tests", "traces", name, NULL);
}

SlTrace *test_open_trace(const char *name) {
  g_autofree char *path = test_trace_path(name);
  g_autoptr(GError) error = NULL;
  SlTrace *trace =
      sl_open_trace((const char *[]){path, NULL}, &(SlOpenSettings){.skips_cache = TRUE}, NULL, &error);
  g_assert_no_error(error);
  return trace;
}

guint32 test_find_path(const SlTrace *trace, const char *name) {
  for (guint32 path = 0; path < trace->n_paths; path++) {
    g_autofree char *found = sl_trace_path_name(trace, path);
    if (g_str_equal(found, name))
      return path;
  }
  g_error("the trace has no call path %s", name);
}

void test_assert_problems(const SlTrace *trace, const char *expected) {
  g_autoptr(GString) found = g_string_new(NULL);
  for (guint i = 0; i < sl_problems_length(trace->problems); i++) {
    const SlProblem *problem = sl_problems_at(trace->problems, i);
    g_string_append_printf(found, "%s%s:%" G_GUINT64_FORMAT, i ? " " : "", problem->kind.name,
                           problem->count);
  }
  g_assert_cmpstr(found->str, ==, expected);
}

SlTrace *test_calls_only(const SlTrace *trace) {
  SlTraceParts parts = sl_trace_parts(trace);
  g_autoptr(GPtrArray) stores = g_ptr_array_new_with_free_func((GDestroyNotify)sl_process_store_unref);
  for (guint i = 0; i < parts.n_stores; i++) {
    SlProcessStore *store = sl_process_store_derive(parts.stores[i]);
    store->records = (SlRecords){.calls = store->records.calls, .n_calls = store->records.n_calls};
    g_ptr_array_add(stores, store);
  }
  parts.stores = (SlProcessStore **)stores->pdata;
  return sl_trace_assemble(&parts);
}
