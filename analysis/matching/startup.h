/* The start-up and shutdown of MPI, as times of the whole run. After sl_matching_get(). */
#pragma once

#include "store/trace/trace.h"

/* From the end of the last MPI_Init to the start of the last MPI_Finalize, or the trace's ends where it has
 * none. What lies before it is start-up. */
SlRange sl_running_range(const SlTrace *trace);
/* When the last MPI_Init ends, which may be outside the span; SL_NO_TIME where the trace has none. */
SlTicks sl_end_of_mpi_init(const SlTrace *trace);
