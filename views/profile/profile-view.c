#include "views/profile/profile.h"

#include "analysis/samples/samples.h"
#include "core/error.h"
#include "core/i18n.h"
#include "table/format.h"

static const SlChoice shapes[] = {
    [SL_BY_CALLPATH] = {"callpath", N_("Top down")},
    [SL_BY_CALLER] = {"caller", N_("Bottom up")},
    [SL_BY_REGION] = {"region", N_("Flat")},
    [SL_BY_LOCATION] = {"location", N_("By thread")},
    {NULL},
};

static const SlOptionSpec options[] = {
    {"by", N_("Show"), N_("What a row stands for"), SL_OPTION_CHOICE, shapes},
    {"waiting", N_("Waiting"), N_("Add a column of the time spent waiting"), SL_OPTION_FLAG},
    {"counters", N_("Counters"), N_("Add a column for each counter that grows or is derived"),
     SL_OPTION_FLAG},
    {"split", N_("Split by"),
     N_("An argument of the calls, such as Input Dims: a flat row for each of its values"), SL_OPTION_TEXT},
    {NULL},
};

gboolean sl_profile_is_own_span(const SlTrace *trace, const SlProfile *profile, guint32 path) {
  return trace->paths[path].depth == 1 && sl_trace_path_activity(trace, path) == SL_ACTIVITY_MEASUREMENT &&
         profile->rows[path].exclusive == 0 && profile->rows[path].inclusive > 0;
}

char *sl_profile_describe_outside(const SlTrace *trace, const SlProfile *profile) {
  gboolean is_sampled = sl_trace_is_sampled(trace);
  if (profile->outside <= profile->total / 100)
    return is_sampled ? g_strdup(_("Times are estimated from samples.")) : NULL;
  g_autofree char *share =
      sl_format_percent((double)profile->outside / (double)(profile->outside + profile->total));
  if (is_sampled)
    return g_strdup_printf(
        _("Times are estimated from samples. Not shown: %s of the threads' time, in which they did not run."),
        share);
  if (sl_trace_count_threads(trace, SL_THREAD_GPU_STREAM) > 0)
    return g_strdup_printf(
        _("Not shown: %s of the time of threads and GPU streams, in which nothing is recorded."), share);
  return g_strdup_printf(_("Not shown: %s of the threads' time, which is outside any recorded call."), share);
}

static gboolean has_calls(const SlTrace *trace, GError **error) {
  return trace->n_paths > 1 ||
         sl_fail(error, SL_ERROR_NOT_MEASURABLE,
                 _("This trace holds no calls, or all are hidden. Record it with instrumented or sampled "
                   "functions, for example with Score-P."));
}

static SlTable *tabulate(const SlRequest *request, GError **error) {
  const char *argument = sl_options_get(request->options, "split");
  if (argument)
    return sl_split_profile_table(request, argument, error);
  SlProfileShape shape = sl_options_get_choice(request->options, "by", shapes);
  return has_calls(request->trace, error) ? sl_profile_table(request, shape, error) : NULL;
}

static gboolean draw(const SlRequest *request, SlScene *scene, GError **error) {
  const char *argument = sl_options_get(request->options, "split");
  if (argument)
    return sl_split_profile_figure(request, argument, scene, error);
  SlProfileShape shape = sl_options_get_choice(request->options, "by", shapes);
  return has_calls(request->trace, error) && sl_profile_figure(request, shape, scene, error);
}

const SlView sl_profile_view = {
    .name = "profile",
    .title = N_("Profile"),
    .summary = N_("Where the time goes, by call path, region or thread"),
    .options = options,
    .tabulate = tabulate,
    .draw = draw,
};
