/* On the timeline: when the selected variable is used. A trace of samples alone shows all of them. */
#include "views/timeline/layer.h"

#include "analysis/variables/moments.h"
#include "views/variables/colours.h"

typedef struct {
  SlScope scope; /* Without its filter and job. */
  SlMoments *moments;
  SlColour *colours; /* By variable. */
  GArray *coloured;  /* The variables that have their own. */
} Layer;

static void free_layer(gpointer data) {
  Layer *layer = data;
  g_clear_pointer(&layer->moments, sl_moments_free);
  g_clear_pointer(&layer->coloured, g_array_unref);
  g_free(layer->colours);
  g_free(layer);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Layer, free_layer)

static gboolean has_samples_alone(const SlTrace *trace) {
  for (guint32 p = 0; p < trace->n_processes && trace->n_paths == 1; p++)
    if (trace->processes[p].counts.accesses > 0 || trace->processes[p].counts.partition_accesses > 0)
      return TRUE;
  return FALSE;
}

static gpointer prepare(const SlRequest *request, GError **error) {
  gboolean is_asked_for = sl_options_get(request->options, "variable") != NULL, is_chosen;
  if (!is_asked_for && !request->focus.variable && !has_samples_alone(request->trace))
    return NULL;
  g_autoptr(Layer) layer = g_new0(Layer, 1);
  g_autoptr(SlFilter) everything = sl_filter_new(request->trace);
  SlScope scope;
  if (!sl_scope_of_request(request, &scope, is_asked_for ? error : NULL) ||
      !sl_scope_choose(request, &scope, &is_chosen, error) ||
      (!is_chosen && !has_samples_alone(request->trace)) || !sl_scope_measures(&scope))
    return NULL;
  scope.filter = everything;
  SlMeasure measure = sl_measures_first(sl_scope_measures(&scope));
  if (!(layer->moments = sl_moments_new(&scope, error)) ||
      !(layer->coloured = sl_scope_heaviest_leaves(&scope, measure, error)) ||
      !(layer->colours = sl_variable_colours(&scope, layer->coloured, error)))
    return NULL;
  layer->scope = (SlScope){scope.trace, scope.inventory, NULL, scope.variable};
  return g_steal_pointer(&layer);
}

/* Where there are calls, the strip leaves most of the row to them. */
static SlRect strip_of(const SlTimelineCanvas *canvas, SlRect band) {
  return canvas->trace->n_paths == 1
             ? band
             : sl_rect_cut_bottom(&band, CLAMP(0.35 * band.height, 1, sl_scene_em(canvas->scene)));
}

static void paint_moments(const Layer *layer, const SlTimelineCanvas *canvas, const SlThread *thread,
                          SlColour *cells) {
  for (guint column = 0; column < canvas->grid.n_columns; column++) {
    guint32 variable = sl_moments_variable(layer->moments, thread, sl_grid_column(canvas->grid, column));
    if (variable != SL_NONE)
      cells[column] = layer->colours[variable];
  }
}

static gboolean is_same_band(const SlTimelineCanvas *canvas, const SlThread *thread, SlRect band) {
  SlRect other;
  return sl_timeline_band(canvas, thread, &other) && other.y == band.y;
}

static void draw(gconstpointer data, const SlTimelineCanvas *canvas) {
  enum { MOST_THREADS_IN_A_BAND = 8 };
  const Layer *layer = data;
  const SlTrace *trace = canvas->trace;
  const SlThread *first;
  for (guint i = 0; (first = sl_timeline_shown_thread(canvas, i)); i++) {
    SlRect band;
    sl_timeline_band(canvas, first, &band);
    SlRect strip = strip_of(canvas, band);
    if (trace->n_paths > 1)
      sl_scene_add_rect(canvas->scene, strip, sl_scene_theme(canvas->scene)->background);
    SlColour *cells = sl_scene_add_raster(canvas->scene, strip, canvas->grid.n_columns, 1);
    guint32 end = MIN(first->index + MOST_THREADS_IN_A_BAND, trace->n_threads);
    for (guint32 t = first->index; t < end && is_same_band(canvas, &trace->threads[t], band); t++)
      paint_moments(layer, canvas, &trace->threads[t], cells);
  }
}

static void add_legend(gconstpointer data, const SlTimelineCanvas *canvas, SlLegend *legend) {
  const Layer *layer = data;
  sl_legend_add_variables(legend, &layer->scope, layer->coloured, layer->colours,
                          canvas->trace->n_paths == 1 ? SL_SWATCH_BOX : SL_SWATCH_LINE);
}

const SlTimelineLayer sl_variable_layer = {
    .prepare = prepare, .free = free_layer, .draw = draw, .add_legend = add_legend};
