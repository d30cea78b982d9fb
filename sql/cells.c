#include "sql/cells.h"

#include "analysis/waits/summary.h"

void sl_sql_add_cells(SlTable *rows, const SlPlace *place, const SlCell *cells, gsize count) {
  g_assert(count == sl_table_n_columns(rows));
  sl_table_add_row(rows, place);
  for (guint i = 0; i < count; i++) {
    SlColumnKind kind = sl_table_column(rows, i)->kind;
    if (cells[i].is_empty)
      sl_table_put_empty(rows);
    else if (kind == SL_COLUMN_TEXT)
      sl_table_put_text(rows, cells[i].text);
    else if (sl_column_holds_reals(kind))
      sl_table_put_real(rows, cells[i].real);
    else
      sl_table_put_integer(rows, cells[i].integer);
  }
}

gconstpointer sl_sql_lack(GError **error, const char *message) {
  g_set_error_literal(error, SL_ERROR, SL_ERROR_NOT_MEASURABLE, message);
  return NULL;
}

gconstpointer sl_sql_need_nothing(const SlSqlSource *source, GError **error) {
  return source->trace;
}

gconstpointer sl_sql_need_calls(const SlSqlSource *source, GError **error) {
  return source->trace->n_paths > 1 ? source->trace : sl_sql_lack(error, _("The trace holds no calls."));
}

gconstpointer sl_sql_need_sends(const SlSqlSource *source, GError **error) {
  for (guint32 i = 0; i < source->trace->n_processes; i++)
    if (source->trace->processes[i].counts.sends > 0)
      return source->trace;
  return sl_sql_lack(error, _("The trace holds no point-to-point messages."));
}

gconstpointer sl_sql_need_waits(const SlSqlSource *source, GError **error) {
  const SlWaits *waits = sl_waits_get(source->trace, source->job, error);
  if (!waits || sl_waits_are_measurable(source->trace))
    return waits;
  return sl_sql_lack(error, _("The trace holds no messages, collectives, thread teams, locks or GPU work, so "
                              "it cannot tell who waits for whom."));
}
