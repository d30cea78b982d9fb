/* The wheel, pinches, clicks and drags on the rows. */
#include "views/widgets/timeline/timeline-private.h"

#include "views/widgets/timeline/zoom.h"

/* In pixels. */
enum { DRAG_THRESHOLD = 4, EDGE_GRIP = 4 };

static const double row_zoom_per_notch = 1.3;
static const double rows_per_notch = 0.12; /* Of those in sight. */

static double fraction_at(const SlTimelinePicture *picture, double x) {
  return CLAMP((x - picture->canvas.area.x) / picture->canvas.area.width, 0, 1);
}

/* The nearest boundary between ticks. */
static SlTicks time_at(SlTimeline *self, const SlTimelinePicture *picture, double x) {
  SlRange visible = sl_selection_visible(self->selection);
  return visible.from + llround(fraction_at(picture, x) * (double)sl_range_length(visible));
}

static double count_rows(const SlTimelinePicture *picture) {
  return picture->layout.end_row - picture->layout.first_row;
}

static void scroll_rows(SlTimeline *self, const SlTimelinePicture *picture, double steps, gboolean zooms) {
  SlRect area = picture->canvas.area;
  if (zooms) {
    sl_timeline_zoom_rows(self, pow(row_zoom_per_notch, steps),
                          CLAMP((self->pointer.y - area.y) / MAX(area.height, 1), 0, 1));
    return;
  }
  double rows = 0;
  self->scrolled = modf(self->scrolled + steps * MAX(count_rows(picture) * rows_per_notch, 1), &rows);
  sl_timeline_scroll_to(self, sl_timeline_first_row(self) + rows);
}

static gboolean on_scroll(SlTimeline *self, double dx, double dy, GtkEventControllerScroll *scroll) {
  const SlTimelinePicture *picture = sl_timeline_picture(self);
  GdkModifierType state = gtk_event_controller_get_current_event_state(GTK_EVENT_CONTROLLER(scroll));
  if (!picture)
    return FALSE;
  if (self->pointer.x < picture->canvas.area.x || (state & GDK_ALT_MASK)) {
    scroll_rows(self, picture, sl_scroll_steps(scroll, dy), (state & GDK_CONTROL_MASK) != 0);
  } else {
    sl_remember_before_step(self->selection, &self->last_step);
    sl_zoom_by_wheel(self->selection, scroll, dx, dy, fraction_at(picture, self->pointer.x));
  }
  return TRUE;
}

static void on_pinch_begin(SlTimeline *self) {
  self->pinched = 1;
  self->drag.kind = SL_DRAG_NONE;
  sl_scene_area_set_dragged(self->area, NULL);
  sl_selection_remember_visible(self->selection);
}

static void on_pinch(SlTimeline *self, double scale, GtkGesture *gesture) {
  const SlTimelinePicture *picture = sl_timeline_picture(self);
  SlPoint centre = self->pointer;
  gtk_gesture_get_bounding_box_center(gesture, &centre.x, &centre.y);
  if (picture && scale > 0) {
    sl_zoom_about(self->selection, self->pinched / scale, fraction_at(picture, centre.x));
    self->pinched = scale;
  }
}

/* The far end of the selected range, if the near one is under the pointer. Otherwise SL_NO_TIME. */
static SlTicks grabbed_range_anchor(SlTimeline *self, const SlTimelinePicture *picture, double x) {
  SlRange range;
  if (!sl_selection_range(self->selection, &range))
    return SL_NO_TIME;
  if (fabs(sl_timeline_x(&picture->canvas, range.to) - x) <= EDGE_GRIP)
    return range.from;
  return fabs(sl_timeline_x(&picture->canvas, range.from) - x) <= EDGE_GRIP ? range.to : SL_NO_TIME;
}

static void on_motion(SlTimeline *self, double x, double y) {
  const SlTimelinePicture *picture = sl_timeline_picture(self);
  self->pointer = (SlPoint){x, y};
  self->has_pointer = TRUE;
  sl_scene_area_set_pointer(self->area, x);
  if (!picture || self->drag.kind != SL_DRAG_NONE)
    return;
  g_auto(SlHit) hit = {0};
  const char *cursor = NULL;
  if (sl_rect_contains(picture->canvas.area, x, y))
    cursor = grabbed_range_anchor(self, picture, x) != SL_NO_TIME ? "ew-resize" : NULL;
  else if (sl_scene_hit(sl_scene_area_scene(self->area), self->pointer, &hit))
    cursor = hit.action ? "pointer" : y < picture->canvas.area.y ? "grab" : NULL;
  gtk_widget_set_cursor_from_name(GTK_WIDGET(self->area), cursor);
}

