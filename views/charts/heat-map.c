#include "views/charts/heat-map.h"

#include "views/charts/palette.h"

#include <math.h>

/* Keeps even a noisy map below the size that a figure may have. */
enum { MOST_COLUMNS = 1000, MOST_ROWS = 500 };

typedef struct {
  SlHeatMap map; /* Without its arrays. */
  SlRect area;
  guint columns, rows; /* As drawn. */
  double *merged;
} Drawn;

typedef struct {
  guint first, end;
} Span;

static Span span_of(guint index, guint drawn, guint given) {
  return (Span){(guint)((guint64)index * given / drawn), (guint)((guint64)(index + 1) * given / drawn)};
}

static double merge_values(const SlHeatMap *map, Span columns, Span rows) {
  double sum = 0;
  double extreme = NAN;
  guint count = 0;
  for (gsize row = rows.first; row < rows.end; row++)
    for (gsize column = columns.first; column < columns.end; column++) {
      double value = map->values[row * map->columns + column];
      if (count == 0 && value == SL_HEAT_UNKNOWN)
        extreme = value;
      if (!isfinite(value))
        continue;
      sum += value;
      if (count++ == 0 || (map->is_diverging ? fabs(value) > fabs(extreme)
                                             : (value > extreme) != (map->merge == SL_MERGE_MINIMUM)))
        extreme = value;
    }
  return map->merge == SL_MERGE_MEAN && count ? sum / count : extreme;
}

static SlColour merge_colours(const SlHeatMap *map, Span columns, Span rows) {
  enum { MOST_COLOURS = 32 };
  SlColour colours[MOST_COLOURS] = {SL_TRANSPARENT};
  guint votes[MOST_COLOURS] = {0};
  guint best = 0;
  for (gsize row = rows.first; row < rows.end; row++)
    for (gsize column = columns.first; column < columns.end; column++) {
      SlColour colour = map->colours[row * map->columns + column];
      guint slot = 0;
      while (slot < MOST_COLOURS && votes[slot] && colours[slot] != colour)
        slot++;
      if (!colour || slot == MOST_COLOURS)
        continue;
      colours[slot] = colour;
      if (++votes[slot] > votes[best])
        best = slot;
    }
  return colours[best];
}

static SlAxis scale_of(const SlHeatMap *map) {
  SlAxis scale = map->scale;
  if (scale.minimum != 0 || scale.maximum != 0)
    return scale;
  double least = INFINITY;
  double most = -INFINITY;
  for (gsize i = 0; i < (gsize)map->columns * map->rows; i++)
    if (isfinite(map->values[i]) && (!scale.is_logarithmic || map->values[i] > 0)) {
      least = fmin(least, map->values[i]);
      most = fmax(most, map->values[i]);
    }
  if (least > most)
    least = most = 1;
  scale.maximum = map->is_diverging ? fmax(fabs(least), fabs(most)) : most;
  scale.minimum = map->is_diverging ? -scale.maximum : scale.is_logarithmic ? least : fmin(least, 0);
  return scale.is_logarithmic ? sl_axis_rounded(scale) : scale;
}

static SlColour diverging_colour(double fraction) {
  return sl_palette_diverging(2 * fraction - 1);
}

static void fill_cells(Drawn *drawn, const SlHeatMap *map, SlColour *cells, SlColour (*colour_at)(double)) {
  if (map->values)
    drawn->merged = g_new(double, (gsize)drawn->columns * drawn->rows);
  for (guint row = 0, i = 0; row < drawn->rows; row++)
    for (guint column = 0; column < drawn->columns; column++, i++) {
      Span columns = span_of(column, drawn->columns, map->columns);
      Span rows = span_of(row, drawn->rows, map->rows);
      if (!map->values)
        cells[i] = merge_colours(map, columns, rows);
      else if (!isnan(drawn->merged[i] = merge_values(map, columns, rows)))
        cells[i] = drawn->merged[i] == SL_HEAT_UNKNOWN
                       ? sl_palette_category(SL_NONE)
                       : colour_at(sl_axis_fraction(&drawn->map.scale, drawn->merged[i]));
    }
}

static gboolean probe(gconstpointer data, SlPoint at, SlHit *hit) {
  const Drawn *drawn = data;
  SlRect area = drawn->area;
  guint columns = drawn->map.describe ? drawn->map.columns : drawn->columns;
  guint rows = drawn->map.describe ? drawn->map.rows : drawn->rows;
  guint column = (guint)MIN((at.x - area.x) / area.width * columns, columns - 1);
  guint row = (guint)MIN((at.y - area.y) / area.height * rows, rows - 1);
  hit->area = (SlRect){area.x + area.width * column / columns, area.y + area.height * row / rows,
                       area.width / columns, area.height / rows};
  if (drawn->map.describe)
    drawn->map.describe(drawn->map.data, column, row, hit);
  else if (drawn->merged)
    hit->tooltip = sl_unit_format(drawn->map.scale.unit, drawn->merged[(gsize)row * columns + column]);
  return hit->tooltip != NULL;
}

static void free_drawn(gpointer data) {
  Drawn *drawn = data;
  if (drawn->map.free_data)
    drawn->map.free_data(drawn->map.data);
  g_free(drawn->merged);
  g_free(drawn);
}

