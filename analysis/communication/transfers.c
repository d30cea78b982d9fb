#include "analysis/communication/transfers.h"

#include "analysis/profile/calls.h"
#include "core/parallel.h"
#include "core/statistics.h"

void sl_transfer_sum_merge(SlTransferSum *sum, const SlTransferSum *more) {
  if (more->count > 0 && (sum->count == 0 || more->shortest < sum->shortest))
    sum->shortest = more->shortest;
  sum->count += more->count;
  sum->bytes += more->bytes;
  sum->ticks += more->ticks;
  sum->log_sum += more->log_sum;
  SlTicks longer = sl_range_length(more->longest) - sl_range_length(sum->longest);
  if (longer > 0 || (longer == 0 && more->count > 0 && more->thread < sum->thread)) {
    sum->longest = more->longest;
    sum->thread = more->thread;
    sum->call = more->call;
  }
}

SlPlace sl_transfer_sum_place(const SlTrace *trace, const SlTransferSum *sum) {
  return sum->count > 0 ? sl_call_place(trace, trace->threads[sum->thread].process, sum->call) : SL_NOWHERE;
}

double sl_transfer_sum_typical(const SlTrace *trace, const SlTransferSum *sum) {
  return exp2(sl_ratio(sum->log_sum, (double)sum->count)) * sl_trace_seconds(trace, 1);
}

double sl_transfer_spread_quantile(const SlTransferSpread *spread, double share) {
  guint64 below = (guint64)(share * (double)(spread->sum.count - 1));
  guint bin = 0;
  for (; below >= spread->bins[bin].count; bin++)
    below -= spread->bins[bin].count;
  return (double)spread->bins[bin].ticks / (double)spread->bins[bin].count;
}

static SlTransfers *new_transfers(void) {
  SlTransfers *transfers = g_new0(SlTransfers, 1);
  transfers->groups = g_array_new(FALSE, FALSE, sizeof(SlTransferGroup));
  return transfers;
}

void sl_transfers_free(SlTransfers *transfers) {
  for (guint locality = 0; locality < SL_N_LOCALITIES; locality++)
    for (guint bin = 0; bin < SL_N_SIZE_BINS; bin++)
      g_free(transfers->spreads[locality][bin]);
  g_array_unref(transfers->groups);
  g_free(transfers);
}

static SlTransferSpread *spread_of(SlTransfers *transfers, guint locality, guint size_bin) {
  SlTransferSpread **spread = &transfers->spreads[locality][size_bin];
  if (!*spread) {
    *spread = g_new0(SlTransferSpread, 1);
    (*spread)->least_bytes = G_MAXUINT64;
  }
  return *spread;
}

typedef struct {
  const SlTrace *trace;
  const SlFilter *filter;
  const SlMatching *matching;
  SlTransfers **of_worker;
  /* Of the process in hand: */
  SlTransfers *transfers;
  GHashTable *positions; /* From a sender and a size bin to one more than the index of its group. */
} Timing;

static SlTransferGroup *group_of(const Timing *timing, const SlMessage *message) {
  const SlProcess *sender = message->sender->process, *receiver = message->receiver->process;
  GArray *groups = timing->transfers->groups;
  guint size_bin = sl_size_bin(message->send->bytes);
  gpointer key = GSIZE_TO_POINTER((gsize)sender->index * SL_N_SIZE_BINS + size_bin);
  guint position = GPOINTER_TO_UINT(g_hash_table_lookup(timing->positions, key));
  if (position == 0) {
    SlTransferGroup blank = {sender->index, receiver->index, size_bin,
                             sl_locality_between(timing->trace, sender, receiver)};
    position = g_array_append_val(groups, blank)->len;
    g_hash_table_insert(timing->positions, key, GUINT_TO_POINTER(position));
  }
  return &g_array_index(groups, SlTransferGroup, position - 1);
}

static void add_transfer(const SlMessage *message, SlRange range, gpointer data) {
  const Timing *timing = data;
  if (!sl_filter_has_moment(timing->filter, message->sender, message->send->time))
    return;
  guint64 bytes = message->send->bytes;
  SlTicks ticks = sl_range_length(range);
  SlTransferSum one = {
      1, bytes, ticks, ticks, log2((double)ticks), range, message->receiver->index, message->receive->call};
  SlTransferGroup *group = group_of(timing, message);
  sl_transfer_sum_merge(&group->sum, &one);
  SlTransferSpread *spread = spread_of(timing->transfers, group->locality, group->size_bin);
  spread->least_bytes = MIN(spread->least_bytes, bytes);
  spread->most_bytes = MAX(spread->most_bytes, bytes);
  guint bin = (guint)(one.log_sum * SL_TIME_BINS_PER_DOUBLING);
  spread->bins[bin].count++;
  spread->bins[bin].ticks += ticks;
}

