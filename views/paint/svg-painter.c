#include "views/paint/painters.h"

#include <math.h>

/* Where a scene's rasters have more runs of one colour than this, they are embedded as PNG. All of them are,
 * since viewers scale the two kinds differently. */
enum { MOST_VECTOR_RUNS = 40000 };

typedef struct {
  const SlScene *scene;
  GString *out;
  GHashTable *hatch_colours;
  guint n_clips;
  gboolean embeds_rasters;
} Painter;

static void put_number(GString *out, double value) {
  char text[G_ASCII_DTOSTR_BUF_SIZE];
  g_string_append(out, g_ascii_formatd(text, sizeof text, "%.9g", round(value * 100) / 100));
}

static void put_attribute(GString *out, const char *name, double value) {
  g_string_append_printf(out, " %s=\"", name);
  put_number(out, value);
  g_string_append_c(out, '"');
}

static void put_colour(GString *out, const char *role, SlColour colour) {
  g_string_append_printf(out, " %s=\"#%06x\"", role, colour & 0xffffff);
  if (colour >> 24 != 0xff) {
    g_autofree char *name = g_strconcat(role, "-opacity", NULL);
    put_attribute(out, name, sl_colour_channel(colour, 24));
  }
}

static void open_box(GString *out, const char *element, SlRect rect) {
  g_string_append_printf(out, "<%s", element);
  put_attribute(out, "x", rect.x);
  put_attribute(out, "y", rect.y);
  put_attribute(out, "width", rect.width);
  put_attribute(out, "height", rect.height);
}

static void put_rect(GString *out, SlRect rect, SlColour colour) {
  open_box(out, "rect", rect);
  put_colour(out, "fill", colour);
  g_string_append(out, "/>\n");
}

static void put_hatch(Painter *painter, const SlShape *shape) {
  GString *out = painter->out;
  int side = SL_HATCH_PERIOD;
  if (g_hash_table_add(painter->hatch_colours, GUINT_TO_POINTER(shape->colour))) {
    g_string_append_printf(out,
                           "<pattern id=\"h%x\" width=\"%d\" height=\"%d\" patternUnits=\"userSpaceOnUse\">"
                           "<path d=\"M-1 1l2-2M0 %dL%d 0M%d %dl2-2\"",
                           shape->colour, side, side, side, side, side - 1, side + 1);
    put_colour(out, "stroke", shape->colour);
    g_string_append(out, "/></pattern>\n");
  }
  open_box(out, "rect", shape->rect);
  g_string_append_printf(out, " fill=\"url(#h%x)\"/>\n", shape->colour);
}

static void put_path(const Painter *painter, const SlShape *shape) {
  GString *out = painter->out;
  const SlPoint *points = sl_scene_points(painter->scene, shape);
  g_string_append(out, "<path d=\"M");
  for (guint i = 0; i < shape->path.count; i++) {
    put_number(out, points[i].x);
    g_string_append_c(out, ',');
    put_number(out, points[i].y);
    g_string_append_c(out, i + 1 < shape->path.count ? ' ' : '"');
  }
  if (shape->kind == SL_SHAPE_POLYGON) {
    put_colour(out, "fill", shape->colour);
  } else {
    put_colour(out, "stroke", shape->colour);
    put_attribute(out, "stroke-width", shape->path.width);
    if (shape->path.is_dashed)
      put_attribute(out, "stroke-dasharray", SL_DASH_LENGTH);
  }
  g_string_append(out, "/>\n");
}

static void put_dot(GString *out, const SlShape *shape) {
  double radius = shape->rect.width / 2;
  g_string_append(out, "<circle");
  put_attribute(out, "cx", shape->rect.x + radius);
  put_attribute(out, "cy", shape->rect.y + radius);
  put_attribute(out, "r", radius);
  put_colour(out, "fill", shape->colour);
  g_string_append(out, "/>\n");
}

static void put_text(GString *out, const SlShape *shape) {
  static const char *const anchors[] = {"", " text-anchor=\"middle\"", " text-anchor=\"end\""};
  gboolean is_upright = shape->text.is_upright;
  g_autofree char *escaped = g_markup_escape_text(shape->text.string, -1);
  g_string_append(out, is_upright ? "<text transform=\"rotate(-90)\"" : "<text");
  put_attribute(out, "x", is_upright ? -shape->rect.y : shape->rect.x);
  put_attribute(out, "y", is_upright ? shape->rect.x : shape->rect.y);
  put_attribute(out, "font-size", shape->text.font.size);
  put_colour(out, "fill", shape->colour);
  g_string_append_printf(out, "%s%s>%s</text>\n", anchors[shape->text.align],
                         shape->text.font.is_bold ? " font-weight=\"bold\"" : "", escaped);
}

