#include "analysis/causes/lead-up.h"

#include "analysis/sync/gates.h"

static gboolean has_thread(const SlProcess *process, guint32 line) {
  return line - process->threads[0].index < process->n_threads;
}

static gboolean involves(const SlGraph *graph, const SlEdge *edge, const SlProcess *process) {
  if (edge->source.line < graph->n_threads)
    return has_thread(process, edge->source.line);
  const SlGraphLine *members = &graph->lines[edge->source.line];
  guint32 at =
      SL_FIRST_WHERE(i, 0, members->count, members->edges[i].source.line >= process->threads[0].index);
  return at < members->count && has_thread(process, members->edges[at].source.line);
}

/* When both had come to an operation that ends at the gate; SL_NO_TIME if there is none. */
static SlTicks find_meeting(const SlGraph *graph, const SlGraphLine *line, SlSlice gate,
                            const SlProcess *partner) {
  for (const SlEdge *edge = &line->edges[gate.first]; partner && edge != &line->edges[gate.end]; edge++)
    if (sl_pattern_is_between_ranks(edge->pattern) && involves(graph, edge, partner))
      return CLAMP(edge->source.time, edge->ready, edge->end.time);
  return SL_NO_TIME;
}

/* The last stretch before `time` in which the gate waits for a thread of its own process. */
static gboolean find_local_hold(const SlTrace *trace, const SlGraphLine *line, SlSlice gate, SlTicks time,
                                SlHold *found) {
  SlHold holds[SL_MOST_HOLDS];
  const SlProcess *process = trace->threads[line->edges[gate.first].end.line].process;
  for (guint i = sl_gate_holds(line, gate, SL_EDGE_ONLY_SEEN, holds); i-- > 0;)
    if (holds[i].range.from < time && has_thread(process, holds[i].edge->source.line) &&
        (holds[i].pattern == SL_NO_PATTERN || holds[i].pattern == SL_PATTERN_COMMUNICATION_WAIT ||
         sl_pattern_family(holds[i].pattern) == SL_FAMILY_DEVICE)) {
      *found = holds[i];
      return TRUE;
    }
  return FALSE;
}

/* Goes back along one line, and returns the moment from which it came. Its line is SL_NONE at the end. */
static SlMoment go_back(const SlTrace *trace, SlMoment moment, SlTicks since, const SlProcess *partner) {
  const SlGraph *graph = sl_graph_peek(trace);
  const SlGraphLine *line = &graph->lines[moment.line];
  guint32 end = SL_FIRST_WHERE(i, 0, line->count, sl_moment_compare(line->edges[i].end, moment) > 0);
  for (SlSlice gate = {end}; gate.first > 0 && line->edges[gate.first - 1].end.time > since;) {
    gate = sl_gate_until(line, gate.first);
    SlTicks meeting = find_meeting(graph, line, gate, partner);
    SlHold hold;
    if (meeting != SL_NO_TIME)
      return (SlMoment){MAX(meeting, since), SL_NONE};
    if (find_local_hold(trace, line, gate, moment.time, &hold))
      return hold.range.to > since
                 ? (SlMoment){hold.range.to, hold.edge->source.line, hold.edge->source.order}
                 : (SlMoment){since, SL_NONE};
  }
  return (SlMoment){since, SL_NONE};
}

SlTicks sl_lead_up(const SlTrace *trace, SlMoment moment, SlTicks since, const SlProcess *partner,
                   GArray *segments) {
  /* Bad time stamps can close a circle within one tick. */
  for (guint n_in_tick = 0; moment.line != SL_NONE && moment.time > since && n_in_tick <= trace->n_threads;) {
    SlMoment earlier = go_back(trace, moment, since, partner);
    n_in_tick = earlier.time < moment.time ? 0 : n_in_tick + 1;
    if (earlier.time < moment.time)
      g_array_append_vals(segments, &(SlPathSegment){{earlier.time, moment.time}, moment.line}, 1);
    moment = earlier;
  }
  return MAX(moment.time, since);
}

SlMoment sl_wait_readiness(const SlTrace *trace, const SlWait *wait) {
  const SlGraphLine *line = &sl_graph_peek(trace)->lines[wait->thread];
  SlMoment start = {wait->range.from, wait->thread, SL_ORDER_ENTERING}, latest = {SL_NO_TIME};
  for (guint32 i = wait->edge; i-- > 0 && sl_moment_compare(line->edges[i].end, start) >= 0;) {
    const SlEdge *edge = &line->edges[i];
    if (sl_moment_compare(edge->end, start) == 0 && edge->pattern == SL_NO_PATTERN &&
        edge->source.time > latest.time)
      latest = edge->source;
  }
  return latest.time == SL_NO_TIME ? start : latest;
}

/* A rank that is late for one bucket of gradients is late for the next too, for the same reason. So the
 * search goes past the operation before, but not so far that its cost grows faster than the trace. */
SlTicks sl_wait_horizon(const SlTrace *trace, const SlWait *wait, SlTicks readiness) {
  enum { MOST_OPERATIONS = 32, TIMES_LATENESS = 8 };
  const SlGraphLine *line = &sl_graph_peek(trace)->lines[wait->thread];
  double reach = TIMES_LATENESS * (double)(wait->range.to - readiness);
  for (guint32 i = wait->edge, count = 0; i-- > 0;) {
    const SlEdge *edge = &line->edges[i];
    if (sl_pattern_is_between_ranks(edge->pattern) && edge->end.time <= wait->range.from &&
        (++count == MOST_OPERATIONS || (double)(wait->range.to - edge->end.time) >= reach))
      return MIN(edge->source.time, edge->end.time);
  }
  return trace->origin;
}
