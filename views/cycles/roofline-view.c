/* Floating-point operations against memory traffic, under the roofs of the machine. */
#include "analysis/cycles/roofline.h"
#include "core/i18n.h"
#include "table/format.h"
#include "views/charts/caption.h"
#include "views/charts/frame.h"
#include "views/charts/palette.h"
#include "views/charts/plot.h"
#include "views/cycles/cycles.h"

#include <math.h>

enum { MOST_DOTS = 2000, MOST_NAMED = 8 };
static const double giga = 1e9;

static const SlChoice groupings[] = {SL_SPLIT_CHOICES, {NULL}};

static const SlOptionSpec options[] = {
    {"by", N_("Show"), N_("What a row stands for"), SL_OPTION_CHOICE, groupings},
    {"peak-gflops", N_("Peak GFLOP/s"), N_("The most GFLOP/s that one thread can do"), SL_OPTION_TEXT},
    {"peak-bandwidth", N_("Peak GB/s"),
     N_("The most GB/s that memory gives one thread while all are running"), SL_OPTION_TEXT},
    SL_LOOP_OPTION,
    SL_RADIUS_OPTION,
    {NULL},
};

static SlRoofline *measure(const SlRequest *request, GError **error) {
  return sl_roofline_new(request->trace, request->filter,
                         sl_options_get_choice(request->options, "by", groupings), request->options,
                         request->job, error);
}

static SlTable *tabulate(const SlRequest *request, GError **error) {
  static const SlColumn columns[] = {
      {"name", N_("Name"), SL_COLUMN_TEXT},
      {"seconds", N_("Time"), SL_COLUMN_SECONDS},
      {"intensity", N_("FLOP per byte"), SL_COLUMN_REAL},
      {"gflops", N_("GFLOP/s"), SL_COLUMN_REAL},
      {"bandwidth", N_("GB/s"), SL_COLUMN_REAL},
      {"roof", N_("Roof"), SL_COLUMN_TEXT, TRUE},
      {"of_roof", N_("Of the roof"), SL_COLUMN_FRACTION, TRUE},
      {"estimated", N_("Filled in"), SL_COLUMN_FRACTION, TRUE},
  };
  g_autoptr(SlRoofline) roofline = measure(request, error);
  if (!roofline)
    return NULL;
  SlTable *table = sl_table_new(request->trace, columns, G_N_ELEMENTS(columns));
  g_autofree guint *order = sl_count_rows_order(roofline->rows);
  for (const guint *index = order; index < order + roofline->rows->rows->len; index++) {
    const SlCountRow *row = sl_count_row(roofline->rows, *index);
    const SlRooflinePoint *point = &roofline->points[*index];
    g_autofree char *name = sl_count_row_name(roofline->rows, request->trace, *index);
    sl_table_add_row(table, &row->place);
    sl_table_put_text(table, name);
    sl_table_put_ticks(table, (SlTicks)row->ticks);
    sl_table_put_real(table, point->intensity);
    sl_table_put_real(table, point->flop_rate / giga);
    sl_table_put_real(table, point->byte_rate / giga);
    sl_table_put_text(table, point->roof);
    sl_table_put_real(table, point->of_roof);
    sl_table_put_real(table, row->estimated > 0 ? row->estimated : NAN);
  }
  sl_table_add_note(table, _("Rates are those of one thread. Operations are %s, and bytes are %s."),
                    roofline->flop_formula, roofline->byte_formula);
  sl_note_estimates(table, roofline->rows);
  return table;
}

static gboolean has_dot(const SlRooflinePoint *point) {
  return point->intensity > 0 && point->flop_rate > 0;
}

/* In GFLOP/s and GB/s. Where the user gives no peak, the highest rate of the run stands in. */
typedef struct {
  double flops, bytes;
  SlAxis x, y;
} Roofs;

static Roofs find_roofs(const SlRoofline *roofline) {
  Roofs roofs = {0,
                 0,
                 {_("FLOP per byte from memory"), SL_UNIT_PLAIN, INFINITY, 0, TRUE},
                 {_("GFLOP/s per thread"), SL_UNIT_PLAIN, INFINITY, 0, TRUE}};
  for (const SlRooflinePoint *point = roofline->points; point < roofline->points + roofline->rows->rows->len;
       point++) {
    if (!has_dot(point))
      continue;
    roofs.flops = roofs.y.maximum = fmax(roofs.flops, point->flop_rate / giga);
    roofs.bytes = fmax(roofs.bytes, point->byte_rate / giga);
    roofs.x.minimum = fmin(roofs.x.minimum, point->intensity);
    roofs.x.maximum = fmax(roofs.x.maximum, point->intensity);
    roofs.y.minimum = fmin(roofs.y.minimum, point->flop_rate / giga);
  }
  roofs.flops = isnan(roofline->peak_flop_rate) ? roofs.flops : roofline->peak_flop_rate / giga;
  roofs.bytes = isnan(roofline->peak_byte_rate) ? roofs.bytes : roofline->peak_byte_rate / giga;
  roofs.x.minimum = fmin(roofs.x.minimum, roofs.flops / roofs.bytes) / 3;
  roofs.x.maximum = fmax(roofs.x.maximum, roofs.flops / roofs.bytes) * 3;
  roofs.y.minimum = fmin(roofs.y.minimum, roofs.flops) / 3;
  roofs.y.maximum = fmax(roofs.y.maximum, roofs.flops) * 3;
  return roofs;
}

