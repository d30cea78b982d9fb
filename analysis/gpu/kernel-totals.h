/* The work of GPUs, added up by its name or by the operator that launched it. */
#pragma once

#include "analysis/gpu/kernels.h"

typedef enum { SL_KERNELS_BY_NAME, SL_KERNELS_BY_OPERATOR } SlKernelKey;

typedef struct {
  guint32 region;  /* The kernel's or the operator's; SL_NONE where no operator is known. */
  guint32 partner; /* Of the other kind: the one with most of its time. May be SL_NONE too. */
  SlTicks partner_ticks;
  guint64 count; /* Those that run within the filter, if only in part. */
  SlTicks ticks; /* The part within the filter. */
  SlTicks whole_ticks;
  SlTicks by_activity[SL_N_ACTIVITIES];
  const SlKernel *longest;
} SlKernelTotal;

/* SlKernelTotal, the most time first. */
GArray *sl_kernel_totals(const SlTrace *trace, const SlKernels *kernels, const SlFilter *filter,
                         SlKernelKey key);
