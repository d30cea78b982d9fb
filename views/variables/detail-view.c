#include "views/variables/detail.h"

#include "analysis/variables/partners.h"
#include "core/error.h"
#include "core/i18n.h"
#include "store/trace/names.h"
#include "table/format.h"

#include <math.h>

/* "auto", then one for each SlFacet. */
static const SlChoice by_choices[] = {
    {"auto", N_("Automatic")},
    {"line", N_("Source line")},
    {"callpath", N_("Call path")},
    {"thread", N_("Thread")},
    {"iteration", N_("Iteration")},
    {"level", N_("Memory level")},
    {"latency", N_("Latency")},
    {"index", N_("Index")},
    {"slice", N_("2-D slice")},
    {"node", N_("Node × node")},
    {"process", N_("Process × process")},
    {NULL},
};
static const SlChoice plane_choices[] = {
    {"xy", N_("x and y")}, {"xz", N_("x and z")}, {"yz", N_("y and z")}, {NULL}};

static const char *const titles[] = {
    [SL_FACET_LINE] = N_("%s by source line"),    [SL_FACET_CALLPATH] = N_("%s by call path"),
    [SL_FACET_THREAD] = N_("%s by thread"),       [SL_FACET_ITERATION] = N_("%s by iteration"),
    [SL_FACET_LEVEL] = N_("%s by memory level"),  [SL_FACET_LATENCY] = N_("%s: latencies"),
    [SL_FACET_INDEX] = N_("%s along its length"), [SL_FACET_SLICE] = N_("%s over a plane"),
    [SL_FACET_NODE] = N_("%s between nodes"),     [SL_FACET_PROCESS] = N_("%s between processes"),
};

static void clear_detail(SlDetail *detail) {
  g_clear_pointer(&detail->result.breakdown, sl_breakdown_free);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SlDetail, clear_detail)

/* The first of these that the variable has is what the facet is usually shown by. */
static SlMeasures suited_measures(SlFacet facet) {
  SlMeasures samples = SL_MEASURE_BIT(SL_MEASURE_SAMPLES), moved = SL_MEASURE_BIT(SL_MEASURE_MOVED);
  return facet == SL_FACET_PROCESS   ? moved
         : facet == SL_FACET_NODE    ? samples | moved
         : facet == SL_FACET_LATENCY ? samples
         : facet >= SL_FACET_LEVEL   ? samples | SL_MEASURE_BIT(SL_MEASURE_COST)
                                     : SL_ALL_MEASURES;
}

static gboolean split(const SlRequest *request, SlFacet facet, SlDetail *detail, GError **error) {
  static const SlCut cuts[] = {{{SL_POSITION_X, SL_POSITION_Y}, SL_POSITION_Z},
                               {{SL_POSITION_X, SL_POSITION_Z}, SL_POSITION_Y},
                               {{SL_POSITION_Y, SL_POSITION_Z}, SL_POSITION_X}};
  SlFacetQuery *query = &detail->query;
  *query = (SlFacetQuery){facet, .options = request->options,
                          .cut = cuts[sl_options_get_choice(request->options, "plane", plane_choices)]};
  query->cut.layer = sl_options_get_integer(request->options, "layer", -1);
  SlMeasures known = sl_scope_measures(&detail->scope) & ~SL_MEASURE_BIT(SL_MEASURE_PEAK),
             suited = suited_measures(facet);
  if (!sl_choose_measure(request, known, sl_measures_first(known & suited ? known & suited : suited),
                         &query->measure, error))
    return FALSE;
  query->measures = sl_measure_family(query->measure) & known;
  if (facet >= SL_FACET_NODE)
    query->measures &= ~SL_MEASURE_BIT(SL_MEASURE_WAITING);
  if (!sl_split_by_facet(&detail->scope, query, &detail->result, error))
    return FALSE;
  if (facet <= SL_FACET_THREAD)
    sl_breakdown_rank(detail->result.breakdown, query->measure);
  return TRUE;
}

static gboolean has_coordinates(const SlUse *use, gconstpointer unused, SlKey *key) {
  guint64 y;
  return sl_use_position(use, SL_POSITION_Y, &y);
}

/* The heaviest variable of all may have none. */
static gboolean choose_heaviest_with_coordinates(SlScope *scope, SlMeasure measure, GError **error) {
  g_autoptr(SlBreakdown) placed =
      sl_break_down(scope, SL_MEASURE_BIT(measure), has_coordinates, NULL, TRUE, error);
  if (!placed)
    return FALSE;
  sl_breakdown_rank(placed, measure);
  if (placed->groups->len > 0)
    scope->variable =
        sl_inventory_ancestor(scope->inventory, (guint32)sl_breakdown_group(placed, 0)->key.second, 0);
  return TRUE;
}

