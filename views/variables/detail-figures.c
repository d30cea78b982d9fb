#include "views/variables/detail.h"

#include "core/i18n.h"
#include "views/charts/heat-map.h"
#include "views/charts/palette.h"

#include <math.h>

enum { LONGEST_LABEL = 56 };

static double value_of(const SlDetail *detail, const SlGroup *group) {
  return sl_measure_value(detail->scope.trace, &group->weights, detail->query.measure);
}

static SlAxis measure_axis(const SlDetail *detail, double maximum) {
  return (SlAxis){sl_measure_axis_title(detail->query.measure), sl_measure_unit(detail->query.measure), 0,
                  maximum};
}

/* The end of a line or a call path tells it from the others. */
static char *keep_end(const char *whole) {
  g_autoptr(GString) spaced = g_string_new(whole);
  g_string_replace(spaced, ";", " › ", 0);
  const char *label = spaced->str;
  glong length = g_utf8_strlen(label, -1);
  return length <= LONGEST_LABEL
             ? g_strdup(label)
             : g_strconcat("…", g_utf8_offset_to_pointer(label, length - LONGEST_LABEL), NULL);
}

static void draw_list(const SlDetail *detail, SlScene *scene, SlRect area) {
  const SlBreakdown *breakdown = detail->result.breakdown;
  SlMeasure measure = detail->query.measure;
  g_autoptr(SlBars) bars = sl_bars_new(sl_measure_axis_title(measure), sl_measure_unit(measure));
  for (guint i = 0; i < breakdown->groups->len; i++) {
    const SlGroup *group = sl_breakdown_group(breakdown, i);
    if (i > 0 && group->weights.amounts[measure] == 0)
      continue;
    g_autofree char *whole = sl_detail_label(detail, group);
    g_autofree char *label = keep_end(whole);
    SlPlace place = sl_detail_place(detail, group);
    sl_bars_add_row(bars, label, &place, NULL);
    sl_bars_add_weights(bars, scene, detail->scope.trace, &group->weights, &breakdown->total, measure);
  }
  sl_bars_draw(bars, scene, area);
}

/* Where the column of a key starts. */
static double edge_of(const SlDetail *detail, guint64 key) {
  if (detail->query.facet == SL_FACET_LATENCY)
    return MAX((double)sl_latency_class_start(key), 0.5);
  return detail->query.facet == SL_FACET_INDEX ? (double)key * (double)detail->result.bins->width
                                               : (double)key - 0.5;
}

static SlAxis key_axis(const SlDetail *detail) {
  const SlBreakdown *breakdown = detail->result.breakdown;
  double first = edge_of(detail, sl_breakdown_group(breakdown, 0)->key.first);
  double end = edge_of(detail, sl_breakdown_group(breakdown, breakdown->groups->len - 1)->key.first + 1);
  if (detail->query.facet == SL_FACET_LATENCY)
    return (SlAxis){_("Latency, as recorded"), SL_UNIT_COUNT, first, end, .is_logarithmic = TRUE};
  return detail->query.facet == SL_FACET_INDEX ? sl_position_axis(detail->result.bins->kind, 0, end)
                                               : (SlAxis){_("Iteration"), SL_UNIT_INDEX, first, end};
}

static void add_column_hit(const SlDetail *detail, const SlPlot *plot, const SlGroup *group) {
  double from = edge_of(detail, group->key.first), to = edge_of(detail, group->key.first + 1);
  g_autofree char *first = sl_unit_format(plot->x.unit, ceil(from) + 0.0);
  g_autofree char *last = sl_unit_format(plot->x.unit, ceil(to) - 1);
  g_autofree char *value = sl_unit_format(plot->y.unit, value_of(detail, group));
  g_autofree char *keys =
      g_str_equal(first, last) ? g_strdup(first) : g_strdup_printf(_("%s to %s"), first, last);
  g_autofree char *tooltip = g_strdup_printf("%s: %s\n%s: %s", plot->x.title, keys, plot->y.title, value);
  SlPlace place = sl_detail_place(detail, group);
  SlRect rect = {sl_plot_x(plot, from), plot->area.y, MAX(sl_plot_x(plot, to) - sl_plot_x(plot, from), 1),
                 plot->area.height};
  sl_scene_add_hit(plot->scene, rect, &place, tooltip);
}

