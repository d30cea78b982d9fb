#include "analysis/loops/loop.h"

#include "analysis/loops/periods.h"
#include "analysis/loops/survey.h"
#include "core/error.h"
#include "core/i18n.h"
#include "core/order.h"
#include "core/parallel.h"

const SlChoice sl_phase_choices[] = {
    [SL_PHASE_ALL] = {"all", N_("Whole run")},
    [SL_PHASE_STARTUP] = {"startup", N_("Start-up")},
    [SL_PHASE_LOOP] = {"loop", N_("Loop")},
    [SL_PHASE_SHUTDOWN] = {"shutdown", N_("Shutdown")},
    [SL_N_PHASES] = {NULL},
};

typedef struct {
  const SlTrace *trace;
  const SlLoopCandidate *candidate; /* NULL for a region that the user named. */
  const guint8 *parts;
  SlLoop *loop;
  SlJob *job;
} Cutting;

static SlLoopRow cut_at_calls(const SlThread *thread, const guint8 *parts) {
  g_autoptr(GArray) calls = sl_sequence_read(thread, parts);
  SlLoopRow row = {thread->number, calls->len, g_new(SlRange, calls->len), g_new(SlChangeRange, calls->len)};
  for (guint i = 0; i < calls->len; i++) {
    row.ranges[i] = sl_sequence_element(calls, i)->range;
    row.changes[i] = sl_sequence_element(calls, i)->changes;
  }
  return row;
}

/* Where loading ended within an iteration, its stump would pass for one of a kind of its own. */
static void drop_stump(const SlTrace *trace, const SlProcess *process, SlLoopRow *row) {
  if (row->count > 1 && row->ranges[row->count - 1].to == trace->span.to &&
      sl_process_thread(process, row->thread)->span.to > trace->span.to)
    row->count--;
}

static void cut_process(guint index, guint worker, gpointer data) {
  const Cutting *cutting = data;
  const SlProcess *process = &cutting->trace->processes[index];
  const SlLoopCandidate *candidate = cutting->candidate;
  SlLoopRow *row = &cutting->loop->rows[index];
  const SlThread *thread =
      sl_loop_thread(cutting->trace, process, candidate && candidate->is_on_busiest_thread);
  if (thread && cutting->loop->kind == SL_LOOP_REGION) {
    *row = cut_at_calls(thread, cutting->parts);
    for (guint32 other = 0; row->count == 0 && other < process->n_threads; other++)
      *row = cut_at_calls(&process->threads[other], cutting->parts);
  } else if (thread && candidate) {
    g_autoptr(SlPeriods) periods = candidate->kind == SL_LOOP_SAMPLES
                                       ? sl_periods_find_in_samples(cutting->trace, thread, candidate->path)
                                       : sl_periods_find(thread, cutting->parts);
    if (periods->markers->len > 0)
      *row = sl_periods_cut(periods, sl_periods_nearest(periods, candidate->count));
  }
  drop_stump(cutting->trace, process, row);
  sl_job_advance(cutting->job, 1);
}

static void free_loop(gpointer data) {
  SlLoop *loop = data;
  for (guint32 i = 0; i < loop->n_rows; i++)
    sl_loop_row_clear(&loop->rows[i]);
  g_free(loop->rows);
  g_free(loop->key);
  g_free(loop->title);
  g_free(loop);
}

static void sum_up(SlLoop *loop) {
  loop->span = SL_NO_SPAN;
  for (guint32 i = 0; i < loop->n_rows; i++) {
    const SlLoopRow *row = &loop->rows[i];
    if (row->count == 0)
      continue;
    loop->most_iterations = MAX(loop->most_iterations, row->count);
    loop->span.from = MIN(loop->span.from, row->ranges[0].from);
    loop->span.to = MAX(loop->span.to, row->ranges[row->count - 1].to);
  }
}

