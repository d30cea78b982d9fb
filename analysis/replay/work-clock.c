#include "analysis/replay/work-clock.h"

#include "analysis/matching/roles.h"
#include "analysis/matching/threads.h"
#include "analysis/replay/balance.h"
#include "core/parallel.h"

#include <math.h>

/* The clock at a change of the lane. */
typedef struct {
  double work;
  guint32 n_visits; /* Of balanced regions, begun before it. */
  gboolean is_in_visit;
} Reading;

typedef struct {
  const SlLane *lane;
  const SlPace *paces; /* By local path. */
  Reading *strides;    /* At the first change of every STRIDE. */
  GArray *visits;      /* SlVisit */
} Dial;

enum { STRIDE = 2 * SL_BLOCK_SIZE };

struct SlWorkClock {
  const SlTrace *trace;
  const SlPaceRule *rule; /* While it is made. */
  SlPace **paces;         /* For each process, followed by one copy for its workers and one for autograd. */
  const SlThread **principals;    /* While it is made. */
  Dial *dials;                    /* For each thread. */
  guint32 n_processes, n_threads; /* A trace frees the clocks that it keeps when it may be gone itself. */
};

static inline const SlPace *take_change(const Dial *dial, guint32 state, Reading *reading) {
  const SlPace *pace = &dial->paces[state >> 1];
  reading->n_visits += pace->is_in_visit && !reading->is_in_visit;
  reading->is_in_visit = pace->is_in_visit;
  return pace;
}

/* The rate from this change on. */
static inline double take_rate(const Dial *dial, guint32 state, Reading *reading) {
  if (!dial->visits)
    return dial->paces[state >> 1].rate;
  const SlPace *pace = take_change(dial, state, reading);
  return pace->share == SL_SHARE_NONE
             ? pace->rate
             : pace->rate * g_array_index(dial->visits, SlVisit, reading->n_visits - 1).shares[pace->share];
}

/* The mark of a worker where no teams are recorded. */
static gboolean begins_in_parallel_region(const SlTrace *trace, const SlThread *thread) {
  const SlLane *lane = &thread->lanes[0];
  const SlRegion *region =
      lane->n_changes > 0 ? sl_process_recorded_region(trace, thread->process, sl_lane_state(lane, 0) >> 1)
                          : NULL;
  return region && region->role == SL_ROLE_PARALLEL;
}

static void fill_paces(const SlWorkClock *clock, const SlProcess *process, SlPace outside, SlPace *paces) {
  const SlPath *paths = process->threads[0].lanes[0].local_paths;
  paces[SL_ROOT_PATH] = outside;
  for (guint32 path = SL_ROOT_PATH + 1; path < process->n_local_paths; path++)
    paces[path] = clock->rule->pace(sl_process_recorded_region(clock->trace, process, path),
                                    paces[paths[path].parent], clock->rule->data);
}

/* What autograd's threads do, the main thread has called: a factor for its backward() holds for them. */
static void pace_backward(const SlWorkClock *clock, const SlProcess *process, SlPace *paces, Dial *dials) {
  SlPace *called = &paces[2 * (gsize)process->n_local_paths];
  for (const SlThread *thread = process->threads; thread != process->threads + process->n_threads; thread++) {
    const SlThread *principal = clock->principals[thread->index];
    SlPace caller = paces[principal ? sl_backward_caller(clock->trace, thread, principal) : SL_ROOT_PATH];
    if (caller.scaled_by == 0 || caller.is_in_visit)
      continue;
    fill_paces(clock, process, caller, called);
    dials[thread->number].paces = called;
  }
}

