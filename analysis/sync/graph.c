/* Runs the sources, sorts their edges, and notes what they leave unexplained. */
#include "analysis/sync/inference/clues.h"
#include "analysis/sync/sources/sources.h"
#include "core/i18n.h"
#include "core/parallel.h"

static const SlProblemKind unmatched_team_barrier = {
    "unmatched_team_barrier",
    N_("An OpenMP barrier lacks the record of some thread of its team. It is left out of the waits.")};

typedef void (*ProcessSource)(const SlEmitter *emitter, const SlProcess *process);

static void (*const sources_of_run[])(const SlEmitter *emitter) = {
    sl_emit_collectives, sl_emit_unrecorded_collectives, sl_emit_epochs, sl_emit_window_locks, sl_emit_ccl};
static const ProcessSource sources_of_process[] = {sl_emit_messages, sl_emit_teams,        sl_emit_tasks,
                                                   sl_emit_locks,    sl_emit_thread_lives, sl_emit_devices,
                                                   sl_emit_handovers};
static const ProcessSource sources_of_remainders[] = {sl_emit_progress, sl_leave_clues};

static int compare_edges(gconstpointer left, gconstpointer right) {
  const SlEdge *a = left, *b = right;
  return a->end.line != b->end.line ? SL_COMPARE(a->end.line, b->end.line)
                                    : sl_moment_compare(a->end, b->end);
}

static void sort_edges(GArray *edges) {
  for (guint i = 1; i < edges->len; i++)
    if (compare_edges(&g_array_index(edges, SlEdge, i - 1), &g_array_index(edges, SlEdge, i)) > 0) {
      g_array_sort(edges, compare_edges);
      return;
    }
}

/* Sorts the process's edges, and sets each call's `since` from them. */
static void settle(const SlEmitter *emitter, const SlProcess *process) {
  GArray *edges = emitter->graph->parts[process->index].edges;
  sort_edges(edges);
  guint32 next = 0;
  for (guint i = 0; i < edges->len && g_array_index(edges, SlEdge, i).end.line < emitter->trace->n_threads;
       i++) {
    const SlEdge *edge = &g_array_index(edges, SlEdge, i);
    const SlSyncCalls *calls = &emitter->calls[edge->end.line];
    if (i > 0 && edge[-1].end.line != edge->end.line)
      next = 0;
    while (next < calls->count && calls->calls[next].leave < edge->end.time)
      next++;
    if (next < calls->count)
      calls->calls[next].since = MAX(calls->calls[next].since, MIN(edge->source.time, edge->end.time));
  }
}

static void find_calls(guint index, guint worker, gpointer data) {
  const SlEmitter *emitter = data;
  const SlProcess *process = &emitter->trace->processes[index];
  if (process->n_threads > 0)
    sl_find_sync_calls(emitter->trace, emitter->matching, process, emitter->kinds,
                       &emitter->calls[process->threads[0].index]);
}

static void run_sources(guint index, guint worker, gpointer data) {
  const SlEmitter *emitter = data;
  const SlProcess *process = &emitter->trace->processes[index];
  for (gsize i = 0; i < G_N_ELEMENTS(sources_of_process); i++)
    sources_of_process[i](emitter, process);
  settle(emitter, process);
  for (gsize i = 0; i < G_N_ELEMENTS(sources_of_remainders); i++)
    sources_of_remainders[i](emitter, process);
}

static gboolean may_wait_unseen(const SlProcess *process, const SlSyncCall *call) {
  const SlCallKind *kind = sl_sync_call_kind(call);
  if (call->is_known || kind->flags & SL_CALL_STARTS || (kind->flags & SL_CALL_POLLS && call->n_polls == 0) ||
      (kind->flags & SL_CALL_RUNS_TASKS && process->counts.teams > 0))
    return FALSE;
  return kind->needs || kind->shape;
}

static void finish_process(guint index, guint worker, gpointer data) {
  const SlEmitter *emitter = data;
  const SlProcess *process = &emitter->trace->processes[index];
  settle(emitter, process);
  gboolean is_alone = emitter->trace->n_threads == 1 && !emitter->trace->lacks_processes;
  for (const SlThread *thread = process->threads; thread != process->threads + process->n_threads; thread++)
    for (guint32 i = 0; i < emitter->calls[thread->index].count; i++) {
      const SlSyncCall *call = &emitter->calls[thread->index].calls[i];
      SlUnexplained rest = {
          {call->since, call->leave}, thread->index, sl_process_path(process, call->local_path)};
      if (call->since < call->leave && may_wait_unseen(process, call) && (!is_alone || call->holdings))
        g_array_append_val(emitter->graph->parts[index].unexplained, rest);
    }
}

static SlGraph *new_graph(const SlTrace *trace, guint32 n_lines) {
  SlGraph *graph = g_new(SlGraph, 1);
  *graph = (SlGraph){trace->n_processes, trace->n_threads, n_lines, g_new(SlGraphPart, trace->n_processes),
                     .problems = sl_problems_new()};
  for (guint32 i = 0; i < trace->n_processes; i++)
    graph->parts[i] = (SlGraphPart){g_array_new(FALSE, FALSE, sizeof(SlEdge)),
                                    g_array_new(FALSE, FALSE, sizeof(SlUnexplained))};
  return graph;
}

