/* Lays out a view's figure and paints it, both in a job. */
#pragma once

#include "views/widgets/figure/painted-scene.h"
#include "views/widgets/pane/view-task.h"

/* The `work`, `free_input` and `free_result` of a job's steps; its result is an SlPaintedScene. */
#define SL_PICTURE_STEPS sl_picture_paint, sl_picture_input_free, (GDestroyNotify)sl_painted_scene_free
/* Copies `task` and `settings`. */
gpointer sl_picture_input_new(const SlViewTask *task, const SlSceneSettings *settings);
gpointer sl_picture_paint(gpointer input, SlJob *job, GError **error);
void sl_picture_input_free(gpointer input);
