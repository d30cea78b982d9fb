#include "views/comparison/pair.h"

#include "core/i18n.h"
#include "table/format.h"
#include "views/charts/palette.h"
#include "views/timeline/parts.h"

#include <math.h>

typedef struct {
  const SlRunPair *pair;
  SlPairViewport viewport;
  double label_width; /* Of the wider labels so far. */
  SlLegend *legend;
  SlJob *job;
} Drawing;

static char *make_heading(const SlRunPair *pair, guint index) {
  const SlRun *run = &g_array_index(pair->runs, SlRun, index);
  g_autofree char *label = sl_run_label(run, index);
  if (!pair->loops[index])
    return g_steal_pointer(&label);
  g_autofree char *length =
      sl_format_seconds(sl_run_iteration(run, pair->loops[index], pair->number).seconds);
  return g_strdup_printf(pair->is_of_region ? _("%s · %u calls, of which number %u takes %s")
                                            : _("%s · %u iterations, of which number %u takes %s"),
                         label, pair->loops[index]->most_iterations, pair->number, length);
}

static char *make_axis_title(const SlRunPair *pair) {
  if (!pair->loops[0])
    return g_strdup(_("Time from the first event"));
  return pair->is_of_region
             ? g_strdup_printf(_("Time from call %u of %s"), pair->number, pair->loops[0]->title)
             : g_strdup_printf(_("Time from iteration %u"), pair->number);
}

static gboolean probe_other_run(gconstpointer data, SlPoint at, SlHit *hit) {
  const SlTimelinePicture *picture = data;
  if (sl_rect_contains(picture->canvas.area, at.x, at.y))
    sl_timeline_probe(picture, at, hit);
  hit->place = SL_NOWHERE;
  return TRUE;
}

/* Without the places and actions of the entries, which are those of a single timeline. */
static void add_legend(const SlTimelinePicture *picture, SlLegend *legend) {
  g_autoptr(SlLegend) own = sl_legend_new();
  sl_timeline_add_legend(picture, own);
  const SlLegendEntry *entry = NULL;
  for (guint i = 0; (entry = sl_legend_entry(own, i)); i++)
    sl_legend_add(legend, entry->label, entry->colour, entry->swatch);
}

static SlTimelinePicture *draw_run(Drawing *drawing, guint index, SlScene *scene, SlRect area) {
  const SlTimelineModel *model = drawing->pair->models[index];
  SlPairRange range = drawing->viewport.range;
  double anchor = sl_trace_moment(model->trace, drawing->pair->anchors[index]), em = sl_scene_em(scene);
  SlRect heading = sl_rect_cut_top(&area, (sl_frame_is_low(scene) ? 1.4 : 1.8) * em);
  SlViewport viewport = {{sl_trace_time_at(model->trace, anchor + range.from),
                          sl_trace_time_at(model->trace, anchor + range.to)},
                         .focus = index == 0 ? drawing->viewport.focus : SL_NOWHERE,
                         .omits_axis = TRUE,
                         .is_draft = drawing->viewport.is_draft,
                         .least_label_width = drawing->label_width};
  sl_palette_fix_regions(scene, model->trace);
  const SlTimelinePicture *picture = sl_timeline_draw(model, &viewport, scene, area, drawing->job);
  drawing->label_width = fmax(drawing->label_width, picture->labels.width);
  add_legend(picture, drawing->legend);
  if (index > 0)
    sl_scene_add_probe(scene, (SlRect){area.x, area.y, area.width, picture->canvas.area.height},
                       probe_other_run, (gpointer)picture, NULL);

  g_autofree char *title = make_heading(drawing->pair, index);
  sl_rect_cut_left(&heading, sl_scene_add_label(scene, heading, title, (SlTextStyle){.is_bold = TRUE}) + em);
  sl_scene_add_label(scene, heading, picture->notes->str,
                     (SlTextStyle){sl_scene_theme(scene)->dim_text, 0.85, SL_ALIGN_END});
  SlRect rows = picture->canvas.area;
  double x = rows.x - rows.width * range.from / (range.to - range.from);
  if (range.from <= 0 && range.to >= 0 && drawing->pair->loops[0])
    sl_scene_add_line(scene, (SlPoint){x, rows.y}, (SlPoint){x, sl_rect_bottom(rows)},
                      (SlStroke){sl_scene_theme(scene)->text, 2});
  return (SlTimelinePicture *)picture;
}

/* The labels of both runs decide where the rows begin, and the legend how much room they get. */
static double try_out(Drawing *drawing, const SlScene *scene, SlRect area) {
  g_autoptr(SlScene) trial = sl_scene_new(sl_scene_settings(scene));
  g_autoptr(SlLegend) legend = sl_legend_new();
  Drawing draft = {drawing->pair, drawing->viewport, 0, legend, drawing->job};
  draft.viewport.range = drawing->pair->whole;
  draft.viewport.is_draft = TRUE;
  for (guint i = 0; i < 2; i++)
    draw_run(&draft, i, trial, (SlRect){area.x, area.y, area.width, 4 * sl_scene_em(scene)});
  drawing->label_width = draft.label_width;
  return sl_frame_is_low(scene) ? 0 : sl_frame_legend_height(scene, legend, area);
}

const SlTimelinePicture *sl_run_pair_draw(const SlRunPair *pair, const SlPairViewport *viewport,
                                          SlScene *scene, SlRect area, SlJob *job) {
  g_autoptr(SlLegend) legend = sl_legend_new();
  Drawing drawing = {pair, *viewport, 0, legend, job};
  SlRect legend_area = sl_rect_cut_bottom(&area, try_out(&drawing, scene, area));
  g_autofree char *title = make_axis_title(pair);
  SlAxis axis = {title, SL_UNIT_SECONDS, viewport->range.from, viewport->range.to};
  sl_rect_cut_bottom(&area, sl_axis_height(scene, &axis));
  gboolean is_rough = draw_run(&drawing, 0, scene, sl_rect_cut_top(&area, area.height / 2))->is_rough;
  SlTimelinePicture *second = draw_run(&drawing, 1, scene, area);
  second->is_rough |= is_rough;
  sl_axis_draw_below(scene, &axis, second->canvas.area, FALSE);
  if (legend_area.height > 0)
    sl_legend_draw(legend, scene, legend_area);
  return second;
}
