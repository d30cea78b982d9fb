/* Reads the edges that end at one moment as waiting. */
#pragma once

#include "analysis/sync/graph.h"

/* The gate that begins with the line's edge `first`, and the one that ends before edge `end`. */
SlSlice sl_gate_from(const SlGraphLine *line, guint32 first);
SlSlice sl_gate_until(const SlGraphLine *line, guint32 end);

/* The moment of a thread that the edge needs: of a meeting, that of its last member. */
SlMoment sl_edge_origin(const SlGraph *graph, const SlEdge *edge);

/* A stretch in which one edge is what a gate waits for. */
typedef struct {
  SlRange range; /* Never empty. */
  const SlEdge *edge;
  SlPattern pattern; /* May be SL_NO_PATTERN. */
} SlHold;

enum { SL_MOST_HOLDS = SL_N_PATTERNS + 1 };

/* Fills `holds` in time order, and returns how many there are. Each pattern lasts until its latest source,
 * and keeps what those before it leave over. Edges with any of the flags `ignored` do not count. */
guint sl_gate_holds(const SlGraphLine *line, SlSlice gate, SlEdgeFlags ignored, SlHold *holds);
