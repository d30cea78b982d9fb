/* An SlRequest that owns all it refers to, so that a job can take it to a worker. */
#pragma once

#include "views/scene/scene.h"
#include "views/view.h"
#include "views/widgets/selection/selection.h"

typedef struct {
  const SlView *view;
  SlTrace *trace;
  SlFilter *filter;
  SlOptions *options;
  SlPlace focus;
  GPtrArray *other_runs;
} SlViewTask;

/* `limits` names the aspects of the selection that go into the filter. `options` are copied. */
SlViewTask *sl_view_task_new(const SlView *view, SlSelection *selection, SlAspect limits,
                             const SlOptions *options);
SlViewTask *sl_view_task_copy(const SlViewTask *task);
void sl_view_task_free(SlViewTask *task);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SlViewTask, sl_view_task_free)

/* For workers. */
SlTable *sl_view_task_tabulate(const SlViewTask *task, SlJob *job, GError **error);
SlScene *sl_view_task_draw(const SlViewTask *task, const SlSceneSettings *settings, SlJob *job,
                           GError **error);
