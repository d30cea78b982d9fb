#include "app/extension/listings.h"

#include "app/extension/views.h"
#include "sql/cells.h"

const char *const sl_listing_names[] = {"findings", "slackline_tables", "slackline_views", NULL};

static SlTable *list_views(void) {
  static const SlColumn columns[] = {
      SL_SQL_COLUMN("name", TEXT),           SL_SQL_COLUMN("description", TEXT),
      SL_SQL_COLUMN("has_table", COUNT),     SL_SQL_COLUMN("has_figure", COUNT),
      SL_SQL_COLUMN("compares_runs", COUNT), SL_SQL_COLUMN("options", TEXT)};
  SlTable *table = sl_table_new(NULL, columns, G_N_ELEMENTS(columns));
  for (guint i = 0; sl_offered_view(i); i++) {
    const SlView *view = sl_offered_view(i);
    g_autoptr(GString) options = g_string_new(NULL);
    for (const SlOptionSpec *spec = view->options; spec && spec->name; spec++) {
      g_string_append_printf(options, "%s--%s", options->len ? " " : "", spec->name);
      for (const SlChoice *choice = spec->choices; choice && choice->value; choice++)
        g_string_append_printf(options, "%c%s", choice == spec->choices ? '=' : '|', choice->value);
    }
    sl_sql_add_row(table, sl_cell_text(view->name), sl_cell_text(_(view->summary)),
                   sl_cell_count(view->tabulate != NULL), sl_cell_count(view->draw != NULL),
                   sl_cell_count(view->compares_runs), sl_cell_text(options->str));
  }
  return table;
}

SlTable *sl_session_list(SlSession *session, const char *name, GError **error) {
  if (g_str_equal(name, "findings"))
    return sl_session_tabulate(session, (const char *[]){"diagnose", NULL}, error);
  if (g_str_equal(name, "slackline_tables"))
    return sl_sql_schema();
  return list_views();
}