static void add_roof_entry(SlLegend *legend, const SlScene *scene, double peak, double rate,
                           const char *unit) {
  g_autofree char *number = sl_format_real(rate);
  g_autofree char *label = isnan(peak) ? g_strdup_printf(_("Highest in this run: %s %s"), number, unit)
                                       : g_strdup_printf(_("Peak: %s %s"), number, unit);
  sl_legend_add(legend, label, sl_scene_theme(scene)->dim_text, SL_SWATCH_LINE);
}

static void draw_roofs(const SlPlot *plot, const SlRoofline *roofline, const Roofs *roofs) {
  SlColour colour = sl_scene_theme(plot->scene)->dim_text;
  double start = fmax(plot->x.minimum, plot->y.minimum / roofs->bytes);
  SlPoint ridge = {sl_plot_x(plot, roofs->flops / roofs->bytes), sl_plot_y(plot, roofs->flops)};
  sl_scene_add_line(plot->scene, (SlPoint){sl_plot_x(plot, start), sl_plot_y(plot, start * roofs->bytes)},
                    ridge, (SlStroke){colour, 1.5, isnan(roofline->peak_byte_rate) != 0});
  sl_scene_add_line(plot->scene, ridge, (SlPoint){sl_plot_x(plot, plot->x.maximum), ridge.y},
                    (SlStroke){colour, 1.5, isnan(roofline->peak_flop_rate) != 0});
}

static SlColour colour_of(const SlRoofline *roofline, const SlScene *scene, guint row, guint rank) {
  const SlSplit *split = &roofline->rows->split;
  guint32 number = sl_count_row(roofline->rows, row)->number;
  if (split->kind == SL_SPLIT_CLUSTER)
    return sl_palette_category(number + 1 < split->n_rows ? number : SL_NONE);
  return split->kind == SL_SPLIT_ITERATION ? sl_scene_theme(scene)->accent
                                           : sl_palette_category(rank < MOST_NAMED ? rank : SL_NONE);
}

/* Its area grows with its time. */
static void draw_dot(const SlPlot *plot, const SlRoofline *roofline, const SlTrace *trace, guint index,
                     SlColour colour) {
  const SlRooflinePoint *point = &roofline->points[index];
  const SlCountRow *row = sl_count_row(roofline->rows, index);
  SlPoint at = {sl_plot_x(plot, point->intensity), sl_plot_y(plot, point->flop_rate / giga)};
  double radius = sl_scene_em(plot->scene) * fmax(0.25, sqrt(row->cycles / roofline->rows->cycles));
  g_autofree char *name = sl_count_row_name(roofline->rows, trace, index),
                  *rate = sl_format_real(point->flop_rate / giga),
                  *intensity = sl_format_real(point->intensity),
                  *tooltip = g_strdup_printf(_("%s\n%s GFLOP/s at %s FLOP per byte"), name, rate, intensity);
  sl_scene_add_dot(plot->scene, at, radius, colour);
  sl_scene_add_hit(plot->scene, sl_rect_inset((SlRect){at.x, at.y}, -radius, -radius), &row->place, tooltip);
}

static gboolean draw(const SlRequest *request, SlScene *scene, GError **error) {
  g_autoptr(SlRoofline) roofline = measure(request, error);
  if (!roofline)
    return FALSE;
  g_autofree guint *order = sl_count_rows_order(roofline->rows);
  guint n_dots = 0;
  for (guint i = 0; i < roofline->rows->rows->len; i++)
    if (has_dot(&roofline->points[order[i]]))
      order[n_dots++] = order[i];
  g_autoptr(SlLegend) legend = sl_legend_new();
  for (guint i = 0; roofline->rows->split.kind != SL_SPLIT_ITERATION && i < MIN(n_dots, MOST_NAMED); i++) {
    g_autofree char *name = sl_count_row_name(roofline->rows, request->trace, order[i]);
    sl_legend_add_entry(legend, &(SlLegendEntry){name, colour_of(roofline, scene, order[i], i), SL_SWATCH_DOT,
                                                 &sl_count_row(roofline->rows, order[i])->place});
  }
  Roofs roofs = find_roofs(roofline);
  if (n_dots > 0) {
    add_roof_entry(legend, scene, roofline->peak_byte_rate, roofs.bytes, "GB/s");
    add_roof_entry(legend, scene, roofline->peak_flop_rate, roofs.flops, "GFLOP/s");
  }
  g_autofree char *caption = sl_caption_of(request->trace, request->filter);
  SlRect area = sl_frame_draw(scene, _("Roofline"), caption, legend);
  if (n_dots == 0) {
    sl_frame_add_message(scene, area,
                         _("Nothing here has both floating-point operations and memory traffic."));
    return TRUE;
  }
  if (n_dots > MOST_DOTS)
    sl_frame_add_note(scene, &area, _("Only the first 2,000 rows of the table are drawn."));
  if (sl_frame_is_low(scene))
    roofs.y.title = "GFLOP/s";
  SlPlot plot = sl_plot_begin(scene, area, roofs.x, roofs.y);
  draw_roofs(&plot, roofline, &roofs);
  for (guint i = 0; i < MIN(n_dots, MOST_DOTS); i++)
    draw_dot(&plot, roofline, request->trace, order[i], colour_of(roofline, scene, order[i], i));
  return TRUE;
}

const SlView sl_roofline_view = {
    .name = "roofline",
    .title = N_("Roofline"),
    .summary = N_("Floating-point operations per second against operations per byte"),
    .options = options,
    .tabulate = tabulate,
    .draw = draw,
};
