#include "views/iterations/report.h"

#include "core/error.h"
#include "core/i18n.h"
#include "table/format.h"
#include "views/waits/wording.h"

#include <math.h>

gboolean sl_report_open(SlReport *report, const SlRequest *request, GError **error) {
  if (!sl_require_timed_calls(request->trace, error))
    return FALSE;
  const SlIterations *iterations = sl_iterations_get(request->trace, request->options, request->job, error);
  if (iterations)
    *report = (SlReport){request, request->trace, iterations,
                         sl_excerpt_new(request->trace, request->filter, iterations)};
  return iterations != NULL;
}

void sl_report_clear(SlReport *report) {
  g_clear_pointer(&report->excerpt, sl_excerpt_unref);
}

SlAnomalies *sl_report_anomalies(const SlReport *report, GError **error) {
  if (sl_options_get_integer(report->request->options, "clusters", 0) == 0)
    return sl_anomalies_find(report->excerpt);
  g_autoptr(SlOptions) options = sl_options_copy(report->request->options);
  sl_options_set(options, "clusters", NULL);
  SlRequest request = *report->request;
  request.options = options;
  g_auto(SlReport) automatic = {0};
  return sl_report_open(&automatic, &request, error) ? sl_anomalies_find(automatic.excerpt) : NULL;
}

GArray *sl_report_difference(const SlReport *report, guint32 clusters[2], GError **error) {
  const SlRequest *request = report->request;
  if (report->iterations->n_clusters < 2) {
    sl_fail(error, SL_ERROR_NOT_MEASURABLE,
            _("All iterations are in one cluster, so there is no difference to show."));
    return NULL;
  }
  gint64 against = sl_options_get_integer(request->options, "against", 0), of = against == 0 ? 1 : 0;
  of = sl_options_get_integer(request->options, "of", of);
  if (!sl_iterations_check_cluster(report->iterations, MAX(of, against), error))
    return NULL;
  clusters[0] = (guint32)of;
  clusters[1] = (guint32)against;
  return sl_excerpt_difference(report->excerpt, clusters, request->job, error);
}

char *sl_report_limit_note(const SlReport *report) {
  gint64 limit = sl_options_get_integer(report->request->options, "clusters", 0);
  if (limit == 0 || limit >= report->iterations->most_path_sets)
    return NULL;
  return g_strdup_printf(
      _("Iterations with different call paths never share a cluster, so a process has up to %u "
        "clusters rather than %u."),
      report->iterations->most_path_sets, (guint)limit);
}

char *sl_report_period_note(const SlReport *report) {
  const SlLoop *loop = report->iterations->loop;
  if (loop->kind == SL_LOOP_SAMPLES)
    return g_strdup(
        _("The iterations are estimated from samples. Each may be off by a sample at either end, and "
          "two that the samples do not tell apart count as one."));
  if (loop->kind == SL_LOOP_REGION || sl_options_get(report->request->options, "loop"))
    return NULL;
  if (loop->rival_count == 0)
    return g_strdup(_("No region marks the steps, so an iteration is one period of the calls."));
  return g_strdup_printf(
      _("No region marks the steps, and the calls can be read as %u iterations or as %u. The list "
        "of loops offers both."),
      loop->most_iterations, loop->rival_count);
}

char *sl_report_anomaly_note(const SlAnomalies *anomalies) {
  GString *note = g_string_new(NULL);
  guint count = anomalies->outliers->len;
  if (count > 0) {
    const SlOddIteration *worst = &g_array_index(anomalies->outliers, SlOddIteration, 0);
    g_autofree char *factor = sl_format_real(worst->ticks / worst->expected);
    g_string_append_printf(
        note,
        ngettext("%u outlier: iteration %u takes %s times as long as its kind.",
                 "%u outliers; the furthest, iteration %u, takes %s times as long as its kind.", count),
        count, worst->iteration, factor);
  }
  if (anomalies->drift != 0) {
    g_autofree char *percent = sl_format_percent(fabs(anomalies->drift));
    g_string_append(note, note->len ? " " : "");
    g_string_append_printf(note,
                           anomalies->drift > 0
                               ? _("Drift: iterations grow %s longer from the first tenth to the last.")
                               : _("Drift: iterations grow %s shorter from the first tenth to the last."),
                           percent);
  }
  return g_string_free(note, note->len == 0);
}

char *sl_cluster_label(const SlIterations *iterations, guint32 cluster) {
  return g_strdup_printf("%u: %s", cluster, iterations->clusters[cluster].name);
}
