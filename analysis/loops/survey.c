#include "analysis/loops/survey.h"

#include "analysis/loops/periods.h"
#include "analysis/sync/call-kinds.h"
#include "core/parallel.h"
#include "core/statistics.h"

enum { MOST_PROCESSES = 5, MOST_PERIODS = 4 };

static void choose_threads(SlSurvey *survey) {
  const SlTrace *trace = survey->trace;
  guint count = MIN(trace->n_processes, MOST_PROCESSES);
  for (guint i = 0; i < count; i++) {
    const SlProcess *process = &trace->processes[(2 * (guint64)i + 1) * trace->n_processes / count / 2];
    const SlThread *thread = sl_loop_thread(trace, process, survey->is_on_busiest_thread);
    if (thread)
      g_ptr_array_add(survey->threads, (gpointer)thread);
  }
}

static void add_profiles(SlSurvey *survey) {
  const SlTrace *trace = survey->trace;
  g_autofree guint *visitors = g_new0(guint, trace->n_paths);
  for (guint i = 0; i < survey->threads->len; i++) {
    const SlThread *thread = survey->threads->pdata[i];
    g_autofree SlPathTotal *totals = g_new0(SlPathTotal, trace->n_paths);
    sl_lane_add_profile(&thread->lanes[0], (SlRange){thread->span.from, thread->span.to + 1}, totals);
    survey->run += (double)sl_range_length(thread->span);
    for (guint32 path = trace->n_paths - 1; path > SL_ROOT_PATH; path--) {
      if (sl_region_starts_or_ends_mpi(sl_trace_path_region(trace, path)))
        survey->run -= (double)totals[path].ticks;
      else
        totals[trace->paths[path].parent].ticks += totals[path].ticks;
      survey->paths[path].share += (double)totals[path].ticks;
      survey->paths[path].visits += (double)totals[path].visits;
      visitors[path] += totals[path].visits > 0;
    }
  }
  survey->run = MAX(survey->run, 1);
  for (guint32 path = 1; path < trace->n_paths; path++) {
    survey->paths[path].share /= survey->run;
    survey->paths[path].visits /= MAX(1, visitors[path]);
  }
  survey->paths[SL_ROOT_PATH] = (SlPathSurvey){.visits = 1, .share = 1};
}

gboolean sl_survey_repeats(const SlSurvey *survey, guint32 path) {
  double visits_above = survey->paths[survey->trace->paths[path].parent].visits;
  return survey->paths[path].visits >= 1.9 * MAX(1, visits_above);
}

static gboolean are_erratic(const GArray *calls) {
  g_autofree double *lengths = g_new(double, calls->len);
  for (guint i = 0; i < calls->len; i++)
    lengths[i] = (double)sl_range_length(sl_sequence_element(calls, i)->range);
  double median = sl_median(lengths, calls->len), all = 0, comparable = 0;
  for (guint i = 0; i < calls->len; i++) {
    all += lengths[i];
    comparable += sl_is_comparable((SlTicks)lengths[i], (SlTicks)median) ? lengths[i] : 0;
  }
  return comparable < SL_LEAST_COMPARABLE_SHARE * all;
}

gboolean sl_survey_is_erratic(const SlSurvey *survey, guint32 path) {
  g_autofree guint8 *parts = sl_parts_of_candidate(survey->trace, SL_LOOP_REGION, path);
  /* One thread is enough, but the middle one may not make the call. */
  for (guint i = 0, n_threads = survey->threads->len; i < n_threads; i++) {
    g_autoptr(GArray) calls =
        sl_sequence_read(survey->threads->pdata[(n_threads / 2 + i) % n_threads], parts);
    if (calls->len > 1)
      return are_erratic(calls);
  }
  return FALSE;
}

static void relate_paths(SlSurvey *survey) {
  const SlTrace *trace = survey->trace;
  for (guint32 path = 1; path < trace->n_paths; path++) {
    SlPathSurvey *own = &survey->paths[path], *above = &survey->paths[trace->paths[path].parent];
    own->is_nested = above->is_nested || above->visits > 2;
    if (sl_survey_repeats(survey, path)) {
      above->repeated += own->share;
      above->n_repeating_children++;
      SlActivity activity = sl_trace_path_activity(trace, path);
      above->n_own_children += activity != SL_ACTIVITY_MPI && activity != SL_ACTIVITY_THREADS;
    }
  }
}

