#include "analysis/waits/summary.h"

#include "analysis/matching/roles.h"
#include "analysis/waits/path-times.h"

/* `is_further` where an earlier window holds a part of the same wait. */
typedef void (*Visitor)(SlWaitPart part, gboolean is_further, gpointer data);

static void visit_thread(const SlWaits *waits, const SlWaitQuery *query, const SlThread *thread,
                         Visitor visit, gpointer data) {
  guint n_windows = 0;
  const SlRange *windows = sl_filter_windows(query->filter, thread, &n_windows);
  for (guint window = 0; window < n_windows; window++) {
    SlWaitRun run = sl_waits_overlapping(waits, thread, windows[window]);
    for (const SlWait *wait = run.first; wait != run.end; wait++)
      if (query->only == SL_N_PATTERNS || query->only == wait->pattern ||
          (query->only == SL_PATTERN_WRONG_ORDER && wait->is_wrong_order))
        visit((SlWaitPart){wait, sl_range_intersect(wait->range, windows[window])},
              window > 0 && wait->range.from < windows[window - 1].to, data);
  }
}

SlPlace sl_wait_part_place(const SlTrace *trace, SlWaitPart part) {
  return sl_thread_place(trace, part.wait->thread, part.wait->path, part.range);
}

void sl_wait_sum_merge(SlWaitSum *sum, const SlWaitSum *more) {
  sum->count += more->count;
  sum->ticks += more->ticks;
  sum->inferred += more->inferred;
  if (more->most > sum->most) {
    sum->longest = more->longest;
    sum->most = more->most;
  }
}

typedef struct {
  const SlTrace *trace;
  const SlWaitQuery *query;
  GArray *groups;
  GHashTable *positions; /* Of the present thread's groups, counted from 1. */
  SlPathTimes *times;
  const SlThread **principals;
} Grouping;

static void add_to_group(Grouping *grouping, SlPattern pattern, guint32 path, SlWaitSum sum) {
  const SlWait *wait = sum.longest.wait;
  SlLocality locality =
      grouping->query->by_locality ? sl_wait_locality(grouping->trace, wait) : SL_LOCALITY_UNKNOWN;
  gpointer key = GSIZE_TO_POINTER(((gsize)path * SL_N_PATTERNS + pattern) * SL_N_LOCALITIES + locality);
  guint position = GPOINTER_TO_UINT(g_hash_table_lookup(grouping->positions, key));
  if (position == 0) {
    position =
        g_array_append_vals(grouping->groups, &(SlWaitGroup){pattern, locality, path, wait->thread}, 1)->len;
    g_hash_table_insert(grouping->positions, key, GUINT_TO_POINTER(position));
  }
  sl_wait_sum_merge(&g_array_index(grouping->groups, SlWaitGroup, position - 1).sum, &sum);
}

/* This shows the serial code that leaves threads and GPUs with nothing to do. */
static void group_idleness(Grouping *grouping, SlWaitPart part, gboolean is_further) {
  const SlWait *wait = part.wait;
  const SlThread *partner = &grouping->trace->threads[wait->partner_thread];
  SlPathTimes *times = grouping->times;
  sl_path_times_clear(times);
  if (grouping->principals[partner->index]) {
    sl_path_times_add_helper(times, partner, grouping->principals[partner->index], part.range);
  } else {
    sl_path_times_add(times, SL_ROOT_PATH,
                      sl_range_length(part.range) -
                          sl_range_length(sl_range_intersect(part.range, partner->span)));
    sl_path_times_add_thread(times, partner, part.range, 1);
  }
  guint32 longest = SL_ROOT_PATH;
  for (guint32 i = 0; i < times->n_paths; i++)
    if (times->ticks[times->paths[i]] > times->ticks[longest])
      longest = times->paths[i];
  for (guint32 i = 0; i < times->n_paths; i++) {
    guint32 path = times->paths[i];
    if (times->ticks[path] > 0)
      add_to_group(
          grouping, wait->pattern, path,
          (SlWaitSum){path == longest && !is_further, times->ticks[path], 0, part, times->ticks[path]});
  }
}

static void group_wait(SlWaitPart part, gboolean is_further, gpointer data) {
  Grouping *grouping = data;
  const SlWait *wait = part.wait;
  SlTicks ticks = sl_range_length(part.range);
  SlWaitSum sum = {!wait->is_continuation && !is_further, ticks, wait->is_inferred ? ticks : 0, part, ticks};
  if (sl_pattern_is_idleness(wait->pattern))
    group_idleness(grouping, part, is_further);
  else if (grouping->query->only != SL_PATTERN_WRONG_ORDER)
    add_to_group(grouping, wait->pattern, wait->path, sum);
  if (wait->is_wrong_order)
    add_to_group(grouping, SL_PATTERN_WRONG_ORDER, wait->path, sum);
}