static void set_paces(guint index, guint worker, gpointer data) {
  const SlWorkClock *clock = data;
  const SlProcess *process = &clock->trace->processes[index];
  if (process->n_threads == 0)
    return;
  SlPace *paces = clock->paces[index] = g_new(SlPace, 3 * (gsize)process->n_local_paths);
  fill_paces(clock, process, clock->rule->outside ? *clock->rule->outside : (SlPace){.rate = 1}, paces);

  Dial *dials = &clock->dials[process->threads[0].index];
  for (guint32 number = 0; number < process->n_threads; number++)
    dials[number] = (Dial){&process->threads[number].lanes[0], paces};
  pace_backward(clock, process, paces, dials);
  SlPace *resting = memcpy(&paces[process->n_local_paths], paces, process->n_local_paths * sizeof(SlPace));
  resting[SL_ROOT_PATH].rate = 0;
  g_autoptr(GArray) stays = clock->rule->workers_rest ? sl_outermost_team_stays(process) : NULL;
  for (guint i = 0; stays && i < stays->len; i++)
    if (sl_is_worker_stay(process, &g_array_index(stays, SlTeamMember, i)))
      dials[g_array_index(stays, SlTeamMember, i).thread].paces = resting;
  for (guint32 number = 1; stays && number < process->n_threads; number++)
    if (begins_in_parallel_region(clock->trace, &process->threads[number]))
      dials[number].paces = resting;
}

static void measure_visits(guint thread, guint worker, gpointer data) {
  Dial *dial = &((const SlWorkClock *)data)->dials[thread];
  dial->visits = g_array_new(FALSE, TRUE, sizeof(SlVisit));
  Reading reading = {0};
  for (guint64 i = 0; i < dial->lane->n_changes; i++) {
    const SlPace *pace = take_change(dial, sl_lane_state(dial->lane, i), &reading);
    if (dial->visits->len < reading.n_visits)
      g_array_set_size(dial->visits, reading.n_visits);
    if (pace->share != SL_SHARE_NONE && i + 1 < dial->lane->n_changes)
      g_array_index(dial->visits, SlVisit, reading.n_visits - 1).shares[pace->share] +=
          pace->rate * (double)(sl_lane_time(dial->lane, i + 1) - sl_lane_time(dial->lane, i));
  }
}

static gboolean balances(const SlWorkClock *clock) {
  for (guint32 i = 0; i < clock->trace->n_processes; i++)
    for (guint32 path = 0; clock->paces[i] && path < clock->trace->processes[i].n_local_paths; path++)
      if (clock->paces[i][path].share == SL_SHARE_BALANCED)
        return TRUE;
  return FALSE;
}

static gboolean balance(SlWorkClock *clock, SlJob *job, GError **error) {
  const SlTrace *trace = clock->trace;
  if (!sl_parallel_for(trace->n_threads, measure_visits, clock, job, error))
    return FALSE;
  g_autoptr(GPtrArray) groups = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
  for (const SlThread *thread = trace->threads; thread != trace->threads + trace->n_threads; thread++) {
    guint32 group = clock->rule->balances_threads ? thread->process->index : thread->number;
    while (group >= groups->len)
      g_ptr_array_add(groups, g_ptr_array_new());
    if (clock->dials[thread->index].visits->len > 0)
      g_ptr_array_add(groups->pdata[group], clock->dials[thread->index].visits);
  }
  for (guint i = 0; i < groups->len; i++)
    sl_balance_visits(groups->pdata[i]);
  return TRUE;
}

/* Runs through a stride from its first change: until `time`, which is no later than the next stride. */
static Reading run(const Dial *dial, guint64 stride, SlTicks time) {
  const SlLane *lane = dial->lane;
  Reading reading = dial->strides[stride];
  guint64 next = stride * STRIDE, end = MIN(next + STRIDE, lane->n_changes);
  SlTicks since = sl_lane_block_start(lane, next);
  double rate = 0;
  while (next < end && sl_lane_block_start(lane, next) <= time) {
    SlChange changes[SL_BLOCK_SIZE];
    SlTicks start = sl_lane_block_start(lane, next);
    guint count = sl_lane_read(lane, next, changes);
    for (guint i = 0; i < count && start + changes[i].offset <= time; i++) {
      reading.work += rate * (double)(start + changes[i].offset - since);
      rate = take_rate(dial, changes[i].state, &reading);
      since = start + changes[i].offset;
    }
    next += count;
  }
  reading.work += rate * (double)(time - since);
  return reading;
}

