/* An index file may come from anyone, and its hashes only show damage. So before a trace is made of it, every
 * offset and id in it is held against what it refers to. */
#pragma once

#include "store/trace/process-store.h"

/* FALSE also if the job was cancelled. */
gboolean sl_check_trace_parts(const SlTraceParts *parts, SlJob *job);

/* Its steps. Each relies on the one before. */
gboolean sl_check_layout(const SlProcessStore *store, const SlDefinitions *definitions);
gboolean sl_check_records(const SlProcessStore *store, const SlDefinitions *definitions);