void sl_graph_free(SlGraph *graph) {
  for (guint32 i = 0; i < graph->n_processes; i++) {
    g_array_unref(graph->parts[i].edges);
    g_array_unref(graph->parts[i].unexplained);
  }
  sl_problems_free(graph->problems);
  g_free(graph->parts);
  g_free(graph->lines);
  g_free(graph);
}

static void index_lines(SlGraph *graph) {
  graph->lines = g_new0(SlGraphLine, graph->n_lines + 1);
  for (guint32 part = 0; part < graph->n_processes; part++) {
    const GArray *edges = graph->parts[part].edges;
    for (guint i = 0; i < edges->len; i++, graph->n_edges++) {
      const SlEdge *edge = &g_array_index(edges, SlEdge, i);
      SlGraphLine *line = &graph->lines[edge->end.line];
      if (line->count == 0)
        *line = (SlGraphLine){edge, 0, graph->n_edges};
      line->count++;
    }
  }
}

static gboolean emit_all(const SlEmitter *emitter, SlJob *job, GError **error) {
  const SlTrace *trace = emitter->trace;
  if (!sl_parallel_for(trace->n_processes, find_calls, (gpointer)emitter, job, error))
    return FALSE;
  for (gsize i = 0; i < G_N_ELEMENTS(sources_of_run); i++)
    sources_of_run[i](emitter);
  /* A barrier takes two lines, and has two records or more. */
  for (guint32 i = 0; i < trace->n_processes; i++) {
    emitter->next_meetings[i] = emitter->graph->n_lines;
    emitter->graph->n_lines += trace->processes[i].counts.team_barriers;
  }
  return sl_parallel_for(trace->n_processes, run_sources, (gpointer)emitter, job, error) &&
         sl_infer_edges(emitter, job, error) &&
         sl_parallel_for(trace->n_processes, finish_process, (gpointer)emitter, job, error);
}

static gpointer compute_graph(const SlTrace *trace, const char *variant, SlJob *job, GError **error) {
  const SlMatching *matching = sl_matching_get(trace, job, error);
  if (!matching)
    return NULL;
  g_autoptr(SlGraph) graph = new_graph(trace, trace->n_threads);
  g_autoptr(SlClues) clues = sl_clues_new(trace);
  g_autofree guint8 *kinds = g_new(guint8, trace->definitions->regions->len + 1);
  for (guint i = 0; i < trace->definitions->regions->len; i++)
    kinds[i] = sl_call_kind_of(sl_definitions_region(trace->definitions, i));
  g_autofree SlSyncCalls *calls = g_new0(SlSyncCalls, trace->n_threads + 1);
  g_autofree guint32 *next_meetings = g_new(guint32, trace->n_processes + 1),
                     *n_incomplete = g_new0(guint32, trace->n_processes + 1);
  gboolean is_done =
      emit_all(&(SlEmitter){trace, matching, graph, kinds, calls, clues,
                            sl_largest_buffered_message(trace, matching), next_meetings, n_incomplete},
               job, error);
  for (guint32 i = 0; i < trace->n_threads; i++)
    g_free(calls[i].calls);
  if (!is_done)
    return NULL;
  index_lines(graph);
  sl_problems_merge(graph->problems, matching->problems);
  for (guint32 i = 0; i < trace->n_processes; i++)
    sl_problems_add_detailed(graph->problems, &unmatched_team_barrier, n_incomplete[i], _("process %u"),
                             trace->processes[i].number);
  return g_steal_pointer(&graph);
}

static const SlAnalysis analysis = {compute_graph, (GDestroyNotify)sl_graph_free};

const SlGraph *sl_graph_get(const SlTrace *trace, SlJob *job, GError **error) {
  return sl_trace_analyse(trace, &analysis, NULL, job, error);
}

const SlGraph *sl_graph_peek(const SlTrace *trace) {
  return sl_trace_peek(trace, &analysis, NULL);
}

typedef struct {
  const SlTrace *trace;
  const SlGraph *original;
  SlGraph *derived;
  SlGraphChange change;
  gconstpointer data;
} Deriving;

static void derive_process(guint index, guint worker, gpointer data) {
  const Deriving *deriving = data;
  const GArray *original = deriving->original->parts[index].edges;
  GArray *edges = g_array_append_vals(deriving->derived->parts[index].edges, original->data, original->len);
  deriving->change(&deriving->trace->processes[index], edges, deriving->data);
  sort_edges(edges);
}

SlGraph *sl_graph_derive(const SlTrace *trace, const SlGraph *graph, SlGraphChange change, gconstpointer data,
                         SlJob *job, GError **error) {
  g_autoptr(SlGraph) derived = new_graph(trace, graph->n_lines);
  if (!sl_parallel_for(trace->n_processes, derive_process, &(Deriving){trace, graph, derived, change, data},
                       job, error))
    return NULL;
  index_lines(derived);
  return g_steal_pointer(&derived);
}
