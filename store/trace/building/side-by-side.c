/* Each location gets a builder of its own, a *branch*, with its own call tree and tables. It shares nothing
 * with the process's builder, the *trunk*, but a look at its teams. The trunk then adopts them in order. */
#include "store/trace/side-by-side.h"

#include "core/parallel.h"
#include "store/trace/building/builder-private.h"

/* Bounds the branches that wait to be adopted. */
enum { BRANCHES_PER_WORKER = 16 };

typedef struct {
  SlBuilder *builder;
  SlArgumentLog *arguments;
} Branch;

struct SlWave {
  const SlBuilder *trunk;
  SlLocationReader read;
  gpointer data;
  guint first;
  Branch *branches;
  atomic_uint next;
  atomic_uint end; /* Falls to the first location that a branch cannot read. */
};

void sl_builder_abandon(SlBuilder *branch) {
  atomic_uint *end = &branch->setup.wave->end;
  for (guint seen = *end; branch->setup.location < seen;)
    atomic_compare_exchange_weak(end, &seen, branch->setup.location);
}

gboolean sl_builder_is_abandoned(const SlBuilder *builder) {
  return builder->setup.wave && builder->setup.location >= builder->setup.wave->end;
}

static void grow_branches(guint index, guint worker, gpointer data) {
  SlWave *wave = data;
  for (guint location = wave->next++; location < wave->end; location = wave->next++) {
    SlBuilderSetup setup = wave->trunk->setup;
    setup.problems = sl_problems_new();
    setup.spares = NULL;
    setup.trunk = wave->trunk;
    setup.wave = wave;
    setup.location = location;
    Branch branch = {sl_builder_new(&setup), sl_argument_log_new()};
    wave->read(branch.builder, branch.arguments, location, wave->data);
    sl_builder_end_location(branch.builder);
    wave->branches[location - wave->first] = branch;
  }
}

static void adopt_arguments(SlArgumentLog *log, SlArgumentLog *more) {
  const GArray *lists = sl_argument_log_lists(more), *values = sl_argument_log_values(more);
  for (guint i = 0; i < lists->len; i++) {
    const SlArgumentList *list = &g_array_index(lists, SlArgumentList, i);
    sl_argument_log_add(log, (SlCallKey){list->enter, list->thread, list->region},
                        &g_array_index(values, SlArgument, list->first), list->count);
  }
}

static void clear_branch(const Branch *branch) {
  sl_problems_free(branch->builder->setup.problems);
  sl_builder_free(branch->builder);
  sl_argument_log_free(branch->arguments);
}

/* Returns the first location that is still to be read. */
static guint read_wave(SlBuilder *trunk, SlArgumentLog *arguments, SlWave *wave) {
  guint count = wave->end - wave->first;
  g_autofree Branch *branches = wave->branches = g_new0(Branch, count);
  sl_builder_end_location(trunk);
  sl_parallel_for(MIN(count, trunk->setup.n_workers), grow_branches, wave, NULL, NULL);
  for (guint i = 0; i < count && branches[i].builder; i++) {
    if (wave->first + i < wave->end) {
      sl_builder_adopt(trunk, branches[i].builder);
      adopt_arguments(arguments, branches[i].arguments);
    }
    clear_branch(&branches[i]);
  }
  return wave->end;
}

void sl_builder_read_locations(SlBuilder *builder, SlArgumentLog *arguments, guint count, guint n_masters,
                               SlLocationReader read, gpointer data) {
  guint next = 0, n_workers = builder->setup.n_workers;
  for (; next < MIN(n_masters, count); next++)
    read(builder, arguments, next, data);
  for (guint end = next; n_workers > 1 && next == end && next + 1 < count;) {
    end = MIN(next + n_workers * BRANCHES_PER_WORKER, count);
    next = read_wave(builder, arguments, &(SlWave){builder, read, data, next, NULL, next, end});
  }
  for (; next < count; next++)
    read(builder, arguments, next, data);
}
