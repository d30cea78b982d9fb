#include "views/profile/flame.h"

#include "core/i18n.h"
#include "table/format.h"
#include "views/charts/axis.h"
#include "views/charts/frame.h"
#include "views/charts/palette.h"
#include "views/profile/profile.h"

#include <math.h>

/* In pixels; then in font sizes. */
static const double NARROWEST_BOX = 0.5;
static const double LOWEST_ROW = 0.3, HIGHEST_ROW = 5, LOWEST_LABELLED_ROW = 1.15, ROOM_FOR_NOTE = 18;
static const double ROOM_FOR_AXIS = 14;
/* Parts of the width and of the height. */
static const double TRUNK_WIDTH = 0.97, MOST_FOR_THIN_ROWS = 0.3;

typedef struct {
  const SlFlame *flame;
  const SlRequest *request;
  SlScene *scene;
  SlTicks total;
  /* Levels from the top: those left out, then those with names. The rest are thin. */
  guint32 n_skipped, n_named;
  double row_height;
} Drawing;

/* By depth, so that a parent is placed before its children; then the heaviest first. */
static int compare_nodes(gconstpointer a, gconstpointer b, gpointer data) {
  const SlFlame *flame = data;
  guint32 first = *(const guint32 *)a, second = *(const guint32 *)b;
  if (flame->nodes[first].depth != flame->nodes[second].depth)
    return flame->nodes[first].depth < flame->nodes[second].depth ? -1 : 1;
  return (flame->weights[first] < flame->weights[second]) - (flame->weights[first] > flame->weights[second]);
}

/* The callers of `top`, itself, and those below it that are at least `lightest`. */
static GArray *choose_nodes(const SlFlame *flame, guint32 top, double lightest) {
  GArray *chosen = g_array_new(FALSE, FALSE, sizeof(guint32));
  g_autofree guint8 *is_below = g_new0(guint8, flame->n_nodes);
  is_below[top] = TRUE;
  for (guint32 node = top; node != SL_ROOT_PATH; node = flame->nodes[node].parent)
    g_array_append_val(chosen, node);
  for (guint32 node = top + 1; node < flame->n_nodes; node++)
    if (is_below[flame->nodes[node].parent] && (double)flame->weights[node] >= lightest) {
      is_below[node] = TRUE;
      g_array_append_val(chosen, node);
    }
  g_array_sort_with_data(chosen, compare_nodes, (gpointer)flame);
  return chosen;
}

static void describe_box(const Drawing *drawing, guint32 node, SlFlameBox *box) {
  const SlFlame *flame = drawing->flame;
  const SlTrace *trace = drawing->request->trace;
  guint32 region = flame->nodes[node].region;
  g_autofree char *time = sl_format_seconds(sl_trace_seconds(trace, flame->weights[node]));
  box->name = g_strdup(sl_definitions_region(trace->definitions, region)->name);
  box->figure = sl_format_percent((double)flame->weights[node] / (double)drawing->total);
  box->tooltip = g_strdup_printf(_("%s\n%s, %s of the whole"), box->name, time, box->figure);
  box->colour = sl_palette_region(drawing->scene, trace, region);
  box->place = flame->are_paths ? sl_place_of_path(trace, node) : sl_place_of_region(region);
}

static gboolean is_picked(const SlPlace *place, const SlPlace *focus) {
  if (place->path != SL_NONE && focus->path != SL_NONE)
    return place->path == focus->path;
  return place->region != SL_NONE && place->region == focus->region;
}

static void draw_box(const Drawing *drawing, guint32 node, SlRect area) {
  SlScene *scene = drawing->scene;
  SlFlameBox box;
  if (drawing->flame->describe)
    drawing->flame->describe(drawing->flame->data, scene, node, &box);
  else
    describe_box(drawing, node, &box);
  g_autofree char *name = box.name, *figure = box.figure, *tooltip = box.tooltip;
  sl_scene_add_hit(scene, area, &box.place, tooltip);

  double em = sl_scene_em(scene);
  SlRect face = {area.x, area.y, area.width - (area.width > 3), area.height - (area.height > 3)};
  sl_scene_add_rect(scene, face, box.colour);
  if (is_picked(&box.place, &drawing->request->focus))
    sl_scene_add_outline(scene, sl_rect_inset(face, 1, 1), (SlStroke){sl_scene_theme(scene)->text, 2});
  if (area.height < em || area.width < 2 * em)
    return;
  SlRect room = sl_rect_inset(face, 0.35 * em, 0);
  SlTextStyle style = {.colour = sl_colour_ink(box.colour), .size = 0.92};
  g_autofree char *label = g_strdup_printf("%s · %s", name, figure);
  sl_scene_add_label(scene, room, sl_scene_text_width(scene, label, style) <= room.width ? label : name,
                     style);
}

