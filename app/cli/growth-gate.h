/* The thresholds at which `compare` fails a CI job: by how much something may grow from the first run to the
 * second. */
#pragma once

#include "analysis/comparison/comparison.h"

typedef struct {
  enum { SL_GROWTH_OF_RUN, SL_GROWTH_OF_REGION, SL_GROWTH_OF_WAITING } subject;
  char *region;
  SlPattern pattern; /* SL_N_PATTERNS for all waiting. */
  double limit;      /* In seconds, or as a share of the subject's time in the first run. */
  gboolean is_share;
  /* Once it is judged: */
  gboolean is_exceeded;
  char *verdict; /* The times and the limit, as a sentence. */
} SlGrowthGate;

/* An array of SlGrowthGate. `lines`, which may be NULL, each hold "[REGION=|wait:PATTERN=]LIMIT". Fails with
 * SL_ERROR_USAGE. */
GArray *sl_growth_gates_parse(const char *lines, GError **error);
/* Fails where a gate cannot be judged, so that it never passes unchecked. */
gboolean sl_growth_gates_judge(GArray *gates, const SlRun runs[2], SlJob *job, GError **error);
/* Fails with SL_GATE_ERROR if one is exceeded. */
gboolean sl_growth_gates_check(const GArray *gates, GError **error);
