/* A flame graph of both runs' calls, coloured by their change. Each call is as wide as in the run in which it
 * takes longer, so that what has vanished shows as well as what is new. */
#include "views/comparison/changes.h"

#include "core/i18n.h"
#include "table/format.h"
#include "views/charts/palette.h"
#include "views/profile/flame.h"

#include <math.h>

/* The weight of the whole graph, since a flame graph's are whole numbers. */
static const double whole_weight = 0x1p40;

/* Node 0 is the root, and the others follow the changes. */
static const SlChangeBetweenRuns *change_of(const SlChanges *changes, guint32 node) {
  return &changes->all[node - 1];
}

/* From -1 where it has vanished to 1 where it is new. The root makes a change of a tenth visible. */
static SlColour colour_of(const SlScene *scene, double before, double after) {
  double fraction = before == after ? 0 : (after - before) / fmax(before, after);
  return sl_colour_mix(sl_palette_muted(scene), sl_palette_diverging(copysign(0.9, fraction)),
                       sqrt(fabs(fraction)));
}

static char *describe_change(const double seconds[2]) {
  if ((seconds[0] == 0) != (seconds[1] == 0))
    return g_strdup(seconds[0] == 0 ? _("only in B") : _("only in A"));
  g_autofree char *share = sl_format_percent(seconds[0] > 0 ? fabs(seconds[1] / seconds[0] - 1) : 0);
  return g_strconcat(seconds[1] > seconds[0] ? "+" : seconds[1] < seconds[0] ? "−" : "", share, NULL);
}

static void describe_box(gconstpointer data, const SlScene *scene, guint32 node, SlFlameBox *box) {
  const SlChangeBetweenRuns *change = change_of(data, node);
  g_autofree char *before = sl_format_seconds(change->seconds[0]),
                  *after = sl_format_seconds(change->seconds[1]);
  box->name = sl_change_region_name(data, change);
  box->figure = describe_change(change->seconds);
  box->tooltip = g_strdup_printf("%s\nA: %s\nB: %s\n%s", box->name, before, after, box->figure);
  box->colour = colour_of(scene, change->seconds[0], change->seconds[1]);
  box->place = sl_change_place(data, change);
}

static SlPath *make_nodes(const SlChanges *changes) {
  SlPath *nodes = g_new0(SlPath, changes->count + 1);
  for (guint32 node = 1; node <= changes->count; node++) {
    guint32 caller = change_of(changes, node)->parent, parent = caller == SL_NONE ? SL_ROOT_PATH : caller + 1;
    nodes[node] = (SlPath){parent, SL_NONE, nodes[parent].depth + 1};
  }
  return nodes;
}

/* Returns the seconds that one of them stands for. */
static double weigh(const SlChanges *changes, const SlPath *nodes, SlTicks *weights) {
  g_autofree double *own = g_new0(double, 2 * (gsize)(changes->count + 1));
  double total = 0;
  for (gsize node = changes->count; node > 0; node--) {
    for (gsize side = 0; side < 2; side++) {
      own[2 * node + side] += change_of(changes, node)->seconds[side];
      own[2 * (gsize)nodes[node].parent + side] -= change_of(changes, node)->seconds[side];
    }
    own[2 * node] = fmax(fmax(own[2 * node], own[2 * node + 1]), 0);
    total += own[2 * node];
  }
  for (gsize node = changes->count; node > 0 && total > 0; node--) {
    weights[node] += llround(own[2 * node] / total * whole_weight);
    weights[nodes[node].parent] += weights[node];
  }
  return total / whole_weight;
}

/* The picked path, but for a leaf its caller. A call picked in the timeline leaves the picture as it is. */
static guint32 node_to_zoom_to(const SlChanges *changes, const SlPath *nodes, const SlTicks *weights,
                               const SlPlace *focus) {
  guint32 picked = SL_ROOT_PATH;
  if (focus->path == SL_NONE || focus->range.from != SL_NO_TIME)
    return SL_ROOT_PATH;
  for (guint32 node = 1; node <= changes->count; node++) {
    if (picked != SL_ROOT_PATH && nodes[node].parent == picked && weights[node] > 0)
      return nodes[picked].depth > 1 ? picked : SL_ROOT_PATH;
    if (change_of(changes, node)->paths[0] == focus->path && weights[node] > 0)
      picked = node;
  }
  return nodes[picked].depth > 2 ? nodes[picked].parent : SL_ROOT_PATH;
}

void sl_changes_draw_flame(const SlChanges *changes, const SlRequest *request, SlScene *scene) {
  static const struct {
    const char *label;
    double before, after;
  } keys[] = {{N_("Only in A"), 1, 0}, {N_("Half as long in B"), 2, 1}, {N_("−10 %"), 10, 9},
              {N_("Unchanged"), 1, 1}, {N_("+10 %"), 10, 11},           {N_("Twice as long in B"), 1, 2},
              {N_("Only in B"), 0, 1}};
  g_autoptr(SlLegend) legend = sl_legend_new();
  for (guint i = 0; i < G_N_ELEMENTS(keys); i++)
    sl_legend_add(legend, _(keys[i].label), colour_of(scene, keys[i].before, keys[i].after), SL_SWATCH_BOX);
  SlRect area = sl_runs_draw_frame(changes->runs, scene, _("Change of inclusive time"), legend);
  g_autofree SlPath *nodes = make_nodes(changes);
  g_autofree SlTicks *weights = g_new0(SlTicks, changes->count + 1);
  SlFlame flame = {nodes,
                   changes->count + 1,
                   weights,
                   .measure = _("Elapsed time, of each call in the run where it is longer"),
                   .seconds_per_weight = weigh(changes, nodes, weights),
                   .describe = describe_box,
                   .data = changes};
  if (weights[SL_ROOT_PATH] == 0)
    sl_frame_add_message(scene, area, _("No call takes any time here."));
  else
    sl_flame_draw(&flame, node_to_zoom_to(changes, nodes, weights, &request->focus), request, scene, area);
}
