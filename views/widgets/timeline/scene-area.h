/* Shows a scene that changes with the pointer. Frames are drawn and painted in a worker, one at a time, and
 * requests that come meanwhile are merged into one. A rough frame is redrawn in full once they stop.
 *
 * Signals:
 *   "shown" ()   a new frame is on screen */
#pragma once

#include "views/timeline/screen.h"
#include "views/widgets/selection/selection.h"

#include <gtk/gtk.h>

typedef struct {
  /* In the main thread: a copy of what to draw, or NULL if there is nothing yet. */
  gpointer (*capture)(gpointer owner);
  /* In a worker. May return the timeline that it has drawn. */
  const SlTimelinePicture *(*draw)(gconstpointer captured, const SlTimeOverlay *overlay, gboolean is_draft,
                                   SlScene *scene, SlJob *job);
  GDestroyNotify free_captured;
} SlSceneSource;

#define SL_TYPE_SCENE_AREA (sl_scene_area_get_type())
G_DECLARE_FINAL_TYPE(SlSceneArea, sl_scene_area, SL, SCENE_AREA, GtkWidget)

/* `source` must be static, and `owner` must outlive the widget's time on screen. */
SlSceneArea *sl_scene_area_new(SlSelection *selection, const char *label, const SlSceneSource *source,
                               gpointer owner);
void sl_scene_area_redraw(SlSceneArea *self);
gboolean sl_scene_area_is_settled(SlSceneArea *self);
/* Shown in place of the selected range while the user drags one; NULL ends that. */
void sl_scene_area_set_dragged(SlSceneArea *self, const SlRange *range);
/* A line through the rows there lets the eye compare them. NaN takes it away. */
void sl_scene_area_set_pointer(SlSceneArea *self, double x);

/* Those on screen, or NULL. */
const SlScene *sl_scene_area_scene(SlSceneArea *self);
const SlTimelinePicture *sl_scene_area_picture(SlSceneArea *self);
