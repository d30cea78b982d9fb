/* Matched collective operations, and the start and the end of MPI. */
#include "analysis/sync/sources/operations.h"
#include "analysis/sync/sources/sources.h"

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

/* What MPI demands of every library. */
static void emit_standard(const SlEmitter *emitter, SlRecordRef member, SlMembership seat,
                          const SlInstance *instance) {
  const SlCollective *collective = sl_trace_collective(emitter->trace, member);
  gboolean is_scan = instance->kind == SL_COLLECTIVE_SCAN;
  SlMoment supply = is_scan ? sl_scan_supply(emitter, seat.instance, seat.rank)
                            : sl_operation(emitter, seat.instance)->supply;
  gboolean meets = !is_scan && !sl_instance_is_rooted(instance) && collective->is_blocking &&
                   supply.line >= emitter->trace->n_threads;
  if (supply.time != SL_NO_TIME && sl_instance_needs(emitter->trace, instance, member))
    emit_member(emitter, member, sl_collective_pattern(collective), supply, meets ? SL_EDGE_MEETS : 0);
}

/* Large blocks move only once both ends are there, so the dependencies also hold the other way round. */
static void emit_large_block(const SlEmitter *emitter, SlRecordRef member, SlMembership seat,
                             const SlInstance *instance) {
  const SlOperation *operation = sl_operation(emitter, seat.instance);
  const SlCollective *collective = sl_trace_collective(emitter->trace, member);
  if (seat.rank == operation->root && operation->whole.time != SL_NO_TIME)
    emit_member(emitter, member, SL_PATTERN_LATE_MEMBER, operation->whole, SL_EDGE_OF_PROTOCOL);
  if (instance->kind == SL_COLLECTIVE_ALL_TO_ONE && operation->root != SL_NONE &&
      seat.rank != operation->root && collective->bytes_sent >= SL_RENDEZVOUS_BYTES &&
      operation->root_start.time <= collective->end)
    emit_member(emitter, member, SL_PATTERN_LATE_MEMBER, operation->root_start, SL_EDGE_OF_PROTOCOL);
}

static void leave_hopes(const SlEmitter *emitter, SlRecordRef record, guint32 instance) {
  const SlOperation *operation = sl_operation(emitter, instance);
  SlMember member;
  if ((operation->guessed == SL_NO_PATTERN && !operation->may_lack_progress) ||
      !sl_find_member(emitter, record, &member))
    return;
  if (operation->guessed != SL_NO_PATTERN)
    sl_clues_hope(emitter, sl_operation_channel(instance, operation->guessed), member.thread, member.end,
                  operation->guessed);
  if (operation->may_lack_progress)
    sl_clues_hope(emitter, sl_operation_channel(instance, SL_PATTERN_LATE_PROGRESS), member.thread,
                  member.end, SL_PATTERN_LATE_PROGRESS);
}

void sl_emit_collectives(const SlEmitter *emitter, const SlProcess *process) {
  for (SlRecordRef member = {process->index, 0}; member.index < process->counts.collectives; member.index++) {
    SlMembership seat = emitter->matching->processes[process->index].memberships[member.index];
    if (seat.instance == SL_NONE)
      continue;
    SlInstance instance = sl_matching_instance(emitter->matching, seat.instance);
    emit_standard(emitter, member, seat, &instance);
    emit_large_block(emitter, member, seat, &instance);
    leave_hopes(emitter, member, seat.instance);
  }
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

void sl_emit_init_and_finalize(const SlEmitter *emitter) {
  g_autoptr(GArray) arrivals = g_array_new(FALSE, FALSE, sizeof(SlMoment));
  emit_init_or_finalize(emitter, arrivals, TRUE);
  if (emitter->matching->all_finalize)
    emit_init_or_finalize(emitter, arrivals, FALSE);
}
