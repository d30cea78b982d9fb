/* The stencil in one process, with an OpenMP team for each step. */
#include "tests/bench/synth/synth.h"

static void write_thread(uint64_t thread, uint64_t threads, uint64_t steps) {
  if (thread == 0)
    enter(MAIN);
  for (uint64_t step = 0; step < steps; step++) {
    uint64_t start = now = (step + 1) * PERIOD;
    if (thread == 0)
      enter(TIMESTEP), OTF2_EvtWriter_ThreadFork(out, NULL, now += TICK, OTF2_PARADIGM_OPENMP, threads);
    OTF2_EvtWriter_ThreadTeamBegin(out, NULL, now = start + 1000, 0);
    enter(PARALLEL);
    compute_cells(thread, step);
    enter(BARRIER), now = start + 420000, leave(BARRIER);
    leave(PARALLEL);
    OTF2_EvtWriter_ThreadTeamEnd(out, NULL, now += TICK, 0);
    if (thread == 0)
      OTF2_EvtWriter_ThreadJoin(out, NULL, now += TICK, OTF2_PARADIGM_OPENMP), leave(TIMESTEP);
  }
  if (thread == 0)
    leave(MAIN);
}

const Run threads_run = {"threads", BARRIER + 1, true, write_thread};
