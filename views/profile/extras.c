#include "views/profile/extras.h"

#include "analysis/energy/meters.h"
#include "analysis/profile/metrics.h"
#include "analysis/waits/summary.h"
#include "core/i18n.h"

typedef struct {
  guint32 counter; /* SL_NONE for waiting. */
  gboolean is_measured;
  const SlFormula *formula; /* Of a derived counter, which needs several sums. */
  guint n_sums;
  double *sums[1 + SL_FORMULA_MOST_TERMS];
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
  const SlTrace *trace = extras->request->trace;
  const SlFormula *formula = counter == SL_NONE ? NULL : sl_counter_formula(trace, counter);
  Extra extra = {counter, FALSE, formula, formula ? 1 + formula->n_terms : 1};
  for (guint sum = 0; sum < extra.n_sums; sum++)
    extra.sums[sum] = g_new0(double, trace->n_paths);
  g_array_append_val(extras->columns, extra);
}

static void add_counters(SlExtras *extras) {
  const SlTrace *trace = extras->request->trace;
  guint n_before = extras->columns->len;
  guint32 count = trace->definitions->counters->len, first_derived = sl_first_derived_counter(trace);
  for (guint32 i = 0; i < count; i++) {
    guint32 counter = (first_derived + i) % count;
    const char *name = sl_trace_counter(trace, counter)->name;
    if (sl_counter_is_shared_energy(trace, counter))
      sl_table_add_note(extras->table,
                        _("Several threads of a node read %s. Energy shares it among the regions."), name);
    else if (sl_counter_can_be_charged(trace, counter))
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
    for (guint sum = 0; sum < extra_at(extras, i)->n_sums; sum++)
      g_free(extra_at(extras, i)->sums[sum]);
  g_array_unref(extras->columns);
  g_free(extras);
}

static void add_thread(const SlExtras *extras, Extra *extra, const SlThread *thread) {
  const SlRequest *request = extras->request;
  if (extra->formula) {
    extra->is_measured |=
        sl_charge_derived(request->trace, request->filter, thread, extra->counter, extra->sums);
  } else if (extra->counter != SL_NONE) {
    extra->is_measured |=
        sl_charge_counter(request->trace, request->filter, thread, extra->counter, extra->sums[0]);
  } else if (extras->waits) {
    sl_charge_waiting(extras->waits, request->filter, thread, extra->sums[0]);
    extra->is_measured = TRUE;
  }
}

void sl_extras_measure_thread(SlExtras *extras, const SlThread *thread) {
  for (guint i = 0; i < extras->columns->len; i++) {
    Extra *extra = extra_at(extras, i);
    extra->is_measured = FALSE;
    for (guint32 local = 0; local < thread->process->n_local_paths; local++)
      for (guint sum = 0; sum < extra->n_sums; sum++)
        extra->sums[sum][sl_process_path(thread->process, local)] = 0;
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
    for (guint sum = 0; extras->are_inclusive && sum < extra_at(extras, i)->n_sums; sum++)
      sl_sum_into_parents(trace->paths, trace->n_paths, extra_at(extras, i)->sums[sum]);
  }
  return sl_job_continue(request->job, error);
}

void sl_extras_regroup(SlExtras *extras, SlRegroup regroup, gconstpointer data) {
  for (guint i = 0; i < extras->columns->len; i++)
    for (guint sum = 0; sum < extra_at(extras, i)->n_sums; sum++) {
      g_autofree double *by_path = extra_at(extras, i)->sums[sum];
      extra_at(extras, i)->sums[sum] = regroup(data, extras->request->trace, by_path);
    }
}

void sl_extras_put(const SlExtras *extras, guint32 key) {
  for (guint i = 0; i < extras->columns->len; i++) {
    const Extra *extra = extra_at(extras, i);
    if (!extra->is_measured)
      sl_table_put_empty(extras->table);
    else if (extra->formula)
      sl_table_put_real(extras->table,
                        sl_charged_value(extras->request->trace, extra->formula, extra->sums, key));
    else if (extra->counter == SL_NONE)
      sl_table_put_ticks(extras->table, (SlTicks)extra->sums[0][key]);
    else
      sl_table_put_real(extras->table, extra->sums[0][key]);
  }
}
