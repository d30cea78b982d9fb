#include "views/scene/scene-private.h"

#include <math.h>

static void clear_shape(gpointer data) {
  SlShape *shape = data;
  if (shape->kind == SL_SHAPE_RASTER)
    g_free(shape->raster.cells);
}

static void clear_area(gpointer data) {
  SlHitArea *area = data;
  if (area->free_data)
    area->free_data(area->data);
}

static GHashTable *read_colours(const char *text) {
  GHashTable *colours = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  g_auto(GStrv) lines = g_strsplit(text ? text : "", "\n", -1);
  for (GStrv line = lines; *line; line++) {
    SlColour colour = 0;
    char *name = sl_colour_parse_named(*line, &colour);
    if (name)
      g_hash_table_insert(colours, name, GUINT_TO_POINTER(colour));
  }
  return colours;
}

static double positive_or(double value, double otherwise) {
  return value > 0 ? value : otherwise;
}

SlScene *sl_scene_new(const SlSceneSettings *settings) {
  SlSceneSettings given = settings ? *settings : (SlSceneSettings){0};
  SlScene *scene = g_atomic_rc_box_new0(SlScene);
  scene->shapes = g_array_new(FALSE, FALSE, sizeof(SlShape));
  scene->points = g_array_new(FALSE, FALSE, sizeof(SlPoint));
  scene->areas = g_array_new(FALSE, FALSE, sizeof(SlHitArea));
  scene->strings = g_string_chunk_new(4096);
  g_array_set_clear_func(scene->shapes, clear_shape);
  g_array_set_clear_func(scene->areas, clear_area);
  scene->settings = (SlSceneSettings){
      .width = positive_or(given.width, 960),
      .height = positive_or(given.height, 540),
      .scale = positive_or(given.scale, 2),
      .font_size = positive_or(given.font_size, 12),
      .is_dark = given.is_dark,
      .title = sl_scene_keep_string(scene, given.title),
      .region_colours = sl_scene_keep_string(scene, given.region_colours),
      .font = sl_scene_keep_string(scene, given.font),
  };
  scene->chosen_colours = read_colours(given.region_colours);
  return scene;
}

SlScene *sl_scene_ref(const SlScene *scene) {
  return g_atomic_rc_box_acquire((SlScene *)scene);
}

static void clear_scene(gpointer data) {
  SlScene *scene = data;
  g_array_unref(scene->shapes);
  g_array_unref(scene->points);
  g_array_unref(scene->areas);
  g_hash_table_unref(scene->chosen_colours);
  g_string_chunk_free(scene->strings);
}

void sl_scene_unref(SlScene *scene) {
  g_atomic_rc_box_release_full(scene, clear_scene);
}

const char *sl_scene_keep_string(SlScene *scene, const char *text) {
  return text ? g_string_chunk_insert(scene->strings, text) : NULL;
}

const SlSceneSettings *sl_scene_settings(const SlScene *scene) {
  return &scene->settings;
}

const SlTheme *sl_scene_theme(const SlScene *scene) {
  return sl_theme(scene->settings.is_dark);
}

SlRect sl_scene_bounds(const SlScene *scene) {
  return (SlRect){0, 0, scene->settings.width, scene->settings.height};
}

double sl_scene_em(const SlScene *scene) {
  return scene->settings.font_size;
}

SlColour sl_scene_chosen_colour(const SlScene *scene, const char *region_name) {
  return GPOINTER_TO_UINT(g_hash_table_lookup(scene->chosen_colours, region_name));
}

void sl_scene_choose_colour(SlScene *scene, const char *region_name, SlColour colour) {
  g_hash_table_insert(scene->chosen_colours, g_strdup(region_name), GUINT_TO_POINTER(colour));
}

const SlShape *sl_scene_shapes(const SlScene *scene, guint *count) {
  *count = scene->shapes->len;
  return (const SlShape *)scene->shapes->data;
}

const SlPoint *sl_scene_points(const SlScene *scene, const SlShape *shape) {
  return &g_array_index(scene->points, SlPoint, shape->path.first);
}

static gboolean continues(const SlShape *last, const SlShape *next) {
  return last->kind == next->kind && last->colour == next->colour && last->rect.y == next->rect.y &&
         last->rect.height == next->rect.height && fabs(sl_rect_right(last->rect) - next->rect.x) < 1e-6;
}

static void add_area_shape(SlScene *scene, SlShape shape) {
  if (!(shape.rect.width > 0 && shape.rect.height > 0) || !isfinite(shape.rect.x + shape.rect.y))
    return;
  SlShape *last = scene->shapes->len ? &g_array_index(scene->shapes, SlShape, scene->shapes->len - 1) : NULL;
  if (last && continues(last, &shape))
    last->rect.width += shape.rect.width;
  else
    g_array_append_val(scene->shapes, shape);
}

