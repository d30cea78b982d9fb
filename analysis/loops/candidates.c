#include "analysis/loops/numbered.h"
#include "analysis/loops/survey.h"
#include "analysis/samples/samples.h"
#include "core/error.h"
#include "core/i18n.h"
#include "core/order.h"

#include <math.h>

enum { MOST_BODIES = 6, MOST_CANDIDATES = 24, FEWEST_ITERATIONS = 3, MANY_ITERATIONS = 10 };

/* Shares of the run. */
static const double least_listed = 0.02, least_of_long_loop = 0.05, least_of_short_loop = 0.3;
/* Counts that differ by this share are of one loop. */
static const double same_count = 0.02;

static SlLoopCandidate *candidate_at(const GArray *candidates, guint index) {
  return &g_array_index(candidates, SlLoopCandidate, index);
}

static gboolean is_region_loop(const SlSurvey *survey, guint32 path) {
  SlActivity activity = sl_trace_path_activity(survey->trace, path);
  return (activity == SL_ACTIVITY_USER || activity == SL_ACTIVITY_GPU_KERNEL) &&
         sl_survey_repeats(survey, path) && survey->paths[path].share >= least_listed;
}

/* A parallel region may take all of a step's time, but the calls around it belong to the step too. */
static gboolean is_parallel_region(const SlTrace *trace, guint32 path) {
  return path != SL_ROOT_PATH && sl_trace_path_region(trace, path)->role == SL_ROLE_PARALLEL;
}

static SlLoopCandidate region_candidate(const SlSurvey *survey, guint32 path) {
  const SlPathSurvey *own = &survey->paths[path];
  return (SlLoopCandidate){SL_LOOP_REGION, path,    (guint32)lround(own->visits),
                           own->share,     SL_NONE, survey->is_on_busiest_thread};
}

static int compare_by_share(gconstpointer a, gconstpointer b, gpointer data) {
  const SlPathSurvey *paths = data;
  return SL_COMPARE(paths[*(const guint32 *)b].share, paths[*(const guint32 *)a].share);
}

/* The paths that may hold a loop body with no region of its own, heaviest first. `erratic` is a region that
 * only stands for computation, or SL_NONE. */
static GArray *find_holders(const SlSurvey *survey, gboolean with_nested, guint32 erratic) {
  const SlTrace *trace = survey->trace;
  g_autofree gboolean *has_whole_body = g_new0(gboolean, trace->n_paths);
  for (guint32 path = 1; path < trace->n_paths; path++) {
    const SlPathSurvey *above = &survey->paths[trace->paths[path].parent];
    if (path != erratic && is_region_loop(survey, path) &&
        survey->paths[path].share >= 0.95 * above->repeated &&
        survey->paths[path].share >= 0.5 * above->share &&
        !(is_parallel_region(trace, path) && above->n_repeating_children > 1))
      has_whole_body[trace->paths[path].parent] = TRUE;
  }
  GArray *holders = g_array_new(FALSE, FALSE, sizeof(guint32));
  for (guint32 path = 0; path < trace->n_paths; path++) {
    const SlPathSurvey *own = &survey->paths[path];
    gboolean is_nested = own->is_nested || own->visits > 2;
    guint32 n_erratic = erratic != SL_NONE && trace->paths[erratic].parent == path;
    if (own->n_own_children > n_erratic && !has_whole_body[path] && own->share >= least_of_long_loop &&
        (with_nested || !is_nested))
      g_array_append_val(holders, path);
  }
  g_array_sort_with_data(holders, compare_by_share, survey->paths);
  g_array_set_size(holders, MIN(holders->len, MOST_BODIES));
  return holders;
}

/* The same in a trace of samples alone: the program's paths whose time does not all go to one child. */
static GArray *find_sampled_holders(const SlSurvey *survey) {
  const SlTrace *trace = survey->trace;
  g_autofree gboolean *only_passes_on = g_new0(gboolean, trace->n_paths);
  for (guint32 path = 1; path < trace->n_paths; path++)
    only_passes_on[trace->paths[path].parent] |=
        survey->paths[path].share > (1 - least_listed) * survey->paths[trace->paths[path].parent].share;
  GArray *holders = g_array_new(FALSE, FALSE, sizeof(guint32));
  for (guint32 path = 0; path < trace->n_paths; path++)
    if (!only_passes_on[path] && survey->paths[path].share >= least_of_long_loop &&
        sl_trace_path_activity(trace, path) <= SL_ACTIVITY_USER)
      g_array_append_val(holders, path);
  g_array_sort_with_data(holders, compare_by_share, survey->paths);
  return g_array_set_size(holders, MIN(holders->len, MOST_BODIES));
}

static gboolean is_main_loop_material(const SlLoopCandidate *candidate) {
  return candidate->coverage >=
         (candidate->count >= MANY_ITERATIONS ? least_of_long_loop : least_of_short_loop);
}