static gsize count_runs(const SlShape *shape) {
  const SlColour *cells = shape->raster.cells;
  gsize runs = shape->raster.rows;
  for (gsize i = 1; i < (gsize)shape->raster.columns * shape->raster.rows; i++)
    runs += cells[i] && cells[i] != cells[i - 1];
  return runs;
}

static void put_raster_runs(GString *out, const SlShape *shape) {
  guint columns = shape->raster.columns;
  open_box(out, "svg", shape->rect);
  g_string_append_printf(
      out, " viewBox=\"0 0 %u %u\" preserveAspectRatio=\"none\" shape-rendering=\"crispEdges\">\n", columns,
      shape->raster.rows);
  for (guint row = 0; row < shape->raster.rows; row++) {
    const SlColour *cells = shape->raster.cells + (gsize)row * columns;
    for (guint start = 0, end = 0; start < columns; start = end) {
      while (end < columns && cells[end] == cells[start])
        end++;
      if (cells[start])
        g_string_append_printf(out, "<path d=\"M%u %uH%uv1H%u\" fill=\"#%06x\"/>\n", start, row, end, start,
                               cells[start] & 0xffffff);
    }
  }
  g_string_append(out, "</svg>\n");
}

static void put_raster_image(GString *out, const SlShape *shape) {
  g_autoptr(GByteArray) png = g_byte_array_new();
  cairo_surface_t *image = sl_raster_image(shape);
  cairo_surface_write_to_png_stream(image, sl_append_bytes, png);
  cairo_surface_destroy(image);
  g_autofree char *encoded = g_base64_encode(png->data, png->len);
  open_box(out, "image", shape->rect);
  g_string_append_printf(out,
                         " preserveAspectRatio=\"none\" image-rendering=\"optimizeSpeed\""
                         " style=\"image-rendering:pixelated\" xlink:href=\"data:image/png;base64,%s\"/>\n",
                         encoded);
}

static void put_clip(Painter *painter, SlRect rect) {
  guint id = painter->n_clips++;
  g_string_append_printf(painter->out, "<clipPath id=\"c%u\">", id);
  open_box(painter->out, "rect", rect);
  g_string_append_printf(painter->out, "/></clipPath>\n<g clip-path=\"url(#c%u)\">\n", id);
}

static void put_shape(Painter *painter, const SlShape *shape) {
  switch (shape->kind) {
  case SL_SHAPE_RECT:
    put_rect(painter->out, shape->rect, shape->colour);
    break;
  case SL_SHAPE_HATCH:
    put_hatch(painter, shape);
    break;
  case SL_SHAPE_POLYLINE:
  case SL_SHAPE_POLYGON:
    put_path(painter, shape);
    break;
  case SL_SHAPE_DOT:
    put_dot(painter->out, shape);
    break;
  case SL_SHAPE_TEXT:
    put_text(painter->out, shape);
    break;
  case SL_SHAPE_RASTER:
    (painter->embeds_rasters ? put_raster_image : put_raster_runs)(painter->out, shape);
    break;
  case SL_SHAPE_PUSH_CLIP:
    put_clip(painter, shape->rect);
    break;
  case SL_SHAPE_POP_CLIP:
    g_string_append(painter->out, "</g>\n");
    break;
  }
}

static void put_head(GString *out, const SlScene *scene) {
  SlRect bounds = sl_scene_bounds(scene);
  g_autofree char *families = sl_font_to_css(sl_scene_settings(scene)->font);
  g_string_append(out, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<svg xmlns=\"http://www.w3.org/2000/svg\""
                       " xmlns:xlink=\"http://www.w3.org/1999/xlink\"");
  put_attribute(out, "width", bounds.width);
  put_attribute(out, "height", bounds.height);
  g_string_append(out, " viewBox=\"0 0 ");
  put_number(out, bounds.width);
  g_string_append_c(out, ' ');
  put_number(out, bounds.height);
  g_string_append_printf(
      out, "\" font-family=\"%s\" fill=\"none\" stroke-miterlimit=\"2\" xml:space=\"preserve\">\n", families);
}

GBytes *sl_paint_svg(const SlScene *scene) {
  g_autoptr(GHashTable) hatch_colours = g_hash_table_new(NULL, NULL);
  guint count = 0;
  const SlShape *shapes = sl_scene_shapes(scene, &count);
  gsize runs = 0;
  for (guint i = 0; i < count; i++)
    runs += shapes[i].kind == SL_SHAPE_RASTER ? count_runs(&shapes[i]) : 0;
  Painter painter = {scene, g_string_new(NULL), hatch_colours, .embeds_rasters = runs > MOST_VECTOR_RUNS};
  put_head(painter.out, scene);
  put_rect(painter.out, sl_scene_bounds(scene), sl_scene_theme(scene)->background);
  for (guint i = 0; i < count; i++)
    put_shape(&painter, &shapes[i]);
  g_string_append(painter.out, "</svg>\n");
  return g_string_free_to_bytes(painter.out);
}
