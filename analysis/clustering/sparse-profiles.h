/* Sparse profiles: an iteration or a cluster touches few of a trace's call paths. */
#pragma once

#include "analysis/clustering/hierarchy.h"
#include "store/trace/scratch.h"
#include "store/trace/trace.h"

typedef struct {
  guint32 path;
  guint32 visits;
  SlTicks ticks; /* Exclusive. */
} SlPathTime;

/* A run of entries with distinct paths, in no order. */
typedef struct {
  const SlPathTime *entries;
  guint32 count;
} SlSparseProfile;

static inline SlTicks sl_sparse_profile_total(SlSparseProfile times) {
  SlTicks total = 0;
  for (guint32 i = 0; i < times.count; i++)
    total += times.entries[i].ticks;
  return total;
}

/* Profiles stored one after another. */
typedef struct {
  GArray *entries; /* SlPathTime. NULL once the list is put aside. */
  GArray *ends;    /* guint */
  const SlPathTime *aside;
} SlProfileList;

/* Adds up profiles, at a cost that does not depend on the number of paths in the trace. */
typedef struct {
  guint32 *slots; /* For each path, one more than its index in `entries`, or 0. */
  SlPathTime *entries;
  guint32 count;
} SlPathSum;

/* An array of empty sums, such as one for each worker. It ends with one that has no slots. */
SlPathSum *sl_path_sums_new(const SlTrace *trace, guint count);
void sl_path_sums_free(SlPathSum *sums);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SlPathSum, sl_path_sums_free)

static inline SlPathTime *sl_path_sum_entry(SlPathSum *sum, guint32 path) {
  if (G_UNLIKELY(sum->slots[path] == 0)) {
    sum->entries[sum->count++] = (SlPathTime){path};
    sum->slots[path] = sum->count;
  }
  return &sum->entries[sum->slots[path] - 1];
}

/* All zero for a path that it lacks. */
static inline SlPathTime sl_path_sum_get(const SlPathSum *sum, guint32 path) {
  return sum->slots[path] ? sum->entries[sum->slots[path] - 1] : (SlPathTime){0};
}

void sl_path_sum_add(SlPathSum *sum, SlSparseProfile times);
void sl_path_sum_reset(SlPathSum *sum);

SlProfileList sl_profile_list_new(void);
void sl_profile_list_clear(SlProfileList *list);
/* Moves a finished list off the heap, if that is full. It can then only be read and cleared. */
void sl_profile_list_put_aside(SlProfileList *list, SlScratch *scratch);
/* Appends the sum and resets it. */
void sl_profile_list_take(SlProfileList *list, SlPathSum *sum);

static inline SlSparseProfile sl_profile_list_get(const SlProfileList *list, guint index) {
  guint first = index > 0 ? g_array_index(list->ends, guint, index - 1) : 0;
  guint count = g_array_index(list->ends, guint, index) - first;
  const SlPathTime *all = list->entries ? (const SlPathTime *)list->entries->data : list->aside;
  return (SlSparseProfile){count > 0 ? all + first : NULL, count};
}

/* Sets the features from `first` on, which is above 0, to the times of the paths that vary most among the
 * profiles, as shares of the mean profile's time. `sum` is scratch space. */
void sl_profile_list_describe(const SlProfileList *list, guint first, SlFeatures *features, SlPathSum *sum);
