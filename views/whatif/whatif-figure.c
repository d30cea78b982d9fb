/* The predicted timeline under the recorded one, on one scale. */
#include "core/error.h"
#include "core/i18n.h"
#include "views/energy/energy.h"
#include "views/timeline/parts.h"
#include "views/waits/wording.h"
#include "views/whatif/whatif-view.h"

/* In font sizes: from this height on, there is room for a subtitle and notes. */
static const double roomy_height = 24;

static void append_change(GString *text, const char *kind, const char *lines) {
  if (lines)
    g_string_append_printf(text, " · %s %s", kind, lines);
}

static char *describe_changes(const SlRequest *request) {
  SlScenarioText changes = sl_whatif_changes(request->options);
  GString *text = g_string_new(request->trace->name);
  append_change(text, _("scaled:"), changes.scale);
  append_change(text, _("balanced:"), changes.balance);
  append_change(text, _("messages dropped:"), changes.drop_messages);
  if (changes.has_ideal_network)
    g_string_append_printf(text, " · %s", _("ideal network"));
  g_string_replace(text, "\n", ", ", 0);
  return g_string_free(text, FALSE);
}

/* Predicted times mean nothing in the recorded run, so a click there leads to the call path alone. */
static gboolean probe_prediction(gconstpointer picture, SlPoint at, SlHit *hit) {
  gboolean is_hit = sl_timeline_probe(picture, at, hit);
  hit->place.range = SL_NOWHERE.range;
  hit->place.process = hit->place.thread = SL_NONE;
  return is_hit;
}

static const SlTimelinePicture *draw_run(const SlRequest *request, const SlTrace *run, SlViewport viewport,
                                         SlScene *scene, SlRect area, GError **error) {
  g_autoptr(SlFilter) filter = sl_filter_new(run);
  for (guint32 i = 0; i < run->n_threads; i++)
    if (!sl_filter_has_thread(request->filter, &request->trace->threads[i]))
      sl_filter_exclude_thread(filter, &run->threads[i]);
  g_autoptr(SlOptions) options = sl_options_new();
  sl_options_set(options, "no-messages", "");
  g_autoptr(SlTimelineModel) model = sl_timeline_model_new(
      &(SlRequest){run, filter, options, SL_NOWHERE, .job = request->job}, SL_MODEL_STRICT, error);
  if (model && model->rows->n_rows == 0)
    sl_fail(error, SL_ERROR_USAGE, _("The options leave no row to draw."));
  return model && model->rows->n_rows > 0 ? sl_timeline_draw(model, &viewport, scene, area, request->job)
                                          : NULL;
}

/* Takes the room for it off the left of `area`, since height is scarcer than width. */
static void add_title(SlScene *scene, SlRect *area, double rows_height, const char *name, char *duration) {
  double em = sl_scene_em(scene);
  SlRect column = sl_rect_cut_left(area, 6.5 * em);
  double middle = column.y + rows_height / 2;
  sl_scene_add_text(scene, (SlPoint){column.x, middle - 0.6 * em}, name,
                    (SlTextStyle){.max_width = column.width, .is_bold = TRUE});
  sl_scene_add_text(scene, (SlPoint){column.x, middle + 0.6 * em}, duration,
                    (SlTextStyle){.max_width = column.width});
  g_free(duration);
}

gboolean sl_whatif_figure(const SlPrediction *prediction, const SlRequest *request, SlScene *scene,
                          GError **error) {
  const SlTrace *trace = request->trace;
  double em = sl_scene_em(scene);
  gboolean is_roomy = sl_scene_bounds(scene).height > roomy_height * em;
  g_autofree char *changes = describe_changes(request), *headline = sl_whatif_headline(trace, prediction);
  if (!prediction->trace) {
    sl_frame_add_message(scene, sl_frame_draw(scene, _("What if?"), changes, NULL), headline);
    return TRUE;
  }
  gboolean is_cramped = sl_frame_is_low(scene);
  SlRect area = sl_frame_draw(scene, is_cramped ? NULL : headline, is_roomy ? changes : NULL, NULL);
  SlRect notes = sl_rect_cut_bottom(&area, is_roomy ? 1.4 * em : 0);
  sl_frame_note_problems(scene, &area, prediction->problems);
  g_autofree char *energy = sl_whatif_energy_sentence(request, prediction->original - prediction->predicted);
  if (energy && !is_cramped)
    sl_frame_add_note(scene, &area, energy);
  SlRect legend_area = sl_rect_cut_bottom(&area, is_cramped ? 0 : 1.8 * em);

  SlViewport upper_view = {sl_filter_range(request->filter), .focus = SL_NOWHERE};
  if (upper_view.range.to == trace->span.to && upper_view.range.from == trace->span.from)
    upper_view.range.to = MAX(trace->span.to, prediction->trace->span.to);
  /* A part of the run is set against the same part of the prediction, which has an axis of its own then. */
  SlViewport lower_view = upper_view;
  SlTicks shift = sl_prediction_shift(prediction, trace, upper_view.range.from);
  lower_view.range = (SlRange){upper_view.range.from + shift, upper_view.range.to + shift};
  upper_view.omits_axis = shift == 0;
  SlAxis axis = sl_time_axis(trace, upper_view.range);
  double axis_height = sl_axis_height(scene, &axis), gap = upper_view.omits_axis ? 0.7 * em : axis_height;
  double rows_height = MAX((area.height - axis_height - gap) / 2, 1);
  SlRect upper = sl_rect_cut_top(&area, rows_height + gap);
  sl_rect_cut_bottom(&upper, upper_view.omits_axis ? gap : 0);
  add_title(scene, &upper, rows_height, _("Recorded"), sl_ticks_label(trace, (double)prediction->original));
  add_title(scene, &area, rows_height, _("Predicted"), sl_ticks_label(trace, (double)prediction->predicted));

  const SlTimelinePicture *recorded = draw_run(request, trace, upper_view, scene, upper, error);
  const SlTimelinePicture *predicted =
      recorded ? draw_run(request, prediction->trace, lower_view, scene, area, error) : NULL;
  if (!predicted)
    return FALSE;
  sl_scene_add_probe(scene, predicted->canvas.area, probe_prediction, (gpointer)predicted, NULL);
  g_autoptr(SlLegend) legend = sl_legend_new();
  sl_timeline_add_legend(recorded, legend);
  sl_timeline_add_legend(predicted, legend);
  if (!is_cramped)
    sl_legend_draw(legend, scene, legend_area);
  if (is_roomy)
    sl_frame_add_note(scene, &notes, recorded->notes->str);
  return sl_job_continue(request->job, error);
}