/* A later rival must cover clearly more, so a region wins over a body that adds next to nothing to it. */
static void challenge(SlLoopCandidate *best, const SlLoopCandidate *rival, double margin) {
  if (!is_main_loop_material(rival))
    return;
  gboolean is_long = rival->count >= FEWEST_ITERATIONS, best_is_long = best->count >= FEWEST_ITERATIONS;
  if (is_long != best_is_long ? is_long : rival->coverage > best->coverage * margin)
    *best = *rival;
}

/* The first of the other periods that would do as well for the main loop. */
static guint32 count_of_rival(const GArray *periods) {
  const SlLoopCandidate *chosen = candidate_at(periods, 0);
  for (guint i = 1; i < periods->len; i++) {
    const SlLoopCandidate *other = candidate_at(periods, i);
    if (other->count >= FEWEST_ITERATIONS && is_main_loop_material(other) &&
        ABS((double)other->count - chosen->count) > same_count * chosen->count)
      return other->count;
  }
  return 0;
}

static void challenge_with_period(SlLoopCandidate *best, const SlSurvey *survey, SlLoopKind kind,
                                  guint32 path, SlJob *job) {
  g_autoptr(GArray) periods = g_array_new(FALSE, FALSE, sizeof(SlLoopCandidate));
  sl_survey_add_periods(survey, kind, path, periods, job);
  if (periods->len == 0)
    return;
  candidate_at(periods, 0)->rival_count = count_of_rival(periods);
  challenge(best, candidate_at(periods, 0),
            kind == SL_LOOP_MPI                             ? 1.2
            : is_parallel_region(survey->trace, best->path) ? 1
                                                            : 1.04);
}

static SlLoopCandidate find_numbered_loop(const SlSurvey *survey) {
  const SlTrace *trace = survey->trace;
  g_autofree gboolean *is_numbered = g_new0(gboolean, trace->definitions->regions->len);
  for (guint i = 0; i < survey->threads->len; i++)
    sl_numbered_thread(trace, ((const SlThread *)survey->threads->pdata[i])->process, is_numbered);
  SlLoopCandidate best = {0};
  for (guint32 path = 1; path < trace->n_paths; path++)
    if (is_numbered[trace->paths[path].region] && is_region_loop(survey, path)) {
      SlLoopCandidate region = region_candidate(survey, path);
      challenge(&best, &region, 1);
    }
  return best;
}

static SlLoopCandidate find_sampled_loop(const SlSurvey *survey, SlJob *job) {
  g_autoptr(GArray) holders = find_sampled_holders(survey);
  SlLoopCandidate best = {0};
  for (guint i = 0; i < holders->len; i++)
    challenge_with_period(&best, survey, SL_LOOP_SAMPLES, g_array_index(holders, guint32, i), job);
  return best;
}

/* Its count is 0 if there is none. */
static SlLoopCandidate find_main_loop(const SlSurvey *survey, SlJob *job) {
  if (sl_trace_is_sampled(survey->trace))
    return find_sampled_loop(survey, job);
  SlLoopCandidate best = find_numbered_loop(survey);
  if (best.count > 0)
    return best;
  for (guint32 path = 1; path < survey->trace->n_paths; path++)
    if (is_region_loop(survey, path) && !survey->paths[path].is_nested) {
      SlLoopCandidate region = region_candidate(survey, path);
      challenge(&best, &region, 1);
    }
  SlLoopCandidate last_resort = {0};
  if (best.count > 0 && sl_survey_is_erratic(survey, best.path)) {
    last_resort = best;
    best = (SlLoopCandidate){0};
  }
  g_autoptr(GArray) holders = find_holders(survey, FALSE, last_resort.count > 0 ? last_resort.path : SL_NONE);
  for (guint i = 0; i < holders->len; i++) {
    guint32 holder = g_array_index(holders, guint32, i);
    if (best.count < FEWEST_ITERATIONS || survey->paths[holder].share > best.coverage)
      challenge_with_period(&best, survey, SL_LOOP_BODY, holder, job);
  }
  if (best.count < FEWEST_ITERATIONS || best.coverage < 0.5)
    challenge_with_period(&best, survey, SL_LOOP_MPI, SL_ROOT_PATH, job);
  return best.count > 0 ? best : last_resort;
}

static gpointer compute_main_candidate(const SlTrace *trace, const char *variant, SlJob *job,
                                       GError **error) {
  g_autoptr(SlSurvey) survey = sl_survey_new(trace, FALSE);
  SlLoopCandidate best = find_main_loop(survey, job);
  if (best.count == 0 && trace->n_threads > trace->n_processes) {
    g_autoptr(SlSurvey) of_busiest = sl_survey_new(trace, TRUE);
    best = find_main_loop(of_busiest, job);
  }
  return sl_job_continue(job, error) ? g_memdup2(&best, sizeof best) : NULL;
}

const SlLoopCandidate *sl_loop_main_candidate(const SlTrace *trace, SlJob *job, GError **error) {
  static const SlAnalysis analysis = {compute_main_candidate, g_free};
  const SlLoopCandidate *best = sl_trace_analyse(trace, &analysis, NULL, job, error);
  if (!best || best->count > 0)
    return best;
  sl_fail(
      error, SL_ERROR_NOT_MEASURABLE, "%s",
      sl_trace_is_sampled(trace)
          ? _("These samples show no loop. A step must stay in one function for four samples or more, and "
              "leave it again. Sample more often, as with perf record -F 10000.")
          : _("This trace has no loop: neither a region nor a sequence of calls repeats over much of the "
              "run. "
              "To treat the calls of a region as iterations, name that region."));
  return NULL;
}

