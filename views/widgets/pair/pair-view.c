#include "views/widgets/pair/pair-private.h"

#include "core/i18n.h"
#include "views/widgets/controls/tab-order.h"

#include <math.h>

enum { REST_MILLISECONDS = 200 };

static const double shortest_seconds = 1e-9;

G_DEFINE_FINAL_TYPE(SlPairView, sl_pair_view, GTK_TYPE_BOX)

static guint finished_signal;

typedef struct {
  SlRunPair *pair;
  SlPairViewport viewport;
} Captured;

static gpointer capture(gpointer data) {
  SlPairView *self = data;
  if (!self->pair)
    return NULL;
  Captured captured = {sl_run_pair_ref(self->pair),
                       {sl_run_pair_close_range(self->pair, self->range), self->task->focus}};
  captured.viewport.focus.variable = NULL;
  return g_memdup2(&captured, sizeof captured);
}

static const SlTimelinePicture *draw(gconstpointer data, const SlTimeOverlay *overlay, gboolean is_draft,
                                     SlScene *scene, SlJob *job) {
  const Captured *captured = data;
  SlPairViewport viewport = captured->viewport;
  viewport.is_draft = is_draft;
  /* Below all else, so it answers on the headings and the axis. */
  sl_scene_add_hit(
      scene, sl_scene_bounds(scene), NULL,
      _("Moving both runs\nWheel, W and S: zoom\nDrag, A and D: pan\nDouble click: align at that call\n"
        "Comma and full stop: align at the previous or next\nF: zoom to what is aligned"));
  return sl_run_pair_draw(captured->pair, &viewport, scene,
                          sl_rect_inset(sl_scene_bounds(scene), 0.7 * sl_scene_em(scene), 2), job);
}

static void free_captured(gpointer captured) {
  sl_run_pair_unref(((Captured *)captured)->pair);
  g_free(captured);
}

static SlOptions *copy_options(SlPairView *self) {
  SlOptions *options = sl_options_copy(sl_selection_options(self->selection, sl_timelines_view.name));
  g_clear_handle_id(&self->rest_timer, g_source_remove);
  sl_pair_range_to_options(self->kept = self->range, options);
  return options;
}

static void keep_range(gpointer data) {
  SlPairView *self = data;
  self->rest_timer = 0;
  g_autoptr(SlOptions) options = copy_options(self);
  sl_selection_set_options(self->selection, sl_timelines_view.name, options);
}

void sl_pair_view_show(SlPairView *self, SlPairRange range) {
  SlPairRange whole = self->pair->whole;
  double length = fmax(range.to - range.from, shortest_seconds);
  double from = fmax(fmin(range.from, whole.to - length), whole.from);
  self->range = length < whole.to - whole.from && from + length > from ? (SlPairRange){from, from + length}
                                                                       : (SlPairRange){-INFINITY, INFINITY};
  sl_scene_area_redraw(self->area);
  g_clear_handle_id(&self->rest_timer, g_source_remove);
  self->rest_timer = g_timeout_add_once(REST_MILLISECONDS, keep_range, self);
}

void sl_pair_view_align(SlPairView *self, const char *region, guint32 number) {
  g_autoptr(SlOptions) options = copy_options(self);
  g_autofree char *text = g_strdup_printf("%u", number);
  sl_options_set(options, "region", region);
  sl_options_set(options, "number", text);
  sl_options_set(options, "from-start", NULL);
  sl_selection_set_options(self->selection, sl_timelines_view.name, options);
}

static gpointer make_pair(gpointer data, SlJob *job, GError **error) {
  const SlViewTask *task = data;
  SlRequest request = {task->trace, task->filter, task->options, task->focus, task->other_runs, job};
  return sl_options_validate(task->options, task->view->options, error) ? sl_run_pair_new(&request, error)
                                                                        : NULL;
}

static void take_pair(gpointer pair, const GError *error, gpointer data) {
  SlPairView *self = data;
  g_clear_pointer(&self->pair, sl_run_pair_unref);
  self->pair = pair;
  sl_scene_area_redraw(self->area);
  g_signal_emit(self, finished_signal, 0, error);
}

