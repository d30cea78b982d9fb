#include "core/i18n.h"
#include "table/format.h"
#include "views/charts/frame.h"
#include "views/charts/palette.h"
#include "views/charts/plot.h"
#include "views/efficiency/efficiency-view.h"

#include <math.h>

/* In lines of text. */
static const double row_height = 2.1, least_row_height = 1.25, tree_gap = 0.3;

static guint depth_of(SlFactor factor) {
  guint depth = 0;
  while ((factor = sl_factor_info(factor)->parent) != SL_N_FACTORS)
    depth++;
  return depth;
}

/* The GPUs come first where there are any: they are what such a run pays for. */
static SlFactor nth_factor(const SlEfficiency *efficiency, guint nth) {
  return (nth + (efficiency->has_gpus ? SL_FACTOR_GPU_PARALLEL : 0)) % SL_N_FACTORS;
}

/* In brief, the further trees of a hybrid run show only their roots. */
static gboolean is_drawn(const SlEfficiency *efficiency, SlFactor factor, gboolean is_brief) {
  gboolean is_first =
      efficiency->has_gpus ? factor >= SL_FACTOR_GPU_PARALLEL : factor < SL_FACTOR_MPI_PARALLEL;
  return sl_factor_applies(efficiency, factor) && (!is_brief || is_first || depth_of(factor) == 0);
}

static double count_rows(const SlEfficiency *efficiency, gboolean is_brief) {
  double rows = 0;
  for (SlFactor factor = 0; factor < SL_N_FACTORS; factor++)
    if (is_drawn(efficiency, factor, is_brief))
      rows += 1 + (depth_of(factor) == 0 ? tree_gap : 0);
  return rows;
}

double sl_efficiency_tree_height(const SlScene *scene, const SlEfficiency *efficiency) {
  return count_rows(efficiency, FALSE) * row_height * sl_scene_em(scene);
}

/* POP counts 80 % and more as good. */
static void draw_gauge(SlScene *scene, SlRect box, double value) {
  const SlTheme *theme = sl_scene_theme(scene);
  box = sl_rect_inset(box, 0, box.height * 0.2);
  sl_scene_add_rect(scene, box, theme->band);
  if (isnan(value))
    return;
  SlColour colour = value >= 0.8 ? SL_RGB(0x2a9d8f) : SL_RGB(0xd1495b);
  sl_scene_add_rect(scene, (SlRect){box.x, box.y, box.width * MIN(value, 1), box.height}, colour);
  double mark = box.x + 0.8 * box.width;
  sl_scene_add_line(scene, (SlPoint){mark, box.y}, (SlPoint){mark, sl_rect_bottom(box)},
                    (SlStroke){theme->background});
}

static double widest_sentence(const SlTrace *trace, const SlEfficiency *efficiency, const SlScene *scene) {
  double widest = 0;
  for (SlFactor factor = 0; factor < SL_N_FACTORS; factor++) {
    g_autofree char *sentence =
        sl_factor_applies(efficiency, factor) ? sl_factor_sentence(trace, efficiency, factor) : NULL;
    widest = MAX(widest, sentence ? sl_scene_text_width(scene, sentence, (SlTextStyle){0}) : 0);
  }
  return widest;
}

/* One that is too long gets two lines of smaller print, if the row is high enough. */
static void draw_sentence(SlScene *scene, SlRect box, const char *sentence) {
  SlTextStyle style = {sl_scene_theme(scene)->dim_text}, small = {style.colour, 0.77};
  double height = sl_scene_paragraph_height(scene, sentence, small, box.width, 2);
  if (sl_scene_text_width(scene, sentence, style) <= box.width || height > box.height)
    sl_scene_add_label(scene, box, sentence, style);
  else
    sl_scene_add_paragraph(scene, sl_rect_inset(box, 0, (box.height - height) / 2), sentence, small);
}

static void draw_row(const SlTrace *trace, const SlEfficiency *efficiency, SlFactor factor, SlScene *scene,
                     SlRect row, double sentence_width) {
  double em = sl_scene_em(scene);
  SlTextStyle style = {.is_bold = depth_of(factor) == 0};
  const char *title = _(sl_factor_info(factor)->title);
  g_autofree char *sentence = sl_factor_sentence(trace, efficiency, factor),
                  *value = sl_format_percent(efficiency->factors[factor]);
  g_autofree char *tooltip = g_strdup_printf("%s: %s\n%s", title, value, sentence);
  sl_scene_add_hit(scene, row, NULL, tooltip);

  SlRect name = sl_rect_cut_left(&row, 11.5 * em);
  sl_rect_cut_left(&name, depth_of(factor) * 1.4 * em);
  sl_scene_add_label(scene, name, title, style);
  style.align = SL_ALIGN_END;
  sl_scene_add_label(scene, sl_rect_cut_left(&row, 4.5 * em), value, style);
  sl_rect_cut_left(&row, 0.7 * em);
  gboolean has_sentence = row.width > 32 * em;
  draw_gauge(
      scene,
      sl_rect_cut_left(&row, has_sentence ? MAX(row.width - sentence_width - 1.1 * em, 6 * em) : row.width),
      efficiency->factors[factor]);
  sl_rect_cut_left(&row, em);
  if (has_sentence)
    draw_sentence(scene, row, sentence);
}