/* The height of the levels down to `depth`. */
static double height_to(const Drawing *drawing, guint32 depth) {
  guint32 shown = depth - MIN(depth, drawing->n_skipped), named = MIN(shown, drawing->n_named);
  return named * drawing->row_height + (shown - named) * LOWEST_ROW * sl_scene_em(drawing->scene);
}

/* Names matter most. Where they find no room on every level, the callers that all else lies within go first,
 * but for the last two, and then the deepest levels become thin. */
static void share_height(Drawing *drawing, const GArray *chosen, SlTicks width, guint32 depth,
                         double height) {
  double em = sl_scene_em(drawing->scene);
  guint32 trunk = 0, fitting = (guint32)MAX(height / (LOWEST_LABELLED_ROW * em), 1);
  for (guint i = 0; i < chosen->len; i++) {
    guint32 node = g_array_index(chosen, guint32, i);
    if ((double)drawing->flame->weights[node] >= TRUNK_WIDTH * (double)width)
      trunk = drawing->flame->nodes[node].depth;
  }
  drawing->n_skipped = MIN(trunk - MIN(trunk, 2), depth - MIN(depth, fitting));
  drawing->n_named = MIN(depth - drawing->n_skipped, fitting);
  drawing->row_height =
      CLAMP(height / (depth - drawing->n_skipped), LOWEST_LABELLED_ROW * em, HIGHEST_ROW * em);
  while (height_to(drawing, depth) > height + 0.01 &&
         drawing->n_named - 1 >= (1 - MOST_FOR_THIN_ROWS) * fitting)
    drawing->n_named--;
}

static void draw_boxes(const Drawing *drawing, const GArray *chosen, SlRect plot, SlTicks width) {
  const SlFlame *flame = drawing->flame;
  g_autofree SlTicks *next_start = g_new0(SlTicks, flame->n_nodes);
  double pixels_per_tick = plot.width / (double)width;
  for (guint i = 0; i < chosen->len; i++) {
    guint32 node = g_array_index(chosen, guint32, i), parent = flame->nodes[node].parent;
    double above = height_to(drawing, flame->nodes[node].depth - 1);
    SlRect box = {plot.x + (double)next_start[parent] * pixels_per_tick, plot.y + above,
                  (double)MIN(flame->weights[node], width) * pixels_per_tick,
                  height_to(drawing, flame->nodes[node].depth) - above};
    if (sl_rect_bottom(box) > sl_rect_bottom(plot) + 0.01)
      break;
    next_start[node] = next_start[parent];
    next_start[parent] += flame->weights[node];
    if (box.height > 0)
      draw_box(drawing, node, box);
  }
}

void sl_flame_draw(const SlFlame *flame, guint32 top, const SlRequest *request, SlScene *scene, SlRect area) {
  Drawing drawing = {flame, request, scene};
  for (guint32 node = 1; node < flame->n_nodes; node++)
    drawing.total += flame->nodes[node].depth == 1 ? flame->weights[node] : 0;
  SlTicks width = top == SL_ROOT_PATH ? drawing.total : flame->weights[top];
  g_autoptr(GArray) chosen = choose_nodes(flame, top, (double)width * NARROWEST_BOX / MAX(area.width, 1));
  if (chosen->len == 0) {
    sl_frame_add_message(scene, area, _("Every call is too short to draw."));
    return;
  }

  double em = sl_scene_em(scene);
  guint32 depth = flame->nodes[g_array_index(chosen, guint32, chosen->len - 1)].depth;
  const char *title = flame->measure ? flame->measure : _("Time, summed over threads");
  SlAxis axis = {title, SL_UNIT_SECONDS, 0,
                 flame->describe ? flame->seconds_per_weight * (double)width
                                 : sl_trace_seconds(request->trace, width)};
  if (isnan(axis.maximum))
    axis = (SlAxis){title, SL_UNIT_FRACTION, 0, (double)width / (double)drawing.total};
  if (area.height > ROOM_FOR_NOTE * em && !flame->describe)
    sl_frame_add_note(scene, &area,
                      _("Each region has its own shade; those of computation are blues and greens."));
  double axis_height = area.height > ROOM_FOR_AXIS * em ? sl_axis_height(scene, &axis) : 0;
  share_height(&drawing, chosen, width, depth, area.height - axis_height);
  if (drawing.n_skipped > 0 || height_to(&drawing, depth) > area.height - axis_height + 0.01) {
    g_autofree char *note = g_strdup_printf(_("Calls nest %u deep, and not every level finds room."), depth);
    sl_frame_add_note(scene, &area, note);
    share_height(&drawing, chosen, width, depth, area.height - axis_height);
  }
  area.height = MIN(area.height - axis_height, height_to(&drawing, depth));
  if (axis_height > 0)
    sl_axis_draw_below(scene, &axis, area, FALSE);
  draw_boxes(&drawing, chosen, area, width);
}
