/* One table of a process, sorted into the queues within which records pair up by their position. */
#pragma once

#include "analysis/matching/slices.h"

/* For collectives, `tag` is the RMA window, and `peer` is 1 for those that create or destroy and otherwise 0:
 * only some members may take part in making a communicator, which must not shift all that follows. */
typedef struct {
  guint32 peer, communicator, tag;
} SlQueueKey;

typedef struct {
  SlQueueKey key;
  guint32 length;
  guint32 digest;         /* Of the kinds of its collectives, in order. */
  const guint32 *records; /* Indices in the table, in the order in which MPI matches them. */
} SlQueue;

/* Those of one table, for all processes. */
typedef struct SlQueues SlQueues;

typedef enum { SL_QUEUES_OF_SENDS, SL_QUEUES_OF_RECEIVES, SL_QUEUES_OF_COLLECTIVES } SlQueuesKind;

SlQueues *sl_queues_new(const SlTrace *trace, SlQueuesKind kind);
void sl_queues_free(SlQueues *queues);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SlQueues, sl_queues_free)

/* Makes those of one process. Processes may be sorted in parallel. */
void sl_queues_sort(SlQueues *queues, const SlProcess *process);
/* By key, up to `end`. */
const SlQueue *sl_queues_of(const SlQueues *queues, const SlProcess *process, const SlQueue **end);
/* NULL if there is none. */
const SlQueue *sl_queues_find(const SlQueues *queues, const SlProcess *process, SlQueueKey key);

/* The process's queues as guint32 words, for another rank to adopt. Adopted words must outlive the queues. */
GArray *sl_queues_pack(const SlQueues *queues, const SlProcess *process);
void sl_queues_adopt(SlQueues *queues, const guint32 *words, gsize count);
/* In a crew, sends each queue to the rank that has its peer. */
void sl_queues_exchange(SlQueues *queues);
