#include "analysis/replay/rank-clocks.h"

#include "analysis/matching/matching.h"
#include "analysis/replay/clock-shift.h"
#include "analysis/sync/call-kinds.h"
#include "core/i18n.h"
#include "core/statistics.h"

static const SlProblemKind shifted_rank = {
    "shifted_rank",
    N_("The tracer started each rank’s clock at another moment. The rank’s events were shifted so "
       "that its collectives end with those of the others.")};

/* Clocks that also drift have no shifts that fit everywhere. */
enum { MOST_ROUNDS = 16 };

typedef struct {
  const SlTrace *trace;
  const SlMatching *matching;
  SlTicks *shifts;
  gboolean has_changed;
} Alignment;

static gboolean has_own_clocks(const SlTrace *trace) {
  for (guint32 i = 0; i < trace->definitions->regions->len; i++)
    if (g_str_equal(sl_definitions_region(trace->definitions, i)->name, "EZTrace finalize"))
      return TRUE;
  return FALSE;
}

static gboolean ends_together(const SlTrace *trace, SlInstance instance) {
  return instance.n_members == trace->n_processes &&
         sl_trace_collective(trace, instance.members[0])->is_blocking &&
         (instance.kind == SL_COLLECTIVE_BARRIER || instance.kind == SL_COLLECTIVE_ALL_TO_ALL);
}

/* Over the first process, whose end in each instance is noted in `first_ends`. */
static SlTicks find_usual_lead(const Alignment *alignment, const SlProcess *process, SlTicks *first_ends) {
  const SlTrace *trace = alignment->trace;
  const SlMatching *matching = alignment->matching;
  g_autofree double *leads = g_new(double, process->counts.collectives + 1);
  gsize count = 0;
  for (gsize i = 0; i < process->counts.collectives; i++) {
    guint32 id = matching->processes[process->index].memberships[i].instance;
    if (id == SL_NONE || !ends_together(trace, sl_matching_instance(matching, id)))
      continue;
    if (process->index == 0)
      first_ends[id] = sl_process_records(process)->collectives[i].end;
    leads[count++] = (double)(first_ends[id] - sl_process_records(process)->collectives[i].end);
  }
  return count ? llround(sl_median(leads, count)) : 0;
}

static void delay_until(Alignment *alignment, guint32 process, SlTicks end, SlTicks earliest) {
  if (end + alignment->shifts[process] < earliest) {
    alignment->shifts[process] = earliest - end;
    alignment->has_changed = TRUE;
  }
}

static void follow_instance(Alignment *alignment, const SlInstance *instance) {
  const SlTrace *trace = alignment->trace;
  const SlRecordRef *end = instance->members + instance->n_members;
  SlTicks latest = G_MININT64;
  for (const SlRecordRef *member = instance->members; member != end; member++)
    if (sl_instance_supplies(trace, instance, *member))
      latest = MAX(latest, sl_collective_start(trace, *member)->enter + alignment->shifts[member->process]);
  for (const SlRecordRef *member = instance->members; member != end; member++)
    if (sl_instance_needs(trace, instance, *member))
      delay_until(alignment, member->process, sl_trace_collective(trace, *member)->end, latest);
}

/* A synchronous send also bounds the clocks the other way: it ends after its receive was posted. */
static void follow_message(Alignment *alignment, const SlMessage *message) {
  const SlProcess *sender = message->sender->process, *receiver = message->receiver->process;
  const SlCall *call = sl_process_call(sender, message->send->call);
  const SlRegion *region = sl_process_recorded_region(alignment->trace, sender, call->local_path);
  delay_until(alignment, receiver->index, message->receive->time,
              call->enter + alignment->shifts[sender->index]);
  if (region && sl_call_kinds[sl_call_kind_of(region)].flags & SL_CALL_SYNCHRONOUS &&
      message->send->completing_call != SL_NONE)
    delay_until(alignment, sender->index, sl_process_call(sender, message->send->completing_call)->leave,
                sl_process_call(receiver, message->receive->posting_call)->enter +
                    alignment->shifts[receiver->index]);
}

static void follow_sources(Alignment *alignment) {
  const SlTrace *trace = alignment->trace;
  const SlMatching *matching = alignment->matching;
  SlMessage message;
  for (guint32 i = 0; i < matching->n_instances; i++) {
    SlInstance instance = sl_matching_instance(matching, i);
    if (instance.kind != SL_COLLECTIVE_SCAN)
      follow_instance(alignment, &instance);
  }
  for (const SlProcess *process = trace->processes; process != trace->processes + trace->n_processes;
       process++)
    for (guint32 i = 0; i < process->counts.receives; i++)
      if (sl_message_of_receive(trace, matching, process, i, &message))
        follow_message(alignment, &message);
}

SlTrace *sl_align_ranks(const SlTrace *trace, SlJob *job, GError **error) {
  if (trace->is_preview || !has_own_clocks(trace))
    return sl_trace_ref(trace);
  const SlMatching *matching = sl_matching_get(trace, job, error);
  if (!matching || matching->n_clock_errors == 0)
    return matching ? sl_trace_ref(trace) : NULL;
  g_autofree SlTicks *usual = g_new(SlTicks, trace->n_processes);
  g_autofree SlTicks *causal = g_new(SlTicks, trace->n_processes);
  g_autofree SlTicks *first_ends = g_new0(SlTicks, matching->n_instances + 1);
  Alignment alignment = {trace, matching, causal, TRUE};
  for (guint32 i = 0; i < trace->n_processes; i++)
    causal[i] = usual[i] = find_usual_lead(&alignment, &trace->processes[i], first_ends);
  for (guint round = 0; round < MOST_ROUNDS && alignment.has_changed; round++) {
    alignment.has_changed = FALSE;
    follow_sources(&alignment);
  }
  return sl_shift_clocks(trace, alignment.has_changed ? usual : causal, &shifted_rank, job, error);
}
