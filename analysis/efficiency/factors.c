#include "analysis/efficiency/efficiency.h"
#include "core/i18n.h"

static const SlFactorInfo factors[SL_N_FACTORS] = {
    [SL_FACTOR_PARALLEL] = {"parallel", N_("Parallel efficiency"), SL_N_FACTORS},
    [SL_FACTOR_LOAD_BALANCE] = {"load_balance", N_("Load balance"), SL_FACTOR_PARALLEL},
    [SL_FACTOR_COMMUNICATION] = {"communication", N_("Communication"), SL_FACTOR_PARALLEL},
    [SL_FACTOR_SERIALISATION] = {"serialisation", N_("Serialisation"), SL_FACTOR_COMMUNICATION},
    [SL_FACTOR_TRANSFER] = {"transfer", N_("Transfer"), SL_FACTOR_COMMUNICATION},
    [SL_FACTOR_MPI_PARALLEL] = {"mpi_parallel", N_("MPI efficiency"), SL_N_FACTORS},
    [SL_FACTOR_MPI_LOAD_BALANCE] = {"mpi_load_balance", N_("Load balance"), SL_FACTOR_MPI_PARALLEL},
    [SL_FACTOR_MPI_COMMUNICATION] = {"mpi_communication", N_("Communication"), SL_FACTOR_MPI_PARALLEL},
    [SL_FACTOR_MPI_SERIALISATION] = {"mpi_serialisation", N_("Serialisation"), SL_FACTOR_MPI_COMMUNICATION},
    [SL_FACTOR_MPI_TRANSFER] = {"mpi_transfer", N_("Transfer"), SL_FACTOR_MPI_COMMUNICATION},
    [SL_FACTOR_OPENMP_PARALLEL] = {"openmp_parallel", N_("Thread efficiency"), SL_N_FACTORS},
    [SL_FACTOR_OPENMP_LOAD_BALANCE] = {"openmp_load_balance", N_("Load balance"), SL_FACTOR_OPENMP_PARALLEL},
    [SL_FACTOR_OPENMP_COMMUNICATION] = {"openmp_communication", N_("Communication"),
                                        SL_FACTOR_OPENMP_PARALLEL},
    [SL_FACTOR_GPU_PARALLEL] = {"gpu_parallel", N_("GPU efficiency"), SL_N_FACTORS},
    [SL_FACTOR_GPU_LOAD_BALANCE] = {"gpu_load_balance", N_("Load balance"), SL_FACTOR_GPU_PARALLEL},
    [SL_FACTOR_GPU_COMMUNICATION] = {"gpu_communication", N_("Busiest GPU"), SL_FACTOR_GPU_PARALLEL},
};

const SlFactorInfo *sl_factor_info(SlFactor factor) {
  return &factors[factor];
}

gboolean sl_factor_applies(const SlEfficiency *efficiency, SlFactor factor) {
  if (factor >= SL_FACTOR_GPU_PARALLEL)
    return efficiency->has_gpus;
  if (factor >= SL_FACTOR_OPENMP_PARALLEL)
    return efficiency->has_threads;
  return factor < SL_FACTOR_MPI_PARALLEL ||
         (efficiency->has_mpi && (efficiency->has_threads || efficiency->has_gpus));
}
