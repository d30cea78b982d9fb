/* Processes that spend their time alike, so that thousands of ranks read as a few kinds. */
#pragma once

#include "analysis/clustering/sparse-profiles.h"
#include "store/trace/filter.h"

typedef struct {
  char *name; /* What sets it apart from the largest group. Translated. */
  guint32 n_processes;
  guint32 typical_process; /* The closest to the group's mean. */
  SlTicks ticks, useful;   /* Sums over its processes and their threads. */
  double widest_spread;    /* That of the member furthest from the mean. */
  double spread; /* The share of a member's time that is spent otherwise than the group's mean says. */
} SlProcessGroup;

typedef struct {
  guint32 n_groups;
  SlProcessGroup *groups;    /* The largest first. */
  guint32 *group_of_process; /* SL_NONE where the filter leaves it out. */
  /* For each group, the sum of its processes. Each region is under the first of its paths. */
  SlProfileList profiles;
} SlProcessGroups;

/* Leaves out MPI_Init and MPI_Finalize. With a `limit` of 0 the count is automatic. */
SlProcessGroups *sl_process_groups_new(const SlTrace *trace, const SlFilter *filter, guint32 limit,
                                       SlJob *job, GError **error);
void sl_process_groups_free(SlProcessGroups *groups);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SlProcessGroups, sl_process_groups_free)