/* A body that comes once a call is that call over again. */
static gboolean is_worth_listing(const SlSurvey *survey, const SlLoopCandidate *candidate) {
  return candidate->coverage >= least_listed &&
         (candidate->kind != SL_LOOP_BODY || candidate->count >= 1.5 * survey->paths[candidate->path].visits);
}

static gboolean is_redundant(const GArray *listed, const SlLoopCandidate *candidate) {
  for (guint i = 0; i < listed->len; i++) {
    const SlLoopCandidate *other = candidate_at(listed, i);
    gboolean is_same_source = other->kind == candidate->kind && other->path == candidate->path;
    if (ABS((double)other->count - candidate->count) <= same_count * other->count &&
        (is_same_source || (candidate->kind == SL_LOOP_MPI && other->coverage > 0.8 * candidate->coverage)))
      return TRUE;
  }
  return FALSE;
}

static gboolean encloses(const SlTrace *trace, const SlLoopCandidate *outer, const SlLoopCandidate *inner) {
  if (inner->count < 1.5 * outer->count || inner->coverage > 1.1 * outer->coverage ||
      !sl_path_is_within(trace->paths, inner->path, outer->path))
    return FALSE;
  return outer->kind != SL_LOOP_MPI || inner->kind != SL_LOOP_BODY;
}

/* Each goes below the closest loop around it. The main loop stays at the top, and a parent before its
 * children. */
static void nest(const SlTrace *trace, GArray *listed) {
  for (guint i = 1; i < listed->len; i++) {
    SlLoopCandidate *inner = candidate_at(listed, i);
    for (guint j = 0; j < i; j++)
      if (encloses(trace, candidate_at(listed, j), inner) &&
          (inner->parent == SL_NONE ||
           candidate_at(listed, j)->count > candidate_at(listed, inner->parent)->count))
        inner->parent = j;
  }
}

static int compare_by_coverage(gconstpointer a, gconstpointer b) {
  return SL_COMPARE(((const SlLoopCandidate *)b)->coverage, ((const SlLoopCandidate *)a)->coverage);
}

static gpointer compute_candidates(const SlTrace *trace, const char *variant, SlJob *job, GError **error) {
  const SlLoopCandidate *best = sl_loop_main_candidate(trace, job, error);
  if (!best)
    return NULL;
  g_autoptr(SlSurvey) survey = sl_survey_new(trace, best->is_on_busiest_thread);
  g_autoptr(GArray) found = g_array_new(FALSE, FALSE, sizeof(SlLoopCandidate));
  for (guint32 path = 1; path < trace->n_paths; path++)
    if (is_region_loop(survey, path)) {
      SlLoopCandidate region = region_candidate(survey, path);
      g_array_append_val(found, region);
    }
  gboolean is_sampled = best->kind == SL_LOOP_SAMPLES;
  g_autoptr(GArray) holders = is_sampled ? find_sampled_holders(survey) : find_holders(survey, TRUE, SL_NONE);
  for (guint i = 0; i < holders->len; i++)
    sl_survey_add_periods(survey, is_sampled ? SL_LOOP_SAMPLES : SL_LOOP_BODY,
                          g_array_index(holders, guint32, i), found, job);
  g_array_sort(found, compare_by_coverage);
  sl_survey_add_periods(survey, SL_LOOP_MPI, SL_ROOT_PATH, found, job);
  if (!sl_job_continue(job, error))
    return NULL;

  GArray *listed = g_array_new(FALSE, FALSE, sizeof(SlLoopCandidate));
  g_array_append_vals(listed, best, 1);
  for (guint i = 0; i < found->len && listed->len < MOST_CANDIDATES; i++)
    if (is_worth_listing(survey, candidate_at(found, i)) && !is_redundant(listed, candidate_at(found, i)))
      g_array_append_vals(listed, candidate_at(found, i), 1);
  nest(trace, listed);
  return listed;
}

const GArray *sl_loop_candidates(const SlTrace *trace, SlJob *job, GError **error) {
  static const SlAnalysis analysis = {compute_candidates, (GDestroyNotify)g_array_unref};
  return sl_trace_analyse(trace, &analysis, NULL, job, error);
}

char *sl_loop_candidate_title(const SlTrace *trace, const SlLoopCandidate *candidate) {
  if (candidate->kind == SL_LOOP_MPI)
    return g_strdup(_("the repeating MPI calls"));
  if (candidate->path == SL_ROOT_PATH)
    return g_strdup(candidate->kind == SL_LOOP_SAMPLES ? _("the repeating samples")
                                                       : _("the repeating top-level calls"));
  const char *name = sl_trace_path_region(trace, candidate->path)->name;
  return candidate->kind == SL_LOOP_REGION ? g_strdup(name) : g_strdup_printf(_("the loop in %s"), name);
}
