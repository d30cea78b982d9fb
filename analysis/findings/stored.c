/* Only the code that wrote these tables reads them. So structs are kept as they are, and what their pointers
 * lead to is kept beside them. */
#include "analysis/findings/stored.h"

#include "core/i18n.h"
#include "store/cache/results.h"
#include "store/cache/source-stamp.h"
#include "table/format.h"

typedef struct {
  SlDiagnosis diagnosis;
  SlRange scope;
} Facts;

/* Followed by its symptoms. */
typedef struct {
  SlFinding finding;
  guint outcome; /* That of its rule. */
  gboolean is_worst, is_symptom;
} Finding;

enum { FACTS, OUTCOMES, FINDINGS, TEXTS, N_TABLES };

static const SlResultKind kind = {"diagnosis", {sizeof(Facts), sizeof(SlOutcome), sizeof(Finding), 1}};

char *sl_diagnosis_key(const SlTrace *trace, const SlRuleSet *rules, const SlDiagnosisOptions *options) {
  /* Queries also read the models that the user keeps there. */
  g_autoptr(GPtrArray) folders = g_ptr_array_new_with_free_func(g_free);
  g_ptr_array_add(folders, g_build_filename(g_get_user_data_dir(), "slackline", "models", NULL));
  g_autofree char *models = sl_source_stamp(folders), *count = sl_format_count(G_MAXINT32),
                  *time = sl_format_seconds(1.5);
  GString *key = g_string_new(NULL);
  g_string_printf(key, "%u\n%s\n%s %s %s\n", options->most_replays, models, _("gain unknown"), count, time);
  for (guint i = 0; i < rules->rules->len; i++) {
    const SlRule *rule = rules->rules->pdata[i];
    g_string_append_printf(key, "%s %d %zu\n%s\n", rule->name, rule->origin, strlen(rule->text), rule->text);
  }
  /* Rules read derived counters, which the user's formulas may replace. */
  for (guint i = 0; i < trace->definitions->counters->len; i++) {
    const SlCounter *counter = &g_array_index(trace->definitions->counters, SlCounter, i);
    if (counter->formula)
      g_string_append_printf(key, "%s = %s\n", counter->name, counter->formula);
  }
  return g_string_free(key, FALSE);
}

static void keep_text(GArray *texts, const char *text) {
  if (text)
    g_array_append_vals(texts, text, (guint)strlen(text) + 1);
}

/* `slot` still has its old pointer, which tells only whether there was a text. */
static void recall_text(const char **texts, char **slot) {
  if (!*slot)
    return;
  *slot = g_strdup(*texts);
  *texts += strlen(*texts) + 1;
}

static void keep_finding(GArray **tables, const SlDiagnosis *diagnosis, SlFinding *finding,
                         gboolean is_symptom) {
  guint outcome = 0;
  g_ptr_array_find(diagnosis->rules->rules, finding->rule, &outcome);
  gboolean is_worst = g_array_index(diagnosis->outcomes, SlOutcome, outcome).worst == finding;
  g_array_append_vals(tables[FINDINGS], &(Finding){*finding, outcome, is_worst, is_symptom}, 1);
  SlFindingTexts texts = sl_finding_texts(finding);
  for (gsize i = 0; i < G_N_ELEMENTS(texts.slots); i++)
    keep_text(tables[TEXTS], *texts.slots[i]);
}

void sl_diagnosis_keep(const SlDiagnosis *diagnosis, const char *key) {
  GArray *tables[N_TABLES];
  for (guint i = 0; i < N_TABLES; i++)
    tables[i] = g_array_new(FALSE, FALSE, (guint)kind.item_sizes[i]);
  g_array_append_vals(tables[FACTS], &(Facts){*diagnosis, sl_filter_range(diagnosis->scope.filter)}, 1);
  keep_text(tables[TEXTS], diagnosis->scope.sentence);
  g_array_append_vals(tables[OUTCOMES], diagnosis->outcomes->data, diagnosis->outcomes->len);
  for (guint i = 0; i < diagnosis->outcomes->len; i++)
    keep_text(tables[TEXTS], g_array_index(diagnosis->outcomes, SlOutcome, i).reason);
  for (guint i = 0; i < diagnosis->findings->len; i++) {
    SlFinding *finding = diagnosis->findings->pdata[i];
    keep_finding(tables, diagnosis, finding, FALSE);
    for (guint k = 0; k < finding->symptoms->len; k++)
      keep_finding(tables, diagnosis, finding->symptoms->pdata[k], TRUE);
  }
  sl_results_keep(diagnosis->trace, &kind, key, tables);
}

static void recall_facts(SlDiagnosis *diagnosis, const Facts *facts, const char **texts) {
  SlDiagnosis recalled = facts->diagnosis;
  recalled.trace = diagnosis->trace;
  recalled.rules = diagnosis->rules;
  recalled.findings = diagnosis->findings;
  recalled.outcomes = diagnosis->outcomes;
  recalled.scope.filter = sl_filter_new(diagnosis->trace);
  sl_filter_limit_range(recalled.scope.filter, facts->scope);
  recall_text(texts, &recalled.scope.sentence);
  *diagnosis = recalled;
}

static void recall_finding(const SlDiagnosis *diagnosis, const Finding *kept, const char **texts) {
  SlOutcome *outcome = &g_array_index(diagnosis->outcomes, SlOutcome, kept->outcome);
  SlFinding *finding = g_memdup2(&kept->finding, sizeof *finding);
  finding->rule = outcome->rule;
  finding->symptoms = g_ptr_array_new_with_free_func((GDestroyNotify)sl_finding_free);
  SlFindingTexts own = sl_finding_texts(finding);
  for (gsize i = 0; i < G_N_ELEMENTS(own.slots); i++)
    recall_text(texts, own.slots[i]);
  if (kept->is_worst)
    outcome->worst = finding;
  GPtrArray *findings = diagnosis->findings;
  g_ptr_array_add(kept->is_symptom ? ((SlFinding *)findings->pdata[findings->len - 1])->symptoms : findings,
                  finding);
}

gboolean sl_diagnosis_recall(SlDiagnosis *diagnosis, const char *key, SlJob *job) {
  g_autoptr(SlResults) results = sl_results_find(diagnosis->trace, &kind, key, job);
  if (!results)
    return FALSE;
  const char *texts = sl_results_get(results, 0, TEXTS, NULL);
  recall_facts(diagnosis, sl_results_get(results, 0, FACTS, NULL), &texts);
  gsize count;
  const SlOutcome *outcomes = sl_results_get(results, 0, OUTCOMES, &count);
  for (gsize i = 0; i < count; i++) {
    SlOutcome outcome = outcomes[i];
    outcome.rule = diagnosis->rules->rules->pdata[i];
    recall_text(&texts, &outcome.reason);
    g_array_append_val(diagnosis->outcomes, outcome);
  }
  const Finding *findings = sl_results_get(results, 0, FINDINGS, &count);
  for (gsize i = 0; i < count; i++)
    recall_finding(diagnosis, &findings[i], &texts);
  return TRUE;
}
