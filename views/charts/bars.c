#include "views/charts/bars.h"

#include "core/i18n.h"
#include "views/charts/palette.h"

#include <math.h>

/* In font sizes. */
static const double least_row_height = 1.5;
static const double most_row_height = 2.4;
static const double gap = 0.5;
static const double ample_bar_width = 20;

typedef struct {
  const char *name;
  double value;
  SlColour colour;
  gboolean is_hatched;
} Part;

typedef struct {
  const char *label, *tooltip, *caption;
  SlPlace place;
  guint first_part, n_parts, depth;
  double negative, positive; /* The sums of its parts. */
  double minimum, maximum;
  gboolean has_spread, is_marked;
} Row;

struct SlBars {
  SlAxis axis;
  GArray *rows, *parts;
  GStringChunk *strings;
  gboolean is_tree;
};

static const char *keep(SlBars *bars, const char *text) {
  return text ? g_string_chunk_insert(bars->strings, text) : NULL;
}

SlBars *sl_bars_new(const char *title, SlUnit unit) {
  SlBars *bars = g_new0(SlBars, 1);
  bars->rows = g_array_new(FALSE, FALSE, sizeof(Row));
  bars->parts = g_array_new(FALSE, FALSE, sizeof(Part));
  bars->strings = g_string_chunk_new(1024);
  bars->axis = (SlAxis){keep(bars, title), unit};
  return bars;
}

void sl_bars_free(SlBars *bars) {
  g_array_unref(bars->rows);
  g_array_unref(bars->parts);
  g_string_chunk_free(bars->strings);
  g_free(bars);
}

void sl_bars_add_row(SlBars *bars, const char *label, const SlPlace *place, const char *tooltip) {
  Row row = {keep(bars, label), keep(bars, tooltip), NULL, place ? *place : SL_NOWHERE, bars->parts->len};
  row.place.variable = keep(bars, row.place.variable);
  g_array_append_val(bars->rows, row);
}

static Row *last_row(SlBars *bars) {
  return &g_array_index(bars->rows, Row, bars->rows->len - 1);
}

void sl_bars_add_part(SlBars *bars, const char *name, double value, SlColour colour, gboolean is_hatched) {
  if (!isfinite(value))
    return;
  Row *row = last_row(bars);
  Part part = {keep(bars, name), value, colour, is_hatched};
  g_array_append_val(bars->parts, part);
  row->n_parts++;
  *(value < 0 ? &row->negative : &row->positive) += value;
}

void sl_bars_set_spread(SlBars *bars, double minimum, double maximum) {
  Row *row = last_row(bars);
  row->has_spread = isfinite(minimum) && isfinite(maximum);
  row->minimum = row->has_spread ? minimum : 0;
  row->maximum = row->has_spread ? maximum : 0;
}

void sl_bars_set_caption(SlBars *bars, const char *caption) {
  last_row(bars)->caption = keep(bars, caption);
}

void sl_bars_set_depth(SlBars *bars, guint depth) {
  last_row(bars)->depth = depth;
  bars->is_tree |= depth > 0;
}

void sl_bars_mark(SlBars *bars) {
  last_row(bars)->is_marked = TRUE;
}

guint sl_bars_capacity(const SlScene *scene, SlRect area) {
  double room = area.height - sl_axis_height(scene, &(SlAxis){"-", .maximum = 1});
  return (guint)MAX(1, room / (least_row_height * sl_scene_em(scene)));
}

static char *caption_of(const SlBars *bars, const Row *row) {
  return row->caption ? g_strdup(row->caption)
                      : sl_unit_format(bars->axis.unit, row->n_parts ? row->negative + row->positive : NAN);
}

static char *tooltip_of(const SlBars *bars, const Row *row) {
  if (row->tooltip)
    return g_strdup(row->tooltip);
  g_autofree char *caption = caption_of(bars, row);
  GString *text = g_string_new(NULL);
  g_string_printf(text, "%s\n%s", row->label, caption);
  for (guint i = 0; i < row->n_parts; i++) {
    const Part *part = &g_array_index(bars->parts, Part, row->first_part + i);
    g_autofree char *value = sl_unit_format(bars->axis.unit, part->value);
    if (part->name && part->value != 0)
      g_string_append_printf(text, "\n%s: %s", part->name, value);
  }
  return g_string_free(text, FALSE);
}

static double x_of(const SlAxis *axis, SlRect track, double value) {
  return track.x + track.width * sl_axis_fraction(axis, value);
}

static void draw_spread(SlScene *scene, const SlAxis *axis, SlRect track, const Row *row) {
  SlStroke stroke = {sl_scene_theme(scene)->text};
  double y = track.y + track.height / 2;
  double ends[] = {x_of(axis, track, row->minimum), x_of(axis, track, row->maximum)};
  sl_scene_add_line(scene, (SlPoint){ends[0], y}, (SlPoint){ends[1], y}, stroke);
  for (guint i = 0; i < G_N_ELEMENTS(ends); i++)
    sl_scene_add_line(scene, (SlPoint){ends[i], y - track.height / 4},
                      (SlPoint){ends[i], y + track.height / 4}, stroke);
}

