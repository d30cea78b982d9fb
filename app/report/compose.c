#include "app/report/compose.h"

#include "analysis/findings/overview.h"
#include "analysis/findings/ranking.h"
#include "app/report/figures.h"
#include "app/report/source-location.h"
#include "core/i18n.h"
#include "table/format.h"
#include "views/findings/findings.h"
#include "views/report/report.h"
#include "views/scene/font.h"

enum { MOST_ILLUSTRATED = 10 };

static gboolean add_summary(GArray *report, const SlReportSource *source, const GPtrArray *groups,
                            GError **error) {
  const SlDiagnosis *diagnosis = source->diagnosis;
  const SlTrace *trace = diagnosis->trace;
  g_auto(GStrv) doubts = sl_find_doubts(trace, source->job, error);
  if (!doubts)
    return FALSE;
  g_autofree char *title = g_strdup_printf(_("Performance of %s"), trace->name),
                  *run = sl_describe_run(trace);
  g_auto(SlVerdict) verdict = sl_diagnosis_verdict(diagnosis);
  sl_report_add(report, SL_REPORT_TITLE, NULL, title);
  sl_report_add(report, SL_REPORT_SMALL_PRINT, NULL, run);
  sl_report_add(report, SL_REPORT_HEADING, NULL, verdict.headline);
  if (diagnosis->scope.sentence)
    sl_report_add(report, SL_REPORT_PARAGRAPH, NULL, diagnosis->scope.sentence);
  for (guint i = 0; i < MIN(groups->len, MOST_ILLUSTRATED); i++) {
    const SlFinding *finding = ((const GPtrArray *)groups->pdata[i])->pdata[0];
    g_autofree char *text = sl_finding_text(finding);
    sl_report_add(report, SL_REPORT_ITEM, NULL, text);
  }
  sl_report_add(report, SL_REPORT_SMALL_PRINT, NULL,
                diagnosis->findings->len > 0 ? sl_time_caveat() : verdict.detail);
  if (trace->n_paths > 1) {
    sl_report_add_timeline(report, source, NULL,
                           diagnosis->scope.sentence ? _("That part of the run.") : _("The whole run."));
    sl_report_add(report, SL_REPORT_HEADING, NULL, _("Efficiency"));
    sl_report_add_efficiency(report, source);
  }
  sl_report_add(report, SL_REPORT_HEADING, NULL, _("Can the trace be trusted?"));
  for (char **doubt = doubts; *doubt; doubt++)
    sl_report_add(report, SL_REPORT_ITEM, NULL, *doubt);
  if (!*doubts)
    sl_report_add(report, SL_REPORT_PARAGRAPH, NULL, sl_no_doubts());
  return TRUE;
}

static void add_details(GArray *report, const SlReportSource *source, const SlFinding *finding) {
  for (guint i = 0; i < finding->symptoms->len; i++)
    sl_report_add(report, SL_REPORT_ITEM, _("Symptom:"),
                  ((const SlFinding *)finding->symptoms->pdata[i])->explanation);
  g_autofree char *location = sl_describe_source(source, finding);
  if (location)
    sl_report_add(report, SL_REPORT_SMALL_PRINT, _("Source:"), location);
}

static void add_group(GArray *report, const SlReportSource *source, const GPtrArray *group, guint index) {
  const SlFinding *finding = group->pdata[0];
  g_autofree char *worth = sl_finding_worth_text(finding), *text = sl_finding_text(finding),
                  *title = g_strdup_printf("%u. %s: %s", index + 1, finding->rule->title, worth);
  sl_report_add(report, SL_REPORT_SUBHEADING, NULL, title);
  sl_report_add(report, SL_REPORT_PARAGRAPH, NULL, text);
  add_details(report, source, finding);
  sl_report_add(report, SL_REPORT_PARAGRAPH, _("Advice:"), finding->advice);
  if (index < MOST_ILLUSTRATED)
    sl_report_add_evidence(report, source, finding);
  for (guint i = 1; i < group->len; i++) {
    const SlFinding *other = group->pdata[i];
    g_autofree char *other_worth = sl_finding_worth_text(other),
                    *lead = g_strdup_printf(_("Likewise, %s:"), other_worth);
    sl_report_add(report, SL_REPORT_PARAGRAPH, lead, other->explanation);
    add_details(report, source, other);
  }
}

