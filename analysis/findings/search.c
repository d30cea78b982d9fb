#include "analysis/findings/search.h"

#include "analysis/iterations/iterations.h"
#include "analysis/replay/work-clock.h"
#include "analysis/waits/waits.h"

typedef struct {
  const SlTrace *trace;
  const SlFilter *filter;
  const SlWaits *waits;
  const double *thresholds;
  double *ticks[SL_N_HYPOTHESES]; /* Inclusive, by path. The three roots add up to all the time. */
  GArray *tests;
  GArray *leaves; /* guint32: tests that hold, where none for a callee does. */
} Search;

static SlHypothesis hypothesis_of(SlActivity activity) {
  return activity == SL_ACTIVITY_IO         ? SL_HYPOTHESIS_IO
         : sl_activity_is_runtime(activity) ? SL_HYPOTHESIS_WAITING
                                            : SL_HYPOTHESIS_COMPUTING;
}

/* Adds the thread's exclusive time within `window` to `totals`, at the index that `states` gives a path in
 * place of its id. Index 0 is scratch. Time outside calls goes to `outside`, by hypothesis: a thread computes
 * there unless it is known to be idle. */
static void add_window(const Search *search, const SlThread *thread, const guint32 *states, SlRange window,
                       SlPathTotal *totals, double *outside) {
  window = sl_range_intersect(window, thread->span);
  if (sl_range_length(window) == 0)
    return;
  SlTicks uncalled = sl_range_length(window), idle = 0;
  for (guint32 i = 0; i < thread->n_lanes; i++) {
    SlLane lane = thread->lanes[i];
    lane.states = states;
    totals[SL_ROOT_PATH].ticks = 0;
    sl_lane_add_profile(&lane, window, totals);
    if (i == 0 && lane.n_changes > 0)
      uncalled -= sl_range_length(sl_range_intersect(window, (SlRange){sl_lane_time(&lane, 0), lane.end})) -
                  totals[SL_ROOT_PATH].ticks;
  }
  gboolean can_idle = thread->number > 0 || thread->kind == SL_THREAD_GPU_STREAM;
  SlWaitRun run = can_idle ? sl_waits_overlapping(search->waits, thread, window) : (SlWaitRun){0};
  for (const SlWait *wait = run.first; wait != run.end; wait++)
    idle +=
        sl_pattern_is_idleness(wait->pattern) ? sl_range_length(sl_range_intersect(wait->range, window)) : 0;
  outside[SL_HYPOTHESIS_WAITING] += (double)idle;
  if (thread->kind == SL_THREAD_CPU)
    outside[SL_HYPOTHESIS_COMPUTING] += (double)MAX(uncalled - idle, 0);
}

static void add_process(const Search *search, const SlProcess *process, const guint32 *states,
                        SlPathTotal *totals, double *outside) {
  for (const SlThread *thread = process->threads; thread != process->threads + process->n_threads; thread++) {
    guint n_windows = 0;
    const SlRange *windows = sl_filter_windows(search->filter, thread, &n_windows);
    for (guint i = 0; i < n_windows; i++)
      add_window(search, thread, states, windows[i], totals, outside);
  }
}

static void measure_paths(Search *search) {
  const SlTrace *trace = search->trace;
  g_autofree SlPathTotal *totals = g_new0(SlPathTotal, trace->n_paths);
  double outside[SL_N_HYPOTHESES] = {0};
  for (guint32 i = 0; i < trace->n_processes; i++)
    add_process(search, &trace->processes[i], trace->processes[i].states, totals, outside);
  for (guint32 path = 1; path < trace->n_paths; path++)
    search->ticks[hypothesis_of(sl_trace_path_activity(trace, path))][path] = (double)totals[path].ticks;
  for (guint i = 0; i < SL_N_HYPOTHESES; i++) {
    search->ticks[i][SL_ROOT_PATH] = outside[i];
    for (guint32 path = trace->n_paths - 1; path > SL_ROOT_PATH; path--)
      search->ticks[i][trace->paths[path].parent] += search->ticks[i][path];
  }
}

/* `test` has its ticks. TRUE if it holds. */
static gboolean add_test(Search *search, SlSearchTest test, double whole) {
  if (whole == 0)
    return FALSE;
  test.share = test.ticks / whole;
  test.holds = test.share >= search->thresholds[test.hypothesis];
  g_array_append_val(search->tests, test);
  return test.holds;
}

