#include "views/variables/ranking.h"

#include "core/i18n.h"
#include "table/format.h"
#include "views/charts/palette.h"

#include <math.h>

static guint count_weighty(const SlRanked *ranked) {
  guint count = 0;
  while (count < ranked->order->len &&
         sl_ranked_weights(ranked, g_array_index(ranked->order, guint32, count))->amounts[ranked->measure] >
             0)
    count++;
  return count;
}

char *sl_ranked_doubt(const SlRanked *ranked) {
  const SlWeights *total = &ranked->ranking->total.weights;
  if (total->unsure_samples == 0)
    return NULL;
  g_autofree char *share =
      sl_format_percent((double)total->unsure_samples / (double)total->amounts[SL_MEASURE_BLAME]);
  return g_strdup_printf(
      _("%s of the samples do not tell which call of their function they are in, and count "
        "for the variables of all its calls. “perf record --call-graph dwarf,65528” keeps more of each "
        "stack."),
      share);
}

static void add_doubt(const SlRanked *ranked, SlScene *scene, SlRect *area) {
  g_autofree char *doubt = sl_ranked_doubt(ranked);
  if (doubt)
    sl_frame_add_note(scene, area, doubt);
}

void sl_draw_ranking_bars(const SlRanked *ranked, guint32 picked, SlScene *scene) {
  const SlScope *scope = &ranked->scope;
  const SlWeights *total = &ranked->ranking->total.weights;
  g_autoptr(SlLegend) legend = sl_weights_legend(scene, total, ranked->measure);
  SlRect area = sl_scope_draw_frame(scope, scene, legend, _("Heavy variables"));
  add_doubt(ranked, scene, &area);
  guint count = count_weighty(ranked);
  if (count > sl_bars_capacity(scene, area)) {
    g_autofree char *all = sl_format_count(count);
    g_autofree char *note = g_strdup_printf(_("The heaviest of %s variables."), all);
    sl_frame_add_note(scene, &area, note);
  }
  g_autoptr(GArray) ids =
      sl_ranking_tree_order(scope->inventory, ranked->order, MIN(count, sl_bars_capacity(scene, area)));
  g_autoptr(SlBars) bars =
      sl_bars_new(sl_measure_axis_title(ranked->measure), sl_measure_unit(ranked->measure));
  for (guint i = 0; i < ids->len; i++) {
    guint32 id = g_array_index(ids, guint32, i);
    SlPlace place = sl_variable_place(scope, id);
    sl_bars_add_row(bars, place.variable, &place, NULL);
    sl_bars_add_weights(bars, scene, scope->trace, sl_ranked_weights(ranked, id), total, ranked->measure);
    sl_bars_set_depth(bars, sl_inventory_variable(scope->inventory, id)->depth);
    if (id == picked)
      sl_bars_mark(bars);
  }
  sl_bars_draw(bars, scene, area);
}

typedef struct {
  const SlRanked *ranked;
  SlScene *scene;
  guint32 picked;
  SlChildLists children;
} Treemap;

/* Smaller tiles, in square pixels, are drawn as one. */
static const double least_tile = 24;

static double weight_of(const Treemap *map, guint32 id) {
  return (double)sl_ranked_weights(map->ranked, id)->amounts[map->ranked->measure];
}

static void lay_tiles(const Treemap *map, guint32 first, double whole, SlRect area, SlColour colour);

