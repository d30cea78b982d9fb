/* Matched collective operations, and the start and the end of MPI. */
#include "analysis/sync/inference/clues.h"
#include "analysis/sync/sources/sources.h"

typedef struct {
  const SlEmitter *emitter;
  const SlInstance *instance;
  GArray *arrivals; /* SlMoment */
  GArray *members;  /* SlMember */
} Operation;

static SlPattern pattern_of(const SlCollective *collective) {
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

/* A clock error cannot make the wait last beyond the record. */
static void emit_member(const SlEmitter *emitter, SlRecordRef member, SlPattern pattern, SlMoment source,
                        SlEdgeFlags flags) {
  const SlProcess *process = &emitter->trace->processes[member.process];
  const SlCollective *collective = sl_trace_collective(emitter->trace, member);
  SlEdge edge = sl_edge_of_completion(emitter, process, collective->call, pattern);
  if (source.time > collective->end)
    edge.end = sl_moment_passing(process, collective->call, collective->end);
  edge.of = SL_OF_COLLECTIVE;
  edge.record = member.index;
  sl_emit(emitter, edge, source, flags);
}

/* `all` takes every member, and otherwise those that supply. */
static SlMoment emit_meeting(const Operation *operation, gboolean all) {
  const SlTrace *trace = operation->emitter->trace;
  const SlInstance *instance = operation->instance;
  g_array_set_size(operation->arrivals, 0);
  for (guint32 rank = 0; rank < instance->n_members; rank++)
    if (all || sl_instance_supplies(trace, instance, instance->members[rank]))
      g_array_append_vals(operation->arrivals, (SlMoment[]){start_of(trace, instance->members[rank])}, 1);
  if (operation->arrivals->len == 0)
    return (SlMoment){SL_NO_TIME, SL_NONE};
  if (operation->arrivals->len == 1 && instance->kind != SL_COLLECTIVE_ALL_TO_ALL)
    return g_array_index(operation->arrivals, SlMoment, 0);
  SlMoment meeting = sl_new_meeting(operation->emitter);
  sl_emit_arrivals(operation->emitter, &meeting, operation->arrivals);
  return meeting;
}

/* What MPI demands of every library. */
static void emit_standard(const Operation *operation) {
  const SlEmitter *emitter = operation->emitter;
  const SlTrace *trace = emitter->trace;
  const SlInstance *instance = operation->instance;
  gboolean is_scan = instance->kind == SL_COLLECTIVE_SCAN;
  gboolean is_rooted =
      instance->kind == SL_COLLECTIVE_ONE_TO_ALL || instance->kind == SL_COLLECTIVE_ALL_TO_ONE;
  SlMoment meeting = is_scan ? sl_new_meeting(emitter) : emit_meeting(operation, FALSE);
  for (guint32 rank = 0; rank < instance->n_members; rank++) {
    SlRecordRef member = instance->members[rank];
    const SlCollective *collective = sl_trace_collective(trace, member);
    gboolean meets = !is_scan && !is_rooted && collective->is_blocking && meeting.line >= trace->n_threads;
    if (meeting.time != SL_NO_TIME && sl_instance_needs(trace, instance, member))
      emit_member(emitter, member, pattern_of(collective), meeting, meets ? SL_EDGE_MEETS : 0);
    if (is_scan && sl_instance_supplies(trace, instance, member))
      sl_emit_arrival(emitter, &trace->processes[instance->members[0].process], &meeting,
                      start_of(trace, member));
  }
}

/* Large blocks move only once both ends are there, so the dependencies also hold the other way round. */
static void emit_large_blocks(const Operation *operation) {
  const SlTrace *trace = operation->emitter->trace;
  const SlInstance *instance = operation->instance;
  gboolean spreads = instance->kind == SL_COLLECTIVE_ONE_TO_ALL, are_all_large = TRUE;
  const SlRecordRef *root = NULL, *end = instance->members + instance->n_members;
  for (const SlRecordRef *member = instance->members; member != end; member++)
    if (sl_trace_collective(trace, *member)->root == trace->processes[member->process].number)
      root = member;
  for (const SlRecordRef *member = instance->members; root && member != end; member++) {
    const SlCollective *collective = sl_trace_collective(trace, *member);
    gboolean is_large =
        (spreads ? collective->bytes_received : collective->bytes_sent) >= SL_RENDEZVOUS_BYTES;
    are_all_large &= member == root || is_large;
    if (!spreads && is_large && member != root && start_of(trace, *root).time <= collective->end)
      emit_member(operation->emitter, *member, SL_PATTERN_LATE_MEMBER, start_of(trace, *root),
                  SL_EDGE_OF_PROTOCOL);
  }
  if (root && spreads && are_all_large && instance->all_overlap)
    emit_member(operation->emitter, *root, SL_PATTERN_LATE_MEMBER, emit_meeting(operation, TRUE),
                SL_EDGE_OF_PROTOCOL);
}

/* Whom else a member needed is up to the library, so only the times tell. */
static void leave_clues(const Operation *operation, gboolean needs_all) {
  const SlEmitter *emitter = operation->emitter;
  const SlInstance *instance = operation->instance;
  const SlCollective *first = sl_trace_collective(emitter->trace, instance->members[0]);
  if (needs_all && first->is_blocking)
    return;
  g_array_set_size(operation->members, 0);
  for (guint32 rank = 0; rank < instance->n_members; rank++) {
    const SlProcess *process = &emitter->trace->processes[instance->members[rank].process];
    const SlCollective *collective = sl_trace_collective(emitter->trace, instance->members[rank]);
    SlMember member = {sl_call_thread(process, collective->call),
                       sl_emitter_find_call(emitter, process, collective->starting_call),
                       sl_emitter_find_call(emitter, process, collective->call)};
    if (member.start && member.end && member.thread == sl_call_thread(process, collective->starting_call))
      g_array_append_val(operation->members, member);
  }
  gboolean is_directed = instance->kind >= SL_COLLECTIVE_ONE_TO_ALL && instance->kind <= SL_COLLECTIVE_SCAN;
  if (!needs_all)
    sl_clues_add_operation(emitter, operation->members,
                           is_directed ? SL_PATTERN_LATE_MEMBER : pattern_of(first));
  if (!first->is_blocking)
    sl_clues_add_operation(emitter, operation->members, SL_PATTERN_LATE_PROGRESS);
}

static void emit_instance(const Operation *operation) {
  const SlInstance *instance = operation->instance;
  const SlTrace *trace = operation->emitter->trace;
  gboolean is_rooted =
      instance->kind == SL_COLLECTIVE_ONE_TO_ALL || instance->kind == SL_COLLECTIVE_ALL_TO_ONE;
  emit_standard(operation);
  if (is_rooted)
    emit_large_blocks(operation);
  gboolean needs_all = !is_rooted && instance->kind != SL_COLLECTIVE_SCAN;
  for (guint32 rank = 0; needs_all && !instance->all_overlap && rank < instance->n_members; rank++)
    needs_all = sl_instance_needs(trace, instance, instance->members[rank]);
  leave_clues(operation, needs_all);
}

/* A process that starts early stays longer in MPI_Init, which lines them up but is no waiting. */
static void emit_init_or_finalize(const SlEmitter *emitter, GArray *arrivals, gboolean is_init) {
  const SlTrace *trace = emitter->trace;
  g_array_set_size(arrivals, 0);
  for (guint32 i = 0; i < trace->n_processes; i++) {
    const SlProcessMatches *matches = &emitter->matching->processes[i];
    guint32 call = is_init ? matches->init_call : matches->finalize_call;
    if (call != SL_NONE)
      g_array_append_vals(arrivals, (SlMoment[]){sl_moment_entering(&trace->processes[i], call)}, 1);
  }
  if (arrivals->len < 2)
    return;
  SlMoment meeting = sl_new_meeting(emitter);
  sl_emit_arrivals(emitter, &meeting, arrivals);
  for (guint i = 0; i < arrivals->len; i++) {
    SlMoment arrival = g_array_index(arrivals, SlMoment, i);
    SlEdge edge = sl_edge_of_call(trace->threads[arrival.line].process, sl_moment_call(arrival),
                                  is_init ? SL_NO_PATTERN : SL_PATTERN_WAIT_AT_FINALIZE);
    if (meeting.time <= edge.end.time)
      sl_emit(emitter, edge, meeting, SL_EDGE_MEETS | (is_init ? SL_EDGE_ONLY_SEEN : 0));
  }
}

void sl_emit_collectives(const SlEmitter *emitter) {
  g_autoptr(GArray) arrivals = g_array_new(FALSE, FALSE, sizeof(SlMoment));
  g_autoptr(GArray) members = g_array_new(FALSE, FALSE, sizeof(SlMember));
  for (guint32 i = 0; i < emitter->matching->n_instances; i++)
    emit_instance(&(Operation){emitter, &emitter->matching->instances[i], arrivals, members});
  emit_init_or_finalize(emitter, arrivals, TRUE);
  if (emitter->matching->all_finalize)
    emit_init_or_finalize(emitter, arrivals, FALSE);
}