static void on_leave(SlTimeline *self) {
  self->has_pointer = FALSE;
  sl_scene_area_set_pointer(self->area, NAN);
}

static void on_drag_begin(SlTimeline *self, double x, double y) {
  const SlTimelinePicture *picture = sl_timeline_picture(self);
  if (!picture)
    return;
  SlTicks anchor = grabbed_range_anchor(self, picture, x);
  self->drag.kind = SL_DRAG_UNDECIDED;
  self->drag.start = (SlPoint){x, y};
  self->drag.visible = sl_selection_visible(self->selection);
  self->drag.anchor = anchor == SL_NO_TIME ? time_at(self, picture, x) : anchor;
  self->drag.first_row = sl_timeline_first_row(self);
}

static void begin_pan(SlTimeline *self) {
  sl_selection_remember_visible(self->selection);
  gtk_widget_set_cursor_from_name(GTK_WIDGET(self->area), "grabbing");
}

static SlDragKind decide_drag(SlTimeline *self, const SlTimelinePicture *picture, GtkGesture *gesture) {
  GdkModifierType state = gtk_event_controller_get_current_event_state(GTK_EVENT_CONTROLLER(gesture));
  GdkDevice *device = gtk_gesture_get_device(gesture);
  gboolean is_finger = device && gdk_device_get_source(device) == GDK_SOURCE_TOUCHSCREEN;
  if (!(state & GDK_SHIFT_MASK) && !is_finger && self->drag.start.y >= picture->canvas.area.y &&
      self->drag.start.x >= picture->canvas.area.x - EDGE_GRIP)
    return SL_DRAG_SELECT;
  begin_pan(self);
  return SL_DRAG_PAN;
}

static SlRange dragged_range(SlTimeline *self, const SlTimelinePicture *picture, double dx) {
  SlTicks time = time_at(self, picture, self->drag.start.x + dx);
  return (SlRange){MIN(time, self->drag.anchor), MAX(time, self->drag.anchor)};
}

static void on_drag_update(SlTimeline *self, double dx, double dy, GtkGesture *gesture) {
  const SlTimelinePicture *picture = sl_timeline_picture(self);
  if (!picture)
    return;
  SlRect area = picture->canvas.area;
  if (self->drag.kind == SL_DRAG_UNDECIDED && hypot(dx, dy) >= DRAG_THRESHOLD)
    self->drag.kind = decide_drag(self, picture, gesture);
  if (self->drag.kind == SL_DRAG_SELECT) {
    SlRange range = dragged_range(self, picture, dx);
    sl_scene_area_set_dragged(self->area, &range);
  } else if (self->drag.kind == SL_DRAG_PAN || self->drag.kind == SL_DRAG_MIDDLE_PAN) {
    sl_pan_from(self->selection, self->drag.visible, -dx / area.width);
    if (self->drag.start.y >= area.y && gtk_widget_get_visible(self->scrollbar))
      sl_timeline_scroll_to(self, self->drag.first_row - dy / MAX(area.height, 1) * count_rows(picture));
  }
}

/* The analyses follow the range, so it is only set once the user lets go. */
static void on_drag_end(SlTimeline *self, double dx, double dy) {
  const SlTimelinePicture *picture = sl_timeline_picture(self);
  if (picture && self->drag.kind == SL_DRAG_SELECT) {
    SlRange range = dragged_range(self, picture, dx);
    sl_selection_set_range(self->selection, &range);
  }
  if (self->drag.kind == SL_DRAG_SELECT)
    sl_scene_area_set_dragged(self->area, NULL);
  self->drag.kind = SL_DRAG_NONE;
  gtk_widget_set_cursor(GTK_WIDGET(self->area), NULL);
}

/* Not a gesture: under Wayland, GTK 4.8 takes a held middle button for the right one, and ends the gesture.
 */
static gboolean on_middle_button(SlTimeline *self, GdkEvent *event) {
  GdkEventType type = gdk_event_get_event_type(event);
  if ((type != GDK_BUTTON_PRESS && type != GDK_BUTTON_RELEASE) ||
      gdk_button_event_get_button(event) != GDK_BUTTON_MIDDLE)
    return FALSE;
  if (type == GDK_BUTTON_RELEASE && self->drag.kind == SL_DRAG_MIDDLE_PAN) {
    on_drag_end(self, 0, 0);
  } else if (type == GDK_BUTTON_PRESS && self->drag.kind == SL_DRAG_NONE && sl_timeline_picture(self)) {
    on_drag_begin(self, self->pointer.x, self->pointer.y);
    begin_pan(self);
    self->drag.kind = SL_DRAG_MIDDLE_PAN;
  }
  return FALSE;
}

