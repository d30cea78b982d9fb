/* An MPI run without a rhythm. Steps, calls and messages differ in length at random, and each step calls its
 * own choice of 4,368 call paths. The fault: rank 1 alone spends half as much time again in refine_mesh. */
#include "tests/bench/synth/synth.h"

#include <stdlib.h>

enum { SLOW_RANK = 1, KERNEL_DEPTH = 3, KERNELS_PER_LEVEL = N_KERNELS / KERNEL_DEPTH, CALLS_PER_STEP = 112 };

static uint64_t random_state;

static uint64_t draw(uint64_t limit) {
  return hash(++random_state) % limit;
}

static uint64_t work(uint64_t rank, uint64_t step) {
  uint64_t of_all = 150000 + hash(step + 1) % 600000;
  return of_all + hash((rank + 1) << 32 | step) % (of_all / 10);
}

static uint64_t refinement(uint64_t rank, uint64_t step) {
  return work(rank, step) / (rank == SLOW_RANK ? 2 : 100);
}

static uint64_t busy_time(uint64_t rank, uint64_t step) {
  return work(rank, step) + refinement(rank, step);
}

/* A random walk through the tree of kernels. The time between two events varies by a factor of 250. */
static void call_kernels(uint64_t duration) {
  uint64_t weights[2 * CALLS_PER_STEP], total = 0;
  for (int i = 0; i < 2 * CALLS_PER_STEP; i++)
    total += weights[i] = (16 + draw(16)) << draw(8);
  uint32_t stack[KERNEL_DEPTH], depth = 0, n_calls = 0;
  for (int i = 0; i < 2 * CALLS_PER_STEP; i++) {
    if (depth < KERNEL_DEPTH && n_calls < CALLS_PER_STEP && (depth == 0 || draw(4) > 0)) {
      stack[depth] = FIRST_KERNEL + depth * KERNELS_PER_LEVEL + draw(KERNELS_PER_LEVEL);
      enter(stack[depth++]);
      n_calls++;
    } else {
      leave(stack[--depth]);
    }
    now += (duration - 2UL * CALLS_PER_STEP * TICK) * weights[i] / total;
  }
}

/* When each step starts, and the last one ends: a reduction holds the ranks together. */
static const uint64_t *step_starts(uint64_t ranks, uint64_t steps) {
  static uint64_t *starts;
  if (starts)
    return starts;
  starts = calloc(steps + 1, sizeof *starts);
  starts[0] = PERIOD;
  for (uint64_t step = 0; step < steps; step++) {
    uint64_t longest = 0;
    for (uint64_t rank = 0; rank < ranks; rank++)
      longest = longest < busy_time(rank, step) ? busy_time(rank, step) : longest;
    starts[step + 1] = starts[step] + longest + 8000 + hash(~step) % 4000;
  }
  return starts;
}

static void write_rank(uint64_t rank, uint64_t ranks, uint64_t steps) {
  const uint64_t *starts = step_starts(ranks, steps);
  random_state = rank << 40;
  enter(MAIN), enter(INIT), now = PERIOD / 2, leave(INIT);
  for (uint64_t step = 0; step < steps; step++) {
    uint64_t start = now = starts[step];
    enter(TIMESTEP);
    call_kernels(work(rank, step));
    enter(REFINE), now += refinement(rank, step), leave(REFINE);
    exchange(rank, ranks, step, 8 * (64 + hash(step) % 4096),
             (uint64_t[]){start + busy_time((rank + ranks - 1) % ranks, step) + 2000 + draw(1000),
                          start + busy_time((rank + 1) % ranks, step) + 2000 + draw(1000)});
    allreduce(starts[step + 1] - 1000 + draw(500));
    leave(TIMESTEP);
  }
  enter(FINALIZE), now = starts[steps] + PERIOD, leave(FINALIZE), leave(MAIN);
}

const Run irregular_run = {"irregular", FIRST_KERNEL + N_KERNELS, false, write_rank};
