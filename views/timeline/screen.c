#include "views/timeline/screen.h"

#include "core/i18n.h"
#include "views/charts/palette.h"
#include "views/timeline/parts.h"

/* In font sizes. */
static const double ruler_height = 1.8;
static const double marks_height = 1.4;
static const double legend_line_height = 1.5;
static const double tick_spacing = 7;
/* A timeline this high has room for a second line of legend. */
static const double roomy_height = 34;

static void draw_ruler(const SlTimelinePicture *picture, SlRect ruler) {
  const SlTimelineCanvas *canvas = &picture->canvas;
  SlScene *scene = canvas->scene;
  const SlTheme *theme = sl_scene_theme(scene);
  double em = sl_scene_em(scene);
  SlAxis axis = sl_time_axis(canvas->trace, canvas->grid.range);
  SlAxisTicks ticks = sl_axis_ticks(&axis, ruler.width / (tick_spacing * em));
  SlTextStyle style = {theme->dim_text, 0.88};
  double bottom = sl_rect_bottom(ruler) - 1;
  for (guint i = 0; i < ticks.count; i++) {
    double x = ruler.x + ruler.width * sl_axis_fraction(&axis, ticks.values[i]) + 0.5;
    sl_scene_add_line(scene, (SlPoint){x, bottom - 1.1 * em}, (SlPoint){x, bottom}, (SlStroke){theme->axis});
    if (x + 0.3 * em + sl_scene_text_width(scene, ticks.labels[i], style) < sl_rect_right(ruler))
      sl_scene_add_text(scene, (SlPoint){x + 0.3 * em, bottom - 0.7 * em}, ticks.labels[i], style);
  }
  /* The unit must be read in full; the word before it need not. */
  SlRect corner = {picture->labels.x, bottom - 1.4 * em, picture->labels.width - 0.5 * em, 1.4 * em};
  axis.title = NULL;
  if (sl_scene_text_width(scene, ticks.title, style) > corner.width)
    ticks = sl_axis_ticks(&axis, ruler.width / (tick_spacing * em));
  style.size *= CLAMP(corner.width / (sl_scene_text_width(scene, ticks.title, style) + em), 0.7, 1);
  style.align = SL_ALIGN_END;
  sl_scene_add_label(scene, corner, ticks.title, style);
}

/* The part of `strip` under `range`, of no width where that is out of sight. */
static SlRect stretch_of(const SlTimelineCanvas *canvas, SlRect strip, SlRange range) {
  double left = CLAMP(sl_timeline_x(canvas, range.from), strip.x, sl_rect_right(strip));
  double right = CLAMP(sl_timeline_x(canvas, range.to), strip.x, sl_rect_right(strip));
  gboolean is_in_sight = range.to >= canvas->grid.range.from && range.from <= canvas->grid.range.to;
  return (SlRect){left, strip.y, is_in_sight ? MAX(right - left, 2) : 0, strip.height};
}

static void draw_marks(const SlTimelineCanvas *canvas, const SlTimeOverlay *overlay, SlRect strip) {
  SlScene *scene = canvas->scene;
  double em = sl_scene_em(scene);
  SlColour colour = sl_palette_category(1);
  for (guint i = 0; i < overlay->n_marks; i++) {
    const SlTimeMark *mark = &overlay->marks[i];
    SlRect bar = stretch_of(canvas, sl_rect_inset(strip, 0, 1), mark->range);
    if (bar.width == 0)
      continue;
    double limit = i + 1 < overlay->n_marks ? sl_timeline_x(canvas, mark[1].range.from) : INFINITY;
    SlRect room = {bar.x + 0.4 * em, bar.y, MIN(limit, sl_rect_right(strip)) - bar.x - 0.6 * em, bar.height};
    sl_scene_add_rect(scene, bar, sl_colour_with_alpha(colour, 0.3));
    sl_scene_add_rect(scene, (SlRect){bar.x, bar.y, 2, bar.height}, colour);
    bar.width =
        fmax(bar.width, sl_scene_add_label(scene, room, mark->title, (SlTextStyle){.size = 0.88}) + 0.6 * em);
    g_autofree char *action = g_strdup_printf(SL_ACTION_MARK "%u", i);
    g_autofree char *tooltip = g_strconcat(mark->title, *mark->note ? "\n" : "", mark->note, NULL);
    sl_scene_add_action(scene, bar, action, tooltip);
  }
}

