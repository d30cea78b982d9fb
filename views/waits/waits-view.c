#include "views/waits/waits-view.h"

#include "analysis/efficiency/capacity.h"
#include "analysis/samples/samples.h"
#include "analysis/sync/unexplained.h"
#include "core/i18n.h"
#include "table/format.h"
#include "views/waits/wording.h"

enum { DEFAULT_LIMIT = 1000 };

static const SlChoice by_choices[] = {
    [SL_WAITS_BY_SUMMARY] = {"summary", N_("Pattern, call path and process")},
    [SL_WAITS_BY_PATTERN] = {"pattern", N_("Pattern")},
    [SL_WAITS_BY_LOCALITY] = {"locality", N_("Distance to the partner")},
    [SL_WAITS_BY_LOCATION] = {"location", N_("Call path and thread")},
    [SL_WAITS_BY_INSTANCE] = {"instance", N_("Longest waits")},
    {NULL},
};

static const SlOptionSpec options[] = {
    {"by", N_("Group by"), N_("What one row stands for"), SL_OPTION_CHOICE, by_choices},
    {"pattern", N_("Pattern"), N_("Count the waits of one pattern only"), SL_OPTION_CHOICE,
     sl_pattern_choices},
    {"limit", N_("Longest"), N_("How many waits --by instance lists; 1000 by default"), SL_OPTION_INTEGER,
     NULL, 1, G_MAXINT32},
    {NULL},
};

static void clear_report(SlWaitsReport *report) {
  g_clear_pointer(&report->groups, g_array_unref);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SlWaitsReport, clear_report)

static gboolean fill_report(SlWaitsReport *report, const SlRequest *request, GError **error) {
  const SlTrace *trace = report->trace = request->trace;
  if (!sl_require_timed_calls(trace, error))
    return FALSE;
  report->waits = sl_waits_get(trace, request->job, error);
  if (!report->waits)
    return FALSE;
  guint pattern = sl_options_get_choice(request->options, "pattern", sl_pattern_choices);
  report->by = sl_options_get_choice(request->options, "by", by_choices);
  report->query = (SlWaitQuery){request->filter, pattern == 0 ? SL_N_PATTERNS : pattern - 1,
                                report->by == SL_WAITS_BY_LOCALITY};
  report->groups = sl_waits_group(trace, report->waits, &report->query);
  report->waiting = sl_waits_by_pattern(report->groups, report->patterns);
  report->thread_time = sl_capacity(trace, request->filter).ticks;
  g_autoptr(GArray) unexplained = sl_unexplained_sums(trace, sl_graph_peek(trace), request->filter);
  for (guint i = 0; i < unexplained->len; i++)
    report->unexplained += g_array_index(unexplained, SlUnexplainedSum, i).ticks;
  return TRUE;
}

char *sl_waits_headline(const SlWaitsReport *report) {
  if (report->waiting == 0 && report->trace->lacks_processes)
    return g_strdup(sl_lacking_processes_note());
  if (report->waiting == 0 && sl_trace_is_sampled(report->trace))
    return g_strdup(
        _("Samples do not show who waits for whom. The profile has their time in MPI and OpenMP."));
  if (report->waiting == 0)
    return g_strdup(_("No waits were found. They need calls or records of MPI, threads or GPUs."));
  g_autofree char *time = sl_ticks_label(report->trace, (double)report->waiting);
  g_autofree char *share = sl_format_percent((double)report->waiting / report->thread_time);
  return g_strdup_printf(_("Waiting takes %s, which is %s of the time of all threads."), time, share);
}

char *sl_waits_doubt(const SlWaitsReport *report) {
  static const double least_share = 0.001;
  if (report->trace->lacks_processes)
    return report->waiting > 0 ? g_strdup(sl_lacking_processes_note()) : NULL;
  if ((double)report->unexplained < least_share * report->thread_time || report->unexplained == 0)
    return NULL;
  g_autofree char *time = sl_ticks_label(report->trace, (double)report->unexplained);
  return g_strdup_printf(
      _("Another %s in calls that can wait is not explained: the trace does not show their partners."), time);
}

const char *sl_waits_idleness_note(const SlWaitsReport *report) {
  if ((report->by != SL_WAITS_BY_SUMMARY && report->by != SL_WAITS_BY_LOCATION) ||
      report->patterns[SL_PATTERN_IDLE_THREAD].ticks + report->patterns[SL_PATTERN_IDLE_DEVICE].ticks == 0)
    return NULL;
  return _("Idle time is listed under what the master thread runs meanwhile.");
}

static SlTable *tabulate(const SlRequest *request, GError **error) {
  g_auto(SlWaitsReport) report = {0};
  if (!fill_report(&report, request, error))
    return NULL;
  return sl_waits_table(&report, sl_options_get_integer(request->options, "limit", DEFAULT_LIMIT));
}

static gboolean draw(const SlRequest *request, SlScene *scene, GError **error) {
  g_auto(SlWaitsReport) report = {0};
  if (!fill_report(&report, request, error))
    return FALSE;
  sl_waits_figure(&report, request, scene);
  return TRUE;
}

const SlView sl_waits_view = {
    .name = "waits",
    .title = N_("Waits"),
    .summary = N_("Who waits, where, and for whom"),
    .options = options,
    .tabulate = tabulate,
    .draw = draw,
};
