#include "views/profile/extras.h"

#include "analysis/counters/steps.h"
#include "analysis/profile/metrics.h"
#include "analysis/waits/summary.h"
#include "core/i18n.h"

typedef struct {
  guint32 counter; /* SL_NONE for waiting. */
  gboolean is_measured;
  double *values;
} Extra;

struct SlExtras {
  const SlRequest *request;
  SlTable *table;
  const SlWaits *waits; /* NULL unless they are wanted and can be measured. */
  GArray *columns;      /* Extra */
  gboolean are_inclusive;
};

static Extra *extra_at(const SlExtras *extras, guint index) {
  return &g_array_index(extras->columns, Extra, index);
}

static void add_column(SlExtras *extras, guint32 counter, SlColumn column) {
  g_autofree char *name = g_strconcat(extras->are_inclusive ? "inclusive_" : "exclusive_", column.name, NULL);
  column.name = name;
  sl_table_add_column(extras->table, &column);
  Extra extra = {counter, FALSE, g_new0(double, extras->request->trace->n_paths)};
  g_array_append_val(extras->columns, extra);
}

static void add_counters(SlExtras *extras) {
  const SlTrace *trace = extras->request->trace;
  guint n_before = extras->columns->len;
  for (guint32 counter = 0; counter < trace->definitions->counters->len; counter++) {
    const char *name = sl_trace_counter(trace, counter)->name;
    if (sl_counter_can_be_charged(trace, counter))
      add_column(extras, counter, (SlColumn){name, name, SL_COLUMN_REAL});
  }
  if (extras->columns->len == n_before)
    sl_table_add_note(extras->table, _("No thread of this trace has a counter that grows."));
}

SlExtras *sl_extras_new(const SlRequest *request, SlTable *table, gboolean are_inclusive, GError **error) {
  const SlWaits *waits = NULL;
  if (sl_options_get(request->options, "waiting") &&
      !(waits = sl_waits_get(request->trace, request->job, error)))
    return NULL;
  SlExtras *extras = g_new(SlExtras, 1);
  *extras = (SlExtras){request, table, waits, g_array_new(FALSE, FALSE, sizeof(Extra)), are_inclusive};
  if (waits)
    add_column(extras, SL_NONE, (SlColumn){"waiting_s", N_("Waiting"), SL_COLUMN_SECONDS});
  if (waits && !sl_waits_are_measurable(request->trace))
    extras->waits = NULL;
  if (sl_options_get(request->options, "counters"))
    add_counters(extras);
  return extras;
}

void sl_extras_free(SlExtras *extras) {
  for (guint i = 0; i < extras->columns->len; i++)
    g_free(extra_at(extras, i)->values);
  g_array_unref(extras->columns);
  g_free(extras);
}

static void add_thread(const SlExtras *extras, Extra *extra, const SlThread *thread) {
  const SlRequest *request = extras->request;
  if (extra->counter != SL_NONE) {
    extra->is_measured |=
        sl_charge_counter(request->trace, request->filter, thread, extra->counter, extra->values);
  } else if (extras->waits) {
    sl_charge_waiting(extras->waits, request->filter, thread, extra->values);
    extra->is_measured = TRUE;
  }
}

void sl_extras_measure_thread(SlExtras *extras, const SlThread *thread) {
  for (guint i = 0; i < extras->columns->len; i++) {
    Extra *extra = extra_at(extras, i);
    extra->is_measured = FALSE;
    for (guint32 local = 0; local < thread->process->n_local_paths; local++)
      extra->values[sl_process_path(thread->process, local)] = 0;
    add_thread(extras, extra, thread);
  }
}

gboolean sl_extras_measure_all(SlExtras *extras, GError **error) {
  const SlRequest *request = extras->request;
  const SlTrace *trace = request->trace;
  for (guint i = 0; i < extras->columns->len; i++) {
    for (guint32 thread = 0; thread < trace->n_threads && !sl_job_is_cancelled(request->job); thread++)
      if (sl_filter_has_thread(request->filter, &trace->threads[thread]))
        add_thread(extras, extra_at(extras, i), &trace->threads[thread]);
    if (extras->are_inclusive)
      sl_sum_into_parents(trace->paths, trace->n_paths, extra_at(extras, i)->values);
  }
  return sl_job_continue(request->job, error);
}

void sl_extras_regroup(SlExtras *extras, SlRegroup regroup, gconstpointer data) {
  for (guint i = 0; i < extras->columns->len; i++) {
    g_autofree double *by_path = extra_at(extras, i)->values;
    extra_at(extras, i)->values = regroup(data, extras->request->trace, by_path);
  }
}

void sl_extras_put(const SlExtras *extras, guint32 key) {
  for (guint i = 0; i < extras->columns->len; i++) {
    const Extra *extra = extra_at(extras, i);
    if (!extra->is_measured)
      sl_table_put_empty(extras->table);
    else if (extra->counter == SL_NONE)
      sl_table_put_ticks(extras->table, (SlTicks)extra->values[key]);
    else
      sl_table_put_real(extras->table, extra->values[key]);
  }
}
