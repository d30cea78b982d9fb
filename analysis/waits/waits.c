/* Reads each gate of the graph as the waiting that it holds. */
#include "analysis/waits/waits.h"

#include "analysis/sync/gates.h"
#include "core/i18n.h"
#include "store/cache/results.h"

enum { WAITS, TIMES_BEFORE, COUNTS };

static const SlResultKind wait_results = {
    "waits", {sizeof(SlWait), sizeof(SlTicks), sizeof(guint32)}, .is_of_events = TRUE};

typedef struct {
  const SlGraph *graph;
  SlResults *results;
  GArray *found; /* SlWait, of the present process. */
} Search;

/* Idleness lasts until work begins, and so may reach over other gates. */
static void add_wait(const Search *search, const SlThread *thread, SlHold hold) {
  GArray *found = search->found;
  const SlEdge *edge = hold.edge;
  if (found->len > 0 && g_array_index(found, SlWait, found->len - 1).thread == thread->index)
    hold.range.from = MAX(hold.range.from, g_array_index(found, SlWait, found->len - 1).range.to);
  if (sl_range_length(hold.range) == 0)
    return;
  SlWait wait = {hold.range,
                 thread->index,
                 sl_process_path(thread->process, edge->local_path),
                 sl_edge_origin(search->graph, edge).line,
                 edge - search->graph->lines[thread->index].edges,
                 hold.pattern,
                 .is_wrong_order = (edge->flags & SL_EDGE_WRONG_ORDER) != 0,
                 .is_continuation = (edge->flags & SL_EDGE_CONTINUES) != 0,
                 .is_inferred = (edge->flags & SL_EDGE_INFERRED) != 0,
                 .is_spread = (edge->flags & SL_EDGE_SPREAD) != 0};
  g_array_append_val(found, wait);
}

static void search_thread(const Search *search, const SlThread *thread) {
  const SlGraphLine *line = &search->graph->lines[thread->index];
  for (SlSlice gate = {0, 0}; gate.end < line->count;) {
    gate = sl_gate_from(line, gate.end);
    for (const SlEdge *edge = &line->edges[gate.first]; edge != &line->edges[gate.end]; edge++)
      if (sl_pattern_is_idleness(edge->pattern))
        add_wait(search, thread, (SlHold){{edge->ready, edge->end.time}, edge, edge->pattern});
    SlHold holds[SL_MOST_HOLDS];
    for (guint i = 0, count = sl_gate_holds(line, gate, 0, holds); i < count; i++)
      if (holds[i].pattern != SL_NO_PATTERN && !sl_pattern_is_idleness(holds[i].pattern))
        add_wait(search, thread, holds[i]);
  }
}

static void search_process(const SlProcess *process, gpointer data) {
  Search search = *(const Search *)data;
  search.found = g_array_new(FALSE, FALSE, sizeof(SlWait));
  GArray *counts = sl_table_of_none(process->n_threads, sizeof(guint32));
  for (guint32 number = 0; number < process->n_threads; number++) {
    guint first = search.found->len;
    search_thread(&search, &process->threads[number]);
    g_array_index(counts, guint32, number) = search.found->len - first;
  }
  GArray *times = sl_table_of_none(search.found->len + 1, sizeof(SlTicks));
  SlTicks *before = (SlTicks *)times->data;
  before[0] = 0;
  for (guint i = 0; i < search.found->len; i++)
    before[i + 1] = before[i] + sl_range_length(g_array_index(search.found, SlWait, i).range);
  sl_results_put(search.results, process->index, (GArray *[]){search.found, times, counts});
}

static gboolean is_sound_wait(const SlTrace *trace, const SlGraph *graph, const SlWait *wait,
                              guint32 thread) {
  return wait->thread == thread && wait->range.from < wait->range.to && wait->path < trace->n_paths &&
         wait->pattern < SL_N_PATTERNS && wait->edge < graph->lines[thread].count &&
         wait->partner_thread == sl_edge_origin(graph, &graph->lines[thread].edges[wait->edge]).line;
}

