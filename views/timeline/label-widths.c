#include "views/timeline/label-widths.h"

/* In font sizes. */
static const double node_width = 1.7;
static const double widest_name = 13;
static const double metric_width = 5;

static double whole_width(const SlScene *scene, const char *name) {
  return name ? sl_scene_text_width(scene, name, (SlTextStyle){.size = SL_LABEL_SIZE}) +
                    (0.3 + SL_LABEL_GAP) * sl_scene_em(scene)
              : 0;
}

static double name_width(const SlScene *scene, const char *name, double toggle) {
  double em = sl_scene_em(scene);
  return name ? MIN(whole_width(scene, name), (widest_name + SL_LABEL_GAP) * em) + toggle * em : 0;
}

char *sl_fit_name(const SlScene *scene, const char *name, SlTextStyle style, double width) {
  enum { LONGEST_START = 32 };
  const char *end = name + strlen(name);
  while (end > name && !g_ascii_isdigit(end[-1]))
    end--;
  const char *number = end;
  while (number > name && g_ascii_isdigit(number[-1]))
    number--;
  if (number == name || sl_scene_text_width(scene, name, style) <= width)
    return g_strdup(name);
  for (glong kept = MIN(g_utf8_strlen(name, number - name), LONGEST_START); kept >= 0; kept--) {
    const char *cut = g_utf8_offset_to_pointer(name, kept);
    g_autofree char *fitted =
        cut == number ? g_strdup_printf("%.*s…", (int)(end - name), name)
                      : g_strdup_printf("%.*s…%.*s", (int)(cut - name), name, (int)(end - number), number);
    if (sl_scene_text_width(scene, fitted, style) <= width)
      return g_steal_pointer(&fitted);
  }
  return g_strdup(name);
}

double sl_label_widths_total(SlLabelWidths widths) {
  return widths.node + widths.process + widths.thread + widths.metric;
}

static void make_terse(SlLabelWidths *widths, const SlTimelineModel *model, const SlScene *scene,
                       double most) {
  const SlRows *rows = model->rows;
  g_autofree char *last =
      g_strdup_printf("%u", model->trace->processes[model->trace->n_processes - 1].number);
  widths->is_terse = TRUE;
  widths->process = name_width(scene, last, 0);
  for (const SlRow *row = rows->rows; row < rows->rows + rows->n_rows; row++)
    if (row->kind == SL_ROW_NODE)
      widths->process = name_width(scene, model->longest_process, 0);
  widths->thread = MAX(widths->thread - MAX(sl_label_widths_total(*widths) - most, 0), 0);
}

SlLabelWidths sl_label_widths(const SlTimelinePicture *picture, const SlScene *scene, double most) {
  const SlTimelineModel *model = picture->model;
  gboolean is_on_screen = picture->viewport.is_on_screen;
  double em = sl_scene_em(scene);
  double toggle = is_on_screen ? SL_LABEL_TOGGLE_WIDTH : 0;
  SlLabelWidths widths = {
      model->rows->has_nodes ? node_width * em : 0, name_width(scene, model->longest_process, toggle),
      name_width(scene, model->longest_track, toggle), model->metric ? metric_width * em : 0};
  SlLabelWidths whole = {widths.node, whole_width(scene, model->longest_process),
                         whole_width(scene, model->longest_track), widths.metric};
  /* On screen a tooltip has the whole name; a figure has none. */
  if (!is_on_screen && sl_label_widths_total(whole) <= most)
    widths = whole;
  else if (!is_on_screen && sl_label_widths_total(widths) > most)
    make_terse(&widths, model, scene, most);
  /* The ruler's unit and the scales of counters need room too. */
  if (is_on_screen || model->counters->len)
    widths.process += MAX((is_on_screen ? 9 : 6) * em - sl_label_widths_total(widths), 0);
  return widths;
}
