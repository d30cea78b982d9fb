#include "views/variables/ranking.h"

#include "core/i18n.h"
#include "table/format.h"

#include <math.h>

enum { BY_VARIABLE, BY_LEVEL };
enum { CHART_BARS, CHART_TREEMAP };

static const SlChoice by_choices[] = {
    {"variable", N_("Variable")}, {"level", N_("Variable and memory level")}, {NULL}};
static const SlChoice chart_choices[] = {{"bars", N_("Bars")}, {"treemap", N_("Treemap")}, {NULL}};

/* Scripts can count on these columns; the others come where the trace fills them. */
static const SlMeasures constant_measures =
    SL_MEASURE_BIT(SL_MEASURE_COST) | SL_MEASURE_BIT(SL_MEASURE_SAMPLES) | SL_MEASURE_BIT(SL_MEASURE_READ) |
    SL_MEASURE_BIT(SL_MEASURE_WRITTEN) | SL_MEASURE_BIT(SL_MEASURE_ALLOCATED) |
    SL_MEASURE_BIT(SL_MEASURE_PEAK) | SL_MEASURE_BIT(SL_MEASURE_LEAKED);

static void clear_ranked(SlRanked *ranked) {
  g_clear_pointer(&ranked->ranking, sl_ranking_free);
  g_clear_pointer(&ranked->order, g_array_unref);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SlRanked, clear_ranked)

static gboolean rank(const SlRequest *request, SlRanked *ranked, GError **error) {
  if (!sl_scope_of_request(request, &ranked->scope, error))
    return FALSE;
  SlMeasures known = ranked->scope.inventory->measures;
  if (!(ranked->ranking = sl_rank_variables(&ranked->scope, error)) ||
      !sl_choose_measure(request, known, sl_ranking_best_measure(ranked->ranking), &ranked->measure, error))
    return FALSE;
  ranked->order = sl_ranking_order(ranked->ranking, ranked->scope.inventory, ranked->measure);
  return TRUE;
}

static double mean_latency(const SlWeights *weights) {
  return weights->timed_samples ? (double)weights->amounts[SL_MEASURE_COST] / (double)weights->timed_samples
                                : NAN;
}

static void add_notes(const SlRanked *ranked, SlTable *table) {
  const SlWeights *total = &ranked->ranking->total.weights,
                  *unknown = sl_ranked_weights(ranked, SL_UNKNOWN_VARIABLE);
  guint64 samples = total->amounts[SL_MEASURE_SAMPLES];
  g_autofree char *untimed = sl_format_count((gint64)(samples - total->timed_samples));
  g_autofree char *unmatched = sl_format_percent(sl_share_of(unknown, total, SL_MEASURE_SAMPLES));
  if (unknown->amounts[SL_MEASURE_SAMPLES] > 0)
    sl_table_add_note(table,
                      _("%s of the samples name no variable and lie in no known object: they are “unknown”."),
                      unmatched);
  if (total->timed_samples > 0 && total->timed_samples < samples)
    sl_table_add_note(table, _("Samples without a latency add nothing to the cost: %s."), untimed);
  if (total->amounts[SL_MEASURE_BLAME] > 0)
    sl_table_add_note(
        table, _("A time sample blames every variable that its line feeds, so blame may sum past 100 %%."));
  g_autofree char *doubt = sl_ranked_doubt(ranked);
  if (doubt)
    sl_table_add_note(table, "%s", doubt);
  SlRange range = sl_filter_range(ranked->scope.filter), span = ranked->scope.trace->span;
  if (ranked->ranking->has_untimed && (range.from > span.from || range.to < span.to))
    sl_table_add_note(table, _("Records without a time count in every range."));
}

