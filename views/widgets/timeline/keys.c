/* The keyboard on the rows. */
#include "views/widgets/timeline/timeline-private.h"

#include "views/widgets/timeline/zoom.h"

/* A sampled trace has no enters to find. */
enum { MOST_CHANGES_SEARCHED = 4096 };

static SlTicks middle_of(SlRange range) {
  return range.from + sl_range_length(range) / 2;
}

/* The middle of what is picked if that is in sight, otherwise of the view. */
static SlTicks time_of_interest(SlTimeline *self) {
  SlRange visible = sl_selection_visible(self->selection);
  SlRange picked = sl_range_intersect(sl_selection_focus(self->selection).range, visible);
  return middle_of(picked.from <= picked.to ? picked : visible);
}

static void zoom(SlTimeline *self, const SlTimelinePicture *picture, int direction) {
  SlRect area = picture->canvas.area;
  SlRange visible = sl_selection_visible(self->selection);
  double pivot = self->has_pointer && self->pointer.x >= area.x
                     ? (self->pointer.x - area.x) / area.width
                     : (double)(time_of_interest(self) - visible.from) / (double)sl_range_length(visible);
  sl_remember_before_step(self->selection, &self->last_step);
  sl_zoom_about(self->selection, pow(SL_ZOOM_PER_KEY, direction), MIN(pivot, 1));
}

static void pan(SlTimeline *self, const SlTimelinePicture *picture, int direction) {
  sl_remember_before_step(self->selection, &self->last_step);
  sl_pan_by(self->selection, SL_PAN_PER_KEY * direction);
}

static void show_all(SlTimeline *self, const SlTimelinePicture *picture, int unused) {
  sl_selection_zoom_to(self->selection, picture->model->trace->span);
}

static void turn_page(SlTimeline *self, const SlTimelinePicture *picture, int direction) {
  sl_timeline_scroll_to(self, sl_timeline_first_row(self) +
                                  (double)direction * (picture->layout.end_row - picture->layout.first_row));
}

static const SlThread *picked_thread(SlTimeline *self) {
  const SlTrace *trace = sl_selection_trace(self->selection);
  guint32 thread = sl_selection_focus(self->selection).thread;
  return thread < trace->n_threads ? &trace->threads[thread] : NULL;
}

/* `change` may lie beyond the lane. */
static void pick_call(SlTimeline *self, const SlThread *thread, guint64 change) {
  const SlTrace *trace = sl_selection_trace(self->selection);
  guint32 path = change < thread->lanes->n_changes ? sl_lane_path(thread->lanes, change) : SL_ROOT_PATH;
  SlPlace place = SL_NOWHERE;
  if (path != SL_ROOT_PATH)
    place =
        sl_thread_place(trace, thread->index, path,
                        sl_lane_call_extent(thread->lanes, trace->paths, change, trace->paths[path].depth));
  place.process = thread->process->index;
  place.thread = thread->index;
  sl_selection_set_focus(self->selection, &place);
  sl_timeline_show_thread(self, thread->index);
}

static void step_row(SlTimeline *self, const SlTimelinePicture *picture, int direction) {
  const SlRows *rows = picture->model->rows;
  const SlThread *picked = picked_thread(self);
  guint32 from = picked ? rows->row_of_thread[picked->index] : SL_NONE;
  /* Above the first row, the index wraps round. */
  for (guint32 i = from == SL_NONE ? picture->layout.first_row : from + direction; i < rows->n_rows;
       i += direction) {
    const SlRow *row = &rows->rows[i];
    if (row->first_track < row->end_track && rows->tracks[row->first_track].lane == 0) {
      const SlThread *thread = rows->tracks[row->first_track].thread;
      pick_call(self, thread, sl_lane_seek(thread->lanes, time_of_interest(self) + 1) - 1);
      return;
    }
  }
}

static void extend_highlight(SlTimeline *self, const SlTimelinePicture *picture, int direction) {
  if (picked_thread(self))
    sl_timeline_highlight_up_to(self, picked_thread(self)->index, TRUE);
  step_row(self, picture, direction);
  if (picked_thread(self))
    sl_timeline_highlight_up_to(self, picked_thread(self)->index, FALSE);
}

/* The one that differs most comes first. Rows stay as thin as they are, or there would be no more outliers.
 */
static void step_outlier(SlTimeline *self, const SlTimelinePicture *picture, int unused) {
  const GArray *outliers = picture->outliers;
  guint next = 0;
  for (guint i = 0; i < outliers->len; i++)
    if (g_array_index(outliers, SlOutlier, i).thread == sl_selection_focus(self->selection).thread)
      next = (i + 1) % outliers->len;
  if (outliers->len == 0)
    return;
  const SlThread *thread = &picture->model->trace->threads[g_array_index(outliers, SlOutlier, next).thread];
  SlPlace place = sl_place_of_process(thread->process->index);
  place.thread = thread->index;
  sl_selection_set_focus(self->selection, &place);
}