static gboolean compute(const SlRequest *request, SlDetail *detail, GError **error) {
  guint choice = sl_options_get_choice(request->options, "by", by_choices);
  gboolean is_chosen;
  SlMeasure measure;
  if (!sl_scope_of_request(request, &detail->scope, error) ||
      !sl_scope_choose(request, &detail->scope, &is_chosen, error))
    return FALSE;
  SlMeasures known = detail->scope.inventory->measures,
             suited = known & suited_measures(choice ? choice - 1 : SL_FACET_LINE);
  if (!is_chosen &&
      (!sl_choose_measure(request, known, sl_measures_first(suited ? suited : known), &measure, error) ||
       !(choice == SL_FACET_SLICE + 1 ? choose_heaviest_with_coordinates
                                      : sl_scope_choose_heaviest)(&detail->scope, measure, error)))
    return FALSE;
  if (choice)
    return split(request, choice - 1, detail, error);
  return split(request, SL_FACET_LINE, detail, NULL) || split(request, SL_FACET_CALLPATH, detail, NULL) ||
         split(request, SL_FACET_THREAD, detail, error);
}

char *sl_detail_label(const SlDetail *detail, const SlGroup *group) {
  const SlTrace *trace = detail->scope.trace;
  SlKey key = group->key;
  if (detail->query.facet == SL_FACET_LINE)
    return g_strdup_printf("%s:%u", sl_line_key_file(trace, key), sl_line_key_line(key));
  if (detail->query.facet == SL_FACET_CALLPATH)
    return key.first == SL_NONE ? g_strdup(sl_definitions_string(trace->definitions, (guint32)key.second))
                                : sl_trace_path_name(trace, (guint32)key.first);
  if (detail->query.facet == SL_FACET_LEVEL)
    return g_strdup(sl_level_title(key.first));
  const SlThread *thread = &trace->threads[key.first];
  return trace->n_processes > 1 ? sl_thread_label(thread) : sl_thread_own_label(thread);
}

SlPlace sl_detail_place(const SlDetail *detail, const SlGroup *group) {
  SlPlace place = sl_group_place(&detail->scope, detail->scope.variable, group);
  if (detail->query.facet == SL_FACET_CALLPATH)
    place.path = (guint32)group->key.first;
  if (detail->query.facet == SL_FACET_THREAD) {
    place.thread = (guint32)group->key.first;
    place.process = detail->scope.trace->threads[place.thread].process->index;
  }
  return place;
}

char *sl_detail_note(const SlDetail *detail) {
  const SlBreakdown *breakdown = detail->result.breakdown;
  SlMeasure measure = detail->query.measure;
  double remote = detail->query.facet >= SL_FACET_NODE ? sl_partners_remote_share(breakdown, measure) : NAN;
  g_autofree char *remote_share = sl_format_percent(remote);
  g_autofree char *rest = sl_format_percent(sl_share_of(&breakdown->rest, &breakdown->total, measure));
  gboolean has_rest = breakdown->rest.amounts[measure] > 0;
  if (isnan(remote))
    return has_rest ? g_strdup_printf(_("%s of the whole has no place here, and is not shown."), rest) : NULL;
  return has_rest ? g_strdup_printf(
                        _("Remote share: %s. It leaves out the %s that caches served or that has no place."),
                        remote_share, rest)
                  : g_strdup_printf(_("Remote share: %s."), remote_share);
}

static SlTable *tabulate(const SlRequest *request, GError **error) {
  g_auto(SlDetail) detail = {0};
  return compute(request, &detail, error) ? sl_tabulate_detail(&detail) : NULL;
}

static gboolean draw(const SlRequest *request, SlScene *scene, GError **error) {
  g_auto(SlDetail) detail = {0};
  if (!compute(request, &detail, error))
    return FALSE;
  g_autofree char *title = g_strdup_printf(_(titles[detail.query.facet]), sl_scope_title(&detail.scope));
  sl_draw_detail(&detail, title, scene);
  return TRUE;
}

static const SlOptionSpec options[] = {
    {"by", N_("Split by"), N_("What to split the variable's weight by"), SL_OPTION_CHOICE, by_choices},
    SL_MEASURE_OPTION,
    SL_VARIABLE_OPTION,
    {"plane", N_("Plane"), N_("The two coordinates of a slice"), SL_OPTION_CHOICE, plane_choices},
    {"layer", N_("Layer"), N_("The third coordinate of a slice; without it, all are summed"),
     SL_OPTION_INTEGER, .minimum = 0, .maximum = G_MAXUINT16 - 1},
    SL_ITERATION_REGION_OPTION,
    {NULL},
};

const SlView sl_variable_view = {
    "variable", N_("One variable"),   N_("Show where, when and by whom one variable is used"),
    options,    .tabulate = tabulate, .draw = draw};
