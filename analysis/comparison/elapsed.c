#include "analysis/comparison/elapsed.h"

#include "analysis/efficiency/capacity.h"
#include "analysis/matching/roles.h"
#include "analysis/profile/profiler.h"
#include "analysis/sync/call-kinds.h"
#include "core/parallel.h"

/* The threads in one state share each moment. */
typedef enum { WORKING, SLEEPING, OUTSIDE, ABSENT, N_STATES } State;

typedef struct {
  guint32 path;
  gboolean is_on_gpu;
  double ticks;
} Share;

typedef struct {
  const SlRun *run;
  guint8 *state_of_region;
  guint8 *is_helper; /* By thread. */
  SlProfiler **profilers;
  GArray **shares; /* Share, by process: added up in their order, equal runs give equal sums. */
  SlJob *job;
} Sharing;

/* One lane, at the stretch that ends at `until`. */
typedef struct {
  SlTicks until;
  const SlThread *thread;
  const SlLane *lane;
  const SlRange *window, *end;
  guint64 next;
  guint32 local_path;
  State state;
  double since; /* On the clock of its state. */
} Cursor;

static State state_in(const Sharing *sharing, const Cursor *cursor) {
  guint32 path = sl_lane_translate(cursor->lane, cursor->local_path);
  if (path == SL_ROOT_PATH)
    return cursor->lane == cursor->thread->lanes ? OUTSIDE : ABSENT;
  return sharing->state_of_region[sharing->run->trace->paths[path].region];
}

static void advance(const Sharing *sharing, Cursor *cursor) {
  const SlLane *lane = cursor->lane;
  SlTicks now = cursor->until;
  SlRange window = {0};
  for (; cursor->window != cursor->end; cursor->window++) {
    window = sl_range_intersect(*cursor->window, cursor->thread->span);
    if (window.to > MAX(now, window.from))
      break;
  }
  if (cursor->window == cursor->end || now < window.from) {
    cursor->state = ABSENT;
    cursor->until = cursor->window == cursor->end ? G_MAXINT64 : window.from;
    return;
  }
  if (now == window.from)
    cursor->next = sl_lane_seek(lane, now);
  while (cursor->next < lane->n_changes && sl_lane_time(lane, cursor->next) <= now)
    cursor->next++;
  cursor->local_path = cursor->next > 0 ? sl_lane_state(lane, cursor->next - 1) >> 1 : SL_ROOT_PATH;
  cursor->state = state_in(sharing, cursor);
  cursor->until =
      cursor->next < lane->n_changes ? MIN(sl_lane_time(lane, cursor->next), window.to) : window.to;
}

static void sink_first(Cursor **heap, guint count) {
  Cursor *sinking = heap[0];
  guint hole = 0;
  for (guint child = 1; child < count; hole = child, child = 2 * hole + 1) {
    child += child + 1 < count && heap[child + 1]->until < heap[child]->until;
    if (heap[child]->until >= sinking->until)
      break;
    heap[hole] = heap[child];
  }
  heap[hole] = sinking;
}

/* Each state has a clock that runs the slower, the more threads are in it. */
static void sweep(const Sharing *sharing, GArray *cursors, double *ticks) {
  enum { STEPS_BETWEEN_CHECKS = 1 << 16 };
  g_autofree Cursor **heap = g_new(Cursor *, cursors->len);
  for (guint i = 0; i < cursors->len; i++)
    heap[i] = &g_array_index(cursors, Cursor, i);
  guint counts[N_STATES] = {[ABSENT] = cursors->len};
  double clocks[N_STATES] = {0};
  SlTicks now = heap[0]->until;
  for (guint steps = 1; heap[0]->until < G_MAXINT64; steps++) {
    Cursor *cursor = heap[0];
    for (State state = WORKING; state <= SLEEPING; state++)
      clocks[state] += counts[state] > 0 ? (double)(cursor->until - now) / counts[state] : 0;
    if (counts[WORKING] == 0 && counts[OUTSIDE] > 0)
      ticks[SL_ROOT_PATH] += (double)(cursor->until - now);
    now = cursor->until;
    ticks[cursor->local_path] += clocks[cursor->state] - cursor->since;
    counts[cursor->state]--;
    advance(sharing, cursor);
    counts[cursor->state]++;
    cursor->since = clocks[cursor->state];
    sink_first(heap, cursors->len);
    if (steps % STEPS_BETWEEN_CHECKS == 0 && sl_job_is_cancelled(sharing->job))
      return;
  }
}

static void add_shared(const Sharing *sharing, const SlProcess *process, GArray *cursors) {
  g_autofree double *ticks = g_new0(double, process->n_local_paths + 1);
  sweep(sharing, cursors, ticks);
  for (guint32 local = 0; local < process->n_local_paths; local++)
    if (ticks[local] > 0)
      g_array_append_vals(sharing->shares[process->index],
                          &(Share){sl_process_path(process, local), FALSE, ticks[local]}, 1);
}

