#include "views/widgets/pane/view-task.h"

SlViewTask *sl_view_task_new(const SlView *view, SlSelection *selection, SlAspect limits,
                             const SlOptions *options) {
  g_autoptr(SlFilter) filter = sl_selection_make_filter(selection, limits);
  return sl_view_task_copy(&(SlViewTask){view, (SlTrace *)sl_selection_trace(selection), filter,
                                         (SlOptions *)options, sl_selection_focus(selection),
                                         sl_selection_other_runs(selection)});
}

SlViewTask *sl_view_task_copy(const SlViewTask *task) {
  SlViewTask *copy = g_new(SlViewTask, 1);
  *copy = (SlViewTask){task->view,
                       sl_trace_ref(task->trace),
                       sl_filter_ref(task->filter),
                       sl_options_copy(task->options),
                       task->focus,
                       g_ptr_array_ref(task->other_runs)};
  copy->focus.variable = g_strdup(task->focus.variable);
  return copy;
}

void sl_view_task_free(SlViewTask *task) {
  sl_filter_unref(task->filter);
  sl_trace_unref(task->trace);
  sl_options_free(task->options);
  g_free((char *)task->focus.variable);
  g_ptr_array_unref(task->other_runs);
  g_free(task);
}

/* Options may come from a project file, and so are checked each time. */
static gboolean make_request(SlRequest *request, const SlViewTask *task, SlJob *job, GError **error) {
  *request = (SlRequest){task->trace,
                         task->filter,
                         task->options,
                         task->focus,
                         task->view->compares_runs ? task->other_runs : NULL,
                         job};
  return sl_options_validate(task->options, task->view->options, error);
}

SlTable *sl_view_task_tabulate(const SlViewTask *task, SlJob *job, GError **error) {
  SlRequest request;
  return make_request(&request, task, job, error) ? task->view->tabulate(&request, error) : NULL;
}

SlScene *sl_view_task_draw(const SlViewTask *task, const SlSceneSettings *settings, SlJob *job,
                           GError **error) {
  SlRequest request;
  g_autoptr(SlScene) scene = sl_scene_new(settings);
  return make_request(&request, task, job, error) && task->view->draw(&request, scene, error)
             ? g_steal_pointer(&scene)
             : NULL;
}