static SlAxis axis_over(SlAxis axis, guint cells) {
  if (axis.minimum == 0 && axis.maximum == 0)
    return (SlAxis){axis.title, SL_UNIT_INDEX, -0.5, cells - 0.5};
  return axis;
}

static guint label_stride(const SlHeatMap *map, const SlScene *scene, double height) {
  return (guint)MAX(1, ceil(map->rows * 1.3 * sl_scene_em(scene) / MAX(height, 1)));
}

static double row_labels_width(const SlHeatMap *map, const SlScene *scene, SlRect area) {
  double widest = 0;
  for (guint row = 0; row < map->rows; row += label_stride(map, scene, area.height))
    widest = fmax(widest, sl_scene_text_width(scene, map->row_labels[row], (SlTextStyle){.size = 0.92}));
  return MIN(widest, area.width / 3) + (map->y.title ? 2.3 : 0.6) * sl_scene_em(scene);
}

static void draw_row_labels(const SlHeatMap *map, SlScene *scene, SlRect margin) {
  double em = sl_scene_em(scene);
  double height = margin.height / MAX(map->rows, 1);
  if (map->y.title)
    sl_scene_add_label(scene, sl_rect_cut_left(&margin, 1.4 * em), map->y.title,
                       (SlTextStyle){.align = SL_ALIGN_CENTRE, .is_upright = TRUE});
  for (guint row = 0; row < map->rows; row += label_stride(map, scene, margin.height))
    sl_scene_add_label(scene, (SlRect){margin.x, margin.y + row * height, margin.width - 0.5 * em, height},
                       map->row_labels[row],
                       (SlTextStyle){sl_scene_theme(scene)->dim_text, 0.92, SL_ALIGN_END});
}

static void draw_column_labels(const SlHeatMap *map, SlScene *scene, SlRect plot) {
  double em = sl_scene_em(scene), width = plot.width / MAX(map->columns, 1), widest = em;
  SlTextStyle style = {sl_scene_theme(scene)->dim_text, 0.92, SL_ALIGN_CENTRE};
  for (guint column = 0; column < map->columns; column += map->columns / 8 + 1)
    widest = fmax(widest, sl_scene_text_width(scene, map->column_labels[column], style));
  guint stride = (guint)MAX(1, ceil(MIN(widest + em, 12 * em) / MAX(width, 1e-3)));
  style.max_width = stride * width;
  for (guint column = 0; column < map->columns; column += stride)
    sl_scene_add_text(scene, (SlPoint){plot.x + (column + 0.5) * width, sl_rect_bottom(plot) + em},
                      map->column_labels[column], style);
  if (map->x.title)
    sl_scene_add_text(scene, (SlPoint){plot.x + plot.width / 2, sl_rect_bottom(plot) + 2.4 * em},
                      map->x.title, (SlTextStyle){.align = SL_ALIGN_CENTRE});
}

SlPlot sl_heat_map_draw(const SlHeatMap *map, SlScene *scene, SlRect area) {
  double em = sl_scene_em(scene);
  SlRamp colour_at = map->is_diverging ? diverging_colour : sl_palette_sequential(scene);
  SlPlot plot = {scene, .x = axis_over(map->x, map->columns), .y = axis_over(map->y, map->rows)};
  plot.y.is_reversed = TRUE;
  Drawn *drawn = g_new0(Drawn, 1);
  drawn->map = *map;
  drawn->map.scale = map->values ? scale_of(map) : map->scale;

  sl_rect_cut_top(&area, 0.6 * em);
  sl_rect_cut_bottom(&area, sl_axis_height(scene, &plot.x));
  double left =
      map->row_labels ? row_labels_width(map, scene, area) : sl_axis_width(scene, &plot.y, area.height);
  sl_rect_cut_left(&area, left);
  if (map->has_square_cells && map->rows) {
    double bar = map->values ? sl_axis_width(scene, &drawn->map.scale, area.height) + 2 * em : 0;
    area = sl_rect_inset(area, MAX(area.width - bar - area.height * map->columns / map->rows, 0) / 2, 0);
  }
  if (map->values)
    sl_axis_draw_colour_bar(scene, &drawn->map.scale, &area, colour_at);

  plot.area = drawn->area = area;
  drawn->columns = MIN(map->columns, (guint)CLAMP(area.width, 1, MOST_COLUMNS));
  drawn->rows = MIN(map->rows, (guint)CLAMP(area.height, 1, MOST_ROWS));
  sl_scene_add_rect(scene, area, sl_scene_theme(scene)->band);
  fill_cells(drawn, map, sl_scene_add_raster(scene, area, drawn->columns, drawn->rows), colour_at);
  sl_scene_add_probe(scene, map->columns && map->rows ? area : (SlRect){0}, probe, drawn, free_drawn);
  if (map->column_labels)
    draw_column_labels(map, scene, area);
  else
    sl_axis_draw_below(scene, &plot.x, area, FALSE);
  if (map->row_labels)
    draw_row_labels(map, scene, (SlRect){area.x - left, area.y, left, area.height});
  else
    sl_axis_draw_left(scene, &plot.y, area, FALSE);
  return plot;
}
