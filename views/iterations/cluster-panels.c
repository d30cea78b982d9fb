#include "core/i18n.h"
#include "store/trace/names.h"
#include "table/format.h"
#include "views/charts/palette.h"
#include "views/iterations/panels.h"

#include <math.h>

static void offer_count(const SlPlot *plot, SlPoint point) {
  g_autofree char *action = g_strdup_printf("option:clusters=%.0f", point.x);
  g_autofree char *error = sl_format_percent(point.y);
  g_autofree char *tooltip = g_strdup_printf(
      _("Clusters a process: %.0f\nTrue error: %s\nClick to choose this count"), point.x, error);
  double left = sl_plot_x(plot, point.x - 0.5);
  sl_scene_add_action(plot->scene,
                      (SlRect){left, plot->area.y, sl_plot_x(plot, point.x + 0.5) - left, plot->area.height},
                      action, tooltip);
}

void sl_panel_draw_errors(const SlReport *report, SlScene *scene, SlRect area) {
  const SlIterations *iterations = report->iterations;
  const SlTheme *theme = sl_scene_theme(scene);
  g_autofree SlPoint *points = g_new0(SlPoint, iterations->n_errors);
  double highest = iterations->error;
  for (guint32 i = 0; i < iterations->n_errors; i++) {
    points[i] = (SlPoint){iterations->most_path_sets + i, iterations->errors[i]};
    highest = fmax(highest, points[i].y);
  }
  SlAxis x = {_("Clusters a process"), SL_UNIT_INDEX, points[0].x > 10 ? points[0].x - 0.5 : 0,
              points[iterations->n_errors - 1].x + 0.5};
  SlPlot plot = sl_plot_begin(
      scene, area, x,
      sl_axis_rounded((SlAxis){_("True error"), SL_UNIT_FRACTION, 0, fmax(1.1 * highest, 0.01)}));
  sl_plot_add_line(&plot, points, iterations->n_errors, (SlStroke){theme->accent, 1.5});
  for (guint32 i = 0; i < iterations->n_errors; i++)
    offer_count(&plot, points[i]);
  SlPoint chosen = {sl_plot_x(&plot, iterations->most_per_process), sl_plot_y(&plot, iterations->error)};
  sl_scene_add_dot(scene, chosen, 0.3 * sl_scene_em(scene), theme->text);
  g_autofree char *label = g_strdup_printf(
      sl_options_get_integer(report->request->options, "clusters", 0) ? _("%u, chosen") : _("%u, automatic"),
      iterations->most_per_process);
  gboolean is_on_left = chosen.x < plot.area.x + plot.area.width / 2;
  double em = sl_scene_em(scene);
  sl_scene_add_text(scene, (SlPoint){chosen.x + (is_on_left ? 0.5 : -0.5) * em, chosen.y - 0.7 * em}, label,
                    (SlTextStyle){.size = 0.92, .align = is_on_left ? SL_ALIGN_START : SL_ALIGN_END});
}

static SlKeyRow key_row(const SlReport *report, guint32 id) {
  const SlCluster *cluster = &report->iterations->clusters[id];
  const SlClusterTotal *total = &report->excerpt->totals[id];
  char *label = sl_cluster_label(report->iterations, id);
  g_autofree char *members = sl_format_count((gint64)total->n_members);
  g_autofree char *mean =
      sl_format_seconds(sl_trace_seconds(report->trace, total->ticks) / (double)total->n_members);
  g_autofree char *process = sl_process_label(&report->trace->processes[cluster->typical_process]);
  return (SlKeyRow){
      .label = label,
      .tooltip = g_strdup_printf(_("Cluster %s\nMembers: %s\nMean: %s\nMost typical: iteration %u on %s\n"
                                   "Click to analyse only these iterations"),
                                 label, members, mean, cluster->typical_iteration, process),
      .colour = sl_palette_category(id),
      .share = (double)total->ticks / (double)MAX(1, report->excerpt->ticks),
      .place = sl_place_of_cluster(id),
      .is_marked = report->request->focus.cluster == id,
  };
}

GArray *sl_panel_cluster_key(const SlReport *report) {
  GArray *rows = sl_cluster_key_new();
  for (guint32 id = 0; id < report->iterations->n_clusters; id++)
    if (report->excerpt->totals[id].n_members > 0) {
      SlKeyRow row = key_row(report, id);
      g_array_append_val(rows, row);
    }
  return rows;
}
