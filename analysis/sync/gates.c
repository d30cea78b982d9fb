#include "analysis/sync/gates.h"

SlSlice sl_gate_from(const SlGraphLine *line, guint32 first) {
  guint32 end = first + 1;
  while (end < line->count && sl_moment_compare(line->edges[end].end, line->edges[first].end) == 0)
    end++;
  return (SlSlice){first, end};
}

SlSlice sl_gate_until(const SlGraphLine *line, guint32 end) {
  guint32 first = end - 1;
  while (first > 0 && sl_moment_compare(line->edges[first - 1].end, line->edges[first].end) == 0)
    first--;
  return (SlSlice){first, end};
}

/* A meeting's edges end at the latest arrival so far, so the first to reach a time has brought it. */
SlMoment sl_edge_origin(const SlGraph *graph, const SlEdge *edge) {
  if (edge->source.line < graph->n_threads)
    return edge->source;
  const SlGraphLine *meeting = &graph->lines[edge->source.line];
  return meeting
      ->edges[SL_FIRST_WHERE(i, 0, meeting->count - 1, meeting->edges[i].end.time >= edge->source.time)]
      .source;
}

/* One edge for each pattern of the gate, in the patterns' order. */
static guint find_latest(const SlGraphLine *line, SlSlice gate, SlEdgeFlags ignored, SlHold *holds) {
  guint count = 0;
  for (const SlEdge *edge = &line->edges[gate.first]; edge != &line->edges[gate.end]; edge++) {
    if (edge->flags & ignored)
      continue;
    guint place = 0;
    while (place < count && holds[place].pattern < edge->pattern)
      place++;
    if (place == count || holds[place].pattern != edge->pattern)
      memmove(&holds[place + 1], &holds[place], (count++ - place) * sizeof *holds);
    else if (edge->source.time <= holds[place].edge->source.time)
      continue;
    holds[place] = (SlHold){.edge = edge, .pattern = edge->pattern};
  }
  return count;
}

guint sl_gate_holds(const SlGraphLine *line, SlSlice gate, SlEdgeFlags ignored, SlHold *holds) {
  guint n_patterns = find_latest(line, gate, ignored, holds), count = 0;
  SlTicks since = gate.first > 0 ? line->edges[gate.first - 1].end.time : SL_NO_TIME;
  for (guint i = 0; i < n_patterns; i++) {
    SlHold hold = holds[i];
    const SlEdge *edge = hold.edge;
    /* Scalasca's late sender rules out its late receiver. What is left of that one has a name of its own. */
    if (hold.pattern == SL_PATTERN_LATE_RECEIVER && count > 0) {
      if (edge->flags & SL_EDGE_ONLY_SEEN)
        continue;
      hold.pattern = SL_PATTERN_EXCHANGE_WAIT;
    }
    hold.range = (SlRange){MAX(since, edge->ready), MIN(edge->source.time, edge->end.time)};
    if (hold.range.to <= hold.range.from)
      continue;
    since = hold.range.to;
    holds[count++] = hold;
  }
  return count;
}
