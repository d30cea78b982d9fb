/* Makes messages and collectives of MPI calls that were recorded with their arguments alone. */
#pragma once

#include "importers/mpi/communicators.h"
#include "store/unordered/unordered.h"

/* A call has one of these for each partner or request. */
typedef struct {
  SlLocation *location;
  SlRange extent;
  guint32 rank, region;
  guint32 peer, root; /* World ranks, or SL_NONE. */
  guint32 tag;
  guint32 communicator; /* SL_NONE where not recorded. */
  guint64 request;      /* MPI's handle; SL_NO_REQUEST where not recorded. */
  guint64 bytes, bytes_received;
} SlMpiCall;

/* Adds the calls too. `calls` holds SlMpiCall of all ranks in any order, but for the rows of one call. */
void sl_add_mpi_calls(SlUnordered *run, SlCommunicators *communicators, GArray *calls);
