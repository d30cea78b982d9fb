/* Joins memory files to a trace of the same run. */
#pragma once

#include "core/options.h"
#include "store/trace/trace.h"

/* A trace that shares the columns of `trace`, and also has the records of the NULL-terminated `paths`, on its
 * own clock and threads. Reads the options "attach-origin" and "attach-offset", and the memory importer's.
 * `options` and `job` may be NULL. */
SlTrace *sl_memory_attach(const SlTrace *trace, const char *const *paths, const SlOptions *options,
                          SlJob *job, GError **error);
