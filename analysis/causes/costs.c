/* Takes the waits from the latest to the earliest, in batches: delays are measured in parallel, then charged
 * in order, since a wait must know what it has caused before it passes that on. */
#include "analysis/causes/costs.h"

#include "analysis/causes/ledger.h"
#include "core/parallel.h"
#include "store/cache/results.h"
#include "store/trace/passing.h"

enum { CHUNK_SIZE = 512, N_CHUNKS = 64 };

typedef struct {
  guint32 count;
  SlDelay delays[CHUNK_SIZE];
  guint32 excess_ends[CHUNK_SIZE];
  GArray *excesses;
} Chunk;

/* A cost per tick of waiting that applies to a run of a thread's waits. Runs are kept as differences between
 * neighbours, so that a long one costs no more than a short one. */
typedef struct {
  double rate;
  gint32 runs;
} Rate;

typedef struct {
  const SlTrace *trace;
  const SlFilter *filter;
  const SlMeetings *meetings;
  SlCosts *costs;
  SlLedger *ledger;
  GPtrArray *meters; /* For each worker. */
  Chunk *chunks;
  SlScratch *scratch;
  guint64 remaining;            /* Waits before this place in the order are still to be charged. */
  SlTicks horizon;              /* Nothing has been passed on to waits that end before this. */
  double *passed_on;            /* For each wait, beyond its rate. */
  Rate *rate_changes;           /* For each wait, from the one after it. */
  Rate *rates;                  /* For each thread, at its last charged wait. */
  const SlWait **first_charged; /* For each thread. */
} Sweep;

static const SlWait *wait_in_chunk(const Sweep *sweep, guint chunk, guint32 index) {
  return sweep->meetings->order[sweep->remaining - 1 - (guint64)chunk * CHUNK_SIZE - index];
}

static void measure_chunk(guint index, guint worker, gpointer data) {
  const Sweep *sweep = data;
  Chunk *chunk = &sweep->chunks[index];
  chunk->count = MIN(CHUNK_SIZE, sweep->remaining - (guint64)index * CHUNK_SIZE);
  g_array_set_size(chunk->excesses, 0);
  for (guint32 i = 0; i < chunk->count; i++) {
    chunk->delays[i] =
        sl_delay_measure(sweep->meters->pdata[worker], wait_in_chunk(sweep, index, i), chunk->excesses);
    chunk->excess_ends[i] = chunk->excesses->len;
  }
}

static void change_rate(Rate *rate, Rate change) {
  rate->runs += change.runs;
  rate->rate += change.rate;
}

/* What the wait has gone on to cause. A thread's waits must be taken from its last to its first. */
static double take_caused(Sweep *sweep, const SlWait *wait) {
  guint64 index = sl_wait_number(sweep->meetings->waits, wait);
  Rate *rate = &sweep->rates[wait->thread];
  change_rate(rate, sweep->rate_changes[index]);
  if (rate->runs == 0)
    rate->rate = 0; /* Rounding leaves a trace of the runs that have ended. */
  sweep->first_charged[wait->thread] = wait;
  return sweep->passed_on[index] + MAX(rate->rate, 0) * (double)sl_range_length(wait->range);
}

static double share_of(const SlWait *wait, SlRange stretch, double rate) {
  return rate * (double)sl_range_length(sl_range_intersect(wait->range, stretch));
}

static void pass_on(Sweep *sweep, guint32 thread, SlRange stretch, double rate) {
  const SlWaits *waits = sweep->meetings->waits;
  SlWaitRun run = sl_waits_overlapping(waits, &sweep->trace->threads[thread], stretch);
  /* A wait that outlasts the stretch has been charged already. */
  while (run.end > run.first && run.end > sweep->first_charged[thread])
    sweep->costs->unexplained += share_of(--run.end, stretch, rate);
  if (run.first == run.end)
    return;
  guint64 first = sl_wait_number(waits, run.first), last = sl_wait_number(waits, run.end - 1);
  sweep->horizon = MIN(sweep->horizon, stretch.from);
  sweep->passed_on[first] += share_of(run.first, stretch, rate);
  if (last == first)
    return;
  sweep->passed_on[last] += share_of(run.end - 1, stretch, rate);
  if (last - 1 > first) {
    change_rate(&sweep->rate_changes[last - 1], (Rate){rate, 1});
    change_rate(&sweep->rate_changes[first], (Rate){-rate, -1});
  }
}

