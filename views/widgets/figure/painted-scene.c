#include "views/widgets/figure/painted-scene.h"

#include "views/paint/paint.h"

SlPaintedScene *sl_painted_scene_new(const SlScene *scene) {
  cairo_surface_t *image = sl_paint_image(scene);
  cairo_surface_flush(image);
  int height = cairo_image_surface_get_height(image);
  gsize stride = cairo_image_surface_get_stride(image);
  g_autoptr(GBytes) pixels = g_bytes_new_with_free_func(cairo_image_surface_get_data(image), stride * height,
                                                        (GDestroyNotify)cairo_surface_destroy, image);
  SlPaintedScene *painted = g_new(SlPaintedScene, 1);
  *painted = (SlPaintedScene){sl_scene_ref(scene),
                              gdk_memory_texture_new(cairo_image_surface_get_width(image), height,
                                                     GDK_MEMORY_DEFAULT, pixels, stride)};
  return painted;
}

void sl_painted_scene_free(SlPaintedScene *painted) {
  sl_scene_unref(painted->scene);
  g_object_unref(painted->texture);
  g_free(painted);
}

void sl_painted_scene_snapshot(const SlPaintedScene *painted, GtkSnapshot *snapshot) {
  SlRect bounds = sl_scene_bounds(painted->scene);
  gtk_snapshot_append_texture(snapshot, painted->texture,
                              &GRAPHENE_RECT_INIT(0, 0, bounds.width, bounds.height));
}

gboolean sl_painted_scene_fill_tooltip(const SlPaintedScene *painted, int x, int y, GtkTooltip *tooltip) {
  g_auto(SlHit) hit = {0};
  if (!sl_scene_hit(painted->scene, (SlPoint){x, y}, &hit) || !hit.tooltip)
    return FALSE;
  gsize heading = strcspn(hit.tooltip, "\n");
  g_autofree char *first = g_strndup(hit.tooltip, heading);
  g_autofree char *markup = g_markup_printf_escaped("<b>%s</b>%s", first, hit.tooltip + heading);
  gtk_tooltip_set_markup(tooltip, markup);
  return TRUE;
}