static void draw_bar(const SlBars *bars, SlScene *scene, const SlAxis *axis, SlRect track, const Row *row) {
  double sums[2] = {0, 0};
  for (guint i = 0; i < row->n_parts; i++) {
    const Part *part = &g_array_index(bars->parts, Part, row->first_part + i);
    double *sum = &sums[part->value < 0];
    double from = x_of(axis, track, *sum);
    double to = x_of(axis, track, *sum += part->value);
    SlRect rect = {MIN(from, to), track.y, fabs(to - from), track.height};
    sl_scene_add_rect(scene, rect, part->colour);
    if (part->is_hatched)
      sl_scene_add_hatch(scene, rect, sl_palette_hatch_on(part->colour));
  }
  if (row->has_spread)
    draw_spread(scene, axis, track, row);
  g_autofree char *caption = caption_of(bars, row);
  double end = x_of(axis, track, MAX(row->positive, row->maximum));
  sl_scene_add_text(scene, (SlPoint){end + gap * sl_scene_em(scene), track.y + track.height / 2}, caption,
                    (SlTextStyle){sl_scene_theme(scene)->dim_text, 0.92});
}

typedef struct {
  SlAxis axis;
  double label_width, caption_width;
} Extents;

static Extents measure(const SlBars *bars, const SlScene *scene, guint count) {
  Extents extents = {bars->axis};
  for (guint i = 0; i < count; i++) {
    const Row *row = &g_array_index(bars->rows, Row, i);
    g_autofree char *caption = caption_of(bars, row);
    extents.axis.minimum = fmin(extents.axis.minimum, fmin(row->negative, row->minimum));
    extents.axis.maximum = fmax(extents.axis.maximum, fmax(row->positive, row->maximum));
    extents.label_width =
        fmax(extents.label_width,
             row->depth * sl_scene_em(scene) +
                 sl_scene_text_width(scene, row->label, (SlTextStyle){.is_bold = row->is_marked}));
    extents.caption_width =
        fmax(extents.caption_width, sl_scene_text_width(scene, caption, (SlTextStyle){.size = 0.92}));
  }
  if (extents.axis.minimum == extents.axis.maximum)
    extents.axis.maximum = 1;
  return extents;
}

void sl_bars_draw(const SlBars *bars, SlScene *scene, SlRect area) {
  double em = sl_scene_em(scene);
  const SlTheme *theme = sl_scene_theme(scene);
  guint capacity = sl_bars_capacity(scene, area);
  guint count = bars->rows->len > capacity ? MAX(capacity - 1, 1) : bars->rows->len;
  guint n_lines = MAX(count + (count < bars->rows->len), 1);
  Extents extents = measure(bars, scene, count);
  sl_rect_cut_bottom(&area, sl_axis_height(scene, &extents.axis));
  double row_height = MIN(area.height / n_lines, most_row_height * em);
  area.height = row_height * n_lines;
  SlRect plot = area;
  double room = MAX(0.42 * area.width,
                    area.width - extents.caption_width - MAX(ample_bar_width * em, 0.3 * area.width));
  SlRect labels = sl_rect_cut_left(&plot, MIN(extents.label_width + 1, room));
  sl_rect_cut_left(&plot, gap * em);
  sl_rect_cut_right(&plot, MIN(extents.caption_width + gap * em, plot.width / 2));
  sl_axis_draw_below(scene, &extents.axis, plot, TRUE);

  for (guint i = 0; i < count; i++) {
    const Row *row = &g_array_index(bars->rows, Row, i);
    g_autofree char *tooltip = tooltip_of(bars, row);
    SlRect line = sl_rect_cut_top(&area, row_height);
    if (row->is_marked)
      sl_scene_add_rect(scene, line, sl_colour_with_alpha(theme->accent, 0.15));
    sl_scene_add_hit(scene, line, &row->place, tooltip);
    SlRect label = sl_rect_cut_top(&labels, row_height);
    sl_rect_cut_left(&label, MIN(row->depth * em, label.width / 2));
    sl_scene_add_label(
        scene, label, row->label,
        (SlTextStyle){.align = bars->is_tree ? SL_ALIGN_START : SL_ALIGN_END, .is_bold = row->is_marked});
    draw_bar(bars, scene, &extents.axis,
             sl_rect_inset((SlRect){plot.x, line.y, plot.width, row_height}, 0, 0.16 * row_height), row);
  }
  if (count < bars->rows->len) {
    guint n_more = bars->rows->len - count;
    g_autofree char *more = g_strdup_printf(ngettext("%u more", "%u more", n_more), n_more);
    sl_scene_add_label(scene, labels, more, (SlTextStyle){theme->dim_text, .align = SL_ALIGN_END});
  }
}
