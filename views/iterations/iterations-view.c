#include "core/i18n.h"
#include "views/iterations/report.h"

const SlChoice sl_map_choices[] = {
    [SL_MAP_CLUSTER] = {"cluster", N_("Cluster")},
    [SL_MAP_DURATION] = {"duration", N_("Duration")},
    [SL_MAP_METRICS + SL_METRIC_COMPUTATION] = {"computation", N_("Computation")},
    [SL_MAP_METRICS + SL_METRIC_MPI] = {"mpi", N_("MPI")},
    [SL_MAP_METRICS + SL_METRIC_THREADING] = {"threading", N_("Threading")},
    [SL_MAP_METRICS + SL_METRIC_IO] = {"io", N_("I/O")},
    [SL_MAP_METRICS + SL_METRIC_OTHER] = {"other", N_("Other")},
    [SL_MAP_METRICS + SL_METRIC_WAITING] = {"waiting", N_("Waiting")},
    [SL_MAP_METRICS + SL_METRIC_VISITS] = {"visits", N_("Calls")},
    [SL_MAP_METRICS + SL_METRIC_BYTES] = {"bytes", N_("Bytes sent")},
    {NULL},
};

static const SlChoice by_choices[] = {
    {"cluster", N_("Cluster")},
    {"iteration", N_("Process and iteration")},
    {"time", N_("Iteration time")},
    {"callpath", N_("Difference of two clusters")},
    {"count", N_("Cluster count")},
    {"outlier", N_("Outlier")},
    {NULL},
};

/* In the order of the choices. */
static const struct {
  SlTable *(*tabulate)(const SlReport *report, GError **error);
  gboolean (*draw)(const SlReport *report, SlScene *scene, GError **error);
} forms[] = {
    {sl_report_cluster_table, sl_report_draw_overview},
    {sl_report_iteration_table, sl_report_draw_map},
    {sl_report_step_table, sl_report_draw_steps},
    {sl_report_difference_table, sl_report_draw_difference},
    {sl_report_count_table, sl_report_draw_errors},
    {sl_report_outlier_table, sl_report_draw_steps},
};

static const SlOptionSpec options[] = {
    {"by", N_("By"), N_("What a row stands for"), SL_OPTION_CHOICE, by_choices},
    SL_CLUSTERS_OPTION,
    {"error-curve", N_("Error curve"), N_("Add the curve of the true error to the clusters’ figure"),
     SL_OPTION_FLAG},
    {"metric", N_("Colour"), N_("What the map's colours stand for"), SL_OPTION_CHOICE, sl_map_choices},
    SL_LOOP_OPTION,
    {"region", N_("Region"), N_("Take each call of this region as an iteration"), SL_OPTION_REGION},
    {"counter", N_("Counter"), N_("Colour the map by the counter of this name"), SL_OPTION_TEXT},
    {"of", N_("Difference of"), N_("The cluster to show the difference of; 1 by default"), SL_OPTION_INTEGER,
     NULL, 0, G_MAXINT32},
    {"against", N_("Against"), N_("The cluster to take the difference against; 0 by default"),
     SL_OPTION_INTEGER, NULL, 0, G_MAXINT32},
    {NULL},
};

static SlTable *tabulate(const SlRequest *request, GError **error) {
  g_auto(SlReport) report = {0};
  if (!sl_report_open(&report, request, error))
    return NULL;
  return forms[sl_options_get_choice(request->options, "by", by_choices)].tabulate(&report, error);
}

static gboolean draw(const SlRequest *request, SlScene *scene, GError **error) {
  g_auto(SlReport) report = {0};
  return sl_report_open(&report, request, error) &&
         forms[sl_options_get_choice(request->options, "by", by_choices)].draw(&report, scene, error);
}

const SlView sl_iterations_view = {
    .name = "iterations",
    .title = N_("Iterations"),
    .summary = N_("Cluster the iterations of the main loop, or of another"),
    .options = options,
    .tabulate = tabulate,
    .draw = draw,
};
