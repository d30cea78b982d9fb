#include "analysis/efficiency/useful-time.h"

#include "analysis/matching/roles.h"
#include "analysis/samples/samples.h"
#include "analysis/waits/waits.h"
#include "store/trace/stretches.h"

struct SlUsefulTime {
  SlWorkClock *clock;
  GPtrArray *polling; /* For each thread NULL, or the stretches of its own code in which it only waits. */
  guint8 *is_helper;  /* For each thread. */
};

static SlPace find_pace(const SlRegion *region, SlPace caller, gconstpointer data) {
  SlPace pace = {.is_in_mpi = caller.is_in_mpi || region->activity == SL_ACTIVITY_MPI};
  pace.rate = pace.is_in_mpi || sl_activity_is_runtime(region->activity) ? 0 : 1;
  return pace;
}

/* NULL if there are none. */
static GArray *find_polling(const SlTrace *trace, const SlWaits *waits, const SlThread *thread) {
  const SlLane *lane = &thread->lanes[0];
  GArray *stretches = NULL;
  SlWaitRun run = sl_thread_waits(waits, thread->index);
  for (const SlWait *next = run.first; next != run.end; next++) {
    SlRange wait = next->range;
    if (!next->is_spread)
      continue;
    stretches = stretches ? stretches : sl_stretches_new();
    for (guint64 i = MAX(sl_lane_seek(lane, wait.from), 1);
         i < lane->n_changes && sl_lane_time(lane, i - 1) < wait.to; i++) {
      const SlRegion *region =
          sl_process_recorded_region(trace, thread->process, sl_lane_state(lane, i - 1) >> 1);
      SlRange range = sl_range_intersect(wait, (SlRange){sl_lane_time(lane, i - 1), sl_lane_time(lane, i)});
      if (range.from < range.to && !(region && sl_activity_is_runtime(region->activity)))
        sl_stretches_add(stretches, range);
    }
  }
  return stretches;
}

static void free_stretches(gpointer stretches) {
  if (stretches)
    g_array_unref(stretches);
}

static guint8 *find_helpers(const SlTrace *trace) {
  guint8 *is_helper = sl_find_bystanders(trace);
  g_autofree const SlThread **principals = sl_find_principals(trace);
  for (guint32 i = 0; i < trace->n_threads; i++)
    is_helper[i] |= principals[i] != NULL;
  for (guint32 i = 0; i < trace->n_processes && sl_trace_is_sampled(trace); i++)
    sl_mark_seldom_sampled(trace, &trace->processes[i], is_helper);
  return is_helper;
}

static gpointer compute_useful_time(const SlTrace *trace, const char *variant, SlJob *job, GError **error) {
  const SlWaits *waits = sl_waits_get(trace, job, error);
  /* A thread without samples does not run. */
  const SlPace *outside = sl_trace_is_sampled(trace) ? &(SlPace){0} : NULL;
  SlWorkClock *clock =
      waits ? sl_work_clock_new(trace, &(SlPaceRule){find_pace, .workers_rest = TRUE, .outside = outside},
                                job, error)
            : NULL;
  if (!clock)
    return NULL;
  SlUsefulTime *useful = g_new(SlUsefulTime, 1);
  *useful = (SlUsefulTime){clock, g_ptr_array_new_with_free_func(free_stretches), find_helpers(trace)};
  for (guint32 i = 0; i < trace->n_threads; i++)
    g_ptr_array_add(useful->polling, find_polling(trace, waits, &trace->threads[i]));
  return useful;
}

static void free_useful_time(gpointer data) {
  SlUsefulTime *useful = data;
  sl_work_clock_free(useful->clock);
  g_ptr_array_unref(useful->polling);
  g_free(useful->is_helper);
  g_free(useful);
}

const SlUsefulTime *sl_useful_time_get(const SlTrace *trace, SlJob *job, GError **error) {
  static const SlAnalysis analysis = {compute_useful_time, free_useful_time};
  return sl_trace_analyse(trace, &analysis, NULL, job, error);
}

SlTicks sl_useful_time_of_thread(const SlUsefulTime *useful, const SlThread *thread, SlRange range) {
  return MAX(sl_work_clock_elapsed(useful->clock, thread->index, range) -
                 sl_useful_time_polling(useful, thread, range),
             0);
}

SlTicks sl_useful_time_polling(const SlUsefulTime *useful, const SlThread *thread, SlRange range) {
  return sl_stretches_within(useful->polling->pdata[thread->index], range);
}

GArray *sl_useful_time_stretches(const SlUsefulTime *useful, const SlThread *thread) {
  g_autoptr(GArray) bends = sl_work_clock_bends(useful->clock, thread->index);
  g_array_append_val(bends, thread->span.to);
  GArray *stretches = g_array_new(FALSE, FALSE, sizeof(SlRange));
  /* The clock starts and stops in turn, so one reading tells which of the stretches are useful. */
  guint parity = SL_NONE;
  for (guint i = 0; i < bends->len; i++) {
    SlRange range = {i > 0 ? g_array_index(bends, SlTicks, i - 1) : thread->span.from,
                     g_array_index(bends, SlTicks, i)};
    if (sl_range_length(range) == 0)
      continue;
    if (parity == SL_NONE)
      parity = (i + (sl_work_clock_elapsed(useful->clock, thread->index, range) == 0)) % 2;
    if (i % 2 == parity && sl_useful_time_polling(useful, thread, range) == 0)
      g_array_append_val(stretches, range);
  }
  return stretches;
}

gboolean sl_useful_time_is_helper(const SlUsefulTime *useful, const SlThread *thread) {
  return useful->is_helper[thread->index];
}
