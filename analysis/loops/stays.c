#include "analysis/loops/stays.h"

#include "analysis/samples/samples.h"
#include "core/statistics.h"

enum { SAMPLES_TO_MEASURE = 255 };

/* In sampling periods. A stay outlasts two stray samples, and one alone is none. Functions that take turns
 * faster than the samples come give runs that are mostly short, and mark no steps. */
static const double longest_lapse = 2.5, shortest_stay = 1.5, shortest_usual_run = 4;

/* Samples in a row below one child of the holder or, where the path is SL_NONE, elsewhere in the program. */
typedef struct {
  SlElement element;
  SlRange running, working; /* On clocks that stop without samples, and also within MPI and OpenMP. */
} Run;

static void extend(Run *run, const Run *next) {
  run->element.range.to = next->element.range.to;
  run->element.changes.end = next->element.changes.end;
  run->running.to = next->running.to;
  run->working.to = next->working.to;
}

static double usual_period(const SlTrace *trace, const SlThread *thread) {
  SlThreadSamples samples = sl_thread_samples(trace, thread);
  double periods[SAMPLES_TO_MEASURE];
  gsize count = MIN(samples.n_shown, SAMPLES_TO_MEASURE);
  for (gsize i = 0; i < count; i++) {
    SlSample sample = sl_thread_sample(&samples, i * samples.n_shown / count);
    periods[i] = (double)sample.weight;
  }
  return sl_median(periods, count);
}

/* For each path, the path of the run that it belongs to; the root for none. A stack that lacks the holder's
 * outermost caller has broken off, and may be anywhere. */
static guint32 *find_owners(const SlTrace *trace, guint32 holder) {
  guint32 *owners = g_new0(guint32, trace->n_paths), outermost = sl_path_ancestor(trace->paths, holder, 1);
  for (guint32 path = 1; path < trace->n_paths; path++) {
    guint32 parent = trace->paths[path].parent;
    if (parent == holder)
      owners[path] = sl_trace_path_activity(trace, path) == SL_ACTIVITY_USER ? path : SL_ROOT_PATH;
    else if (path != holder)
      owners[path] = path == outermost ? SL_NONE : owners[parent];
  }
  return owners;
}

static GArray *list_runs(const SlTrace *trace, const SlLane *lane, guint32 holder) {
  g_autofree guint32 *owners = find_owners(trace, holder);
  GArray *runs = g_array_new(FALSE, FALSE, sizeof(Run));
  SlTicks running = 0, working = 0;
  for (guint64 i = 0; i + 1 < lane->n_changes; i++) {
    guint32 path = sl_lane_path(lane, i);
    SlRange range = {sl_lane_time(lane, i), sl_lane_time(lane, i + 1)};
    if (path == SL_ROOT_PATH || range.from == range.to)
      continue;
    Run run = {{range, {i, i + 1}, owners[path]}, {running}, {working}};
    run.running.to = running += sl_range_length(range);
    run.working.to = working +=
        sl_trace_path_activity(trace, path) == SL_ACTIVITY_USER ? sl_range_length(range) : 0;
    Run *last = runs->len > 0 ? &g_array_index(runs, Run, runs->len - 1) : NULL;
    if (last && last->element.path == owners[path] && last->running.to == run.running.from)
      extend(last, &run);
    else if (owners[path] != SL_ROOT_PATH)
      g_array_append_val(runs, run);
  }
  return runs;
}

/* For each path. Waiting does not count, since a step may have none. */
static guint8 *find_resolved(const SlTrace *trace, const GArray *runs, double period) {
  g_autofree double *excess = g_new0(double, trace->n_paths);
  for (guint i = 0; i < runs->len; i++) {
    const Run *run = &g_array_index(runs, Run, i);
    if (run->element.path != SL_NONE)
      excess[run->element.path] += (double)sl_range_length(run->working) - shortest_usual_run * period;
  }
  guint8 *is_resolved = g_new(guint8, trace->n_paths);
  for (guint32 path = 0; path < trace->n_paths; path++)
    is_resolved[path] = excess[path] > 0;
  return is_resolved;
}

static GArray *join_runs(const GArray *runs, const guint8 *is_resolved, double period) {
  GArray *stays = g_array_new(FALSE, FALSE, sizeof(Run));
  for (guint i = 0; i < runs->len; i++) {
    const Run *run = &g_array_index(runs, Run, i);
    double length = (double)sl_range_length(run->running) / period;
    if (run->element.path == SL_NONE ? length <= longest_lapse : !is_resolved[run->element.path])
      continue;
    Run *last = stays->len > 0 ? &g_array_index(stays, Run, stays->len - 1) : NULL;
    if (last && last->element.path == run->element.path &&
        (double)(run->running.from - last->running.to) <= longest_lapse * period)
      extend(last, run);
    else if (length >= shortest_stay)
      g_array_append_vals(stays, run, 1);
  }
  return stays;
}

/* A stay outside the holder is two boundaries, as its leave and its next enter would be. */
static void add_element(GArray *sequence, SlElement element, SlRange range) {
  if (element.path == SL_NONE)
    g_array_append_vals(
        sequence,
        &(SlElement){{range.from, range.from}, {element.changes.first, element.changes.first}, SL_NONE}, 1);
  element.range = (SlRange){element.path == SL_NONE ? range.to : range.from, range.to};
  element.changes.first = element.path == SL_NONE ? element.changes.end : element.changes.first;
  g_array_append_val(sequence, element);
}

GArray *sl_stays_read(const SlTrace *trace, const SlThread *thread, guint32 holder, GArray **in_work) {
  GArray *sequence = g_array_new(FALSE, FALSE, sizeof(SlElement));
  *in_work = g_array_new(FALSE, FALSE, sizeof(SlElement));
  double period = usual_period(trace, thread);
  if (!(period > 0))
    return sequence;
  g_autoptr(GArray) runs = list_runs(trace, &thread->lanes[0], holder);
  g_autofree guint8 *is_resolved = find_resolved(trace, runs, period);
  g_autoptr(GArray) stays = join_runs(runs, is_resolved, period);
  for (guint i = 0; i < stays->len; i++) {
    const Run *stay = &g_array_index(stays, Run, i);
    add_element(sequence, stay->element, stay->element.range);
    add_element(*in_work, stay->element, stay->working);
  }
  return sequence;
}
