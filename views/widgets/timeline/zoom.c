#include "views/widgets/timeline/zoom.h"

#include <math.h>

enum { BURST_MICROSECONDS = 600000, PIXELS_PER_NOTCH = 25 };

static const double zoom_per_notch = 1.35;
static const double pan_per_notch = 0.1;

void sl_zoom_about(SlSelection *selection, double factor, double pivot) {
  SlRange visible = sl_selection_visible(selection);
  SlTicks length = sl_range_length(visible);
  SlTicks whole = sl_range_length(sl_selection_trace(selection)->span);
  SlTicks wanted = (double)length * factor < (double)whole ? llround((double)length * factor) : whole;
  /* At a few ticks, rounding would undo every step. */
  if (wanted == length && factor != 1)
    wanted += factor > 1 ? 1 : -1;
  wanted = MAX(wanted, 1);
  SlTicks from =
      visible.from + (SlTicks)floor((double)length * pivot) - (SlTicks)floor((double)wanted * pivot);
  sl_selection_set_visible(selection, (SlRange){from, from + wanted});
}

void sl_pan_from(SlSelection *selection, SlRange start, double lengths) {
  double whole = (double)sl_range_length(sl_selection_trace(selection)->span);
  SlTicks shift = llround(CLAMP((double)sl_range_length(start) * lengths, -whole, whole));
  sl_selection_set_visible(selection, (SlRange){start.from + shift, start.to + shift});
}

void sl_pan_by(SlSelection *selection, double lengths) {
  SlRange visible = sl_selection_visible(selection);
  if (lengths != 0)
    sl_pan_from(selection, visible,
                copysign(fmax(fabs(lengths), 1 / (double)sl_range_length(visible)), lengths));
}

double sl_scroll_steps(GtkEventControllerScroll *scroll, double delta) {
  return gtk_event_controller_scroll_get_unit(scroll) == GDK_SCROLL_UNIT_SURFACE ? delta / PIXELS_PER_NOTCH
                                                                                 : delta;
}

SlWheelStep sl_wheel_step(GtkEventControllerScroll *scroll, double dx, double dy) {
  gboolean has_shift =
      gtk_event_controller_get_current_event_state(GTK_EVENT_CONTROLLER(scroll)) & GDK_SHIFT_MASK;
  if (has_shift || fabs(dx) > fabs(dy))
    return (SlWheelStep){1, pan_per_notch * sl_scroll_steps(scroll, dx + dy)};
  return (SlWheelStep){pow(zoom_per_notch, sl_scroll_steps(scroll, dy)), 0};
}

void sl_zoom_by_wheel(SlSelection *selection, GtkEventControllerScroll *scroll, double dx, double dy,
                      double pivot) {
  SlWheelStep step = sl_wheel_step(scroll, dx, dy);
  if (step.lengths != 0)
    sl_pan_by(selection, step.lengths);
  else
    sl_zoom_about(selection, step.factor, pivot);
}

void sl_remember_before_step(SlSelection *selection, gint64 *last_step) {
  gint64 now = g_get_monotonic_time();
  if (now - *last_step > BURST_MICROSECONDS)
    sl_selection_remember_visible(selection);
  *last_step = now;
}
