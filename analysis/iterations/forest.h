/* The iterations of each process, clustered on their own and for every cluster count at once. */
#pragma once

#include "analysis/clustering/sparse-profiles.h"
#include "analysis/iterations/iterations.h"

/* One process. Each set of call paths has a hierarchy of its own; their leaves are ranked together. */
typedef struct {
  double *metrics;
  GArray *leaves; /* SlLeaf */
  guint32 *leaf_of_iteration;
  SlProfileList leaf_profiles;
  GArray *path_sets; /* guint64, for each leaf. */
  guint32 n_sets;
  guint32 automatic_count;
  double total;   /* The ticks in all profiles. */
  GArray *errors; /* double: the ticks that are misplaced with n_sets, n_sets + 1, … clusters. */
} SlGrove;

typedef struct {
  guint32 n_groves;
  SlGrove *groves; /* Indexed like the processes. One without iterations is all zero. */
  SlScratch *scratch;
} SlForest;

/* Serves up to `limit` clusters a process. Lives as long as the trace. */
const SlForest *sl_forest_get(const SlTrace *trace, const SlLoop *loop, guint32 limit, SlJob *job,
                              GError **error);

double sl_grove_error(const SlGrove *grove, guint32 limit);
