#include "app/cli/gate.h"

#include "app/cli/output.h"
#include "core/error.h"
#include "core/i18n.h"
#include "table/format.h"

G_DEFINE_QUARK(sl - gate - error, sl_gate_error)

typedef struct {
  const SlRule *rule; /* NULL for all. */
  enum { ANY, SHARE, SECONDS } kind;
  double limit;
} Gate;

static gboolean parse_gate(Gate *gate, const char *text, const SlRuleSet *rules, GError **error) {
  const char *sign = strchr(text, '='), *limit = sign ? sign + 1 : text;
  g_autofree char *name = sign ? g_strndup(text, sign - text) : NULL;
  *gate = (Gate){sl_rules_find(rules->rules, name), g_str_equal(limit, "any") ? ANY
                                                    : strchr(limit, '%')      ? SHARE
                                                                              : SECONDS};
  if (name && !gate->rule)
    return sl_fail(error, SL_ERROR_USAGE, _("There is no rule “%s”."), name);
  return gate->kind == ANY ||
         (gate->kind == SHARE ? sl_parse_share(limit, &gate->limit)
                              : sl_parse_seconds(limit, &gate->limit, NULL)) ||
         sl_fail(error, SL_ERROR_USAGE,
                 _("“%s” is no threshold. Use a share such as 10%%, a time such as 2s, or any."), limit);
}

GStrv sl_gates_split(const char *lines) {
  /* An empty value, as from an unset variable of the shell, is wrong rather than no threshold. */
  return lines ? g_strsplit(*lines ? lines : " ", "\n", -1) : g_new0(char *, 1);
}

GArray *sl_gates_parse(const char *lines, const SlRuleSet *rules, GError **error) {
  g_auto(GStrv) texts = sl_gates_split(lines);
  g_autoptr(GArray) gates = g_array_set_size(g_array_new(FALSE, FALSE, sizeof(Gate)), g_strv_length(texts));
  for (guint i = 0; i < gates->len; i++)
    if (!parse_gate(&g_array_index(gates, Gate, i), texts[i], rules, error))
      return NULL;
  return g_steal_pointer(&gates);
}

/* Symptoms count too: a threshold for late senders holds whatever causes them. */
static gboolean check_findings(const Gate *gate, const GPtrArray *findings, GError **error) {
  for (guint i = 0; i < findings->len; i++) {
    const SlFinding *finding = findings->pdata[i];
    if ((!gate->rule || gate->rule == finding->rule) &&
        (gate->kind == ANY || (gate->kind == SHARE ? finding->share : finding->severity) > gate->limit)) {
      g_set_error(error, SL_GATE_ERROR, 0, _("A finding of %s passes the threshold: %s"), finding->rule->name,
                  finding->explanation);
      return FALSE;
    }
    if (!check_findings(gate, finding->symptoms, error))
      return FALSE;
  }
  return TRUE;
}

static gboolean check_outcomes(const Gate *gate, const SlDiagnosis *diagnosis, GError **error) {
  if (!gate->rule && diagnosis->rules->notes->len > 0)
    return sl_fail(error, SL_ERROR_USAGE, _("The threshold cannot be checked, since rules were left out."));
  for (guint i = 0; i < diagnosis->outcomes->len; i++) {
    const SlOutcome *outcome = &g_array_index(diagnosis->outcomes, SlOutcome, i);
    if (outcome->kind == SL_OUTCOME_FAILED && (!gate->rule || gate->rule == outcome->rule))
      return sl_fail(error, SL_ERROR_USAGE,
                     _("The threshold cannot be checked, since the rule “%s” has failed."),
                     outcome->rule->name);
    if (outcome->kind == SL_OUTCOME_NOT_MEASURABLE && gate->rule == outcome->rule)
      sl_cli_warn(_("The threshold for %s is not checked. %s"), outcome->rule->name, outcome->reason);
  }
  return TRUE;
}

gboolean sl_gates_check(const GArray *gates, const SlDiagnosis *diagnosis, GError **error) {
  for (guint i = 0; i < gates->len; i++) {
    const Gate *gate = &g_array_index(gates, Gate, i);
    if (!check_findings(gate, diagnosis->findings, error) || !check_outcomes(gate, diagnosis, error))
      return FALSE;
  }
  return TRUE;
}
