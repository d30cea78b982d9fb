/* A filter as options: "from", "to", "processes" and "threads". */
#pragma once

#include "core/options.h"
#include "store/trace/filter.h"
#include "store/trace/import.h"
#include "views/view.h"

extern const SlOptionSpec sl_filter_options[];

/* Reads the first three options, each with `prefix` before its name. The caller releases `part->processes`,
 * also on failure. Fails with SL_ERROR_USAGE. */
gboolean sl_part_from_options(SlPart *part, const SlOptions *options, const char *prefix, GError **error);

/* Fails with SL_ERROR_USAGE, also where the options leave nothing of the trace. */
SlFilter *sl_filter_from_options(const SlTrace *trace, const SlOptions *options, GError **error);
/* The same, narrowed further by sl_iteration_limit_options. `view` may be NULL. For workers. */
SlFilter *sl_filter_for_view(const SlView *view, const SlTrace *trace, const SlOptions *options, SlJob *job,
                             GError **error);

/* Sets the options that give the range and the threads of `filter`. Fails with SL_ERROR_USAGE where none do.
 */
gboolean sl_filter_to_options(const SlTrace *trace, const SlFilter *filter, SlOptions *options,
                              GError **error);
