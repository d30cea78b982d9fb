#include "views/waits/wording.h"

#include "core/error.h"
#include "core/i18n.h"
#include "table/format.h"
#include "views/charts/frame.h"

char *sl_ticks_label(const SlTrace *trace, double ticks) {
  return sl_format_seconds(ticks * sl_trace_seconds(trace, 1));
}

void sl_table_add_location_columns(SlTable *table) {
  sl_table_add_column(table, &(SlColumn){"callpath", N_("Call path"), SL_COLUMN_PATH});
  sl_table_add_column(table, &(SlColumn){"process", N_("Process"), SL_COLUMN_ID});
  sl_table_add_column(table, &(SlColumn){"thread", N_("Thread"), SL_COLUMN_ID});
}

void sl_table_put_location(SlTable *table, const SlTrace *trace, guint32 path, guint32 thread) {
  sl_table_put_integer(table, path);
  sl_table_put_integer(table, trace->threads[thread].process->number);
  sl_table_put_integer(table, trace->threads[thread].number);
}

static char *describe_problems(const SlProblems *problems) {
  if (sl_problems_length(problems) == 0)
    return NULL;
  g_autoptr(GString) list = g_string_new(NULL);
  for (guint i = 0; i < sl_problems_length(problems); i++) {
    const SlProblem *problem = sl_problems_at(problems, i);
    g_autofree char *count = sl_format_count((gint64)problem->count);
    g_string_append_printf(list, "%s%s × %s", i > 0 ? ", " : "", count, problem->kind.name);
  }
  return g_strdup_printf(_("Problems that affect this result: %s."), list->str);
}

void sl_table_note_problems(SlTable *table, const SlProblems *problems) {
  g_autofree char *note = describe_problems(problems);
  if (note)
    sl_table_add_note(table, "%s", note);
}

void sl_frame_note_problems(SlScene *scene, SlRect *area, const SlProblems *problems) {
  g_autofree char *note = describe_problems(problems);
  if (note)
    sl_frame_add_note(scene, area, note);
}

gboolean sl_require_timed_calls(const SlTrace *trace, GError **error) {
  if (trace->n_paths > 1 && trace->definitions->ticks_per_second > 0)
    return TRUE;
  return sl_fail(
      error, SL_ERROR_NOT_MEASURABLE,
      _("This trace has no timed calls. Record one with Score-P, with SCOREP_ENABLE_TRACING=true."));
}
