/* What the synthetic runs share. Times are nanoseconds, and a step has about 250 events on each location. */
#pragma once

#include <otf2/otf2.h>

enum {
  MAIN,
  TIMESTEP,
  BLOCK,
  CELL,
  FLUX,
  LIMITER,
  EXCHANGE,
  INIT,
  FINALIZE,
  IRECV,
  ISEND,
  WAITALL,
  ALLREDUCE,
  PARALLEL,
  BARRIER,
  REFINE,
  FIRST_KERNEL,
  N_KERNELS = 48,
};
enum { PERIOD = 500000, TICK = 40 };

typedef struct {
  const char *name;
  uint32_t n_regions;
  bool has_threads; /* Its locations are the threads of one process, not ranks. */
  void (*write)(uint64_t location, uint64_t n_locations, uint64_t n_steps);
} Run;

extern const Run stencil_run, irregular_run, threads_run;

/* Of the location that is being written. */
extern OTF2_EvtWriter *out;
extern uint64_t now;

static inline uint64_t hash(uint64_t x) {
  x = (x ^ x >> 30) * 0xbf58476d1ce4e5b9;
  x = (x ^ x >> 27) * 0x94d049bb133111eb;
  return x ^ x >> 31;
}

static inline void enter(uint32_t region) {
  OTF2_EvtWriter_Enter(out, NULL, now += TICK, region);
}

static inline void leave(uint32_t region) {
  OTF2_EvtWriter_Leave(out, NULL, now += TICK, region);
}

/* 228 events of a stencil, in 300 to 400 microseconds. */
void compute_cells(uint64_t rank, uint64_t step);
/* With both neighbours, whose messages arrive at these times. */
void exchange(uint64_t rank, uint64_t ranks, uint64_t step, uint64_t bytes, const uint64_t arrivals[2]);
void allreduce(uint64_t end);
