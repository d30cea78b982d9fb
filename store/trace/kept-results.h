/* The results of whole-trace analyses that a trace keeps. See sl_trace_analyse(). */
#pragma once

#include "store/trace/trace.h"

typedef struct SlKeptResults SlKeptResults;

SlKeptResults *sl_kept_results_new(void);
void sl_kept_results_free(SlKeptResults *results);
gconstpointer sl_kept_results_get(SlKeptResults *results, const SlTrace *trace, const SlAnalysis *analysis,
                                  const char *variant, SlJob *job, GError **error);
gconstpointer sl_kept_results_peek(SlKeptResults *results, const SlAnalysis *analysis, const char *variant);
