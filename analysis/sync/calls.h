/* The calls in which a thread may wait or be waited for, read from its lane, with or without records. */
#pragma once

#include "analysis/sync/call-kinds.h"
#include "analysis/sync/graph.h"

/* The records that a call holds. */
typedef enum {
  SL_HOLDS_SEND = 1 << 0,
  SL_HOLDS_SEND_END = 1 << 1,
  SL_HOLDS_POSTING = 1 << 2,
  SL_HOLDS_RECEIVE = 1 << 3,
  SL_HOLDS_COLLECTIVE = 1 << 4, /* Its start or its end. */
  SL_HOLDS_OTHER = 1 << 5,      /* Of a lock, a window's group, a team's barrier or a thread's life. */
  SL_HOLDS_UNMATCHED = 1 << 6,
} SlHoldings;

/* One call; for a call that runs tasks, one pause between them; for a body, the moment of its end. */
typedef struct {
  SlTicks ready; /* Its enter, or that of the first of the polls that lead up to it. */
  SlTicks enter, leave;
  SlTicks since; /* Up to when the edges so far explain it. */
  guint32 local_path;
  guint32 call;            /* In the process's `calls`; SL_NONE if it is not there. */
  guint32 n_polls;         /* Before this one. */
  guint8 kind;             /* In sl_call_kinds. */
  guint8 holdings;         /* SlHoldings */
  guint8 is_last : 1;      /* The call ends here, and no task or body begins. */
  guint8 follows_poll : 1; /* With no work in between. */
  guint8 is_known : 1;     /* A record or a meeting says whom it needs. */
} SlSyncCall;

/* Those of one thread: disjoint, and in time order. */
typedef struct {
  SlSyncCall *calls;
  guint32 count;
} SlSyncCalls;

/* The process's SlSyncCall, thread by thread. `counts` comes as zeros and gets each thread's number of them.
 * `kinds` has one for each region. */
GArray *sl_find_sync_calls(const SlTrace *trace, const SlMatching *matching, const SlProcess *process,
                           const guint8 *kinds, guint32 *counts);

/* The first that ends at `time` or later; the count if there is none. */
guint32 sl_sync_calls_seek(const SlSyncCalls *calls, SlTicks time);
/* The first that stands for one of the process's `calls`, or NULL. */
SlSyncCall *sl_sync_calls_find(const SlSyncCalls *calls, const SlProcess *process, guint32 call);

static inline const SlCallKind *sl_sync_call_kind(const SlSyncCall *call) {
  return &sl_call_kinds[call->kind];
}

static inline gboolean sl_sync_call_is(const SlSyncCall *call, SlCallFlags flags) {
  return (sl_call_kinds[call->kind].flags & flags) != 0;
}

/* The moment at which the call gives what it gives. */
SlMoment sl_sync_call_start(const SlThread *thread, const SlSyncCall *call);
/* An edge, still without its source, that holds up the call's end. */
SlEdge sl_edge_of_sync_call(const SlThread *thread, const SlSyncCall *call, SlPattern pattern);
