#include "views/widgets/figure/picture-job.h"

typedef struct {
  SlViewTask *task;
  SlScene *blank; /* Owns a copy of the settings. */
} Input;

gpointer sl_picture_input_new(const SlViewTask *task, const SlSceneSettings *settings) {
  Input *input = g_new(Input, 1);
  *input = (Input){sl_view_task_copy(task), sl_scene_new(settings)};
  return input;
}

void sl_picture_input_free(gpointer input) {
  Input *self = input;
  sl_view_task_free(self->task);
  sl_scene_unref(self->blank);
  g_free(self);
}

gpointer sl_picture_paint(gpointer input, SlJob *job, GError **error) {
  Input *self = input;
  g_autoptr(SlScene) scene = sl_view_task_draw(self->task, sl_scene_settings(self->blank), job, error);
  return scene ? sl_painted_scene_new(scene) : NULL;
}
