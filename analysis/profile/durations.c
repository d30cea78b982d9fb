#include "analysis/profile/durations.h"

#include "analysis/profile/calls.h"
#include "analysis/waits/waits.h"
#include "core/order.h"
#include "core/parallel.h"

#include <math.h>

/* Where the longest call is more than this many times the shortest, even bins would put nearly all in one. */
enum { WIDEST_LINEAR_RATIO = 20 };

typedef struct {
  SlTicks shortest;
  GArray *longest, *bins;
  char padding[40]; /* Keeps workers off each other's cache line. */
} Worker;

typedef struct Run Run;
struct Run {
  const SlTrace *trace;
  const SlFilter *filter;
  guint32 region;
  SlJob *job;
  Worker *workers;
  void (*count)(Worker *worker, const SlTimedCall *call);
};

/* The longer first. Ties go by place, so that the result does not depend on the workers. */
static int compare_calls(gconstpointer a, gconstpointer b) {
  const SlTimedCall *first = a, *second = b;
  if (sl_range_length(first->range) != sl_range_length(second->range))
    return sl_range_length(first->range) > sl_range_length(second->range) ? -1 : 1;
  if (first->thread != second->thread)
    return SL_COMPARE(first->thread, second->thread);
  return SL_COMPARE(first->range.from, second->range.from);
}

static void keep_if_long(GArray *longest, const SlTimedCall *call) {
  guint rank = longest->len;
  while (rank > 0 && compare_calls(call, &g_array_index(longest, SlTimedCall, rank - 1)) < 0)
    rank--;
  if (rank == SL_DURATIONS_MOST_LONGEST)
    return;
  g_array_insert_vals(longest, rank, call, 1);
  g_array_set_size(longest, MIN(longest->len, SL_DURATIONS_MOST_LONGEST));
}

static void count_extremes(Worker *worker, const SlTimedCall *call) {
  worker->shortest = MIN(worker->shortest, sl_range_length(call->range));
  keep_if_long(worker->longest, call);
}

static void add_to_bin(SlDurationBin *bin, guint64 count, SlTicks total, const SlTimedCall *longest) {
  if (count > 0 && (bin->count == 0 || compare_calls(longest, &bin->longest) < 0))
    bin->longest = *longest;
  bin->count += count;
  bin->total += total;
}

static void count_in_bin(Worker *worker, const SlTimedCall *call) {
  SlTicks length = sl_range_length(call->range);
  SlDurationBin *bin = &g_array_index(worker->bins, SlDurationBin, 0);
  for (guint left = worker->bins->len; left > 1; left -= left / 2)
    bin += bin[left / 2].from <= length ? left / 2 : 0;
  add_to_bin(bin, 1, length, call);
}

static void walk_thread(guint index, guint worker, gpointer data) {
  const Run *run = data;
  const SlThread *thread = &run->trace->threads[index];
  guint n_windows = 0;
  const SlRange *windows = sl_filter_windows(run->filter, thread, &n_windows);
  for (guint lane = 0; lane < thread->n_lanes; lane++)
    for (guint i = 0; i < n_windows; i++) {
      SlCallWalk walk = sl_call_walk(run->trace, &thread->lanes[lane], windows[i], run->region);
      for (SlLaneCall call; sl_call_walk_next(&walk, &call);)
        run->count(&run->workers[worker], &(SlTimedCall){call.range, index, call.path});
    }
}

static void lay_out_bins(SlDurations *durations, SlTicks shortest, guint most_bins) {
  SlTicks end = sl_range_length(g_array_index(durations->longest, SlTimedCall, 0).range) + 1;
  double base = (double)MAX(shortest, 1);
  durations->is_logarithmic = (double)end > WIDEST_LINEAR_RATIO * base && end > most_bins;
  SlDurationBin bin = {.to = shortest};
  for (guint i = 1; bin.to < end; i++) {
    double part = (double)i / most_bins;
    double edge = durations->is_logarithmic ? base * pow((double)end / base, part)
                                            : (double)shortest + (double)(end - shortest) * part;
    bin.from = bin.to;
    bin.to = i == most_bins || edge >= (double)end ? end : MAX((SlTicks)edge, bin.from + 1);
    g_array_append_val(durations->bins, bin);
  }
}

static gboolean find_extremes(Run *run, SlDurations *durations, SlTicks *shortest, GError **error) {
  for (guint i = 0; i < sl_worker_count(); i++)
    run->workers[i] = (Worker){G_MAXINT64, g_array_new(FALSE, FALSE, sizeof(SlTimedCall))};
  run->count = count_extremes;
  gboolean is_done = sl_parallel_for(run->trace->n_threads, walk_thread, run, run->job, error);
  for (guint i = 0; i < sl_worker_count(); i++) {
    g_autoptr(GArray) longest = run->workers[i].longest;
    for (guint call = 0; call < longest->len; call++)
      keep_if_long(durations->longest, &g_array_index(longest, SlTimedCall, call));
    *shortest = MIN(*shortest, run->workers[i].shortest);
  }
  return is_done;
}

static gboolean fill_bins(Run *run, SlDurations *durations, GError **error) {
  for (guint i = 0; i < sl_worker_count(); i++)
    run->workers[i].bins = g_array_copy(durations->bins);
  run->count = count_in_bin;
  gboolean is_done = sl_parallel_for(run->trace->n_threads, walk_thread, run, run->job, error);
  for (guint i = 0; i < sl_worker_count(); i++) {
    g_autoptr(GArray) bins = run->workers[i].bins;
    for (guint bin = 0; bin < bins->len; bin++) {
      const SlDurationBin *part = &g_array_index(bins, SlDurationBin, bin);
      add_to_bin(&g_array_index(durations->bins, SlDurationBin, bin), part->count, part->total,
                 &part->longest);
      durations->count += part->count;
      durations->total += part->total;
    }
  }
  return is_done;
}

SlDurations *sl_durations_new(const SlTrace *trace, const SlFilter *filter, guint32 region, guint most_bins,
                              SlJob *job, GError **error) {
  g_autoptr(SlDurations) durations = g_new0(SlDurations, 1);
  durations->region = region;
  durations->bins = g_array_new(FALSE, FALSE, sizeof(SlDurationBin));
  durations->longest = g_array_new(FALSE, FALSE, sizeof(SlTimedCall));
  g_autofree Worker *workers = g_new(Worker, sl_worker_count());
  Run run = {trace, filter, region, job, workers};
  SlTicks shortest = G_MAXINT64;
  if (!find_extremes(&run, durations, &shortest, error))
    return NULL;
  if (durations->longest->len == 0)
    return g_steal_pointer(&durations);
  lay_out_bins(durations, shortest, most_bins);
  return fill_bins(&run, durations, error) ? g_steal_pointer(&durations) : NULL;
}

void sl_durations_free(SlDurations *durations) {
  g_array_unref(durations->bins);
  g_array_unref(durations->longest);
  g_free(durations);
}

SlPlace sl_timed_call_place(const SlTrace *trace, const SlTimedCall *call) {
  return sl_thread_place(trace, call->thread, call->path, call->range);
}