/* A caller's id is below those of its callees, so one pass refines all the way down. */
static void search_paths(Search *search, SlHypothesis hypothesis) {
  const SlTrace *trace = search->trace;
  double whole = 0;
  for (guint i = 0; i < SL_N_HYPOTHESES; i++)
    whole += search->ticks[i][SL_ROOT_PATH];
  g_autofree guint32 *true_tests = g_new(guint32, trace->n_paths);
  g_autofree gboolean *is_refined = g_new0(gboolean, trace->n_paths);
  for (guint32 path = SL_ROOT_PATH; path < trace->n_paths; path++) {
    guint32 parent = path == SL_ROOT_PATH ? SL_NONE : true_tests[trace->paths[path].parent];
    gboolean is_tested = path == SL_ROOT_PATH || (parent != SL_NONE && search->ticks[hypothesis][path] > 0);
    gboolean holds =
        is_tested && add_test(search,
                              (SlSearchTest){hypothesis, path, SL_NONE, SL_NONE, .parent = parent,
                                             .ticks = search->ticks[hypothesis][path]},
                              whole);
    true_tests[path] = holds ? search->tests->len - 1 : SL_NONE;
    if (holds && path != SL_ROOT_PATH)
      is_refined[trace->paths[path].parent] = TRUE;
  }
  for (guint32 path = SL_ROOT_PATH; path < trace->n_paths; path++)
    if (true_tests[path] != SL_NONE && !is_refined[path])
      g_array_append_val(search->leaves, true_tests[path]);
}

/* To refine by process and by cluster, only the leaves' times matter. So each path is put into one of a few
 * bins: after the scratch bin, one for each leaf, then one for the rest of each hypothesis. */
typedef struct {
  Search *search;
  guint32 n_bins;
  guint32 *bin_of_path;
} Bins;

static const SlSearchTest *leaf_test(const Search *search, guint leaf) {
  return &g_array_index(search->tests, SlSearchTest, g_array_index(search->leaves, guint32, leaf));
}

static guint32 *assign_bins(const Search *search) {
  const SlTrace *trace = search->trace;
  guint32 *bin_of_path = g_new0(guint32, trace->n_paths);
  for (SlHypothesis hypothesis = 0; hypothesis < SL_N_HYPOTHESES; hypothesis++) {
    g_autofree guint32 *above = g_new0(guint32, trace->n_paths);
    for (guint leaf = 0; leaf < search->leaves->len; leaf++)
      if (leaf_test(search, leaf)->hypothesis == hypothesis)
        above[leaf_test(search, leaf)->path] = 1 + leaf;
    for (guint32 path = 1; path < trace->n_paths; path++) {
      above[path] = above[path] ? above[path] : above[trace->paths[path].parent];
      if (hypothesis_of(sl_trace_path_activity(trace, path)) == hypothesis)
        bin_of_path[path] = above[path] ? above[path] : 1 + search->leaves->len + hypothesis;
    }
  }
  return bin_of_path;
}

static guint32 *states_of_bins(const Bins *bins, const SlProcess *process) {
  guint32 *states = g_new(guint32, 2 * (gsize)process->n_local_paths);
  for (gsize i = 0; i < 2 * (gsize)process->n_local_paths; i++)
    states[i] = bins->bin_of_path[process->states[i] >> 1] << 1;
  return states;
}

static void refine_leaves(const Bins *bins, const SlPathTotal *totals, const double *outside, guint32 process,
                          guint32 cluster) {
  Search *search = bins->search;
  double whole = 0;
  for (guint32 bin = 1; bin < bins->n_bins; bin++)
    whole += (double)totals[bin].ticks;
  for (guint i = 0; i < SL_N_HYPOTHESES; i++)
    whole += outside[i];
  for (guint i = 0; i < search->leaves->len; i++) {
    const SlSearchTest *leaf = leaf_test(search, i);
    double ticks = (double)totals[1 + i].ticks + (leaf->path == SL_ROOT_PATH ? outside[leaf->hypothesis] : 0);
    add_test(search,
             (SlSearchTest){leaf->hypothesis, leaf->path, process, cluster,
                            .parent = g_array_index(search->leaves, guint32, i), .ticks = ticks},
             whole);
  }
}

