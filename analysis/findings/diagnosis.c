#include "analysis/findings/diagnosis.h"

#include "analysis/efficiency/capacity.h"
#include "analysis/efficiency/efficiency.h"
#include "analysis/findings/applying.h"
#include "analysis/findings/gains.h"
#include "analysis/findings/ranking.h"
#include "analysis/findings/stored.h"
#include "analysis/replay/replay.h"
#include "analysis/sync/unexplained.h"
#include "analysis/waits/waits.h"
#include "core/error.h"
#include "core/i18n.h"

#include <math.h>

enum { MOST_FINDINGS_OF_RULE = 100 };

const char *sl_outcome_name(SlOutcomeKind kind) {
  static const char *const names[] = {"found", "not_found", "not_measurable", "failed"};
  return names[kind];
}

static GPtrArray *apply_rule(SlSql *database, const SlRule *rule, double all_time, GError **error) {
  g_autoptr(SlTable) rows = sl_sql_query(database, rule->query, error);
  if (!rows)
    return NULL;
  guint severity = sl_table_find_column(rows, "severity_s");
  if (severity == SL_NONE || sl_table_column(rows, severity)->kind != SL_COLUMN_SECONDS) {
    sl_fail(error, SL_ERROR_USAGE, _("Its query needs a column of numbers named severity_s."));
    return NULL;
  }
  g_autoptr(GPtrArray) findings = g_ptr_array_new_with_free_func((GDestroyNotify)sl_finding_free);
  for (guint row = 0; row < sl_table_n_rows(rows); row++) {
    g_autoptr(SlFinding) finding = sl_finding_new(rule, rows, row, all_time);
    if (rule->threshold > 0 && !(finding->share >= rule->threshold))
      continue;
    if (findings->len == MOST_FINDINGS_OF_RULE) {
      sl_fail(error, SL_ERROR_USAGE,
              _("It yields more than %d findings. Group them, or give it a threshold."),
              MOST_FINDINGS_OF_RULE);
      return NULL;
    }
    if (!sl_finding_put_in_words(finding, rows, row, error))
      return NULL;
    g_ptr_array_add(findings, g_steal_pointer(&finding));
  }
  g_ptr_array_sort(findings, sl_finding_compare_severity);
  return g_steal_pointer(&findings);
}

static void add_outcome(SlDiagnosis *diagnosis, SlSql *database, const SlRule *rule, double all_time) {
  g_autoptr(GError) error = NULL;
  GPtrArray *findings = sl_rule_check_needs(rule, database, diagnosis->trace, &error)
                            ? apply_rule(database, rule, all_time, &error)
                            : NULL;
  SlOutcome outcome = {rule, SL_OUTCOME_NOT_FOUND};
  if (!findings) {
    outcome.kind = g_error_matches(error, SL_ERROR, SL_ERROR_NOT_MEASURABLE) ? SL_OUTCOME_NOT_MEASURABLE
                                                                             : SL_OUTCOME_FAILED;
    outcome.reason = g_strdup(error->message);
  } else if (findings->len > 0) {
    outcome = (SlOutcome){rule, SL_OUTCOME_FOUND, NULL, findings->len, findings->pdata[0]};
  }
  if (findings)
    g_ptr_array_extend_and_steal(diagnosis->findings, findings);
  diagnosis->counts[outcome.kind]++;
  g_array_append_val(diagnosis->outcomes, outcome);
}

/* Leads to one call, which the inspector can explain: the path's longest within the finding's time, unless
 * that time lies within a call of the path already. */
static void find_evidence(const SlSqlSource *source, SlPlace *place) {
  if (place->thread == SL_NONE || place->path == SL_NONE || place->path == SL_ROOT_PATH)
    return;
  const SlLane *lane = source->trace->threads[place->thread].lanes;
  gboolean has_time = place->range.from != SL_NO_TIME;
  if (has_time &&
      sl_path_is_within(source->trace->paths, sl_lane_path_at(lane, place->range.from), place->path))
    return;
  SlCallWalk walk = sl_call_walk(source->trace, lane,
                                 has_time ? place->range : sl_filter_range(source->filter), place->region);
  SlTicks longest = 0;
  for (SlLaneCall call; sl_call_walk_next(&walk, &call);)
    if (call.path == place->path && sl_range_length(call.range) > longest) {
      longest = sl_range_length(call.range);
      place->range = call.range;
    }
}

static void measure_overhead(SlDiagnosis *diagnosis, SlSql *database, const SlSqlSource *source,
                             double all_time) {
  g_autoptr(SlTable) sums = sl_sql_query(
      database,
      "SELECT total(seconds) AS overhead_s "
      "FROM (SELECT region, exclusive_s AS seconds FROM profile WHERE activity IN ('mpi', 'openmp', 'ccl', "
      "'idle') "
      "UNION ALL SELECT region, waiting_s FROM wait_totals WHERE pattern IN ('idle_thread', 'polling')) "
      "WHERE region IS NULL OR region NOT IN (SELECT region FROM mpi_costs WHERE kind = 'startup')",
      NULL);
  diagnosis->knows_waits = sums != NULL;
  if (!sums)
    return;
  SlEfficiency efficiency;
  if (sl_efficiency_measure(source->trace, source->filter, &efficiency, 1, NULL, source->job, NULL))
    diagnosis->efficiency = efficiency.factors[SL_FACTOR_PARALLEL];
  diagnosis->overhead_share = sl_table_cell(sums, 0, 0).real / all_time;
}