static SlTicks stride_start(const Dial *dial, guint64 stride) {
  return dial->lane->summaries[stride * STRIDE >> SL_BLOCK_SHIFT].start;
}

static guint64 count_strides(const Dial *dial) {
  return (dial->lane->n_changes + STRIDE - 1) / STRIDE;
}

static void wind_dial(guint thread, guint worker, gpointer data) {
  Dial *dial = &((const SlWorkClock *)data)->dials[thread];
  dial->strides = g_new0(Reading, count_strides(dial) + 1);
  for (guint64 i = 1; i < count_strides(dial); i++)
    dial->strides[i] = run(dial, i - 1, stride_start(dial, i));
}

SlWorkClock *sl_work_clock_new(const SlTrace *trace, const SlPaceRule *rule, SlJob *job, GError **error) {
  g_autoptr(SlWorkClock) clock = g_new(SlWorkClock, 1);
  g_autofree const SlThread **principals = sl_find_principals(trace);
  *clock = (SlWorkClock){trace,
                         rule,
                         g_new0(SlPace *, trace->n_processes),
                         principals,
                         g_new0(Dial, trace->n_threads),
                         trace->n_processes,
                         trace->n_threads};
  if (!sl_parallel_for(trace->n_processes, set_paces, clock, job, error) ||
      (balances(clock) && !balance(clock, job, error)) ||
      !sl_parallel_for(trace->n_threads, wind_dial, clock, job, error))
    return NULL;
  return g_steal_pointer(&clock);
}

void sl_work_clock_free(SlWorkClock *clock) {
  for (guint32 i = 0; i < clock->n_processes; i++)
    g_free(clock->paces[i]);
  for (guint32 i = 0; i < clock->n_threads; i++) {
    g_free(clock->dials[i].strides);
    g_clear_pointer(&clock->dials[i].visits, g_array_unref);
  }
  g_free(clock->paces);
  g_free(clock->dials);
  g_free(clock);
}

SlTicks sl_work_clock_read(const SlWorkClock *clock, guint32 thread, SlTicks time) {
  const Dial *dial = &clock->dials[thread];
  guint64 after = SL_FIRST_WHERE(i, 0, count_strides(dial), stride_start(dial, i) > time);
  if (after == 0) {
    SlTicks start = dial->lane->n_changes > 0 ? sl_lane_time(dial->lane, 0) : clock->trace->span.from;
    return llround(dial->paces[SL_ROOT_PATH].rate * (double)(time - start));
  }
  return llround(run(dial, after - 1, time).work);
}

SlTicks sl_work_clock_elapsed(const SlWorkClock *clock, guint32 thread, SlRange range) {
  range = sl_range_intersect(range, clock->trace->threads[thread].span);
  return sl_range_length(range) > 0
             ? sl_work_clock_read(clock, thread, range.to) - sl_work_clock_read(clock, thread, range.from)
             : 0;
}

GArray *sl_work_clock_bends(const SlWorkClock *clock, guint32 thread) {
  const Dial *dial = &clock->dials[thread];
  GArray *bends = g_array_new(FALSE, FALSE, sizeof(SlTicks));
  Reading reading = {0};
  double rate = dial->paces[SL_ROOT_PATH].rate;
  for (guint64 i = 0; i < dial->lane->n_changes; i++) {
    double before = rate;
    rate = take_rate(dial, sl_lane_state(dial->lane, i), &reading);
    if (rate != before)
      g_array_append_vals(bends, &(SlTicks){sl_lane_time(dial->lane, i)}, 1);
  }
  return bends;
}