static void draw_tile(const Treemap *map, guint32 id, SlRect rect, SlColour colour) {
  const SlRanked *ranked = map->ranked;
  SlScene *scene = map->scene;
  const SlWeights *weights = sl_ranked_weights(ranked, id);
  double line = 1.4 * sl_scene_em(scene);
  g_autofree char *value =
      sl_format_weight(ranked->scope.trace, weights, &ranked->ranking->total.weights, ranked->measure);
  SlPlace place = sl_variable_place(&ranked->scope, id);
  g_autofree char *tooltip = g_strdup_printf("%s\n%s", place.variable, value);
  rect = sl_rect_inset(rect, 0.75, 0.75);
  sl_scene_add_rect(scene, rect, colour);
  sl_scene_add_hit(scene, rect, &place, tooltip);

  SlRect inside = sl_rect_inset(rect, 3, 2);
  SlTextStyle style = {sl_colour_ink(colour), .is_bold = TRUE};
  if (inside.height >= line)
    sl_scene_add_label(scene, sl_rect_cut_top(&inside, line), place.variable, style);
  guint32 child = map->children.first[id];
  if (child != SL_NONE && weight_of(map, child) > 0 && MIN(inside.width, inside.height) >= line)
    lay_tiles(map, child, weight_of(map, id), inside, sl_colour_mix(colour, SL_RGB(0xffffff), 0.4));
  else if (inside.height >= line &&
           sl_scene_text_width(scene, value, (SlTextStyle){.size = 0.92}) <= inside.width)
    sl_scene_add_label(scene, sl_rect_cut_top(&inside, line), value, (SlTextStyle){style.colour, 0.92});
  if (id == map->picked)
    sl_scene_add_outline(scene, sl_rect_inset(rect, 1, 1), (SlStroke){sl_scene_theme(scene)->text, 2});
}

/* How far from square the worst tile of a strip along `side` is. All but that are areas. */
static double worst_ratio(double largest, double smallest, double strip, double side) {
  return fmax(side * side * largest / (strip * strip), strip * strip / (side * side * smallest));
}

/* Squarified, after Bruls, Huizing and van Wijk. Top tiles get their own colours, where `colour` is none. */
static void lay_tiles(const Treemap *map, guint32 first, double whole, SlRect area, SlColour colour) {
  const guint32 *next = map->children.next;
  double sum = 0;
  for (guint32 id = first; id != SL_NONE; id = next[id])
    sum += weight_of(map, id);
  double scale = area.width * area.height / fmax(sum, whole);
  for (guint32 index = 0; first != SL_NONE && weight_of(map, first) * scale >= least_tile;) {
    gboolean is_upright = area.width >= area.height;
    double side = is_upright ? area.height : area.width, largest = weight_of(map, first) * scale,
           strip = largest;
    double ratio = worst_ratio(largest, largest, strip, side);
    guint32 end = next[first];
    for (; end != SL_NONE; end = next[end]) {
      double tile = weight_of(map, end) * scale, new_ratio = worst_ratio(largest, tile, strip + tile, side);
      if (tile < least_tile || new_ratio > ratio)
        break;
      strip += tile;
      ratio = new_ratio;
    }
    SlRect row = is_upright ? sl_rect_cut_left(&area, strip / side) : sl_rect_cut_top(&area, strip / side);
    for (; first != end; first = next[first]) {
      double length = side * weight_of(map, first) * scale / strip;
      draw_tile(map, first, is_upright ? sl_rect_cut_top(&row, length) : sl_rect_cut_left(&row, length),
                colour ? colour : sl_palette_category(first == SL_UNKNOWN_VARIABLE ? SL_NONE : index++));
    }
  }
  if (!colour && first != SL_NONE && weight_of(map, first) > 0) {
    sl_scene_add_rect(map->scene, sl_rect_inset(area, 0.75, 0.75), sl_palette_muted(map->scene));
    sl_scene_add_hit(map->scene, area, NULL, _("Lighter variables"));
  }
}

void sl_draw_ranking_treemap(const SlRanked *ranked, guint32 picked, SlScene *scene) {
  SlRect area = sl_scope_draw_frame(&ranked->scope, scene, NULL, _("Heavy variables"));
  g_autofree char *note = g_strdup_printf(_("Area: %s. A field lies within its structure."),
                                          sl_measure_axis_title(ranked->measure));
  sl_frame_add_note(scene, &area, note);
  add_doubt(ranked, scene, &area);
  Treemap map = {ranked, scene, picked, sl_child_lists_new(ranked->scope.inventory, ranked->order)};
  lay_tiles(&map, map.children.top, 0, area, SL_TRANSPARENT);
  sl_child_lists_clear(&map.children);
}