static SlTicks selected_time(const Sweep *sweep, const SlWait *wait) {
  const SlThread *thread = &sweep->trace->threads[wait->thread];
  return sl_filter_has_thread(sweep->filter, thread)
             ? sl_filter_time_within(sweep->filter, thread, wait->range)
             : sl_range_length(sl_range_intersect(wait->range, sl_filter_range(sweep->filter)));
}

static void charge(Sweep *sweep, const SlWait *wait, const SlDelay *delay, const GArray *excesses,
                   SlSlice slice) {
  SlTicks length = selected_time(sweep, wait);
  double own = (double)length, caused = take_caused(sweep, wait),
         whole = (double)(delay->work + delay->waiting);
  sweep->costs->waiting += length;
  if (whole == 0)
    sweep->costs->unexplained += own + caused;
  if (whole == 0 || own + caused == 0)
    return;
  sl_ledger_charge(sweep->ledger, wait, delay,
                   slice.end > slice.first ? &g_array_index(excesses, SlExcess, slice.first) : NULL,
                   slice.end - slice.first, (SlPrice){own / whole, caused / whole});
  for (guint32 i = slice.first; i < slice.end; i++) {
    const SlExcess *excess = &g_array_index(excesses, SlExcess, i);
    if (excess->path == SL_NONE)
      pass_on(sweep, excess->thread, excess->stretch, (own + caused) / whole);
  }
}

static gboolean run_sweep(Sweep *sweep, SlJob *job, GError **error) {
  sl_job_begin_stage(job, sweep->remaining);
  while (sweep->remaining > 0 && wait_in_chunk(sweep, 0, 0)->range.to >= sweep->horizon) {
    guint32 count = MIN(sweep->remaining, (guint64)N_CHUNKS * CHUNK_SIZE),
            n_chunks = (count + CHUNK_SIZE - 1) / CHUNK_SIZE;
    if (!sl_parallel_for(n_chunks, measure_chunk, sweep, job, error))
      return FALSE;
    for (guint index = 0; index < n_chunks; index++) {
      const Chunk *chunk = &sweep->chunks[index];
      for (guint32 i = 0; i < chunk->count; i++)
        charge(sweep, wait_in_chunk(sweep, index, i), &chunk->delays[i], chunk->excesses,
               (SlSlice){i > 0 ? chunk->excess_ends[i - 1] : 0, chunk->excess_ends[i]});
    }
    sweep->remaining -= count;
    sl_job_advance(job, count);
  }
  return TRUE;
}

static void begin_sweep(Sweep *sweep) {
  const SlWaits *waits = sweep->meetings->waits;
  sweep->ledger = sl_ledger_new(sweep->trace, waits, sweep->costs);
  sweep->meters = g_ptr_array_new_with_free_func((GDestroyNotify)sl_delay_meter_free);
  for (guint i = 0; i < sl_worker_count(); i++)
    g_ptr_array_add(sweep->meters, sl_delay_meter_new(sweep->trace, sweep->meetings, TRUE));
  sweep->chunks = g_new(Chunk, N_CHUNKS);
  for (guint i = 0; i < N_CHUNKS; i++)
    sweep->chunks[i].excesses = g_array_new(FALSE, FALSE, sizeof(SlExcess));
  sweep->scratch = sl_trace_new_scratch(sweep->trace);
  sweep->passed_on = sl_scratch_zeros(sweep->scratch, double, waits->n_waits);
  sweep->rate_changes = sl_scratch_zeros(sweep->scratch, Rate, waits->n_waits);
  sweep->rates = g_new0(Rate, sweep->trace->n_threads + 1);
  sweep->first_charged = g_new(const SlWait *, waits->n_threads + 1);
  for (guint32 i = 0; i < waits->n_threads; i++)
    sweep->first_charged[i] = sl_thread_waits(waits, i).end;

  sweep->remaining = waits->n_waits;
  sweep->horizon = sl_filter_range(sweep->filter).from;
  while (sweep->remaining > 0 && selected_time(sweep, wait_in_chunk(sweep, 0, 0)) == 0) {
    take_caused(sweep, wait_in_chunk(sweep, 0, 0));
    sweep->remaining--;
  }
}

