/* A block is a stretch of one process's memory that belongs to a variable for a time. */
#pragma once

#include "store/trace/records.h"

/* An address is looked up in this order. */
typedef enum { SL_BLOCK_LISTED, SL_BLOCK_ALLOCATED, SL_BLOCK_SYMBOL, SL_N_BLOCK_ORIGINS } SlBlockOrigin;

#define SL_NEVER G_MAXINT64

typedef struct {
  SlRange life; /* From SL_NO_TIME where it was there before the run; to SL_NEVER where it was not freed. */
  guint64 address, bytes;
  guint32 variable;
  guint32 container;     /* The variable above its own whose block it lies in, or SL_NONE. */
  guint32 element_bytes; /* 0 where unknown. */
  guint32 thread;        /* In the trace's `threads`; the process's first where nobody allocated it. */
  guint32 path;          /* That allocated it, or SL_NONE. */
  guint32 origin;        /* SlBlockOrigin */
} SlBlock;

static inline gboolean sl_block_is_leaked(const SlBlock *block) {
  return block->life.from != SL_NO_TIME && block->life.to == SL_NEVER;
}

/* Finds the block that held an address at a time, in logarithmic time however often addresses are reused. */
typedef struct SlBlockIndex SlBlockIndex;

/* `members` are indices (guint32) into `blocks`, which must outlive the index. */
SlBlockIndex *sl_block_index_new(const SlBlock *blocks, const GArray *members);
void sl_block_index_free(SlBlockIndex *index);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SlBlockIndex, sl_block_index_free)

/* Where several hold it, the one allocated last, and of those the smallest. SL_NONE where none does. */
guint32 sl_block_index_find(const SlBlockIndex *index, guint64 address, SlTicks time);

static inline gboolean sl_access_goes_by_address(const SlAccess *access) {
  return access->variable == SL_NONE && access->address != 0;
}

enum { SL_BLOCK_BATCH = 32 };

/* The same for up to SL_BLOCK_BATCH accesses in step, so that their cache misses overlap. It fills those of
 * `owners` that are SL_NONE and whose access goes by its address. */
void sl_block_index_find_all(const SlBlockIndex *index, const SlAccess *accesses, guint count,
                             guint32 *owners);
