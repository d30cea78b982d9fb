#include "tests/waits/scripts.h"

#include "store/trace/retime.h"

const char *const test_recorded_traces[] = {"patterns", "pipeline", "hybrid", "onesided",
                                            "threads",  "lammps",   NULL};

static GArray *skew_clock(const SlThread *thread, gpointer seed) {
  g_autoptr(GRand) random = g_rand_new_with_seed(*(guint32 *)seed * 100 + thread->index);
  SlTicks offset = g_rand_int_range(random, 0, 300);
  const SlKnot knots[] = {{0, offset},
                          {thread->span.to, thread->span.to + offset + g_rand_int_range(random, 0, 300)}};
  return g_array_append_vals(g_array_new(FALSE, FALSE, sizeof(SlKnot)), knots, G_N_ELEMENTS(knots));
}

SlTrace *test_skewed_trace(guint32 seed, guint n_processes, guint n_steps) {
  g_autoptr(SlTrace) trace = test_random_trace(seed, n_processes, n_steps);
  return sl_trace_retime(trace, &(SlRetiming){.knots = skew_clock, .data = &seed}, NULL, NULL);
}
