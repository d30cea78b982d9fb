/* The two halves of sl_folding_new(). */
#pragma once

#include "analysis/folding/folding.h"
#include "analysis/matching/slices.h"

/* FALSE if none of the instances' threads has the counter. */
gboolean sl_fold_counter(const SlTrace *trace, const SlInstances *instances, guint n_steps,
                         SlFoldedCounter *folded);

/* In the process's `stack_samples`. */
SlSlice sl_instance_samples(const SlTrace *trace, const SlFoldedInstance *instance);
/* Each returns an array of SlFoldedCode. */
GArray *sl_fold_samples(const SlTrace *trace, const SlInstances *instances, guint n_steps);
GArray *sl_fold_calls(const SlTrace *trace, const SlInstances *instances, guint n_steps, SlJob *job);

static inline guint sl_step_at(double position, guint n_steps) {
  return MIN((guint)(position * n_steps), n_steps - 1);
}
