/* The operations of NCCL, RCCL and gloo, and which of them belong together across ranks. */
#pragma once

#include "analysis/matching/slices.h"

typedef enum {
  SL_CCL_ALL,    /* Each member needs all others. */
  SL_CCL_ROOTED, /* Some may leave before others have come. */
  SL_CCL_SEND,
  SL_CCL_RECEIVE,
  SL_CCL_EXCHANGE, /* NCCL's one kernel for sending, receiving and all-to-all, where nothing tells which. */
} SlCclKind;

/* One rank's part in an operation: a kernel, or a call of gloo. */
typedef struct {
  SlRange range;
  SlTicks issued; /* Its launch, or the start of the call that handed it to gloo; failing those, its own. */
  const SlThread *thread;
  const SlThread *issuer; /* Only where that is another thread than gloo's; otherwise NULL. */
  const char *name;
  guint64 party;       /* Its process and GPU. */
  guint32 issuer_path; /* Local. */
  guint32 local_path;
  guint32 group; /* A string id, or SL_NONE. */
  guint32 size;  /* A string id that is the same for all members, or SL_NONE. */
  guint32 peer;  /* The process number at the other end of a send or receive, or SL_NONE. */
  SlCclKind kind;
} SlCclCall;

/* All SlCclCall of the trace, process by process, each one's by start. */
GArray *sl_find_ccl_calls(const SlTrace *trace);

typedef struct {
  SlSlice members;
  gboolean is_pair; /* A send and then its receive, or two exchanges. */
  gboolean is_inferred;
} SlCclOperation;

typedef struct {
  GPtrArray *members; /* const SlCclCall * */
  GArray *operations; /* SlCclOperation */
  guint64 n_unmatched;
} SlCclMatches;

/* The result points into `all`. Unless it `trusts_clocks`, it goes by order alone, and holds only
 * collectives in which each member needs all. */
SlCclMatches *sl_match_ccl_calls(const SlTrace *trace, const GArray *all, gboolean trusts_clocks);
void sl_ccl_matches_free(SlCclMatches *matches);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SlCclMatches, sl_ccl_matches_free)

/* Adds the pairs among `calls`, which are const SlCclCall *, and reorders them. */
void sl_match_ccl_pairs(GPtrArray *calls, guint n_parties, SlCclMatches *matches);

static inline const SlCclCall *sl_ccl_call_at(const GPtrArray *calls, guint index) {
  return calls->pdata[index];
}