/* Only a run without findings needs these, for its verdict. */
static void look_for_reservations(SlDiagnosis *diagnosis, SlSql *database, const SlSqlSource *source,
                                  double all_time) {
  const SlTrace *trace = source->trace;
  if (all_time > 0 && !trace->lacks_processes && sl_sql_require(database, sl_sql_table_find("waits"), NULL) &&
      sl_unexplained_share(trace, sl_graph_peek(trace), source->filter) <= SL_LITTLE_UNEXPLAINED)
    measure_overhead(diagnosis, database, source, all_time);
}

static void clear_outcome(gpointer outcome) {
  g_free(((SlOutcome *)outcome)->reason);
}

static gboolean apply_rules(SlDiagnosis *diagnosis, const SlSqlSource *selection, double time_limit,
                            GError **error) {
  SlSqlSource source = {selection->trace, diagnosis->scope.filter, selection->job};
  g_autoptr(SlSql) database = sl_sql_new(&source, time_limit);
  g_autoptr(SlSql) of_run = NULL;
  for (guint i = 0; i < diagnosis->rules->rules->len; i++) {
    const SlRule *rule = diagnosis->rules->rules->pdata[i];
    const SlFilter *filter = sl_rule_filter(rule, &diagnosis->scope, selection->filter);
    if (filter != source.filter && !of_run)
      of_run = sl_sql_new(selection, time_limit);
    add_outcome(diagnosis, filter == source.filter ? database : of_run, rule,
                sl_rule_all_time(rule, source.trace, filter));
    if (!sl_job_continue(source.job, error))
      return FALSE;
  }
  if (diagnosis->findings->len == 0)
    look_for_reservations(diagnosis, database, &source, sl_all_time(source.trace, source.filter));
  for (guint i = 0; i < diagnosis->findings->len; i++)
    find_evidence(&source, &((SlFinding *)diagnosis->findings->pdata[i])->place);
  return TRUE;
}

static void predict_gains(const SlDiagnosis *diagnosis, const SlSqlSource *source, guint count) {
  if (diagnosis->findings->len == 0 || count == 0 || !sl_graph_get(source->trace, source->job, NULL) ||
      !sl_replay_is_credible(source->trace, FALSE))
    return;
  for (guint i = 0; i < diagnosis->findings->len && count > 0 && !sl_job_is_cancelled(source->job); i++)
    count -=
        sl_finding_predict_gain(diagnosis->findings->pdata[i], source->trace, source->filter, source->job);
}

static void fold_by_gain(const SlDiagnosis *diagnosis) {
  const SlTrace *trace = diagnosis->trace;
  const SlWaits *waits = sl_waits_peek(trace);
  if (!waits || diagnosis->is_of_selection)
    return;
  SlTicks waiting = 0;
  for (guint32 i = 0; i < trace->n_threads; i++)
    waiting += sl_waits_time_within(waits, &trace->threads[i], trace->span);
  sl_findings_fold_by_gain(diagnosis->findings, sl_trace_seconds(trace, waiting), trace->n_processes);
}

static gboolean examine(SlDiagnosis *diagnosis, const SlSqlSource *source, const SlDiagnosisOptions *options,
                        GError **error) {
  if (!sl_diagnosed_part_choose(&diagnosis->scope, source->trace, source->filter, options->limit, source->job,
                                error) ||
      !apply_rules(diagnosis, source, options->time_limit, error))
    return FALSE;
  sl_findings_fold(diagnosis->findings, source->trace);
  predict_gains(diagnosis, source, options->most_replays);
  fold_by_gain(diagnosis);
  SlCapacity capacity = sl_capacity(source->trace, source->filter);
  sl_findings_rank(diagnosis->findings, MAX(capacity.n_threads + capacity.n_gpus, 1));
  return sl_job_continue(source->job, error);
}

SlDiagnosis *sl_diagnose(const SlSqlSource *source, SlRuleSet *rules, const SlDiagnosisOptions *options,
                         GError **error) {
  g_autoptr(SlDiagnosis) diagnosis = g_atomic_rc_box_new(SlDiagnosis);
  *diagnosis = (SlDiagnosis){sl_trace_ref(source->trace),
                             rules,
                             g_ptr_array_new_with_free_func((GDestroyNotify)sl_finding_free),
                             g_array_new(FALSE, FALSE, sizeof(SlOutcome)),
                             .is_of_selection = !sl_filter_is_whole(source->filter),
                             .efficiency = NAN};
  g_array_set_clear_func(diagnosis->outcomes, clear_outcome);
  g_autofree char *key =
      diagnosis->is_of_selection ? NULL : sl_diagnosis_key(diagnosis->trace, rules, options);
  /* The graph's problems are told along with a diagnosis. */
  if (key && sl_diagnosis_recall(diagnosis, key, source->job))
    return sl_graph_get(source->trace, source->job, NULL) || sl_job_continue(source->job, error)
               ? g_steal_pointer(&diagnosis)
               : NULL;
  if (!examine(diagnosis, source, options, error))
    return NULL;
  /* A rule that ran out of time may succeed on another try. */
  if (key && diagnosis->counts[SL_OUTCOME_FAILED] == 0)
    sl_diagnosis_keep(diagnosis, key);
  return g_steal_pointer(&diagnosis);
}

SlDiagnosis *sl_diagnosis_ref(SlDiagnosis *diagnosis) {
  return g_atomic_rc_box_acquire(diagnosis);
}

static void clear_diagnosis(gpointer data) {
  SlDiagnosis *diagnosis = data;
  g_ptr_array_unref(diagnosis->findings);
  g_array_unref(diagnosis->outcomes);
  sl_diagnosed_part_clear(&diagnosis->scope);
  sl_rule_set_free(diagnosis->rules);
  sl_trace_unref(diagnosis->trace);
}

void sl_diagnosis_unref(SlDiagnosis *diagnosis) {
  g_atomic_rc_box_release_full(diagnosis, clear_diagnosis);
}
