/* The CPI stack as stacked bars, or over the iterations as stacked columns. */
#include "core/i18n.h"
#include "table/format.h"
#include "views/charts/bars.h"
#include "views/charts/caption.h"
#include "views/charts/frame.h"
#include "views/charts/palette.h"
#include "views/charts/plot.h"
#include "views/cycles/cycles.h"

#include <math.h>

/* The legend has one line there. */
enum { LEVELS_IN_A_STRIP = 2 };

typedef enum { IN_CPI, IN_CYCLES, IN_SHARES } Measure;

const SlChoice sl_cpi_measures[] = {
    {"cpi", N_("Per instruction")}, {"cycles", N_("Cycles")}, {"share", N_("Shares")}, {NULL}};

/* One colour of the figure. */
typedef struct {
  char *label;
  SlColour colour;
  double *values; /* For each row. */
} Band;

typedef struct {
  const SlCpiStack *stack;
  const SlTrace *trace;
  SlScene *scene;
  Measure measure;
  guint levels;
  GArray *bands;
} Figure;

static void clear_band(gpointer band) {
  g_free(((Band *)band)->label);
  g_free(((Band *)band)->values);
}

static double value_of(const Figure *figure, guint row, guint32 part) {
  SlStackAmount amount = sl_stack_amount(figure->stack, figure->trace, row, part);
  return (double[]){amount.cpi, amount.cycles, amount.share}[figure->measure];
}

/* A cause has the same hue in every model. Memory is what most users look for, so it has one of its own. */
static guint32 hue_of(const SlCpiStack *stack, guint32 index) {
  static const char *const kinds[] = {"frontend", "backend", "useful", "memory", "", "speculation"};
  enum { FURTHER_HUES = 3 };
  const SlStackPart *part = sl_stack_part(stack, index);
  for (guint32 i = 0; i < G_N_ELEMENTS(kinds); i++)
    if (g_strcmp0(part->kind, kinds[i]) == 0)
      return i;
  if (part->parent != SL_NONE)
    return hue_of(stack, part->parent);
  guint32 n_before = 0;
  for (guint32 i = 0; i < index; i++)
    n_before += sl_stack_part(stack, i)->parent == SL_NONE && hue_of(stack, i) >= G_N_ELEMENTS(kinds);
  return part->is_rest ? SL_NONE : G_N_ELEMENTS(kinds) + n_before % FURTHER_HUES;
}

static gboolean has_measured_parts(const SlCpiStack *stack, guint32 parent) {
  for (guint i = parent + 1; i < stack->parts->len; i++)
    if (sl_stack_part(stack, i)->parent == parent && sl_stack_part(stack, i)->is_rest)
      return TRUE;
  return FALSE;
}

static void add_band(Figure *figure, guint32 index) {
  const SlStackPart *part = sl_stack_part(figure->stack, index);
  guint n_rows = figure->stack->rows->rows->len;
  g_autofree double *values = g_new(double, n_rows);
  gboolean is_seen = FALSE;
  for (guint row = 0; row < n_rows; row++)
    is_seen |= (values[row] = value_of(figure, row, index)) > 0;
  if (!is_seen)
    return;
  Band band = {
      part->is_rest && part->parent != SL_NONE
          ? g_strdup_printf(_("%s, not explained further"), sl_stack_part(figure->stack, part->parent)->title)
          : g_strdup(part->title),
      sl_palette_category(hue_of(figure->stack, index)), g_steal_pointer(&values)};
  g_array_append_val(figure->bands, band);
}

/* Neighbours of one hue go from light to dark. */
static void shade_bands(GArray *bands) {
  Band *all = (Band *)bands->data;
  for (guint first = 0, end = 0; first < bands->len; first = end) {
    SlColour hue = all[first].colour;
    while (end < bands->len && all[end].colour == hue)
      end++;
    double step = MIN(0.4, 1.2 / (end - first));
    for (guint i = first; i < end; i++) {
      double shade = step * (i - first - (end - first - 1) / 2.0);
      all[i].colour = sl_colour_mix(hue, shade < 0 ? SL_RGB(0xffffff) : SL_RGB(0x000000), fabs(shade));
    }
  }
}

static void add_bands(Figure *figure) {
  for (guint i = 0; i < figure->stack->parts->len; i++) {
    guint depth = sl_stack_part(figure->stack, i)->depth;
    if (depth + 1 == figure->levels || (depth < figure->levels && !has_measured_parts(figure->stack, i)))
      add_band(figure, i);
  }
  shade_bands(figure->bands);
}

static SlAxis axis_of(Measure measure) {
  return (SlAxis[]){{_("Cycles per instruction"), SL_UNIT_PLAIN},
                    {_("Cycles"), SL_UNIT_COUNT},
                    {_("Share of the cycles"), SL_UNIT_FRACTION}}[measure];
}

