#include "analysis/findings/diagnosis.h"
#include "analysis/findings/ranking.h"
#include "core/i18n.h"
#include "table/format.h"

#include <math.h>

/* Of all time. POP counts an efficiency of 80 % as good. */
static const double most_startup = 0.5, most_overhead = 0.2;
/* Once MPI has started. This catches losses that no rule knows, such as threads that end early. */
static const double least_efficiency = 0.6;

static char *count_rules(const guint *counts) {
  guint n_applied = counts[SL_OUTCOME_FOUND] + counts[SL_OUTCOME_NOT_FOUND];
  GString *text = g_string_new(NULL);
  g_string_printf(text, _("Rules applied: %u."), n_applied);
  if (counts[SL_OUTCOME_NOT_MEASURABLE] > 0)
    g_string_append_printf(text, _(" Not measurable in this trace: %u."), counts[SL_OUTCOME_NOT_MEASURABLE]);
  if (counts[SL_OUTCOME_FAILED] > 0)
    g_string_append_printf(text, _(" Failed: %u."), counts[SL_OUTCOME_FAILED]);
  return g_string_free(text, FALSE);
}

static char *count_findings(const GPtrArray *findings) {
  g_autoptr(GPtrArray) groups = sl_findings_group(findings);
  guint count = groups->len;
  if (isnan(((const SlFinding *)findings->pdata[0])->severity))
    return g_strdup_printf(ngettext("%u thing deserves a look", "%u things deserve a look", count), count);
  return g_strdup_printf(ngettext("%u thing holds this run back", "%u things hold this run back", count),
                         count);
}

/* Why a run without findings cannot be called healthy, or NULL. */
static char *find_reservation(const SlDiagnosis *diagnosis) {
  g_autofree char *startup = sl_format_percent(diagnosis->scope.startup_share),
                  *overhead = sl_format_percent(diagnosis->overhead_share);
  if (!diagnosis->knows_waits || diagnosis->counts[SL_OUTCOME_FAILED] > 0)
    return g_strdup(_("Nothing was found, but not everything could be checked"));
  if (diagnosis->scope.startup_share > most_startup)
    return g_strdup_printf(_("Nothing was found, but starting and ending MPI take %s of this time"), startup);
  if (diagnosis->overhead_share > most_overhead)
    return g_strdup_printf(_("No one thing stands out, but %s of all time goes to communicating and waiting"),
                           overhead);
  g_autofree char *efficiency = sl_format_percent(diagnosis->efficiency);
  if (diagnosis->efficiency < least_efficiency * (1 - diagnosis->scope.startup_share))
    return g_strdup_printf(_("No one thing stands out, but the parallel efficiency is only %s"), efficiency);
  return diagnosis->is_of_selection ? g_strdup(_("Nothing was found in this part of the run")) : NULL;
}

SlVerdict sl_diagnosis_verdict(const SlDiagnosis *diagnosis) {
  g_autofree char *rules = count_rules(diagnosis->counts);
  if (diagnosis->findings->len > 0)
    return (SlVerdict){SL_VERDICT_FINDINGS, count_findings(diagnosis->findings), g_steal_pointer(&rules)};
  char *reservation = find_reservation(diagnosis);
  if (reservation)
    return (SlVerdict){SL_VERDICT_UNCLEAR, reservation, g_steal_pointer(&rules)};
  return (SlVerdict){
      SL_VERDICT_HEALTHY,
      g_strdup(diagnosis->scope.sentence ? _("Once it has started, this run is healthy")
                                         : _("This run is healthy")),
      g_strdup_printf(_("No rule finds anything that costs a noticeable part of its time. %s"), rules)};
}

void sl_verdict_clear(SlVerdict *verdict) {
  g_free(verdict->headline);
  g_free(verdict->detail);
}
