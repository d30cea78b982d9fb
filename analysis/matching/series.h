/* A series is the collectives of one communicator or window: the k-th of each member are one instance. */
#pragma once

#include "analysis/matching/matching-private.h"

typedef struct {
  guint32 process;
  SlQueue queue; /* From its first instance on. */
} SlSeriesMember;

typedef struct {
  guint32 first_instance, n_instances;
  GArray *members; /* SlSeriesMember, by rank. */
} SlSeriesOfRun;

typedef struct {
  guint32 series, rank;
} SlSeat;

struct SlAllSeries {
  const SlQueues *queues;
  guint32 n_processes, n_instances;
  GArray *series; /* SlSeriesOfRun, by their first instance. None is empty. */
  GArray **seats; /* SlSeat, for each process. */
};

/* Fails beyond SL_MOST_INSTANCES. With `all_init`, the trace starts before any collective. */
SlAllSeries *sl_all_series_new(const SlTrace *trace, const SlQueues *queues, gboolean all_init,
                               GError **error);
void sl_all_series_free(SlAllSeries *all);

/* Instances lie with the processes in equal runs, so that the work on them is spread too. */
static inline SlSlice sl_run_of_instances(guint32 n_instances, guint32 n_processes, guint32 process) {
  guint64 length = n_processes ? ((guint64)n_instances + n_processes - 1) / n_processes : 0;
  return (SlSlice){MIN(process * length, n_instances), MIN((process + 1) * length, n_instances)};
}
