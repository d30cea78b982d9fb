/* A graph from someone's file: every id in it must lead somewhere, and every order hold that a search needs.
 */
#include "analysis/sync/stored.h"

static gboolean has_sound_lines(const SlTrace *trace, const SlResults *results, guint32 process,
                                guint32 n_lines) {
  gsize n_facts, count, n_edges;
  sl_results_get(results, process, SL_GRAPH_FACTS, &n_facts);
  sl_results_get(results, process, SL_GRAPH_EDGES, &n_edges);
  const SlStoredLine *lines = sl_results_get(results, process, SL_GRAPH_LINES, &count);
  for (const SlStoredLine *line = lines; line != lines + count; line++) {
    if (line->line >= n_lines || line->count > n_edges ||
        (line->line < trace->n_threads && trace->threads[line->line].process->index != process))
      return FALSE;
    n_edges -= line->count;
  }
  return n_facts == 1 && n_edges == 0;
}

gboolean sl_graph_has_sound_lines(const SlTrace *trace, const SlResults *results) {
  gsize count;
  const SlGraphFacts *facts = sl_results_get(results, 0, SL_GRAPH_FACTS, &count);
  /* No event makes more than two lines. */
  gboolean is_sound = count == 1 && facts->n_lines >= trace->n_threads && facts->n_lines != SL_NONE &&
                      (facts->n_lines - trace->n_threads) / 2 <= trace->n_events;
  for (guint32 i = 0; is_sound && i < trace->n_processes; i++)
    is_sound = has_sound_lines(trace, results, i, facts->n_lines);
  return is_sound;
}

static gboolean is_on_thread(const SlTrace *trace, SlMoment moment) {
  return moment.line < trace->n_threads &&
         (sl_moment_call(moment) == SL_NONE ||
          sl_moment_call(moment) < trace->threads[moment.line].process->counts.calls);
}

static gboolean has_sound_record(const SlProcess *process, const SlEdge *edge) {
  const guint64 counts[] = {[SL_OF_RECEIVE] = process->counts.receives,
                            [SL_OF_SEND] = process->counts.sends,
                            [SL_OF_COLLECTIVE] = process->counts.collectives};
  return edge->of <= SL_OF_LOCK && (!sl_edge_has_record(edge) || edge->record < counts[edge->of]);
}

static gboolean is_sound_edge(const SlTrace *trace, const SlGraph *graph, const SlEdge *edge) {
  if (edge->end.line >= graph->n_threads)
    return is_on_thread(trace, edge->source) && edge->pattern == SL_NO_PATTERN && edge->of == SL_OF_NO_RECORD;
  const SlProcess *process = trace->threads[edge->end.line].process;
  guint32 source = edge->source.line;
  return is_on_thread(trace, edge->end) && edge->pattern <= SL_NO_PATTERN &&
         edge->local_path < process->n_local_paths && has_sound_record(process, edge) &&
         (source < graph->n_threads ? is_on_thread(trace, edge->source)
                                    : source < graph->n_lines && graph->lines[source].count > 0);
}

gboolean sl_graph_has_sound_edges(const SlTrace *trace, const SlGraph *graph) {
  gsize n_indexed = 0;
  for (guint32 index = 0; index < graph->n_lines; index++) {
    const SlGraphLine *line = &graph->lines[index];
    n_indexed += line->count;
    for (guint32 i = 0; i < line->count; i++)
      if (line->edges[i].end.line != index || !is_sound_edge(trace, graph, &line->edges[i]) ||
          (i > 0 && sl_moment_compare(line->edges[i - 1].end, line->edges[i].end) > 0))
        return FALSE;
  }
  for (const SlGraphPart *part = graph->parts; part != graph->parts + graph->n_processes; part++)
    for (gsize i = 0; i < part->n_unexplained; i++)
      if (part->unexplained[i].thread >= trace->n_threads || part->unexplained[i].path >= trace->n_paths)
        return FALSE;
  return n_indexed == graph->n_edges;
}
