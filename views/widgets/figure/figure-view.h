/* A view's figure, laid out in a job for the size of the widget, with tooltips.
 *
 * Signals:
 *   "picked" (const SlPlace *place, gboolean is_activated)
 *   "option-picked" (const char *name, const char *value)   a hit with the action "option:NAME=VALUE"
 *   "finished" (const GError *error)   the newest task is drawn; `error` is NULL unless it failed */
#pragma once

#include "views/widgets/pane/view-task.h"

#include <adwaita.h>

#define SL_TYPE_FIGURE_VIEW (sl_figure_view_get_type())
G_DECLARE_FINAL_TYPE(SlFigureView, sl_figure_view, SL, FIGURE_VIEW, GtkWidget)

GtkWidget *sl_figure_view_new(SlSelection *selection);
/* Copies `task`. Unless `interrupts` is set, a layout under way ends first, so that its work is not lost. */
void sl_figure_view_set_task(SlFigureView *self, const SlViewTask *task, gboolean interrupts);
/* What it shows, or NULL. */
const SlScene *sl_figure_view_scene(SlFigureView *self);
