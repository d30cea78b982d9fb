/* What the transfer times tell of links and of protocols. */
#include "analysis/communication/transfers.h"

#include "core/statistics.h"

/* A size is judged by its quartiles, which take two messages in each. */
enum { FEWEST_TO_JUDGE = 8, FEWEST_TO_BLAME = 5, TIMES_SLOWER = 2, WIDEST_GAP = 4 };

static const double least_jump = 1.5;

static guint32 end_of(const SlTrace *trace, guint32 process, SlTrafficKey key) {
  return key == SL_TRAFFIC_BY_NODE ? trace->processes[process].node : trace->processes[process].number;
}

typedef struct {
  SlTransferSum small, large;
  guint64 n_related, n_always_slower;
  double log_slowdown; /* Summed over the messages. */
} Tally;

static void add_group(Tally *tally, const SlTransferGroup *group) {
  gboolean is_small = group->size_bin < sl_size_bin(SL_SMALL_MESSAGE_BYTES);
  sl_transfer_sum_merge(is_small ? &tally->small : &tally->large, &group->sum);
  if (isnan(group->slowdown))
    return;
  tally->log_slowdown += log2(group->slowdown) * (double)group->sum.count;
  tally->n_related += group->sum.count;
  tally->n_always_slower += group->is_always_slower ? group->sum.count : 0;
}

static SlLinkSpeed speed_of(const SlTrace *trace, const Tally *tally) {
  SlLinkSpeed speed = {
      .sum = tally->small,
      .latency = tally->small.count > 0 ? sl_trace_seconds(trace, tally->small.shortest) : NAN,
      .bandwidth = sl_ratio((double)tally->large.bytes, sl_trace_seconds(trace, tally->large.ticks)),
      .slowdown = exp2(sl_ratio(tally->log_slowdown, (double)tally->n_related)),
  };
  sl_transfer_sum_merge(&speed.sum, &tally->large);
  speed.seconds = sl_ratio(sl_trace_seconds(trace, speed.sum.ticks), (double)speed.sum.count);
  speed.is_slow = speed.slowdown >= TIMES_SLOWER && tally->n_always_slower >= FEWEST_TO_BLAME &&
                  tally->n_always_slower > tally->n_related / 2;
  return speed;
}

SlLinkSpeed *sl_link_speeds(const SlTrace *trace, const SlTransfers *transfers, const GArray *links,
                            SlTrafficKey key) {
  g_autofree Tally *tallies = g_new0(Tally, links->len);
  for (guint i = 0; i < transfers->groups->len; i++) {
    const SlTransferGroup *group = &g_array_index(transfers->groups, SlTransferGroup, i);
    SlLink ends = {end_of(trace, group->sender, key), end_of(trace, group->receiver, key)};
    guint link = 0;
    if (g_array_binary_search((GArray *)links, &ends, sl_compare_links, &link))
      add_group(&tallies[link], group);
  }
  SlLinkSpeed *speeds = g_new(SlLinkSpeed, links->len);
  for (guint i = 0; i < links->len; i++)
    speeds[i] = speed_of(trace, &tallies[i]);
  return speeds;
}

/* The nearest bin beyond `*bin` in that direction with enough messages, or NULL. */
static const SlTransferSpread *next_spread(SlTransferSpread *const *spreads, int *bin, int direction) {
  for (*bin += direction; *bin >= 0 && *bin < SL_N_SIZE_BINS; *bin += direction)
    if (spreads[*bin] && spreads[*bin]->sum.count >= FEWEST_TO_JUDGE)
      return spreads[*bin];
  return NULL;
}

typedef struct {
  double bytes, ticks;
} Middle;

static Middle middle_of(const SlTransferSpread *spread) {
  return (Middle){(double)spread->sum.bytes / (double)spread->sum.count,
                  sl_transfer_spread_quantile(spread, 0.5)};
}

gboolean sl_transfers_jump_at(const SlTransfers *transfers, SlLocality locality, guint size_bin) {
  SlTransferSpread *const *spreads = transfers->spreads[locality];
  int down = (int)size_bin, up = (int)size_bin;
  const SlTransferSpread *own = spreads[size_bin], *below = next_spread(spreads, &down, -1);
  const SlTransferSpread *further = next_spread(spreads, &down, -1), *above = next_spread(spreads, &up, 1);
  if (!own || own->sum.count < FEWEST_TO_JUDGE || !further ||
      own->least_bytes / WIDEST_GAP > below->most_bytes)
    return FALSE;
  Middle first = middle_of(further), second = middle_of(below), third = middle_of(own);
  double slope = fmax(0, (second.ticks - first.ticks) / (second.bytes - first.bytes));
  double threshold = least_jump * (fmax(first.ticks, second.ticks) + slope * (third.bytes - second.bytes));
  return third.ticks > threshold && (!above || middle_of(above).ticks > threshold) &&
         sl_transfer_spread_quantile(own, 0.25) > sl_transfer_spread_quantile(below, 0.75);
}
