#include "views/timeline/timeline.h"

#include "core/error.h"
#include "core/i18n.h"
#include "views/charts/caption.h"
#include "views/charts/palette.h"
#include "views/timeline/picture.h"

/* In font sizes. */
static const double note_size = 0.85;
static const double note_height = 1.2;

static SlTimelineModel *model_with_rows(const SlRequest *request, GError **error) {
  g_autoptr(SlTimelineModel) model = sl_timeline_model_new(request, SL_MODEL_STRICT, error);
  if (model && model->rows->n_rows == 0) {
    sl_fail(error, SL_ERROR_USAGE, _("The options leave no row to draw."));
    return NULL;
  }
  return g_steal_pointer(&model);
}

static void draw_with_notes(const SlTimelineModel *model, const SlRequest *request,
                            const SlViewport *viewport, SlScene *scene, SlRect area, double notes_height,
                            SlLegend *legend) {
  SlRect notes = sl_rect_cut_bottom(&area, notes_height);
  const SlTimelinePicture *picture = sl_timeline_draw(model, viewport, scene, area, request->job);
  sl_scene_add_paragraph(scene, notes, picture->notes->str,
                         (SlTextStyle){sl_scene_theme(scene)->dim_text, note_size});
  if (legend)
    sl_timeline_add_legend(picture, legend);
}

gboolean sl_timeline_draw_into(const SlRequest *request, SlRange range, SlScene *scene, SlRect area,
                               SlLegend *legend, GError **error) {
  g_autoptr(SlTimelineModel) model = model_with_rows(request, error);
  SlViewport viewport = {range, sl_row_window_of(request->options), request->focus};
  sl_palette_fix_regions(scene, request->trace);
  if (model)
    draw_with_notes(model, request, &viewport, scene, area, note_height * sl_scene_em(scene), legend);
  return model && sl_job_continue(request->job, error);
}

typedef struct {
  double legend, notes;
} Footer;

/* The legend and the notes tell what was drawn, and the rows get the room that they leave: so a draft comes
 * first. */
static Footer measure_footer(const SlTimelineModel *model, SlViewport viewport, const SlScene *scene,
                             SlRect area, SlJob *job) {
  g_autoptr(SlScene) draft = sl_scene_new(sl_scene_settings(scene));
  g_autoptr(SlLegend) legend = sl_legend_new();
  viewport.is_draft = TRUE;
  const SlTimelinePicture *picture = sl_timeline_draw(model, &viewport, draft, area, job);
  sl_timeline_add_legend(picture, legend);
  /* The full picture says more about merged rows and messages. */
  if (picture->is_rough)
    g_string_append_printf(picture->notes, " %s", _("%s of %s messages are hidden."));
  double notes = sl_scene_add_paragraph(draft, area, picture->notes->str, (SlTextStyle){.size = note_size});
  return (Footer){sl_frame_legend_height(scene, legend, area),
                  MAX(notes + 0.01, note_height * sl_scene_em(scene))};
}

static gboolean draw_timeline(const SlRequest *request, SlScene *scene, GError **error) {
  g_autoptr(SlTimelineModel) model = model_with_rows(request, error);
  if (!model)
    return FALSE;
  g_autofree char *caption = sl_caption_of(request->trace, request->filter);
  g_autoptr(SlLegend) legend = sl_legend_new();
  SlViewport viewport = {sl_filter_range(request->filter), sl_row_window_of(request->options),
                         request->focus};
  SlRect area = sl_frame_draw(scene, _("Timeline"), caption, NULL);
  Footer footer = measure_footer(model, viewport, scene, area, request->job);
  SlRect legend_area = sl_rect_cut_bottom(&area, footer.legend);
  draw_with_notes(model, request, &viewport, scene, area, footer.notes, legend);
  sl_legend_draw(legend, scene, legend_area);
  return sl_job_continue(request->job, error);
}

const SlView sl_timeline_view = {
    .name = "timeline",
    .title = N_("Timeline"),
    .summary = N_("What each thread does over time, with its messages and waits"),
    .options = sl_timeline_options,
    .draw = draw_timeline,
};