static void follow_middle_button(SlTimeline *self, double x, double y) {
  if (self->drag.kind == SL_DRAG_MIDDLE_PAN)
    on_drag_update(self, x - self->drag.start.x, y - self->drag.start.y, NULL);
}

static void pick(SlTimeline *self, SlPoint at, const SlHit *hit) {
  const SlTimelinePicture *picture = sl_timeline_picture(self);
  gboolean is_on_rows = sl_rect_contains(picture->canvas.area, at.x, at.y);
  sl_timeline_pick_message(self, is_on_rows ? sl_timeline_message_at(picture, at) : NULL);
  sl_selection_set_focus(self->selection, &hit->place);
}

static void on_press(SlTimeline *self, int n_presses, double x, double y, GtkGesture *gesture) {
  g_auto(SlHit) hit = {0};
  gtk_widget_grab_focus(GTK_WIDGET(self->area));
  if (!sl_timeline_picture(self) ||
      gtk_gesture_single_get_current_button(GTK_GESTURE_SINGLE(gesture)) != GDK_BUTTON_SECONDARY)
    return;
  if (sl_scene_hit(sl_scene_area_scene(self->area), (SlPoint){x, y}, &hit) && hit.place.thread != SL_NONE)
    pick(self, (SlPoint){x, y}, &hit);
  gtk_gesture_set_state(gesture, GTK_EVENT_SEQUENCE_CLAIMED);
  sl_timeline_open_menu(self, (SlPoint){x, y}, &hit.place, hit.action);
}

static void on_release(SlTimeline *self, int n_presses, double x, double y, GtkGesture *gesture) {
  g_auto(SlHit) hit = {0};
  if (!sl_timeline_picture(self) ||
      gtk_gesture_single_get_current_button(GTK_GESTURE_SINGLE(gesture)) != GDK_BUTTON_PRIMARY ||
      hypot(x - self->drag.start.x, y - self->drag.start.y) >= DRAG_THRESHOLD)
    return;
  sl_scene_hit(sl_scene_area_scene(self->area), (SlPoint){x, y}, &hit);
  GdkModifierType state = gtk_event_controller_get_current_event_state(GTK_EVENT_CONTROLLER(gesture));
  if (state & (GDK_CONTROL_MASK | GDK_SHIFT_MASK))
    sl_timeline_highlight_at(self, (SlPoint){x, y}, &hit, state);
  else if (hit.action)
    sl_timeline_run(self, hit.action);
  else if (n_presses != 2)
    pick(self, (SlPoint){x, y}, &hit);
  else if (!sl_timeline_zoom_to_message(self))
    sl_selection_reveal(self->selection, &hit.place);
}

void sl_timeline_add_pointer_input(SlTimeline *self) {
  GtkWidget *area = GTK_WIDGET(self->area);
  gtk_widget_add_controller(
      area, g_object_connect(gtk_event_controller_motion_new(), "swapped-signal::motion", on_motion, self,
                             "swapped-signal::motion", follow_middle_button, self, "swapped-signal::enter",
                             on_motion, self, "swapped-signal::leave", on_leave, self, NULL));
  gtk_widget_add_controller(
      area, g_object_connect(gtk_event_controller_scroll_new(GTK_EVENT_CONTROLLER_SCROLL_BOTH_AXES),
                             "swapped-signal::scroll", on_scroll, self, NULL));
  gtk_widget_add_controller(area,
                            g_object_connect(gtk_gesture_zoom_new(), "swapped-signal::begin", on_pinch_begin,
                                             self, "swapped-signal::scale-changed", on_pinch, self, NULL));
  gtk_widget_add_controller(area, g_object_connect(gtk_gesture_drag_new(), "swapped-signal::drag-begin",
                                                   on_drag_begin, self, "swapped-signal::drag-update",
                                                   on_drag_update, self, "swapped-signal::drag-end",
                                                   on_drag_end, self, NULL));
  gtk_widget_add_controller(area, g_object_connect(g_object_new(GTK_TYPE_GESTURE_CLICK, "button", 0, NULL),
                                                   "swapped-signal::pressed", on_press, self,
                                                   "swapped-signal::released", on_release, self, NULL));
  gtk_widget_add_controller(area, g_object_connect(gtk_event_controller_legacy_new(), "swapped-signal::event",
                                                   on_middle_button, self, NULL));
}
