/* Makes a matching of its stored tables. */
#include "analysis/matching/matching-private.h"
#include "analysis/matching/series.h"
#include "core/i18n.h"

static const SlProblemKind unmatched_send = {
    "unmatched_send", N_("A send has no recorded receive. It is left out of the waits and the arrows.")};
static const SlProblemKind unmatched_receive = {
    "unmatched_receive", N_("A receive has no recorded send. It is left out of the waits and the arrows.")};
static const SlProblemKind doubtful_message = {
    "doubtful_message", N_("Records are missing from a channel, and the sends and receives after the gap do "
                           "not fit each other. They are left unmatched.")};
static const SlProblemKind unmatched_finalize = {"unmatched_finalize",
                                                 N_("The MPI_Finalize of some process is not in the trace, "
                                                    "so the waiting in that of the others is unknown.")};
static const SlProblemKind unmatched_collective = {
    "unmatched_collective",
    N_("A collective operation lacks the record of some member, or its members disagree "
       "on what it is. It is left out of the waits.")};
static const SlProblemKind clock_error = {
    "clock_error", N_("A receive or collective ends before what it needs has started, so the clocks of the "
                      "processes disagree. Waits may be misplaced until the clocks are repaired, on the "
                      "Waits page or with --repair-clocks.")};

const SlResultKind sl_matching_results = {"matching",
                                          {sizeof(SlMatchingFacts), sizeof(SlRecordRef), sizeof(SlRecordRef),
                                           sizeof(SlTicks), sizeof(SlMembership), sizeof(SlStoredInstance),
                                           sizeof(SlRecordRef)},
                                          .is_of_events = TRUE};

static const SlMatchingFacts *facts_of(const SlMatching *matching, guint32 process) {
  return sl_results_get(matching->results, process, SL_MATCHED_FACTS, NULL);
}

static gsize count_of(const SlMatching *matching, guint32 process, guint table) {
  gsize count;
  sl_results_get(matching->results, process, table, &count);
  return count;
}

static gboolean has_sound_sizes(const SlMatching *matching, const SlProcess *process) {
  guint32 index = process->index;
  if (count_of(matching, index, SL_MATCHED_FACTS) != 1)
    return FALSE;
  SlSlice held = sl_matching_instances_of(matching, process);
  const SlMpiCalls *calls = &facts_of(matching, index)->calls;
  return count_of(matching, index, SL_MATCHED_RECEIVES) == process->counts.sends &&
         count_of(matching, index, SL_MATCHED_ARRIVALS) == process->counts.sends &&
         count_of(matching, index, SL_MATCHED_SENDS) == process->counts.receives &&
         count_of(matching, index, SL_MATCHED_MEMBERSHIPS) == process->counts.collectives &&
         count_of(matching, index, SL_MATCHED_INSTANCES) == held.end - held.first &&
         (calls->init_call == SL_NONE || calls->init_call < process->counts.calls) &&
         (calls->finalize_call == SL_NONE || calls->finalize_call < process->counts.calls);
}

/* Each of the table's references leads to an item of the `other` table, or to none. */
static gboolean lead_to(const SlMatching *matching, guint32 process, guint table, guint other) {
  gsize count;
  const SlRecordRef *references = sl_results_get(matching->results, process, table, &count);
  for (const SlRecordRef *reference = references; reference != references + count; reference++)
    if (reference->process == SL_NONE ? table == SL_MATCHED_MEMBERS
                                      : reference->process >= matching->n_processes ||
                                            reference->index >= count_of(matching, reference->process, other))
      return FALSE;
  return TRUE;
}

static gboolean has_sound_ids(const SlMatching *matching, const SlProcess *process) {
  gsize count;
  const SlStoredInstance *instances =
      sl_results_get(matching->results, process->index, SL_MATCHED_INSTANCES, &count);
  for (const SlStoredInstance *instance = instances; instance != instances + count; instance++)
    if (instance->n_members == 0 || instance->kind > SL_COLLECTIVE_OTHER ||
        (gsize)instance->first_member + instance->n_members >
            count_of(matching, process->index, SL_MATCHED_MEMBERS))
      return FALSE;
  const SlMembership *memberships = matching->processes[process->index].memberships;
  for (const SlMembership *own = memberships; own != memberships + process->counts.collectives; own++)
    if (own->instance != SL_NONE && (own->instance >= matching->n_instances ||
                                     own->rank >= sl_matching_instance(matching, own->instance).n_members))
      return FALSE;
  return lead_to(matching, process->index, SL_MATCHED_RECEIVES, SL_MATCHED_SENDS) &&
         lead_to(matching, process->index, SL_MATCHED_SENDS, SL_MATCHED_RECEIVES) &&
         lead_to(matching, process->index, SL_MATCHED_MEMBERS, SL_MATCHED_MEMBERSHIPS);
}