static const SlLoopCandidate *find_candidate(const SlTrace *trace, guint64 index, SlJob *job,
                                             GError **error) {
  if (index == 0)
    return sl_loop_main_candidate(trace, job, error);
  const GArray *candidates = sl_loop_candidates(trace, job, error);
  if (candidates && index < candidates->len)
    return &g_array_index(candidates, SlLoopCandidate, index);
  if (candidates)
    sl_fail(error, SL_ERROR_USAGE, _("The loops of this trace are numbered from 0 to %u."),
            candidates->len - 1);
  return NULL;
}

/* `key` is a candidate's index, or "=" and a region's name. */
static gpointer compute_loop(const SlTrace *trace, const char *key, SlJob *job, GError **error) {
  const char *region = key[0] == '=' ? key + 1 : NULL;
  const SlLoopCandidate *candidate =
      region ? NULL : find_candidate(trace, g_ascii_strtoull(key, NULL, 10), job, error);
  if (!region && !candidate)
    return NULL;
  g_autofree guint8 *parts = region ? sl_parts_of_region(trace, region)
                                    : sl_parts_of_candidate(trace, candidate->kind, candidate->path);
  SlLoop *loop = g_new(SlLoop, 1);
  *loop = (SlLoop){
      .key = g_strdup(key),
      .title = region ? g_strdup(region) : sl_loop_candidate_title(trace, candidate),
      .kind = region ? SL_LOOP_REGION : candidate->kind,
      .rival_count = region ? 0 : candidate->rival_count,
      .n_rows = trace->n_processes,
      .rows = g_new0(SlLoopRow, trace->n_processes),
  };
  sl_job_begin_stage(job, trace->n_processes);
  if (sl_parallel_for(trace->n_processes, cut_process, &(Cutting){trace, candidate, parts, loop, job}, job,
                      error)) {
    sum_up(loop);
    if (loop->most_iterations > 0)
      return loop;
    sl_fail(error, SL_ERROR_USAGE, _("This trace records no call of a region named “%s”."), loop->title);
  }
  free_loop(loop);
  return NULL;
}

const SlLoop *sl_loop_of_key(const SlTrace *trace, const char *key, SlJob *job, GError **error) {
  static const SlAnalysis analysis = {compute_loop, free_loop};
  return sl_trace_analyse(trace, &analysis, key, job, error);
}

const SlLoop *sl_loop_of_region(const SlTrace *trace, const char *name, SlJob *job, GError **error) {
  g_autofree char *key = g_strconcat("=", name, NULL);
  return sl_loop_of_key(trace, key, job, error);
}

const SlLoop *sl_loop_get(const SlTrace *trace, const SlOptions *options, SlJob *job, GError **error) {
  const char *region = sl_options_get(options, "region"), *chosen = sl_options_get(options, "loop");
  if (region)
    return sl_loop_of_region(trace, region, job, error);
  if (chosen && !g_ascii_string_to_unsigned(chosen, 10, 0, G_MAXUINT64, NULL, NULL))
    return sl_loop_of_region(trace, chosen, job, error);
  return sl_loop_of_key(trace, chosen ? chosen : "0", job, error);
}

guint32 sl_loop_row_seek(const SlLoopRow *row, SlTicks time) {
  return SL_FIRST_WHERE(i, 0, row->count, row->ranges[i].to > time);
}

guint32 sl_loop_row_at(const SlLoopRow *row, SlTicks time) {
  guint32 index = sl_loop_row_seek(row, time);
  return index < row->count && row->ranges[index].from <= time ? index : SL_NONE;
}

gboolean sl_loop_passes(const SlLoop *loop, const SlFilter *filter, const SlProcess *process,
                        guint32 iteration) {
  const SlLoopRow *row = &loop->rows[process->index];
  return iteration < row->count &&
         sl_filter_has_moment(filter, sl_process_thread(process, row->thread), row->ranges[iteration].from);
}

SlRange sl_loop_phase(const SlTrace *trace, const SlLoop *loop, SlPhase phase) {
  SlRange span = trace->span;
  SlTicks edges[] = {span.from, CLAMP(loop->span.from, span.from, span.to),
                     CLAMP(loop->span.to, span.from, span.to), span.to};
  return phase == SL_PHASE_ALL ? span : (SlRange){edges[phase - 1], edges[phase]};
}
