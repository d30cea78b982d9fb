#include "views/timeline/label-widths.h"

#include "core/i18n.h"

/* In font sizes. */
static const double node_width = 1.7;
static const double widest_name = 13;
static const double metric_width = 5;

static double name_width(const SlScene *scene, const char *name, double toggle) {
  double em = sl_scene_em(scene);
  return name ? MIN(sl_scene_text_width(scene, name, (SlTextStyle){.size = SL_LABEL_SIZE}) + 0.3 * em,
                    widest_name * em) +
                    (toggle + SL_LABEL_GAP) * em
              : 0;
}

char *sl_terse_process_label(const SlProcess *process) {
  /* Translators: a process by its number, where room is short. */
  return g_strdup_printf(_("P%u"), process->number);
}

char *sl_terse_track_label(const SlTrack *track) {
  if (track->lane > 0)
    return sl_track_label(track);
  /* Translators: a GPU's stream and a thread by their numbers, where room is short. */
  return g_strdup_printf(track->thread->kind == SL_THREAD_GPU_STREAM ? _("GPU T%u") : _("T%u"),
                         track->thread->number);
}

double sl_label_widths_total(SlLabelWidths widths) {
  return widths.node + widths.process + widths.thread + widths.metric;
}

static void make_terse(SlLabelWidths *widths, const SlTimelineModel *model, const SlScene *scene) {
  const SlRows *rows = model->rows;
  g_autofree char *last = sl_terse_process_label(&model->trace->processes[model->trace->n_processes - 1]);
  widths->is_terse = TRUE;
  widths->process = name_width(scene, last, 0);
  g_autofree char *longest = NULL;
  for (const SlRow *row = rows->rows; row < rows->rows + rows->n_rows; row++)
    if (row->kind == SL_ROW_NODE)
      widths->process = name_width(scene, model->longest_process, 0);
    else if (row->kind != SL_ROW_PROCESS && model->longest_track)
      sl_keep_longer(&longest, sl_row_label(rows, row, TRUE));
  widths->thread = name_width(scene, longest, 0);
}

SlLabelWidths sl_label_widths(const SlTimelinePicture *picture, const SlScene *scene, double most) {
  const SlTimelineModel *model = picture->model;
  gboolean is_on_screen = picture->viewport.is_on_screen;
  double em = sl_scene_em(scene);
  double toggle = is_on_screen ? SL_LABEL_TOGGLE_WIDTH : 0;
  SlLabelWidths widths = {
      model->rows->has_nodes ? node_width * em : 0, name_width(scene, model->longest_process, toggle),
      name_width(scene, model->longest_track, toggle), model->metric ? metric_width * em : 0};
  if (!is_on_screen && sl_label_widths_total(widths) > most)
    make_terse(&widths, model, scene);
  /* The ruler's unit and the scales of counters need room too. */
  if (is_on_screen || model->counters->len)
    widths.process += MAX((is_on_screen ? 9 : 6) * em - sl_label_widths_total(widths), 0);
  return widths;
}