/* What lies outside is veiled, and the length stands in the ruler. */
static void draw_selected(const SlTimelineCanvas *canvas, SlRange range, SlRect ruler) {
  SlScene *scene = canvas->scene;
  const SlTheme *theme = sl_scene_theme(scene);
  double em = sl_scene_em(scene);
  SlRect rest = canvas->area;
  SlRect inside = stretch_of(canvas, ruler, range);
  SlColour veil = sl_colour_with_alpha(theme->background, 0.5);
  sl_scene_add_rect(scene, sl_rect_cut_left(&rest, inside.x - rest.x), veil);
  sl_rect_cut_left(&rest, inside.width);
  sl_scene_add_rect(scene, rest, veil);
  if (inside.width == 0)
    return;
  sl_scene_add_rect(scene, inside, sl_colour_with_alpha(theme->accent, 0.2));
  SlTicks ends[] = {range.from, range.to};
  for (guint i = 0; i < G_N_ELEMENTS(ends); i++) {
    double x = sl_timeline_x(canvas, ends[i]);
    if (x >= ruler.x && x <= sl_rect_right(ruler))
      sl_scene_add_line(scene, (SlPoint){x, ruler.y}, (SlPoint){x, sl_rect_bottom(canvas->area)},
                        (SlStroke){theme->accent, 2});
  }
  g_autofree char *length = sl_format_duration(canvas->trace, sl_range_length(range));
  SlTextStyle style = {sl_colour_ink(theme->accent), 0.92, SL_ALIGN_CENTRE, .is_bold = TRUE};
  double width = sl_scene_text_width(scene, length, style) + em;
  SlRect plate = {CLAMP(inside.x + (inside.width - width) / 2, ruler.x, sl_rect_right(ruler) - width),
                  ruler.y + 2, width, ruler.height - 4};
  sl_scene_add_rect(scene, plate, theme->accent);
  sl_scene_add_label(scene, plate, length, style);
}

const SlTimelinePicture *sl_timeline_draw_screen(const SlTimelineModel *model, const SlViewport *viewport,
                                                 const SlTimeOverlay *overlay, SlScene *scene, SlJob *job) {
  double em = sl_scene_em(scene);
  SlRect area = sl_rect_inset(sl_scene_bounds(scene), 0.5 * em, 0);
  SlRect legend_area =
      sl_rect_cut_bottom(&area, ((area.height > roomy_height * em ? 2 : 1) * legend_line_height + 0.4) * em);
  SlRect marks = sl_rect_cut_top(&area, overlay->n_marks ? round(marks_height * em) : 0);
  SlRect ruler = sl_rect_cut_top(&area, round(ruler_height * em));
  const SlTimelinePicture *picture = sl_timeline_draw(model, viewport, scene, area, job);
  const SlTimelineCanvas *canvas = &picture->canvas;
  marks.x = ruler.x = canvas->area.x;
  marks.width = ruler.width = canvas->area.width;
  if (model->rows->n_rows == 0 && !model->trace->is_preview)
    sl_frame_add_message(scene, area,
                         _("No rows are left. Show All Rows, in the Rows menu, brings them back."));
  draw_ruler(picture, ruler);
  sl_scene_add_hit(scene, ruler, NULL,
                   _("Moving about\nWheel, W and S: zoom\nDrag the ruler, Shift+drag, A and D: pan\n"
                     "Drag over the rows: select a range\nCtrl+wheel over the names: zoom into the rows"));
  draw_marks(canvas, overlay, marks);
  if (sl_range_length(overlay->selected) > 0)
    draw_selected(canvas, overlay->selected, ruler);
  sl_timeline_add_legend(picture, picture->legend);
  sl_legend_draw(picture->legend, scene, sl_rect_inset(legend_area, 0, 0.19 * em));
  return picture;
}
