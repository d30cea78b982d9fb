#include "analysis/replay/work-clock.h"

#include "analysis/matching/roles.h"
#include "analysis/matching/threads.h"
#include "analysis/replay/balance.h"
#include "core/parallel.h"
#include "store/cache/home.h"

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
  Reading *blocks;     /* At the first change of each. */
  SlVisits visits;     /* Without any where nothing is balanced. */
  SlVisit *begun;      /* While it is made: for each block, the work of the latest visit before it. */
} Dial;

struct SlWorkClock {
  const SlTrace *trace;
  const SlPaceRule *rule; /* While it is made. */
  SlPace **paces;         /* For each process, followed by one copy for its workers and one for autograd. */
  const SlThread **principals;  /* While it is made. */
  Dial *dials;                  /* For each thread. */
  guint32 n_processes;          /* A trace frees the clocks that it keeps when it may be gone itself. */
  SlScratch *scratch, *passing; /* The second only while it is made. */
};

static inline const SlPace *take_change(const Dial *dial, guint32 state, Reading *reading) {
  const SlPace *pace = &dial->paces[state >> 1];
  reading->n_visits += pace->is_in_visit && !reading->is_in_visit;
  reading->is_in_visit = pace->is_in_visit;
  return pace;
}

/* The rate from this change on. */
static inline double take_rate(const Dial *dial, guint32 state, Reading *reading) {
  if (!dial->visits.factors)
    return dial->paces[state >> 1].rate;
  const SlPace *pace = take_change(dial, state, reading);
  return pace->share == SL_SHARE_NONE
             ? pace->rate
             : pace->rate * sl_visit_share(dial->visits.factors[reading->n_visits - 1], pace->share);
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

static guint64 count_blocks(const Dial *dial) {
  return (dial->lane->n_changes + SL_BLOCK_SIZE - 1) >> SL_BLOCK_SHIFT;
}

static SlTicks block_start(const Dial *dial, guint64 block) {
  return dial->lane->summaries[block].start;
}

/* Reads the lane once. The work that is to be balanced goes to its visit, and the rest to the readings. */
static void measure_visits(guint thread, guint worker, gpointer data) {
  const SlWorkClock *clock = data;
  Dial *dial = &clock->dials[thread];
  guint64 n_blocks = count_blocks(dial);
  dial->blocks = sl_scratch_zeros(clock->scratch, Reading, n_blocks);
  dial->begun = sl_scratch_zeros(clock->passing, SlVisit, n_blocks);
  GArray *visits = g_array_new(FALSE, FALSE, sizeof(SlVisit));
  Reading reading = {0};
  double work[SL_N_SHARES] = {0};
  for (guint64 block = 0; block < n_blocks; block++) {
    dial->blocks[block] = (Reading){work[SL_SHARE_NONE], reading.n_visits, reading.is_in_visit};
    dial->begun[block] = (SlVisit){work[SL_SHARE_BALANCED], work[SL_SHARE_HOST]};
    SlChange changes[SL_BLOCK_SIZE];
    SlVisit ended[SL_BLOCK_SIZE];
    guint count = sl_lane_read(dial->lane, block << SL_BLOCK_SHIFT, changes), n_ended = 0;
    SlTicks length = block + 1 < n_blocks ? block_start(dial, block + 1) - block_start(dial, block)
                                          : changes[count - 1].offset;
    for (guint i = 0; i < count; i++) {
      guint32 before = reading.n_visits;
      const SlPace *pace = take_change(dial, changes[i].state, &reading);
      if (reading.n_visits > before && before > 0) {
        ended[n_ended++] = (SlVisit){work[SL_SHARE_BALANCED], work[SL_SHARE_HOST]};
        work[SL_SHARE_BALANCED] = work[SL_SHARE_HOST] = 0;
      }
      work[pace->share] +=
          pace->rate * (double)((i + 1 < count ? changes[i + 1].offset : length) - changes[i].offset);
    }
    if (n_ended > 0)
      g_array_append_vals(visits, ended, n_ended);
  }
  g_array_append_vals(visits, &(SlVisit){work[SL_SHARE_BALANCED], work[SL_SHARE_HOST]}, reading.n_visits > 0);
  dial->visits.count = visits->len;
  dial->visits.work = sl_scratch_take(clock->passing, visits);
  dial->visits.factors = sl_scratch_zeros(clock->scratch, SlVisit, dial->visits.count);
}

static double weigh(SlVisit work, SlVisit factors) {
  return work.balanced * factors.balanced + work.host * factors.host;
}

static void add_balanced_work(guint thread, guint worker, gpointer data) {
  const Dial *dial = &((const SlWorkClock *)data)->dials[thread];
  const SlVisits *visits = &dial->visits;
  double ended = 0;
  guint32 latest = 0;
  for (guint64 block = 0; block < count_blocks(dial); block++) {
    Reading *reading = &dial->blocks[block];
    for (; latest + 1 < reading->n_visits; latest++)
      ended += weigh(visits->work[latest], visits->factors[latest]);
    if (reading->n_visits > 0)
      reading->work += ended + weigh(dial->begun[block], visits->factors[latest]);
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
    if (clock->dials[thread->index].visits.count > 0)
      g_ptr_array_add(groups->pdata[group], &clock->dials[thread->index].visits);
  }
  for (guint i = 0; i < groups->len; i++)
    sl_balance_visits(groups->pdata[i]);
  return sl_parallel_for(trace->n_threads, add_balanced_work, clock, job, error);
}

/* Runs through a block from its first change: until `time`, which is no later than the next block. */
static Reading run(const Dial *dial, guint64 block, SlTicks time) {
  Reading reading = dial->blocks[block];
  SlChange changes[SL_BLOCK_SIZE];
  guint count = sl_lane_read(dial->lane, block << SL_BLOCK_SHIFT, changes);
  SlTicks end = time - block_start(dial, block), since = 0;
  double rate = 0;
  for (guint i = 0; i < count && changes[i].offset <= end; i++) {
    reading.work += rate * (double)(changes[i].offset - since);
    rate = take_rate(dial, changes[i].state, &reading);
    since = changes[i].offset;
  }
  reading.work += rate * (double)(end - since);
  return reading;
}

static void wind_dial(guint thread, guint worker, gpointer data) {
  const SlWorkClock *clock = data;
  Dial *dial = &clock->dials[thread];
  dial->blocks = sl_scratch_zeros(clock->scratch, Reading, count_blocks(dial));
  for (guint64 i = 1; i < count_blocks(dial); i++)
    dial->blocks[i] = run(dial, i - 1, block_start(dial, i));
}

SlWorkClock *sl_work_clock_new(const SlTrace *trace, const SlPaceRule *rule, SlJob *job, GError **error) {
  g_autoptr(SlWorkClock) clock = g_new(SlWorkClock, 1);
  g_autofree const SlThread **principals = sl_find_principals(trace);
  g_autoptr(SlScratch) passing = sl_trace_new_scratch(trace);
  *clock = (SlWorkClock){trace,
                         rule,
                         g_new0(SlPace *, trace->n_processes),
                         principals,
                         g_new0(Dial, trace->n_threads),
                         trace->n_processes,
                         sl_trace_new_scratch(trace),
                         passing};
  return sl_parallel_for(trace->n_processes, set_paces, clock, job, error) &&
                 (balances(clock) ? balance(clock, job, error)
                                  : sl_parallel_for(trace->n_threads, wind_dial, clock, job, error))
             ? g_steal_pointer(&clock)
             : NULL;
}

void sl_work_clock_free(SlWorkClock *clock) {
  for (guint32 i = 0; i < clock->n_processes; i++)
    g_free(clock->paces[i]);
  sl_scratch_free(clock->scratch);
  g_free(clock->paces);
  g_free(clock->dials);
  g_free(clock);
}

SlTicks sl_work_clock_read(const SlWorkClock *clock, guint32 thread, SlTicks time) {
  const Dial *dial = &clock->dials[thread];
  guint64 after = SL_FIRST_WHERE(i, 0, count_blocks(dial), block_start(dial, i) > time);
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
