#include "views/variables/heap.h"

#include "core/i18n.h"
#include "table/format.h"
#include "views/charts/palette.h"
#include "views/charts/plot.h"
#include "views/variables/colours.h"

#include <math.h>

enum { MOST_SERIES = 10, MOST_STEPS = 1000 };

typedef struct {
  SlSeries series;
  guint32 variable; /* SL_NONE for all the others. */
  guint n_changes;
} Layer;

static guint count_changes(const double *values, guint n_steps) {
  guint count = 0;
  for (guint step = 1; step < n_steps; step++)
    count += values[step] != values[step - 1];
  return count + (values[0] == 0);
}

static int compare_steadiness(gconstpointer a, gconstpointer b, gpointer unused) {
  return (int)((const Layer *)a)->n_changes - (int)((const Layer *)b)->n_changes;
}

static const char *title_of(const SlScope *scope, const Layer *layer) {
  return layer->variable == SL_NONE ? _("Others") : sl_variable_place(scope, layer->variable).variable;
}

static void add_step_hits(const SlScope *scope, const SlPlot *plot, const Layer *layers, guint n_layers,
                          guint n_steps) {
  enum { STEPS_IN_A_HIT = 4 };
  for (guint step = 0; step < n_steps; step += STEPS_IN_A_HIT) {
    g_autoptr(GString) tooltip = g_string_new(_("Live"));
    for (guint i = n_layers; i-- > 0;) {
      g_autofree char *bytes = sl_format_bytes(layers[i].series.values[step]);
      if (layers[i].series.values[step] > 0)
        g_string_append_printf(tooltip, "\n%s: %s", title_of(scope, &layers[i]), bytes);
    }
    SlPlace place = sl_place_of_range(sl_step_range(sl_filter_range(scope->filter), n_steps, step));
    double width = plot->area.width / n_steps;
    SlRect strip = {plot->area.x + step * width, plot->area.y, STEPS_IN_A_HIT * width, plot->area.height};
    sl_scene_add_hit(plot->scene, strip, &place, tooltip->str);
  }
}

/* The steadiest variables lie lowest, so that one which comes and goes does not lift them. */
static gboolean draw_history(const SlHeapReport *report, SlScene *scene, GError **error) {
  const SlScope *scope = &report->scope;
  g_autofree SlColour *colours = sl_variable_colours(scope, report->order, error);
  if (!colours)
    return FALSE;
  guint count = MIN(report->order->len, MOST_SERIES), n_layers = count + (count < report->order->len);
  guint n_steps = (guint)CLAMP(sl_scene_bounds(scene).width, 1, MOST_STEPS);
  g_autofree double *live = sl_heap_history(scope, (const guint32 *)report->order->data, count, n_steps);
  Layer layers[MOST_SERIES + 1] = {0};
  layers[count] = (Layer){{live + (gsize)count * n_steps, sl_palette_muted(scene)}, SL_NONE};
  for (guint i = 0; i < count; i++) {
    guint32 id = g_array_index(report->order, guint32, i);
    const double *values = live + (gsize)i * n_steps;
    layers[i] = (Layer){{values, colours[id]}, id, count_changes(values, n_steps)};
  }
  g_qsort_with_data(layers, (int)count, sizeof *layers, compare_steadiness, NULL);
  g_autoptr(SlLegend) legend = sl_legend_new();
  SlSeries series[MOST_SERIES + 1];
  for (guint i = 0; i < n_layers; i++) {
    SlPlace place = sl_variable_place(scope, layers[i].variable);
    series[i] = layers[i].series;
    sl_legend_add_entry(
        legend, &(SlLegendEntry){title_of(scope, &layers[i]), series[i].colour, SL_SWATCH_BOX, &place});
  }

  SlRect area = sl_scope_draw_frame(scope, scene, legend, _("Heap over time"));
  SlAxis time = sl_scope_time_axis(scope);
  SlAxis size = {_("Live"), SL_UNIT_BYTES, 0, 1.08 * (double)report->heap->peak_bytes};
  g_autofree double *edges = g_new(double, n_steps + 1);
  for (guint step = 0; step <= n_steps; step++)
    edges[step] = sl_axis_value(&time, (double)step / n_steps);
  SlPlot plot = sl_plot_begin(scene, area, time, sl_axis_rounded(size));
  sl_plot_add_stack(&plot, edges, n_steps, series, n_layers);
  g_autofree char *peak = sl_heap_peak_text(report);
  sl_plot_add_marker(&plot, sl_time_axis_value(scope->trace, report->heap->peak_time), peak);
  add_step_hits(scope, &plot, layers, n_layers, n_steps);
  return TRUE;
}

static void draw_bars(const SlHeapReport *report, guint32 picked, SlScene *scene) {
  static const struct {
    const char *title, *axis;
    SlUnit unit;
    guint colour;
  } kinds[] = {
      [SL_HEAP_VARIABLE] = {N_("Heap by variable"), N_("Most held at once"), SL_UNIT_BYTES},
      [SL_HEAP_LIFETIME] = {N_("Lifetimes"), N_("Mean lifetime, in instructions"), SL_UNIT_COUNT},
      [SL_HEAP_PEAK] = {N_("Live at the heap's peak"), N_("Live"), SL_UNIT_BYTES},
      [SL_HEAP_LEAK] = {N_("Leaks"), N_("Never freed"), SL_UNIT_BYTES, 3},
  };
  SlHeapAspect aspect = report->aspect;
  SlRect area = sl_scope_draw_frame(&report->scope, scene, NULL, "%s", _(kinds[aspect].title));
  g_autofree char *peak = sl_heap_peak_text(report);
  sl_frame_add_note(scene, &area, peak);
  g_autoptr(SlBars) bars = sl_bars_new(_(kinds[aspect].axis), kinds[aspect].unit);
  for (guint i = 0; i < report->order->len; i++) {
    const SlHeapShare *share = sl_heap_report_share(report, i);
    SlPlace place = sl_heap_report_place(report, i);
    double value = aspect == SL_HEAP_LIFETIME ? sl_heap_mean_lifetime(report->scope.trace, share)
                   : aspect == SL_HEAP_PEAK   ? (double)share->bytes_at_peak
                   : aspect == SL_HEAP_LEAK   ? (double)share->leaked_bytes
                   : share->n_sites > 1       ? NAN
                                              : (double)share->peak_bytes;
    sl_bars_add_row(bars, place.variable, &place, NULL);
    sl_bars_add_part(bars, NULL, value, sl_palette_category(kinds[aspect].colour), FALSE);
    if (g_array_index(report->order, guint32, i) == picked)
      sl_bars_mark(bars);
  }
  sl_bars_draw(bars, scene, area);
}

gboolean sl_draw_heap(const SlHeapReport *report, guint32 picked, SlScene *scene, GError **error) {
  if (report->order->len == 0)
    sl_frame_add_message(scene, sl_scope_draw_frame(&report->scope, scene, NULL, _("Heap")),
                         report->aspect == SL_HEAP_LEAK ? _("Everything allocated here was freed.")
                                                        : _("Nothing is allocated here."));
  else if (report->aspect >= SL_HEAP_PEAK || report->scope.inventory->has_heap_sites)
    draw_bars(report, picked, scene);
  else if (report->aspect == SL_HEAP_LIFETIME)
    sl_draw_lifetimes(report, scene);
  else
    return draw_history(report, scene, error);
  return TRUE;
}
