#include "views/filter-options.h"

#include "analysis/iterations/iterations.h"
#include "core/error.h"
#include "core/i18n.h"
#include "core/number-ranges.h"
#include "table/format.h"

#include <math.h>

const SlOptionSpec sl_filter_options[] = {
    {"from", N_("Time"), N_("Leave out what comes before this time, such as 1.5s or 200ms"), SL_OPTION_TEXT},
    {"to", N_("Time"), N_("Leave out what comes from this time on"), SL_OPTION_TEXT},
    {"processes", N_("List"), N_("Keep only these processes, such as 0-3,8"), SL_OPTION_TEXT},
    {"threads", N_("List"), N_("Keep only these threads of each process, such as 0 or 1-3"), SL_OPTION_TEXT},
    {NULL},
};

static const char *get_prefixed(const SlOptions *options, const char *prefix, const char *name) {
  g_autofree char *whole = g_strconcat(prefix, name, NULL);
  return sl_options_get(options, whole);
}

gboolean sl_part_from_options(SlPart *part, const SlOptions *options, const char *prefix, GError **error) {
  const char *from = get_prefixed(options, prefix, "from"), *to = get_prefixed(options, prefix, "to");
  const char *processes = get_prefixed(options, prefix, "processes");
  *part = (SlPart){.has_from = from != NULL, .has_to = to != NULL};
  if ((from && !sl_parse_seconds(from, &part->from, error)) ||
      (to && !sl_parse_seconds(to, &part->to, error)))
    return FALSE;
  if (to && part->to <= part->from)
    return sl_fail(error, SL_ERROR_USAGE, _("--%sto must be later than --%sfrom."), prefix, prefix);
  return !processes || (part->processes = sl_number_ranges_parse(processes, error));
}

static gboolean limit_range(SlFilter *filter, const SlTrace *trace, const SlPart *part, GError **error) {
  double end = sl_trace_moment(trace, trace->span.to);
  if (isnan(end))
    return sl_fail(error, SL_ERROR_USAGE,
                   _("The time stamps of this trace have no unit, so --from and --to cannot apply."));
  if (part->from > end) {
    g_autofree char *length = sl_format_seconds(end);
    return sl_fail(error, SL_ERROR_USAGE, _("--from lies beyond the trace, which ends at %s."), length);
  }
  gboolean ends_early = part->has_to && part->to < end;
  sl_filter_limit_range(filter, (SlRange){sl_trace_time_at(trace, part->from),
                                          ends_early ? sl_trace_time_at(trace, part->to) : trace->span.to});
  return TRUE;
}

static gboolean limit_processes(SlFilter *filter, const SlTrace *trace, const GArray *numbers,
                                GError **error) {
  gboolean keeps_any = FALSE;
  for (const SlProcess *process = trace->processes; process < trace->processes + trace->n_processes;
       process++) {
    gboolean is_kept = sl_number_ranges_contain(numbers, process->number);
    keeps_any |= is_kept;
    for (guint i = 0; !is_kept && i < process->n_threads; i++)
      sl_filter_exclude_thread(filter, &process->threads[i]);
  }
  return keeps_any || sl_fail(error, SL_ERROR_USAGE, _("--processes names no process of this trace."));
}

static gboolean limit_threads(SlFilter *filter, const SlTrace *trace, const char *list, GError **error) {
  g_autoptr(GArray) numbers = sl_number_ranges_parse(list, error);
  if (!numbers)
    return FALSE;
  gboolean keeps_any = FALSE;
  for (const SlThread *thread = trace->threads; thread < trace->threads + trace->n_threads; thread++) {
    if (!sl_number_ranges_contain(numbers, thread->number))
      sl_filter_exclude_thread(filter, thread);
    keeps_any |= sl_filter_has_thread(filter, thread);
  }
  return keeps_any || sl_fail(error, SL_ERROR_USAGE, _("--threads names no thread of these processes."));
}

