/* Joins Remora's measurements to a trace of the same run. */
#pragma once

#include "core/options.h"
#include "store/trace/trace.h"

/* A trace that shares the columns of `trace`, in which the first process on each node also has that node's
 * counters. Reads the options "attach-origin" and "attach-offset". `options` and `job` may be NULL. */
SlTrace *sl_remora_attach(const SlTrace *trace, const char *const *paths, const SlOptions *options,
                          SlJob *job, GError **error);
