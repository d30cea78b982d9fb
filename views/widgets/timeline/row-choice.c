/* Highlighting rows, and narrowing the timeline to some of them. */
#include "views/widgets/timeline/timeline-private.h"

#include "analysis/timeline/involved.h"
#include "core/i18n.h"

static SlRowSet *read_rows(SlTimeline *self, const char *option) {
  return sl_row_set_parse(sl_selection_trace(self->selection),
                          sl_options_get(sl_timeline_settings(self->selection), option));
}

static void write_rows(SlTimeline *self, const char *option, const SlRowSet *set) {
  g_autofree char *text = sl_row_set_format(set);
  sl_timeline_set(self->selection, option, text);
}

void sl_timeline_show_only(SlSelection *selection, const char *rows) {
  if (g_strcmp0(rows, sl_options_get(sl_timeline_settings(selection), "show-rows")) == 0)
    return;
  g_autoptr(SlOptions) options = sl_options_copy(sl_timeline_settings(selection));
  sl_options_set(options, "show-rows", rows);
  sl_options_set(options, "first-row", NULL);
  sl_options_set(options, "rows", NULL);
  sl_selection_set_options(selection, sl_timeline_view.name, options);
}

static void show_only_threads(SlTimeline *self, const GArray *threads) {
  g_autoptr(SlRowSet) set = sl_row_set_parse(sl_selection_trace(self->selection), NULL);
  sl_row_set_put_threads(set, threads, TRUE);
  g_autofree char *text = sl_row_set_format(set);
  sl_timeline_show_only(self->selection, text);
}

static void add_tracks(const SlRows *rows, SlSlice tracks, GArray *threads) {
  for (guint32 i = tracks.first; i < tracks.end; i++)
    g_array_append_val(threads, rows->tracks[i].thread->index);
}

static void toggle_threads(SlTimeline *self, const char *option, const GArray *threads) {
  const SlTrace *trace = sl_selection_trace(self->selection);
  g_autoptr(SlRowSet) set = read_rows(self, option);
  gboolean has_all = TRUE;
  for (guint i = 0; i < threads->len; i++)
    has_all &= sl_row_set_has(set, NULL, &trace->threads[g_array_index(threads, guint32, i)]);
  sl_row_set_put_threads(set, threads, !has_all);
  write_rows(self, option, set);
}

void sl_timeline_highlight_up_to(SlTimeline *self, guint32 thread, gboolean adds) {
  const SlTimelinePicture *picture = sl_timeline_picture(self);
  const SlRows *rows = picture->model->rows;
  guint32 n_threads = picture->model->trace->n_threads;
  if (self->anchor >= n_threads || !sl_options_get(sl_timeline_settings(self->selection), "highlight-rows"))
    self->anchor = sl_selection_focus(self->selection).thread;
  if (self->anchor >= n_threads || rows->row_of_thread[self->anchor] == SL_NONE)
    self->anchor = thread;
  guint32 from = rows->row_of_thread[self->anchor], to = rows->row_of_thread[thread];
  if (to == SL_NONE)
    return;
  g_autoptr(GArray) threads = g_array_new(FALSE, FALSE, sizeof(guint32));
  add_tracks(rows, (SlSlice){rows->rows[MIN(from, to)].first_track, rows->rows[MAX(from, to)].end_track},
             threads);
  g_autoptr(SlRowSet) set =
      adds ? read_rows(self, "highlight-rows") : sl_row_set_parse(picture->model->trace, NULL);
  sl_row_set_put_threads(set, threads, TRUE);
  write_rows(self, "highlight-rows", set);
}

/* A node's strip and a process's name stand for all their rows, and a collapsed row for all that it holds. */
static GArray *threads_under(const SlTimelinePicture *picture, SlPoint at, const SlHit *hit) {
  const SlRows *rows = picture->model->rows;
  const SlLine *line = sl_timeline_line_at(&picture->layout, at.y);
  GArray *threads = g_array_new(FALSE, FALSE, sizeof(guint32));
  if (!line)
    return threads;
  const SlProcess *process = rows->rows[line->first_row].process;
  gboolean is_node = hit->action && g_str_has_prefix(hit->action, SL_ACTION_COLLAPSE_NODE);
  if (is_node || (hit->action && g_str_has_prefix(hit->action, SL_ACTION_COLLAPSE))) {
    for (const SlRow *row = rows->rows; row < rows->rows + rows->n_rows; row++)
      if (is_node ? row->process->node == process->node : row->process == process)
        add_tracks(rows, (SlSlice){row->first_track, row->end_track}, threads);
  } else if (line->end_row - line->first_row > 1) {
    const SlRow *row = &rows->rows[MIN(line->first_row + (guint32)((at.y - line->band.y) / line->band.height *
                                                                   (line->end_row - line->first_row)),
                                       line->end_row - 1)];
    add_tracks(rows, (SlSlice){row->first_track, row->end_track}, threads);
  } else {
    add_tracks(rows, sl_line_tracks(rows, line), threads);
  }
  return threads;
}

void sl_timeline_highlight_at(SlTimeline *self, SlPoint at, const SlHit *hit, GdkModifierType state) {
  g_autoptr(GArray) threads = threads_under(sl_timeline_picture(self), at, hit);
  if (threads->len == 0)
    return;
  if (state & GDK_SHIFT_MASK) {
    sl_timeline_highlight_up_to(self, g_array_index(threads, guint32, 0), (state & GDK_CONTROL_MASK) != 0);
    sl_timeline_highlight_up_to(self, g_array_index(threads, guint32, threads->len - 1), TRUE);
  } else {
    self->anchor = g_array_index(threads, guint32, 0);
    toggle_threads(self, "highlight-rows", threads);
  }
}

