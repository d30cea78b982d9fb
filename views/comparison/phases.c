#include "views/comparison/changes.h"

#include "analysis/comparison/alignment.h"
#include "core/i18n.h"

static double phase_seconds(const SlRun *run, const SlLoop *loop, SlPhase phase) {
  SlRange range = loop ? sl_loop_phase(run->trace, loop, phase) : run->trace->span;
  return sl_trace_seconds(run->trace, sl_range_length(range));
}

SlTable *sl_phases_table(const SlRequest *request, const SlRun runs[2], GError **error) {
  const SlLoop *loops[2];
  if (!sl_find_both_loops(runs, request->options, loops, request->job, error))
    return NULL;
  SlTable *table = sl_table_new(NULL, &(SlColumn){"phase", N_("Phase"), SL_COLUMN_TEXT}, 1);
  sl_table_add_change_columns(table);
  for (guint phase = SL_PHASE_ALL; phase < (loops[0] ? SL_N_PHASES : SL_PHASE_STARTUP); phase++) {
    sl_table_add_row(table, NULL);
    sl_table_put_text(table, sl_phase_choices[phase].value);
    sl_table_put_change(table, (double[]){phase_seconds(&runs[0], loops[0], phase),
                                          phase_seconds(&runs[1], loops[1], phase)});
  }
  if (!loops[0] || !loops[1]) {
    sl_table_add_note(table, _("One of the runs has no loop."));
    return table;
  }
  sl_table_add_row(table, NULL);
  sl_table_put_text(table, "iteration");
  sl_table_put_change(
      table, (double[]){phase_seconds(&runs[0], loops[0], SL_PHASE_LOOP) / loops[0]->most_iterations,
                        phase_seconds(&runs[1], loops[1], SL_PHASE_LOOP) / loops[1]->most_iterations});
  sl_table_add_note(table, _("A has %u iterations of %s, and B has %u of %s."), loops[0]->most_iterations,
                    loops[0]->title, loops[1]->most_iterations, loops[1]->title);
  return table;
}
