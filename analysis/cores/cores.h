/* The load of each processor core: the series of one counter, which a node monitor such as Remora fills. */
#pragma once

#include "store/trace/filter.h"

/* In percent: user and system time together. */
#define SL_CORE_LOAD_COUNTER "Core load"

typedef struct {
  const SlProcess *process;
  guint32 series;   /* Among the process's. */
  const char *name; /* With its node's. */
} SlCore;

/* An array of SlCore that pass the filter, or NULL with SL_ERROR_NOT_MEASURABLE. */
GArray *sl_cores_list(const SlTrace *trace, const SlFilter *filter, GError **error);
/* Core by core, the mean load as a fraction in `n_parts` equal parts of `range`; NaN where it is unknown. */
double *sl_cores_loads(const SlTrace *trace, const GArray *cores, SlRange range, guint n_parts, SlJob *job,
                       GError **error);
