#include "analysis/loops/loop.h"
#include "core/i18n.h"
#include "views/findings/findings.h"

#include <math.h>

static const SlOptionSpec options[] = {
    {SL_PROJECT_RULES_OPTION, N_("Rules"), N_("Further rules, as the text of a rule file"), SL_OPTION_TEXT},
    {NULL},
};

/* NULL where the options limit to no phase and no cluster. */
static char *name_limit(const SlOptions *given) {
  guint phase = sl_options_get_choice(given, "phase", sl_phase_choices);
  if (sl_options_get(given, "cluster"))
    return g_strdup_printf(_("Cluster %s"), sl_options_get(given, "cluster"));
  return phase == SL_PHASE_ALL ? NULL : g_strdup(_(sl_phase_choices[phase].title));
}

SlDiagnosis *sl_diagnose_request(const SlRequest *request, SlRuleSet *rules, GError **error) {
  if (!rules)
    rules = sl_rule_set_new(sl_options_get(request->options, SL_PROJECT_RULES_OPTION), NULL, NULL);
  g_autofree char *limit = name_limit(request->options);
  SlDiagnosisOptions given = {
      (double)sl_options_get_integer(request->options, "time-limit", SL_USUAL_TIME_LIMIT),
      (guint)sl_options_get_integer(request->options, "replays", G_MAXINT32), limit};
  return sl_diagnose(&(SlSqlSource){request->trace, request->filter, request->job}, rules, &given, error);
}

GStrv sl_diagnosis_faults(const SlDiagnosis *diagnosis) {
  g_autoptr(GStrvBuilder) faults = g_strv_builder_new();
  for (guint i = 0; i < diagnosis->rules->notes->len; i++)
    g_strv_builder_add(faults, diagnosis->rules->notes->pdata[i]);
  for (guint i = 0; i < diagnosis->outcomes->len; i++) {
    const SlOutcome *outcome = &g_array_index(diagnosis->outcomes, SlOutcome, i);
    if (outcome->kind != SL_OUTCOME_FAILED)
      continue;
    g_autofree char *fault =
        g_strdup_printf(_("The rule “%s” has failed. %s"), outcome->rule->name, outcome->reason);
    g_strv_builder_add(faults, fault);
  }
  return g_strv_builder_end(faults);
}

static void note_faults(SlTable *table, const SlDiagnosis *diagnosis) {
  if (diagnosis->scope.sentence)
    sl_table_add_note(table, "%s", diagnosis->scope.sentence);
  g_auto(GStrv) faults = sl_diagnosis_faults(diagnosis);
  for (char **fault = faults; *fault; fault++)
    sl_table_add_note(table, "%s", *fault);
}

static void put_id(SlTable *table, gboolean is_known, guint32 id) {
  if (is_known)
    sl_table_put_integer(table, id);
  else
    sl_table_put_empty(table);
}

static char *name_symptoms(const SlFinding *finding) {
  GString *names = g_string_new(NULL);
  for (guint i = 0; i < finding->symptoms->len; i++)
    g_string_append_printf(names, "%s%s", i > 0 ? ";" : "",
                           ((const SlFinding *)finding->symptoms->pdata[i])->rule->name);
  return g_string_free(names, names->len == 0);
}

static void add_finding(SlTable *table, const SlTrace *trace, const SlFinding *finding) {
  const SlPlace *place = &finding->place;
  g_autofree char *text = sl_finding_text(finding), *symptoms = name_symptoms(finding);
  sl_table_add_row(table, place);
  sl_table_put_text(table, finding->rule->name);
  put_id(table, place->path != SL_NONE, place->path);
  put_id(table, place->process != SL_NONE,
         place->process != SL_NONE ? trace->processes[place->process].number : 0);
  put_id(table, place->thread != SL_NONE,
         place->thread != SL_NONE ? trace->threads[place->thread].number : 0);
  sl_table_put_text(table, place->variable);
  sl_table_put_real(table, finding->severity);
  sl_table_put_real(table, finding->share);
  sl_table_put_real(table, finding->gain);
  sl_table_put_real(table, place->range.from == SL_NO_TIME ? NAN : sl_trace_moment(trace, place->range.from));
  sl_table_put_real(table, place->range.from == SL_NO_TIME ? NAN : sl_trace_moment(trace, place->range.to));
  sl_table_put_text(table, text);
  sl_table_put_text(table, finding->advice);
  sl_table_put_text(table, symptoms);
}

