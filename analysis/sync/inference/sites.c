#include "analysis/sync/inference/sites.h"

#include "core/parallel.h"

typedef struct {
  const SlEmitter *emitter;
  guint32 thread;
} Sorting;

static int compare_paths(gconstpointer a, gconstpointer b, gpointer data) {
  const Sorting *sorting = data;
  return SL_COMPARE(sl_sync_call_path(sorting->emitter, sorting->thread, *(const guint32 *)a),
                    sl_sync_call_path(sorting->emitter, sorting->thread, *(const guint32 *)b));
}

static void sort_thread(guint thread, guint worker, gpointer data) {
  const SlSites *sites = data;
  guint32 count = sites->emitter->calls[thread].count;
  SlThreadSites own = sites->threads[thread] =
      (SlThreadSites){g_new(guint32, count + 1), g_new(guint32, count + 1)};
  Sorting sorting = {sites->emitter, thread};
  for (guint32 i = 0; i < count; i++)
    own.by_site[i] = i;
  g_qsort_with_data(own.by_site, (int)count, sizeof(guint32), compare_paths, &sorting);
  for (guint32 i = 0; i < count; i++)
    own.visits[own.by_site[i]] = i > 0 && compare_paths(&own.by_site[i - 1], &own.by_site[i], &sorting) == 0
                                     ? own.visits[own.by_site[i - 1]] + 1
                                     : 0;
}

SlSites *sl_sites_new(const SlEmitter *emitter, SlJob *job, GError **error) {
  const SlTrace *trace = emitter->trace;
  g_autoptr(SlSites) sites = g_new(SlSites, 1);
  *sites = (SlSites){emitter, g_new0(SlThreadSites, trace->n_threads), g_new(SlTicks, trace->n_paths)};
  for (guint32 path = 0; path < trace->n_paths; path++)
    sites->shortest[path] = G_MAXINT64;
  for (guint32 thread = 0; thread < trace->n_threads; thread++)
    for (guint32 i = 0; i < emitter->calls[thread].count; i++) {
      const SlSyncCall *call = &emitter->calls[thread].calls[i];
      SlTicks *shortest = &sites->shortest[sl_sync_call_path(emitter, thread, i)];
      *shortest = MIN(*shortest, call->leave - call->enter);
    }
  return sl_parallel_for(trace->n_threads, sort_thread, sites, job, error) ? g_steal_pointer(&sites) : NULL;
}

void sl_sites_free(SlSites *sites) {
  for (guint32 thread = 0; thread < sites->emitter->trace->n_threads; thread++) {
    g_free(sites->threads[thread].by_site);
    g_free(sites->threads[thread].visits);
  }
  g_free(sites->threads);
  g_free(sites->shortest);
  g_free(sites);
}

int sl_relation_compare(gconstpointer left, gconstpointer right) {
  const SlRelation *a = left, *b = right;
  const guint32 first[] = {a->thread, a->path, a->pattern, a->partner, a->partner_path},
                second[] = {b->thread, b->path, b->pattern, b->partner, b->partner_path};
  for (gsize i = 0; i < G_N_ELEMENTS(first); i++)
    if (first[i] != second[i])
      return SL_COMPARE(first[i], second[i]);
  return SL_COMPARE(a->lead, b->lead);
}

SlEdgeFlags sl_inferred_flags(SlPattern pattern) {
  gboolean is_of_protocol = pattern == SL_PATTERN_LATE_RECEIVER || pattern == SL_PATTERN_EXCHANGE_WAIT ||
                            pattern == SL_PATTERN_LATE_MEMBER || pattern == SL_PATTERN_LATE_PROGRESS;
  return SL_EDGE_INFERRED | (is_of_protocol ? SL_EDGE_OF_PROTOCOL : 0);
}

typedef struct {
  const SlThread *thread;
  const SlSyncCall *calls;
  const guint32 *visits;
  gint64 count;
} Site;

static Site find_site(const SlSites *sites, guint32 thread, guint32 path) {
  const SlEmitter *emitter = sites->emitter;
  const guint32 *sorted = sites->threads[thread].by_site;
  guint32 count = emitter->calls[thread].count;
  guint32 first = SL_FIRST_WHERE(i, 0, count, sl_sync_call_path(emitter, thread, sorted[i]) >= path);
  guint32 end = SL_FIRST_WHERE(i, first, count, sl_sync_call_path(emitter, thread, sorted[i]) > path);
  return (Site){&emitter->trace->threads[thread], emitter->calls[thread].calls, &sorted[first], end - first};
}

static void emit_relation(const SlSites *sites, const SlRelation *relation) {
  Site own = find_site(sites, relation->thread, relation->path),
       other = find_site(sites, relation->partner, relation->partner_path);
  gint64 lead = relation->lead, first = MAX(0, -lead), end = MIN(own.count, other.count - lead);
  /* Sites that keep in step have as many visits, but for those at either end of the trace. */
  if (MAX(own.count, other.count) - (end - first) > 2)
    return;
  for (gint64 i = first; i < end; i++)
    if (other.calls[other.visits[i + lead]].ready > own.calls[own.visits[i]].leave)
      return;
  for (gint64 i = first; i < end; i++)
    sl_emit(sites->emitter, sl_edge_of_sync_call(own.thread, &own.calls[own.visits[i]], relation->pattern),
            sl_sync_call_start(other.thread, &other.calls[other.visits[i + lead]]),
            sl_inferred_flags(relation->pattern));
}

typedef struct {
  const SlSites *sites;
  const GArray *relations;
} Emitting;

static void emit_process(guint index, guint worker, gpointer data) {
  const Emitting *emitting = data;
  const SlThread *threads = emitting->sites->emitter->trace->threads;
  const SlRelation *all = (const SlRelation *)emitting->relations->data;
  guint count = emitting->relations->len;
  for (guint next = SL_FIRST_WHERE(i, 0, count, threads[all[i].thread].process->index >= index);
       next < count && threads[all[next].thread].process->index == index; next++)
    if (next == 0 || sl_relation_compare(&all[next - 1], &all[next]) != 0)
      emit_relation(emitting->sites, &all[next]);
}

/* The slowest of an exchange is never seen to wait, though it needs those that need it. */
static gboolean is_mutual(SlPattern pattern) {
  return pattern == SL_PATTERN_LATE_SENDER || pattern == SL_PATTERN_POLLING ||
         pattern == SL_PATTERN_LATE_NEIGHBOUR || pattern == SL_PATTERN_WAIT_AT_NXN ||
         pattern == SL_PATTERN_LATE_POST || pattern == SL_PATTERN_LATE_COMPLETE;
}

gboolean sl_emit_relations(const SlSites *sites, GArray *relations, SlJob *job, GError **error) {
  for (guint i = relations->len; i-- > 0;) {
    SlRelation mirror = g_array_index(relations, SlRelation, i);
    mirror.thread = mirror.partner;
    mirror.partner = g_array_index(relations, SlRelation, i).thread;
    if (is_mutual(mirror.pattern) && mirror.lead == 0)
      g_array_append_val(relations, mirror);
  }
  g_array_sort(relations, sl_relation_compare);
  return sl_parallel_for(sites->emitter->trace->n_processes, emit_process, &(Emitting){sites, relations}, job,
                         error);
}
