/* The names beside the rows. Those that would overlap are left out. */
#include "core/i18n.h"
#include "views/timeline/parts.h"

/* In font sizes. */
static const double name_height = 1.2;

typedef struct {
  const SlTimelinePicture *picture;
  SlScene *scene;
  const SlRows *rows;
  double em;
  gboolean is_terse;
  gboolean passes_outliers; /* Their names do not reach into its column. */
  SlRect column;
  double free_y; /* The column is free from here on. */
} Pen;

static const SlRow *row_of(const Pen *pen, guint line) {
  return &pen->rows->rows[pen->picture->layout.lines[line].first_row];
}

static SlRect box_of(const Pen *pen, guint first_line, guint end_line) {
  const SlLine *lines = pen->picture->layout.lines;
  return (SlRect){pen->column.x, lines[first_line].band.y, pen->column.width,
                  lines[end_line - 1].bottom - lines[first_line].band.y};
}

static void draw_toggle(const Pen *pen, SlRect box, gboolean is_open) {
  double size = 0.3 * pen->em;
  SlPoint at = {box.x + 0.45 * pen->em, box.y + box.height / 2};
  SlPoint open[] = {
      {at.x - size, at.y - size * 0.6}, {at.x + size, at.y - size * 0.6}, {at.x, at.y + size * 0.7}};
  SlPoint closed[] = {
      {at.x - size * 0.6, at.y - size}, {at.x - size * 0.6, at.y + size}, {at.x + size * 0.7, at.y}};
  sl_scene_add_polygon(pen->scene, is_open ? open : closed, 3, sl_scene_theme(pen->scene)->axis);
}

static gboolean meets_outlier(const SlTimelineLayout *layout, double top, double bottom) {
  for (guint i = 0; i < layout->n_lifted; i++) {
    SlRect band = layout->lines[layout->lifted[i]].band;
    if (band.y < bottom && sl_rect_bottom(band) > top)
      return TRUE;
  }
  return FALSE;
}

/* Centres `box` on the line's band. FALSE if it would overlap the name before. */
static gboolean take_room(Pen *pen, guint line, SlRect *box) {
  SlRect band = pen->picture->layout.lines[line].band;
  double height = name_height * pen->em;
  double top = MAX(band.y + (band.height - height) / 2, pen->column.y - 0.2 * pen->em);
  if (top < pen->free_y - 0.15 * height || top + height > sl_rect_bottom(pen->column) + 0.4 * height)
    return FALSE;
  if (!pen->passes_outliers && meets_outlier(&pen->picture->layout, top, top + height))
    return FALSE;
  /* A thin row leaves the room to a tall one below it. */
  const SlLine *below = sl_timeline_line_at(&pen->picture->layout, top + 1.3 * height);
  if (band.height < 0.85 * height && below && below->band.height >= 0.85 * height)
    return FALSE;
  pen->free_y = top + height * (band.height < 0.85 * height ? 1.3 : 1);
  if (line < pen->picture->layout.n_fixed)
    pen->free_y = MAX(pen->free_y, sl_rect_bottom(band));
  *box = (SlRect){pen->column.x, top, pen->column.width - SL_LABEL_GAP * pen->em / 2, height};
  return TRUE;
}

static const char *hint_for(const char *action, gboolean is_open) {
  if (g_str_has_prefix(action, SL_ACTION_UNFOLD))
    return is_open ? _("Click to fold the flame chart") : _("Click to unfold into a flame chart");
  return is_open ? _("Click to collapse into one row") : _("Click to expand");
}

