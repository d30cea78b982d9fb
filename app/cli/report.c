/* `report`, of a trace or of a project file. */
#include "views/report/report.h"
#include "app/cli/input.h"
#include "app/opening/run-names.h"
#include "app/project/project-file.h"
#include "app/report/compose.h"
#include "core/error.h"
#include "core/i18n.h"
#include "views/figure-options.h"
#include "views/filter-options.h"
#include "views/findings/findings.h"
#include "views/scene/font.h"

static SlProject *read_project(const char *const *operands, GError **error) {
  if (!operands[1] && g_str_has_suffix(operands[0], SL_PROJECT_SUFFIX))
    return sl_project_load(operands[0], error);
  SlProject *project = sl_project_new();
  sl_project_add_run(project, operands);
  return project;
}

/* The project's runs as they were recorded. Options on the command line win over the project's. */
static GPtrArray *open_runs(const SlInvocation *invocation, SlProject *project, GError **error) {
  g_autoptr(SlOptions) options = sl_options_copy(sl_project_settings(project, SL_SCOPE_OPEN));
  sl_options_merge(options, invocation->options);
  for (const SlOptionSpec *option = sl_derive_options; option->name; option++)
    sl_options_set(options, option->name, NULL);
  g_autoptr(GPtrArray) runs = g_ptr_array_new_with_free_func((GDestroyNotify)sl_trace_unref);
  for (guint i = 0; i < project->runs->len; i++) {
    SlTrace *run =
        sl_cli_open(&(SlInvocation){NULL, options, NULL, invocation->job}, project->runs->pdata[i], error);
    if (!run)
      return NULL;
    g_ptr_array_add(runs, run);
  }
  sl_name_runs_apart(runs, project->runs);
  return g_steal_pointer(&runs);
}

static gboolean run_report(const SlInvocation *invocation, GError **error) {
  const char *path = sl_options_get(invocation->options, "output");
  if (!path)
    return sl_fail(error, SL_ERROR_USAGE, _("Name the report’s file with -o."));
  g_autoptr(SlProject) project =
      sl_report_check_name(path, error) ? read_project(invocation->operands, error) : NULL;
  if (!project)
    return FALSE;
  SlOptions *looks = sl_project_settings(project, SL_SCOPE_FIGURE);
  if (sl_options_get(invocation->options, "font"))
    sl_options_set(looks, "font", sl_options_get(invocation->options, "font"));
  if (!sl_font_check_family(sl_options_get(looks, "font"), error))
    return FALSE;
  g_autoptr(SlRuleSet) rules = sl_rule_set_new(
      sl_options_get(sl_project_settings(project, sl_rules_view.name), SL_PROJECT_RULES_OPTION),
      sl_options_get(invocation->options, "rules"), error);
  g_autoptr(GPtrArray) runs = rules ? open_runs(invocation, project, error) : NULL;
  if (!runs)
    return FALSE;

  SlOptions *derivation = sl_project_settings(project, SL_SCOPE_DERIVE);
  sl_options_merge(derivation, invocation->options);
  g_auto(SlCliRequest) request = {sl_derive_trace(runs->pdata[0], derivation, invocation->job, error),
                                  .options = invocation->options, .job = invocation->job};
  if (!request.trace)
    return FALSE;
  request.filter = sl_filter_for_view(NULL, request.trace, invocation->options, invocation->job, error);
  g_autoptr(SlDiagnosis) diagnosis =
      request.filter ? sl_diagnose_request(&request, g_steal_pointer(&rules), error) : NULL;
  return diagnosis &&
         sl_report_write(&(SlReportSource){diagnosis, runs, project, invocation->job}, path, error);
}

const SlCommand sl_report_command = {
    .name = "report",
    .usage = N_("TRACE…|PROJECT -o FILE"),
    .summary = N_("Write the summary and the findings as an HTML page or a PDF"),
    .least_operands = 1,
    .takes = SL_TAKES_TRACE | SL_TAKES_FILTER,
    .options = (const SlOptionSpec[]){{"output", N_("File"),
                                       N_("Where to write the report: a .html or .pdf file"), SL_OPTION_FILE},
                                      SL_FONT_OPTION,
                                      SL_RULES_OPTION,
                                      SL_TIME_LIMIT_OPTION,
                                      {NULL}},
    .run = run_report,
};
