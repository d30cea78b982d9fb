/* What all files share that are attached to a trace: the options for their clock, and what may not fit. */
#pragma once

#include "core/options.h"
#include "store/trace/trace.h"

typedef enum { SL_ORIGIN_AUTO, SL_ORIGIN_CLOCK, SL_ORIGIN_START, SL_ORIGIN_FIRST } SlAttachOrigin;

/* The choices of the option "attach-origin". */
extern const SlChoice sl_attach_origins[];
extern const SlProblemKind sl_attachment_without_thread, sl_attachment_outside_run;

/* The option "attach-offset" in the trace's ticks; 0 where it is not set. */
gboolean sl_attach_read_offset(const SlTrace *trace, const SlOptions *options, SlTicks *offset,
                               GError **error);
