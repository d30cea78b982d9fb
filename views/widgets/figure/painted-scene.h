/* A scene with its pixels, as a widget shows it. */
#pragma once

#include "views/scene/scene.h"

#include <gtk/gtk.h>

typedef struct {
  SlScene *scene;
  GdkTexture *texture;
} SlPaintedScene;

/* Paints, so it is for workers. Takes a reference of its own. */
SlPaintedScene *sl_painted_scene_new(const SlScene *scene);
void sl_painted_scene_free(SlPaintedScene *painted);

void sl_painted_scene_snapshot(const SlPaintedScene *painted, GtkSnapshot *snapshot);
/* FALSE where nothing at that point has a tooltip. */
gboolean sl_painted_scene_fill_tooltip(const SlPaintedScene *painted, int x, int y, GtkTooltip *tooltip);
