/* What the tables and the figures of the iterations view are made from. */
#pragma once

#include "analysis/iterations/anomalies.h"
#include "views/charts/frame.h"
#include "views/charts/plot.h"
#include "views/view.h"

typedef struct {
  const SlRequest *request;
  const SlTrace *trace;
  const SlIterations *iterations;
  SlExcerpt *excerpt;
} SlReport;

gboolean sl_report_open(SlReport *report, const SlRequest *request, GError **error);
void sl_report_clear(SlReport *report);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SlReport, sl_report_clear)

SlAnomalies *sl_report_anomalies(const SlReport *report, GError **error);
/* The two clusters that the options or the focus choose, and their difference. */
GArray *sl_report_difference(const SlReport *report, guint32 clusters[2], GError **error);

/* Sentences for a table's notes and a figure's small print. Each is NULL where there is nothing to say. */
char *sl_report_limit_note(const SlReport *report);
char *sl_report_period_note(const SlReport *report);
char *sl_report_anomaly_note(const SlAnomalies *anomalies);

/* "2: + checkpoint". */
char *sl_cluster_label(const SlIterations *iterations, guint32 cluster);

/* The values of the "metric" option. */
enum { SL_MAP_CLUSTER, SL_MAP_DURATION, SL_MAP_METRICS };
extern const SlChoice sl_map_choices[];

static inline const char *sl_metric_title(SlIterationMetric metric) {
  return sl_map_choices[SL_MAP_METRICS + metric].title;
}

SlTable *sl_report_cluster_table(const SlReport *report, GError **error);
SlTable *sl_report_iteration_table(const SlReport *report, GError **error);
SlTable *sl_report_step_table(const SlReport *report, GError **error);
SlTable *sl_report_difference_table(const SlReport *report, GError **error);
SlTable *sl_report_count_table(const SlReport *report, GError **error);
SlTable *sl_report_outlier_table(const SlReport *report, GError **error);

gboolean sl_report_draw_overview(const SlReport *report, SlScene *scene, GError **error);
gboolean sl_report_draw_map(const SlReport *report, SlScene *scene, GError **error);
gboolean sl_report_draw_steps(const SlReport *report, SlScene *scene, GError **error);
gboolean sl_report_draw_difference(const SlReport *report, SlScene *scene, GError **error);
gboolean sl_report_draw_errors(const SlReport *report, SlScene *scene, GError **error);