static void search_processes(const Bins *bins, SlJob *job) {
  const SlTrace *trace = bins->search->trace;
  for (guint32 i = 0; trace->n_processes > 1 && i < trace->n_processes && !sl_job_is_cancelled(job); i++) {
    g_autofree guint32 *states = states_of_bins(bins, &trace->processes[i]);
    g_autofree SlPathTotal *totals = g_new0(SlPathTotal, bins->n_bins);
    double outside[SL_N_HYPOTHESES] = {0};
    add_process(bins->search, &trace->processes[i], states, totals, outside);
    refine_leaves(bins, totals, outside, i, SL_NONE);
  }
}

/* `totals` and `outside` have a row for each cluster. */
static void add_iterations(const Bins *bins, const SlIterations *iterations, const SlThread *thread,
                           const guint32 *states, SlPathTotal *totals, double *outside) {
  const SlLoopRow *row = &iterations->loop->rows[thread->process->index];
  const guint32 *clusters = iterations->rows[thread->process->index].clusters;
  guint n_windows = 0;
  const SlRange *windows = sl_filter_windows(bins->search->filter, thread, &n_windows);
  for (guint w = 0; w < n_windows; w++) {
    SlRange window = sl_range_intersect(windows[w], thread->span);
    for (guint32 i = sl_loop_row_seek(row, window.from); i < row->count && row->ranges[i].from < window.to;
         i++)
      add_window(bins->search, thread, states, sl_range_intersect(window, row->ranges[i]),
                 totals + (gsize)clusters[i] * bins->n_bins, outside + (gsize)clusters[i] * SL_N_HYPOTHESES);
  }
}

static void search_clusters(const Bins *bins, SlJob *job) {
  const SlTrace *trace = bins->search->trace;
  const SlIterations *iterations = sl_iterations_get(trace, NULL, job, NULL);
  if (!iterations || iterations->n_clusters < 2)
    return;
  g_autofree SlPathTotal *totals = g_new0(SlPathTotal, (gsize)iterations->n_clusters * bins->n_bins);
  g_autofree double *outside = g_new0(double, (gsize)iterations->n_clusters *SL_N_HYPOTHESES);
  for (guint32 i = 0; i < trace->n_processes && !sl_job_is_cancelled(job); i++) {
    const SlProcess *process = &trace->processes[i];
    g_autofree guint32 *states = states_of_bins(bins, process);
    for (guint32 thread = 0; thread < process->n_threads; thread++)
      add_iterations(bins, iterations, &process->threads[thread], states, totals, outside);
  }
  for (gsize i = 0; i < iterations->n_clusters; i++)
    refine_leaves(bins, totals + i * bins->n_bins, outside + i * SL_N_HYPOTHESES, SL_NONE, (guint32)i);
}

GArray *sl_guided_search(const SlTrace *trace, const SlFilter *filter, const double *thresholds, SlJob *job,
                         GError **error) {
  const SlWaits *waits = sl_waits_get(trace, job, error);
  if (!waits)
    return NULL;
  g_autoptr(GArray) tests = g_array_new(FALSE, FALSE, sizeof(SlSearchTest)),
                    leaves = g_array_new(FALSE, FALSE, sizeof(guint32));
  g_autofree double *room = g_new0(double, (gsize)SL_N_HYPOTHESES * trace->n_paths);
  Search search = {trace, filter, waits, thresholds, .tests = tests, .leaves = leaves};
  for (gsize i = 0; i < SL_N_HYPOTHESES; i++)
    search.ticks[i] = room + i * trace->n_paths;

  measure_paths(&search);
  for (SlHypothesis hypothesis = 0; hypothesis < SL_N_HYPOTHESES; hypothesis++)
    search_paths(&search, hypothesis);
  g_autofree guint32 *bin_of_path = assign_bins(&search);
  Bins bins = {&search, 1 + leaves->len + SL_N_HYPOTHESES, bin_of_path};
  search_processes(&bins, job);
  search_clusters(&bins, job);
  return sl_job_continue(job, error) ? g_steal_pointer(&tests) : NULL;
}
