/* Changes of the visible range that the timeline and the overview share. */
#pragma once

#include "views/widgets/selection/selection.h"

#include <gtk/gtk.h>

#define SL_ZOOM_PER_KEY 1.5
#define SL_PAN_PER_KEY 0.15

/* Scales the visible range by `factor`, keeping the time at `pivot` (0 to 1 across it) in its place. */
void sl_zoom_about(SlSelection *selection, double factor, double pivot);
/* Shows `start`, moved by a multiple of its length. */
void sl_pan_from(SlSelection *selection, SlRange start, double lengths);
/* Moves the visible range by a multiple of its length, and by a tick at least. */
void sl_pan_by(SlSelection *selection, double lengths);
/* In notches of the wheel, also from a touchpad. */
double sl_scroll_steps(GtkEventControllerScroll *scroll, double delta);

/* Up and down zooms by a factor; sideways, or with Shift, pans by a multiple of the visible length. */
typedef struct {
  double factor, lengths;
} SlWheelStep;

SlWheelStep sl_wheel_step(GtkEventControllerScroll *scroll, double dx, double dy);
/* Takes that step, about `pivot`. */
void sl_zoom_by_wheel(SlSelection *selection, GtkEventControllerScroll *scroll, double dx, double dy,
                      double pivot);
/* Call before each step of the wheel or a key: a burst of steps is one entry in the history. */
void sl_remember_before_step(SlSelection *selection, gint64 *last_step);
