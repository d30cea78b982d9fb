/* Cuts the time of a thread into the pieces that belong to each region, burst cluster or iteration. */
#pragma once

#include "analysis/bursts/bursts.h"
#include "analysis/loops/loop.h"

typedef enum { SL_SPLIT_REGION, SL_SPLIT_CLUSTER, SL_SPLIT_ITERATION, SL_N_SPLIT_KINDS } SlSplitKind;

/* Its rows are numbered as the regions, clusters or iterations are. A last row has the time outside any call,
 * or the bursts that are noise. */
typedef struct {
  SlSplitKind kind;
  guint32 n_rows;
  const SlBursts *bursts;
  const SlLoop *loop;
} SlSplit;

/* Reads the options of sl_bursts_get() or sl_loop_get(). For workers. */
gboolean sl_split_init(SlSplit *split, SlSplitKind kind, const SlTrace *trace, const SlOptions *options,
                       SlJob *job, GError **error);
/* For people. */
char *sl_split_row_name(const SlSplit *split, const SlTrace *trace, guint32 row);

typedef struct {
  SlRange range;
  guint32 row;
  guint32 path;    /* SL_NONE unless the rows are regions. */
  guint32 cluster; /* Noise follows the clusters. SL_NONE between bursts, and until it is cut at them. */
  guint32 region;  /* 0 until it is cut at calls; then numbered as the rows of regions are. */
} SlPiece;

/* SlPiece, in time order and none empty. */
GArray *sl_split_pieces(const SlSplit *split, const SlTrace *trace, const SlThread *thread);
/* These take `pieces`. The first keeps what lies in `ranges`, which are sorted and disjoint. */
GArray *sl_pieces_within(GArray *pieces, const SlRange *ranges, guint count);
GArray *sl_pieces_cut_at_bursts(GArray *pieces, const SlBursts *bursts, const SlThread *thread);
GArray *sl_pieces_cut_at_calls(GArray *pieces, const SlTrace *trace, const SlThread *thread);