static void draw_name(const Pen *pen, SlRect box, const char *name, const char *action, gboolean is_open,
                      SlColour colour) {
  if (pen->picture->viewport.is_on_screen && action) {
    g_autofree char *tooltip = g_strdup_printf("%s\n%s", name, hint_for(action, is_open));
    sl_scene_add_action(pen->scene, sl_rect_inset(box, 0, -0.1 * pen->em), action, tooltip);
    draw_toggle(pen, box, is_open);
  }
  sl_rect_cut_left(&box, pen->picture->viewport.is_on_screen ? SL_LABEL_TOGGLE_WIDTH * pen->em : 0);
  SlTextStyle style = {colour, SL_LABEL_SIZE};
  g_autofree char *fitted = sl_fit_name(pen->scene, name, style, box.width);
  sl_scene_add_label(pen->scene, box, fitted, style);
}

static gboolean is_same_node(const SlRow *a, const SlRow *b) {
  return a->is_pinned == b->is_pinned && (a->is_pinned || a->process->node == b->process->node);
}

static void draw_nodes(const Pen *pen) {
  const SlTheme *theme = sl_scene_theme(pen->scene);
  guint n_lines = pen->picture->layout.n_lines;
  for (guint first = 0, end = 0; first < n_lines; first = end) {
    const SlRow *row = row_of(pen, first);
    while (end < n_lines && is_same_node(row, row_of(pen, end)))
      end++;
    const char *name =
        row->is_pinned ? NULL : sl_trace_node_name(pen->picture->canvas.trace, row->process->node);
    SlRect box = sl_rect_inset(box_of(pen, first, end), 0, 1);
    box.width -= 0.35 * pen->em;
    if (!name || box.height < 0.4 * pen->em)
      continue;
    g_autofree char *action = g_strconcat(SL_ACTION_COLLAPSE_NODE, name, NULL);
    sl_scene_add_rect(pen->scene, box, theme->grid);
    g_autofree char *tooltip = g_strdup_printf("%s\n%s", name, hint_for(action, row->kind != SL_ROW_NODE));
    sl_scene_add_action(pen->scene, box, action, tooltip);
    if (row->kind != SL_ROW_NODE && box.height > 3 * pen->em)
      sl_scene_add_label(pen->scene, box, name,
                         (SlTextStyle){theme->dim_text, 0.85, SL_ALIGN_CENTRE, .is_upright = TRUE});
  }
}

static char *unfold_action(const SlTrack *track) {
  return g_strdup_printf(SL_ACTION_UNFOLD "%u", track->thread->index);
}

static void draw_process(const Pen *pen, const SlRow *row, SlRect box) {
  const SlProcess *process = row->process;
  const SlTrack *track = sl_row_track(pen->rows, row);
  SlColour colour = row->is_pinned ? sl_scene_theme(pen->scene)->accent : 0;
  g_autofree char *name = pen->is_terse ? g_strdup_printf("%u", process->number) : sl_process_label(process);
  g_autofree char *action = NULL;
  if (row->kind == SL_ROW_NODE) {
    const char *node = sl_trace_node_name(pen->picture->canvas.trace, process->node);
    action = g_strconcat(SL_ACTION_COLLAPSE_NODE, node, NULL);
    draw_name(pen, box, node, action, FALSE, colour);
  } else if (track && process->n_threads == 1 && track->thread->n_lanes == 1) {
    action = unfold_action(track);
    draw_name(pen, box, name, action, row->flame_depth > 0, colour);
  } else {
    action = process->n_threads ? g_strdup_printf(SL_ACTION_COLLAPSE "%u", process->index) : NULL;
    draw_name(pen, box, name, action, row->kind != SL_ROW_PROCESS, colour);
  }
}

static void draw_processes(Pen *pen) {
  const SlTimelinePicture *picture = pen->picture;
  for (guint first = 0, end = 0; first < picture->layout.n_lines; first = end) {
    const SlRow *row = row_of(pen, first);
    while (end < picture->layout.n_lines && row_of(pen, end)->process == row->process &&
           row_of(pen, end)->is_pinned == row->is_pinned)
      end++;
    SlRect box = box_of(pen, first, end);
    if (first > 0 && picture->model->longest_track && box.height >= name_height * pen->em)
      sl_scene_add_line(pen->scene, (SlPoint){box.x, box.y}, (SlPoint){sl_rect_right(picture->labels), box.y},
                        (SlStroke){sl_scene_theme(pen->scene)->grid});
    if (take_room(pen, first, &box))
      draw_process(pen, row, box);
  }
}

