#include "core/i18n.h"
#include "table/format.h"
#include "views/charts/palette.h"
#include "views/charts/plot.h"
#include "views/timeline/parts.h"
#include "views/timeline/screen.h"

/* In pixels: however far one zooms in, the visible range can be seen and grabbed. */
static const double narrowest_range = 4;

typedef struct {
  SlTrace *trace;
  const SlActivityShares *shares;
} Subject;

static gboolean probe(gconstpointer data, SlPoint at, SlHit *hit) {
  const Subject *subject = data;
  SlGrid grid = subject->shares->grid;
  guint bin = (guint)MIN((at.x - hit->area.x) / hit->area.width * grid.n_columns, grid.n_columns - 1);
  SlRange range = sl_grid_column(grid, bin);
  g_autofree char *time = sl_format_time(subject->trace, range.from, sl_range_length(range));
  GString *text = g_string_new(NULL);
  g_string_printf(text, _("All threads at %s"), time);
  for (SlActivity activity = 0; activity < SL_N_ACTIVITIES; activity++) {
    g_autofree char *share = sl_format_percent(subject->shares->shares[activity][bin]);
    if (subject->shares->shares[activity][bin] > 0)
      g_string_append_printf(text, "\n%s: %s", sl_activity_title(activity), share);
  }
  hit->tooltip = g_string_free(text, FALSE);
  return TRUE;
}

static void free_subject(gpointer subject) {
  sl_trace_unref(((Subject *)subject)->trace);
  g_free(subject);
}

static void draw_shares(const SlTrace *trace, const SlActivityShares *shares, SlScene *scene, SlRect area) {
  guint n_bins = shares->grid.n_columns;
  double edges[SL_SHARE_BINS + 1];
  SlSeries series[SL_N_ACTIVITIES];
  guint n_series = 0;
  for (guint bin = 0; bin <= n_bins; bin++)
    edges[bin] = bin;
  for (SlActivity activity = 0; activity < SL_N_ACTIVITIES; activity++) {
    double sum = 0;
    for (guint bin = 0; bin < n_bins; bin++)
      sum += shares->shares[activity][bin];
    if (sum > 0)
      series[n_series++] = (SlSeries){shares->shares[activity], sl_palette_activity(scene, activity)};
  }
  SlPlot plot = {scene, area, {.maximum = n_bins}, {.maximum = 1}};
  sl_plot_add_stack(&plot, edges, n_bins, series, n_series);
  Subject subject = {sl_trace_ref(trace), shares};
  sl_scene_add_probe(scene, area, probe, g_memdup2(&subject, sizeof subject), free_subject);
}

static SlRect stretch_of(const SlTrace *trace, SlRect strip, SlRange range) {
  double scale = strip.width / (double)MAX(sl_range_length(trace->span), 1);
  SlRect stretch = {strip.x + (double)(range.from - trace->span.from) * scale, strip.y,
                    (double)sl_range_length(range) * scale, strip.height};
  return sl_rect_inset(stretch, MIN((stretch.width - narrowest_range) / 2, 0), 0);
}

void sl_overview_draw(const SlTrace *trace, const SlActivityShares *shares, SlRange visible,
                      const SlTimeOverlay *overlay, SlScene *scene) {
  const SlTheme *theme = sl_scene_theme(scene);
  SlRect area = sl_scene_bounds(scene);
  SlRect foot = sl_rect_cut_bottom(&area, 3);
  sl_scene_add_rect(scene, area, theme->band);
  if (shares)
    draw_shares(trace, shares, scene, area);
  else if (trace->is_preview)
    sl_scene_add_label(scene, area, _("The overview follows once the whole trace is read."),
                       (SlTextStyle){theme->dim_text, .align = SL_ALIGN_CENTRE});
  for (guint i = 0; i < overlay->n_marks; i++)
    sl_scene_add_rect(scene, stretch_of(trace, foot, overlay->marks[i].range), sl_palette_category(1));
  if (sl_range_length(overlay->selected) > 0)
    sl_scene_add_rect(scene, stretch_of(trace, foot, overlay->selected), theme->accent);
  if (sl_range_length(visible) >= sl_range_length(trace->span))
    return;
  SlRect window = stretch_of(trace, area, visible);
  SlColour veil = sl_colour_with_alpha(theme->background, 0.55);
  sl_scene_add_rect(scene, sl_rect_cut_left(&area, window.x - area.x), veil);
  sl_scene_add_rect(scene, sl_rect_cut_right(&area, sl_rect_right(area) - sl_rect_right(window)), veil);
  sl_scene_add_outline(scene, sl_rect_inset(window, 0, 1), (SlStroke){theme->text, 2});
}
