/* A trace has the lines of functions, not those of calls. So a call is looked for in its caller's text. */
#pragma once

#include "views/inspection/inspection.h"

/* The lines (guint32, from 1) of the inspection's function that name its callee before a bracket. `text` is
 * that of its file, and may be NULL. */
GArray *sl_find_call_lines(const SlInspection *inspection, const char *text);
