#include "views/charts/frame.h"

enum { MOST_LEGEND_LINES = 3, MOST_TEXT_LINES = 3, LOW_EMS = 18 };

gboolean sl_frame_is_low(const SlScene *scene) {
  return sl_scene_bounds(scene).height < LOW_EMS * sl_scene_em(scene);
}

double sl_frame_legend_height(const SlScene *scene, const SlLegend *legend, SlRect area) {
  guint lines = (guint)CLAMP(area.height / (8 * sl_scene_em(scene)), 1, MOST_LEGEND_LINES);
  return sl_legend_height(legend, scene, area.width, lines);
}

/* Long text goes on in further lines, for as long as the chart keeps its room. */
static double height_of(const SlScene *scene, SlRect area, const char *text, SlTextStyle style) {
  guint lines = (guint)CLAMP(area.height / (8 * sl_scene_em(scene)), 1, MOST_TEXT_LINES);
  return sl_scene_paragraph_height(scene, text, style, area.width, lines);
}

static void add_top_text(SlScene *scene, SlRect *area, const char *text, SlTextStyle style) {
  sl_scene_add_paragraph(scene, sl_rect_cut_top(area, height_of(scene, *area, text, style)), text, style);
}

SlRect sl_frame_draw(SlScene *scene, const char *title, const char *subtitle, const SlLegend *legend) {
  double em = sl_scene_em(scene);
  SlRect area = sl_rect_inset(sl_scene_bounds(scene), em, 0.7 * em);
  if (sl_scene_settings(scene)->title)
    title = sl_scene_settings(scene)->title;
  if (title && *title) {
    add_top_text(scene, &area, title, (SlTextStyle){.size = 1.25, .is_bold = TRUE});
    if (subtitle)
      add_top_text(scene, &area, subtitle, (SlTextStyle){sl_scene_theme(scene)->dim_text});
    sl_rect_cut_top(&area, 0.6 * em);
  }
  double height = legend ? sl_frame_legend_height(scene, legend, area) : 0;
  if (height > 0) {
    sl_legend_draw(legend, scene, sl_rect_cut_bottom(&area, height));
    sl_rect_cut_bottom(&area, 0.4 * em);
  }
  return area;
}

void sl_frame_add_heading(SlScene *scene, SlRect *area, const char *heading) {
  sl_scene_add_label(scene, sl_rect_cut_top(area, 1.8 * sl_scene_em(scene)), heading,
                     (SlTextStyle){.is_bold = TRUE});
}

void sl_frame_add_note(SlScene *scene, SlRect *area, const char *note) {
  SlTextStyle style = {sl_scene_theme(scene)->dim_text, 0.9};
  sl_scene_add_paragraph(scene, sl_rect_cut_bottom(area, height_of(scene, *area, note, style)), note, style);
  sl_rect_cut_bottom(area, 0.2 * sl_scene_em(scene));
}

void sl_frame_add_message(SlScene *scene, SlRect area, const char *message) {
  sl_rect_cut_top(&area, area.height / 2 - 1.5 * sl_scene_em(scene));
  sl_scene_add_paragraph(scene, area, message,
                         (SlTextStyle){sl_scene_theme(scene)->dim_text, .align = SL_ALIGN_CENTRE});
}
