#include "analysis/findings/applying.h"

#include "analysis/efficiency/capacity.h"
#include "core/error.h"
#include "core/i18n.h"

gboolean sl_rule_check_needs(const SlRule *rule, SlSql *database, const SlTrace *trace, GError **error) {
  for (char **table = rule->needs; *table; table++)
    if (!sl_sql_require(database, sl_sql_table_find(*table), error))
      return FALSE;
  if (rule->threshold > 0 && trace->definitions->ticks_per_second == 0)
    return sl_fail(error, SL_ERROR_NOT_MEASURABLE, _("The trace’s clock has no unit."));
  g_autoptr(SlTable) rows = rule->condition ? sl_sql_query(database, rule->condition, error) : NULL;
  return !rule->condition || (rows && (sl_table_n_rows(rows) > 0 ||
                                       sl_fail(error, SL_ERROR_NOT_MEASURABLE, "%s", rule->missing)));
}

const SlFilter *sl_rule_filter(const SlRule *rule, const SlDiagnosedPart *scope, const SlFilter *selection) {
  return rule->is_of_whole_run && scope->sentence && sl_filter_is_whole(selection) ? selection
                                                                                   : scope->filter;
}

double sl_all_time(const SlTrace *trace, const SlFilter *filter) {
  return sl_capacity(trace, filter).ticks * sl_trace_seconds(trace, 1);
}

static gboolean is_about_causes(const SlRule *rule) {
  const char *const *needs = (const char *const *)rule->needs;
  return g_strv_contains(needs, "causes") || g_strv_contains(needs, "delays") ||
         g_strv_contains(needs, "rank_delays") || g_strv_contains(needs, "imbalance") ||
         g_strv_contains(needs, "thread_imbalance");
}

double sl_rule_all_time(const SlRule *rule, const SlTrace *trace, const SlFilter *filter) {
  for (guint32 i = 0; is_about_causes(rule) && i < trace->n_threads; i++)
    if (!sl_filter_has_thread(filter, &trace->threads[i])) {
      /* The selected threads cause waiting on the others too. */
      g_autoptr(SlFilter) everyone = sl_filter_new(trace);
      sl_filter_limit_range(everyone, sl_filter_range(filter));
      return sl_all_time(trace, everyone);
    }
  return sl_all_time(trace, filter);
}
