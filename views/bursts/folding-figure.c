/* The code of the folded instance as a stack, above a panel for each counter. */
#include "analysis/clustering/labels.h"
#include "analysis/counters/steps.h"
#include "core/i18n.h"
#include "table/format.h"
#include "views/bursts/folding-view.h"
#include "views/charts/caption.h"
#include "views/charts/frame.h"
#include "views/charts/palette.h"
#include "views/charts/plot.h"

#include <math.h>

enum { MOST_REGIONS = 10, OTHER = MOST_REGIONS, N_SERIES };

typedef struct {
  const SlTrace *trace;
  const SlFolding *folding;
  SlScene *scene;
  SlAxis time;
  double left; /* The room for the y axes. */
  SlSeries series[N_SERIES];
  const char *names[N_SERIES];
} Figure;

static double edge_of(const Figure *figure, guint step) {
  return figure->time.maximum * step / figure->folding->n_steps;
}

/* Regions of one activity may share a shade in the timeline; side by side in a stack they must not. */
static SlColour colour_of(const Figure *figure, guint32 region, guint rank) {
  SlColour colour = region == SL_NONE ? sl_palette_activity(figure->scene, SL_ACTIVITY_USER)
                                      : sl_palette_region(figure->scene, figure->trace, region);
  for (guint i = 0; i < N_SERIES; i++)
    if (figure->series[i].colour == colour)
      return sl_colour_mix(colour, SL_RGB(0xffffff), 0.3 + 0.04 * rank);
  return colour;
}

/* Fills in the series, and returns the values that they point into. */
static double *stack_code(Figure *figure) {
  const GArray *array = figure->folding->code;
  const SlFoldedCode *code = (const SlFoldedCode *)array->data;
  guint32 n_regions = figure->trace->definitions->regions->len;
  gsize n_steps = figure->folding->n_steps;
  g_autofree double *weights = g_new0(double, n_regions + 1);
  for (guint i = 0; i < array->len; i++)
    weights[MIN(code[i].region, n_regions)] += code[i].share;
  g_autofree guint32 *ranks = sl_number_by_weight(weights, n_regions + 1);
  double *values = g_new0(double, N_SERIES *n_steps);
  for (guint i = 0; i < array->len; i++) {
    guint rank = MIN(ranks[MIN(code[i].region, n_regions)], OTHER);
    values[rank * n_steps + code[i].step] += code[i].share;
    if (!figure->names[rank]) {
      figure->names[rank] = rank == OTHER ? _("Other") : sl_folded_region_name(figure->trace, code[i].region);
      figure->series[rank].colour =
          rank == OTHER ? sl_palette_muted(figure->scene) : colour_of(figure, code[i].region, rank);
    }
  }
  for (gsize rank = 0; rank < N_SERIES; rank++)
    figure->series[rank].values = values + rank * n_steps;
  return values;
}

static SlPlot begin_panel(const Figure *figure, SlRect area, const char *heading, SlAxis y) {
  sl_frame_add_heading(figure->scene, &area, heading);
  sl_rect_cut_left(&area, figure->left);
  SlPlot plot = {figure->scene, sl_rect_inset(area, 0, 0.4 * sl_scene_em(figure->scene)), figure->time, y};
  sl_axis_draw_left(figure->scene, &y, plot.area, TRUE);
  return plot;
}

static void describe_steps(const Figure *figure, const SlPlot *plot) {
  for (guint step = 0; step < figure->folding->n_steps; step++) {
    g_autofree char *from = sl_format_seconds(edge_of(figure, step)),
                    *to = sl_format_seconds(edge_of(figure, step + 1));
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, _("%s to %s"), from, to);
    for (guint rank = 0; rank < N_SERIES; rank++) {
      g_autofree char *share = sl_format_percent(figure->series[rank].values[step]);
      if (figure->series[rank].values[step] > 0)
        g_string_append_printf(text, "\n%s: %s", figure->names[rank], share);
    }
    SlRect box = {sl_plot_x(plot, edge_of(figure, step)), plot->area.y,
                  plot->area.width / figure->folding->n_steps, plot->area.height};
    sl_scene_add_hit(figure->scene, box, NULL, text->str);
  }
}

static SlPlot draw_code(const Figure *figure, SlRect area) {
  guint n_steps = figure->folding->n_steps;
  SlPlot plot = begin_panel(figure, area,
                            figure->folding->n_samples > 0 ? _("Code, from the samples")
                                                           : _("Code, from the recorded calls"),
                            (SlAxis){_("Share"), SL_UNIT_FRACTION, 0, 1});
  g_autofree double *edges = g_new(double, n_steps + 1);
  for (guint step = 0; step <= n_steps; step++)
    edges[step] = edge_of(figure, step);
  sl_plot_add_stack(&plot, edges, n_steps, figure->series, N_SERIES);
  describe_steps(figure, &plot);
  return plot;
}

