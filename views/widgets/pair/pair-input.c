/* The pointer and the keyboard on the two timelines. Steps and keys are those of the single one. */
#include "views/widgets/pair/pair-private.h"

#include "core/i18n.h"
#include "views/timeline/parts.h"
#include "views/widgets/timeline/zoom.h"

#include <math.h>

enum { DRAG_THRESHOLD = 4 };

/* The second run's, whose columns lie below the first's. NULL while there is nothing to work on. */
static const SlTimelinePicture *picture_of(SlPairView *self) {
  return self->pair ? sl_scene_area_picture(self->area) : NULL;
}

static SlPairRange shown_range(SlPairView *self) {
  return sl_run_pair_close_range(self->pair, self->range);
}

static void move(SlPairView *self, SlPairRange from, double lengths) {
  double shift = (from.to - from.from) * lengths;
  sl_pair_view_show(self, (SlPairRange){from.from + shift, from.to + shift});
}

/* About the pointer; without one, about the aligned moment if that is in sight. */
static void zoom(SlPairView *self, double factor) {
  SlRect area = picture_of(self)->canvas.area;
  SlPairRange range = shown_range(self);
  double pivot = range.from <= 0 && range.to >= 0 ? 0 : (range.from + range.to) / 2;
  if (!isnan(self->pointer_x))
    pivot = range.from + (range.to - range.from) * CLAMP((self->pointer_x - area.x) / area.width, 0, 1);
  sl_pair_view_show(
      self, (SlPairRange){pivot + (range.from - pivot) * factor, pivot + (range.to - pivot) * factor});
}

static gboolean on_scroll(SlPairView *self, double dx, double dy, GtkEventControllerScroll *scroll) {
  if (!picture_of(self))
    return FALSE;
  SlWheelStep step = sl_wheel_step(scroll, dx, dy);
  if (step.lengths != 0)
    move(self, shown_range(self), step.lengths);
  else
    zoom(self, step.factor);
  return TRUE;
}

static void on_pinch_begin(SlPairView *self) {
  self->pinched = 1;
}

static void on_pinch(SlPairView *self, double scale) {
  if (!picture_of(self) || scale <= 0)
    return;
  zoom(self, self->pinched / scale);
  self->pinched = scale;
}

static void on_motion(SlPairView *self, double x) {
  sl_scene_area_set_pointer(self->area, self->pointer_x = x);
}

static void on_leave(SlPairView *self) {
  on_motion(self, NAN);
}

static void on_drag_begin(SlPairView *self) {
  gtk_widget_grab_focus(GTK_WIDGET(self->area));
  self->has_dragged = FALSE;
}

static void on_drag_update(SlPairView *self, double dx) {
  if (!picture_of(self) || (!self->has_dragged && fabs(dx) < DRAG_THRESHOLD))
    return;
  if (!self->has_dragged)
    self->dragged = shown_range(self);
  self->has_dragged = TRUE;
  move(self, self->dragged, -dx / picture_of(self)->canvas.area.width);
}

typedef struct {
  SlTrace *trace;
  SlPlace place;
  guint32 number;
} Call;

static void free_call(gpointer call) {
  sl_trace_unref(((Call *)call)->trace);
  g_free(call);
}

static const char *name_of(const Call *call) {
  return sl_definitions_region(call->trace->definitions, call->place.region)->name;
}

static gpointer number_call(gpointer data, SlJob *job, GError **error) {
  const Call *call = data;
  const SlLoop *loop = sl_loop_of_region(call->trace, name_of(call), job, error);
  if (!loop)
    return NULL;
  const SlLoopRow *row = &loop->rows[call->place.process];
  guint32 number = MIN(sl_loop_row_seek(row, call->place.range.from), MAX(row->count, 1) - 1);
  return g_memdup2(&(Call){sl_trace_ref(call->trace), call->place, number}, sizeof(Call));
}

static void align_at_numbered(gpointer result, const GError *error, gpointer self) {
  if (error)
    return;
  sl_pair_view_align(self, name_of(result), ((Call *)result)->number);
  free_call(result);
}

static void align_at(SlPairView *self, const SlTrace *trace, SlPlace place) {
  static const SlJobSteps steps = {number_call, free_call, free_call, align_at_numbered};
  place.variable = NULL;
  if (place.region != SL_NONE && place.process != SL_NONE && place.range.from != SL_NO_TIME)
    sl_job_list_start(sl_selection_jobs(self->selection), &self->aligning_job, _("Aligning the runs"), &steps,
                      g_memdup2(&(Call){sl_trace_ref(trace), place}, sizeof(Call)), self);
}