SlTable *sl_findings_table(const SlDiagnosis *diagnosis) {
  static const SlColumn columns[] = {
      {"rule", N_("Rule"), SL_COLUMN_TEXT},
      {"callpath", N_("Call path"), SL_COLUMN_PATH},
      {"process", N_("Process"), SL_COLUMN_ID},
      {"thread", N_("Thread"), SL_COLUMN_ID},
      {"variable", N_("Variable"), SL_COLUMN_TEXT},
      {"severity_s", N_("Severity"), SL_COLUMN_SECONDS},
      {"share", N_("Share"), SL_COLUMN_FRACTION},
      {"gain_s", N_("Gain"), SL_COLUMN_SECONDS},
      {"start_s", N_("Start"), SL_COLUMN_MOMENT},
      {"end_s", N_("End"), SL_COLUMN_MOMENT},
      {"explanation", N_("Explanation"), SL_COLUMN_TEXT},
      {"advice", N_("Advice"), SL_COLUMN_TEXT},
      {"symptoms", N_("Symptoms"), SL_COLUMN_TEXT},
  };
  SlTable *table = sl_table_new(diagnosis->trace, columns, G_N_ELEMENTS(columns));
  for (guint i = 0; i < diagnosis->findings->len; i++)
    add_finding(table, diagnosis->trace, diagnosis->findings->pdata[i]);
  note_faults(table, diagnosis);
  return table;
}

SlTable *sl_outcomes_table(const SlDiagnosis *diagnosis) {
  static const SlColumn columns[] = {
      {"rule", N_("Rule"), SL_COLUMN_TEXT},          {"outcome", N_("Outcome"), SL_COLUMN_TEXT},
      {"findings", N_("Findings"), SL_COLUMN_COUNT}, {"severity_s", N_("Worst"), SL_COLUMN_SECONDS},
      {"origin", N_("From"), SL_COLUMN_TEXT},        {"detail", N_("Detail"), SL_COLUMN_TEXT},
  };
  static const char *const origins[] = {"built_in", "user", "project", "file"};
  SlTable *table = sl_table_new(diagnosis->trace, columns, G_N_ELEMENTS(columns));
  for (SlOutcomeKind kind = 0; kind < SL_N_OUTCOMES; kind++)
    for (guint i = 0; i < diagnosis->outcomes->len; i++) {
      const SlOutcome *outcome = &g_array_index(diagnosis->outcomes, SlOutcome, i);
      if (outcome->kind != kind)
        continue;
      sl_table_add_row(table, outcome->worst ? &outcome->worst->place : NULL);
      sl_table_put_text(table, outcome->rule->name);
      sl_table_put_text(table, sl_outcome_name(kind));
      put_id(table, !outcome->reason, outcome->n_findings);
      sl_table_put_real(table, outcome->worst ? outcome->worst->severity : NAN);
      sl_table_put_text(table, origins[outcome->rule->origin]);
      sl_table_put_text(table, outcome->worst ? outcome->worst->explanation : outcome->reason);
    }
  note_faults(table, diagnosis);
  return table;
}

static SlTable *tabulate(const SlRequest *request, GError **error) {
  g_autoptr(SlDiagnosis) diagnosis = sl_diagnose_request(request, NULL, error);
  return diagnosis ? sl_outcomes_table(diagnosis) : NULL;
}

const SlView sl_rules_view = {
    .name = "rules",
    .title = N_("Rules"),
    .summary = N_("Each rule, and whether it finds something in the trace"),
    .options = options,
    .tabulate = tabulate,
};
