#include "store/trace/import.h"

#include "core/error.h"
#include "core/i18n.h"
#include "core/number-ranges.h"
#include "core/order.h"
#include "core/parallel.h"
#include "store/trace/building/life.h"

/* Previews cost time in the number of processes, so past the first few they come no faster than this. */
#define PREVIEW_INTERVAL (250 * G_TIME_SPAN_MILLISECOND)
enum { FEW_PROCESSES = 16 };

typedef struct {
  guint32 number, node;
  guint index; /* As the importer counts them. */
  char *name;
  SlProblems *problems;
} DeclaredProcess;

struct SlImport {
  char *name;
  SlJob *job;
  SlSpool *spool;
  gboolean packs_records;
  SlDefinitions *definitions;
  SlProblems *problems;
  guint64 n_loose_events;
  const SlPart *part;
  guint share, n_shares;
  SlTicks origin;
  GArray *declared; /* Once they are read, by number. */
  guint n_workers_each;
  SlSpares *spares; /* By worker. */
  SlProcessReader read;
  gpointer reader_data;
  SlPreviewFunc on_preview;
  gpointer preview_data;

  GMutex lock; /* For what follows. */
  GPtrArray *stores;
  gint64 next_preview;
  gboolean is_too_deep, lacks_processes;
};

static void clear_declared(gpointer data) {
  DeclaredProcess *process = data;
  g_free(process->name);
  sl_problems_free(process->problems);
}

SlImport *sl_import_new(const char *name, SlJob *job) {
  static const SlPart whole = {0};
  SlImport *import = g_new0(SlImport, 1);
  import->name = g_strdup(name);
  import->job = job;
  import->spool = sl_spool_new_in_memory();
  import->definitions = sl_definitions_new();
  import->problems = sl_problems_new();
  import->part = &whole;
  import->n_shares = 1;
  import->origin = SL_NO_TIME;
  import->declared = g_array_new(FALSE, FALSE, sizeof(DeclaredProcess));
  g_array_set_clear_func(import->declared, clear_declared);
  g_mutex_init(&import->lock);
  import->stores = g_ptr_array_new_with_free_func((GDestroyNotify)sl_process_store_unref);
  return import;
}

void sl_import_free(SlImport *import) {
  g_free(import->name);
  sl_spool_unref(import->spool);
  sl_definitions_unref(import->definitions);
  sl_problems_free(import->problems);
  g_array_unref(import->declared);
  g_mutex_clear(&import->lock);
  g_ptr_array_unref(import->stores);
  g_free(import);
}

void sl_import_set_spool(SlImport *import, SlSpool *spool) {
  sl_spool_unref(import->spool);
  import->spool = sl_spool_ref(spool);
  import->packs_records = TRUE;
}

void sl_import_keep_records_plain(SlImport *import) {
  import->packs_records = FALSE;
}

void sl_import_set_part(SlImport *import, const SlPart *part) {
  import->part = part;
}

void sl_import_set_share(SlImport *import, guint index, guint count) {
  import->share = index;
  import->n_shares = count;
}

static guint first_of_share(const SlImport *import, guint share) {
  return (guint)(((guint64)import->declared->len * share + import->n_shares - 1) / import->n_shares);
}

void sl_import_set_preview(SlImport *import, SlPreviewFunc on_preview, gpointer data) {
  import->on_preview = on_preview;
  import->preview_data = data;
}

SlDefinitions *sl_import_definitions(SlImport *import) {
  return import->definitions;
}

SlJob *sl_import_job(SlImport *import) {
  return import->job;
}

SlProblems *sl_import_problems(SlImport *import) {
  return import->problems;
}

void sl_import_count_events(SlImport *import, guint64 count) {
  import->n_loose_events += import->share == 0 ? count : 0;
}

gboolean sl_import_wants_origin(const SlImport *import) {
  return import->part->processes != NULL;
}

void sl_import_set_origin(SlImport *import, SlTicks origin) {
  import->origin = origin;
}

void sl_import_add_process(SlImport *import, guint32 number, const char *name, guint32 node) {
  DeclaredProcess process = {number, node, import->declared->len, g_strdup(name), sl_problems_new()};
  g_array_append_val(import->declared, process);
}

