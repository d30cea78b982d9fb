/* The graph as it is stored, process by process. */
#pragma once

#include "analysis/sync/graph.h"
#include "store/cache/results.h"

/* Those of the whole run lie with the first process. */
typedef struct {
  guint32 n_lines;
  guint32 n_incomplete_barriers, n_absent_ranks;
  guint64 n_unmatched_operations; /* Of NCCL, RCCL and gloo. */
} SlGraphFacts;

/* The edges of one line, which follow those of the line before. */
typedef struct {
  guint32 line, count;
} SlStoredLine;

enum { SL_GRAPH_FACTS, SL_GRAPH_EDGES, SL_GRAPH_LINES, SL_GRAPH_UNEXPLAINED };

extern const SlResultKind sl_graph_results;

/* By line and end. It is stable, and quick where most are in order already. */
void sl_sort_edges(GArray *edges);
/* Takes the sorted `edges`, and `unexplained`, which may be NULL. */
void sl_graph_put(SlResults *results, const SlProcess *process, const SlGraphFacts *facts, GArray *edges,
                  GArray *unexplained);
/* Runs the sources. */
SlResults *sl_graph_make(const SlTrace *trace, const SlMatching *matching, SlJob *job, GError **error);

/* What must hold before the lines are indexed, and all the rest. */
gboolean sl_graph_has_sound_lines(const SlTrace *trace, const SlResults *results);
gboolean sl_graph_has_sound_edges(const SlTrace *trace, const SlGraph *graph);
