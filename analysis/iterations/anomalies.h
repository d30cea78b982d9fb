/* What clusters do not show: single iterations that stray from their kind, and a slow change of them all. */
#pragma once

#include "analysis/iterations/excerpt.h"

typedef struct {
  guint32 iteration;
  guint32 process;     /* Where it strays furthest. */
  guint32 n_processes; /* On how many it strays. */
  double ticks, expected;
} SlOddIteration;

typedef struct {
  GArray *outliers; /* SlOddIteration, one for an iteration at most, the furthest first. */
  /* By how much the last tenth of the iterations outlasts the first, kind for kind. 0 unless the change is
   * steady and at least 5 %. */
  double drift;
} SlAnomalies;

/* `excerpt` should be of the automatic clustering: finer clusters cut a drift into steps. */
SlAnomalies *sl_anomalies_find(const SlExcerpt *excerpt);
void sl_anomalies_free(SlAnomalies *anomalies);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SlAnomalies, sl_anomalies_free)
