#include "analysis/comparison/comparison.h"

#include "analysis/comparison/elapsed.h"
#include "analysis/efficiency/capacity.h"
#include "analysis/profile/profile.h"
#include "analysis/waits/summary.h"
#include "core/error.h"
#include "core/i18n.h"

#include <math.h>

typedef struct {
  SlComparisonKey key;
  GHashTable *names;  /* A region's name to its number. */
  SlCallTree *tree;   /* Of both runs, over those numbers. */
  GHashTable *places; /* Pattern and joint path to one more than the index in `changes`. */
  GArray *changes;
} Comparison;

/* For each path of the trace, what it is compared as. */
static guint32 *join_paths(const Comparison *comparison, const SlTrace *trace) {
  guint32 *joint = g_new0(guint32, trace->n_paths);
  for (guint32 path = 1; path < trace->n_paths && comparison->key != SL_COMPARE_PATTERNS; path++) {
    gpointer name = (gpointer)sl_trace_path_region(trace, path)->name;
    if (!g_hash_table_contains(comparison->names, name))
      g_hash_table_insert(comparison->names, name, GUINT_TO_POINTER(g_hash_table_size(comparison->names)));
    guint32 parent = comparison->key == SL_COMPARE_REGIONS ? SL_ROOT_PATH : joint[trace->paths[path].parent];
    joint[path] = sl_call_tree_child(comparison->tree, parent,
                                     GPOINTER_TO_UINT(g_hash_table_lookup(comparison->names, name)));
  }
  return joint;
}

static guint32 index_of(const Comparison *comparison, SlPattern pattern, guint32 joint_path) {
  gpointer key = GSIZE_TO_POINTER((gsize)joint_path * (SL_N_PATTERNS + 1) + pattern);
  guint place = GPOINTER_TO_UINT(g_hash_table_lookup(comparison->places, key));
  if (place == 0) {
    SlChangeBetweenRuns blank = {pattern, {SL_NONE, SL_NONE}, .parent = SL_NONE};
    place = g_array_append_val(comparison->changes, blank)->len;
    g_hash_table_insert(comparison->places, key, GUINT_TO_POINTER(place));
  }
  return place - 1;
}

/* One run, as it is added. */
typedef struct {
  const SlRun *run;
  guint index;
  const guint32 *joint;
  const SlProfile *profile;
  const double *elapsed;
} Side;

static SlChangeBetweenRuns *add(const Comparison *comparison, const Side *side, SlPattern pattern,
                                guint32 path, double seconds, SlPathTotal total) {
  guint32 index = index_of(comparison, pattern, side->joint[path]);
  SlChangeBetweenRuns *change = &g_array_index(comparison->changes, SlChangeBetweenRuns, index);
  if (comparison->key != SL_COMPARE_PATTERNS)
    change->paths[side->index] = MIN(path, change->paths[side->index]);
  change->seconds[side->index] += seconds;
  change->sums[side->index] += sl_trace_seconds(side->run->trace, total.ticks);
  change->counts[side->index] += total.visits;
  return change;
}

/* A wait weighs as the call that holds it. Idleness lies in no call, and is a mean over threads or GPUs. */
static double elapsed_of_wait(const Side *side, const SlCapacity *capacity, const SlWaitGroup *group) {
  double seconds = sl_trace_seconds(side->run->trace, group->sum.ticks);
  SlTicks in_call = side->profile->rows[group->path].exclusive;
  if (!sl_pattern_is_idleness(group->pattern) && in_call > 0)
    return side->elapsed[group->path] * (double)group->sum.ticks / (double)in_call;
  return seconds / (side->run->trace->threads[group->thread].kind == SL_THREAD_GPU_STREAM
                        ? capacity->n_gpus
                        : capacity->n_threads);
}

static gboolean add_waits(const Comparison *comparison, const Side *side, SlJob *job, GError **error) {
  const SlTrace *trace = side->run->trace;
  const SlWaits *waits = sl_waits_get(trace, job, error);
  if (!waits)
    return FALSE;
  if (!sl_waits_are_measurable(trace))
    return sl_fail(error, SL_ERROR_NOT_MEASURABLE,
                   _("%s records nothing that waiting could be found from, so waiting cannot be compared."),
                   trace->name);
  SlCapacity capacity = sl_capacity(trace, side->run->filter);
  g_autoptr(GArray) groups = sl_waits_group(trace, waits, &(SlWaitQuery){side->run->filter, SL_N_PATTERNS});
  for (guint i = 0; i < groups->len; i++) {
    const SlWaitGroup *group = &g_array_index(groups, SlWaitGroup, i);
    add(comparison, side, group->pattern, group->path, elapsed_of_wait(side, &capacity, group),
        (SlPathTotal){group->sum.ticks, group->sum.count});
  }
  return TRUE;
}

