/* The regions that Paraver's numbers stand for. Each is worked out once. */
#pragma once

#include "importers/paraver/prv.h"

typedef struct SlPrvMeanings SlPrvMeanings;

SlPrvMeanings *sl_prv_meanings_new(const SlPrv *prv);
void sl_prv_meanings_free(SlPrvMeanings *meanings);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SlPrvMeanings, sl_prv_meanings_free)

static inline gboolean sl_prv_is_mpi_call(guint32 type) {
  return type >= SL_PRV_FIRST_MPI_CALL && type <= SL_PRV_LAST_MPI_CALL;
}

/* Of MPI or a GPU's runtime. These do not nest. */
gboolean sl_prv_is_runtime_call(const SlPrv *prv, guint32 type);
/* TRUE for a type whose values enter a call, and whose 0 leaves it. */
gboolean sl_prv_is_call(const SlPrv *prv, guint32 type);

guint32 sl_prv_state_region(SlPrvMeanings *meanings, guint32 state);
/* For a call, a phase or a frame of a stack. SL_NONE for a frame that the tracer could not resolve. */
guint32 sl_prv_event_region(SlPrvMeanings *meanings, const SlPrvEvent *event);
guint32 sl_prv_kernel_region(SlPrvMeanings *meanings, const SlPrvEvent *event);
/* Fills in the file and the line that a value of SL_PRV_SAMPLED_LINE stands for. */
void sl_prv_locate(SlPrvMeanings *meanings, guint64 value, SlContext *context);
