/* The threads that take part in what happens at a place, such as the evidence of a finding. */
#pragma once

#include "store/trace/place.h"

enum { SL_MOST_WAITERS = 8 };

/* Thread indices (guint32), perhaps some twice: the place's own; those along the chain from its longest wait
 * back to the cause; and SL_MOST_WAITERS of those that wait for it meanwhile, the nearest and longest first.
 * Empty for a place without a process. For workers only; fails only if the job is cancelled. */
GArray *sl_involved_threads(const SlTrace *trace, const SlPlace *place, SlJob *job, GError **error);
/* Adds the threads of a chain of SlChainLink to `threads`. */
void sl_chain_list_threads(const GArray *chain, GArray *threads);
