/* Goes backwards along the edges that were waited for, on threads and streams alike. */
#include "analysis/causes/critical-path.h"

#include "analysis/matching/roles.h"
#include "analysis/matching/threads.h"
#include "analysis/samples/samples.h"
#include "analysis/sync/gates.h"
#include "core/error.h"
#include "core/i18n.h"

typedef struct {
  const SlTrace *trace;
  const SlGraph *graph;
  GArray *segments;
  const SlThread *thread; /* NULL at the end. */
  SlTicks time;
  const SlThread **main_threads; /* For each process, once it has been asked for. */
  SlTicks *last_visits;          /* For each thread. To come back at the same time is a circle. */
} Walk;

static void walk_back_to(Walk *walk, SlTicks time) {
  SlRange range = {time, walk->time};
  walk->time = MIN(walk->time, time);
  if (sl_range_length(range) == 0)
    return;
  SlPathSegment *later =
      walk->segments->len > 0 ? &g_array_index(walk->segments, SlPathSegment, walk->segments->len - 1) : NULL;
  if (later && later->thread == walk->thread->index && later->range.from == range.to)
    later->range.from = range.from;
  else
    g_array_append_vals(walk->segments, &(SlPathSegment){range, walk->thread->index}, 1);
}

/* The thread's last stretch of being held up that begins before the present time. */
static gboolean find_hold(const Walk *walk, SlHold *found) {
  const SlGraphLine *line = &walk->graph->lines[walk->thread->index];
  guint32 end = SL_FIRST_WHERE(i, 0, line->count, line->edges[i].end.time > walk->time);
  for (SlSlice gate = {end < line->count ? sl_gate_from(line, end).end : end}; gate.first > 0;) {
    gate = sl_gate_until(line, gate.first);
    SlHold holds[SL_MOST_HOLDS];
    for (guint i = sl_gate_holds(line, gate, SL_EDGE_ONLY_SEEN, holds); i-- > 0;)
      if (holds[i].range.from < walk->time) {
        *found = holds[i];
        return TRUE;
      }
  }
  return FALSE;
}

/* A thread whose creation is not recorded was made by the main thread. */
static void leave_at_start(Walk *walk) {
  walk_back_to(walk, walk->thread->span.from);
  const SlThread **known = &walk->main_threads[walk->thread->process->index];
  const SlThread *host = *known =
      *known ? *known : sl_process_main_thread(walk->trace, walk->thread->process);
  walk->thread = host && host->span.from < walk->time ? host : NULL;
}

static void step(Walk *walk) {
  gboolean is_circle = walk->last_visits[walk->thread->index] == walk->time;
  walk->last_visits[walk->thread->index] = walk->time;
  SlHold hold;
  if (!find_hold(walk, &hold) || (is_circle && hold.range.from == SL_NO_TIME)) {
    leave_at_start(walk);
  } else if (is_circle) {
    walk_back_to(walk, hold.range.from);
  } else {
    walk_back_to(walk, hold.range.to);
    walk->thread = &walk->trace->threads[sl_edge_origin(walk->graph, hold.edge).line];
  }
}

static const SlThread *find_last_thread(const SlTrace *trace, const SlMatching *matching) {
  if (matching->last_finalize.process != SL_NONE)
    return sl_call_thread(&trace->processes[matching->last_finalize.process], matching->last_finalize.index);
  const SlThread *last = NULL;
  g_autofree guint8 *is_bystander = sl_find_bystanders(trace);
  for (const SlThread *thread = trace->threads; thread != trace->threads + trace->n_threads; thread++)
    if ((!last || thread->span.to > last->span.to) && !is_bystander[thread->index] &&
        sl_thread_runs_program(trace, thread))
      last = thread;
  return last;
}

static void free_path(gpointer data) {
  g_array_unref(((SlCriticalPath *)data)->segments);
  g_free(data);
}

static gpointer compute_path(const SlTrace *trace, const char *variant, SlJob *job, GError **error) {
  const SlGraph *graph = sl_graph_get(trace, job, error);
  if (!graph)
    return NULL;
  g_autofree SlTicks *last_visits = g_new(SlTicks, trace->n_threads + 1);
  for (guint32 i = 0; i < trace->n_threads; i++)
    last_visits[i] = SL_NO_TIME;
  g_autoptr(GArray) backwards = g_array_new(FALSE, FALSE, sizeof(SlPathSegment));
  g_autofree const SlThread **main_threads = g_new0(const SlThread *, trace->n_processes + 1);
  Walk walk = {trace, graph,        backwards,  find_last_thread(trace, sl_matching_peek(trace)),
               0,     main_threads, last_visits};
  for (walk.time = walk.thread ? walk.thread->span.to : 0; walk.thread; step(&walk))
    if (!sl_job_continue(job, error))
      return NULL;
  SlCriticalPath *path = g_new(SlCriticalPath, 1);
  path->segments = g_array_sized_new(FALSE, FALSE, sizeof(SlPathSegment), backwards->len);
  for (guint i = backwards->len; i-- > 0;)
    g_array_append_val(path->segments, g_array_index(backwards, SlPathSegment, i));
  return path;
}

const SlCriticalPath *sl_critical_path_get(const SlTrace *trace, SlJob *job, GError **error) {
  static const SlAnalysis analysis = {compute_path, free_path};
  if (trace->lacks_processes) {
    g_set_error_literal(
        error, SL_ERROR, SL_ERROR_NOT_MEASURABLE,
        _("Only some of the processes are loaded, and the critical path may run through the others."));
    return NULL;
  }
  return sl_require_dependencies(trace, error) ? sl_trace_analyse(trace, &analysis, NULL, job, error) : NULL;
}

SlSlice sl_critical_path_within(const SlCriticalPath *path, SlRange range) {
  const SlPathSegment *segments = (const SlPathSegment *)path->segments->data;
  guint32 first = SL_FIRST_WHERE(i, 0, path->segments->len, segments[i].range.to > range.from);
  return (SlSlice){first, SL_FIRST_WHERE(i, first, path->segments->len, segments[i].range.from >= range.to)};
}
