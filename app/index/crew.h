/* The ranks of MPI_COMM_WORLD as a crew. MPI ends the program where it fails. */
#pragma once

#include "store/cache/home.h"

typedef struct {
  SlCrew crew;
  guint n_ranks;
} SlMpiWorld;

/* Also shares a node's cores among its ranks, unless SLACKLINE_THREADS is set. */
SlMpiWorld sl_mpi_begin(int *argc, char ***argv);
void sl_mpi_end(void);
/* TRUE on the lowest of the ranks that say TRUE. */
gboolean sl_mpi_is_first_with(gboolean condition);
