/* What a sample's stack says of the call that a trace must show at that moment. */
#pragma once

#include "importers/perf/recording.h"

typedef enum { SL_MAYBE_IN_MPI, SL_IN_MPI, SL_NOT_IN_MPI } SlMpiClaim;

typedef struct {
  guint32 function; /* The innermost that the trace knows too, as a number for its name; or SL_NONE. */
  SlMpiClaim mpi;
} SlClaim;

typedef struct SlClaims SlClaims;

/* Both must outlive it. The recording has definitions of its own. */
SlClaims *sl_claims_new(const SlTrace *trace, const SlPerfRecording *recording);
void sl_claims_free(SlClaims *claims);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SlClaims, sl_claims_free)

/* FALSE where the stack says nothing. */
gboolean sl_claim_of_frame(const SlClaims *claims, guint32 frame, SlClaim *claim);
gboolean sl_claim_holds(const SlClaims *claims, SlClaim claim, guint32 path);
