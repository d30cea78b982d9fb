#include "views/inspection/variable.h"

#include "analysis/variables/ranking.h"
#include "core/i18n.h"
#include "table/format.h"
#include "views/charts/caption.h"
#include "views/inspection/facts.h"
#include "views/variables/detail.h"
#include "views/waits/wording.h"

enum { MOST_GROUPS = 4 };

static void add_weights(SlInspection *inspection, const SlTrace *trace, const SlRank *rank) {
  for (SlMeasure m = 0; m < SL_N_MEASURES; m++)
    if (sl_measures_have(rank->measures, m) && rank->weights.amounts[m] > 0)
      sl_inspection_add_fact(inspection, _(sl_measure_column(m)->title),
                             sl_unit_format(sl_measure_unit(m), sl_measure_value(trace, &rank->weights, m)),
                             NULL);
  double remote = sl_weights_remote_share(&rank->weights, rank->measures);
  if (!isnan(remote))
    sl_inspection_add_fact(inspection, _("Remote share"), sl_format_percent(remote), NULL);
}

static void add_groups(SlInspection *inspection, const SlDetail *detail, const char *heading) {
  const SlBreakdown *breakdown = detail->result.breakdown;
  sl_inspection_add_section(inspection, heading, NULL);
  for (guint i = 0; i < MIN(breakdown->groups->len, MOST_GROUPS); i++) {
    const SlGroup *group = sl_breakdown_group(breakdown, i);
    SlPlace place = sl_detail_place(detail, group);
    place.variable = NULL;
    g_autofree char *label = place.path == SL_NONE ? sl_detail_label(detail, group)
                                                   : sl_path_label(detail->scope.trace, place.path);
    sl_inspection_add_fact(
        inspection, label,
        sl_format_percent(sl_share_of(&group->weights, &breakdown->total, detail->query.measure)),
        group->span.from == SL_NO_TIME ? NULL : &place);
  }
}

/* Adds nothing where the uses lack the facet. */
static void add_facet(SlInspection *inspection, const SlScope *scope, SlFacet facet, SlMeasure measure,
                      const char *heading) {
  SlDetail detail = {*scope, {facet, measure, SL_MEASURE_BIT(measure)}};
  if (!sl_split_by_facet(scope, &detail.query, &detail.result, NULL))
    return;
  g_autoptr(SlBreakdown) breakdown = detail.result.breakdown;
  sl_breakdown_rank(breakdown, measure);
  add_groups(inspection, &detail, heading);
  if (facet != SL_FACET_LINE)
    return;
  SlKey heaviest = sl_breakdown_group(breakdown, 0)->key;
  inspection->file = g_strdup(sl_line_key_file(scope->trace, heaviest));
  inspection->function = g_strdup(sl_scope_title(scope));
  inspection->first_line = inspection->last_line = sl_line_key_line(heaviest);
}

gboolean sl_inspect_variable(SlInspection *inspection, const SlRequest *request, GError **error) {
  SlScope scope;
  if (!sl_scope_of_request(request, &scope, NULL) ||
      (scope.variable = sl_inventory_find(scope.inventory, request->focus.variable)) == SL_NONE)
    return sl_job_continue(request->job, error);
  g_autoptr(SlRanking) ranking = sl_rank_variables(&scope, error);
  if (!ranking)
    return FALSE;
  inspection->title = g_strdup(sl_scope_title(&scope));
  inspection->subtitle = sl_scope_of(request->trace, request->filter, "\n");
  add_weights(inspection, request->trace, &ranking->ranks[scope.variable]);
  SlMeasure measure = sl_ranking_best_measure(ranking);
  if (ranking->total.weights.amounts[measure] > 0 && measure != SL_MEASURE_PEAK) {
    add_facet(inspection, &scope, SL_FACET_CALLPATH, measure, _("Used most in"));
    add_facet(inspection, &scope, SL_FACET_LINE, measure, _("Heaviest lines"));
  }
  return sl_job_continue(request->job, error);
}
