#include "analysis/waits/summary.h"
#include "core/i18n.h"
#include "table/format.h"
#include "views/iterations/report.h"

#include <math.h>

static const SlColumn time_columns[SL_N_TIME_METRICS] = {
    {"computation_s", N_("Computation"), SL_COLUMN_SECONDS},
    {"mpi_s", N_("MPI"), SL_COLUMN_SECONDS},
    {"threading_s", N_("Threading"), SL_COLUMN_SECONDS},
    {"io_s", N_("I/O"), SL_COLUMN_SECONDS},
    {"other_s", N_("Other"), SL_COLUMN_SECONDS},
    {"waiting_s", N_("Waiting"), SL_COLUMN_SECONDS},
};

static void add_time_columns(SlTable *table) {
  for (guint metric = 0; metric < SL_N_TIME_METRICS; metric++)
    sl_table_add_column(table, &time_columns[metric]);
}

static void put_mean(SlTable *table, const SlReport *report, double ticks) {
  sl_table_put_real(table, ticks * sl_trace_seconds(report->trace, 1));
}

static void take_note(SlTable *table, char *note) {
  if (note)
    sl_table_add_note(table, "%s", note);
  g_free(note);
}

static SlTable *new_table(const SlReport *report, const SlColumn *columns, guint n_columns) {
  SlTable *table = sl_table_new(report->trace, columns, n_columns);
  take_note(table, sl_report_limit_note(report));
  take_note(table, sl_report_period_note(report));
  guint without = 0;
  for (guint32 process = 0; process < report->trace->n_processes; process++)
    without += report->iterations->loop->rows[process].count == 0;
  if (without > 0)
    sl_table_add_note(
        table, ngettext("%u process does not run this loop.", "%u processes do not run this loop.", without),
        without);
  return table;
}

static void add_cluster_row(SlTable *table, const SlReport *report, guint32 id) {
  const SlCluster *cluster = &report->iterations->clusters[id];
  const SlClusterTotal *total = &report->excerpt->totals[id];
  SlPlace place = sl_iterations_place(report->trace, report->iterations, cluster->typical_process,
                                      cluster->typical_iteration);
  place.cluster = id;
  sl_table_add_row(table, &place);
  sl_table_put_integer(table, id);
  sl_table_put_text(table, cluster->name);
  sl_table_put_integer(table, (gint64)total->n_members);
  sl_table_put_integer(table, total->n_processes);
  sl_table_put_real(table, (double)total->ticks / (double)report->excerpt->ticks);
  sl_table_put_ticks(table, total->ticks);
  put_mean(table, report, (double)total->ticks / (double)total->n_members);
  sl_table_put_real(table, sl_waits_are_measurable(report->trace)
                               ? total->times[SL_METRIC_WAITING] / (double)total->ticks
                               : NAN);
  sl_table_put_integer(table, cluster->typical_iteration);
  sl_table_put_integer(table, report->trace->processes[cluster->typical_process].number);
}

SlTable *sl_report_cluster_table(const SlReport *report, GError **error) {
  static const SlColumn columns[] = {
      {"cluster", N_("Cluster"), SL_COLUMN_ID},
      {"name", N_("Name"), SL_COLUMN_TEXT},
      {"members", N_("Members"), SL_COLUMN_COUNT},
      {"processes", N_("Processes"), SL_COLUMN_COUNT},
      {"share", N_("Share"), SL_COLUMN_FRACTION},
      {"total_s", N_("Total"), SL_COLUMN_SECONDS},
      {"mean_s", N_("Mean"), SL_COLUMN_SECONDS},
      {"waiting_share", N_("Waiting"), SL_COLUMN_FRACTION},
      {"typical_iteration", N_("Typical iteration"), SL_COLUMN_ID},
      {"typical_process", N_("On process"), SL_COLUMN_ID},
  };
  g_autoptr(SlAnomalies) anomalies = sl_report_anomalies(report, error);
  if (!anomalies)
    return NULL;
  SlTable *table = new_table(report, columns, G_N_ELEMENTS(columns));
  for (guint32 id = 0; id < report->iterations->n_clusters; id++)
    if (report->excerpt->totals[id].n_members > 0)
      add_cluster_row(table, report, id);
  sl_table_sort(table, "share", TRUE);
  const SlLoop *loop = report->iterations->loop;
  g_autofree char *count = sl_format_count(loop->most_iterations),
                  *true_error = sl_format_percent(report->iterations->error);
  sl_table_add_note(table,
                    ngettext("%s iteration of %s. The clusters' true error is %s.",
                             "%s iterations of %s. The clusters' true error is %s.", loop->most_iterations),
                    count, loop->title, true_error);
  take_note(table, sl_report_anomaly_note(anomalies));
  return table;
}