static void on_release(SlPairView *self, int n_presses, double x, double y) {
  const SlTimelinePicture *second = picture_of(self);
  if (!second || self->has_dragged || second->model->trace != self->pair->models[1]->trace)
    return;
  g_auto(SlHit) hit = {.place = SL_NOWHERE};
  gboolean is_in_second = sl_rect_contains(second->canvas.area, x, y);
  if (is_in_second ? !sl_timeline_probe(second, (SlPoint){x, y}, &hit)
                   : !sl_scene_hit(sl_scene_area_scene(self->area), (SlPoint){x, y}, &hit))
    return;
  if (n_presses == 2)
    align_at(self, is_in_second ? second->model->trace : self->task->trace, hit.place);
  else if (!is_in_second)
    g_signal_emit_by_name(self, "picked", &hit.place, FALSE);
}

static void zoom_by_key(SlPairView *self, int direction) {
  zoom(self, pow(SL_ZOOM_PER_KEY, direction));
}

static void pan_by_key(SlPairView *self, int direction) {
  move(self, shown_range(self), SL_PAN_PER_KEY * direction);
}

static void show_all(SlPairView *self, int unused) {
  sl_pair_view_show(self, self->pair->whole);
}

static void show_aligned(SlPairView *self, int unused) {
  SlPairRange range = self->pair->aligned;
  double margin = (range.to - range.from) / 4;
  sl_pair_view_show(self, (SlPairRange){range.from - margin, range.to + margin});
}

static void step(SlPairView *self, int direction) {
  const SlLoop *const *loops = self->pair->loops;
  const SlOptions *options = sl_selection_options(self->selection, sl_timelines_view.name);
  gint64 number = sl_options_get_integer(options, "number", 0) + direction;
  if (loops[0] && number >= 0 && number < MIN(loops[0]->most_iterations, loops[1]->most_iterations))
    sl_pair_view_align(self, sl_options_get(options, "region"), (guint32)number);
}

typedef struct {
  const char *keys;
  void (*act)(SlPairView *self, int direction);
  int direction;
} Binding;

static gboolean on_key(GtkWidget *area, GVariant *arguments, gpointer data) {
  const Binding *binding = data;
  SlPairView *self = SL_PAIR_VIEW(gtk_widget_get_parent(area));
  if (picture_of(self))
    binding->act(self, binding->direction);
  return picture_of(self) != NULL;
}

static GtkEventController *new_keys(void) {
  static const Binding bindings[] = {
      {"w|plus|equal|KP_Add", zoom_by_key, -1},
      {"s|minus|KP_Subtract", zoom_by_key, 1},
      {"a|Left", pan_by_key, -1},
      {"d|Right", pan_by_key, 1},
      {"Home", show_all},
      {"f|Return", show_aligned},
      {"comma", step, -1},
      {"period", step, 1},
  };
  GtkEventController *keys = gtk_shortcut_controller_new();
  for (guint i = 0; i < G_N_ELEMENTS(bindings); i++)
    gtk_shortcut_controller_add_shortcut(
        GTK_SHORTCUT_CONTROLLER(keys),
        gtk_shortcut_new(gtk_shortcut_trigger_parse_string(bindings[i].keys),
                         gtk_callback_action_new(on_key, (gpointer)&bindings[i], NULL)));
  return keys;
}

void sl_pair_view_add_input(SlPairView *self) {
  GtkEventController *controllers[] = {
      new_keys(),
      g_object_connect(gtk_event_controller_motion_new(), "swapped-signal::motion", on_motion, self,
                       "swapped-signal::enter", on_motion, self, "swapped-signal::leave", on_leave, self,
                       NULL),
      g_object_connect(gtk_event_controller_scroll_new(GTK_EVENT_CONTROLLER_SCROLL_BOTH_AXES),
                       "swapped-signal::scroll", on_scroll, self, NULL),
      g_object_connect(gtk_gesture_zoom_new(), "swapped-signal::begin", on_pinch_begin, self,
                       "swapped-signal::scale-changed", on_pinch, self, NULL),
      g_object_connect(g_object_new(GTK_TYPE_GESTURE_DRAG, "button", 0, NULL), "swapped-signal::drag-begin",
                       on_drag_begin, self, "swapped-signal::drag-update", on_drag_update, self, NULL),
      g_object_connect(gtk_gesture_click_new(), "swapped-signal::released", on_release, self, NULL),
  };
  for (guint i = 0; i < G_N_ELEMENTS(controllers); i++)
    gtk_widget_add_controller(GTK_WIDGET(self->area), controllers[i]);
}