/* Each group is a step, and so is the gap behind it. */
static void draw_columns(const SlDetail *detail, SlScene *scene, SlRect area) {
  const SlBreakdown *breakdown = detail->result.breakdown;
  SlMeasure measure = detail->query.measure;
  gboolean has_levels = sl_weights_have_levels(&breakdown->total, measure);
  guint n_series = has_levels ? SL_N_LEVELS : 1;
  gsize n_steps = 0, most_steps = 2 * (gsize)breakdown->groups->len;
  g_autofree double *edges = g_new(double, most_steps + 1), *values = g_new0(double, most_steps *n_series);
  SlSeries series[SL_N_LEVELS];
  double highest = 0;
  for (guint i = 0; i < breakdown->groups->len; i++) {
    const SlGroup *group = sl_breakdown_group(breakdown, i);
    double start = edge_of(detail, group->key.first);
    n_steps += i > 0 && edges[n_steps] < start;
    edges[n_steps] = start;
    for (guint s = 0; s < n_series; s++)
      values[s * most_steps + n_steps] = has_levels
                                             ? (double)group->weights.by_level[measure][(s + 1) % SL_N_LEVELS]
                                             : value_of(detail, group);
    edges[++n_steps] = edge_of(detail, group->key.first + 1);
    highest = fmax(highest, value_of(detail, group));
  }
  for (guint s = 0; s < n_series; s++)
    series[s] = (SlSeries){values + s * most_steps, has_levels ? sl_level_colour(scene, (s + 1) % SL_N_LEVELS)
                                                               : sl_palette_category(0)};
  SlPlot plot = sl_plot_begin(scene, area, key_axis(detail),
                              sl_axis_rounded(measure_axis(detail, highest > 0 ? highest : 1)));
  sl_plot_add_stack(&plot, edges, n_steps, series, n_series);
  for (guint i = 0, stride = breakdown->groups->len / (guint)MAX(plot.area.width, 1) + 1;
       i < breakdown->groups->len; i += stride)
    add_column_hit(detail, &plot, sl_breakdown_group(breakdown, i));
}

static double *new_cells(gsize count) {
  double *cells = g_new(double, count);
  for (gsize i = 0; i < count; i++)
    cells[i] = NAN;
  return cells;
}

/* On a plain scale, one very slow load would leave all other cells in one colour. */
static SlAxis slice_scale(const SlDetail *detail) {
  enum { MOST_TO_MEAN = 20 };
  const SlBreakdown *breakdown = detail->result.breakdown;
  double least = INFINITY, most = 0, sum = 0;
  for (guint i = 0; i < breakdown->groups->len; i++) {
    double value = value_of(detail, sl_breakdown_group(breakdown, i));
    least = fmin(least, value);
    most = fmax(most, value);
    sum += value;
  }
  SlAxis scale = measure_axis(detail, 0);
  scale.is_logarithmic = least > 0 && most * breakdown->groups->len > MOST_TO_MEAN * sum;
  return scale;
}

static void draw_slice(const SlDetail *detail, SlScene *scene, SlRect area) {
  const SlBreakdown *breakdown = detail->result.breakdown;
  const SlBins *x = &detail->result.bins[0], *y = &detail->result.bins[1];
  const char *normal = sl_position_axis(detail->query.cut.normal, 0, 1).title;
  g_autofree char *note = detail->query.cut.layer < 0
                              ? g_strdup_printf(_("Summed over all %s."), normal)
                              : g_strdup_printf("%s = %" G_GINT64_FORMAT, normal, detail->query.cut.layer);
  if (detail->result.has_layers)
    sl_frame_add_note(scene, &area, note);
  g_autofree double *cells = new_cells((gsize)x->count * y->count);
  for (guint i = 0; i < breakdown->groups->len; i++) {
    const SlGroup *group = sl_breakdown_group(breakdown, i);
    cells[group->key.second * x->count + group->key.first] = value_of(detail, group);
  }
  SlHeatMap map = {x->count,
                   y->count,
                   sl_position_axis(x->kind, -0.5, (double)(x->count * x->width) - 0.5),
                   sl_position_axis(y->kind, -0.5, (double)(y->count * y->width) - 0.5),
                   .has_square_cells = x->width == y->width,
                   .values = cells,
                   .scale = slice_scale(detail)};
  sl_heat_map_draw(&map, scene, area);
}

void sl_draw_detail(const SlDetail *detail, const char *title, SlScene *scene) {
  SlFacet facet = detail->query.facet;
  const SlWeights *total = &detail->result.breakdown->total;
  gboolean is_list = facet <= SL_FACET_THREAD || facet == SL_FACET_LEVEL;
  gboolean is_split =
      is_list || (facet < SL_FACET_SLICE && sl_weights_have_levels(total, detail->query.measure));
  g_autoptr(SlLegend) legend = is_split ? sl_weights_legend(scene, total, detail->query.measure) : NULL;
  SlRect area = sl_scope_draw_frame(&detail->scope, scene, legend, "%s", title);
  g_autofree char *note = sl_detail_note(detail);
  if (note)
    sl_frame_add_note(scene, &area, note);
  if (is_list)
    draw_list(detail, scene, area);
  else if (facet < SL_FACET_SLICE)
    draw_columns(detail, scene, area);
  else if (facet == SL_FACET_SLICE)
    draw_slice(detail, scene, area);
  else
    sl_draw_detail_matrix(detail, scene, area);
}
