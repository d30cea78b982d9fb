#include "views/comparison/aligned.h"

#include "core/error.h"
#include "core/i18n.h"
#include "table/format.h"
#include "views/charts/palette.h"
#include "views/timeline/parts.h"
#include "views/waits/wording.h"

#include <math.h>

void sl_table_add_change_columns(SlTable *table) {
  static const SlColumn columns[] = {
      {"a_s", N_("A"), SL_COLUMN_SECONDS},
      {"b_s", N_("B"), SL_COLUMN_SECONDS},
      {"difference_s", N_("B − A"), SL_COLUMN_SECONDS},
      {"change", N_("Change"), SL_COLUMN_FRACTION},
  };
  for (guint i = 0; i < G_N_ELEMENTS(columns); i++)
    sl_table_add_column(table, &columns[i]);
}

void sl_table_put_change(SlTable *table, const double seconds[2]) {
  sl_table_put_real(table, seconds[0]);
  sl_table_put_real(table, seconds[1]);
  sl_table_put_real(table, seconds[1] - seconds[0]);
  sl_table_put_real(table, seconds[0] > 0 ? seconds[1] / seconds[0] - 1 : NAN);
}

/* Leaves both NULL where either run has no loop. */
static gboolean find_loops(const SlRequest *request, const SlRun runs[2], const SlLoop *loops[2],
                           GError **error) {
  for (guint i = 0; i < 2; i++) {
    g_autoptr(GError) cause = NULL;
    if ((loops[i] = sl_loop_get(runs[i].trace, request->options, request->job, &cause)))
      continue;
    loops[0] = loops[1] = NULL;
    if (g_error_matches(cause, SL_ERROR, SL_ERROR_NOT_MEASURABLE))
      return TRUE;
    g_propagate_prefixed_error(error, g_steal_pointer(&cause), "%s: ", runs[i].trace->name);
    return FALSE;
  }
  return TRUE;
}

static double phase_seconds(const SlRun *run, const SlLoop *loop, SlPhase phase) {
  SlRange range = loop ? sl_loop_phase(run->trace, loop, phase) : run->trace->span;
  return sl_trace_seconds(run->trace, sl_range_length(range));
}

SlTable *sl_aligned_tabulate(const SlRequest *request, const SlRun runs[2], GError **error) {
  const SlLoop *loops[2];
  if (!find_loops(request, runs, loops, error))
    return NULL;
  SlTable *table = sl_table_new(NULL, &(SlColumn){"phase", N_("Phase"), SL_COLUMN_TEXT}, 1);
  sl_table_add_change_columns(table);
  for (guint phase = SL_PHASE_ALL; phase < (loops[0] ? SL_N_PHASES : SL_PHASE_STARTUP); phase++) {
    sl_table_add_row(table, NULL);
    sl_table_put_text(table, sl_phase_choices[phase].value);
    sl_table_put_change(table, (double[]){phase_seconds(&runs[0], loops[0], phase),
                                          phase_seconds(&runs[1], loops[1], phase)});
  }
  if (!loops[0] || !loops[1]) {
    sl_table_add_note(table, _("One of the runs has no loop."));
    return table;
  }
  sl_table_add_row(table, NULL);
  sl_table_put_text(table, "iteration");
  sl_table_put_change(
      table, (double[]){phase_seconds(&runs[0], loops[0], SL_PHASE_LOOP) / loops[0]->most_iterations,
                        phase_seconds(&runs[1], loops[1], SL_PHASE_LOOP) / loops[1]->most_iterations});
  sl_table_add_note(table, _("A has %u iterations of %s, and B has %u of %s."), loops[0]->most_iterations,
                    loops[0]->title, loops[1]->most_iterations, loops[1]->title);
  return table;
}

typedef struct {
  const SlRequest *request;
  const SlRun *runs;
  const SlLoop *loops[2];
  double anchors[2];      /* The moments that lie above each other. */
  double from, to;        /* Seconds from those. */
  double label_widths[2]; /* As last drawn. */
} Alignment;

static void align(Alignment *alignment) {
  alignment->from = INFINITY;
  alignment->to = -INFINITY;
  for (guint i = 0; i < 2; i++) {
    const SlTrace *trace = alignment->runs[i].trace;
    SlRange range = sl_filter_range(alignment->runs[i].filter);
    alignment->anchors[i] =
        sl_trace_moment(trace, alignment->loops[i] ? alignment->loops[i]->span.from : trace->span.from);
    alignment->from = fmin(alignment->from, sl_trace_moment(trace, range.from) - alignment->anchors[i]);
    alignment->to = fmax(alignment->to, sl_trace_moment(trace, range.to) - alignment->anchors[i]);
  }
}

