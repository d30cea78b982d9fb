#include "analysis/bursts/stages.h"
#include "analysis/efficiency/useful-time.h"
#include "analysis/iterations/counter-curve.h"
#include "core/parallel.h"

#include <math.h>

enum { N_OCTAVES = 64 };

/* The gaps between back-to-back runtime calls outnumber all other bursts, and say nothing. */
static const double negligible_share = 0.05;

/* Bursts by the number of bits in their length. */
typedef struct {
  guint64 counts[N_OCTAVES];
  SlTicks ticks[N_OCTAVES];
} Histogram;

typedef struct {
  const SlTrace *trace;
  const SlUsefulTime *useful;
  guint32 instructions, cycles;
  Histogram *histograms; /* For each worker. */
  SlBursts *bursts;
} Extraction;

/* Where a part of the run is loaded, the calls that end the stretches beyond it may be missing. */
static GArray *loaded_stretches(const Extraction *extraction, const SlThread *thread) {
  GArray *stretches = sl_useful_time_stretches(extraction->useful, thread);
  SlRange *ranges = (SlRange *)stretches->data, span = extraction->trace->span;
  guint count = 0;
  for (guint i = 0; i < stretches->len; i++)
    if (ranges[i].from >= span.from && ranges[i].to <= span.to)
      ranges[count++] = ranges[i];
  return g_array_set_size(stretches, count);
}

static void count_thread(guint index, guint worker, gpointer data) {
  const Extraction *extraction = data;
  g_autoptr(GArray) stretches = loaded_stretches(extraction, &extraction->trace->threads[index]);
  for (guint i = 0; i < stretches->len; i++) {
    SlTicks length = sl_range_length(g_array_index(stretches, SlRange, i));
    guint octave = g_bit_storage((gulong)length) - 1;
    extraction->histograms[worker].counts[octave]++;
    extraction->histograms[worker].ticks[octave] += length;
  }
}

static void choose_shortest(SlBursts *bursts, const Histogram *histograms, guint n_workers) {
  Histogram all = {0};
  double total = 0;
  for (const Histogram *own = histograms; own < histograms + n_workers; own++)
    for (guint octave = 0; octave < N_OCTAVES; octave++) {
      all.counts[octave] += own->counts[octave];
      all.ticks[octave] += own->ticks[octave];
    }
  for (guint octave = 0; octave < N_OCTAVES; octave++)
    total += (double)all.ticks[octave];
  bursts->shortest = 1;
  for (guint octave = 0; octave < N_OCTAVES - 2 &&
                         (double)(bursts->ticks_left_out + all.ticks[octave]) < negligible_share * total;
       octave++) {
    bursts->ticks_left_out += all.ticks[octave];
    bursts->n_left_out += all.counts[octave];
    bursts->shortest = all.counts[octave] > 0 ? (SlTicks)2 << octave : bursts->shortest;
  }
}

static double *read_counter(const SlTrace *trace, const SlThread *thread, guint32 counter,
                            const SlBurstRow *row) {
  g_auto(SlCounterCurve) curve = sl_counter_curve_of_thread(trace, thread, counter);
  double *values = g_new(double, row->count);
  for (guint32 i = 0; i < row->count; i++) {
    double value = sl_counter_curve_over(&curve, row->ranges[i]);
    values[i] = value > 0 && isfinite(value) ? value : NAN;
  }
  return values;
}

static void keep_thread(guint index, guint worker, gpointer data) {
  const Extraction *extraction = data;
  const SlThread *thread = &extraction->trace->threads[index];
  SlBurstRow *row = &extraction->bursts->rows[index];
  g_autoptr(GArray) stretches = loaded_stretches(extraction, thread);
  SlRange *ranges = (SlRange *)stretches->data;
  for (guint i = 0; i < stretches->len; i++)
    if (sl_range_length(ranges[i]) >= extraction->bursts->shortest)
      ranges[row->count++] = ranges[i];
  row->ranges = g_memdup2(ranges, row->count * sizeof *ranges);
  if (extraction->bursts->has_counters) {
    row->instructions = read_counter(extraction->trace, thread, extraction->instructions, row);
    row->cycles = read_counter(extraction->trace, thread, extraction->cycles, row);
  }
}

gboolean sl_bursts_extract(SlBursts *bursts, const SlTrace *trace, SlJob *job, GError **error) {
  const SlUsefulTime *useful = sl_useful_time_get(trace, job, error);
  g_autofree Histogram *histograms = g_new0(Histogram, sl_worker_count());
  Extraction extraction = {trace,      useful, sl_instruction_counter(trace), sl_cycle_counter(trace),
                           histograms, bursts};
  if (!useful || !sl_parallel_for(trace->n_threads, count_thread, &extraction, job, error))
    return FALSE;
  choose_shortest(bursts, histograms, sl_worker_count());
  bursts->has_counters = extraction.instructions != SL_NONE && extraction.cycles != SL_NONE;
  return sl_parallel_for(trace->n_threads, keep_thread, &extraction, job, error);
}