static void add_mark(GArray *report, const SlReportSource *source, const SlProjectMark *mark) {
  const SlTrace *trace = source->diagnosis->trace;
  SlTicks last = trace->span.to - trace->origin;
  SlPlace place = SL_NOWHERE;
  place.range = (SlRange){trace->origin + CLAMP(mark->range.from, 0, last),
                          trace->origin + CLAMP(mark->range.to, 0, last)};
  double resolution = sl_trace_seconds(trace, sl_range_length(sl_surroundings(trace, place.range))) / 300;
  g_autofree char *from = sl_format_moment(sl_trace_seconds(trace, mark->range.from), resolution),
                  *to = sl_format_moment(sl_trace_seconds(trace, mark->range.to), resolution),
                  *caption = g_strdup_printf(_("From %s to %s, with what lies around it."), from, to);
  sl_report_add(report, SL_REPORT_SUBHEADING, NULL, *mark->title ? mark->title : from);
  if (*mark->note)
    sl_report_add(report, SL_REPORT_PARAGRAPH, NULL, mark->note);
  sl_report_add_timeline(report, source, &place, caption);
}

static void add_project(GArray *report, const SlReportSource *source) {
  const SlProject *project = source->project;
  if (project->marks->len > 0)
    sl_report_add(report, SL_REPORT_HEADING, NULL, _("Notes"));
  for (guint i = 0; i < project->marks->len; i++)
    add_mark(report, source, &g_array_index(project->marks, SlProjectMark, i));
  if (project->recipes->len > 0)
    sl_report_add(report, SL_REPORT_HEADING, NULL, _("Saved figures"));
  for (guint i = 0; i < project->recipes->len; i++) {
    const SlRecipe *recipe = project->recipes->pdata[i];
    sl_report_add(report, SL_REPORT_SUBHEADING, NULL, recipe->name);
    sl_report_add_recipe(report, source, recipe);
  }
}

/* Lists the rules with that outcome and that reason, which may be NULL. */
static void add_rules(GArray *report, const GArray *outcomes, const char *lead, SlOutcomeKind kind,
                      const char *reason) {
  g_autoptr(GString) text = g_string_new(NULL);
  for (guint i = 0; i < outcomes->len; i++) {
    const SlOutcome *outcome = &g_array_index(outcomes, SlOutcome, i);
    if (outcome->kind == kind && g_strcmp0(outcome->reason, reason) == 0)
      g_string_append_printf(text, "%s%s", text->len > 0 ? " · " : "", outcome->rule->title);
  }
  if (text->len == 0)
    return;
  g_string_append_printf(text, ". %s", reason ? reason : "");
  sl_report_add(report, SL_REPORT_SMALL_PRINT, lead, g_strchomp(text->str));
}

static void add_checks(GArray *report, const SlDiagnosis *diagnosis) {
  sl_report_add(report, SL_REPORT_HEADING, NULL, _("What else was checked"));
  add_rules(report, diagnosis->outcomes, _("Not found:"), SL_OUTCOME_NOT_FOUND, NULL);
  g_autoptr(GHashTable) reasons = g_hash_table_new(g_str_hash, g_str_equal);
  for (guint i = 0; i < diagnosis->outcomes->len; i++) {
    const SlOutcome *outcome = &g_array_index(diagnosis->outcomes, SlOutcome, i);
    if (outcome->kind == SL_OUTCOME_NOT_MEASURABLE && g_hash_table_add(reasons, outcome->reason))
      add_rules(report, diagnosis->outcomes, _("Not measurable:"), outcome->kind, outcome->reason);
  }
  g_auto(GStrv) faults = sl_diagnosis_faults(diagnosis);
  for (char **fault = faults; *fault; fault++)
    sl_report_add(report, SL_REPORT_SMALL_PRINT, NULL, *fault);
  g_autofree char *maker = g_strdup_printf(_("Written by Slackline %s."), SL_VERSION);
  sl_report_add(report, SL_REPORT_SMALL_PRINT, NULL, maker);
}

gboolean sl_report_write(const SlReportSource *source, const char *path, GError **error) {
  g_autoptr(GArray) report = sl_report_new();
  g_autoptr(GPtrArray) groups = sl_findings_group(source->diagnosis->findings);
  if (!sl_report_check_name(path, error) || !sl_font_check_family(sl_report_font(source), error) ||
      !add_summary(report, source, groups, error))
    return FALSE;
  if (groups->len > 0)
    sl_report_add(report, SL_REPORT_HEADING, NULL, _("Findings"));
  for (guint i = 0; i < groups->len; i++)
    add_group(report, source, groups->pdata[i], i);
  if (source->diagnosis->trace->n_paths > 1) {
    sl_report_add(report, SL_REPORT_HEADING, NULL, _("Profile"));
    sl_report_add_profile(report, source);
  }
  add_project(report, source);
  add_checks(report, source->diagnosis);
  return sl_job_continue(source->job, error) && sl_report_save(report, sl_report_font(source), path, error);
}
