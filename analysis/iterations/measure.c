#include "analysis/iterations/measure.h"

#include "analysis/iterations/lane-sweep.h"
#include "analysis/loops/sequence.h"

#include <math.h>

static SlIterationMetric metric_of_activity(SlActivity activity) {
  switch (activity) {
  case SL_ACTIVITY_NONE:
  case SL_ACTIVITY_USER:
  case SL_ACTIVITY_GPU_KERNEL:
    return SL_METRIC_COMPUTATION;
  case SL_ACTIVITY_MPI:
  case SL_ACTIVITY_CCL:
    return SL_METRIC_MPI;
  case SL_ACTIVITY_OPENMP:
  case SL_ACTIVITY_THREADS:
    return SL_METRIC_THREADING;
  case SL_ACTIVITY_IO:
    return SL_METRIC_IO;
  default:
    return SL_METRIC_OTHER;
  }
}

SlIterationMeter sl_meter_new(const SlTrace *trace, const SlWaits *waits) {
  SlIterationMeter meter = {trace, waits, g_new(guint8, trace->n_paths), g_new(guint8, trace->n_paths)};
  for (guint32 path = 0; path < trace->n_paths; path++) {
    meter.metric_of_path[path] = metric_of_activity(sl_trace_path_activity(trace, path));
    meter.is_polling[path] = (guint8)sl_path_is_polling(trace, path);
  }
  return meter;
}

void sl_meter_clear(SlIterationMeter *meter) {
  g_clear_pointer(&meter->metric_of_path, g_free);
  g_clear_pointer(&meter->is_polling, g_free);
}

static void move_waiting(const SlIterationMeter *meter, const SlThread *thread, SlRange range,
                         double *metrics) {
  SlWaitRun run = sl_waits_overlapping(meter->waits, thread, range);
  for (const SlWait *wait = run.first; wait != run.end; wait++) {
    double *from =
        &metrics[meter->metric_of_path[sl_pattern_is_idleness(wait->pattern) ? SL_ROOT_PATH : wait->path]];
    double ticks = fmin(*from, (double)sl_range_length(sl_range_intersect(wait->range, range)));
    *from -= ticks;
    metrics[SL_METRIC_WAITING] += ticks;
  }
}

static void add_bytes_at(const SlLoopRow *row, SlTicks time, guint64 bytes, double *metrics) {
  guint32 iteration = sl_loop_row_at(row, time);
  if (iteration != SL_NONE)
    metrics[(gsize)iteration * SL_N_METRICS + SL_METRIC_BYTES] += (double)bytes;
}

/* By the enter of the call, since a record at its leave may share a tick with the next iteration. */
static void add_bytes(const SlRecords *records, const SlLoopRow *row, double *metrics) {
  for (const SlSend *send = records->sends; send && send < records->sends + records->n_sends; send++)
    add_bytes_at(row, records->calls[send->call].enter, send->bytes, metrics);
  for (gsize i = 0; i < records->n_collectives; i++)
    add_bytes_at(row, records->collectives[i].begin, records->collectives[i].bytes_sent, metrics);
}

void sl_meter_measure(const SlIterationMeter *meter, const SlProcess *process, const SlLoopRow *row,
                      double *metrics, SlProfileList *profiles, SlPathSum *sum) {
  const SlThread *thread = sl_process_thread(process, row->thread);
  g_autoptr(SlLaneSweep) sweep = sl_lane_sweep_new(process, row);
  for (guint32 iteration = 0; iteration < row->count; iteration++) {
    double *own = metrics + (gsize)iteration * SL_N_METRICS;
    sl_lane_sweep_add_own(sweep, iteration, sum);
    for (guint32 i = 0; i < sum->count; i++)
      own[meter->metric_of_path[sum->entries[i].path]] += (double)sum->entries[i].ticks;
    move_waiting(meter, thread, row->ranges[iteration], own);
    sl_lane_sweep_add_others(sweep, iteration, sum);
    for (guint32 i = 0; i < sum->count; i++)
      own[SL_METRIC_VISITS] += meter->is_polling[sum->entries[i].path] ? 0 : sum->entries[i].visits;
    sl_profile_list_take(profiles, sum);
  }
  add_bytes(sl_process_records(process), row, metrics);
}
