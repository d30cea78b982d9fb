#include "store/trace/kept-results.h"

/* How often a waiting worker looks whether its own job was cancelled. */
#define PATIENCE (10 * G_TIME_SPAN_MILLISECOND)

typedef struct {
  const SlAnalysis *analysis;
  char *variant;
  gpointer result;
  gboolean is_being_computed;
} Entry;

struct SlKeptResults {
  GMutex lock;
  GCond finished;
  GList *entries; /* The latest result first: it may point into earlier ones, so it is freed before them. */
};

SlKeptResults *sl_kept_results_new(void) {
  SlKeptResults *results = g_new0(SlKeptResults, 1);
  g_mutex_init(&results->lock);
  g_cond_init(&results->finished);
  return results;
}

static void free_entry(gpointer data) {
  Entry *entry = data;
  if (entry->result)
    entry->analysis->free(entry->result);
  g_free(entry->variant);
  g_free(entry);
}

void sl_kept_results_free(SlKeptResults *results) {
  g_list_free_full(results->entries, free_entry);
  g_mutex_clear(&results->lock);
  g_cond_clear(&results->finished);
  g_free(results);
}

static Entry *find_entry(const SlKeptResults *results, const SlAnalysis *analysis, const char *variant) {
  for (GList *link = results->entries; link; link = link->next) {
    Entry *entry = link->data;
    if (entry->analysis == analysis && g_strcmp0(entry->variant, variant) == 0)
      return entry;
  }
  return NULL;
}

gconstpointer sl_kept_results_get(SlKeptResults *results, const SlTrace *trace, const SlAnalysis *analysis,
                                  const char *variant, SlJob *job, GError **error) {
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&results->lock);
  Entry *entry = find_entry(results, analysis, variant);
  if (!entry) {
    entry = g_memdup2(&(Entry){analysis, g_strdup(variant)}, sizeof(Entry));
    results->entries = g_list_prepend(results->entries, entry);
  }
  while (entry->is_being_computed) {
    if (!sl_job_continue(job, error))
      return NULL;
    g_cond_wait_until(&results->finished, &results->lock, g_get_monotonic_time() + PATIENCE);
  }
  if (entry->result)
    return entry->result;

  entry->is_being_computed = TRUE;
  g_mutex_unlock(&results->lock);
  gpointer result = analysis->compute(trace, variant, job, error);
  g_mutex_lock(&results->lock);
  entry->result = result;
  entry->is_being_computed = FALSE;
  results->entries = g_list_prepend(g_list_remove(results->entries, entry), entry);
  g_cond_broadcast(&results->finished);
  return result;
}

gconstpointer sl_kept_results_peek(SlKeptResults *results, const SlAnalysis *analysis, const char *variant) {
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&results->lock);
  const Entry *entry = find_entry(results, analysis, variant);
  return entry ? entry->result : NULL;
}
