/* Writes lanes into a process's draft. Each full page is summarised while it is still in the processor's
 * cache, and goes to the spool. */
#pragma once

#include "store/trace/process-store.h"

typedef struct {
  guint32 n_in_page;
  SlTicks base;  /* Of the open block. */
  SlTicks limit; /* A change at this time or later cannot simply be appended. */

  SlProcessDraft *draft;
  const SlCallTree *tree;
  SlStoredLane lane;
  SlByteSink tallies;
  GArray *sums;          /* Scratch, by path. */
  GArray *chapter_paths; /* guint32: those that have a sum in the open chapter. */
  guint64 chapter_start;
  GArray *page_shares; /* guint16, for each summary of the lane: the part of its page that its path has. */
  SlTicks block_starts[SL_BLOCKS_PER_PAGE + 1];
  SlChange page[SL_PAGE_SIZE];
  SlBlockShape packed[SL_LARGEST_PAGE / sizeof(SlBlockShape)];
} SlLaneWriter;

SlLaneWriter *sl_lane_writer_new(SlProcessDraft *draft, const SlCallTree *tree);
void sl_lane_writer_free(SlLaneWriter *writer);

/* For whoever has added lanes to the draft in another way. */
void sl_lane_writer_begin_lane(SlLaneWriter *writer);
/* Adds the lane to the draft's tables, and begins the next. */
void sl_lane_writer_end_lane(SlLaneWriter *writer);

void sl_lane_writer_append_slowly(SlLaneWriter *writer, SlTicks time, guint32 state);

static inline void sl_lane_writer_append(SlLaneWriter *writer, SlTicks time, guint32 state) {
  if (G_UNLIKELY(writer->n_in_page % SL_BLOCK_SIZE == 0 || time >= writer->limit))
    sl_lane_writer_append_slowly(writer, time, state);
  else
    writer->page[writer->n_in_page++] = (SlChange){(guint32)(time - writer->base), state};
}
