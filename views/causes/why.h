/* The answer to "Why?" for one wait, as the causes view, the timeline and the inspector give it. */
#pragma once

#include "analysis/causes/chain.h"
#include "views/view.h"

/* The chain, as SlChainLink, of the wait that `subject` names: "PROCESS.THREAD@TIME", or else "longest" or
 * NULL for the longest that passes the request's filter. Empty if there are no waits. For workers only; fails
 * with SL_ERROR_USAGE. */
GArray *sl_why_chain(const SlRequest *request, const char *subject, GError **error);
/* The subject that names the wait at this place. */
char *sl_why_subject(const SlTrace *trace, const SlPlace *wait);
/* "Rank 3 waits 1.20 ms in exchange › MPI_Recv for Rank 2". */
char *sl_why_describe_wait(const SlTrace *trace, const SlWait *wait);
/* The sentence that ends the chain: what the last partner was doing. */
char *sl_why_describe_cause(const SlTrace *trace, const SlChainLink *last);
/* Where the last partner was in the call path that made it late. */
SlPlace sl_why_cause_place(const SlTrace *trace, const SlChainLink *last);
/* From the start of the cause to the end of the wait, with a margin. The chain must not be empty. */
SlRange sl_why_range(const GArray *chain);

/* These take the subject from the option "why". */
SlTable *sl_why_table(const SlRequest *request, GError **error);
gboolean sl_why_figure(const SlRequest *request, SlScene *scene, GError **error);