static char *caption_of(const Figure *figure, guint row) {
  const SlCountRows *rows = figure->stack->rows;
  g_autofree char *cpi = sl_format_real(sl_stack_amount(figure->stack, figure->trace, row, SL_NONE).cpi),
                  *share = sl_format_percent(sl_count_row(rows, row)->cycles / rows->cycles);
  return g_strdup_printf(_("CPI %s · %s of all cycles"), cpi, share);
}

static void draw_bars(const Figure *figure, SlRect area) {
  const SlCountRows *rows = figure->stack->rows;
  SlAxis axis = axis_of(figure->measure);
  g_autoptr(SlBars) bars = sl_bars_new(axis.title, axis.unit);
  g_autofree guint *order = sl_count_rows_order(rows);
  for (const guint *row = order; row < order + rows->rows->len; row++) {
    g_autofree char *name = sl_count_row_name(rows, figure->trace, *row), *caption = caption_of(figure, *row);
    sl_bars_add_row(bars, name, &sl_count_row(rows, *row)->place, NULL);
    for (const Band *band = (Band *)figure->bands->data;
         band < (Band *)figure->bands->data + figure->bands->len; band++)
      sl_bars_add_part(bars, band->label, band->values[*row], band->colour, FALSE);
    sl_bars_set_caption(bars, caption);
  }
  sl_bars_draw(bars, figure->scene, area);
}

/* One for each pixel at most. */
static void add_iteration_hits(const Figure *figure, const SlPlot *plot, const double *edges) {
  const SlCountRows *rows = figure->stack->rows;
  for (guint row = 0, stride = rows->rows->len / (guint)MAX(plot->area.width, 1) + 1; row < rows->rows->len;
       row += stride) {
    g_autofree char *name = sl_count_row_name(rows, figure->trace, row), *caption = caption_of(figure, row),
                    *tooltip = g_strjoin("\n", name, caption, NULL);
    double from = sl_plot_x(plot, edges[row]),
           to = sl_plot_x(plot, edges[MIN(row + stride, rows->rows->len)]);
    sl_scene_add_hit(figure->scene, (SlRect){from, plot->area.y, to - from, plot->area.height},
                     &sl_count_row(rows, row)->place, tooltip);
  }
}

static void draw_columns(const Figure *figure, SlRect area) {
  const SlCountRows *rows = figure->stack->rows;
  guint n_rows = rows->rows->len;
  g_autofree double *edges = g_new(double, n_rows + 1);
  SlAxis y = axis_of(figure->measure);
  for (guint row = 0; row < n_rows; row++) {
    edges[row] = sl_count_row(rows, row)->number - 0.5;
    edges[row + 1] = edges[row] + 1;
    y.maximum = fmax(y.maximum, value_of(figure, row, SL_NONE));
  }
  g_autofree SlSeries *series = g_new(SlSeries, figure->bands->len);
  for (guint i = 0; i < figure->bands->len; i++)
    series[i] = (SlSeries){g_array_index(figure->bands, Band, i).values,
                           g_array_index(figure->bands, Band, i).colour};
  SlPlot plot =
      sl_plot_begin(figure->scene, area, (SlAxis){_("Iteration"), SL_UNIT_INDEX, edges[0], edges[n_rows]},
                    sl_axis_rounded(y));
  sl_plot_add_stack(&plot, edges, n_rows, series, figure->bands->len);
  add_iteration_hits(figure, &plot, edges);
}

static gboolean has_instructions(const SlCpiStack *stack) {
  for (guint row = 0; row < stack->rows->rows->len; row++)
    if (stack->instructions[row] > 0)
      return TRUE;
  return FALSE;
}

void sl_cpi_stack_figure(const SlCpiStack *stack, const SlRequest *request, SlScene *scene) {
  g_autoptr(GArray) bands = g_array_new(FALSE, FALSE, sizeof(Band));
  g_array_set_clear_func(bands, clear_band);
  Measure measure = sl_options_get_choice(request->options, "measure", sl_cpi_measures);
  Figure figure = {stack,
                   request->trace,
                   scene,
                   measure == IN_CPI && !has_instructions(stack) ? IN_CYCLES : measure,
                   (guint)sl_options_get_integer(request->options, "levels",
                                                 sl_frame_is_low(scene) ? LEVELS_IN_A_STRIP : G_MAXINT),
                   bands};
  add_bands(&figure);
  g_autoptr(SlLegend) legend = sl_legend_new();
  for (guint i = 0; i < bands->len; i++)
    sl_legend_add(legend, g_array_index(bands, Band, i).label, g_array_index(bands, Band, i).colour,
                  SL_SWATCH_BOX);
  g_autofree char *scope = sl_caption_of(request->trace, request->filter),
                  *caption = g_strjoin(" · ", scope, stack->fit->model.title, NULL);
  SlRect area = sl_frame_draw(scene, _("CPI stack"), caption, legend);
  (stack->rows->split.kind == SL_SPLIT_ITERATION ? draw_columns : draw_bars)(&figure, area);
}