static void add_iteration_row(SlTable *table, const SlReport *report, guint32 process, guint32 iteration,
                              gboolean knows_waiting) {
  const SlIterations *iterations = report->iterations;
  SlPlace place = sl_iterations_place(report->trace, iterations, process, iteration);
  sl_table_add_row(table, &place);
  sl_table_put_integer(table, report->trace->processes[process].number);
  sl_table_put_integer(table, iteration);
  sl_table_put_real(table, sl_trace_moment(report->trace, place.range.from));
  sl_table_put_ticks(table, sl_range_length(place.range));
  sl_table_put_integer(table, iterations->rows[process].clusters[iteration]);
  for (guint metric = 0; metric < SL_N_TIME_METRICS; metric++)
    if (metric == SL_METRIC_WAITING && !knows_waiting)
      sl_table_put_empty(table);
    else
      sl_table_put_ticks(table, (SlTicks)sl_iterations_metric(iterations, process, iteration, metric));
  if (iterations->loop->kind == SL_LOOP_SAMPLES)
    sl_table_put_empty(table);
  else
    sl_table_put_integer(table,
                         (gint64)sl_iterations_metric(iterations, process, iteration, SL_METRIC_VISITS));
  sl_table_put_integer(table, (gint64)sl_iterations_metric(iterations, process, iteration, SL_METRIC_BYTES));
}

SlTable *sl_report_iteration_table(const SlReport *report, GError **error) {
  static const SlColumn columns[] = {
      {"process", N_("Process"), SL_COLUMN_ID},   {"iteration", N_("Iteration"), SL_COLUMN_ID},
      {"start_s", N_("Start"), SL_COLUMN_MOMENT}, {"duration_s", N_("Duration"), SL_COLUMN_SECONDS},
      {"cluster", N_("Cluster"), SL_COLUMN_ID},
  };
  g_autoptr(SlTable) table = new_table(report, columns, G_N_ELEMENTS(columns));
  add_time_columns(table);
  sl_table_add_column(table, &(SlColumn){"visits", N_("Calls"), SL_COLUMN_COUNT});
  sl_table_add_column(table, &(SlColumn){"bytes_sent", N_("Sent"), SL_COLUMN_BYTES});
  gboolean knows_waiting = sl_waits_are_measurable(report->trace);
  for (guint row = 0; row < report->excerpt->processes->len; row++) {
    guint32 process = sl_excerpt_process(report->excerpt, row);
    if (!sl_job_continue(report->request->job, error))
      return NULL;
    for (guint32 i = 0; i < report->iterations->loop->rows[process].count; i++)
      if (sl_excerpt_has(report->excerpt, process, i))
        add_iteration_row(table, report, process, i, knows_waiting);
  }
  return g_steal_pointer(&table);
}

SlTable *sl_report_step_table(const SlReport *report, GError **error) {
  static const SlColumn columns[] = {
      {"iteration", N_("Iteration"), SL_COLUMN_ID},      {"start_s", N_("Start"), SL_COLUMN_MOMENT},
      {"processes", N_("Processes"), SL_COLUMN_COUNT},   {"mean_s", N_("Mean"), SL_COLUMN_SECONDS},
      {"shortest_s", N_("Shortest"), SL_COLUMN_SECONDS}, {"longest_s", N_("Longest"), SL_COLUMN_SECONDS},
  };
  SlTable *table = new_table(report, columns, G_N_ELEMENTS(columns));
  add_time_columns(table);
  g_autofree SlStep *steps = sl_excerpt_steps(report->excerpt);
  gboolean knows_waiting = sl_waits_are_measurable(report->trace);
  for (guint32 i = report->excerpt->first; i < report->excerpt->end; i++) {
    const SlStep *step = &steps[i - report->excerpt->first];
    if (step->n_processes == 0)
      continue;
    SlPlace place = sl_place_of_range(step->range);
    sl_table_add_row(table, &place);
    sl_table_put_integer(table, i);
    sl_table_put_real(table, sl_trace_moment(report->trace, step->range.from));
    sl_table_put_integer(table, step->n_processes);
    put_mean(table, report, sl_step_mean(step));
    sl_table_put_ticks(table, step->shortest);
    sl_table_put_ticks(table, step->longest);
    for (guint metric = 0; metric < SL_N_TIME_METRICS; metric++)
      put_mean(table, report, metric != SL_METRIC_WAITING || knows_waiting ? step->mean_times[metric] : NAN);
  }
  return table;
}

