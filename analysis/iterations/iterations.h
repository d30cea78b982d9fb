/* The iterations of a loop, measured and clustered. A cluster's id means the same on every process.
 *
 * Everything here is chosen by three options: "region" and "loop" as for sl_loop_get(), and "clusters", the
 * most clusters that one process may have (automatic where it is not set). Equal options give equal ids. */
#pragma once

#include "analysis/clustering/hierarchy.h"
#include "analysis/loops/loop.h"
#include "store/trace/filter.h"
#include "store/trace/place.h"

typedef enum {
  /* Ticks of the thread that runs the loop. These six add up to the iteration's duration. */
  SL_METRIC_COMPUTATION,
  SL_METRIC_MPI,
  SL_METRIC_THREADING,
  SL_METRIC_IO,
  SL_METRIC_OTHER,
  SL_METRIC_WAITING,
  /* Sums over the threads of the process. */
  SL_METRIC_VISITS, /* Without polling. */
  SL_METRIC_BYTES,  /* Sent by MPI. */
  SL_N_METRICS,
  SL_N_TIME_METRICS = SL_METRIC_VISITS,
} SlIterationMetric;

typedef struct {
  char *name;        /* What sets it apart: "+ checkpoint". Translated. */
  guint64 n_members; /* Over all processes. */
  guint32 n_processes;
  guint64 path_set;                /* Equal for clusters whose members enter the same call paths. */
  SlTicks ticks;                   /* The sum of its members' durations. */
  double times[SL_N_TIME_METRICS]; /* How that sum is split. */
  guint32 typical_process, typical_iteration; /* The process is an index in the trace. */
} SlCluster;

typedef struct {
  guint32 *clusters;     /* Of each iteration. */
  const double *metrics; /* SL_N_METRICS for each iteration. */
} SlIterationRow;

typedef struct SlClusterParts SlClusterParts;

typedef struct {
  const SlLoop *loop;
  guint32 n_rows;
  SlIterationRow *rows; /* Indexed like the trace's processes and the loop's rows. */
  guint32 n_clusters;
  SlCluster *clusters; /* The one with the most members first. */

  guint32 most_per_process; /* The most clusters that one process has. */
  guint32 most_path_sets;   /* The most sets of call paths that one process has: no limit goes below it. */
  /* The true error: how far the iterations' profiles are from their clusters' means, as a share of all time.
   */
  double error;
  guint32 n_errors;
  double *errors; /* With a limit of most_path_sets, most_path_sets + 1, … clusters a process. */
  SlClusterParts *parts;
} SlIterations;

/* Lives as long as the trace. For workers. */
const SlIterations *sl_iterations_get(const SlTrace *trace, const SlOptions *options, SlJob *job,
                                      GError **error);

/* FALSE between iterations. `iteration` and `cluster` may be NULL. */
gboolean sl_iterations_at(const SlIterations *iterations, const SlProcess *process, SlTicks time,
                          guint32 *iteration, guint32 *cluster);
/* SlRange: the iterations of one process that are in `cluster`, sorted and disjoint. */
GArray *sl_iterations_windows(const SlIterations *iterations, const SlProcess *process, guint32 cluster);

SlPlace sl_iterations_place(const SlTrace *trace, const SlIterations *iterations, guint32 process,
                            guint32 iteration);
/* Fails with SL_ERROR_USAGE unless there is such a cluster. */
gboolean sl_iterations_check_cluster(const SlIterations *iterations, gint64 cluster, GError **error);

static inline double sl_iterations_metric(const SlIterations *iterations, guint32 process, guint32 iteration,
                                          guint metric) {
  return iterations->rows[process].metrics[(gsize)iteration * SL_N_METRICS + metric];
}

/* For lists of SlOptionSpec. */
#define SL_CLUSTERS_OPTION                                                                               \
  {                                                                                                      \
    "clusters", N_("Clusters"), N_("The most clusters that one process may have; automatic by default"), \
        SL_OPTION_INTEGER, NULL, 1, SL_MOST_CLUSTERS                                                     \
  }

/* The options that limit any analysis to a part of the run: "phase" and "cluster", with "loop" and "clusters"
 * to say which loop and which clustering they refer to. */
extern const SlOptionSpec sl_iteration_limit_options[];
/* Narrows `filter` as those options say. Does no work unless "phase" or "cluster" is set. For workers. */
gboolean sl_iterations_limit(const SlTrace *trace, const SlOptions *options, SlFilter *filter, SlJob *job,
                             GError **error);