SlFilter *sl_filter_from_options(const SlTrace *trace, const SlOptions *options, GError **error) {
  SlPart part;
  gboolean is_valid = sl_part_from_options(&part, options, "", error);
  g_autoptr(GArray) processes = part.processes;
  const char *threads = sl_options_get(options, "threads");
  g_autoptr(SlFilter) filter = sl_filter_new(trace);
  if (!is_valid || ((part.has_from || part.has_to) && !limit_range(filter, trace, &part, error)) ||
      (processes && !limit_processes(filter, trace, processes, error)) ||
      (threads && !limit_threads(filter, trace, threads, error)))
    return NULL;
  return g_steal_pointer(&filter);
}

SlFilter *sl_filter_for_view(const SlView *view, const SlTrace *trace, const SlOptions *options, SlJob *job,
                             GError **error) {
  g_autoptr(SlFilter) filter = sl_filter_from_options(trace, options, error);
  g_autoptr(SlOptions) limits = sl_options_copy(options);
  /* To any other view, "region" is its subject and not the loop. */
  if (!view || !g_str_equal(view->name, "iterations"))
    sl_options_set(limits, "region", NULL);
  return filter && sl_iterations_limit(trace, limits, filter, job, error) ? g_steal_pointer(&filter) : NULL;
}

static void set_moment(SlOptions *options, const char *name, const SlTrace *trace, SlTicks time) {
  char seconds[G_ASCII_DTOSTR_BUF_SIZE];
  g_autofree char *text =
      g_strconcat(g_ascii_dtostr(seconds, sizeof seconds, sl_trace_moment(trace, time)), "s", NULL);
  sl_options_set(options, name, text);
}

static void set_numbers(SlOptions *options, const char *name, const GArray *numbers) {
  g_autofree char *list = sl_number_ranges_format((const guint32 *)numbers->data, numbers->len);
  sl_options_set(options, name, list);
}

static gboolean threads_to_options(const SlTrace *trace, const SlFilter *filter, SlOptions *options,
                                   GError **error) {
  g_autoptr(GArray) processes = g_array_new(FALSE, FALSE, sizeof(guint32));
  g_autofree gboolean *is_kept = g_new0(gboolean, trace->n_threads);
  for (guint32 i = 0; i < trace->n_processes; i++)
    if (sl_filter_has_process(filter, &trace->processes[i]))
      g_array_append_val(processes, trace->processes[i].number);
  if (processes->len < trace->n_processes)
    set_numbers(options, "processes", processes);

  const SlThread *end = trace->threads + trace->n_threads;
  for (const SlThread *thread = trace->threads; thread < end; thread++)
    is_kept[thread->number] |= sl_filter_has_thread(filter, thread);
  gboolean keeps_all = TRUE;
  for (const SlThread *thread = trace->threads; thread < end; thread++) {
    if (sl_filter_has_thread(filter, thread) || !sl_filter_has_process(filter, thread->process))
      continue;
    if (is_kept[thread->number])
      return sl_fail(error, SL_ERROR_USAGE,
                     _("Only a limit to the same threads of each process can be kept."));
    keeps_all = FALSE;
  }
  g_autoptr(GArray) threads = g_array_new(FALSE, FALSE, sizeof(guint32));
  for (guint32 number = 0; number < trace->n_threads; number++)
    if (is_kept[number])
      g_array_append_val(threads, number);
  if (!keeps_all)
    set_numbers(options, "threads", threads);
  return TRUE;
}

gboolean sl_filter_to_options(const SlTrace *trace, const SlFilter *filter, SlOptions *options,
                              GError **error) {
  SlRange range = sl_filter_range(filter);
  if (!trace->definitions->ticks_per_second && sl_range_length(range) < sl_range_length(trace->span))
    return sl_fail(error, SL_ERROR_USAGE,
                   _("The time stamps of this trace have no unit, so no range can be kept."));
  if (range.from > trace->span.from)
    set_moment(options, "from", trace, range.from);
  if (range.to < trace->span.to)
    set_moment(options, "to", trace, range.to);
  return threads_to_options(trace, filter, options, error);
}
