/* What the names of MPI calls and of GPU work tell, for formats that record no more than the name. */
#pragma once

#include "store/trace/problems.h"
#include "store/trace/records.h"
#include "store/unordered/location.h"

/* For readers of several reports of one run. */
extern const SlProblemKind sl_repeated_record;

/* For a blocking collective, with or without "MPI_", in any case. FALSE for any other name. */
gboolean sl_collective_named(const char *name, SlCollectiveKind *kind);
/* Blocking or not. Neither holds for MPI_Sendrecv or for the making of a persistent request. */
gboolean sl_is_mpi_send(const char *name);
gboolean sl_is_mpi_receive(const char *name);

/* TRUE for a copy or a fill, as NVIDIA's and AMD's tools name them; FALSE for a kernel. */
gboolean sl_is_gpu_copy(const char *name);
/* Records the bytes of a copy whose name says that it is between host and device. */
void sl_location_named_copy(SlLocation *stream, SlRange extent, const char *name, guint64 bytes);
