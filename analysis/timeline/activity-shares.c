#include "analysis/timeline/activity-shares.h"

#include "analysis/efficiency/capacity.h"
#include "core/parallel.h"

/* Whole ticks, so that the order in which workers add them does not matter. */
typedef __int128 Bin[SL_N_ACTIVITIES];

typedef struct {
  const SlTrace *trace;
  guint n_bins;
  SlTicks edges[SL_SHARE_BINS + 1];
  guint8 *activities; /* Of each path. */
  Bin *bins;          /* SL_SHARE_BINS for each worker. */
  SlJob *job;
} Census;

static void count_tallies(const Census *census, const SlLane *lane, SlTallies tallies, Bin bin) {
  for (SlTally tally; sl_tallies_next(&tallies, &tally);)
    bin[census->activities[sl_lane_translate(lane, tally.local_path)]] += tally.ticks;
}

/* Returns the bin in which the changes end. */
static guint count_changes(const Census *census, const SlLane *lane, guint64 first, guint64 end, Bin *bins,
                           guint bin) {
  SlTicks time = MAX(sl_lane_time(lane, first), census->edges[0]);
  guint32 path = sl_lane_path(lane, first);
  SlChange block[SL_BLOCK_SIZE];
  for (guint64 i = first + 1, at = 0, count = 0; i <= end; i++, at++) {
    if (at == count) {
      count = sl_lane_read(lane, i, block);
      at = 0;
    }
    SlTicks until =
        CLAMP(sl_lane_block_start(lane, i) + block[at].offset, time, census->edges[census->n_bins]);
    guint8 activity = census->activities[path];
    path = lane->states[block[at].state] >> 1;
    for (; until > census->edges[bin + 1]; bin++) {
      bins[bin][activity] += MAX(census->edges[bin + 1] - time, 0);
      time = MAX(time, census->edges[bin + 1]);
    }
    bins[bin][activity] += until - time;
    time = until;
  }
  return bin;
}

static void count_thread(guint index, guint worker, gpointer data) {
  const Census *census = data;
  const SlLane *lane = census->trace->threads[index].lanes;
  Bin *bins = census->bins + (gsize)worker * SL_SHARE_BINS;
  guint bin = 0;
  gboolean is_work = census->trace->threads[index].kind != SL_THREAD_LABELS;
  for (SlChapter chapter = {0};
       is_work && chapter.end + 1 < lane->n_changes && !sl_job_is_cancelled(census->job);) {
    chapter = sl_lane_chapter(lane, chapter.end);
    guint64 first = chapter.first, end = MIN(chapter.end, lane->n_changes - 1);
    SlTicks until = end % SL_BLOCK_SIZE ? lane->end : lane->summaries[end >> SL_BLOCK_SHIFT].start;
    if (lane->summaries[first >> SL_BLOCK_SHIFT].start >= census->edges[bin] &&
        until <= census->edges[bin + 1])
      count_tallies(census, lane, chapter.tallies, bins[bin]);
    else
      bin = count_changes(census, lane, first, end, bins, bin);
  }
  sl_job_advance(census->job, 1);
}

static gpointer compute_shares(const SlTrace *trace, const char *variant, SlJob *job, GError **error) {
  SlTicks length = MAX(sl_range_length(trace->span), 1);
  SlGrid grid = {{trace->span.from, trace->span.from + length}, (guint)MIN(length, SL_SHARE_BINS)};
  guint n_workers = sl_worker_count();
  g_autofree guint8 *activities = g_new(guint8, trace->n_paths);
  g_autofree Bin *bins = g_new0(Bin, (gsize)n_workers * SL_SHARE_BINS);
  Census census = {trace, grid.n_columns, .activities = activities, .bins = bins, .job = job};
  for (guint32 path = 0; path < trace->n_paths; path++)
    activities[path] = (guint8)sl_trace_path_activity(trace, path);
  for (guint bin = 0; bin <= grid.n_columns; bin++)
    census.edges[bin] = bin < grid.n_columns ? sl_grid_time(grid, bin) : grid.range.to;
  sl_job_begin_stage(job, trace->n_threads);
  if (!sl_parallel_for(trace->n_threads, count_thread, &census, job, error))
    return NULL;

  SlActivityShares *shares = g_new0(SlActivityShares, 1);
  shares->grid = grid;
  g_autoptr(SlFilter) whole = sl_filter_new(trace);
  SlCapacity capacity = sl_capacity(trace, whole);
  for (guint bin = 0; bin < grid.n_columns; bin++) {
    __int128 in_calls = 0;
    for (guint activity = SL_ACTIVITY_NONE + 1; activity < SL_N_ACTIVITIES; activity++) {
      for (guint worker = 1; worker < n_workers; worker++)
        bins[bin][activity] += bins[(gsize)worker * SL_SHARE_BINS + bin][activity];
      in_calls += bins[bin][activity];
    }
    /* Streams that work at once can exceed the time of their GPU. */
    double all = MAX((double)in_calls, (double)MAX(capacity.n_threads + capacity.n_gpus, 1) *
                                           (double)MAX(census.edges[bin + 1] - census.edges[bin], 1));
    for (guint activity = SL_ACTIVITY_NONE + 1; activity < SL_N_ACTIVITIES; activity++)
      shares->shares[activity][bin] = (double)bins[bin][activity] / all;
  }
  return shares;
}

static const SlAnalysis analysis = {compute_shares, g_free};

const SlActivityShares *sl_activity_shares_get(const SlTrace *trace, SlJob *job, GError **error) {
  return sl_trace_analyse(trace, &analysis, NULL, job, error);
}

const SlActivityShares *sl_activity_shares_peek(const SlTrace *trace) {
  return sl_trace_peek(trace, &analysis, NULL);
}
