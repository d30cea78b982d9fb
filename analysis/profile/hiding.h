/* Hides regions by name, so that their time goes to their callers. */
#pragma once

#include "store/trace/trace.h"

/* A pattern matches a whole name, with * for any text and ? for any one character. */
gboolean sl_pattern_matches_any_region(const SlTrace *trace, const char *pattern);

/* `trace` without the regions that match any of the NULL-terminated `patterns`; a new reference to `trace`
 * itself where none does. */
SlTrace *sl_trace_hide_matching(const SlTrace *trace, const char *const *patterns);
