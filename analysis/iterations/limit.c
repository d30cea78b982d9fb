#include "analysis/iterations/iterations.h"
#include "core/error.h"
#include "core/i18n.h"

const SlOptionSpec sl_iteration_limit_options[] = {
    SL_PHASE_OPTION,
    {"cluster", N_("Cluster"), N_("Keep only the iterations of this cluster"), SL_OPTION_INTEGER, NULL, 0,
     G_MAXINT32},
    SL_LOOP_OPTION,
    SL_CLUSTERS_OPTION,
    {NULL},
};

gboolean sl_iterations_check_cluster(const SlIterations *iterations, gint64 cluster, GError **error) {
  return cluster < iterations->n_clusters ||
         sl_fail(error, SL_ERROR_USAGE, _("The clusters of this loop are numbered from 0 to %u."),
                 iterations->n_clusters - 1);
}

static gboolean limit_to_phase(const SlTrace *trace, const SlOptions *options, SlFilter *filter, SlJob *job,
                               GError **error) {
  const SlLoop *loop = sl_loop_get(trace, options, job, error);
  if (!loop)
    return FALSE;
  SlRange range = sl_loop_phase(trace, loop, sl_options_get_choice(options, "phase", sl_phase_choices));
  if (sl_range_length(range) == 0)
    return sl_fail(error, SL_ERROR_NOT_MEASURABLE, _("That phase takes no time in this trace."));
  sl_filter_limit_range(filter, range);
  return TRUE;
}

static gboolean limit_to_cluster(const SlTrace *trace, const SlOptions *options, SlFilter *filter, SlJob *job,
                                 GError **error) {
  const SlIterations *iterations = sl_iterations_get(trace, options, job, error);
  gint64 cluster = sl_options_get_integer(options, "cluster", 0);
  if (!iterations || !sl_iterations_check_cluster(iterations, cluster, error))
    return FALSE;
  for (const SlProcess *process = trace->processes; process < trace->processes + trace->n_processes;
       process++) {
    g_autoptr(GArray) windows = sl_iterations_windows(iterations, process, (guint32)cluster);
    sl_filter_limit_windows(filter, process, (const SlRange *)windows->data, windows->len);
  }
  return TRUE;
}

gboolean sl_iterations_limit(const SlTrace *trace, const SlOptions *options, SlFilter *filter, SlJob *job,
                             GError **error) {
  return (sl_options_get_choice(options, "phase", sl_phase_choices) == SL_PHASE_ALL ||
          limit_to_phase(trace, options, filter, job, error)) &&
         (!sl_options_get(options, "cluster") || limit_to_cluster(trace, options, filter, job, error));
}
