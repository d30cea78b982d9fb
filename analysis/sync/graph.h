/* The one graph of dependencies: this moment could not come before that one. Waits, causes, the critical
 * path, efficiency, what-ifs and clock repair all read it.
 *
 * A line is a thread, or a meeting of many: a collective's members depend on its line, which depends on them,
 * so that n members cost 2n edges. The first lines are the trace's threads. */
#pragma once

#include "analysis/matching/matching.h"
#include "analysis/sync/kinds.h"
#include "store/trace/scratch.h"

/* A point on a line. `order` tells the points of one tick apart. */
typedef struct {
  SlTicks time;
  guint32 line, order;
} SlMoment;

/* Between the first and the last two, a thread's orders are 2 × call + 1 as one of the process's `calls`
 * begins, and one more as it ends in the same tick. */
#define SL_ORDER_FIRST 0U
#define SL_ORDER_ENTERING (G_MAXUINT32 - 1) /* A call that holds no record. */
#define SL_ORDER_LAST G_MAXUINT32

typedef enum {
  SL_EDGE_INFERRED = 1 << 0,    /* From names, order and times: no record tells of it. */
  SL_EDGE_OF_PROTOCOL = 1 << 1, /* An ideal network would not need it. */
  SL_EDGE_ONLY_SEEN = 1 << 2,   /* It counts as waiting, but holds nothing up in a replay. */
  SL_EDGE_MEETS = 1 << 3,       /* Its source is a meeting that lines up all its members. */
  SL_EDGE_SPREAD = 1 << 4,      /* The thread waits in more than one call path, as between polls. */
  SL_EDGE_WRONG_ORDER = 1 << 5, /* A later call receives a message that was sent earlier. */
  SL_EDGE_CONTINUES = 1 << 6,   /* The call has waited before, and has run tasks since. */
  SL_EDGE_DROPPED = 1 << 7,     /* A what-if leaves its message out. */
} SlEdgeFlags;

typedef enum { SL_OF_NO_RECORD, SL_OF_RECEIVE, SL_OF_SEND, SL_OF_COLLECTIVE, SL_OF_LOCK } SlEdgeRecord;

/* The edges that end at one moment form a gate. */
typedef struct {
  SlMoment end;       /* What is held up. */
  SlMoment source;    /* What it needs. Later than `end` only where clocks disagree. */
  SlTicks ready;      /* Since when the thread may have been waiting. */
  guint32 local_path; /* Of the call that waits. */
  union {
    guint32 record; /* Of the waiting process, in the table that `of` names. */
    float turn;     /* Of a lock: the ticks from when its holder asked for it until `source`. */
  };
  guint8 of;      /* SlEdgeRecord */
  guint8 pattern; /* SlPattern, or SL_NO_PATTERN. */
  guint16 flags;  /* SlEdgeFlags */
} SlEdge;

/* Time in a call that may wait, for which the trace shows neither a partner nor that there was none. */
typedef struct {
  SlRange range;
  guint32 thread, path; /* Of the trace. */
} SlUnexplained;

/* What one process adds: plain structs. A meeting lies with one of the processes. */
typedef struct {
  const SlEdge *edges;              /* By line and end. */
  const SlUnexplained *unexplained; /* By thread and time. */
  gsize n_edges, n_unexplained;
} SlGraphPart;

typedef struct {
  const SlEdge *edges;
  guint32 count;
  gsize first; /* Of all lines' edges, counted line by line. */
} SlGraphLine;

typedef struct {
  guint32 n_processes, n_threads, n_lines;
  SlGraphPart *parts; /* As the trace's processes. */
  SlGraphLine *lines; /* An index of the parts. */
  gsize n_edges;
  SlProblems *problems; /* What was left out, the matching's problems included. */
  SlResults *results;   /* These two are private. */
  SlScratch *scratch;
} SlGraph;

/* Computed once, or found in the trace's home, and lives as long as the trace. For workers only; fails if the
 * job is cancelled, and where the lines would not fit their 32 bits. */
const SlGraph *sl_graph_get(const SlTrace *trace, SlJob *job, GError **error);
/* NULL until it has been computed. Never blocks. */
const SlGraph *sl_graph_peek(const SlTrace *trace);

/* A graph with the same lines and other edges: `change` edits a copy of each process's, from workers. */
typedef void (*SlGraphChange)(const SlProcess *process, GArray *edges, gconstpointer data);
SlGraph *sl_graph_derive(const SlTrace *trace, const SlGraph *graph, SlGraphChange change, gconstpointer data,
                         SlJob *job, GError **error);
void sl_graph_free(SlGraph *graph);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SlGraph, sl_graph_free)

static inline gboolean sl_edge_has_record(const SlEdge *edge) {
  return edge->of != SL_OF_NO_RECORD && edge->of != SL_OF_LOCK;
}

static inline int sl_moment_compare(SlMoment a, SlMoment b) {
  return a.time != b.time ? SL_COMPARE(a.time, b.time) : SL_COMPARE(a.order, b.order);
}

static inline SlMoment sl_moment_in_call(const SlProcess *process, guint32 call, SlTicks time) {
  return (SlMoment){time, sl_call_thread(process, call)->index, 2 * call + 1};
}

static inline SlMoment sl_moment_entering(const SlProcess *process, guint32 call) {
  return sl_moment_in_call(process, call, sl_process_call(process, call)->enter);
}

/* A call that has taken time goes on before anything else of that tick. */
static inline SlMoment sl_moment_passing(const SlProcess *process, guint32 call, SlTicks time) {
  return (SlMoment){time, sl_call_thread(process, call)->index,
                    time > sl_process_call(process, call)->enter ? SL_ORDER_FIRST : 2 * call + 2};
}

/* The call, among its process's, that a thread's moment lies in; SL_NONE if it tells none. */
static inline guint32 sl_moment_call(SlMoment moment) {
  return moment.order == SL_ORDER_FIRST || moment.order >= SL_ORDER_ENTERING ? SL_NONE
                                                                             : (moment.order - 1) / 2;
}

/* An edge, still without its source, that holds up the end of one of the process's `calls`. */
static inline SlEdge sl_edge_of_call(const SlProcess *process, guint32 call, SlPattern pattern) {
  const SlCall *waiting = sl_process_call(process, call);
  return (SlEdge){.end = sl_moment_passing(process, call, waiting->leave),
                  .source = {SL_NO_TIME, SL_NONE},
                  .ready = waiting->enter,
                  .local_path = waiting->local_path,
                  .pattern = pattern};
}