SlTable *sl_report_difference_table(const SlReport *report, GError **error) {
  static const SlColumn columns[] = {
      {"callpath", N_("Call path"), SL_COLUMN_PATH}, {"difference_s", N_("Difference"), SL_COLUMN_SECONDS},
      {"of_s", N_("Of"), SL_COLUMN_SECONDS},         {"against_s", N_("Against"), SL_COLUMN_SECONDS},
      {"of_visits", N_("Calls of"), SL_COLUMN_REAL}, {"against_visits", N_("Calls against"), SL_COLUMN_REAL},
  };
  guint32 clusters[2];
  g_autoptr(GArray) differences = sl_report_difference(report, clusters, error);
  if (!differences)
    return NULL;
  SlTable *table = new_table(report, columns, G_N_ELEMENTS(columns));
  for (guint i = 0; i < differences->len; i++) {
    const SlPathDifference *difference = &g_array_index(differences, SlPathDifference, i);
    SlPlace place = SL_NOWHERE;
    place.path = difference->path;
    sl_table_add_row(table, &place);
    sl_table_put_integer(table, difference->path);
    put_mean(table, report, difference->ticks[0] - difference->ticks[1]);
    put_mean(table, report, difference->ticks[0]);
    put_mean(table, report, difference->ticks[1]);
    sl_table_put_real(table, report->iterations->loop->kind == SL_LOOP_SAMPLES ? NAN : difference->visits[0]);
    sl_table_put_real(table, report->iterations->loop->kind == SL_LOOP_SAMPLES ? NAN : difference->visits[1]);
  }
  g_autofree char *of = sl_cluster_label(report->iterations, clusters[0]);
  g_autofree char *against = sl_cluster_label(report->iterations, clusters[1]);
  sl_table_add_note(table,
                    _("Exclusive time over all threads in a mean iteration of “%s”, against one of “%s”."),
                    of, against);
  return table;
}

SlTable *sl_report_count_table(const SlReport *report, GError **error) {
  static const SlColumn columns[] = {
      {"clusters", N_("Clusters a process"), SL_COLUMN_COUNT},
      {"error", N_("True error"), SL_COLUMN_FRACTION},
  };
  SlTable *table = new_table(report, columns, G_N_ELEMENTS(columns));
  for (guint32 i = 0; i < report->iterations->n_errors; i++) {
    sl_table_add_row(table, NULL);
    sl_table_put_integer(table, report->iterations->most_path_sets + i);
    sl_table_put_real(table, report->iterations->errors[i]);
  }
  if (!sl_filter_is_whole(report->request->filter))
    sl_table_add_note(table, _("The error is that of all iterations, whatever the selection."));
  return table;
}

SlTable *sl_report_outlier_table(const SlReport *report, GError **error) {
  static const SlColumn columns[] = {
      {"iteration", N_("Iteration"), SL_COLUMN_ID},      {"process", N_("Furthest on"), SL_COLUMN_ID},
      {"start_s", N_("Start"), SL_COLUMN_MOMENT},        {"duration_s", N_("Duration"), SL_COLUMN_SECONDS},
      {"expected_s", N_("Expected"), SL_COLUMN_SECONDS}, {"processes", N_("Processes"), SL_COLUMN_COUNT},
  };
  g_autoptr(SlAnomalies) anomalies = sl_report_anomalies(report, error);
  if (!anomalies)
    return NULL;
  SlTable *table = new_table(report, columns, G_N_ELEMENTS(columns));
  for (guint i = 0; i < anomalies->outliers->len; i++) {
    const SlOddIteration *outlier = &g_array_index(anomalies->outliers, SlOddIteration, i);
    SlPlace place =
        sl_iterations_place(report->trace, report->iterations, outlier->process, outlier->iteration);
    sl_table_add_row(table, &place);
    sl_table_put_integer(table, outlier->iteration);
    sl_table_put_integer(table, report->trace->processes[outlier->process].number);
    sl_table_put_real(table, sl_trace_moment(report->trace, place.range.from));
    sl_table_put_ticks(table, sl_range_length(place.range));
    put_mean(table, report, outlier->expected);
    sl_table_put_integer(table, outlier->n_processes);
  }
  take_note(table, sl_report_anomaly_note(anomalies));
  return table;
}
