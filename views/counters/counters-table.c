#include "views/counters/counters.h"

#include "analysis/counters/totals.h"
#include "analysis/energy/meters.h"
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
    {"unit", N_("Unit"), SL_COLUMN_TEXT},
    {"total", N_("Total"), SL_COLUMN_REAL},
    {"measure", N_("Measure"), SL_COLUMN_TEXT},
    {"min", N_("Min"), SL_COLUMN_REAL},
    {"mean", N_("Mean"), SL_COLUMN_REAL},
    {"max", N_("Max"), SL_COLUMN_REAL},
    {"formula", N_("Formula"), SL_COLUMN_TEXT, TRUE},
};

static void start_row(SlTable *table, guint32 counter, const SlCounterTotal *total) {
  sl_table_add_row(table, &total->peak);
  sl_table_put_text(table, sl_trace_counter(sl_table_trace(table), counter)->name);
}

static void finish_row(SlTable *table, guint32 counter, const SlCounterTotal *total) {
  const SlCounter *definition = sl_trace_counter(sl_table_trace(table), counter);
  gboolean is_level = definition->mode == SL_COUNTER_ABSOLUTE;
  sl_table_put_text(table, definition->unit);
  gboolean is_shared = total->n_series > 1 && sl_counter_is_shared_energy(sl_table_trace(table), counter);
  if (is_shared)
    sl_table_add_note(table, _("Several threads of a node read %s. Energy has its total."), definition->name);
  sl_table_put_real(table, is_shared ? NAN : sl_counter_total_growth(total, sl_table_trace(table)));
  sl_table_put_text(table, !is_level ? "per_second" : definition->formula ? "ratio" : "level");
  sl_table_put_real(table, total->least);
  sl_table_put_real(table, sl_counter_total_mean(total, sl_table_trace(table)));
  sl_table_put_real(table, total->most);
  sl_table_put_text(table, definition->formula);
}

static void add_location(SlTable *table, const SlProcess *process, const SlCounterSeries *series,
                         guint32 counter, const SlCounterTotal *total) {
  start_row(table, counter, total);
  sl_table_put_integer(table, process->number);
  if (series->thread == SL_NONE) {
    sl_table_put_empty(table);
    sl_table_put_text(table, sl_definitions_string(sl_table_trace(table)->definitions, series->source));
  } else {
    sl_table_put_integer(table, series->thread);
    sl_table_put_text(table, sl_process_thread(process, series->thread)->name);
  }
  finish_row(table, counter, total);
}

typedef struct {
  SlTable *table;
  const SlRequest *request;
  const gboolean *is_chosen;
  gboolean is_by_location;
  guint32 first_derived;
  SlCounterTotal *totals;
} Listing;

static void add_series(const Listing *listing, const SlProcess *process, const SlCounterSeries *series,
                       guint32 counter) {
  const SlRequest *request = listing->request;
  SlCounterTotal own = SL_NO_COUNTER_TOTAL;
  if (!listing->is_chosen[counter] || !sl_series_carries(request->trace, process, series, counter))
    return;
  sl_counter_total_add(listing->is_by_location ? &own : &listing->totals[counter], request->trace,
                       request->filter, process, series, counter);
  listing->totals[counter].n_resets += own.n_resets;
  if (own.n_series > 0)
    add_location(listing->table, process, series, counter, &own);
}

static void add_process(const Listing *listing, const SlProcess *process) {
  for (gsize i = 0; i < process->counts.counter_series; i++) {
    const SlCounterSeries *series = &sl_process_records(process)->counter_series[i];
    add_series(listing, process, series, series->counter);
    for (guint32 id = listing->first_derived; id < listing->request->trace->definitions->counters->len; id++)
      add_series(listing, process, series, id);
  }
}

static void note_resets(SlTable *table, guint32 counter, guint64 n_resets) {
  g_autofree char *count = sl_format_count((gint64)n_resets);
  sl_table_add_note(table,
                    ngettext("The running total of %s falls %s time; that step is left out.",
                             "The running total of %s falls %s times; those steps are left out.", n_resets),
                    sl_trace_counter(sl_table_trace(table), counter)->name, count);
}

static void note_misdeclared(SlTable *table, const gboolean *is_chosen, SlCounterMode mode, const char *how) {
  const SlTrace *trace = sl_table_trace(table);
  g_autoptr(GString) names = g_string_new(NULL);
  for (guint32 counter = 0; counter < trace->definitions->counters->len; counter++)
    if (is_chosen[counter] && sl_counter_is_misdeclared(trace, counter) &&
        sl_trace_counter(trace, counter)->mode == mode)
      g_string_append_printf(names, "%s%s", names->len ? ", " : "", sl_trace_counter(trace, counter)->name);
  if (names->len > 0)
    sl_table_add_note(table, "%s: %s.", how, names->str);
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

  Listing listing = {table, request, is_chosen, is_by_location, sl_first_derived_counter(trace), totals};
  for (guint32 process = 0; process < trace->n_processes; process++) {
    if (!sl_job_continue(request->job, error))
      return NULL;
    add_process(&listing, &trace->processes[process]);
  }
  for (guint32 counter = 0; counter < n_counters; counter++) {
    if (totals[counter].n_resets > 0)
      note_resets(table, counter, totals[counter].n_resets);
    if (is_by_location || !is_chosen[counter])
      continue;
    if (counter >= listing.first_derived && totals[counter].n_series == 0)
      sl_table_add_note(table, _("The counters of %s are not measured at one time on one location."),
                        sl_trace_counter(trace, counter)->name);
    start_row(table, counter, &totals[counter]);
    sl_table_put_integer(table, totals[counter].n_series);
    finish_row(table, counter, &totals[counter]);
  }
  note_misdeclared(
      table, is_chosen, SL_COUNTER_ABSOLUTE,
      _("Read as levels, since they often fall or are power, although declared as running totals"));
  note_misdeclared(table, is_chosen, SL_COUNTER_ACCUMULATED,
                   _("Read as running totals, since they are energy that keeps rising"));
  sl_table_sort(table, "counter", FALSE);
  /* The derived ones say most, so they come first. */
  if (listing.first_derived < n_counters)
    sl_table_sort(table, "formula", FALSE);
  return g_steal_pointer(&table);
}
