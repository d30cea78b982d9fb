/* Makes a graph of its stored tables. */
#include "analysis/sync/stored.h"
#include "core/i18n.h"

static const SlProblemKind unmatched_team_barrier = {
    "unmatched_team_barrier",
    N_("An OpenMP barrier lacks the record of some thread of its team. It is left out of the waits.")};
static const SlProblemKind unmatched_operation = {
    "unmatched_ccl_operation", N_("An operation of NCCL, RCCL or gloo has no counterpart on the other ranks "
                                  "at that time. A file may be absent, or the "
                                  "clocks may disagree. Its waiting cannot be told from its transfer.")};
static const SlProblemKind absent_rank = {
    "absent_rank",
    N_("The file of a rank of a process group is absent. Waiting for that rank counts as communication.")};

#define ITEM_SIZES \
  { sizeof(SlGraphFacts), sizeof(SlEdge), sizeof(SlStoredLine), sizeof(SlUnexplained) }
const SlResultKind sl_graph_results = {"graph", ITEM_SIZES, .is_of_events = TRUE};
static const SlResultKind derived_results = {"derived-graph", ITEM_SIZES, .is_passing = TRUE};

void sl_graph_put(SlResults *results, const SlProcess *process, const SlGraphFacts *facts, GArray *edges,
                  GArray *unexplained) {
  GArray *lines = g_array_new(FALSE, FALSE, sizeof(SlStoredLine));
  const SlEdge *all = (const SlEdge *)edges->data;
  for (guint first = 0, end = 0; first < edges->len; first = end) {
    while (end < edges->len && all[end].end.line == all[first].end.line)
      end++;
    g_array_append_vals(lines, &(SlStoredLine){all[first].end.line, end - first}, 1);
  }
  sl_results_put(results, process->index,
                 (GArray *[]){sl_table_of_one(facts, sizeof *facts), edges, lines, unexplained});
}

static const SlGraphFacts *facts_of(const SlResults *results, guint32 process) {
  return sl_results_get(results, process, SL_GRAPH_FACTS, NULL);
}

static void index_part(SlGraph *graph, guint32 process) {
  SlGraphPart *part = &graph->parts[process];
  part->edges = sl_results_get(graph->results, process, SL_GRAPH_EDGES, &part->n_edges);
  part->unexplained = sl_results_get(graph->results, process, SL_GRAPH_UNEXPLAINED, &part->n_unexplained);
  gsize count;
  const SlStoredLine *lines = sl_results_get(graph->results, process, SL_GRAPH_LINES, &count);
  const SlEdge *next = part->edges;
  for (const SlStoredLine *line = lines; line != lines + count; line++) {
    graph->lines[line->line] = (SlGraphLine){next, line->count, graph->n_edges};
    next += line->count;
    graph->n_edges += line->count;
  }
}

/* Takes `results`. */
static SlGraph *index_graph(const SlTrace *trace, SlResults *results) {
  SlGraph *graph = g_new(SlGraph, 1);
  *graph = (SlGraph){trace->n_processes,
                     trace->n_threads,
                     trace->n_processes ? facts_of(results, 0)->n_lines : 0,
                     g_new(SlGraphPart, trace->n_processes + 1),
                     .problems = sl_problems_new(),
                     .results = results,
                     .scratch = sl_trace_new_scratch(trace)};
  graph->lines = sl_scratch_zeros(graph->scratch, SlGraphLine, (gsize)graph->n_lines + 1);
  for (guint32 i = 0; i < trace->n_processes; i++)
    index_part(graph, i);
  return graph;
}

void sl_graph_free(SlGraph *graph) {
  sl_results_free(graph->results);
  sl_scratch_free(graph->scratch);
  sl_problems_free(graph->problems);
  g_free(graph->parts);
  g_free(graph);
}

static SlGraph *find_graph(const SlTrace *trace, SlJob *job) {
  g_autoptr(SlResults) results = sl_results_find(trace, &sl_graph_results, NULL, job);
  if (!results || !sl_results_need_checks(results))
    return results ? index_graph(trace, g_steal_pointer(&results)) : NULL;
  const SlResults *judged = results;
  g_autoptr(SlGraph) graph =
      sl_graph_has_sound_lines(trace, results) ? index_graph(trace, g_steal_pointer(&results)) : NULL;
  return sl_results_judge(judged, graph && sl_graph_has_sound_edges(trace, graph)) ? g_steal_pointer(&graph)
                                                                                   : NULL;
}

static void add_problems(SlGraph *graph, const SlTrace *trace, const SlMatching *matching) {
  for (guint32 i = 0; i < trace->n_processes; i++) {
    sl_problems_add(graph->problems, &unmatched_operation,
                    facts_of(graph->results, i)->n_unmatched_operations);
    sl_problems_add(graph->problems, &absent_rank, facts_of(graph->results, i)->n_absent_ranks);
  }
  sl_problems_merge(graph->problems, matching->problems);
  for (guint32 i = 0; i < trace->n_processes; i++)
    sl_problems_add_detailed(graph->problems, &unmatched_team_barrier,
                             facts_of(graph->results, i)->n_incomplete_barriers, _("process %u"),
                             trace->processes[i].number);
}

static gpointer compute_graph(const SlTrace *trace, const char *variant, SlJob *job, GError **error) {
  const SlMatching *matching = sl_matching_get(trace, job, error);
  if (!matching)
    return NULL;
  SlGraph *graph = find_graph(trace, job);
  SlResults *results = graph ? NULL : sl_graph_make(trace, matching, job, error);
  if (results)
    graph = index_graph(trace, results);
  if (graph)
    add_problems(graph, trace, matching);
  return graph;
}

static const SlAnalysis analysis = {compute_graph, (GDestroyNotify)sl_graph_free};

const SlGraph *sl_graph_get(const SlTrace *trace, SlJob *job, GError **error) {
  return sl_trace_analyse(trace, &analysis, NULL, job, error);
}

const SlGraph *sl_graph_peek(const SlTrace *trace) {
  return sl_trace_peek(trace, &analysis, NULL);
}

typedef struct {
  const SlGraph *original;
  SlResults *derived;
  SlGraphChange change;
  gconstpointer data;
} Deriving;

static void derive_process(const SlProcess *process, gpointer data) {
  const Deriving *deriving = data;
  GArray *edges = sl_results_copy(deriving->original->results, process->index, SL_GRAPH_EDGES);
  deriving->change(process, edges, deriving->data);
  sl_sort_edges(edges);
  sl_graph_put(deriving->derived, process, facts_of(deriving->original->results, process->index), edges,
               NULL);
}

SlGraph *sl_graph_derive(const SlTrace *trace, const SlGraph *graph, SlGraphChange change, gconstpointer data,
                         SlJob *job, GError **error) {
  g_autoptr(SlResults) derived = sl_results_begin(trace, &derived_results, NULL);
  return sl_for_own_processes(trace, derive_process, &(Deriving){graph, derived, change, data}, job, error)
             ? index_graph(trace, g_steal_pointer(&derived))
             : NULL;
}
