#include "views/counters/counters.h"

#include "analysis/counters/totals.h"
#include "core/i18n.h"
#include "table/format.h"

static const SlColumn counter_columns[] = {
    {"counter", N_("Counter"), SL_COLUMN_TEXT},
    {"locations", N_("Locations"), SL_COLUMN_COUNT},
};

static const SlColumn location_columns[] = {
    {"counter", N_("Counter"), SL_COLUMN_TEXT},
    {"process", N_("Process"), SL_COLUMN_ID},
    {"thread", N_("Thread"), SL_COLUMN_ID},
    {"location", N_("Location"), SL_COLUMN_TEXT},
};

static const SlColumn value_columns[] = {
    {"unit", N_("Unit"), SL_COLUMN_TEXT},       {"total", N_("Total"), SL_COLUMN_REAL},
    {"measure", N_("Measure"), SL_COLUMN_TEXT}, {"min", N_("Min"), SL_COLUMN_REAL},
    {"mean", N_("Mean"), SL_COLUMN_REAL},       {"max", N_("Max"), SL_COLUMN_REAL},
};

static void start_row(SlTable *table, guint32 counter, const SlCounterTotal *total) {
  sl_table_add_row(table, &total->peak);
  sl_table_put_text(table, sl_trace_counter(sl_table_trace(table), counter)->name);
}

static void finish_row(SlTable *table, guint32 counter, const SlCounterTotal *total) {
  const SlCounter *definition = sl_trace_counter(sl_table_trace(table), counter);
  gboolean is_level = definition->mode == SL_COUNTER_ABSOLUTE;
  sl_table_put_text(table, definition->unit);
  sl_table_put_real(table, is_level || total->n_series == 0 ? NAN : total->sum);
  sl_table_put_text(table, is_level ? "level" : "per_second");
  sl_table_put_real(table, total->least);
  sl_table_put_real(table, sl_counter_total_mean(total, sl_table_trace(table)));
  sl_table_put_real(table, total->most);
}

static void add_location(SlTable *table, const SlProcess *process, const SlCounterSeries *series,
                         const SlCounterTotal *total) {
  start_row(table, series->counter, total);
  sl_table_put_integer(table, process->number);
  if (series->thread == SL_NONE) {
    sl_table_put_empty(table);
    sl_table_put_text(table, sl_definitions_string(sl_table_trace(table)->definitions, series->source));
  } else {
    sl_table_put_integer(table, series->thread);
    sl_table_put_text(table, sl_process_thread(process, series->thread)->name);
  }
  finish_row(table, series->counter, total);
}

static void add_process(SlTable *table, const SlRequest *request, const SlProcess *process,
                        const gboolean *is_chosen, gboolean is_by_location, SlCounterTotal *totals) {
  for (gsize i = 0; i < process->counts.counter_series; i++) {
    const SlCounterSeries *series = &sl_process_records(process)->counter_series[i];
    SlCounterTotal own = SL_NO_COUNTER_TOTAL;
    if (!is_chosen[series->counter])
      continue;
    sl_counter_total_add(is_by_location ? &own : &totals[series->counter], request->trace, request->filter,
                         process, series);
    totals[series->counter].n_resets += own.n_resets;
    if (own.n_series > 0)
      add_location(table, process, series, &own);
  }
}

static void note_resets(SlTable *table, guint32 counter, guint64 n_resets) {
  g_autofree char *count = sl_format_count((gint64)n_resets);
  sl_table_add_note(table,
                    ngettext("The running total of %s falls %s time; that step is left out.",
                             "The running total of %s falls %s times; those steps are left out.", n_resets),
                    sl_trace_counter(sl_table_trace(table), counter)->name, count);
}

static void note_misdeclared(SlTable *table, const gboolean *is_chosen) {
  const SlTrace *trace = sl_table_trace(table);
  g_autoptr(GString) names = g_string_new(NULL);
  for (guint32 counter = 0; counter < trace->definitions->counters->len; counter++)
    if (is_chosen[counter] && sl_counter_is_misdeclared(trace, counter))
      g_string_append_printf(names, "%s%s", names->len ? ", " : "", sl_trace_counter(trace, counter)->name);
  if (names->len > 0)
    sl_table_add_note(table,
                      _("Read as levels, since they often fall although declared as running totals: %s."),
                      names->str);
}

SlTable *sl_counters_table(const SlRequest *request, const gboolean *is_chosen, gboolean is_by_location,
                           GError **error) {
  const SlTrace *trace = request->trace;
  guint n_counters = trace->definitions->counters->len;
  g_autoptr(SlTable) table = is_by_location
                                 ? sl_table_new(trace, location_columns, G_N_ELEMENTS(location_columns))
                                 : sl_table_new(trace, counter_columns, G_N_ELEMENTS(counter_columns));
  for (guint i = 0; i < G_N_ELEMENTS(value_columns); i++)
    sl_table_add_column(table, &value_columns[i]);
  g_autofree SlCounterTotal *totals = g_new(SlCounterTotal, n_counters);
  for (guint32 counter = 0; counter < n_counters; counter++)
    totals[counter] = SL_NO_COUNTER_TOTAL;

  for (guint32 process = 0; process < trace->n_processes; process++) {
    if (!sl_job_continue(request->job, error))
      return NULL;
    add_process(table, request, &trace->processes[process], is_chosen, is_by_location, totals);
  }
  for (guint32 counter = 0; counter < n_counters; counter++) {
    if (totals[counter].n_resets > 0)
      note_resets(table, counter, totals[counter].n_resets);
    if (is_by_location || !is_chosen[counter])
      continue;
    start_row(table, counter, &totals[counter]);
    sl_table_put_integer(table, totals[counter].n_series);
    finish_row(table, counter, &totals[counter]);
  }
  note_misdeclared(table, is_chosen);
  sl_table_sort(table, "counter", FALSE);
  return g_steal_pointer(&table);
}
