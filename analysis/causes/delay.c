#include "analysis/causes/delay.h"

#include "analysis/causes/lead-up-delay.h"
#include "analysis/waits/path-times.h"

/* A thread's times over a stretch, waiting left out. It slides, since a thread that serves thousands of
 * others is asked for nearly the same long stretch by each. */
typedef struct {
  const SlThread *thread;
  SlRange range;
  SlPathTimes *times;
} Window;

struct SlDelayMeter {
  const SlTrace *trace;
  const SlMeetings *meetings;
  Window own, partner;
  SlPathTimes *by_twin; /* What is left of the own times to set against the partner's. */
  gboolean may_abridge;
  SlLeadUpMeter *lead_ups; /* Once one is needed. */
};

SlDelayMeter *sl_delay_meter_new(const SlTrace *trace, const SlMeetings *meetings, gboolean may_abridge) {
  SlDelayMeter *meter = g_new(SlDelayMeter, 1);
  *meter = (SlDelayMeter){trace,
                          meetings,
                          {.times = sl_path_times_new(trace)},
                          {.times = sl_path_times_new(trace)},
                          meetings->twins ? sl_path_times_new(trace) : NULL,
                          may_abridge};
  return meter;
}

void sl_delay_meter_free(SlDelayMeter *meter) {
  sl_path_times_free(meter->own.times);
  sl_path_times_free(meter->partner.times);
  g_clear_pointer(&meter->by_twin, sl_path_times_free);
  g_clear_pointer(&meter->lead_ups, sl_lead_up_meter_free);
  g_free(meter);
}

/* Takes away where `to` comes before `from`. */
static void add_stretch(Window *window, const SlWaits *waits, SlTicks from, SlTicks to) {
  SlRange range = sl_range_intersect((SlRange){MIN(from, to), MAX(from, to)}, window->thread->span);
  if (sl_range_length(range) == 0)
    return;
  int sign = from < to ? 1 : -1;
  sl_path_times_add_thread(window->times, window->thread, range, sign);
  sl_path_times_add_waiting(window->times, waits, window->thread, range, -sign);
}

static void move_window(Window *window, const SlWaits *waits, const SlThread *thread, SlRange range) {
  range.from = MIN(range.from, range.to);
  if (window->thread != thread ||
      ABS(range.from - window->range.from) + ABS(range.to - window->range.to) >= sl_range_length(range)) {
    sl_path_times_clear(window->times);
    window->thread = thread;
    window->range = (SlRange){range.from, range.from};
  }
  add_stretch(window, waits, range.from, window->range.from);
  add_stretch(window, waits, window->range.to, range.to);
  window->range = range;
}

static void gather_twins(const SlDelayMeter *meter) {
  const SlPathTimes *own = meter->own.times;
  sl_path_times_clear(meter->by_twin);
  for (guint32 i = 0; i < own->n_paths; i++)
    sl_path_times_add(meter->by_twin, meter->meetings->twins[own->paths[i]],
                      MAX(own->ticks[own->paths[i]], 0));
}

/* How much of the partner's `ticks` in that path the waiting thread has matched. */
static SlTicks match(const SlDelayMeter *meter, guint32 path, SlTicks ticks) {
  if (!meter->by_twin)
    return MAX(meter->own.times->ticks[path], 0);
  SlTicks *left = &meter->by_twin->ticks[meter->meetings->twins[path]], matched = CLAMP(ticks, 0, *left);
  *left -= matched;
  return matched;
}

static void abridge(const SlDelayMeter *meter, SlDelay *delay, GArray *excesses) {
  const SlPathTimes *own = meter->own.times;
  SlRange stretch = sl_range_intersect(delay->stretch, meter->partner.thread->span);
  delay->is_all_excess = TRUE;
  delay->work =
      sl_range_length(stretch) - sl_waits_time_within(meter->meetings->waits, meter->partner.thread, stretch);
  for (guint32 i = 0; i < own->n_paths; i++) {
    SlExcess matched = {own->paths[i], meter->partner.thread->index,
                        -MIN(own->ticks[own->paths[i]], meter->partner.times->ticks[own->paths[i]])};
    if (matched.ticks >= 0)
      continue;
    g_array_append_val(excesses, matched);
    delay->work += matched.ticks;
  }
}

SlDelay sl_delay_measure(SlDelayMeter *meter, const SlWait *wait, GArray *excesses) {
  const SlWaits *waits = meter->meetings->waits;
  SlMeeting meeting = meter->meetings->before[sl_wait_number(waits, wait)];
  if (sl_wait_has_lead_up(meter->trace, waits, wait, meeting)) {
    meter->lead_ups = meter->lead_ups ? meter->lead_ups : sl_lead_up_meter_new(meter->trace, waits);
    return sl_lead_up_measure(meter->lead_ups, wait, meeting, excesses);
  }
  const SlThread *own = &meter->trace->threads[wait->thread],
                 *partner = &meter->trace->threads[wait->partner_thread];
  SlDelay delay = {{MIN(meeting.partner, wait->range.to), wait->range.to}};
  if (own == partner)
    return delay;
  if (meter->own.thread == partner || meter->partner.thread == own) {
    Window other = meter->own;
    meter->own = meter->partner;
    meter->partner = other;
  }
  move_window(&meter->own, waits, own, (SlRange){meeting.own, wait->range.from});
  move_window(&meter->partner, waits, partner, delay.stretch);

  sl_delay_add_waiting(&delay, waits, partner, delay.stretch, excesses);
  enum { MANY_PATHS = 64 };
  if (meter->may_abridge && !meter->by_twin && partner->kind == SL_THREAD_CPU &&
      meter->partner.times->n_paths > MANY_PATHS + 2 * meter->own.times->n_paths) {
    abridge(meter, &delay, excesses);
    return delay;
  }
  if (meter->by_twin)
    gather_twins(meter);
  const SlPathTimes *times = meter->partner.times;
  for (guint32 i = 0; i < times->n_paths; i++) {
    guint32 path = times->paths[i];
    SlExcess excess = {path, partner->index, times->ticks[path] - match(meter, path, times->ticks[path])};
    if (excess.ticks <= 0 || (path == SL_ROOT_PATH && partner->kind == SL_THREAD_GPU_STREAM))
      continue;
    g_array_append_val(excesses, excess);
    delay.work += excess.ticks;
  }
  return delay;
}