static gboolean is_sound(const SlTrace *trace, const SlMatching *matching) {
  gboolean is_fine = TRUE;
  for (guint32 i = 0; is_fine && i < trace->n_processes; i++)
    is_fine = has_sound_sizes(matching, &trace->processes[i]);
  for (guint32 i = 0; is_fine && i < trace->n_processes; i++)
    is_fine = has_sound_ids(matching, &trace->processes[i]);
  return is_fine;
}

static void add_messages(SlMatching *matching, const SlProcess *process) {
  const SlMatchingFacts *facts = facts_of(matching, process->index);
  matching->n_messages += facts->n_sent;
  matching->n_clock_errors += facts->n_clock_errors;
  matching->skew = MAX(matching->skew, facts->skew);
  sl_problems_add_detailed(matching->problems, &unmatched_send, process->counts.sends - facts->n_sent,
                           _("process %u"), process->number);
  sl_problems_add_detailed(matching->problems, &unmatched_receive,
                           process->counts.receives - facts->n_received, _("process %u"), process->number);
  sl_problems_add_detailed(matching->problems, &doubtful_message, facts->n_doubtful, _("process %u"),
                           process->number);
}

static void add_mpi_calls(const SlTrace *trace, SlMatching *matching) {
  SlTicks latest = SL_NO_TIME;
  guint32 count = 0;
  for (guint32 i = 0; i < trace->n_processes; i++) {
    const SlMpiCalls *calls = &facts_of(matching, i)->calls;
    matching->processes[i].init_call = calls->init_call;
    matching->processes[i].finalize_call = calls->finalize_call;
    matching->all_init &= calls->init_call != SL_NONE;
    count += calls->finalize_call != SL_NONE;
    if (calls->finalize_call != SL_NONE && calls->finalize_enter > latest) {
      latest = calls->finalize_enter;
      matching->last_finalize = (SlRecordRef){i, calls->finalize_call};
    }
  }
  matching->all_finalize = count > 0 && !trace->lacks_processes && sl_all_members_finalize(trace, matching);
  if (!matching->all_finalize)
    sl_problems_add(matching->problems, &unmatched_finalize, count);
}

SlMatching *sl_matching_load(const SlTrace *trace, SlResults *results) {
  SlMatching *matching = g_new(SlMatching, 1);
  *matching = (SlMatching){trace->n_processes,
                           g_new0(SlProcessMatches, trace->n_processes + 1),
                           .last_finalize = {SL_NONE, SL_NONE},
                           .all_init = TRUE,
                           .problems = sl_problems_new(),
                           .results = results};
  for (guint32 i = 0; i < trace->n_processes; i++) {
    matching->processes[i] =
        (SlProcessMatches){sl_results_get(results, i, SL_MATCHED_RECEIVES, NULL),
                           sl_results_get(results, i, SL_MATCHED_SENDS, NULL),
                           sl_results_get(results, i, SL_MATCHED_MEMBERSHIPS, NULL),
                           .latest_arrivals = sl_results_get(results, i, SL_MATCHED_ARRIVALS, NULL)};
    matching->n_instances += count_of(matching, i, SL_MATCHED_INSTANCES);
  }
  matching->instances_per_process = sl_run_of_instances(matching->n_instances, trace->n_processes, 0).end;
  if (sl_results_need_checks(results) && !sl_results_judge(results, is_sound(trace, matching))) {
    sl_matching_free(matching);
    return NULL;
  }
  for (guint32 i = 0; i < trace->n_processes; i++)
    add_messages(matching, &trace->processes[i]);
  add_mpi_calls(trace, matching);
  for (guint32 i = 0; i < trace->n_processes; i++)
    sl_problems_add_detailed(matching->problems, &unmatched_collective,
                             facts_of(matching, i)->n_unmatched_collectives, _("process %u"),
                             trace->processes[i].number);
  sl_problems_add(matching->problems, &clock_error, matching->n_clock_errors);
  return matching;
}

void sl_matching_free(SlMatching *matching) {
  sl_results_free(matching->results);
  sl_problems_free(matching->problems);
  g_free(matching->processes);
  g_free(matching);
}
