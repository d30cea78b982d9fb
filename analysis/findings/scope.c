#include "analysis/findings/scope.h"

#include "analysis/loops/loop.h"
#include "analysis/matching/matching.h"
#include "analysis/matching/startup.h"
#include "analysis/waits/waits.h"
#include "core/i18n.h"
#include "core/number-ranges.h"
#include "table/format.h"

static const double most_startup = 0.5;

static double find_startup_share(const SlTrace *trace, const SlFilter *filter) {
  SlRange range = sl_filter_range(filter);
  SlTicks running = sl_range_length(sl_range_intersect(range, sl_running_range(trace)));
  return sl_range_length(range) > 0 ? 1 - (double)running / (double)sl_range_length(range) : 0;
}

char *sl_describe_range(const SlTrace *trace, SlRange range) {
  if (!trace->definitions->ticks_per_second)
    return g_strdup_printf(_("Ticks %lld to %lld"), (long long)(range.from - trace->origin),
                           (long long)(range.to - trace->origin));
  double seconds = sl_trace_seconds(trace, MAX(sl_range_length(range), 1));
  g_autofree char *from = sl_format_moment(sl_trace_moment(trace, range.from), seconds / 100);
  g_autofree char *to = sl_format_moment(sl_trace_moment(trace, range.to), seconds / 100);
  g_autofree char *length = sl_format_seconds(sl_trace_seconds(trace, sl_range_length(range)));
  return g_strdup_printf(_("%s to %s (%s)"), from, to, length);
}

/* NULL where all threads pass. */
static char *describe_threads(const SlTrace *trace, const SlFilter *filter) {
  g_autoptr(GArray) processes = g_array_new(FALSE, FALSE, sizeof(guint32));
  guint n_threads = 0, n_of_processes = 0;
  for (const SlProcess *process = trace->processes; process != trace->processes + trace->n_processes;
       process++) {
    if (!sl_filter_has_process(filter, process))
      continue;
    g_array_append_val(processes, process->number);
    n_of_processes += process->n_threads;
    for (guint32 i = 0; i < process->n_threads; i++)
      n_threads += sl_filter_has_thread(filter, &process->threads[i]);
  }
  if (n_threads < n_of_processes)
    return g_strdup_printf(_("%u of %u threads"), n_threads, trace->n_threads);
  g_autofree char *numbers = sl_number_ranges_format((const guint32 *)processes->data, processes->len);
  return processes->len < trace->n_processes
             ? g_strdup_printf(ngettext("process %s", "processes %s", processes->len), numbers)
             : NULL;
}

static char *describe_selection(const SlTrace *trace, const SlFilter *filter, const char *limit) {
  g_autoptr(GPtrArray) parts = g_ptr_array_new_with_free_func(g_free);
  char *threads = describe_threads(trace, filter);
  if (limit)
    g_ptr_array_add(parts, g_strdup(limit));
  if (!sl_range_equal(sl_filter_range(filter), trace->span) || (!limit && !threads))
    g_ptr_array_add(parts, sl_describe_range(trace, sl_filter_range(filter)));
  if (threads)
    g_ptr_array_add(parts, threads);
  g_ptr_array_add(parts, NULL);
  g_autofree char *list = g_strjoinv(" · ", (char **)parts->pdata);
  return g_strdup_printf(_("This is about a part of the run: %s."), list);
}

/* A loop that leaves out much of the program would hide what is found there. */
static void leave_out_startup(SlDiagnosedPart *scope, const SlTrace *trace, SlJob *job) {
  static const double least_coverage = 0.9;
  SlRange running = sl_running_range(trace);
  const SlLoop *loop = sl_loop_get(trace, NULL, job, NULL);
  gboolean is_loop =
      loop && (double)sl_range_length(loop->span) >= least_coverage * (double)sl_range_length(running);
  sl_filter_limit_range(scope->filter, is_loop ? sl_range_intersect(loop->span, running) : running);
  g_autofree char *share = sl_format_percent(scope->startup_share),
                  *range = sl_describe_range(trace, sl_filter_range(scope->filter));
  scope->sentence = g_strdup_printf(
      is_loop ? _("Starting and ending MPI take %s of the run, so this is about its loop: %s.")
              : _("Starting and ending MPI take %s of the run, so this is about the time between them: %s."),
      share, range);
  scope->startup_share = 0;
}

gboolean sl_diagnosed_part_choose(SlDiagnosedPart *scope, const SlTrace *trace, const SlFilter *selection,
                                  const char *limit, SlJob *job, GError **error) {
  if (!sl_matching_get(trace, job, error))
    return FALSE;
  *scope = (SlDiagnosedPart){sl_filter_copy(selection), NULL, find_startup_share(trace, selection)};
  if (!sl_filter_is_whole(selection))
    scope->sentence = describe_selection(trace, selection, limit);
  else if (scope->startup_share > most_startup && scope->startup_share < 1)
    leave_out_startup(scope, trace, job);
  if (trace->lacks_processes) {
    g_autofree char *selected = scope->sentence;
    scope->sentence = g_strjoin(" ", sl_lacking_processes_note(), selected, NULL);
  }
  return sl_job_continue(job, error);
}

void sl_diagnosed_part_clear(SlDiagnosedPart *scope) {
  g_clear_pointer(&scope->filter, sl_filter_unref);
  g_clear_pointer(&scope->sentence, g_free);
}
