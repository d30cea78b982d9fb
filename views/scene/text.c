#include "table/format.h"
#include "views/scene/scene-private.h"

#include <math.h>

/* From the middle of a line down to its baseline, and from one line to the next, in font sizes. */
static const double baseline_drop = 0.35;
static const double line_height = 1.35;

static SlFont font_of(const SlScene *scene, SlTextStyle style) {
  double size = scene->settings.font_size * (style.size > 0 ? style.size : 1);
  return (SlFont){size, scene->settings.scale, style.is_bold, scene->settings.font};
}

double sl_scene_text_width(const SlScene *scene, const char *text, SlTextStyle style) {
  return sl_font_measure(font_of(scene, style), text);
}

double sl_scene_add_text(SlScene *scene, SlPoint at, const char *text, SlTextStyle style) {
  if (!text || !*text || style.max_width < 0)
    return 0;
  SlFont font = font_of(scene, style);
  g_autofree char *line = g_strdelimit(sl_format_for_document(text), "\n", ' ');
  g_autofree char *shown = sl_font_shorten(font, line, style.max_width > 0 ? style.max_width : INFINITY);
  if (!shown)
    return 0;
  *(style.is_upright ? &at.x : &at.y) += baseline_drop * font.size;
  SlShape shape = {SL_SHAPE_TEXT,
                   style.colour ? style.colour : sl_scene_theme(scene)->text,
                   {at.x, at.y, sl_font_measure(font, shown)},
                   .text = {sl_scene_keep_string(scene, shown), font, style.align, style.is_upright}};
  g_array_append_val(scene->shapes, shape);
  return shape.rect.width;
}

double sl_scene_add_label(SlScene *scene, SlRect box, const char *text, SlTextStyle style) {
  double along = style.align / 2.0;
  SlPoint at = {box.x + box.width * along, box.y + box.height / 2};
  if (style.is_upright)
    at = (SlPoint){box.x + box.width / 2, sl_rect_bottom(box) - box.height * along};
  style.max_width = style.is_upright ? box.height : box.width;
  return style.max_width > 0 ? sl_scene_add_text(scene, at, text, style) : 0;
}

/* The length of the most words that fit, and of one at least. */
static gsize fitting_length(SlFont font, const char *text, double width) {
  gsize length = strcspn(text, " \n");
  while (text[length] == ' ') {
    gsize longer = length + 1 + strcspn(text + length + 1, " \n");
    g_autofree char *line = g_strndup(text, longer);
    if (sl_font_measure(font, line) > width)
      break;
    length = longer;
  }
  return length;
}

double sl_scene_add_paragraph(SlScene *scene, SlRect box, const char *text, SlTextStyle style) {
  SlFont font = font_of(scene, style);
  double step = font.size * line_height;
  double top = box.y;
  while (*text && box.height >= step) {
    gsize length = box.height < 2 * step ? strlen(text) : fitting_length(font, text, box.width);
    g_autofree char *line = g_strndup(text, length);
    sl_scene_add_label(scene, sl_rect_cut_top(&box, step), line, style);
    text += length + (text[length] != '\0');
  }
  return box.y - top;
}

double sl_scene_paragraph_height(const SlScene *scene, const char *text, SlTextStyle style, double width,
                                 guint most_lines) {
  SlFont font = font_of(scene, style);
  guint n_lines = 0;
  for (; *text && n_lines < most_lines; n_lines++) {
    gsize length = fitting_length(font, text, width);
    text += length + (text[length] != '\0');
  }
  /* The last line must not be lost to rounding. */
  return n_lines * font.size * line_height + 1e-6;
}

char *sl_scene_text(const SlScene *scene) {
  GString *text = g_string_new(NULL);
  for (guint i = 0; i < scene->shapes->len; i++) {
    const SlShape *shape = &g_array_index(scene->shapes, SlShape, i);
    if (shape->kind == SL_SHAPE_TEXT)
      g_string_append_printf(text, "%s\n", shape->text.string);
  }
  return g_string_free(text, FALSE);
}

gboolean sl_scene_has_text_in(const SlScene *scene, SlRect box) {
  for (guint i = 0; i < scene->shapes->len; i++) {
    const SlShape *shape = &g_array_index(scene->shapes, SlShape, i);
    if (shape->kind != SL_SHAPE_TEXT || shape->text.is_upright)
      continue;
    double left = shape->rect.x - shape->rect.width * shape->text.align / 2;
    double top = shape->rect.y - 2 * baseline_drop * shape->text.font.size;
    if (left < sl_rect_right(box) && left + shape->rect.width > box.x && top < sl_rect_bottom(box) &&
        shape->rect.y > box.y)
      return TRUE;
  }
  return FALSE;
}