static gboolean take_range(SlPairView *self, const SlOptions *options, GError **error) {
  SlPairRange range;
  if (!sl_pair_range_from_options(&range, options, error))
    return FALSE;
  if (range.from != self->kept.from || range.to != self->kept.to)
    self->range = self->kept = range;
  return TRUE;
}

static void set_task(GtkWidget *widget, const SlViewTask *task) {
  static const SlJobSteps steps = {make_pair, (GDestroyNotify)sl_view_task_free,
                                   (GDestroyNotify)sl_run_pair_unref, take_pair};
  SlPairView *self = SL_PAIR_VIEW(widget);
  g_autoptr(SlViewTask) old = self->task;
  self->task = sl_view_task_copy(task);
  sl_pair_range_to_options((SlPairRange){-INFINITY, INFINITY}, self->task->options);
  gboolean has_same_runs = old && old->trace == task->trace && old->other_runs == task->other_runs;
  gboolean is_same = has_same_runs && sl_options_equal(old->options, self->task->options);
  if (!has_same_runs)
    g_clear_pointer(&self->pair, sl_run_pair_unref);
  g_autoptr(GError) error = NULL;
  if (!take_range(self, task->options, &error)) {
    sl_job_abandon(&self->job);
    take_pair(NULL, error, self);
  } else if (!is_same || !self->pair || sl_job_is_cancelled(self->job)) {
    sl_job_list_start(sl_selection_jobs(self->selection), &self->job, _("Aligning the runs"), &steps,
                      sl_view_task_copy(self->task), self);
  } else if (!sl_job_is_running(self->job)) {
    sl_scene_area_redraw(self->area);
    g_signal_emit(self, finished_signal, 0, NULL);
  }
}

static GtkWidget *new_widget(SlSelection *selection) {
  static const SlSceneSource source = {capture, draw, free_captured};
  SlPairView *self = g_object_new(SL_TYPE_PAIR_VIEW, NULL);
  self->selection = g_object_ref(selection);
  self->area = sl_scene_area_new(selection, _("Timelines of two runs"), &source, self);
  g_object_set(self->area, "name", "pair-rows", "focusable", TRUE, NULL);
  gtk_box_append(GTK_BOX(self), GTK_WIDGET(self->area));
  sl_pair_view_add_input(self);
  return GTK_WIDGET(self);
}

const SlOwnFigure sl_pair_figure = {new_widget, set_task};

static gboolean sl_pair_view_grab_focus(GtkWidget *widget) {
  return gtk_widget_grab_focus(GTK_WIDGET(SL_PAIR_VIEW(widget)->area));
}

static void sl_pair_view_dispose(GObject *object) {
  SlPairView *self = SL_PAIR_VIEW(object);
  sl_job_abandon(&self->job);
  sl_job_abandon(&self->aligning_job);
  g_clear_handle_id(&self->rest_timer, g_source_remove);
  G_OBJECT_CLASS(sl_pair_view_parent_class)->dispose(object);
  g_clear_pointer(&self->pair, sl_run_pair_unref);
  g_clear_pointer(&self->task, sl_view_task_free);
  g_clear_object(&self->selection);
}

static void sl_pair_view_class_init(SlPairViewClass *klass) {
  G_OBJECT_CLASS(klass)->dispose = sl_pair_view_dispose;
  GTK_WIDGET_CLASS(klass)->grab_focus = sl_pair_view_grab_focus;
  GTK_WIDGET_CLASS(klass)->focus = sl_focus_children;
  g_signal_new("picked", SL_TYPE_PAIR_VIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 2,
               G_TYPE_POINTER, G_TYPE_BOOLEAN);
  finished_signal = g_signal_new("finished", SL_TYPE_PAIR_VIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                 G_TYPE_NONE, 1, G_TYPE_POINTER);
}

static void sl_pair_view_init(SlPairView *self) {
  self->range = self->kept = (SlPairRange){-INFINITY, INFINITY};
  self->pointer_x = NAN;
}
