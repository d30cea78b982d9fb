/* The transfer times that can be measured (see timing.h), by link and by size. A message counts where its
 * send passes the filter. Memory follows the links, not the messages. */
#pragma once

#include "analysis/communication/timing.h"
#include "analysis/communication/traffic.h"
#include "analysis/waits/locality.h"

/* Below this size, a transfer is mostly latency. */
enum { SL_SMALL_MESSAGE_BYTES = 4096 };

/* Some timed messages. */
typedef struct {
  guint64 count, bytes;
  SlTicks ticks, shortest;
  double log_sum; /* Of their ticks. */
  SlRange longest;
  guint32 thread, call; /* That received the longest. */
} SlTransferSum;

void sl_transfer_sum_merge(SlTransferSum *sum, const SlTransferSum *more);
/* Where the longest of them is received. */
SlPlace sl_transfer_sum_place(const SlTrace *trace, const SlTransferSum *sum);
/* The geometric mean, in seconds, which one stalled message does not decide. */
double sl_transfer_sum_typical(const SlTrace *trace, const SlTransferSum *sum);

/* The messages of one size bin from one process to another. */
typedef struct {
  guint32 sender, receiver; /* Indices in the trace. */
  guint16 size_bin, locality;
  SlTransferSum sum;
  /* Their typical time over that of the median link of that size and locality; NaN without another link. */
  double slowdown;
  gboolean is_always_slower; /* Even the quickest of them takes longer than is typical there. */
} SlTransferGroup;

/* Times fall into eight bins from one power of two ticks to the next. */
enum { SL_TIME_BINS_PER_DOUBLING = 8, SL_N_TIME_BINS = 64 * SL_TIME_BINS_PER_DOUBLING };

/* The messages of one size bin and locality. */
typedef struct {
  SlTransferSum sum;
  guint64 least_bytes, most_bytes;
  struct {
    guint64 count;
    SlTicks ticks;
  } bins[SL_N_TIME_BINS];
} SlTransferSpread;

/* In ticks, and right to within a bin. */
double sl_transfer_spread_quantile(const SlTransferSpread *spread, double share);

typedef struct {
  GArray *groups;                                             /* SlTransferGroup */
  SlTransferSpread *spreads[SL_N_LOCALITIES][SL_N_SIZE_BINS]; /* NULL where nothing is timed. */
  guint64 n_timed;
} SlTransfers;

/* Fails only if the job is cancelled. */
SlTransfers *sl_transfers_new(const SlTrace *trace, const SlFilter *filter, SlJob *job, GError **error);
void sl_transfers_free(SlTransfers *transfers);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SlTransfers, sl_transfers_free)

/* How a link performs. Each figure is NaN where it cannot be measured. */
typedef struct {
  SlTransferSum sum;
  double seconds;   /* The mean of a transfer. */
  double latency;   /* The shortest time of a small message, in seconds. */
  double bandwidth; /* Bytes per second, of the other messages: small ones would only show the latency. */
  double slowdown;  /* Over the sizes that it carries. */
  gboolean is_slow; /* It takes at least twice the time of its like, and not just now and then. */
} SlLinkSpeed;

/* One for each of the `links` that sl_traffic_links() gave for `key`. */
SlLinkSpeed *sl_link_speeds(const SlTrace *trace, const SlTransfers *transfers, const GArray *links,
                            SlTrafficKey key);

/* TRUE if the time jumps from the sizes below to this bin, by more than their growth explains, and stays
 * there: as where the library changes its protocol. */
gboolean sl_transfers_jump_at(const SlTransfers *transfers, SlLocality locality, guint size_bin);
