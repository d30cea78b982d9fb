#include "core/i18n.h"
#include "table/format.h"
#include "views/charts/bars.h"
#include "views/charts/caption.h"
#include "views/charts/palette.h"
#include "views/iterations/panels.h"
#include "views/waits/wording.h"

static void add_cluster_legend(const SlReport *report, SlLegend *legend) {
  for (guint32 id = 0; id < report->iterations->n_clusters; id++) {
    g_autofree char *label = sl_cluster_label(report->iterations, id);
    SlPlace place = sl_place_of_cluster(id);
    if (report->excerpt->totals[id].n_members > 0)
      sl_legend_add_entry(legend, &(SlLegendEntry){label, sl_palette_category(id), SL_SWATCH_BOX, &place});
  }
}

/* FALSE, after saying so, if no iteration passes the filter. */
static gboolean draw_frame(const SlReport *report, SlScene *scene, const char *title, const SlLegend *legend,
                           const SlAnomalies *anomalies, SlRect *area) {
  g_autofree char *caption = sl_caption_of(report->trace, report->request->filter);
  *area = sl_frame_draw(scene, title, caption, legend);
  g_autofree char *limit = sl_report_limit_note(report),
                  *odd = anomalies ? sl_report_anomaly_note(anomalies) : NULL;
  if (limit)
    sl_frame_add_note(scene, area, limit);
  g_autofree char *period = sl_report_period_note(report);
  if (period && area->height >= 14 * sl_scene_em(scene))
    sl_frame_add_note(scene, area, period);
  if (odd && area->height >= 14 * sl_scene_em(scene))
    sl_frame_add_note(scene, area, odd);
  if (report->excerpt->processes->len == 0)
    sl_frame_add_message(scene, *area, _("No iteration starts in the selection."));
  return report->excerpt->processes->len > 0;
}

static void draw_keyed_steps(const SlReport *report, const SlAnomalies *anomalies, SlScene *scene,
                             SlRect area, const SlPlot *map) {
  g_autoptr(SlLegend) legend = sl_legend_new();
  sl_panel_add_steps_legend(report, anomalies, scene, legend);
  SlRect key = sl_rect_cut_top(&area, sl_legend_height(legend, scene, map->area.width, 1));
  sl_legend_draw(legend, scene, (SlRect){map->area.x, key.y, map->area.width, key.height});
  sl_panel_draw_steps(report, anomalies, scene, area, map);
}

/* In two columns, where at the side they would leave most of the height empty. */
static gboolean draw_key_below(const GArray *key, SlScene *scene, SlRect *area) {
  enum { MOST_ROWS = 10 };
  double em = sl_scene_em(scene), width = area->width / 2 - em;
  if (area->height < 30 * em || key->len > MOST_ROWS || sl_cluster_key_width(key, scene) > width)
    return FALSE;
  guint half = (key->len + 1) / 2;
  const GArray left = {key->data, half},
               right = {(char *)&g_array_index(key, SlKeyRow, half), key->len - half};
  SlRect strip = sl_rect_cut_bottom(area, sl_cluster_key_height(&left, scene));
  sl_cluster_key_draw(&left, NULL, scene, sl_rect_cut_left(&strip, width));
  if (right.len > 0)
    sl_cluster_key_draw(&right, NULL, scene, sl_rect_cut_right(&strip, width));
  return TRUE;
}

static void draw_side_panels(const SlReport *report, SlScene *scene, SlRect *area) {
  double em = sl_scene_em(scene);
  g_autoptr(GArray) key = sl_panel_cluster_key(report);
  gboolean has_curve = sl_options_get(report->request->options, "error-curve") != NULL;
  if (!has_curve && draw_key_below(key, scene, area))
    return;
  double beside = has_curve && area->height < 24 * em ? 16 * em : 0;
  SlRect side = sl_rect_cut_right(area, MIN(sl_cluster_key_width(key, scene) + beside, 0.52 * area->width));
  sl_rect_cut_right(area, 1.2 * em);
  if (has_curve) {
    double below = MAX(side.height - sl_cluster_key_height(key, scene), 0.38 * side.height);
    SlRect curve = beside > 0 ? sl_rect_cut_right(&side, beside) : sl_rect_cut_bottom(&side, below);
    (beside > 0 ? sl_rect_cut_left : sl_rect_cut_top)(&curve, 0.8 * em);
    sl_panel_draw_errors(report, scene, curve);
  }
  sl_cluster_key_draw(key, NULL, scene, side);
}

