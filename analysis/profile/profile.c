#include "analysis/profile/profile.h"

#include "analysis/profile/profiler.h"
#include "core/parallel.h"

#include <math.h>

typedef struct {
  SlProfiler *profiler;
  SlProfileRow *rows;
  SlProfileRow *of_process; /* All zero between processes. */
} Worker;

typedef struct {
  const SlTrace *trace;
  const SlFilter *filter;
  SlProfile *profile;
  const guint8 *is_recursive;
  Worker *workers;
} Run;

/* Marks the paths whose region is also one of their callers, in one walk of the tree. */
static guint8 *find_recursive_paths(const SlTrace *trace) {
  const SlPath *paths = trace->paths;
  guint8 *is_recursive = g_new0(guint8, trace->n_paths);
  g_autofree guint32 *next_child = g_new0(guint32, trace->n_paths);
  g_autofree guint32 *sibling = g_new0(guint32, trace->n_paths);
  g_autofree guint32 *times_open = g_new0(guint32, trace->definitions->regions->len);
  for (guint32 path = 1; path < trace->n_paths; path++) {
    sibling[path] = next_child[paths[path].parent];
    next_child[paths[path].parent] = path;
  }
  for (guint32 path = SL_ROOT_PATH; path != SL_ROOT_PATH || next_child[path];) {
    guint32 child = next_child[path];
    if (child) {
      next_child[path] = sibling[child];
      is_recursive[child] = times_open[paths[child].region]++ > 0;
    } else {
      times_open[paths[path].region]--;
    }
    path = child ? child : paths[path].parent;
  }
  return is_recursive;
}

static void merge_row(SlProfileRow *row, const SlProfileRow *more) {
  if (more->n_processes == 0)
    return;
  gboolean is_first = row->n_processes == 0;
  if (is_first || more->most > row->most || (more->most == row->most && more->busiest < row->busiest)) {
    row->most = more->most;
    row->busiest = more->busiest;
  }
  row->least = is_first ? more->least : MIN(row->least, more->least);
  row->visits += more->visits;
  row->exclusive += more->exclusive;
  row->inclusive += more->inclusive;
  row->n_processes += more->n_processes;
}

static guint32 row_of(const Run *run, guint32 path) {
  return run->profile->key == SL_PROFILE_BY_PATH ? path : run->trace->paths[path].region;
}

static gboolean takes_part(const SlFilter *filter, const SlProcess *process) {
  return process->n_threads > 0 && sl_filter_has_process(filter, process);
}

static void add_process(guint index, guint worker_index, gpointer data) {
  const Run *run = data;
  const SlProcess *process = &run->trace->processes[index];
  Worker *worker = &run->workers[worker_index];
  if (!takes_part(run->filter, process))
    return;
  if (!worker->profiler)
    *worker = (Worker){sl_profiler_new(run->trace, run->filter), g_new0(SlProfileRow, run->profile->n_rows),
                       g_new0(SlProfileRow, run->profile->n_rows)};

  const GArray *entries = sl_profiler_run(worker->profiler, process->threads, process->n_threads);
  for (guint i = 0; i < entries->len; i++) {
    const SlProfileEntry *entry = &g_array_index(entries, SlProfileEntry, i);
    SlProfileRow *row = &worker->of_process[row_of(run, entry->path)];
    row->visits += entry->visits;
    row->exclusive += entry->exclusive;
    row->inclusive += run->is_recursive && run->is_recursive[entry->path] ? 0 : entry->inclusive;
    row->least = row->most = sl_profile_weight(run->profile, row);
    row->busiest = index;
    row->n_processes = 1;
  }
  for (guint i = 0; i < entries->len; i++) {
    guint32 row = row_of(run, g_array_index(entries, SlProfileEntry, i).path);
    merge_row(&worker->rows[row], &worker->of_process[row]);
    worker->of_process[row] = (SlProfileRow){0};
  }
}

static void collect_worker(SlProfile *profile, Worker *worker) {
  if (!worker->profiler)
    return;
  for (guint32 row = 0; row < profile->n_rows; row++)
    merge_row(&profile->rows[row], &worker->rows[row]);
  profile->outside += sl_profiler_outside(worker->profiler);
  sl_profiler_free(worker->profiler);
  g_free(worker->rows);
  g_free(worker->of_process);
}

SlProfile *sl_profile_new(const SlTrace *trace, const SlFilter *filter, SlProfileKey key, SlJob *job,
                          GError **error) {
  g_autoptr(SlProfile) profile = g_new0(SlProfile, 1);
  profile->key = key;
  profile->n_rows = key == SL_PROFILE_BY_PATH ? trace->n_paths : trace->definitions->regions->len;
  profile->rows = g_new0(SlProfileRow, profile->n_rows);
  g_autofree guint8 *is_recursive = key == SL_PROFILE_BY_REGION ? find_recursive_paths(trace) : NULL;
  g_autofree Worker *workers = g_new0(Worker, sl_worker_count());
  Run run = {trace, filter, profile, is_recursive, workers};
  gboolean is_done = sl_parallel_for(trace->n_processes, add_process, &run, job, error);
  for (guint i = 0; i < sl_worker_count(); i++)
    collect_worker(profile, &workers[i]);

  for (guint32 i = 0; i < trace->n_processes; i++)
    profile->n_processes += takes_part(filter, &trace->processes[i]);
  for (SlProfileRow *row = profile->rows; row < profile->rows + profile->n_rows; row++) {
    profile->total += row->exclusive;
    if (row->n_processes < profile->n_processes)
      row->least = 0;
  }
  return is_done ? g_steal_pointer(&profile) : NULL;
}

void sl_profile_free(SlProfile *profile) {
  g_free(profile->rows);
  g_free(profile);
}

double sl_profile_imbalance(const SlProfile *profile, const SlProfileRow *row) {
  return row->most > 0
             ? 1 - (double)sl_profile_weight(profile, row) / profile->n_processes / (double)row->most
             : NAN;
}
