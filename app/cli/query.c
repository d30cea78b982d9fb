/* `query` and `export-sqlite`. */
#include "app/cli/input.h"
#include "app/cli/output.h"
#include "core/error.h"
#include "core/i18n.h"
#include "views/findings/findings.h"

static gboolean run_query(const SlInvocation *invocation, GError **error) {
  if (sl_options_get(invocation->options, "schema")) {
    g_autoptr(SlTable) schema = sl_sql_schema();
    return sl_cli_print_table(schema, invocation->options, error);
  }
  g_auto(GStrv) paths = g_strdupv((GStrv)invocation->operands);
  guint count = g_strv_length(paths);
  if (count < 2)
    return sl_fail(error, SL_ERROR_USAGE,
                   _("“query” needs a trace and then a query. --schema lists the tables."));
  g_autofree char *sql = g_steal_pointer(&paths[count - 1]);
  g_autoptr(SlOptions) options = sl_options_copy(invocation->options);
  sl_options_set(options, "sql", sql);
  g_auto(SlCliRequest) request = {0};
  if (!sl_cli_request_open(&request, invocation, (const char *const *)paths, error))
    return FALSE;
  request.options = options;
  g_autoptr(SlTable) table = sl_query_view.tabulate(&request, error);
  return table && sl_cli_print_table(table, options, error);
}

const SlCommand sl_query_command = {
    .name = "query",
    .usage = N_("TRACE… SQL"),
    .summary = N_("Ask the trace anything, in SQL"),
    .takes = SL_TAKES_TRACE | SL_TAKES_FILTER | SL_TAKES_TABLE,
    .options = (const SlOptionSpec[]){{"schema", N_("Schema"), N_("List the tables and their columns"),
                                       SL_OPTION_FLAG},
                                      SL_TIME_LIMIT_OPTION,
                                      {NULL}},
    .run = run_query,
};

static gboolean run_export(const SlInvocation *invocation, GError **error) {
  const char *path = sl_options_get(invocation->options, "output"),
             *list = sl_options_get(invocation->options, "tables");
  if (!path)
    return sl_fail(error, SL_ERROR_USAGE, _("Name the SQLite file with -o."));
  g_auto(GStrv) tables = list ? g_strsplit_set(list, ",\n", -1) : NULL;
  g_auto(SlCliRequest) request = {0};
  return sl_cli_request_open(&request, invocation, invocation->operands, error) &&
         sl_sql_export(&(SlSqlSource){request.trace, request.filter, request.job},
                       (const char *const *)tables, path, error);
}

const SlCommand sl_export_sqlite_command = {
    .name = "export-sqlite",
    .usage = N_("TRACE… -o FILE"),
    .summary = N_("Write the SQL tables as a plain SQLite file, for pandas or R"),
    .least_operands = 1,
    .takes = SL_TAKES_TRACE | SL_TAKES_FILTER,
    .options =
        (const SlOptionSpec[]){{"output", N_("File"), N_("Where to write the database"), SL_OPTION_FILE},
                               {"tables", N_("Tables"),
                                N_("The tables to write, such as waits,profile; all by default"),
                                SL_OPTION_TEXT},
                               {NULL}},
    .run = run_export,
};
