#include "views/charts/caption.h"

#include "analysis/efficiency/capacity.h"
#include "core/i18n.h"
#include "table/format.h"

#include <math.h>

static void append_count(GString *text, const char *separator, const char *format, guint count, guint total) {
  g_autofree char *part = sl_format_count(count);
  g_autofree char *whole = sl_format_count(total);
  g_autofree char *amount = count == total ? g_strdup(part) : g_strdup_printf(_("%s of %s"), part, whole);
  g_string_append(text, separator);
  g_string_append_printf(text, format, amount);
}

static void append_range(GString *text, const char *separator, const SlTrace *trace, SlRange range) {
  double seconds = sl_trace_seconds(trace, sl_range_length(range));
  if (isnan(seconds))
    return;
  g_autofree char *length = sl_format_seconds(seconds);
  g_autofree char *from = sl_format_moment(sl_trace_moment(trace, range.from), seconds / 100);
  g_autofree char *to = sl_format_moment(sl_trace_moment(trace, range.to), seconds / 100);
  g_string_append(text, separator);
  if (range.from <= trace->origin && range.to >= trace->span.to)
    g_string_append(text, length);
  else
    g_string_append_printf(text, _("%s to %s"), from, to);
}

char *sl_caption_of(const SlTrace *trace, const SlFilter *filter) {
  g_autofree char *scope = sl_scope_of(trace, filter, " · ");
  return g_strconcat(trace->name, " · ", scope, NULL);
}

char *sl_scope_of(const SlTrace *trace, const SlFilter *filter, const char *separator) {
  guint processes = 0;
  guint threads = 0;
  for (guint32 i = 0; i < trace->n_processes; i++)
    processes += sl_filter_has_process(filter, &trace->processes[i]) != FALSE;
  for (guint32 i = 0; i < trace->n_threads; i++)
    threads += trace->threads[i].kind == SL_THREAD_CPU && sl_filter_has_thread(filter, &trace->threads[i]);
  guint32 n_threads = sl_trace_count_threads(trace, SL_THREAD_CPU);
  GString *text = g_string_new(NULL);
  append_count(text, "", ngettext("%s process", "%s processes", trace->n_processes), processes,
               trace->n_processes);
  if (n_threads > trace->n_processes)
    append_count(text, ", ", ngettext("%s thread", "%s threads", n_threads), threads, n_threads);
  if (sl_trace_count_threads(trace, SL_THREAD_GPU_STREAM) > 0) {
    g_autoptr(SlFilter) whole = sl_filter_new(trace);
    guint32 n_gpus = sl_capacity(trace, whole).n_gpus;
    append_count(text, ", ", ngettext("%s GPU", "%s GPUs", n_gpus), sl_capacity(trace, filter).n_gpus,
                 n_gpus);
  }
  append_range(text, separator, trace, sl_filter_range(filter));
  return g_string_free(text, FALSE);
}