/* Returns its time outside any call. */
static SlTicks add_in_full(const Sharing *sharing, const SlThread *thread, guint worker) {
  if (!sharing->profilers[worker])
    sharing->profilers[worker] = sl_profiler_new(sharing->run->trace, sharing->run->filter);
  SlTicks outside = sl_profiler_outside(sharing->profilers[worker]);
  const GArray *entries = sl_profiler_run(sharing->profilers[worker], thread, 1);
  for (guint i = 0; i < entries->len; i++) {
    const SlProfileEntry *entry = &g_array_index(entries, SlProfileEntry, i);
    Share share = {entry->path, thread->kind == SL_THREAD_GPU_STREAM, (double)entry->exclusive};
    g_array_append_val(sharing->shares[thread->process->index], share);
  }
  return sl_profiler_outside(sharing->profilers[worker]) - outside;
}

static void share_process(guint index, guint worker, gpointer data) {
  const Sharing *sharing = data;
  const SlProcess *process = &sharing->run->trace->processes[index];
  g_autoptr(GArray) cursors = g_array_new(FALSE, FALSE, sizeof(Cursor));
  sharing->shares[index] = g_array_new(FALSE, FALSE, sizeof(Share));
  for (const SlThread *thread = process->threads; thread != process->threads + process->n_threads; thread++) {
    guint n_windows = 0;
    const SlRange *windows = sl_filter_windows(sharing->run->filter, thread, &n_windows);
    if (n_windows > 0 && (thread->kind == SL_THREAD_GPU_STREAM || sharing->is_helper[thread->index]))
      add_in_full(sharing, thread, worker);
    else
      for (guint32 lane = 0; n_windows > 0 && lane < thread->n_lanes; lane++)
        g_array_append_vals(cursors,
                            &(Cursor){sharing->run->trace->span.from, thread, &thread->lanes[lane], windows,
                                      windows + n_windows, .state = ABSENT},
                            1);
  }
  if (cursors->len > 1) {
    add_shared(sharing, process, cursors);
  } else if (cursors->len == 1) {
    SlTicks outside = add_in_full(sharing, g_array_index(cursors, Cursor, 0).thread, worker);
    g_array_append_vals(sharing->shares[index], &(Share){SL_ROOT_PATH, FALSE, (double)outside}, 1);
  }
}

static guint8 *find_states(const SlDefinitions *definitions) {
  guint8 *states = g_new(guint8, definitions->regions->len + 1);
  for (guint32 id = 0; id < definitions->regions->len; id++) {
    const SlCallKind *kind = &sl_call_kinds[sl_call_kind_of(sl_definitions_region(definitions, id))];
    states[id] = kind->needs & (SL_GIVES_SIGNAL | SL_GIVES_THREAD_END) ? SLEEPING : WORKING;
  }
  return states;
}

static guint8 *find_helpers(const SlTrace *trace) {
  guint8 *is_helper = sl_find_bystanders(trace);
  g_autofree const SlThread **principals = sl_find_principals(trace);
  for (guint32 i = 0; i < trace->n_threads; i++)
    is_helper[i] |= principals[i] != NULL;
  return is_helper;
}

static double *take_means(const SlRun *run, GArray *const *shares) {
  const SlTrace *trace = run->trace;
  guint32 n_hosts = 0, n_gpus = sl_capacity(trace, run->filter).n_gpus;
  for (guint32 i = 0; i < trace->n_processes; i++) {
    gboolean is_host = FALSE;
    for (guint j = 0; j < shares[i]->len && !is_host; j++)
      is_host = !g_array_index(shares[i], Share, j).is_on_gpu;
    n_hosts += (guint32)is_host;
  }
  double *seconds = g_new0(double, trace->n_paths);
  for (guint32 i = 0; i < trace->n_processes; i++)
    for (guint j = 0; j < shares[i]->len; j++) {
      const Share *share = &g_array_index(shares[i], Share, j);
      seconds[share->path] +=
          share->ticks * sl_trace_seconds(trace, 1) / (share->is_on_gpu ? n_gpus : n_hosts);
    }
  return seconds;
}

double *sl_elapsed_by_path(const SlRun *run, SlJob *job, GError **error) {
  const SlTrace *trace = run->trace;
  g_autofree guint8 *states = find_states(trace->definitions), *is_helper = find_helpers(trace);
  g_autofree SlProfiler **profilers = g_new0(SlProfiler *, sl_worker_count());
  g_autofree GArray **shares = g_new0(GArray *, trace->n_processes);
  Sharing sharing = {run, states, is_helper, profilers, shares, job};
  double *seconds = sl_parallel_for(trace->n_processes, share_process, &sharing, job, error)
                        ? take_means(run, shares)
                        : NULL;
  for (guint i = 0; i < sl_worker_count(); i++)
    g_clear_pointer(&profilers[i], sl_profiler_free);
  for (guint32 i = 0; i < trace->n_processes; i++)
    g_clear_pointer(&shares[i], g_array_unref);
  return seconds;
}
