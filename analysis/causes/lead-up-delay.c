#include "analysis/causes/lead-up-delay.h"

#include "analysis/causes/lead-up.h"
#include "analysis/matching/roles.h"
#include "analysis/sync/gates.h"
#include "analysis/waits/path-times.h"

struct SlLeadUpMeter {
  const SlTrace *trace;
  const SlWaits *waits;
  const SlThread **principals;
  GArray *segments;
  SlPathTimes *excess, *of_segment;
  guint32 *threads; /* For each path, where the late side has most of it. */
};

SlLeadUpMeter *sl_lead_up_meter_new(const SlTrace *trace, const SlWaits *waits) {
  SlLeadUpMeter *meter = g_new(SlLeadUpMeter, 1);
  *meter = (SlLeadUpMeter){trace,
                           waits,
                           sl_find_principals(trace),
                           g_array_new(FALSE, FALSE, sizeof(SlPathSegment)),
                           sl_path_times_new(trace),
                           sl_path_times_new(trace),
                           g_new(guint32, trace->n_paths)};
  return meter;
}

void sl_lead_up_meter_free(SlLeadUpMeter *meter) {
  g_free((gpointer)meter->principals);
  g_array_unref(meter->segments);
  sl_path_times_free(meter->excess);
  sl_path_times_free(meter->of_segment);
  g_free(meter->threads);
  g_free(meter);
}

void sl_delay_add_waiting(SlDelay *delay, const SlWaits *waits, const SlThread *thread, SlRange stretch,
                          GArray *excesses) {
  SlExcess waiting = {SL_NONE, thread->index, sl_waits_time_within(waits, thread, stretch), stretch};
  if (waiting.ticks > 0)
    g_array_append_val(excesses, waiting);
  delay->waiting += waiting.ticks;
}

/* Adds `sign` times the work in the segments to the excess, and takes them away. The gaps between a stream's
 * kernels are nobody's work. */
static void take_segments(SlLeadUpMeter *meter, int sign) {
  SlPathTimes *times = meter->of_segment;
  for (guint i = 0; i < meter->segments->len; i++) {
    const SlPathSegment *segment = &g_array_index(meter->segments, SlPathSegment, i);
    const SlThread *thread = &meter->trace->threads[segment->thread];
    sl_path_times_clear(times);
    if (meter->principals[thread->index])
      sl_path_times_add_helper(times, thread, meter->principals[thread->index], segment->range);
    else
      sl_path_times_add_thread(times, thread, segment->range, 1);
    sl_path_times_add_waiting(times, meter->waits, thread, segment->range, -1);
    for (const guint32 *path = times->paths; path != times->paths + times->n_paths; path++) {
      if (times->ticks[*path] <= 0 || (*path == SL_ROOT_PATH && thread->kind == SL_THREAD_GPU_STREAM))
        continue;
      if (sign > 0 && times->ticks[*path] > meter->excess->ticks[*path] / 2)
        meter->threads[*path] = thread->index;
      sl_path_times_add(meter->excess, *path, sign * times->ticks[*path]);
    }
  }
  g_array_set_size(meter->segments, 0);
}

static gboolean is_in_mpi(const SlWait *wait) {
  SlFamily family = sl_pattern_family(wait->pattern);
  return family == SL_FAMILY_MESSAGE || family == SL_FAMILY_COLLECTIVE;
}

gboolean sl_wait_has_lead_up(const SlTrace *trace, const SlWaits *waits, const SlWait *wait,
                             SlMeeting meeting) {
  enum { MOST_WAITS = 16 };
  SlFamily family = sl_pattern_family(wait->pattern);
  if (!is_in_mpi(wait))
    return family == SL_FAMILY_DEVICE || family == SL_FAMILY_CCL || wait->pattern == SL_PATTERN_IDLE_DEVICE;
  const SlThread *partner = &trace->threads[wait->partner_thread];
  if (partner->process->n_threads == 1)
    return FALSE;
  SlWaitRun run = sl_waits_overlapping(waits, partner, (SlRange){meeting.partner, wait->range.to});
  for (gssize back = 1; back <= MIN(run.end - run.first, MOST_WAITS); back++)
    if (sl_pattern_family(run.end[-back].pattern) == SL_FAMILY_DEVICE)
      return TRUE;
  return FALSE;
}

SlDelay sl_lead_up_measure(SlLeadUpMeter *meter, const SlWait *wait, SlMeeting meeting, GArray *excesses) {
  const SlTrace *trace = meter->trace;
  gboolean is_ccl = sl_pattern_is_between_ranks(wait->pattern);
  SlMoment late = sl_edge_origin(sl_graph_peek(trace), sl_wait_edge(trace, wait)),
           ready = is_ccl ? sl_wait_readiness(trace, wait) : (SlMoment){wait->range.from, wait->thread};
  late.time = MIN(late.time, wait->range.to);
  SlTicks horizon = is_ccl            ? sl_wait_horizon(trace, wait, ready.time)
                    : is_in_mpi(wait) ? meeting.partner
                                      : wait->range.from;
  SlTicks since =
      sl_lead_up(trace, late, horizon, is_ccl ? trace->threads[wait->thread].process : NULL, meter->segments);
  SlDelay delay = {{MIN(since, wait->range.to), wait->range.to}};
  for (guint i = 0; i < meter->segments->len; i++) {
    const SlPathSegment *segment = &g_array_index(meter->segments, SlPathSegment, i);
    sl_delay_add_waiting(&delay, meter->waits, &trace->threads[segment->thread], segment->range, excesses);
  }
  SlPathTimes *times = meter->excess;
  sl_path_times_clear(times);
  take_segments(meter, 1);
  sl_lead_up(trace, ready, is_in_mpi(wait) ? meeting.own : since, NULL, meter->segments);
  take_segments(meter, -1);
  for (const guint32 *path = times->paths; path != times->paths + times->n_paths; path++)
    if (times->ticks[*path] > 0) {
      g_array_append_vals(excesses,
                          &(SlExcess){*path, meter->threads[*path], times->ticks[*path], delay.stretch}, 1);
      delay.work += times->ticks[*path];
    }
  return delay;
}
