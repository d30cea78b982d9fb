/* What is left to go by where no record names a call's partner: which calls may need something, and which
 * may give it. The times then decide. */
#pragma once

#include "analysis/sync/emitter.h"

/* A call that may need what another thread's call offers on the same channel. */
typedef struct {
  guint64 channel;
  guint32 thread, call; /* Of the trace, and among that thread's sync calls. */
  guint8 pattern;
} SlHope;

typedef struct {
  guint64 channel;
  SlTicks time;
  guint32 thread, call;
} SlOffer;

/* By channel and time. */
int sl_offer_compare(gconstpointer left, gconstpointer right);

static inline SlOffer sl_offer_of(const SlEmitter *emitter, guint64 channel, const SlThread *thread,
                                  const SlSyncCall *call) {
  return (SlOffer){channel, call->ready, thread->index, call - emitter->calls[thread->index].calls};
}

struct SlClues {
  guint32 n_processes;
  GArray **hopes, **offers; /* For each process. */
  guint32 n_operations;
};

/* The first `n_operations` channels of collective operations are taken. */
SlClues *sl_clues_new(const SlTrace *trace, guint32 n_operations);
void sl_clues_free(SlClues *clues);

/* `address` is a process number, or SL_NONE for any. Gift 0 is for collective operations. */
static inline guint64 sl_channel(guint gift, guint32 address) {
  return (guint64)gift << 32 | address;
}

/* The hopes of one call are tried in the order they are given, each on what those before leave unexplained.
 */
void sl_clues_hope(const SlEmitter *emitter, guint64 channel, const SlThread *thread, const SlSyncCall *call,
                   SlPattern pattern);
void sl_clues_offer(const SlEmitter *emitter, guint64 channel, const SlThread *thread,
                    const SlSyncCall *call);

/* One thread's part in a collective operation. */
typedef struct {
  const SlThread *thread;
  SlSyncCall *start, *end;
} SlMember;

/* Any of these SlMember may need any other to have started or, for SL_PATTERN_LATE_PROGRESS, to have come to
 * the call that ends it. Not for sources that run for one process. */
void sl_clues_add_operation(const SlEmitter *emitter, const GArray *members, SlPattern pattern);

/* Turns the clues into edges. FALSE if the job is cancelled. */
gboolean sl_infer_edges(const SlEmitter *emitter, SlJob *job, GError **error);
