#include "analysis/sync/inference/sites.h"

typedef struct {
  guint32 path;
  SlTicks ticks;
} Shortest;

enum { BY_SITE, VISITS, SHORTEST };

static const SlResultKind site_results = {
    "sites", {sizeof(guint32), sizeof(guint32), sizeof(Shortest)}, .is_passing = TRUE};

static int compare_paths(const void *a, const void *b) {
  return SL_COMPARE(((const Shortest *)a)->path, ((const Shortest *)b)->path);
}

/* A counting sort. `places` has a 0 for each path, before and after. */
static void sort_thread(const SlEmitter *emitter, guint32 thread, guint32 *places, GArray **tables) {
  const SlSyncCalls *calls = &emitter->calls[thread];
  if (calls->count == 0)
    return;
  guint first = tables[VISITS]->len, first_path = tables[SHORTEST]->len;
  guint32 *visits = &g_array_index(g_array_set_size(tables[VISITS], first + calls->count), guint32, first),
          *by_site = &g_array_index(g_array_set_size(tables[BY_SITE], first + calls->count), guint32, first);
  for (guint32 i = 0; i < calls->count; i++) {
    guint32 path = sl_sync_call_path(emitter, thread, i);
    if ((visits[i] = places[path]++) == 0)
      g_array_append_vals(tables[SHORTEST], &(Shortest){path, G_MAXINT64}, 1);
  }
  Shortest *paths = &g_array_index(tables[SHORTEST], Shortest, first_path);
  guint n_paths = tables[SHORTEST]->len - first_path;
  qsort(paths, n_paths, sizeof *paths, compare_paths);
  g_autofree guint32 *starts = g_new0(guint32, n_paths + 1);
  for (guint i = 0; i < n_paths; i++) {
    starts[i + 1] = starts[i] + places[paths[i].path];
    places[paths[i].path] = i;
  }
  for (guint32 i = 0; i < calls->count; i++) {
    guint32 place = places[sl_sync_call_path(emitter, thread, i)];
    by_site[starts[place] + visits[i]] = i;
    paths[place].ticks = MIN(paths[place].ticks, calls->calls[i].leave - calls->calls[i].enter);
  }
  for (guint i = 0; i < n_paths; i++)
    places[paths[i].path] = 0;
}

static void sort_process(const SlProcess *process, gpointer data) {
  const SlSites *sites = data;
  g_autofree guint32 *places = g_new0(guint32, sites->emitter->trace->n_paths);
  GArray *tables[] = {g_array_new(FALSE, FALSE, sizeof(guint32)), g_array_new(FALSE, FALSE, sizeof(guint32)),
                      g_array_new(FALSE, FALSE, sizeof(Shortest))};
  for (guint32 number = 0; number < process->n_threads; number++)
    sort_thread(sites->emitter, process->threads[number].index, places, tables);
  sl_results_put(sites->results, process->index, tables);
}

static void add_process(SlSites *sites, const SlProcess *process) {
  SlThreadSites next = {sl_results_get(sites->results, process->index, BY_SITE, NULL),
                        sl_results_get(sites->results, process->index, VISITS, NULL)};
  for (const SlThread *thread = process->threads; thread != process->threads + process->n_threads; thread++) {
    sites->threads[thread->index] = next;
    next.by_site += sites->emitter->calls[thread->index].count;
    next.visits += sites->emitter->calls[thread->index].count;
  }
  gsize count;
  const Shortest *own = sl_results_get(sites->results, process->index, SHORTEST, &count);
  for (gsize i = 0; i < count; i++)
    sites->shortest[own[i].path] = MIN(sites->shortest[own[i].path], own[i].ticks);
}

SlSites *sl_sites_new(const SlEmitter *emitter, SlJob *job, GError **error) {
  const SlTrace *trace = emitter->trace;
  g_autoptr(SlSites) sites = g_new(SlSites, 1);
  *sites = (SlSites){emitter, g_new0(SlThreadSites, trace->n_threads), g_new(SlTicks, trace->n_paths),
                     sl_results_begin(trace, &site_results, NULL)};
  if (!sl_for_own_processes(trace, sort_process, sites, job, error) ||
      !sl_results_finish(sites->results, error))
    return NULL;
  for (guint32 path = 0; path < trace->n_paths; path++)
    sites->shortest[path] = G_MAXINT64;
  for (guint32 i = 0; i < trace->n_processes; i++)
    add_process(sites, &trace->processes[i]);
  return g_steal_pointer(&sites);
}

void sl_sites_free(SlSites *sites) {
  sl_results_free(sites->results);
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

static void emit_process(const SlProcess *process, gpointer data) {
  guint32 index = process->index;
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
  return sl_for_own_processes(sites->emitter->trace, emit_process, &(Emitting){sites, relations}, job, error);
}