void sl_scene_add_rect(SlScene *scene, SlRect rect, SlColour fill) {
  add_area_shape(scene, (SlShape){SL_SHAPE_RECT, fill, rect});
}

void sl_scene_add_hatch(SlScene *scene, SlRect rect, SlColour colour) {
  add_area_shape(scene, (SlShape){SL_SHAPE_HATCH, colour, rect});
}

static void add_path(SlScene *scene, SlShapeKind kind, const SlPoint *points, guint count, SlStroke stroke) {
  if (count < 2)
    return;
  SlShape shape = {kind, stroke.colour,
                   .path = {scene->points->len, count, positive_or(stroke.width, 1), stroke.is_dashed}};
  g_array_append_vals(scene->points, points, count);
  g_array_append_val(scene->shapes, shape);
}

void sl_scene_add_polyline(SlScene *scene, const SlPoint *points, guint count, SlStroke stroke) {
  add_path(scene, SL_SHAPE_POLYLINE, points, count, stroke);
}

void sl_scene_add_polygon(SlScene *scene, const SlPoint *points, guint count, SlColour fill) {
  add_path(scene, SL_SHAPE_POLYGON, points, count, (SlStroke){fill});
}

/* Moves the middle of a level or upright line so that its edges fall between device pixels. */
static double sharpen(const SlScene *scene, double middle, SlStroke stroke) {
  double half = positive_or(stroke.width, 1) / 2;
  return round((middle - half) * scene->settings.scale) / scene->settings.scale + half;
}

void sl_scene_add_line(SlScene *scene, SlPoint from, SlPoint to, SlStroke stroke) {
  if (from.x == to.x)
    from.x = to.x = sharpen(scene, to.x, stroke);
  else if (from.y == to.y)
    from.y = to.y = sharpen(scene, to.y, stroke);
  sl_scene_add_polyline(scene, (SlPoint[]){from, to}, 2, stroke);
}

void sl_scene_add_outline(SlScene *scene, SlRect rect, SlStroke stroke) {
  double left = sharpen(scene, rect.x, stroke);
  double top = sharpen(scene, rect.y, stroke);
  double right = sharpen(scene, sl_rect_right(rect), stroke);
  double bottom = sharpen(scene, sl_rect_bottom(rect), stroke);
  double overlap = positive_or(stroke.width, 1) / 2;
  SlPoint corners[] = {{left, top}, {right, top}, {right, bottom}, {left, bottom}, {left, top - overlap}};
  sl_scene_add_polyline(scene, corners, G_N_ELEMENTS(corners), stroke);
}

void sl_scene_add_arrow(SlScene *scene, SlPoint from, SlPoint to, SlStroke stroke) {
  double length = hypot(to.x - from.x, to.y - from.y);
  if (!(length > 0))
    return;
  double head = MIN(length, 3.5 + 2 * positive_or(stroke.width, 1));
  SlPoint back = {(from.x - to.x) / length * head, (from.y - to.y) / length * head};
  SlPoint neck = {to.x + back.x, to.y + back.y};
  SlPoint side = {back.y * 0.38, -back.x * 0.38};
  sl_scene_add_polyline(scene, (SlPoint[]){from, neck}, 2, stroke);
  SlPoint tip[] = {to, {neck.x + side.x, neck.y + side.y}, {neck.x - side.x, neck.y - side.y}};
  sl_scene_add_polygon(scene, tip, G_N_ELEMENTS(tip), stroke.colour);
}

void sl_scene_add_dot(SlScene *scene, SlPoint centre, double radius, SlColour fill) {
  SlShape shape = {SL_SHAPE_DOT, fill, {centre.x - radius, centre.y - radius, 2 * radius, 2 * radius}};
  g_array_append_val(scene->shapes, shape);
}

SlColour *sl_scene_add_raster(SlScene *scene, SlRect rect, guint columns, guint rows) {
  SlShape shape = {SL_SHAPE_RASTER, .rect = rect,
                   .raster = {g_new0(SlColour, (gsize)columns * rows), columns, rows}};
  if (columns && rows)
    g_array_append_val(scene->shapes, shape);
  return shape.raster.cells;
}

void sl_scene_push_clip(SlScene *scene, SlRect rect) {
  SlShape shape = {SL_SHAPE_PUSH_CLIP, .rect = rect};
  g_array_append_val(scene->shapes, shape);
}

void sl_scene_pop_clip(SlScene *scene) {
  SlShape shape = {SL_SHAPE_POP_CLIP};
  g_array_append_val(scene->shapes, shape);
}
