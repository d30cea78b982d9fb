#include "analysis/info/summary.h"

#include "analysis/counters/modes.h"
#include "core/i18n.h"

static const SlColumn columns[] = {
    {"name", N_("Trace"), SL_COLUMN_TEXT},
    {"format", N_("Format"), SL_COLUMN_TEXT},
    {"duration_s", N_("Duration"), SL_COLUMN_SECONDS},
    {"processes", N_("Processes"), SL_COLUMN_COUNT},
    {"threads", N_("Threads"), SL_COLUMN_COUNT},
    {"locations", N_("Locations"), SL_COLUMN_COUNT},
    {"events", N_("Events"), SL_COLUMN_COUNT},
    {"callpaths", N_("Call paths"), SL_COLUMN_COUNT},
    {"sends", N_("Sends"), SL_COLUMN_COUNT},
    {"counters", N_("Counters"), SL_COLUMN_COUNT},
    {"problem_count", N_("Problems"), SL_COLUMN_COUNT},
};

SlTable *sl_trace_summary(const SlTrace *trace, const SlProblems *problems) {
  guint64 n_sends = 0, n_problems = 0;
  for (guint i = 0; i < trace->n_processes; i++)
    n_sends += trace->processes[i].counts.sends;
  for (guint i = 0; i < sl_problems_length(problems); i++)
    n_problems += sl_problems_at(problems, i)->count;

  SlTable *table = sl_table_new(trace, columns, G_N_ELEMENTS(columns));
  sl_table_add_row(table, NULL);
  sl_table_put_text(table, trace->name);
  sl_table_put_text(table, trace->definitions->format);
  sl_table_put_ticks(table, sl_range_length(trace->span));
  sl_table_put_integer(table, trace->n_processes);
  sl_table_put_integer(table, sl_trace_count_threads(trace, SL_THREAD_CPU));
  sl_table_put_integer(table, (gint64)trace->n_locations);
  sl_table_put_integer(table, (gint64)trace->n_events);
  sl_table_put_integer(table, trace->n_paths - 1);
  sl_table_put_integer(table, (gint64)n_sends);
  sl_table_put_integer(table, sl_first_derived_counter(trace));
  sl_table_put_integer(table, (gint64)n_problems);
  return table;
}
