/* Floating-point operations against the bytes from memory, for each region, burst cluster or iteration. */
#pragma once

#include "analysis/cycles/count-rows.h"

/* Rates are those of one thread. Each is NaN where it is not measured. */
typedef struct {
  double flops, bytes;
  double intensity; /* Operations per byte. */
  double flop_rate, byte_rate;
  double of_roof;   /* The share that it reaches of the roof above it, */
  const char *roof; /* which is "memory" or "compute". NULL without both peaks. */
} SlRooflinePoint;

typedef struct {
  SlCountRows *rows;
  SlRooflinePoint *points; /* For each row. */
  char *flop_formula, *byte_formula;
  double peak_flop_rate, peak_byte_rate; /* NaN unless the user gives them. */
} SlRoofline;

/* Fails with SL_ERROR_NOT_MEASURABLE where the trace lacks the counters. */
gboolean sl_roofline_is_measurable(const SlTrace *trace, GError **error);
/* Reads the options "peak-gflops" and "peak-bandwidth", and those of the split. For workers. */
SlRoofline *sl_roofline_new(const SlTrace *trace, const SlFilter *filter, SlSplitKind kind,
                            const SlOptions *options, SlJob *job, GError **error);
void sl_roofline_free(SlRoofline *roofline);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SlRoofline, sl_roofline_free)
