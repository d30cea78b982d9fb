/* Which part of a run a diagnosis is about. */
#pragma once

#include "store/trace/filter.h"

typedef struct {
  SlFilter *filter;
  char *sentence;       /* That says which part it is; NULL for the whole run. */
  double startup_share; /* Of the filter's time, outside sl_running_range(). */
} SlDiagnosedPart;

/* The selection, or for a whole run that is mostly start-up, its loop. `limit` names the phase or the cluster
 * that the selection is limited to, and may be NULL. For workers; FALSE if the job is cancelled. */
gboolean sl_diagnosed_part_choose(SlDiagnosedPart *scope, const SlTrace *trace, const SlFilter *selection,
                                  const char *limit, SlJob *job, GError **error);
void sl_diagnosed_part_clear(SlDiagnosedPart *scope);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SlDiagnosedPart, sl_diagnosed_part_clear)

/* Translated: "1.20 s to 1.50 s (300 ms)". */
char *sl_describe_range(const SlTrace *trace, SlRange range);