gboolean sl_report_draw_overview(const SlReport *report, SlScene *scene, GError **error) {
  g_autoptr(SlAnomalies) anomalies = sl_report_anomalies(report, error);
  if (!anomalies)
    return FALSE;
  double em = sl_scene_em(scene);
  gboolean is_wide = sl_scene_bounds(scene).width >= 62 * em;
  g_autoptr(SlLegend) legend = sl_legend_new();
  if (!is_wide && sl_panel_map_shows_clusters(report))
    add_cluster_legend(report, legend);
  g_autofree char *title = g_strdup_printf(_("Iterations of %s"), report->iterations->loop->title);
  SlRect area;
  if (!draw_frame(report, scene, title, legend, anomalies, &area))
    return TRUE;
  if (is_wide)
    draw_side_panels(report, scene, &area);
  gboolean is_tall = area.height >= 16 * em;
  SlRect lower = sl_rect_cut_bottom(&area, is_tall ? 0.5 * area.height + 1.5 * em : 0);
  sl_rect_cut_left(&area, is_tall ? 1.2 * em : 0);
  SlPlot map;
  SlAxis x = sl_panel_iteration_axis(report);
  x.title = is_tall ? NULL : x.title;
  if (!sl_panel_draw_map(report, scene, area, x, &map, error))
    return FALSE;
  if (is_tall)
    draw_keyed_steps(report, anomalies, scene, lower, &map);
  return TRUE;
}

gboolean sl_report_draw_map(const SlReport *report, SlScene *scene, GError **error) {
  g_autoptr(SlLegend) legend = sl_legend_new();
  if (sl_panel_map_shows_clusters(report))
    add_cluster_legend(report, legend);
  g_autofree char *title = g_strdup_printf(_("Iterations of %s"), report->iterations->loop->title);
  SlRect area;
  SlPlot plot;
  return !draw_frame(report, scene, title, legend, NULL, &area) ||
         sl_panel_draw_map(report, scene, area, sl_panel_iteration_axis(report), &plot, error);
}

gboolean sl_report_draw_steps(const SlReport *report, SlScene *scene, GError **error) {
  g_autoptr(SlAnomalies) anomalies = sl_report_anomalies(report, error);
  if (!anomalies)
    return FALSE;
  g_autoptr(SlLegend) legend = sl_legend_new();
  sl_panel_add_steps_legend(report, anomalies, scene, legend);
  g_autofree char *title = g_strdup_printf(_("Time of each iteration of %s, mean over processes"),
                                           report->iterations->loop->title);
  SlRect area;
  if (draw_frame(report, scene, title, legend, anomalies, &area))
    sl_panel_draw_steps(report, anomalies, scene, area, NULL);
  return TRUE;
}

gboolean sl_report_draw_errors(const SlReport *report, SlScene *scene, GError **error) {
  g_autofree char *title =
      g_strdup_printf(_("True error of the clustered profile of %s"), report->iterations->loop->title);
  SlRect area;
  if (draw_frame(report, scene, title, NULL, NULL, &area))
    sl_panel_draw_errors(report, scene, area);
  return TRUE;
}

gboolean sl_report_draw_difference(const SlReport *report, SlScene *scene, GError **error) {
  guint32 clusters[2];
  g_autoptr(GArray) differences = sl_report_difference(report, clusters, error);
  if (!differences)
    return FALSE;
  g_autoptr(SlLegend) legend = sl_legend_new();
  for (guint side = 0; side < 2; side++) {
    g_autofree char *label = sl_cluster_label(report->iterations, clusters[side]);
    g_autofree char *meaning = g_strdup_printf(_("Longer in %s"), label);
    sl_legend_add(legend, meaning, sl_palette_category(clusters[side]), SL_SWATCH_BOX);
  }
  g_autoptr(SlBars) bars =
      sl_bars_new(_("Difference in a mean iteration, over all threads"), SL_UNIT_SECONDS);
  for (guint i = 0; i < differences->len; i++) {
    const SlPathDifference *difference = &g_array_index(differences, SlPathDifference, i);
    double seconds = (difference->ticks[0] - difference->ticks[1]) * sl_trace_seconds(report->trace, 1);
    g_autofree char *label = sl_path_label(report->trace, difference->path);
    SlPlace place = SL_NOWHERE;
    place.path = difference->path;
    sl_bars_add_row(bars, label, &place, NULL);
    sl_bars_add_part(bars, NULL, seconds, sl_palette_category(clusters[seconds < 0]), FALSE);
  }
  g_autofree char *title =
      g_strdup_printf(_("Cluster %u against cluster %u, by call path"), clusters[0], clusters[1]);
  SlRect area;
  if (draw_frame(report, scene, title, legend, NULL, &area))
    sl_bars_draw(bars, scene, area);
  return TRUE;
}
