#include "core/i18n.h"
#include "views/findings/findings.h"

static const SlOptionSpec options[] = {
    {"sql", N_("Query"), N_("One SELECT statement"), SL_OPTION_TEXT},
    SL_TIME_LIMIT_OPTION,
    {NULL},
};

static SlTable *tabulate(const SlRequest *request, GError **error) {
  const char *sql = sl_options_get(request->options, "sql");
  if (!sql)
    return sl_sql_schema();
  g_autoptr(SlSql) database =
      sl_sql_new(&(SlSqlSource){request->trace, request->filter, request->job},
                 (double)sl_options_get_integer(request->options, "time-limit", SL_USUAL_TIME_LIMIT));
  return sl_sql_query(database, sql, error);
}

const SlView sl_query_view = {
    .name = "query",
    .title = N_("Query"),
    .summary = N_("Ask the trace anything, in SQL"),
    .options = options,
    .tabulate = tabulate,
};