static void add_calls(const Comparison *comparison, const Side *side) {
  const SlProfile *profile = side->profile;
  for (guint32 path = 1; path < profile->n_rows; path++) {
    const SlProfileRow *row = &profile->rows[path];
    if (row->n_processes == 0)
      continue;
    guint32 caller = side->run->trace->paths[path].parent;
    guint32 parent = comparison->key == SL_COMPARE_TREE && caller != SL_ROOT_PATH
                         ? index_of(comparison, SL_N_PATTERNS, side->joint[caller])
                         : SL_NONE;
    add(comparison, side, SL_N_PATTERNS, path, side->elapsed[path],
        (SlPathTotal){row->exclusive, row->visits})
        ->parent = parent;
  }
  if (side->elapsed[SL_ROOT_PATH] > 0)
    add(comparison, side, SL_N_PATTERNS, SL_ROOT_PATH, side->elapsed[SL_ROOT_PATH], (SlPathTotal){0});
}

static gboolean add_run(const Comparison *comparison, const SlRun *run, guint index, SlJob *job,
                        GError **error) {
  g_autoptr(SlProfile) profile = sl_profile_new(run->trace, run->filter, SL_PROFILE_BY_PATH, job, error);
  g_autofree double *elapsed = profile ? sl_elapsed_by_path(run, job, error) : NULL;
  if (!elapsed)
    return FALSE;
  g_autofree guint32 *joint = join_paths(comparison, run->trace);
  Side side = {run, index, joint, profile, elapsed};
  if (comparison->key == SL_COMPARE_WAITS || comparison->key == SL_COMPARE_PATTERNS)
    return add_waits(comparison, &side, job, error);
  add_calls(comparison, &side);
  return TRUE;
}

static void add_to_callers(GArray *changes) {
  SlChangeBetweenRuns *all = (SlChangeBetweenRuns *)changes->data;
  for (guint i = changes->len; i-- > 0;)
    for (guint side = 0; side < 2 && all[i].parent != SL_NONE; side++) {
      all[all[i].parent].seconds[side] += all[i].seconds[side];
      all[all[i].parent].sums[side] += all[i].sums[side];
    }
}

int sl_compare_by_change(gconstpointer a, gconstpointer b) {
  const SlChangeBetweenRuns *first = a, *second = b;
  return SL_COMPARE(fabs(second->seconds[1] - second->seconds[0]),
                    fabs(first->seconds[1] - first->seconds[0]));
}

GArray *sl_compare_runs(const SlRun runs[2], SlComparisonKey key, SlJob *job, GError **error) {
  g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
  g_autoptr(GHashTable) places = g_hash_table_new(NULL, NULL);
  g_autoptr(SlCallTree) tree = sl_call_tree_new();
  g_autoptr(GArray) changes = g_array_new(FALSE, FALSE, sizeof(SlChangeBetweenRuns));
  Comparison comparison = {key, names, tree, places, changes};
  if (!add_run(&comparison, &runs[0], 0, job, error) || !add_run(&comparison, &runs[1], 1, job, error))
    return NULL;
  if (key == SL_COMPARE_TREE)
    add_to_callers(changes);
  else
    g_array_sort(changes, sl_compare_by_change);
  return g_steal_pointer(&changes);
}

gboolean sl_compare_region(const SlRun runs[2], const char *name, double seconds[2], SlJob *job,
                           GError **error) {
  g_autoptr(GArray) tree = sl_compare_runs(runs, SL_COMPARE_TREE, job, error);
  if (!tree)
    return FALSE;
  seconds[0] = seconds[1] = NAN;
  g_autofree gboolean *is_within = g_new0(gboolean, tree->len);
  for (guint i = 0; i < tree->len; i++) {
    const SlChangeBetweenRuns *node = &g_array_index(tree, SlChangeBetweenRuns, i);
    is_within[i] = node->parent != SL_NONE && is_within[node->parent];
    gboolean is_counted_above = is_within[i];
    for (guint side = 0; side < 2 && !is_counted_above; side++) {
      guint32 path = node->paths[side];
      if (path == SL_NONE || path == SL_ROOT_PATH ||
          !g_str_equal(sl_trace_path_region(runs[side].trace, path)->name, name))
        continue;
      is_within[i] = TRUE;
      seconds[side] = (isnan(seconds[side]) ? 0 : seconds[side]) + node->seconds[side];
    }
  }
  return TRUE;
}

gboolean sl_compare_waiting(const SlRun runs[2], SlPattern pattern, double seconds[2], SlJob *job,
                            GError **error) {
  g_autoptr(GArray) changes = sl_compare_runs(runs, SL_COMPARE_PATTERNS, job, error);
  seconds[0] = seconds[1] = 0;
  for (guint i = 0; changes && i < changes->len; i++) {
    const SlChangeBetweenRuns *change = &g_array_index(changes, SlChangeBetweenRuns, i);
    if (pattern == SL_N_PATTERNS ? sl_pattern_is_idleness(change->pattern) : change->pattern != pattern)
      continue;
    seconds[0] += change->seconds[0];
    seconds[1] += change->seconds[1];
  }
  return changes != NULL;
}