static char *make_heading(const Alignment *alignment, guint index) {
  const SlRun *run = &alignment->runs[index];
  const SlLoop *loop = alignment->loops[index];
  g_autofree char *label = sl_run_label(run, index),
                  *length = sl_format_seconds(phase_seconds(run, loop, SL_PHASE_LOOP));
  return loop ? g_strdup_printf(_("%s · %u iterations in %s"), label, loop->most_iterations, length)
              : g_strdup_printf("%s · %s", label, length);
}

static SlTimelineModel *model_of(const Alignment *alignment, guint index, GError **error) {
  g_autoptr(SlOptions) options = sl_options_new();
  sl_options_set(options, "no-messages", "true");
  sl_options_set(options, "iterations", alignment->loops[0] ? "true" : NULL);
  sl_options_set(options, "loop", sl_options_get(alignment->request->options, "loop"));
  const SlRun *run = &alignment->runs[index];
  SlRequest request = {run->trace, run->filter, options, SL_NOWHERE, .job = alignment->request->job};
  return sl_timeline_model_new(&request, SL_MODEL_STRICT, error);
}

/* The places of run B would lead to the wrong trace. */
static gboolean probe_other_run(gconstpointer picture, SlPoint at, SlHit *hit) {
  gboolean is_hit = sl_timeline_probe(picture, at, hit);
  hit->place = SL_NOWHERE;
  return is_hit;
}

static void draw_both(Alignment *alignment, SlTimelineModel *const models[2], SlScene *scene, SlRect area,
                      SlLegend *legend) {
  SlAxis axis = {alignment->loops[0] ? _("Time from the start of the loop") : _("Time from the first event"),
                 SL_UNIT_SECONDS, alignment->from, alignment->to};
  sl_rect_cut_bottom(&area, sl_axis_height(scene, &axis));
  double height = area.height / 2, *widths = alignment->label_widths, widest = fmax(widths[0], widths[1]);
  for (guint i = 0; i < 2; i++) {
    const SlTrace *trace = alignment->runs[i].trace;
    SlRect panel = sl_rect_cut_top(&area, height);
    g_autofree char *heading = make_heading(alignment, i);
    sl_frame_add_heading(scene, &panel, heading);
    sl_rect_cut_left(&panel, widest - widths[i]);
    SlViewport viewport = {{sl_trace_time_at(trace, alignment->anchors[i] + alignment->from),
                            sl_trace_time_at(trace, alignment->anchors[i] + alignment->to)},
                           .focus = SL_NOWHERE,
                           .omits_axis = TRUE};
    sl_palette_fix_regions(scene, trace);
    const SlTimelinePicture *picture =
        sl_timeline_draw(models[i], &viewport, scene, panel, alignment->request->job);
    widths[i] = picture->labels.width;
    if (legend)
      sl_timeline_add_legend(picture, legend);
    if (i == 1) {
      sl_scene_add_probe(scene, picture->canvas.area, probe_other_run, (gpointer)picture, NULL);
      sl_axis_draw_below(scene, &axis, picture->canvas.area, FALSE);
    }
  }
}

gboolean sl_aligned_draw(const SlRequest *request, const SlRun runs[2], SlScene *scene, GError **error) {
  Alignment alignment = {request, runs};
  if (!find_loops(request, runs, alignment.loops, error))
    return FALSE;
  align(&alignment);
  g_autoptr(SlTimelineModel) first = model_of(&alignment, 0, error);
  g_autoptr(SlTimelineModel) second = first ? model_of(&alignment, 1, error) : NULL;
  if (!second)
    return FALSE;
  SlTimelineModel *const models[] = {first, second};
  const char *subtitle = alignment.loops[0]
                             ? _("Aligned at the start of the loop")
                             : _("Aligned at the first event, since one of the runs has no loop");
  /* The legend tells what was drawn, and the labels of both decide where the rows begin, so a trial comes
   * first. */
  g_autoptr(SlLegend) legend = sl_legend_new();
  g_autoptr(SlScene) trial = sl_scene_new(sl_scene_settings(scene));
  draw_both(&alignment, models, trial, sl_scene_bounds(trial), legend);
  draw_both(&alignment, models, scene, sl_frame_draw(scene, _("Two runs"), subtitle, legend), NULL);
  return sl_job_continue(request->job, error);
}