static void draw_threads(Pen *pen) {
  for (guint line = 0; line < pen->picture->layout.n_lines; line++) {
    const SlRow *row = row_of(pen, line);
    const SlTrack *track = sl_row_track(pen->rows, row);
    SlRect box;
    if ((track ? row->process->n_threads == 1 && track->thread->n_lanes == 1 : row->kind != SL_ROW_STREAMS) ||
        pen->picture->layout.lines[line].band.height < 0.85 * name_height * pen->em ||
        pen->picture->layout.lines[line].outlier || !take_room(pen, line, &box))
      continue;
    g_autofree char *name = sl_row_label(pen->rows, row);
    g_autofree char *action = track && track->lane == 0 ? unfold_action(track) : NULL;
    draw_name(pen, box, name, action, row->flame_depth > 0, sl_scene_theme(pen->scene)->dim_text);
  }
}

static void draw_metrics(Pen *pen) {
  static const SlUnit units[] = {[SL_AMOUNT_SECONDS] = SL_UNIT_SECONDS,
                                 [SL_AMOUNT_COUNT] = SL_UNIT_COUNT,
                                 [SL_AMOUNT_BYTES] = SL_UNIT_BYTES,
                                 [SL_AMOUNT_PLAIN] = SL_UNIT_PLAIN};
  for (guint line = 0; line < pen->picture->layout.n_lines; line++) {
    SlRect box;
    if (isnan(row_of(pen, line)->metric) || pen->picture->layout.lines[line].is_extra ||
        !take_room(pen, line, &box))
      continue;
    g_autofree char *value =
        sl_unit_format(units[pen->picture->model->metric->kind], row_of(pen, line)->metric);
    sl_scene_add_label(pen->scene, box, value,
                       (SlTextStyle){sl_scene_theme(pen->scene)->dim_text, 0.85, SL_ALIGN_END});
  }
}

void sl_timeline_draw_labels(SlTimelinePicture *picture, SlLabelWidths widths) {
  SlScene *scene = picture->canvas.scene;
  SlRect rest = picture->labels;
  Pen start = {
      picture, scene, picture->model->rows, sl_scene_em(scene), widths.is_terse, .free_y = -INFINITY};
  Pen nodes = start;
  Pen processes = start;
  Pen threads = start;
  Pen metrics = start;
  metrics.passes_outliers = TRUE;
  if (widths.is_terse && picture->layout.n_lines > 0) {
    const SlProcess *first = row_of(&start, 0)->process;
    g_autofree char *name = sl_process_label(first);
    sl_timeline_add_note(picture, _("Processes go by number: %u is %s."), first->number, name);
  }
  nodes.column = sl_rect_cut_left(&rest, widths.node);
  metrics.column = sl_rect_cut_right(&rest, widths.metric);
  sl_timeline_name_outliers(picture, rest);
  threads.column =
      sl_rect_cut_right(&rest, rest.width * widths.thread / MAX(widths.thread + widths.process, 1));
  processes.column = rest;
  if (widths.node > 0)
    draw_nodes(&nodes);
  draw_processes(&processes);
  if (widths.thread > 0)
    draw_threads(&threads);
  if (widths.metric > 0)
    draw_metrics(&metrics);
  if (picture->layout.n_fixed > 0 && picture->layout.n_fixed < picture->layout.n_lines) {
    double y = picture->layout.lines[picture->layout.n_fixed].band.y;
    sl_scene_add_line(scene, (SlPoint){picture->labels.x, y},
                      (SlPoint){sl_rect_right(picture->canvas.area), y},
                      (SlStroke){sl_scene_theme(scene)->accent});
  }
}
