/* The stretches of a run that are laid over each other by folding. */
#pragma once

#include "core/options.h"
#include "store/trace/filter.h"

typedef struct {
  SlRange range; /* Never empty. */
  guint32 thread;
} SlFoldedInstance;

typedef struct {
  char *title;       /* Translated. */
  GArray *instances; /* SlFoldedInstance, thread by thread. At least one. */
  guint n_outliers;  /* Left out: more than two standard deviations from the mean duration. */
  double mean_ticks; /* Of those that are kept. */
} SlInstances;

/* Of what starts within the filter: the calls of the option "region", or the bursts of cluster "burst", or
 * else the iterations of the cluster that has the most there. For workers. */
SlInstances *sl_instances_find(const SlTrace *trace, const SlFilter *filter, const SlOptions *options,
                               SlJob *job, GError **error);
void sl_instances_free(SlInstances *instances);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SlInstances, sl_instances_free)

static inline const SlFoldedInstance *sl_instance_at(const SlInstances *instances, guint index) {
  return &g_array_index(instances->instances, SlFoldedInstance, index);
}

/* From 0 at its start to 1 at its end. */
static inline double sl_instance_position(const SlFoldedInstance *instance, SlTicks time) {
  return (double)(time - instance->range.from) / (double)sl_range_length(instance->range);
}