static void time_process(guint index, guint worker, gpointer data) {
  Timing timing = *(const Timing *)data;
  const SlProcess *process = &timing.trace->processes[index];
  g_autoptr(GHashTable) positions = g_hash_table_new(NULL, NULL);
  timing.transfers = timing.of_worker[worker];
  timing.positions = positions;
  for (guint32 i = 0; i < process->n_threads; i++)
    sl_visit_transfers(timing.trace, timing.matching, &process->threads[i], add_transfer, &timing);
}

static void merge_spread(SlTransferSpread *spread, const SlTransferSpread *more) {
  spread->least_bytes = MIN(spread->least_bytes, more->least_bytes);
  spread->most_bytes = MAX(spread->most_bytes, more->most_bytes);
  for (guint bin = 0; bin < SL_N_TIME_BINS; bin++) {
    spread->bins[bin].count += more->bins[bin].count;
    spread->bins[bin].ticks += more->bins[bin].ticks;
  }
}

static void take_in(SlTransfers *transfers, SlTransfers *more) {
  g_array_append_vals(transfers->groups, more->groups->data, more->groups->len);
  for (guint locality = 0; locality < SL_N_LOCALITIES; locality++)
    for (guint bin = 0; bin < SL_N_SIZE_BINS; bin++)
      if (more->spreads[locality][bin])
        merge_spread(spread_of(transfers, locality, bin), more->spreads[locality][bin]);
  sl_transfers_free(more);
}

static int compare_kinds(const SlTransferGroup *a, const SlTransferGroup *b) {
  return a->locality != b->locality ? SL_COMPARE(a->locality, b->locality)
                                    : SL_COMPARE(a->size_bin, b->size_bin);
}

static double mean_log(const SlTransferGroup *group) {
  return group->sum.log_sum / (double)group->sum.count;
}

static int compare_groups(gconstpointer left, gconstpointer right) {
  const SlTransferGroup *a = left, *b = right;
  if (compare_kinds(a, b) != 0)
    return compare_kinds(a, b);
  if (mean_log(a) != mean_log(b))
    return SL_COMPARE(mean_log(a), mean_log(b));
  return a->sender != b->sender ? SL_COMPARE(a->sender, b->sender) : SL_COMPARE(a->receiver, b->receiver);
}

static void relate_groups(SlTransfers *transfers) {
  g_array_sort(transfers->groups, compare_groups);
  SlTransferGroup *groups = (SlTransferGroup *)transfers->groups->data;
  for (guint first = 0, end = 0; first < transfers->groups->len; first = end) {
    while (end < transfers->groups->len && compare_kinds(&groups[first], &groups[end]) == 0)
      end++;
    double usual = end - first > 1 ? mean_log(&groups[first + (end - first - 1) / 2]) : NAN;
    for (SlTransferGroup *group = &groups[first]; group != &groups[end]; group++) {
      group->slowdown = exp2(mean_log(group) - usual);
      group->is_always_slower = log2((double)group->sum.shortest) > usual;
      sl_transfer_sum_merge(&spread_of(transfers, group->locality, group->size_bin)->sum, &group->sum);
      transfers->n_timed += group->sum.count;
    }
  }
}

SlTransfers *sl_transfers_new(const SlTrace *trace, const SlFilter *filter, SlJob *job, GError **error) {
  const SlMatching *matching = sl_matching_get(trace, job, error);
  if (!matching)
    return NULL;
  g_autofree SlTransfers **of_worker = g_new(SlTransfers *, sl_worker_count());
  for (guint i = 0; i < sl_worker_count(); i++)
    of_worker[i] = new_transfers();
  gboolean is_done = sl_parallel_for(trace->definitions->ticks_per_second ? trace->n_processes : 0,
                                     time_process, &(Timing){trace, filter, matching, of_worker}, job, error);
  g_autoptr(SlTransfers) transfers = of_worker[0];
  for (guint i = 1; i < sl_worker_count(); i++)
    take_in(transfers, of_worker[i]);
  if (!is_done)
    return NULL;
  relate_groups(transfers);
  return g_steal_pointer(&transfers);
}
