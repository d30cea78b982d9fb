/* EZTrace starts each rank's clock at 0 when that rank leaves MPI_Init, which can be milliseconds after
 * another. */
#pragma once

#include "store/trace/trace.h"

/* For such a trace with clock errors, one in which the ranks are shifted so that their collectives end
 * together and nothing arrives before it was sent. Else the trace itself. Fails only if the job is cancelled.
 */
SlTrace *sl_align_ranks(const SlTrace *trace, SlJob *job, GError **error);