static SlTable *tabulate_variables(const SlRanked *ranked) {
  static const SlColumn first[] = {{"variable", N_("Variable"), SL_COLUMN_TEXT},
                                   {"kind", N_("Kind"), SL_COLUMN_TEXT},
                                   {"share", N_("Share"), SL_COLUMN_FRACTION}};
  static const SlColumn last[] = {{"mean_latency", N_("Mean latency"), SL_COLUMN_REAL, TRUE},
                                  {"remote_share", N_("Remote share"), SL_COLUMN_FRACTION, TRUE},
                                  {"blame", N_("Blame"), SL_COLUMN_FRACTION, TRUE},
                                  {"parent", N_("Part of"), SL_COLUMN_TEXT, TRUE}};
  const SlInventory *inventory = ranked->scope.inventory;
  const SlWeights *total = &ranked->ranking->total.weights;
  SlMeasures measures = constant_measures | inventory->measures;
  SlTable *table = sl_table_new(ranked->scope.trace, first, G_N_ELEMENTS(first));
  sl_table_add_measure_columns(table, measures);
  for (guint i = 0; i < G_N_ELEMENTS(last); i++)
    sl_table_add_column(table, &last[i]);

  g_autofree guint *rows = g_new(guint, inventory->variables->len);
  g_autoptr(GArray) ids = sl_ranking_tree_order(inventory, ranked->order, ranked->order->len);
  for (guint i = 0; i < ids->len; i++) {
    guint32 id = g_array_index(ids, guint32, i);
    const SlVariable *variable = sl_inventory_variable(inventory, id);
    const SlRank *own = &ranked->ranking->ranks[id];
    SlPlace place = sl_variable_place(&ranked->scope, id);
    rows[id] = sl_table_add_row(table, &place);
    if (variable->parent != SL_NONE)
      sl_table_set_parent(table, rows[variable->parent]);
    sl_table_put_text(table, variable->name);
    sl_table_put_text(table, sl_variable_kind_name(variable->kind));
    sl_table_put_real(table, sl_measures_have(own->measures, ranked->measure)
                                 ? sl_share_of(&own->weights, total, ranked->measure)
                                 : NAN);
    sl_table_put_measures(table, &own->weights, measures, own->measures);
    sl_table_put_real(table, mean_latency(&own->weights));
    sl_table_put_real(table, sl_weights_remote_share(&own->weights, own->measures));
    sl_table_put_real(table, sl_measures_have(own->measures, SL_MEASURE_BLAME)
                                 ? sl_share_of(&own->weights, total, SL_MEASURE_BLAME)
                                 : NAN);
    sl_table_put_text(table, sl_variable_place(&ranked->scope, variable->parent).variable);
  }
  sl_table_sort(table, sl_measure_column(ranked->measure)->name, TRUE);
  return table;
}

static SlTable *tabulate_levels(const SlRanked *ranked) {
  static const SlColumn columns[] = {{"variable", N_("Variable"), SL_COLUMN_TEXT},
                                     {"level", N_("Level"), SL_COLUMN_TEXT},
                                     {"cost", N_("Cost"), SL_COLUMN_COUNT},
                                     {"samples", N_("Samples"), SL_COLUMN_COUNT}};
  SlTable *table = sl_table_new(ranked->scope.trace, columns, G_N_ELEMENTS(columns));
  for (guint i = 0; i < ranked->order->len; i++) {
    guint32 id = g_array_index(ranked->order, guint32, i);
    const SlWeights *weights = sl_ranked_weights(ranked, id);
    SlPlace place = sl_variable_place(&ranked->scope, id);
    for (SlMemoryLevel level = 0; level < SL_N_LEVELS; level++) {
      if (weights->by_level[SL_MEASURE_SAMPLES][level] == 0)
        continue;
      sl_table_add_row(table, &place);
      sl_table_put_text(table, place.variable);
      sl_table_put_text(table, sl_level_name(level));
      if (weights->timed_samples > 0)
        sl_table_put_integer(table, (gint64)weights->by_level[SL_MEASURE_COST][level]);
      else
        sl_table_put_empty(table);
      sl_table_put_integer(table, (gint64)weights->by_level[SL_MEASURE_SAMPLES][level]);
    }
  }
  if (!sl_measures_have(ranked->scope.inventory->measures, SL_MEASURE_SAMPLES))
    sl_table_add_note(table, _("Only memory samples have a level, and this trace has none."));
  return table;
}

static SlTable *tabulate(const SlRequest *request, GError **error) {
  g_auto(SlRanked) ranked = {0};
  if (!rank(request, &ranked, error))
    return NULL;
  SlTable *table = sl_options_get_choice(request->options, "by", by_choices) == BY_LEVEL
                       ? tabulate_levels(&ranked)
                       : tabulate_variables(&ranked);
  add_notes(&ranked, table);
  return table;
}

static gboolean draw(const SlRequest *request, SlScene *scene, GError **error) {
  g_auto(SlRanked) ranked = {0};
  if (!rank(request, &ranked, error))
    return FALSE;
  guint32 picked = sl_inventory_find(ranked.scope.inventory, request->focus.variable);
  if (ranked.ranking->total.weights.amounts[ranked.measure] == 0)
    sl_frame_add_message(scene, sl_scope_draw_frame(&ranked.scope, scene, NULL, _("Heavy variables")),
                         _("No variable has any weight by this measure here."));
  else if (sl_options_get_choice(request->options, "chart", chart_choices) == CHART_TREEMAP)
    sl_draw_ranking_treemap(&ranked, picked, scene);
  else
    sl_draw_ranking_bars(&ranked, picked, scene);
  return TRUE;
}

static const SlOptionSpec options[] = {
    SL_MEASURE_OPTION,
    {"by", N_("Rows"), N_("What a row is"), SL_OPTION_CHOICE, by_choices},
    {"chart", N_("Chart"), N_("How the figure shows the ranking"), SL_OPTION_CHOICE, chart_choices},
    {NULL},
};

const SlView sl_variables_view = {"variables", N_("Variables"),      N_("Rank the data that costs the most"),
                                  options,     .tabulate = tabulate, .draw = draw};
