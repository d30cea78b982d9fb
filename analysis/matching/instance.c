/* Who needs whom within a collective operation. */
#include "analysis/matching/matching.h"

static gboolean is_root(const SlTrace *trace, SlRecordRef member) {
  return sl_trace_collective(trace, member)->root == trace->processes[member.process].number;
}

/* A fence need not synchronise, and nor need the creation of a communicator: they do if all overlap. */
static gboolean synchronises(const SlTrace *trace, const SlInstance *instance, SlRecordRef member) {
  return instance->all_overlap ||
         (instance->kind == SL_COLLECTIVE_BARRIER && sl_trace_collective(trace, member)->window == SL_NONE);
}

/* In these, a member may receive from some of the senders only, and the trace does not say from which. */
static gboolean is_sparse(const SlTrace *trace, SlRecordRef member) {
  const SlRegion *region = sl_process_recorded_region(trace, &trace->processes[member.process],
                                                      sl_collective_start(trace, member)->local_path);
  return region && (strcasestr(region->name, "alltoallv") || strcasestr(region->name, "alltoallw") ||
                    strcasestr(region->name, "neighbor"));
}

gboolean sl_instance_supplies(const SlTrace *trace, const SlInstance *instance, SlRecordRef member) {
  gboolean sends = sl_trace_collective(trace, member)->bytes_sent > 0;
  switch (instance->kind) {
  case SL_COLLECTIVE_ALL_TO_ALL:
    return instance->all_overlap || sends;
  case SL_COLLECTIVE_ONE_TO_ALL:
    return is_root(trace, member);
  case SL_COLLECTIVE_ALL_TO_ONE:
  case SL_COLLECTIVE_SCAN:
    return sends;
  default:
    return synchronises(trace, instance, member);
  }
}

gboolean sl_instance_needs(const SlTrace *trace, const SlInstance *instance, SlRecordRef member) {
  gboolean receives = sl_trace_collective(trace, member)->bytes_received > 0;
  switch (instance->kind) {
  case SL_COLLECTIVE_ALL_TO_ALL:
    return instance->all_overlap || (receives && !is_sparse(trace, member));
  case SL_COLLECTIVE_ONE_TO_ALL:
    return receives;
  case SL_COLLECTIVE_ALL_TO_ONE:
    return is_root(trace, member);
  case SL_COLLECTIVE_SCAN:
    return TRUE;
  default:
    return synchronises(trace, instance, member);
  }
}
