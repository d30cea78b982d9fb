/* What ran where: the run, its threads, call paths, calls and profile. */
#include "analysis/efficiency/capacity.h"
#include "analysis/info/problems.h"
#include "analysis/profile/profiler.h"
#include "analysis/samples/samples.h"
#include "sql/cells.h"

static gboolean fill_run(const SlSqlSource *source, gconstpointer none, SlTable *rows, GError **error) {
  const SlTrace *trace = source->trace;
  SlCapacity capacity = sl_capacity(trace, source->filter);
  sl_sql_add_row(rows, sl_cell_text(trace->name), sl_cell_text(trace->definitions->format),
                 sl_cell_length(trace, sl_filter_range(source->filter)), sl_cell_count(capacity.n_processes),
                 sl_cell_count(capacity.n_threads), sl_cell_count(capacity.n_gpus),
                 sl_cell_seconds(trace, capacity.ticks), sl_cell_count(!trace->lacks_processes));
  return TRUE;
}

const SlSqlTable sl_sql_run = {
    "run",
    N_("The run as a whole"),
    (const SlColumn[]){SL_SQL_COLUMN("name", TEXT),
                       SL_SQL_COLUMN("format", TEXT),
                       SL_SQL_COLUMN("duration_s", SECONDS),
                       SL_SQL_COLUMN("processes", COUNT),
                       SL_SQL_COLUMN("threads", COUNT),
                       SL_SQL_COLUMN("gpus", COUNT),
                       SL_SQL_COLUMN("all_time_s", SECONDS),
                       SL_SQL_COLUMN("all_loaded", COUNT),
                       {NULL}},
    sl_sql_need_nothing,
    .fill = fill_run,
};

static gboolean fill_problems(const SlSqlSource *source, gconstpointer none, SlTable *rows, GError **error) {
  g_autoptr(SlProblems) problems = sl_problems_gather(source->trace, source->job, error);
  for (guint i = 0; problems && i < sl_problems_length(problems); i++) {
    const SlProblem *problem = sl_problems_at(problems, i);
    sl_sql_add_row(rows, sl_cell_text(problem->kind.name), sl_cell_count(problem->count),
                   sl_cell_text(_(problem->kind.description)));
  }
  return problems != NULL;
}

const SlSqlTable sl_sql_problems = {
    "problems",
    N_("Something that was repaired, left out or not matched"),
    (const SlColumn[]){SL_SQL_COLUMN("name", TEXT),
                       SL_SQL_COLUMN("count", COUNT),
                       SL_SQL_COLUMN("description", TEXT),
                       {NULL}},
    sl_sql_need_nothing,
    .fill = fill_problems,
};

static gboolean fill_threads(const SlSqlSource *source, gconstpointer none, SlTable *rows, GError **error) {
  const SlTrace *trace = source->trace;
  for (const SlThread *thread = trace->threads; thread != trace->threads + trace->n_threads; thread++) {
    guint32 node = thread->process->node;
    if (sl_filter_has_thread(source->filter, thread))
      sl_sql_add_row(
          rows, SL_THREAD_CELLS(thread), sl_cell_text(thread->name),
          sl_cell_text(thread->kind == SL_THREAD_CPU          ? "cpu"
                       : thread->kind == SL_THREAD_GPU_STREAM ? "gpu"
                                                              : "labels"),
          sl_cell_text(sl_trace_node_name(trace, node)),
          thread->span.from <= thread->span.to ? sl_cell_moment(trace, thread->span.from) : SL_EMPTY_CELL,
          thread->span.from <= thread->span.to ? sl_cell_moment(trace, thread->span.to) : SL_EMPTY_CELL);
  }
  return TRUE;
}

const SlSqlTable sl_sql_threads = {
    "threads",
    N_("A thread or a GPU stream"),
    (const SlColumn[]){SL_THREAD_COLUMNS,
                       SL_SQL_COLUMN("name", TEXT),
                       SL_SQL_COLUMN("kind", TEXT),
                       SL_SQL_COLUMN("node", TEXT),
                       SL_RANGE_COLUMNS,
                       {NULL}},
    sl_sql_need_nothing,
    .fill = fill_threads,
};

static gboolean fill_callpaths(const SlSqlSource *source, gconstpointer none, SlTable *rows, GError **error) {
  const SlTrace *trace = source->trace;
  for (guint32 path = SL_ROOT_PATH + 1; path < trace->n_paths; path++) {
    const SlRegion *region = sl_trace_path_region(trace, path);
    guint32 parent = trace->paths[path].parent;
    sl_sql_add_row(rows, SL_PATH_CELLS(trace, path), sl_cell_id(parent == SL_ROOT_PATH ? SL_NONE : parent),
                   sl_cell_count(trace->paths[path].depth), sl_cell_text(region->file),
                   sl_cell_id(region->first_line > 0 ? region->first_line : SL_NONE));
  }
  return TRUE;
}