static SlAxis axis_of(const Figure *figure, const SlFoldedCounter *folded) {
  SlAxis y = {folded->is_level ? _("Level") : _("Per second")};
  for (guint step = 0; step < figure->folding->n_steps; step++) {
    y.minimum = fmin(y.minimum, folded->values[step]);
    y.maximum = fmax(y.maximum, folded->values[step]);
  }
  return sl_axis_rounded(y);
}

static SlPlot draw_counter(const Figure *figure, const SlFoldedCounter *folded, SlRect area) {
  gsize n_steps = figure->folding->n_steps;
  SlPlot plot = begin_panel(figure, area, sl_trace_counter(figure->trace, folded->counter)->name,
                            axis_of(figure, folded));
  g_autofree SlPoint *points = g_new(SlPoint, 2 * n_steps);
  for (guint i = 0; i < 2 * n_steps; i++)
    points[i] = (SlPoint){edge_of(figure, (i + 1) / 2), folded->values[i / 2]};
  sl_plot_add_line(&plot, points, 2 * n_steps, (SlStroke){sl_scene_theme(figure->scene)->accent, 1.6});
  return plot;
}

static const SlFoldedCounter *counter_at(const Figure *figure, guint index) {
  return &g_array_index(figure->folding->counters, SlFoldedCounter, index);
}

/* The panels lie above each other, or side by side in a low figure. */
static void draw_panels(Figure *figure, SlRect area) {
  const GArray *counters = figure->folding->counters;
  double em = sl_scene_em(figure->scene);
  gboolean is_low = area.height < 20 * em;
  guint shown = (guint)CLAMP((is_low ? area.width / (30 * em) : area.height / (9 * em)) - 1, 1, 8);
  if (shown < counters->len) {
    g_autofree char *note =
        g_strdup_printf(_("Counters not shown: %u. Name one to see it."), counters->len - shown);
    sl_frame_add_note(figure->scene, &area, note);
  }
  shown = MIN(shown, counters->len);
  sl_rect_cut_bottom(&area, sl_axis_height(figure->scene, &figure->time));
  double height = is_low ? area.height : area.height / (shown + 1), width = area.width / (shown + 1);
  figure->left = 4 * em;
  for (guint i = 0; i < shown; i++) {
    SlAxis y = axis_of(figure, counter_at(figure, i));
    figure->left = fmax(figure->left, sl_axis_width(figure->scene, &y, height - 2.5 * em));
  }
  for (guint i = 0; i <= shown; i++) {
    SlRect panel = is_low ? sl_rect_cut_left(&area, width) : sl_rect_cut_top(&area, height);
    sl_rect_cut_right(&panel, em);
    SlPlot plot = i == 0 ? draw_code(figure, panel) : draw_counter(figure, counter_at(figure, i - 1), panel);
    if (is_low || i == shown)
      sl_axis_draw_below(figure->scene, &figure->time, plot.area, FALSE);
  }
}

/* The legend cuts long names at their end, which is where those of one class differ. */
static const char *without_scope(const char *name) {
  enum { LONGEST = 28 };
  const char *last = g_strrstr_len(name, (gssize)strcspn(name, "<("), "::");
  return last && strlen(name) > LONGEST ? last + 2 : name;
}

gboolean sl_folding_draw(const SlRequest *request, SlScene *scene, GError **error) {
  g_autoptr(SlFolding) folding = sl_request_folding(request, error);
  if (!folding)
    return FALSE;
  Figure figure = {request->trace,
                   folding,
                   scene,
                   {_("Time in the mean instance"), SL_UNIT_SECONDS, 0,
                    folding->instances->mean_ticks * sl_trace_seconds(request->trace, 1)}};
  g_autofree double *values = stack_code(&figure);
  g_autoptr(SlLegend) legend = sl_legend_new();
  for (guint rank = 0; rank < N_SERIES && figure.names[rank]; rank++)
    sl_legend_add(legend, without_scope(figure.names[rank]), figure.series[rank].colour, SL_SWATCH_BOX);
  g_autofree char *title = g_strdup_printf(_("Folding of %s"), folding->instances->title);
  g_autofree char *caption = sl_caption_of(request->trace, request->filter);
  SlRect area = sl_frame_draw(scene, title, caption, legend);
  g_auto(GStrv) notes = sl_folding_notes(request->trace, folding);
  for (guint i = g_strv_length(notes); area.height >= 16 * sl_scene_em(scene) && i-- > 0;)
    sl_frame_add_note(scene, &area, notes[i]);
  draw_panels(&figure, area);
  return TRUE;
}
