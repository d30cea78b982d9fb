#include "analysis/info/problems.h"

#include "analysis/sync/graph.h"
#include "core/i18n.h"

SlProblems *sl_problems_gather(const SlTrace *trace, SlJob *job, GError **error) {
  return sl_graph_get(trace, job, error) ? sl_problems_known(trace) : NULL;
}

SlProblems *sl_problems_known(const SlTrace *trace) {
  SlProblems *problems = sl_problems_new();
  sl_problems_merge(problems, trace->problems);
  const SlGraph *graph = sl_graph_peek(trace);
  const SlMatching *matching = sl_matching_peek(trace);
  if (graph || matching)
    sl_problems_merge(problems, graph ? graph->problems : matching->problems);
  return problems;
}

static char *join_details(const GPtrArray *details) {
  if (!details || details->len == 0)
    return NULL;
  GString *text = g_string_new(details->pdata[0]);
  for (guint i = 1; i < details->len; i++)
    g_string_append_printf(text, "; %s", (char *)details->pdata[i]);
  return g_string_free(text, FALSE);
}

SlTable *sl_problems_table(const SlProblems *problems) {
  static const SlColumn columns[] = {
      {"name", N_("Problem"), SL_COLUMN_TEXT},
      {"count", N_("Count"), SL_COLUMN_COUNT},
      {"description", N_("Description"), SL_COLUMN_TEXT},
      {"details", N_("First occurrences"), SL_COLUMN_TEXT},
  };
  SlTable *table = sl_table_new(NULL, columns, G_N_ELEMENTS(columns));
  for (guint i = 0; i < sl_problems_length(problems); i++) {
    const SlProblem *problem = sl_problems_at(problems, i);
    g_autofree char *details = join_details(problem->details);
    sl_table_add_row(table, NULL);
    sl_table_put_text(table, problem->kind.name);
    sl_table_put_integer(table, (gint64)problem->count);
    sl_table_put_text(table, _(problem->kind.description));
    sl_table_put_text(table, details);
  }
  sl_table_sort(table, "count", TRUE);
  return table;
}
