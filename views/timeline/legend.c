#include "core/i18n.h"
#include "views/charts/palette.h"
#include "views/timeline/picture.h"

static void add_regions(const SlTimelinePicture *picture, SlLegend *legend) {
  const SlTimelineModel *model = picture->model;
  for (guint i = 0; i < model->regions->len; i++) {
    guint32 id = g_array_index(model->regions, guint32, i);
    const SlRegion *region = sl_definitions_region(model->trace->definitions, id);
    /* What is greyed out stays, to be brought back. */
    if (picture->has_region[id] ||
        (picture->viewport.is_on_screen && sl_timeline_model_is_muted(model, region->name)))
      sl_timeline_add_filter(&picture->canvas, legend, region->name, region->name,
                             sl_palette_region(picture->canvas.scene, model->trace, id));
  }
}

static void add_activities(const SlTimelinePicture *picture, SlLegend *legend) {
  const SlTrace *trace = picture->model->trace;
  gboolean is_present[SL_N_ACTIVITIES] = {FALSE};
  for (guint32 path = 1; path < trace->n_paths; path++)
    if (picture->viewport.is_on_screen || picture->has_region[trace->paths[path].region])
      is_present[sl_trace_path_activity(trace, path)] = TRUE;
  for (SlActivity activity = 0; activity < SL_N_ACTIVITIES; activity++)
    if (is_present[activity])
      sl_timeline_add_filter(&picture->canvas, legend, sl_activity_name(activity),
                             sl_activity_title(activity),
                             sl_palette_activity(picture->canvas.scene, activity));
}

G_STATIC_ASSERT(SL_N_PATTERNS <= 64);

static void add_patterns(const SlTimelinePicture *picture, SlLegend *legend) {
  for (SlPattern pattern = 0; pattern < SL_N_PATTERNS; pattern++)
    if (picture->patterns >> pattern & 1)
      sl_timeline_add_filter(&picture->canvas, legend, sl_pattern_name(pattern), sl_pattern_title(pattern),
                             sl_palette_pattern(pattern));
  sl_legend_add(legend, _("Not waiting"), sl_palette_muted(picture->canvas.scene), SL_SWATCH_BOX);
}

void sl_timeline_add_legend(const SlTimelinePicture *picture, SlLegend *legend) {
  const SlTimelineModel *model = picture->model;
  const SlScene *scene = picture->canvas.scene;
  if (picture->has_hatching)
    sl_legend_add(legend, _("Waiting"),
                  sl_scene_theme(scene)->is_dark ? sl_scene_theme(scene)->dim_text : sl_palette_muted(scene),
                  SL_SWATCH_HATCHED);
  if (picture->arrows->len)
    sl_legend_add(legend, _("Message"), sl_scene_theme(scene)->text, SL_SWATCH_ARROW);
  for (guint i = 0; i < model->layers->len; i++) {
    const SlPreparedLayer *prepared = &g_array_index(model->layers, SlPreparedLayer, i);
    if (prepared->layer->add_legend)
      prepared->layer->add_legend(prepared->data, &picture->canvas, legend);
  }
  if (model->colouring == SL_COLOUR_BY_REGION)
    add_regions(picture, legend);
  else if (model->colouring == SL_COLOUR_BY_ACTIVITY)
    add_activities(picture, legend);
  else if (model->colouring == SL_COLOUR_BY_PATTERN)
    add_patterns(picture, legend);
}