static void end_sweep(Sweep *sweep) {
  sl_ledger_close(sweep->ledger);
  g_ptr_array_unref(sweep->meters);
  for (guint i = 0; i < N_CHUNKS; i++)
    g_array_unref(sweep->chunks[i].excesses);
  g_free(sweep->chunks);
  sl_scratch_free(sweep->scratch);
  g_free(sweep->rates);
  g_free(sweep->first_charged);
}

static SlCosts *compute_costs(const SlTrace *trace, const SlFilter *filter, SlJob *job, GError **error) {
  const SlMeetings *meetings = sl_meetings_get(trace, job, error);
  if (!meetings)
    return NULL;
  g_autoptr(SlCosts) costs = g_atomic_rc_box_new0(SlCosts);
  costs->causes = g_array_new(FALSE, FALSE, sizeof(SlCause));
  costs->effects = g_array_new(FALSE, FALSE, sizeof(SlEffect));
  Sweep sweep = {trace, filter, meetings, costs};
  begin_sweep(&sweep);
  gboolean is_done = run_sweep(&sweep, job, error);
  end_sweep(&sweep);
  return is_done ? g_steal_pointer(&costs) : NULL;
}

enum { TOTALS, CAUSES, EFFECTS };

static const SlResultKind cost_results = {"costs", {sizeof(SlCosts), sizeof(SlCause), sizeof(SlEffect)}};

static SlCosts *recall_costs(const SlResults *results) {
  SlCosts *costs = g_atomic_rc_box_dup(sizeof *costs, (gpointer)sl_results_get(results, 0, TOTALS, NULL));
  costs->causes = sl_results_copy(results, 0, CAUSES);
  costs->effects = sl_results_copy(results, 0, EFFECTS);
  return costs;
}

static gpointer compute_whole(const SlTrace *trace, const char *variant, SlJob *job, GError **error) {
  if (!sl_waits_get(trace, job, error))
    return NULL;
  g_autoptr(SlResults) results = sl_results_find(trace, &cost_results, NULL, job);
  if (results)
    return recall_costs(results);
  g_autoptr(SlFilter) filter = sl_filter_new(trace);
  SlCosts *costs = compute_costs(trace, filter, job, error);
  if (costs)
    sl_results_keep(trace, &cost_results, NULL,
                    (GArray *[]){sl_table_of_one(costs, sizeof *costs), g_array_copy(costs->causes),
                                 g_array_copy(costs->effects)});
  return costs;
}

SlCosts *sl_costs_find(const SlTrace *trace, const SlFilter *filter, SlJob *job, GError **error) {
  static const SlAnalysis analysis = {compute_whole, (GDestroyNotify)sl_costs_unref};
  if (!sl_filter_is_whole(filter))
    return compute_costs(trace, filter, job, error);
  gconstpointer costs = sl_trace_analyse(trace, &analysis, NULL, job, error);
  return costs ? g_atomic_rc_box_acquire((gpointer)costs) : NULL;
}

static void clear_costs(gpointer data) {
  g_array_unref(((SlCosts *)data)->causes);
  g_array_unref(((SlCosts *)data)->effects);
}

void sl_costs_unref(SlCosts *costs) {
  g_atomic_rc_box_release_full(costs, clear_costs);
}
