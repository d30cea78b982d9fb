#include "app/cli/input.h"

#include "analysis/info/problems.h"
#include "analysis/profile/hiding.h"
#include "app/cli/output.h"
#include "app/opening/run-names.h"
#include "core/error.h"
#include "core/i18n.h"
#include "views/filter-options.h"

static void warn_of_idle_patterns(const SlTrace *trace, const SlOptions *options) {
  g_auto(GStrv) patterns = sl_options_get_list(options, "hide");
  for (char **pattern = patterns; *pattern; pattern++)
    if (!sl_pattern_matches_any_region(trace, *pattern))
      sl_cli_warn(_("--hide “%s” matches no region."), *pattern);
}

static gboolean check_attachments(const SlOptions *options, const char *output, GError **error) {
  const char *lines = sl_options_get(options, "attach");
  if (!lines)
    return (!sl_options_get(options, "attach-origin") && !sl_options_get(options, "attach-offset")) ||
           sl_fail(error, SL_ERROR_USAGE,
                   _("--attach-origin and --attach-offset apply to the files given with --attach."));
  g_auto(GStrv) paths = g_strsplit(lines, "\n", -1);
  return !output || !*paths || sl_check_output(output, (const char *const *)paths, error);
}

SlTrace *sl_cli_open(const SlInvocation *invocation, const char *const *paths, GError **error) {
  const char *output = sl_options_get(invocation->options, "output");
  g_auto(SlOpening) opening = {0};
  if (!sl_opening_read(&opening, invocation->options, error) ||
      !check_attachments(invocation->options, output, error) ||
      (output && !sl_check_output(output, paths, error)))
    return NULL;
  g_autoptr(SlTrace) trace = sl_open_trace(paths, &opening.open, invocation->job, error);
  if (!trace)
    return NULL;
  warn_of_idle_patterns(trace, invocation->options);
  return sl_derive_trace(trace, invocation->options, invocation->job, error);
}

/* So that a slip of the pen is found before a long import, not after it. */
static gboolean check_filter_options(const SlOptions *options, GError **error) {
  SlPart part;
  gboolean is_valid = sl_part_from_options(&part, options, "", error);
  g_clear_pointer(&part.processes, g_array_unref);
  return is_valid;
}

static gboolean open_runs(SlCliRequest *request, const SlInvocation *invocation, const char *const *paths,
                          GError **error) {
  GPtrArray *others = g_ptr_array_new_with_free_func((GDestroyNotify)sl_trace_unref);
  g_autoptr(GPtrArray) files = g_ptr_array_new_with_free_func((GDestroyNotify)g_strfreev);
  request->other_runs = others;
  for (; *paths; paths++) {
    g_ptr_array_add(files, g_strdupv((char *[]){(char *)*paths, NULL}));
    SlTrace *run = sl_cli_open(invocation, files->pdata[others->len], error);
    if (!run)
      return FALSE;
    g_ptr_array_add(others, run);
  }
  sl_name_runs_apart(others, files);
  request->trace = g_ptr_array_steal_index(others, 0);
  return TRUE;
}

gboolean sl_cli_request_open(SlCliRequest *request, const SlInvocation *invocation, const char *const *paths,
                             GError **error) {
  *request = (SlRequest){.options = invocation->options, .focus = SL_NOWHERE, .job = invocation->job};
  if (!check_filter_options(invocation->options, error))
    return FALSE;
  if (invocation->view && invocation->view->compares_runs) {
    if (!open_runs(request, invocation, paths, error))
      return FALSE;
  } else if (!(request->trace = sl_cli_open(invocation, paths, error))) {
    return FALSE;
  }
  request->filter =
      sl_filter_for_view(invocation->view, request->trace, invocation->options, invocation->job, error);
  return request->filter != NULL;
}

static void warn_of_problems(const SlTrace *trace) {
  g_autoptr(SlProblems) problems = sl_problems_known(trace);
  sl_cli_warn_of_problems(trace, problems);
}

void sl_cli_request_close(SlCliRequest *request) {
  if (request->filter)
    sl_filter_unref((SlFilter *)request->filter);
  if (request->trace) {
    warn_of_problems(request->trace);
    sl_trace_unref((SlTrace *)request->trace);
  }
  if (request->other_runs) {
    for (guint i = 0; i < request->other_runs->len; i++)
      warn_of_problems(request->other_runs->pdata[i]);
    g_ptr_array_unref((GPtrArray *)request->other_runs);
  }
}