static int compare_groups(gconstpointer left, gconstpointer right) {
  const SlWaitGroup *a = left, *b = right;
  if (a->pattern != b->pattern)
    return SL_COMPARE(a->pattern, b->pattern);
  if (a->locality != b->locality)
    return SL_COMPARE(a->locality, b->locality);
  return a->path != b->path ? SL_COMPARE(a->path, b->path) : SL_COMPARE(a->thread, b->thread);
}

GArray *sl_waits_group(const SlTrace *trace, const SlWaits *waits, const SlWaitQuery *query) {
  g_autoptr(GHashTable) positions = g_hash_table_new(NULL, NULL);
  g_autoptr(SlPathTimes) times = sl_path_times_new(trace);
  g_autofree const SlThread **principals = sl_find_principals(trace);
  Grouping grouping = {trace,     query, g_array_new(FALSE, FALSE, sizeof(SlWaitGroup)),
                       positions, times, principals};
  for (guint32 thread = 0; thread < trace->n_threads; thread++) {
    g_hash_table_remove_all(positions);
    visit_thread(waits, query, &trace->threads[thread], group_wait, &grouping);
  }
  g_array_sort(grouping.groups, compare_groups);
  return grouping.groups;
}

SlTicks sl_waits_by_pattern(const GArray *groups, SlWaitSum *sums) {
  SlTicks total = 0;
  memset(sums, 0, SL_N_PATTERNS * sizeof(SlWaitSum));
  for (guint i = 0; i < groups->len; i++) {
    const SlWaitGroup *group = &g_array_index(groups, SlWaitGroup, i);
    sl_wait_sum_merge(&sums[group->pattern], &group->sum);
    total += group->sum.ticks;
  }
  return total - MIN(sums[SL_PATTERN_LATE_SENDER].ticks, sums[SL_PATTERN_WRONG_ORDER].ticks);
}

typedef struct {
  GArray *parts;
  guint count;
  SlTicks threshold; /* What is no longer than this cannot be among the longest. */
  guint64 n_passing;
} Ranking;

static int compare_lengths(gconstpointer a, gconstpointer b) {
  return SL_COMPARE(sl_range_length(((const SlWaitPart *)b)->range),
                    sl_range_length(((const SlWaitPart *)a)->range));
}

static void keep_longest(Ranking *ranking) {
  g_array_sort(ranking->parts, compare_lengths);
  if (ranking->parts->len <= ranking->count)
    return;
  ranking->threshold = sl_range_length(g_array_index(ranking->parts, SlWaitPart, ranking->count).range);
  g_array_set_size(ranking->parts, ranking->count);
}

static void rank_wait(SlWaitPart part, gboolean is_further, gpointer data) {
  Ranking *ranking = data;
  ranking->n_passing++;
  if (sl_range_length(part.range) > ranking->threshold)
    g_array_append_val(ranking->parts, part);
  if (ranking->parts->len / 2 > ranking->count)
    keep_longest(ranking);
}

GArray *sl_waits_longest(const SlTrace *trace, const SlWaits *waits, const SlWaitQuery *query, guint count,
                         guint64 *n_passing) {
  Ranking ranking = {g_array_new(FALSE, FALSE, sizeof(SlWaitPart)), count};
  for (guint32 thread = 0; thread < trace->n_threads; thread++)
    visit_thread(waits, query, &trace->threads[thread], rank_wait, &ranking);
  keep_longest(&ranking);
  *n_passing = ranking.n_passing;
  return ranking.parts;
}

gboolean sl_process_can_show_waiting(const SlTrace *trace, const SlProcess *process) {
  const SlRecords *records = sl_process_records(process);
  for (guint32 i = 0; i < process->n_threads; i++)
    if (process->threads[i].kind == SL_THREAD_GPU_STREAM ||
        sl_graph_peek(trace)->lines[process->threads[i].index].count > 0)
      return TRUE;
  return records->n_receives + records->n_collectives + records->n_team_members + records->n_lock_holds +
             records->n_thread_events >
         0;
}

gboolean sl_waits_are_measurable(const SlTrace *trace) {
  gboolean are_measurable = FALSE;
  for (guint32 i = 0; i < trace->n_processes && !are_measurable; i++)
    are_measurable = sl_process_can_show_waiting(trace, &trace->processes[i]);
  return are_measurable;
}
