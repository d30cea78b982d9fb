#include "analysis/sync/sources/operations.h"

enum { OPERATIONS, SUPPLIES, MEETINGS, OFFERS, N_TABLES };

static const SlResultKind operation_results = {
    "operations",
    {sizeof(SlOperation), sizeof(SlMoment), sizeof(SlEdge), sizeof(SlOffer)},
    .is_passing = TRUE};

typedef struct {
  const SlEmitter *emitter;
  GArray *tables[N_TABLES];
  GArray *arrivals; /* SlMoment */
  guint32 id;
  SlInstance instance;
} Survey;

static const SlMoment never = {SL_NO_TIME, SL_NONE};

SlPattern sl_collective_pattern(const SlCollective *collective) {
  static const SlPattern by_kind[] = {
      [SL_COLLECTIVE_BARRIER] = SL_PATTERN_WAIT_AT_BARRIER,
      [SL_COLLECTIVE_ALL_TO_ALL] = SL_PATTERN_WAIT_AT_NXN,
      [SL_COLLECTIVE_ONE_TO_ALL] = SL_PATTERN_LATE_BROADCAST,
      [SL_COLLECTIVE_ALL_TO_ONE] = SL_PATTERN_EARLY_REDUCE,
      [SL_COLLECTIVE_SCAN] = SL_PATTERN_EARLY_SCAN,
      [SL_COLLECTIVE_CREATE] = SL_PATTERN_WAIT_AT_COMMUNICATOR,
      [SL_COLLECTIVE_DESTROY] = SL_PATTERN_WAIT_AT_COMMUNICATOR,
      [SL_COLLECTIVE_OTHER] = SL_PATTERN_LATE_MEMBER,
  };
  if (collective->window == SL_NONE)
    return collective->is_blocking ? by_kind[collective->kind] : SL_PATTERN_NONBLOCKING_COLLECTIVE;
  if (collective->kind == SL_COLLECTIVE_CREATE)
    return SL_PATTERN_WAIT_AT_WINDOW_CREATE;
  return collective->kind == SL_COLLECTIVE_DESTROY ? SL_PATTERN_WAIT_AT_WINDOW_FREE
                                                   : SL_PATTERN_WAIT_AT_FENCE;
}

static SlMoment start_of(const SlTrace *trace, SlRecordRef member) {
  return sl_moment_entering(&trace->processes[member.process],
                            sl_trace_collective(trace, member)->starting_call);
}

gboolean sl_find_member(const SlEmitter *emitter, SlRecordRef record, SlMember *member) {
  const SlProcess *process = &emitter->trace->processes[record.process];
  const SlCollective *collective = sl_trace_collective(emitter->trace, record);
  SlSyncCall *end = sl_emitter_find_call(emitter, process, collective->call);
  *member = (SlMember){sl_call_thread(process, collective->call),
                       collective->starting_call == collective->call
                           ? end
                           : sl_emitter_find_call(emitter, process, collective->starting_call),
                       end};
  return member->start && end && member->thread == sl_call_thread(process, collective->starting_call);
}

static SlMoment new_meeting(const Survey *survey, gboolean is_second) {
  return (SlMoment){SL_NO_TIME, survey->emitter->trace->n_threads + 2 * survey->id + is_second};
}

/* `all` takes every member, and otherwise those that supply. */
static SlMoment add_meeting(const Survey *survey, gboolean all) {
  const SlTrace *trace = survey->emitter->trace;
  const SlInstance *instance = &survey->instance;
  SlMoment *arrivals = (SlMoment *)g_array_set_size(survey->arrivals, instance->n_members)->data;
  guint count = 0;
  for (guint32 rank = 0; rank < instance->n_members; rank++)
    if (all || sl_instance_supplies(trace, instance, instance->members[rank]))
      arrivals[count++] = start_of(trace, instance->members[rank]);
  if (count == 0 || (count == 1 && instance->kind != SL_COLLECTIVE_ALL_TO_ALL))
    return count ? arrivals[0] : never;
  SlMoment meeting = new_meeting(survey, all);
  sl_add_arrivals(survey->tables[MEETINGS], &meeting, g_array_set_size(survey->arrivals, count));
  return meeting;
}

static void add_scan(const Survey *survey) {
  const SlTrace *trace = survey->emitter->trace;
  const SlInstance *instance = &survey->instance;
  SlMoment meeting = new_meeting(survey, FALSE);
  for (guint32 rank = 0; rank < instance->n_members; rank++) {
    g_array_append_val(survey->tables[SUPPLIES], meeting);
    if (sl_instance_supplies(trace, instance, instance->members[rank]))
      sl_add_arrival(survey->tables[MEETINGS], &meeting, start_of(trace, instance->members[rank]));
  }
}

