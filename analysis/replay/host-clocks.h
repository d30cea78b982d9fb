/* The ranks of a training run write their files on several hosts, whose clocks differ. */
#pragma once

#include "store/trace/trace.h"

/* A trace in which each host is shifted so that its collectives of NCCL, RCCL or gloo end with those of the
 * others. The trace itself where there is nothing to shift. Fails only if the job is cancelled. */
SlTrace *sl_align_hosts(const SlTrace *trace, SlJob *job, GError **error);