SlSurvey *sl_survey_new(const SlTrace *trace, gboolean is_on_busiest_thread) {
  SlSurvey *survey = g_new(SlSurvey, 1);
  *survey =
      (SlSurvey){trace, is_on_busiest_thread, g_ptr_array_new(), 0, g_new0(SlPathSurvey, trace->n_paths)};
  choose_threads(survey);
  add_profiles(survey);
  relate_paths(survey);
  return survey;
}

void sl_survey_free(SlSurvey *survey) {
  g_ptr_array_unref(survey->threads);
  g_free(survey->paths);
  g_free(survey);
}

typedef struct {
  const SlSurvey *survey;
  const guint8 *parts;
  guint32 sampled_holder; /* SL_NONE for a period in calls. */
  SlPeriods *periods[MOST_PROCESSES];
} PeriodSearch;

static void find_periods(guint index, guint worker, gpointer data) {
  PeriodSearch *search = data;
  const SlThread *thread = search->survey->threads->pdata[index];
  search->periods[index] =
      search->sampled_holder == SL_NONE
          ? sl_periods_find(thread, search->parts)
          : sl_periods_find_in_samples(search->survey->trace, thread, search->sampled_holder);
}

static double steps_of(const SlPeriods *periods, guint index) {
  return g_array_index(periods->markers, SlMarker, index).steps;
}

/* The thread whose main period is the median one; NULL if none has a period. */
static const SlPeriods *find_typical(const PeriodSearch *search) {
  double steps[MOST_PROCESSES];
  guint count = 0, n_threads = search->survey->threads->len;
  for (guint i = 0; i < n_threads; i++)
    if (search->periods[i]->markers->len > 0)
      steps[count++] = steps_of(search->periods[i], 0);
  double median = sl_median(steps, count);
  for (guint i = 0; i < n_threads; i++)
    if (search->periods[i]->markers->len > 0 && steps_of(search->periods[i], 0) == median)
      return search->periods[i];
  return NULL;
}

static void measure_period(const PeriodSearch *search, double steps, SlLoopCandidate *candidate) {
  double counts[MOST_PROCESSES];
  guint count = 0;
  for (guint i = 0; i < search->survey->threads->len; i++) {
    const SlPeriods *periods = search->periods[i];
    if (periods->markers->len == 0)
      continue;
    SlLoopRow row = sl_periods_cut(periods, sl_periods_nearest(periods, (guint32)MAX(1, steps)));
    counts[count++] = row.count;
    for (guint32 step = 0; step < row.count; step++)
      candidate->coverage += (double)sl_range_length(row.ranges[step]) / search->survey->run;
    sl_loop_row_clear(&row);
  }
  candidate->count = (guint32)sl_median(counts, count);
}

void sl_survey_add_periods(const SlSurvey *survey, SlLoopKind kind, guint32 path, GArray *candidates,
                           SlJob *job) {
  g_autofree guint8 *parts = sl_parts_of_candidate(survey->trace, kind, path);
  PeriodSearch search = {survey, parts, kind == SL_LOOP_SAMPLES ? path : SL_NONE};
  gboolean is_complete = sl_parallel_for(survey->threads->len, find_periods, &search, job, NULL);
  const SlPeriods *typical = is_complete ? find_typical(&search) : NULL;
  for (guint i = 0; typical && i < MIN(typical->markers->len, MOST_PERIODS); i++) {
    SlLoopCandidate candidate = {kind, path, 0, 0, SL_NONE, survey->is_on_busiest_thread};
    measure_period(&search, steps_of(typical, i), &candidate);
    g_array_append_val(candidates, candidate);
  }
  for (guint i = 0; i < survey->threads->len; i++)
    g_clear_pointer(&search.periods[i], sl_periods_free);
}