/* Large blocks move only once both ends are there, so the root of such a broadcast needs all. */
static void find_root(const Survey *survey, SlOperation *operation) {
  const SlTrace *trace = survey->emitter->trace;
  const SlInstance *instance = &survey->instance;
  for (guint32 rank = 0; rank < instance->n_members; rank++)
    if (sl_trace_collective(trace, instance->members[rank])->root ==
        trace->processes[instance->members[rank].process].number)
      operation->root = rank;
  if (operation->root == SL_NONE)
    return;
  operation->root_start = start_of(trace, instance->members[operation->root]);
  gboolean needs_all = instance->kind == SL_COLLECTIVE_ONE_TO_ALL && instance->all_overlap;
  for (guint32 rank = 0; needs_all && rank < instance->n_members; rank++)
    needs_all = rank == operation->root ||
                sl_trace_collective(trace, instance->members[rank])->bytes_received >= SL_RENDEZVOUS_BYTES;
  if (needs_all)
    operation->whole = add_meeting(survey, TRUE);
}

/* Whom else a member needed is up to the library, so only the times tell. */
static void leave_offers(const Survey *survey, SlOperation *operation) {
  const SlTrace *trace = survey->emitter->trace;
  const SlInstance *instance = &survey->instance;
  const SlCollective *first = sl_trace_collective(trace, instance->members[0]);
  gboolean is_directed = sl_instance_is_rooted(instance) || instance->kind == SL_COLLECTIVE_SCAN,
           needs_all = !is_directed;
  for (guint32 rank = 0; needs_all && !instance->all_overlap && rank < instance->n_members; rank++)
    needs_all = sl_instance_needs(trace, instance, instance->members[rank]);
  if (!needs_all)
    operation->guessed = is_directed ? SL_PATTERN_LATE_MEMBER : sl_collective_pattern(first);
  operation->may_lack_progress = !first->is_blocking;
  SlMember member;
  for (guint32 rank = 0; (!needs_all || !first->is_blocking) && rank < instance->n_members; rank++) {
    if (!sl_find_member(survey->emitter, instance->members[rank], &member))
      continue;
    SlOffer start = sl_offer_of(survey->emitter, sl_operation_channel(survey->id, operation->guessed),
                                member.thread, member.start),
            end = sl_offer_of(survey->emitter, sl_operation_channel(survey->id, SL_PATTERN_LATE_PROGRESS),
                              member.thread, member.end);
    g_array_append_vals(survey->tables[OFFERS], &start, !needs_all);
    g_array_append_vals(survey->tables[OFFERS], &end, operation->may_lack_progress);
  }
}

static void survey_instances(const SlProcess *process, gpointer data) {
  g_autoptr(GArray) arrivals = g_array_new(FALSE, FALSE, sizeof(SlMoment));
  Survey survey = {data, .arrivals = arrivals};
  for (guint i = 0; i < N_TABLES; i++)
    survey.tables[i] = g_array_new(FALSE, FALSE, (guint)operation_results.item_sizes[i]);
  SlSlice held = sl_matching_instances_of(survey.emitter->matching, process);
  for (survey.id = held.first; survey.id < held.end; survey.id++) {
    survey.instance = sl_matching_instance(survey.emitter->matching, survey.id);
    SlOperation operation = {never, never, never, SL_NONE, survey.tables[SUPPLIES]->len, SL_NO_PATTERN};
    if (survey.instance.kind == SL_COLLECTIVE_SCAN)
      add_scan(&survey);
    else
      operation.supply = add_meeting(&survey, FALSE);
    if (sl_instance_is_rooted(&survey.instance))
      find_root(&survey, &operation);
    leave_offers(&survey, &operation);
    g_array_append_val(survey.tables[OPERATIONS], operation);
  }
  g_array_sort(survey.tables[OFFERS], sl_offer_compare);
  sl_results_put(survey.emitter->operations, process->index, survey.tables);
}

gboolean sl_find_operations(SlEmitter *emitter, SlJob *job, GError **error) {
  emitter->operations = sl_results_begin(emitter->trace, &operation_results, NULL);
  return sl_for_own_processes(emitter->trace, survey_instances, emitter, job, error) &&
         sl_results_finish(emitter->operations, error);
}

static gconstpointer table_beside(const SlEmitter *emitter, guint32 instance, guint table, gsize *count) {
  return sl_results_get(emitter->operations, instance / emitter->matching->instances_per_process, table,
                        count);
}

const SlOperation *sl_operation(const SlEmitter *emitter, guint32 instance) {
  const SlOperation *held = table_beside(emitter, instance, OPERATIONS, NULL);
  return &held[instance % emitter->matching->instances_per_process];
}

SlMoment sl_scan_supply(const SlEmitter *emitter, guint32 instance, guint32 rank) {
  const SlMoment *supplies = table_beside(emitter, instance, SUPPLIES, NULL);
  return supplies[sl_operation(emitter, instance)->first_supply + rank];
}

const SlOffer *sl_operation_offers(const SlEmitter *emitter, guint64 channel, gsize *count) {
  return channel / 2 < emitter->matching->n_instances ? table_beside(emitter, channel / 2, OFFERS, count)
                                                      : NULL;
}

void sl_emit_meetings(const SlEmitter *emitter, const SlProcess *process) {
  gsize count;
  gconstpointer meetings = sl_results_get(emitter->operations, process->index, MEETINGS, &count);
  g_array_append_vals(emitter->edges[process->index], meetings, (guint)count);
}
