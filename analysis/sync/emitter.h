/* What the sources of edges work with while the graph is made. */
#pragma once

#include "analysis/sync/calls.h"
#include "analysis/sync/stored.h"

typedef struct SlClues SlClues;

/* A thread's part in a collective of which there is no record. `start` and `end` are among its sync calls. */
typedef struct {
  guint32 thread, start, end;
} SlUnrecordedVisit;

typedef struct {
  const SlTrace *trace;
  const SlMatching *matching;
  SlOwnProcesses own; /* Edges and clues of the others are dropped, and their calls can only be read. */
  guint8 *kinds;      /* For each region, its place in sl_call_kinds. */
  SlSyncCalls *calls; /* For each thread. */
  GArray *visits;     /* SlUnrecordedVisit of all threads. */
  SlResults *operations;
  SlClues *clues;          /* For inference. */
  gint64 largest_buffered; /* The largest message of the run whose send did not wait; -1 if none. */
  guint64 *n_lines;
  /* These three are for each process. */
  GArray **edges;
  guint32 *next_meetings; /* A line that is set aside for its teams. */
  SlGraphFacts *facts;
} SlEmitter;

SlEmitter sl_emitter_begin(const SlTrace *trace, const SlMatching *matching);
void sl_emitter_end(SlEmitter *emitter);

/* From this size on, common MPI libraries make a send wait for its receive. */
enum { SL_RENDEZVOUS_BYTES = 32 * 1024 };

/* Adds an edge that ends on a thread. A source that runs for one process may add only to that one. */
void sl_emit(const SlEmitter *emitter, SlEdge edge, SlMoment source, SlEdgeFlags flags);
/* The same among threads that share a clock, where a source that comes too late was only recorded late. */
void sl_emit_local(const SlEmitter *emitter, SlEdge edge, SlMoment source, SlEdgeFlags flags);

/* A new line, with no arrival yet. Not for sources that run for one process. */
SlMoment sl_new_meeting(const SlEmitter *emitter);
/* The edges that lie with a process, to add a meeting's to. NULL where another rank makes them. */
GArray *sl_edges_of(const SlEmitter *emitter, const SlProcess *process);
/* Makes `meeting` the moment at which `arrival` and all those before it have come. `edges` may be NULL. */
void sl_add_arrival(GArray *edges, SlMoment *meeting, SlMoment arrival);
/* The same for all of `arrivals`, which are SlMoment and end up sorted by line, as SL_EDGE_MEETS needs. */
void sl_add_arrivals(GArray *edges, SlMoment *meeting, GArray *arrivals);
/* The same, to the edges of the first to be listed. */
void sl_emit_arrivals(const SlEmitter *emitter, SlMoment *meeting, GArray *arrivals);

/* An edge for the end of one of the process's `calls`, which has waited since the polls before it began. */
SlEdge sl_edge_of_completion(const SlEmitter *emitter, const SlProcess *process, guint32 call,
                             SlPattern pattern);

static inline SlSyncCall *sl_emitter_find_call(const SlEmitter *emitter, const SlProcess *process,
                                               guint32 call) {
  return sl_sync_calls_find(&emitter->calls[sl_call_thread(process, call)->index], process, call);
}

/* TRUE for a time outside MPI that is more than a call may take of its own. */
static inline gboolean sl_is_absence(const SlEmitter *emitter, SlTicks ticks) {
  return (double)ticks > 100e-6 * (double)emitter->trace->definitions->ticks_per_second;
}

/* By how much a moment on another process may really be earlier. A clock error shows only a part of that. */
static inline SlTicks sl_clock_doubt(const SlEmitter *emitter) {
  return 2 * emitter->matching->skew;
}

static inline SlMoment sl_moment_before(const SlThread *thread, SlTicks time) {
  return (SlMoment){time, thread->index, SL_ORDER_FIRST};
}

static inline SlMoment sl_moment_after(const SlThread *thread, SlTicks time) {
  return (SlMoment){time, thread->index, SL_ORDER_LAST};
}

/* For an edge that follows the `release` of a lock, whose holder had `asked` for it. */
static inline SlEdge sl_edge_of_lock(SlEdge edge, SlTicks asked, SlMoment release) {
  edge.of = SL_OF_LOCK;
  edge.turn = (float)(release.time - asked);
  return edge;
}

/* Adds the edge by which `call` follows the `release` of a lock that was held for `held`. */
void sl_emit_handover(const SlEmitter *emitter, const SlSyncCall *call, SlEdge edge, SlMoment release,
                      SlTicks held);
