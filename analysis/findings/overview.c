#include "analysis/findings/overview.h"

#include "analysis/efficiency/capacity.h"
#include "analysis/info/problems.h"
#include "analysis/matching/startup.h"
#include "analysis/profile/profile.h"
#include "analysis/waits/waits.h"
#include "core/i18n.h"
#include "table/format.h"

/* Recording a call takes a tenth of a microsecond or more, which is much of a call this short. */
static const double tiny_seconds = 1e-6;
static const guint64 least_tiny_calls = 10000;
/* Of the threads' time. */
static const double least_tiny_share = 0.01, least_startup_share = 0.1;

static guint count_nodes(const SlTrace *trace) {
  g_autoptr(GHashTable) nodes = g_hash_table_new(NULL, NULL);
  for (guint32 i = 0; i < trace->n_processes; i++)
    if (trace->processes[i].node != SL_NONE)
      g_hash_table_add(nodes, GUINT_TO_POINTER(trace->processes[i].node));
  return g_hash_table_size(nodes);
}

/* `words` has a %s for the count. */
static void append_count(GString *text, const char *words, guint64 count) {
  g_autofree char *number = sl_format_count((gint64)count);
  g_string_append(text, text->len > 0 ? " · " : "");
  g_string_append_printf(text, words, number);
}

char *sl_describe_run(const SlTrace *trace) {
  g_autoptr(SlFilter) filter = sl_filter_new(trace);
  SlCapacity capacity = sl_capacity(trace, filter);
  guint n_nodes = count_nodes(trace);
  double seconds = sl_trace_seconds(trace, sl_range_length(trace->span));
  g_autofree char *duration = seconds > 0 ? sl_format_seconds(seconds) : NULL;
  GString *text = g_string_new(duration);
  append_count(text, ngettext("%s process", "%s processes", capacity.n_processes), capacity.n_processes);
  if (capacity.n_threads > capacity.n_processes)
    append_count(text, ngettext("%s thread", "%s threads", capacity.n_threads), capacity.n_threads);
  if (capacity.n_gpus > 0)
    append_count(text, ngettext("%s GPU", "%s GPUs", capacity.n_gpus), capacity.n_gpus);
  if (n_nodes > 0)
    append_count(text, ngettext("%s node", "%s nodes", n_nodes), n_nodes);
  append_count(text, ngettext("%s event", "%s events", trace->n_events), trace->n_events);
  return g_string_free(text, FALSE);
}

static void doubt_problems(GStrvBuilder *doubts, const SlProblems *problems) {
  for (guint i = 0; i < sl_problems_length(problems); i++) {
    const SlProblem *problem = sl_problems_at(problems, i);
    g_autofree char *count = sl_format_count((gint64)problem->count);
    g_autofree char *doubt = g_strdup_printf(ngettext("%s (%s time)", "%s (%s times)", problem->count),
                                             _(problem->kind.description), count);
    g_strv_builder_add(doubts, doubt);
  }
}

static void doubt_tiny_functions(GStrvBuilder *doubts, const SlTrace *trace, const SlProfile *profile) {
  guint64 n_calls = 0;
  guint32 most = SL_NONE;
  for (guint32 i = 0; i < profile->n_rows; i++) {
    const SlProfileRow *row = &profile->rows[i];
    if (sl_definitions_region(trace->definitions, i)->activity != SL_ACTIVITY_USER ||
        !(sl_trace_seconds(trace, row->inclusive) < tiny_seconds * (double)row->visits))
      continue;
    n_calls += row->visits;
    most = most == SL_NONE || row->visits > profile->rows[most].visits ? i : most;
  }
  if (n_calls < least_tiny_calls ||
      (double)n_calls * tiny_seconds <
          least_tiny_share * sl_trace_seconds(trace, profile->total + profile->outside))
    return;
  g_autofree char *count = sl_format_count((gint64)n_calls),
                  *name = sl_format_name(sl_definitions_region(trace->definitions, most)->name);
  g_autofree char *doubt = g_strdup_printf(
      _("%s calls go to functions that take under a microsecond, most of them to %s. Recording "
        "inflates their time and their callers’. Filter them out when you record."),
      count, name);
  g_strv_builder_add(doubts, doubt);
}

static void doubt_startup(GStrvBuilder *doubts, const SlTrace *trace) {
  SlRange startup = {trace->span.from, MIN(sl_running_range(trace).from, trace->span.to)};
  double share = (double)sl_range_length(startup) / (double)sl_range_length(trace->span);
  if (!(share >= least_startup_share))
    return;
  g_autofree char *percent = sl_format_percent(share);
  g_autofree char *doubt = g_strdup_printf(
      _("%s of the run passes before MPI_Init ends. Where that is counted, it lowers the efficiency "
        "and every share. It would matter less in a longer run."),
      percent);
  g_strv_builder_add(doubts, doubt);
}

GStrv sl_find_doubts(const SlTrace *trace, SlJob *job, GError **error) {
  g_autoptr(SlFilter) filter = sl_filter_new(trace);
  g_autoptr(SlProblems) problems = sl_problems_gather(trace, job, error);
  g_autoptr(SlProfile) profile =
      problems ? sl_profile_new(trace, filter, SL_PROFILE_BY_REGION, job, error) : NULL;
  if (!profile)
    return NULL;
  g_autoptr(GStrvBuilder) doubts = g_strv_builder_new();
  if (trace->lacks_processes)
    g_strv_builder_add(doubts, sl_lacking_processes_note());
  doubt_problems(doubts, problems);
  doubt_tiny_functions(doubts, trace, profile);
  doubt_startup(doubts, trace);
  return g_strv_builder_end(doubts);
}

const char *sl_no_doubts(void) {
  return _("Nothing was lost or repaired, and there is no sign of clock errors, buffer flushes or tiny "
           "functions.");
}