void sl_efficiency_draw_tree(const SlTrace *trace, const SlEfficiency *efficiency, SlScene *scene,
                             SlRect area) {
  double em = sl_scene_em(scene);
  gboolean is_brief = (efficiency->has_threads || efficiency->has_gpus) &&
                      area.height < count_rows(efficiency, FALSE) * least_row_height * em;
  if (is_brief)
    sl_frame_add_note(scene, &area,
                      _("The table, or a taller figure, also has the branches of the further trees."));
  double height = MIN(area.height / count_rows(efficiency, is_brief), row_height * em);
  double middles[SL_N_FACTORS], sentence_width = widest_sentence(trace, efficiency, scene);
  for (guint nth = 0; nth < SL_N_FACTORS; nth++) {
    SlFactor factor = nth_factor(efficiency, nth);
    if (!is_drawn(efficiency, factor, is_brief))
      continue;
    guint depth = depth_of(factor);
    if (depth == 0 && nth > 0)
      sl_rect_cut_top(&area, tree_gap * height);
    SlRect row = sl_rect_cut_top(&area, height);
    middles[factor] = row.y + height / 2;
    if (depth > 0) {
      double x = row.x + (depth - 1) * 1.4 * em + 0.4 * em;
      const SlPoint branch[] = {{x, middles[sl_factor_info(factor)->parent] + 0.65 * em},
                                {x, middles[factor]},
                                {x + 0.7 * em, middles[factor]}};
      sl_scene_add_polyline(scene, branch, G_N_ELEMENTS(branch), (SlStroke){sl_scene_theme(scene)->axis});
    }
    draw_row(trace, efficiency, factor, scene, row, sentence_width);
  }
}

static const SlFactor lines[] = {SL_FACTOR_PARALLEL, SL_FACTOR_LOAD_BALANCE, SL_FACTOR_SERIALISATION,
                                 SL_FACTOR_TRANSFER, SL_FACTOR_GPU_PARALLEL};

static gsize count_lines(const SlEfficiency *step) {
  return G_N_ELEMENTS(lines) - !step->has_gpus;
}

static void add_step_hit(const SlTrace *trace, const SlEfficiency *step, const SlPlot *plot) {
  double from = sl_trace_moment(trace, step->range.from), to = sl_trace_moment(trace, step->range.to);
  g_autofree char *start = sl_format_moment(from, to - from), *end = sl_format_moment(to, to - from);
  g_autoptr(GString) tooltip = g_string_new(NULL);
  g_string_printf(tooltip, _("%s to %s"), start, end);
  for (gsize i = 0; i < count_lines(step); i++) {
    g_autofree char *value = sl_format_percent(step->factors[lines[i]]);
    g_string_append_printf(tooltip, "\n%s: %s", _(sl_factor_info(lines[i])->title), value);
  }
  SlPlace place = sl_place_of_range(step->range);
  SlRect area = {sl_plot_x(plot, from), plot->area.y, sl_plot_x(plot, to) - sl_plot_x(plot, from),
                 plot->area.height};
  sl_scene_add_hit(plot->scene, area, &place, tooltip->str);
}

void sl_efficiency_draw_steps(const SlTrace *trace, const SlEfficiency *steps, guint n_steps, SlScene *scene,
                              SlRect area) {
  g_autoptr(SlLegend) legend = sl_legend_new();
  SlColour colours[G_N_ELEMENTS(lines)];
  for (gsize i = 0; i < count_lines(steps); i++) {
    colours[i] = i == 0 ? sl_scene_theme(scene)->text : sl_palette_category(i - 1);
    sl_legend_add(legend, _(sl_factor_info(lines[i])->title), colours[i], SL_SWATCH_LINE);
  }
  sl_legend_draw(legend, scene, sl_rect_cut_bottom(&area, sl_legend_height(legend, scene, area.width, 2)));
  SlAxis x = {_("Time"), SL_UNIT_SECONDS, sl_trace_moment(trace, steps[0].range.from),
              sl_trace_moment(trace, steps[n_steps - 1].range.to)};
  SlPlot plot = sl_plot_begin(scene, area, x, (SlAxis){_("Efficiency"), SL_UNIT_FRACTION, 0, 1.04});

  g_autofree SlPoint *points = g_new(SlPoint, 2 * (gsize)n_steps);
  for (gsize line = count_lines(steps); line-- > 0;) {
    for (gsize i = 0; i < n_steps; i++) {
      points[2 * i] = (SlPoint){sl_trace_moment(trace, steps[i].range.from), steps[i].factors[lines[line]]};
      points[2 * i + 1] = (SlPoint){sl_trace_moment(trace, steps[i].range.to), steps[i].factors[lines[line]]};
    }
    sl_plot_add_line(&plot, points, 2 * (gsize)n_steps, (SlStroke){colours[line], line == 0 ? 2 : 1.3});
  }
  for (guint i = 0; i < n_steps; i++)
    add_step_hit(trace, &steps[i], &plot);
}
