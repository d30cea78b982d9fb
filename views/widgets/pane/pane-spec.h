/* How a view is shown in the window. */
#pragma once

#include "views/widgets/pane/view-task.h"

#include <gtk/gtk.h>

typedef enum { SL_SHOW_TABLE, SL_SHOW_FIGURE, SL_SHOW_BOTH } SlPaneLayout;

/* A widget in place of the figure view, with its signals "picked" and "finished". */
typedef struct {
  GtkWidget *(*new_widget)(SlSelection *selection);
  void (*set_task)(GtkWidget *widget, const SlViewTask *task);
} SlOwnFigure;

/* All but `view` may be left zero. */
typedef struct {
  const char *view;
  SlPaneLayout layout; /* Until the user chooses, and unless the window is wide enough for both. */
  SlAspect follows;    /* SL_ASPECT_FOCUS or SL_ASPECT_VARIABLE, where the table depends on it. */
  SlAspect ignores;    /* Limits that do not apply to it. */
  /* Options that it has in common with another view, and takes from that one. NULL-terminated. */
  const char *shares_with;
  const char *const *shared_options;
  const char *const *uncontrolled_options;              /* They get no control. NULL-terminated. */
  GtkWidget *(*new_control)(SlSelection *selection);    /* Goes before the controls for the options. */
  GtkWidget *(*new_side_panel)(SlSelection *selection); /* Goes left of table and figure. */
  const SlOwnFigure *own_figure;
} SlPaneSpec;

/* The view's options as the selection holds them, the shared ones included. */
SlOptions *sl_pane_spec_options(const SlPaneSpec *spec, SlSelection *selection);
void sl_pane_spec_set_option(const SlPaneSpec *spec, SlSelection *selection, const char *name,
                             const char *value);
/* What the view is to compute now. */
SlViewTask *sl_pane_spec_task(const SlPaneSpec *spec, SlSelection *selection);
/* Appends the controls for the view's options to `toolbar`: the first few as they are, the rest in a menu. */
void sl_pane_spec_add_controls(const SlPaneSpec *spec, SlSelection *selection, GtkBox *toolbar);
