/* Reads each gate of the graph as the waiting that it holds. */
#include "analysis/waits/waits.h"

#include "analysis/sync/gates.h"
#include "core/i18n.h"
#include "core/parallel.h"

typedef struct {
  const SlTrace *trace;
  const SlGraph *graph;
  GArray **found; /* SlWait, for each thread. */
} Search;

/* Idleness lasts until work begins, and so may reach over other gates. */
static void add_wait(const Search *search, const SlThread *thread, SlHold hold) {
  GArray *found = search->found[thread->index];
  const SlEdge *edge = hold.edge;
  if (found->len > 0)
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

static void search_thread(guint index, guint worker, gpointer data) {
  const Search *search = data;
  const SlThread *thread = &search->trace->threads[index];
  const SlGraphLine *line = &search->graph->lines[index];
  search->found[index] = g_array_new(FALSE, FALSE, sizeof(SlWait));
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

static SlWaits *collect(const Search *search) {
  guint32 n_threads = search->trace->n_threads;
  SlWaits *waits = g_new0(SlWaits, 1);
  waits->problems = search->graph->problems;
  waits->n_threads = n_threads;
  waits->threads = g_new(SlThreadWaits, n_threads + 1);
  for (guint32 thread = 0; thread < n_threads; thread++) {
    guint32 count = search->found[thread]->len;
    SlWait *own =
        g_memdup2(g_array_set_size(search->found[thread], count + 1)->data, (count + 1) * sizeof *own);
    SlTicks *time_before = g_new0(SlTicks, count + 1);
    for (guint32 i = 0; i < count; i++)
      time_before[i + 1] = time_before[i] + sl_range_length(own[i].range);
    waits->threads[thread] = (SlThreadWaits){own, time_before, count, waits->n_waits};
    waits->n_waits += count;
  }
  return waits;
}

static gpointer compute_waits(const SlTrace *trace, const char *variant, SlJob *job, GError **error) {
  g_autofree GArray **found = g_new0(GArray *, trace->n_threads + 1);
  Search search = {trace, sl_graph_get(trace, job, error), found};
  SlWaits *waits = search.graph && sl_parallel_for(trace->n_threads, search_thread, &search, job, error)
                       ? collect(&search)
                       : NULL;
  for (guint32 i = 0; i < trace->n_threads; i++)
    g_clear_pointer(&found[i], g_array_unref);
  return waits;
}

static void free_waits(gpointer data) {
  SlWaits *waits = data;
  for (guint32 i = 0; i < waits->n_threads; i++) {
    g_free((gpointer)waits->threads[i].waits);
    g_free((gpointer)waits->threads[i].time_before);
  }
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
