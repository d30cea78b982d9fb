#include "analysis/folding/folding.h"

#include "analysis/folding/folds.h"
#include "analysis/iterations/counter-curve.h"

#include <math.h>

enum { FEWEST_STEPS = 4, MOST_STEPS = 100 };

static guint64 count_samples(const SlTrace *trace, const SlInstances *instances) {
  guint64 count = 0;
  for (guint i = 0; i < instances->instances->len; i++) {
    SlSlice slice = sl_instance_samples(trace, sl_instance_at(instances, i));
    count += slice.end - slice.first;
  }
  return count;
}

static void clear_counter(gpointer counter) {
  g_free(((SlFoldedCounter *)counter)->values);
}

static int compare_by_interest(gconstpointer a, gconstpointer b, gpointer instructions) {
  const SlFoldedCounter *first = a, *second = b;
  guint32 preferred = GPOINTER_TO_UINT(instructions);
  if ((first->n_readings > 0) != (second->n_readings > 0))
    return first->n_readings > 0 ? -1 : 1;
  return (second->counter == preferred) - (first->counter == preferred);
}

static GArray *fold_counters(const SlTrace *trace, const SlInstances *instances, guint n_steps, SlJob *job) {
  GArray *counters = g_array_new(FALSE, FALSE, sizeof(SlFoldedCounter));
  g_array_set_clear_func(counters, clear_counter);
  for (guint32 id = 0; id < sl_first_derived_counter(trace) && !sl_job_is_cancelled(job); id++) {
    SlFoldedCounter folded = {id};
    if (sl_fold_counter(trace, instances, n_steps, &folded))
      g_array_append_val(counters, folded);
  }
  g_array_sort_with_data(counters, compare_by_interest, GUINT_TO_POINTER(sl_instruction_counter(trace)));
  return counters;
}

/* As many as the samples, or the readings of the best counter, can carry. Recorded calls carry any number. */
static guint choose_steps(const SlTrace *trace, const SlFolding *folding, SlJob *job) {
  g_autoptr(GArray) trial = fold_counters(trace, folding->instances, 1, job);
  guint64 count = folding->n_samples;
  for (guint i = 0; i < trial->len; i++)
    count = MAX(count, g_array_index(trial, SlFoldedCounter, i).n_readings);
  return count > 0 ? (guint)CLAMP(2 * cbrt((double)count), FEWEST_STEPS, MOST_STEPS) : MOST_STEPS;
}

SlFolding *sl_folding_new(const SlTrace *trace, const SlFilter *filter, const SlOptions *options, SlJob *job,
                          GError **error) {
  SlInstances *instances = sl_instances_find(trace, filter, options, job, error);
  if (!instances)
    return NULL;
  g_autoptr(SlFolding) folding = g_new(SlFolding, 1);
  *folding = (SlFolding){instances, (guint)sl_options_get_integer(options, "steps", 0),
                         count_samples(trace, instances)};
  if (folding->n_steps == 0)
    folding->n_steps = choose_steps(trace, folding, job);
  folding->counters = fold_counters(trace, instances, folding->n_steps, job);
  folding->code = folding->n_samples > 0 ? sl_fold_samples(trace, instances, folding->n_steps)
                                         : sl_fold_calls(trace, instances, folding->n_steps, job);
  return sl_job_continue(job, error) ? g_steal_pointer(&folding) : NULL;
}

void sl_folding_free(SlFolding *folding) {
  sl_instances_free(folding->instances);
  g_array_unref(folding->counters);
  g_array_unref(folding->code);
  g_free(folding);
}