const SlSqlTable sl_sql_callpaths = {
    "callpaths",
    N_("A call path"),
    (const SlColumn[]){SL_PATH_COLUMNS,
                       SL_SQL_COLUMN("parent", ID),
                       SL_SQL_COLUMN("depth", COUNT),
                       SL_SQL_COLUMN("file", TEXT),
                       SL_SQL_COLUMN("line", ID),
                       {NULL}},
    sl_sql_need_calls,
    .fill = fill_callpaths,
};

/* The call at `depth` that was entered before the scan's least end, and is still open then. */
static gboolean find_open_call(SlSqlScan *scan, const SlLane *lane, guint32 depth, SlLaneCall *call) {
  const SlTrace *trace = scan->source->trace;
  SlTicks enter =
      sl_lane_call_extent(lane, trace->paths, sl_lane_seek(lane, scan->least_end) - 1, depth).from;
  /* A path that a worker inherits, or that a sample shows, is open without being a call. */
  for (SlCallWalk walk = sl_call_walk(trace, lane, (SlRange){enter, enter + 1}, SL_NONE);
       sl_call_walk_next(&walk, call);)
    if (trace->paths[call->path].depth == depth && call->range.to >= scan->least_end) {
      scan->index = walk.next;
      return TRUE;
    }
  return FALSE;
}

static gboolean next_in_lane(SlSqlScan *scan, const SlLane *lane, SlLaneCall *call) {
  const SlTrace *trace = scan->source->trace;
  if (sl_sql_begins(scan)) {
    SlRange window = {MAX(scan->starts.from, scan->least_end), scan->starts.to};
    guint64 change = sl_lane_seek(lane, scan->least_end);
    gboolean has_open_calls = scan->least_end > scan->starts.from && change > 0;
    scan->position.walk = sl_call_walk(trace, lane, window, SL_NONE);
    scan->position.slice =
        (SlSlice){0, has_open_calls ? trace->paths[sl_lane_path(lane, change - 1)].depth : 0};
  }
  while (scan->position.slice.first < scan->position.slice.end)
    if (find_open_call(scan, lane, ++scan->position.slice.first, call))
      return TRUE;
  gboolean has_call = sl_call_walk_next(&scan->position.walk, call);
  scan->index = scan->position.walk.next;
  return has_call;
}

static gboolean next_call(SlSqlScan *scan) {
  const SlTrace *trace = scan->source->trace;
  for (; scan->thread && scan->position.part < scan->thread->n_lanes; scan->position.part++) {
    SlLaneCall call;
    if (next_in_lane(scan, &scan->thread->lanes[scan->position.part], &call)) {
      sl_sql_yield(scan, scan->index, call.range.from, SL_THREAD_CELLS(scan->thread),
                   SL_RANGE_CELLS(trace, call.range), sl_cell_length(trace, call.range),
                   SL_PATH_CELLS(trace, call.path), sl_cell_count(trace->paths[call.path].depth));
      return TRUE;
    }
    scan->position.has_begun = FALSE;
  }
  return FALSE;
}

const SlSqlTable sl_sql_calls = {
    "calls",
    N_("One call"),
    (const SlColumn[]){SL_THREAD_COLUMNS,
                       SL_RANGE_COLUMNS,
                       SL_SQL_COLUMN("duration_s", SECONDS),
                       SL_PATH_COLUMNS,
                       SL_SQL_COLUMN("depth", COUNT),
                       {NULL}},
    sl_sql_need_calls,
    .next = next_call,
};

static gboolean fill_profile(const SlSqlSource *source, gconstpointer none, SlTable *rows, GError **error) {
  const SlTrace *trace = source->trace;
  g_autoptr(SlProfiler) profiler = sl_profiler_new(trace, source->filter);
  for (const SlThread *thread = trace->threads; thread != trace->threads + trace->n_threads; thread++) {
    const GArray *entries = sl_profiler_run(profiler, thread, 1);
    for (guint i = 0; i < entries->len; i++) {
      const SlProfileEntry *entry = &g_array_index(entries, SlProfileEntry, i);
      if (entry->path != SL_ROOT_PATH)
        sl_sql_add_row(rows, SL_THREAD_CELLS(thread), SL_PATH_CELLS(trace, entry->path),
                       entry->visits == 0 && sl_trace_is_sampled(trace) ? SL_EMPTY_CELL
                                                                        : sl_cell_count(entry->visits),
                       sl_cell_seconds(trace, (double)entry->exclusive),
                       sl_cell_seconds(trace, (double)entry->inclusive));
    }
  }
  return sl_job_continue(source->job, error);
}

const SlSqlTable sl_sql_profile = {
    "profile",
    N_("The time of one thread in one call path"),
    (const SlColumn[]){SL_THREAD_COLUMNS,
                       SL_PATH_COLUMNS,
                       SL_SQL_COLUMN("visits", COUNT),
                       SL_SQL_COLUMN("exclusive_s", SECONDS),
                       SL_SQL_COLUMN("inclusive_s", SECONDS),
                       {NULL}},
    sl_sql_need_calls,
    .fill = fill_profile,
};
