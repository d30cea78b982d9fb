/* A regular and healthy MPI stencil. */
#include "tests/bench/synth/synth.h"

static uint64_t work(uint64_t rank, uint64_t step) {
  return 300000 + hash(rank << 32 | step) % 100000;
}

void compute_cells(uint64_t rank, uint64_t step) {
  uint64_t begin = now, slot = work(rank, step) / 36 - 8UL * TICK;
  for (int block = 0; block < 6; block++) {
    enter(BLOCK);
    for (int cell = 0; cell < 6; cell++) {
      uint64_t first = slot / 4 + hash(now) % (slot / 2);
      enter(CELL);
      enter(FLUX), now += first, leave(FLUX);
      enter(LIMITER), now += slot - first, leave(LIMITER);
      leave(CELL);
    }
    leave(BLOCK);
  }
  now = begin + work(rank, step);
}

void exchange(uint64_t rank, uint64_t ranks, uint64_t step, uint64_t bytes, const uint64_t arrivals[2]) {
  uint32_t peer[2] = {(rank + ranks - 1) % ranks, (rank + 1) % ranks};
  enter(EXCHANGE);
  for (int i = 0; i < 2; i++)
    enter(IRECV), OTF2_EvtWriter_MpiIrecvRequest(out, NULL, now += TICK, 4 * step + i), leave(IRECV);
  for (int i = 0; i < 2; i++)
    enter(ISEND), OTF2_EvtWriter_MpiIsend(out, NULL, now += TICK, peer[i], 0, 1 - i, bytes, 4 * step + 2 + i),
        leave(ISEND);
  enter(WAITALL);
  for (int i = 0; i < 2; i++)
    now = now < arrivals[i] ? arrivals[i] : now;
  for (int i = 0; i < 2; i++)
    OTF2_EvtWriter_MpiIrecv(out, NULL, now += TICK, peer[i], 0, i, bytes, 4 * step + i);
  for (int i = 0; i < 2; i++)
    OTF2_EvtWriter_MpiIsendComplete(out, NULL, now += TICK, 4 * step + 2 + i);
  leave(WAITALL);
  leave(EXCHANGE);
}

void allreduce(uint64_t end) {
  enter(ALLREDUCE);
  OTF2_EvtWriter_MpiCollectiveBegin(out, NULL, now += TICK);
  OTF2_EvtWriter_MpiCollectiveEnd(out, NULL, now = end, OTF2_COLLECTIVE_OP_ALLREDUCE, 0,
                                  OTF2_UNDEFINED_UINT32, 8, 8);
  leave(ALLREDUCE);
}

static void write_rank(uint64_t rank, uint64_t ranks, uint64_t steps) {
  enter(MAIN), enter(INIT), now = PERIOD / 2, leave(INIT);
  for (uint64_t step = 0; step < steps; step++) {
    uint64_t start = now = (step + 1) * PERIOD;
    enter(TIMESTEP);
    compute_cells(rank, step);
    exchange(rank, ranks, step, 512,
             (uint64_t[]){start + work((rank + ranks - 1) % ranks, step) + 2000,
                          start + work((rank + 1) % ranks, step) + 2000});
    if (step % 10 == 9)
      allreduce(start + 420000);
    leave(TIMESTEP);
  }
  enter(FINALIZE), now = (steps + 1) * PERIOD, leave(FINALIZE), leave(MAIN);
}

const Run stencil_run = {"stencil", ALLREDUCE + 1, false, write_rank};
