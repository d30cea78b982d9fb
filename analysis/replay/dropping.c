#include "analysis/replay/dropping.h"

typedef struct {
  const SlTrace *trace;
  const SlMatching *matching;
  const SlScenario *scenario;
} Dropping;

/* FALSE where the record is unmatched. */
static gboolean find_fate(const Dropping *dropping, const SlProcess *process, SlEdgeRecord of, guint32 record,
                          SlEdgeFlags *fate) {
  SlMessage message;
  if (!(of == SL_OF_SEND ? sl_message_of_send : sl_message_of_receive)(dropping->trace, dropping->matching,
                                                                       process, record, &message))
    return FALSE;
  *fate = sl_scenario_drops(dropping->scenario, &message) ? SL_EDGE_DROPPED : 0;
  return TRUE;
}

/* An edge without a source, which only says whether the call still has something to do. */
static void add_handling(GArray *edges, const SlProcess *process, guint32 call, SlEdgeFlags fate) {
  if (call == SL_NONE)
    return;
  SlEdge edge = sl_edge_of_call(process, call, SL_NO_PATTERN);
  edge.flags = fate;
  g_array_append_val(edges, edge);
}

static void drop_in_process(const SlProcess *process, GArray *edges, gconstpointer data) {
  const Dropping *dropping = data;
  const SlRecords *records = sl_process_records(process);
  SlEdgeFlags fate;
  for (guint i = 0; i < edges->len; i++) {
    SlEdge *edge = &g_array_index(edges, SlEdge, i);
    if ((edge->of == SL_OF_SEND || edge->of == SL_OF_RECEIVE) &&
        find_fate(dropping, process, edge->of, edge->record, &fate))
      edge->flags |= fate;
  }
  for (guint32 i = 0; i < records->n_receives; i++)
    if (find_fate(dropping, process, SL_OF_RECEIVE, i, &fate))
      add_handling(edges, process, records->receives[i].posting_call, fate);
  for (guint32 i = 0; i < records->n_sends; i++)
    if (find_fate(dropping, process, SL_OF_SEND, i, &fate)) {
      add_handling(edges, process, records->sends[i].call, fate);
      add_handling(edges, process, records->sends[i].completing_call, fate);
    }
}

SlGraph *sl_graph_drop_messages(const SlTrace *trace, const SlScenario *scenario, SlJob *job,
                                GError **error) {
  const SlGraph *graph = sl_graph_get(trace, job, error);
  return graph ? sl_graph_derive(trace, graph, drop_in_process,
                                 &(Dropping){trace, sl_matching_peek(trace), scenario}, job, error)
               : NULL;
}

static void drop_syncs(const SlProcess *process, GArray *edges, gconstpointer path) {
  for (guint i = 0; i < edges->len; i++) {
    SlEdge *edge = &g_array_index(edges, SlEdge, i);
    if (edge->pattern != SL_NO_PATTERN && sl_pattern_family(edge->pattern) == SL_FAMILY_DEVICE &&
        sl_process_path(process, edge->local_path) == *(const guint32 *)path)
      edge->flags |= SL_EDGE_DROPPED;
  }
}

SlGraph *sl_graph_drop_syncs(const SlTrace *trace, guint32 path, SlJob *job, GError **error) {
  const SlGraph *graph = sl_graph_get(trace, job, error);
  return graph ? sl_graph_derive(trace, graph, drop_syncs, &path, job, error) : NULL;
}
