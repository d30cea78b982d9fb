/* The clusters of single processes, and how they are matched into clusters of the whole run. */
#pragma once

#include "analysis/iterations/forest.h"

/* One process's part of a cluster. */
typedef struct {
  guint32 process, cluster;
  guint32 n_members;
  guint64 path_set;
  SlSparseProfile profile; /* The sum over its members. */
} SlClusterPart;

struct SlClusterParts {
  GArray *parts;   /* SlClusterPart, process by process. */
  guint32 *starts; /* For each process and one more, where its parts begin. */
  SlProfileList profiles;
};

/* Cuts each process's hierarchy at `limit` (0: automatic), and labels each iteration in `rows` with the index
 * of its part. */
SlClusterParts *sl_cluster_parts_new(const SlTrace *trace, const SlLoop *loop, const SlForest *forest,
                                     guint32 limit, SlIterationRow *rows);
void sl_cluster_parts_free(SlClusterParts *parts);

static inline SlClusterPart *sl_cluster_part(const SlClusterParts *parts, guint32 index) {
  return &g_array_index(parts->parts, SlClusterPart, index);
}

/* NULL if the process has no member of the cluster. */
const SlClusterPart *sl_cluster_parts_find(const SlClusterParts *parts, guint32 process, guint32 cluster);

/* Gives each part its cluster, and returns how many there are. With `is_strict`, a set of call paths gets no
 * more clusters than it has on one process. */
guint32 sl_cluster_parts_match(SlClusterParts *parts, const SlTrace *trace, const SlLoop *loop,
                               const SlIterationRow *rows, gboolean is_strict);

/* Fills in the name of each cluster, once all else is known. */
void sl_iterations_name_clusters(const SlTrace *trace, SlIterations *iterations);