static SlTrace *assemble(const SlImport *import, gboolean is_preview, GError **error) {
  g_autoptr(SlTrace) trace =
      sl_trace_assemble(&(SlTraceParts){.name = import->name,
                                        .definitions = import->definitions,
                                        .stores = (SlProcessStore **)import->stores->pdata,
                                        .n_stores = import->stores->len,
                                        .problems = import->problems,
                                        .n_loose_events = import->n_loose_events,
                                        .origin = import->origin,
                                        .is_preview = is_preview,
                                        .lacks_processes = import->lacks_processes});
  return sl_part_is_whole(import->part) ? g_steal_pointer(&trace)
                                        : sl_trace_select_part(trace, import->part, error);
}

static void offer_preview(SlImport *import) {
  if (!import->on_preview || g_get_monotonic_time() < import->next_preview)
    return;
  g_autoptr(SlTrace) preview = assemble(import, TRUE, NULL);
  if (preview)
    import->on_preview(preview, import->preview_data);
  if (import->stores->len >= FEW_PROCESSES)
    import->next_preview = g_get_monotonic_time() + PREVIEW_INTERVAL;
}

static void read_process(guint index, guint worker, gpointer data) {
  SlImport *import = data;
  index += first_of_share(import, import->share);
  const DeclaredProcess *process = &g_array_index(import->declared, DeclaredProcess, index);
  if (import->origin != SL_NO_TIME && !sl_number_ranges_contain(import->part->processes, process->number)) {
    g_atomic_int_set(&import->lacks_processes, TRUE);
    return;
  }
  SlBuilderSetup setup = {.definitions = import->definitions,
                          .spool = import->spool,
                          .packs_records = import->packs_records,
                          .problems = process->problems,
                          .number = process->number,
                          .node = process->node,
                          .name = process->name,
                          .spares = &import->spares[worker],
                          .n_workers = import->n_workers_each};
  SlBuilder *builder = sl_builder_new(&setup);
  import->read(builder, process->index, worker, import->reader_data);
  gboolean is_too_deep = sl_builder_is_too_deep(builder);
  SlProcessStore *store = sl_job_is_cancelled(import->job) ? NULL : sl_builder_finish(builder);
  sl_builder_free(builder);

  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&import->lock);
  import->is_too_deep |= is_too_deep;
  if (store) {
    g_ptr_array_add(import->stores, store);
    offer_preview(import);
  }
}

static void merge_problems_of_processes(SlImport *import) {
  for (guint i = 0; i < import->declared->len; i++)
    sl_problems_merge(import->problems, g_array_index(import->declared, DeclaredProcess, i).problems);
}

static int compare_numbers(gconstpointer a, gconstpointer b) {
  return SL_COMPARE(((const DeclaredProcess *)a)->number, ((const DeclaredProcess *)b)->number);
}

gboolean sl_import_read_processes(SlImport *import, SlProcessReader read, gpointer data, GError **error) {
  import->read = read;
  import->reader_data = data;
  g_array_sort(import->declared, compare_numbers);
  import->next_preview = g_get_monotonic_time() + PREVIEW_INTERVAL / 4;
  guint count = first_of_share(import, import->share + 1) - first_of_share(import, import->share);
  import->n_workers_each = 1 + (sl_worker_count() - 1) / MAX(count, 1);
  g_autofree SlSpares *spares = import->spares = g_new0(SlSpares, sl_worker_count());
  gboolean is_read = sl_parallel_for(count, read_process, import, import->job, error);
  for (guint worker = 0; worker < sl_worker_count(); worker++)
    sl_spares_clear(&spares[worker]);
  if (!is_read)
    return FALSE;
  merge_problems_of_processes(import);
  return !import->is_too_deep ||
         sl_fail(error, SL_ERROR_UNREADABLE, _("%s: calls nest deeper than the limit of %d."), import->name,
                 SL_MOST_CALL_DEPTH);
}

static void keep_problems_of_processes(SlImport *import) {
  sl_problems_free(import->problems);
  import->problems = sl_problems_new();
  merge_problems_of_processes(import);
}

SlTrace *sl_import_finish(SlImport *import, GError **error) {
  if (import->share > 0)
    keep_problems_of_processes(import);
  if (import->stores->len || import->lacks_processes || import->n_shares > 1)
    return sl_check_total_time(import->stores, import->name, error) ? assemble(import, FALSE, error) : NULL;
  const SlProblem *first = sl_problems_length(import->problems) ? sl_problems_at(import->problems, 0) : NULL;
  if (first && first->details->len)
    sl_fail(error, SL_ERROR_UNREADABLE, _("%s: no event could be read (%s)."), import->name,
            (const char *)g_ptr_array_index(first->details, 0));
  else
    sl_fail(error, SL_ERROR_UNREADABLE, _("%s: the trace is empty: it holds no events."), import->name);
  return NULL;
}