static gboolean is_sound_process(const SlTrace *trace, const SlGraph *graph, const SlResults *results,
                                 const SlProcess *process) {
  gsize n_waits, n_times, n_threads;
  const SlWait *wait = sl_results_get(results, process->index, WAITS, &n_waits), *end = wait + n_waits;
  const guint32 *counts = sl_results_get(results, process->index, COUNTS, &n_threads);
  sl_results_get(results, process->index, TIMES_BEFORE, &n_times);
  if (n_threads != process->n_threads || n_times != n_waits + 1)
    return FALSE;
  for (guint32 number = 0; number < n_threads; number++)
    for (guint32 i = 0; i < counts[number]; i++, wait++)
      if (wait == end || !is_sound_wait(trace, graph, wait, process->threads[number].index) ||
          (i > 0 && wait[-1].range.to > wait->range.from))
        return FALSE;
  return TRUE;
}

static SlResults *find_results(const SlTrace *trace, const SlGraph *graph, SlJob *job) {
  g_autoptr(SlResults) results = sl_results_find(trace, &wait_results, NULL, job);
  if (!results || !sl_results_need_checks(results))
    return g_steal_pointer(&results);
  gboolean is_sound = TRUE;
  for (guint32 i = 0; is_sound && i < trace->n_processes; i++)
    is_sound = is_sound_process(trace, graph, results, &trace->processes[i]);
  return sl_results_judge(results, is_sound) ? g_steal_pointer(&results) : NULL;
}

static SlResults *make_results(const SlTrace *trace, const SlGraph *graph, SlJob *job, GError **error) {
  g_autoptr(SlResults) results = sl_results_begin(trace, &wait_results, NULL);
  return sl_for_own_processes(trace, search_process, &(Search){graph, results}, job, error) &&
                 sl_results_finish(results, error)
             ? g_steal_pointer(&results)
             : NULL;
}

static void list_threads(SlWaits *waits, const SlProcess *process) {
  const SlWait *all = sl_results_get(waits->results, process->index, WAITS, NULL);
  const SlTicks *times = sl_results_get(waits->results, process->index, TIMES_BEFORE, NULL);
  const guint32 *counts = sl_results_get(waits->results, process->index, COUNTS, NULL);
  for (guint32 number = 0, first = 0; number < process->n_threads; first += counts[number++]) {
    waits->threads[process->threads[number].index] =
        (SlThreadWaits){all + first, times + first, counts[number], waits->n_waits};
    waits->n_waits += counts[number];
  }
}

static gpointer compute_waits(const SlTrace *trace, const char *variant, SlJob *job, GError **error) {
  const SlGraph *graph = sl_graph_get(trace, job, error);
  SlResults *results = graph ? find_results(trace, graph, job) : NULL;
  if (!graph || (!results && !(results = make_results(trace, graph, job, error))))
    return NULL;
  SlWaits *waits = g_new(SlWaits, 1);
  *waits =
      (SlWaits){0, trace->n_threads, g_new(SlThreadWaits, trace->n_threads + 1), graph->problems, results};
  for (guint32 i = 0; i < trace->n_processes; i++)
    list_threads(waits, &trace->processes[i]);
  return waits;
}

static void free_waits(gpointer data) {
  SlWaits *waits = data;
  sl_results_free(waits->results);
  g_free(waits->threads);
  g_free(waits);
}

static const SlAnalysis analysis = {compute_waits, free_waits};

const SlWaits *sl_waits_get(const SlTrace *trace, SlJob *job, GError **error) {
  return sl_trace_analyse(trace, &analysis, NULL, job, error);
}

const SlWaits *sl_waits_peek(const SlTrace *trace) {
  return sl_trace_peek(trace, &analysis, NULL);
}

const char *sl_lacking_processes_note(void) {
  return _(
      "Only some of the processes are loaded, so the waits for the others, and their causes, are unknown.");
}