static GArray *picked_threads(SlTimeline *self) {
  GArray *threads = g_array_new(FALSE, FALSE, sizeof(guint32));
  guint32 picked = sl_selection_focus(self->selection).thread;
  return g_array_append_vals(threads, &picked, picked < sl_selection_trace(self->selection)->n_threads);
}

/* What a command is about: the highlighted threads, or else the picked one. */
static GArray *meant_threads(SlTimeline *self) {
  const SlTrace *trace = sl_selection_trace(self->selection);
  g_autoptr(SlRowSet) set = read_rows(self, "highlight-rows");
  if (sl_row_set_is_empty(set))
    return picked_threads(self);
  GArray *threads = g_array_new(FALSE, FALSE, sizeof(guint32));
  for (guint32 i = 0; i < trace->n_threads; i++)
    if (sl_row_set_has(set, NULL, &trace->threads[i]))
      g_array_append_val(threads, i);
  return threads;
}

static void highlight_picked(SlTimeline *self, const char *option, const char *object) {
  g_autoptr(GArray) threads = picked_threads(self);
  self->anchor = sl_selection_focus(self->selection).thread;
  toggle_threads(self, "highlight-rows", threads);
}

static void toggle_meant(SlTimeline *self, const char *option, const char *object) {
  g_autoptr(GArray) threads = meant_threads(self);
  toggle_threads(self, option, threads);
  sl_timeline_set(self->selection, "highlight-rows", NULL);
}

static void keep_meant(SlTimeline *self, const char *option, const char *object) {
  g_autoptr(GArray) threads = meant_threads(self);
  if (threads->len > 0)
    show_only_threads(self, threads);
  sl_timeline_set(self->selection, "highlight-rows", NULL);
}

static void limit_to_meant(SlTimeline *self, const char *option, const char *object) {
  g_autoptr(GArray) threads = meant_threads(self);
  sl_selection_set_threads(self->selection, (const guint32 *)threads->data, threads->len);
  sl_timeline_set(self->selection, "highlight-rows", NULL);
}

static void show_only(SlTimeline *self, const char *option, const char *object) {
  sl_timeline_show_only(self->selection, object);
}

static void show_all(SlTimeline *self, const char *option, const char *object) {
  sl_timeline_show_only(self->selection, NULL);
  sl_timeline_set(self->selection, "hide-rows", NULL);
}

/* By numbers, since the outliers of the view would change as it moves. */
static void keep_outliers(SlTimeline *self, const char *option, const char *object) {
  const SlTimelinePicture *picture = sl_timeline_picture(self);
  g_autoptr(GArray) threads = g_array_new(FALSE, FALSE, sizeof(guint32));
  for (guint i = 0; picture && i < picture->outliers->len; i++)
    g_array_append_val(threads, g_array_index(picture->outliers, SlOutlier, i).thread);
  if (threads->len > 0)
    show_only_threads(self, threads);
  else
    sl_timeline_show_only(self->selection, "outliers");
}

typedef struct {
  SlTrace *trace;
  SlPlace place;
} Question;

static gpointer find_involved(gpointer data, SlJob *job, GError **error) {
  const Question *question = data;
  g_autoptr(GArray) threads = sl_involved_threads(question->trace, &question->place, job, error);
  if (!threads)
    return NULL;
  g_autoptr(SlRowSet) set = sl_row_set_parse(question->trace, NULL);
  sl_row_set_put_threads(set, threads, TRUE);
  return threads->len ? sl_row_set_format(set) : g_strdup("");
}

static void free_question(gpointer data) {
  sl_trace_unref(((Question *)data)->trace);
  g_free(data);
}

static void show_involved(gpointer result, const GError *error, gpointer data) {
  SlTimeline *self = data;
  g_autofree char *rows = result;
  if (rows && *rows)
    sl_timeline_show_only(self->selection, rows);
  else
    gtk_label_set_text(GTK_LABEL(self->notes),
                       error ? error->message
                             : _("First pick a call, or show a finding that names a process."));
}

static void keep_involved(SlTimeline *self, const char *option, const char *object) {
  static const SlJobSteps steps = {find_involved, free_question, g_free, show_involved};
  if (sl_selection_trace(self->selection)->is_preview)
    return;
  Question question = {sl_trace_ref(sl_selection_trace(self->selection)),
                       sl_selection_focus(self->selection)};
  question.place.variable = NULL;
  sl_job_list_start(sl_selection_jobs(self->selection), &self->rows_job, _("Finding the rows involved"),
                    &steps, g_memdup2(&question, sizeof question), self);
}

static void ask_for_rows(SlTimeline *self, const char *option, const char *object) {
  gtk_widget_grab_focus(self->row_entry);
  gtk_editable_select_region(GTK_EDITABLE(self->row_entry), 0, -1);
}

const SlTimelineCommand sl_row_choice_commands[] = {
    {"highlight-picked:", highlight_picked},
    {"pin-meant:", toggle_meant, "pin"},
    {"hide-meant:", toggle_meant, "hide-rows"},
    {"unfold-meant:", toggle_meant, "unfold"},
    {"keep-meant:", keep_meant},
    {"limit-meant:", limit_to_meant},
    {"show-only:", show_only},
    {"show-all:", show_all},
    {"keep-outliers:", keep_outliers},
    {"keep-involved:", keep_involved},
    {"ask-for-rows:", ask_for_rows},
    {NULL},
};