/* Calls are in the order of their start, a caller before those it calls in the same tick. */
static void step_call(SlTimeline *self, const SlTimelinePicture *picture, int direction) {
  const SlThread *thread = picked_thread(self);
  if (!thread)
    return;
  const SlTrace *trace = picture->model->trace;
  const SlLane *lane = thread->lanes;
  SlPlace focus = sl_selection_focus(self->selection);
  SlTicks start = focus.range.from == SL_NO_TIME ? time_of_interest(self) : focus.range.from;
  guint32 depth = focus.path < trace->n_paths ? trace->paths[focus.path].depth : 0;
  guint64 i = direction > 0 ? sl_lane_seek(lane, start) : sl_lane_seek(lane, start + 1) - 1;
  for (guint tries = 0; i < lane->n_changes && tries < MOST_CHANGES_SEARCHED; i += direction, tries++) {
    SlTicks time = sl_lane_time(lane, i);
    if (!sl_lane_is_enter(lane, i) ||
        (time == start && SL_COMPARE(trace->paths[sl_lane_path(lane, i)].depth, depth) != direction))
      continue;
    SlRange visible = sl_selection_visible(self->selection);
    if (time < visible.from || time >= visible.to)
      sl_pan_by(self->selection, (double)(time - middle_of(visible)) / (double)sl_range_length(visible));
    pick_call(self, thread, i);
    return;
  }
}

static void clear(SlTimeline *self, const SlTimelinePicture *picture, int unused) {
  SlRange range;
  if (sl_selection_range(self->selection, &range)) {
    sl_selection_set_range(self->selection, NULL);
  } else if (sl_options_get(sl_timeline_settings(self->selection), "highlight-rows")) {
    sl_timeline_set(self->selection, "highlight-rows", NULL);
  } else {
    sl_timeline_pick_message(self, NULL);
    sl_selection_set_focus(self->selection, &SL_NOWHERE);
  }
}

static void open_menu(SlTimeline *self, const SlTimelinePicture *picture, int unused) {
  SlPlace focus = sl_selection_focus(self->selection);
  const SlThread *thread = picked_thread(self);
  SlRect band = picture->canvas.area;
  if (!thread || !sl_timeline_band(&picture->canvas, thread, &band))
    band = (SlRect){band.x, picture->canvas.area.y, band.width, 2};
  sl_timeline_open_menu(
      self, (SlPoint){sl_timeline_x(&picture->canvas, time_of_interest(self)), band.y + band.height / 2},
      &focus, NULL);
}

/* A key either moves, in a direction, or runs a command. */
typedef struct {
  const char *keys;
  void (*move)(SlTimeline *self, const SlTimelinePicture *picture, int direction);
  int direction;
  const char *command;
  gboolean is_on_process; /* The command gets the picked one. */
} Binding;

static const Binding bindings[] = {
    {"w|plus|equal|KP_Add", zoom, -1},
    {"s|minus|KP_Subtract", zoom, 1},
    {"a|Left", pan, -1},
    {"d|Right", pan, 1},
    {"Home", show_all},
    {"Up", step_row, -1},
    {"Down", step_row, 1},
    {"Page_Up", turn_page, -1},
    {"Page_Down", turn_page, 1},
    {"comma", step_call, -1},
    {"period", step_call, 1},
    {"Escape", clear},
    {"Menu|<Shift>F10", open_menu},
    {"<Shift>w", .command = "zoom-rows:in"},
    {"<Shift>s", .command = "zoom-rows:out"},
    {"<Shift>Home", .command = "unset:rows,first-row"},
    {"f|Return", .command = "zoom-to-focus:"},
    {"z", .command = "zoom-to-range:"},
    {"l", .command = SL_ACTION_LEGEND},
    {"m", .command = "select-focus:"},
    {"u", .command = "unfold-meant:"},
    {"p", .command = "pin-meant:"},
    {"h", .command = "hide-meant:"},
    {"c", .command = SL_ACTION_COLLAPSE, TRUE},
    {"<Shift>Up", extend_highlight, -1},
    {"<Shift>Down", extend_highlight, 1},
    {"space", .command = "highlight-picked:"},
    {"k", .command = "keep-meant:"},
    {"r", .command = "ask-for-rows:"},
    {"<Shift>r", .command = "show-all:"},
    {"i", .command = "keep-involved:"},
    {"y", .command = "show-only:why"},
    {"o", step_outlier},
    {"<Shift>o", .command = "keep-outliers:"},
    {"n", .command = "step-message:next"},
    {"<Shift>n", .command = "step-message:previous"},
    {"b", .command = "follow:sender"},
    {"e", .command = "follow:receiver"},
    {"<Shift>m", .command = "filter-messages:"},
};

static gboolean on_key(GtkWidget *area, GVariant *arguments, gpointer data) {
  const Binding *binding = data;
  SlTimeline *self = SL_TIMELINE(gtk_widget_get_ancestor(area, SL_TYPE_TIMELINE));
  const SlTimelinePicture *picture = sl_timeline_picture(self);
  SlPlace focus = sl_selection_focus(self->selection);
  if (!picture || !gtk_widget_is_focus(area))
    return FALSE;
  if (binding->move)
    binding->move(self, picture, binding->direction);
  else if (binding->is_on_process)
    sl_timeline_run_on(self, binding->command, focus.process);
  else
    sl_timeline_run(self, binding->command);
  return TRUE;
}

void sl_timeline_add_key_input(SlTimeline *self) {
  GtkEventController *keys = gtk_shortcut_controller_new();
  for (guint i = 0; i < G_N_ELEMENTS(bindings); i++)
    gtk_shortcut_controller_add_shortcut(
        GTK_SHORTCUT_CONTROLLER(keys),
        gtk_shortcut_new(gtk_shortcut_trigger_parse_string(bindings[i].keys),
                         gtk_callback_action_new(on_key, (gpointer)&bindings[i], NULL)));
  gtk_widget_add_controller(GTK_WIDGET(self->area), keys);
}
