/* The efficiency factors of the POP model. docs/efficiency.md defines them. */
#pragma once

#include "store/trace/filter.h"

/* Each comes after its parent, which is the product of its children. */
typedef enum {
  SL_FACTOR_PARALLEL,
  SL_FACTOR_LOAD_BALANCE,
  SL_FACTOR_COMMUNICATION,
  SL_FACTOR_SERIALISATION,
  SL_FACTOR_TRANSFER,
  /* For hybrid runs only. Over the CPU threads, each of the first three above is the product of its namesakes
   * for MPI and for threads. */
  SL_FACTOR_MPI_PARALLEL,
  SL_FACTOR_MPI_LOAD_BALANCE,
  SL_FACTOR_MPI_COMMUNICATION,
  SL_FACTOR_MPI_SERIALISATION,
  SL_FACTOR_MPI_TRANSFER,
  SL_FACTOR_OPENMP_PARALLEL, /* These stand for CPU threads of any kind. */
  SL_FACTOR_OPENMP_LOAD_BALANCE,
  SL_FACTOR_OPENMP_COMMUNICATION,
  SL_FACTOR_GPU_PARALLEL, /* The first three again, over the GPUs alone. */
  SL_FACTOR_GPU_LOAD_BALANCE,
  SL_FACTOR_GPU_COMMUNICATION,
  SL_N_FACTORS
} SlFactor;

typedef struct {
  const char *name;  /* Stable, for scripts: "load_balance". */
  const char *title; /* Marked with N_(). */
  SlFactor parent;   /* SL_N_FACTORS at the top. */
} SlFactorInfo;

const SlFactorInfo *sl_factor_info(SlFactor factor);

typedef struct {
  SlRange range;
  double factors[SL_N_FACTORS];   /* NaN where it does not apply, or cannot be measured. */
  double useful;                  /* Ticks, summed over threads and GPUs. */
  guint32 busiest;                /* The thread with the most useful time, or SL_NONE. */
  gboolean has_threads, has_gpus; /* What makes the run hybrid. */
  gboolean has_mpi;
  guint n_helpers; /* Threads that are left out: see sl_useful_time_is_helper(). */
} SlEfficiency;

/* Cuts the filter's range into `n_steps` equal parts, and fills one of `steps` for each, over the filter's
 * threads. Adds what was left out to `problems`, which may be NULL. For workers only; FALSE if the job is
 * cancelled. The first call on a trace reads all its events; later ones cost what the range communicates. */
gboolean sl_efficiency_measure(const SlTrace *trace, const SlFilter *filter, SlEfficiency *steps,
                               guint n_steps, SlProblems *problems, SlJob *job, GError **error);

gboolean sl_factor_applies(const SlEfficiency *efficiency, SlFactor factor);
